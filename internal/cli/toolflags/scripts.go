package toolflags

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/format/project"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/compile"
	"mappipe/internal/script/doomscript/scan"
)

// Scripts is the flags that name a level's Doom 3 scripts.
type Scripts struct {
	// Files are the scripts that the flags name.
	Files []string
	// NoSibling leaves out the script that a map has beside it.
	NoSibling bool

	includeDirs []string
	texts       map[string]string // the content of each of the Files
	// includesOnlyScripts is set when a project's settings widen what #include can reach, and so what a message can quote.
	includesOnlyScripts bool
}

// Declare declares --script, -I and --no-sibling.
func (s *Scripts) Declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&s.Files, "script", nil, "compile the Doom 3 script `FILE`, ahead of the map's own NAME.script")
	flags.StringArrayVarP(&s.includeDirs, "include", "I", nil, "let #include reach `DIR` too")
	flags.BoolVar(&s.NoSibling, "no-sibling", false, "leave out the NAME.script that is beside NAME.map")
}

// Prepare reads the files that the flags name.
func (s *Scripts) Prepare(plan *cli.Plan) error {
	s.texts = map[string]string{}
	s.includesOnlyScripts = slices.Contains(plan.FromSettings, "include") || slices.Contains(plan.FromSettings, "script")
	for _, folder := range s.includeDirs {
		if _, err := os.ReadDir(folder); err != nil {
			return infile.Error(folder, "cannot be read", err)
		}
	}
	for _, file := range s.Files {
		if file == infile.Stdio && plan.ReadsStdin() {
			return errors.New("--script - takes standard input, so the map must be a file")
		}
		plan.Resources = append(plan.Resources, file)
		start, text, err := infile.ReadText(file)
		if err != nil {
			return err
		}
		s.texts[start.File] = text
	}
	return nil
}

// Args returns the arguments that would name the same scripts to another tool.
func (s *Scripts) Args() (args []string) {
	for _, file := range s.Files {
		args = append(args, "--script", file)
	}
	for _, folder := range s.includeDirs {
		args = append(args, "-I", folder)
	}
	if s.NoSibling {
		args = append(args, "--no-sibling")
	}
	return args
}

// Compile compiles the scripts that go with a map of an input. The input and the map may each be nil.
// If there are no scripts, the program is nil.
func (s *Scripts) Compile(in *stream.Input, m *level.Map, warn func(error)) (*code.Program, error) {
	files, err := s.filesFor(in, m, watchNothing, warn)
	if err != nil {
		return nil, err
	}
	return s.compileFiles(files, s.readCached, watchNothing, warn)
}

// Recompile is like [Scripts.Compile], but reads the files again. It tells watch of each file before it looks for it.
func (s *Scripts) Recompile(
	in *stream.Input, m *level.Map, watch func(path string), warn func(error),
) (*code.Program, error) {
	files, err := s.filesFor(in, m, watch, warn)
	if err != nil {
		return nil, err
	}
	read := func(path string) (text string, err error) {
		if path == infile.StdinName {
			return s.readCached(path)
		}
		watch(path)
		_, text, err = infile.ReadText(path)
		return text, err
	}
	return s.compileFiles(files, read, watch, warn)
}

// EachMap calls use for each map of an input, with the map's options and the program of its scripts or nil.
// The options own are those of the command line, and scriptsOf finds the flags for scripts in any options.
func EachMap[Options any](
	job *cli.Job, in *stream.Input, own *Options, scriptsOf func(*Options) *Scripts,
	use func(*Options, *record.Document, *code.Program) error,
) error {
	var compiledBy *Scripts
	var compiled []string
	var program *code.Program
	return in.EachMap(func(doc *record.Document) error {
		options, err := cli.OptionsFor(job, doc.Map, own)
		if err != nil {
			return err
		}
		s := scriptsOf(options)
		files, err := s.filesFor(in, doc.Map, watchNothing, job.Warn)
		if err != nil {
			return err
		}
		// Consecutive maps with the same scripts share a program.
		if s != compiledBy || !slices.Equal(files, compiled) {
			program, err = s.compileFiles(files, s.readCached, watchNothing, job.Warn)
			if err != nil {
				return err
			}
			compiledBy = s
			compiled = files
		}
		return use(options, doc, program)
	})
}

func watchNothing(string) {}

// filesFor lists the scripts of a map: first the scripts that the flags name, and then the map's own script.
func (s *Scripts) filesFor(in *stream.Input, m *level.Map, watch func(string), warn func(error)) ([]string, error) {
	var files []string
	for _, file := range s.Files {
		if file == infile.Stdio {
			file = infile.StdinName
		}
		files = append(files, file)
	}
	if in == nil || s.NoSibling {
		return files, nil
	}
	own, err := infile.FindScript(in.Name, m, watch)
	isNamed := slices.ContainsFunc(s.Files, func(file string) bool { return infile.IsSameFile(file, own) })
	pos := diag.Pos{File: own}
	switch {
	case own == "", isNamed:
	case errors.Is(err, project.ErrStreamEscapes):
		warn(diag.Errorf(pos, "%v, so the map goes without it; --script names it", err))
	case err != nil:
		return nil, diag.Errorf(pos, "%v, so it is not read; name it with --script, or give --no-sibling", err)
	default:
		files = append(files, own)
	}
	return files, nil
}

func (s *Scripts) compileFiles(
	files []string, read func(string) (string, error), watch func(string), warn func(error),
) (*code.Program, error) {
	if len(files) == 0 {
		return nil, nil
	}
	readAllowed := func(path string) (string, error) {
		if s.includesOnlyScripts && paths.Extension(path) != infile.ScriptExtension && !slices.Contains(files, path) {
			return "", errors.New("with the script or include of mappipe.toml, only .script files may be included")
		}
		return read(path)
	}
	return compile.Files(files, scan.IncludePath{Roots: s.includeDirs, Read: readAllowed, Watch: watch}, warn)
}

// readCached returns a file's text. A file that the flags name is not read again, as it may be a pipe.
func (s *Scripts) readCached(path string) (text string, err error) {
	text, isCached := s.texts[path]
	if !isCached {
		_, text, err = infile.ReadText(path)
	}
	return text, err
}
