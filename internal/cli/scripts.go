package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/script/code"
	"mappipe/internal/script/compile"
	"mappipe/internal/script/scan"
	"mappipe/internal/stream"
)

// Scripts is what the user says of a level's Doom 3 scripts.
type Scripts struct {
	// Files are those that the flags name.
	Files []string

	folders   []string
	noSibling bool
	texts     map[string]string // of the files
}

// Declare declares --script, -I and --no-sibling.
func (s *Scripts) Declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&s.Files, "script", nil, "compile the Doom 3 script `FILE`, ahead of the map's own NAME.script")
	flags.StringArrayVarP(&s.folders, "include", "I", nil, "let #include reach `DIR` too")
	flags.BoolVar(&s.noSibling, "no-sibling", false, "leave out the NAME.script that is beside NAME.map")
}

// Prepare reads the files that the flags name.
func (s *Scripts) Prepare(plan *Plan) error {
	s.texts = map[string]string{}
	for _, folder := range s.folders {
		if _, err := os.ReadDir(folder); err != nil {
			return FileError(folder, "cannot be read", err)
		}
	}
	for _, file := range s.Files {
		if file == standardStream && !plan.NoInput && (len(plan.Files) == 0 || slices.Contains(plan.Files, file)) {
			return errors.New("--script - takes standard input, so the map must be a file")
		}
		plan.AlsoReads = append(plan.AlsoReads, file)
		start, text, err := ReadText(file)
		if err != nil {
			return err
		}
		s.texts[start.File] = text
	}
	return nil
}

// For compiles the scripts that go with an input, which may be nil. If there are none, the program is nil.
func (s *Scripts) For(in *stream.Input, warn func(error)) (*code.Program, error) {
	return s.compile(in, s.read, func(string) {}, warn)
}

// Anew is For with the files as they are now. It tells watch of each before it is looked for.
func (s *Scripts) Anew(in *stream.Input, watch func(path string), warn func(error)) (*code.Program, error) {
	return s.compile(in, func(path string) (text string, err error) {
		if path == stdinName {
			return s.read(path)
		}
		watch(path)
		_, text, err = ReadText(path)
		return text, err
	}, watch, warn)
}

// Flags returns those that would name the same scripts to another tool.
func (s *Scripts) Flags() (words []string) {
	for _, file := range s.Files {
		words = append(words, "--script", file)
	}
	for _, folder := range s.folders {
		words = append(words, "-I", folder)
	}
	if s.noSibling {
		words = append(words, "--no-sibling")
	}
	return words
}

func (s *Scripts) compile(in *stream.Input, read func(string) (string, error), watch func(string), warn func(error)) (*code.Program, error) {
	var files []string
	for _, file := range s.Files {
		if file == standardStream {
			file = stdinName
		}
		files = append(files, file)
	}
	if in != nil && in.Name != stdinName && !s.noSibling {
		unzipped, _ := cutGzip(in.Name)
		for _, extension := range []string{ScriptExtension, strings.ToUpper(ScriptExtension)} {
			sibling := strings.TrimSuffix(unzipped, filepath.Ext(unzipped)) + extension
			watch(sibling)
			if info, err := os.Stat(sibling); err == nil && info.Mode().IsRegular() {
				files = append(files, sibling)
				break
			}
		}
	}
	if len(files) == 0 {
		return nil, nil
	}
	return compile.Files(files, scan.Folders{Roots: s.folders, Read: read, Watch: watch}, warn)
}

// ScriptExtension is that of a script's file.
const ScriptExtension = ".script"

func (s *Scripts) read(path string) (text string, err error) {
	text, has := s.texts[path]
	if !has {
		_, text, err = ReadText(path)
	}
	return text, err
}
