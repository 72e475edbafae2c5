package cli

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/project"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/fgd"
)

// Definitions is what the user says of a mod's classes and keys.
type Definitions struct {
	files     []string
	linkKeys  map[string]classes.LinkKind
	fromFlags *classes.Catalog // by the flags
}

// Declare declares --defs and --link-key.
func (r *Definitions) Declare(flags *pflag.FlagSet) {
	r.linkKeys = map[string]classes.LinkKind{}
	flags.StringArrayVar(&r.files, "defs", nil, "add the classes of a mod or game from an FGD or DEF `FILE`, in place of the one that the map names")
	flags.Func("link-key", "take a key for a link, as `KEY=KIND`: fire, kill, path, teleport, aim, name or none", r.addLinkKey)
}

func (r *Definitions) addLinkKey(text string) error {
	key, kind, _ := strings.Cut(text, "=")
	kinds := []classes.LinkKind{classes.Fire, classes.Kill, classes.Path, classes.Teleport, classes.Aim, classes.NameOnly, classes.NotLink}
	if key == "" || !slices.Contains(kinds, classes.LinkKind(kind)) {
		return errors.New("expected KEY=KIND, where KIND is fire, kill, path, teleport, aim, name or none")
	}
	r.linkKeys[key] = classes.LinkKind(kind)
	return nil
}

// Prepare reads the definitions that the flags name.
func (r *Definitions) Prepare(plan *Plan) (err error) {
	plan.Resources = append(plan.Resources, r.files...)
	r.fromFlags, err = r.load(r.files, func(string) error { return nil })
	return err
}

// load reads definitions, and adds them to what is built in. Each file is first shown to admit.
func (r *Definitions) load(paths []string, admit func(path string) error) (*classes.Catalog, error) {
	defined, err := fgd.Load(paths, func(path string) (string, error) {
		if err := admit(path); err != nil {
			return "", diag.Errorf(diag.Pos{File: path}, "%v", err)
		}
		_, text, err := ReadText(path)
		return text, err
	})
	return classes.NewCatalog(defined, r.linkKeys), err
}

// definitionsKey is the world's key in which TrenchBroom notes the file of definitions.
const definitionsKey = "_tb_def"

// CatalogFor returns the classes of a map: those that the flags give, or else those of the file that its world names.
// If that file cannot be had, warn is told, and the map goes without.
func (r *Definitions) CatalogFor(m *level.Map, warn func(error)) *classes.Catalog {
	world := m.World()
	if len(r.files) > 0 || world == nil {
		return r.fromFlags
	}
	// The other kind, "builtin:", is a file of the editor's own.
	written, isExternal := strings.CutPrefix(world.Value(definitionsKey), "external:")
	if !isExternal {
		return r.fromFlags
	}
	admit := func(path string) error { return admitDefinitions(m, path) }
	path, err := findDefinitions(m, written)
	if err == nil {
		var catalog *classes.Catalog
		catalog, err = r.load([]string{path}, admit)
		if err == nil {
			return catalog
		}
	}
	warn(diag.Errorf(m.Pos(world.Line), "the definitions that its %s names are not used, and --defs gives others: %v", definitionsKey, err))
	return r.fromFlags
}

// admitDefinitions returns nil if a map may have a file read as definitions. The error completes "the file …".
func admitDefinitions(m *level.Map, path string) error {
	// An error shows a word of the file, so a map must not be able to name just any.
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".fgd" && extension != ".def" {
		return errors.New("is not an .fgd or .def file")
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return errors.New("is not found")
	}
	return project.CheckPath(m, path)
}

// findDefinitions tries a path from the map's folder and those above it. Ever more of its
// beginning is dropped, so that a path from another machine works.
func findDefinitions(m *level.Map, written string) (string, error) {
	const mostSteps = 16
	slashed := strings.ReplaceAll(written, `\`, "/")
	folder := filepath.Dir(m.File)
	first := filepath.Join(folder, slashed)
	// A path that begins with two slashes would have Windows call on another machine.
	if filepath.IsAbs(slashed) && !strings.HasPrefix(slashed, "//") {
		first = filepath.Clean(slashed)
	}
	refusal := admitDefinitions(m, first)
	if refusal == nil {
		return first, nil
	}
	steps := strings.Split(slashed, "/")
	steps = steps[max(len(steps)-mostSteps, 0):]
	depth := len(project.Ancestors(project.RealPath(folder)))
	for ; len(steps) > 0; steps = steps[1:] {
		above := folder
		for range depth {
			if tried := filepath.Join(above, filepath.Join(steps...)); admitDefinitions(m, tried) == nil {
				return tried, nil
			}
			above = filepath.Join(above, "..")
		}
	}
	return "", fmt.Errorf("%s %w", diag.Quote(path.Base(slashed)), refusal)
}
