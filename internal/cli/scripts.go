package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/project"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/compile"
	"mappipe/internal/script/doomscript/scan"
)

// Scripts is what the user says of a level's Doom 3 scripts.
type Scripts struct {
	// Files are those that the flags name.
	Files []string
	// NoSibling leaves out the script that a map has beside it.
	NoSibling bool

	folders []string
	texts   map[string]string // of the files
}

// Declare declares --script, -I and --no-sibling.
func (s *Scripts) Declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&s.Files, "script", nil, "compile the Doom 3 script `FILE`, ahead of the map's own NAME.script")
	flags.StringArrayVarP(&s.folders, "include", "I", nil, "let #include reach `DIR` too")
	flags.BoolVar(&s.NoSibling, "no-sibling", false, "leave out the NAME.script that is beside NAME.map")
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
		plan.Resources = append(plan.Resources, file)
		start, text, err := ReadText(file)
		if err != nil {
			return err
		}
		s.texts[start.File] = text
	}
	return nil
}

// Compile compiles the scripts that go with a map of an input. Either may be nil. If there are no scripts, the program is nil.
func (s *Scripts) Compile(in *stream.Input, m *level.Map, warn func(error)) (*code.Program, error) {
	files, err := s.filesFor(in, m, func(string) {}, warn)
	if err != nil {
		return nil, err
	}
	return s.compileFiles(files, s.read, func(string) {}, warn)
}

// Recompile is For with the files as they are now. It tells watch of each before it is looked for.
func (s *Scripts) Recompile(in *stream.Input, m *level.Map, watch func(path string), warn func(error)) (*code.Program, error) {
	files, err := s.filesFor(in, m, watch, warn)
	if err != nil {
		return nil, err
	}
	return s.compileFiles(files, func(path string) (text string, err error) {
		if path == stdinName {
			return s.read(path)
		}
		watch(path)
		_, text, err = ReadText(path)
		return text, err
	}, watch, warn)
}

// EachMap calls use for each map of an input, with the program of its scripts or nil.
func (s *Scripts) EachMap(in *stream.Input, warn func(error), use func(*record.Document, *code.Program) error) error {
	var compiled []string
	var program *code.Program
	return in.EachMap(func(doc *record.Document) error {
		files, err := s.filesFor(in, doc.Map, func(string) {}, warn)
		if err != nil {
			return err
		}
		// Maps that follow each other with the same scripts share a program.
		if !slices.Equal(files, compiled) {
			program, err = s.compileFiles(files, s.read, func(string) {}, warn)
			if err != nil {
				return err
			}
			compiled = files
		}
		return use(doc, program)
	})
}

// Args returns those that would name the same scripts to another tool.
func (s *Scripts) Args() (words []string) {
	for _, file := range s.Files {
		words = append(words, "--script", file)
	}
	for _, folder := range s.folders {
		words = append(words, "-I", folder)
	}
	if s.NoSibling {
		words = append(words, "--no-sibling")
	}
	return words
}

// filesFor lists the scripts of a map: those that the flags name, and then its own.
func (s *Scripts) filesFor(in *stream.Input, m *level.Map, watch func(string), warn func(error)) (files []string, err error) {
	for _, file := range s.Files {
		if file == standardStream {
			file = stdinName
		}
		files = append(files, file)
	}
	if in != nil && !s.NoSibling {
		own, err := findScript(in.Name, m, watch)
		isNamed := slices.ContainsFunc(s.Files, func(file string) bool { return IsSameFile(file, own) })
		switch {
		case own == "", isNamed:
		case errors.Is(err, project.ErrStreamEscapes):
			warn(diag.Errorf(diag.Pos{File: own}, "%v, so the map goes without it; --script names it", err))
		case err != nil:
			return nil, diag.Errorf(diag.Pos{File: own}, "%v, so it is not read; name it with --script, or give --no-sibling", err)
		default:
			files = append(files, own)
		}
	}
	return files, nil
}

func (s *Scripts) compileFiles(files []string, read func(string) (string, error), watch func(string), warn func(error)) (*code.Program, error) {
	if len(files) == 0 {
		return nil, nil
	}
	return compile.Files(files, scan.IncludePath{Roots: s.folders, Read: read, Watch: watch}, warn)
}

// FindScript returns the path of the script of a map of the named input, or "" if it has none.
// An error tells that the script may not be read, and completes "the file …".
func FindScript(input string, m *level.Map) (string, error) {
	return findScript(input, m, func(string) {})
}

// findScript looks beside the input, and then beside the file that the map's records name. The map may be nil.
func findScript(input string, m *level.Map, watch func(path string)) (string, error) {
	owners := []*level.Map{{File: input}}
	if m != nil && m.Stream != "" {
		owners = append(owners, m)
	}
	for _, owner := range owners {
		if owner.File == stdinName {
			continue
		}
		for _, extension := range []string{ScriptExtension, strings.ToUpper(ScriptExtension)} {
			path := WithExtension(owner.File, extension)
			refusal := project.CheckPath(owner, path)
			if refusal == nil {
				watch(path)
			}
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				return path, refusal
			}
		}
	}
	return "", nil
}

// WithExtension returns the path of the file that lies beside another, with the same stem.
func WithExtension(path, extension string) string {
	unzipped, _ := cutGzip(path)
	return strings.TrimSuffix(unzipped, filepath.Ext(unzipped)) + extension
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
