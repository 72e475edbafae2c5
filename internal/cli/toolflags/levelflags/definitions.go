package levelflags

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
	"mappipe/internal/base/paths"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit/moddefs"
	"mappipe/internal/format/project"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/fgd"
)

// Definitions is the flags that describe a mod's classes and keys.
type Definitions struct {
	// Mods finds the mod's code. The tool fills in its folders from --game.
	Mods ModSearch

	files     []string
	linkKeys  map[string]classes.LinkKind
	fromFlags *classes.Catalog
	// isModAbsent tells that the settings name a mod that this machine lacks.
	isModAbsent bool
}

// Declare declares --defs, --link-key and --builtin.
func (d *Definitions) Declare(flags *pflag.FlagSet) {
	d.linkKeys = map[string]classes.LinkKind{}
	flags.StringArrayVar(&d.files, "defs", nil,
		"add the classes of a mod or game from an FGD, DEF or ENT `FILE`, or a folder of them, in place of the map's own")
	flags.Func("link-key", "take a key for a link, as `KEY=KIND`: fire, kill, path, teleport, aim, name or none",
		d.addLinkKey)
	flags.BoolVar(&d.Mods.Builtin, "builtin", false, "take classes and links from no progs.dat")
}

func (d *Definitions) addLinkKey(text string) error {
	key, kind, _ := strings.Cut(text, "=")
	kinds := []classes.LinkKind{
		classes.Fire, classes.Kill, classes.Path, classes.Teleport, classes.Aim, classes.NameOnly, classes.NotLink,
	}
	if key == "" || !slices.Contains(kinds, classes.LinkKind(kind)) {
		return errors.New("expected KEY=KIND, where KIND is fire, kill, path, teleport, aim, name or none")
	}
	d.linkKeys[key] = classes.LinkKind(kind)
	return nil
}

// Prepare reads the definitions that the flags name.
func (d *Definitions) Prepare(plan *cli.Plan) error {
	sources, err := infile.DefinitionSources(d.files)
	if err != nil {
		return err
	}
	for _, source := range sources {
		plan.Resources = append(plan.Resources, source.Files...)
	}
	d.isModAbsent = slices.ContainsFunc(plan.AbsentGames, func(folder string) bool { return !vfs.IsBaseGame(folder) })
	defined, err := fgd.LoadSources(sources, readDefinitions)
	d.fromFlags = classes.NewCatalog(defined, d.linkKeys)
	return err
}

func readDefinitions(path string) (string, error) {
	_, text, err := infile.ReadText(path)
	return text, err
}

// definitionsKey is the worldspawn key in which TrenchBroom notes the file of entity definitions.
const definitionsKey = "_tb_def"

// CatalogFor returns the classes of a map. If its mod's code or its definitions cannot be read, warn is told, and the
// map goes without them.
func (d *Definitions) CatalogFor(m *level.Map, warn func(error)) *classes.Catalog {
	catalog, _ := d.CatalogAndMod(m, warn)
	return catalog
}

// CatalogAndMod is [Definitions.CatalogFor], and also returns the mod whose code is in the catalog, or nil.
func (d *Definitions) CatalogAndMod(m *level.Map, warn func(error)) (*classes.Catalog, *Mod) {
	mod, err := d.Mods.Find(m, warn)
	var code *moddefs.Definitions
	// The base game's code says nothing of a map for a mod that is not at hand.
	if mod != nil && (!mod.IsBaseGame || !d.isModAbsent && !vfs.LacksMod(d.Mods.Folders, m)) {
		code, err = mod.Definitions()
	}
	if err != nil {
		warn(diag.Errorf(m.Pos(0), "goes without its mod's code: %v", err))
	}
	if code == nil && (d.isModAbsent || err != nil) {
		return d.definedFor(m, warn).ForUnknownMod(), nil
	}
	if code == nil {
		return d.definedFor(m, warn), nil
	}
	// With the code at hand, definitions that are missing are no loss.
	return d.definedFor(m, func(error) {}).WithCode(code), mod
}

// definedFor returns the classes from the files that the flags name, or else from the file that the map's world names.
func (d *Definitions) definedFor(m *level.Map, warn func(error)) *classes.Catalog {
	world := m.World()
	if len(d.files) > 0 || world == nil {
		return d.fromFlags
	}
	written, isExternal := strings.CutPrefix(world.Value(definitionsKey), "external:")
	if !isExternal {
		// The other prefix names a file in the editor's folder. A game of one's own may have the original in its project.
		written = strings.TrimPrefix(written, "builtin:")
		if !m.Profile().IsOnlyDefined || written == "" {
			return d.fromFlags
		}
	}
	found, err := findDefinitions(m, written)
	// Nobody ships the editor's definitions with a compiled level.
	if err != nil && (!isExternal || m.IsCompiled()) {
		return d.fromFlags
	}
	var catalog *classes.Catalog
	if err == nil {
		catalog, err = d.loadExternal(m, found)
	}
	if err != nil {
		warn(diag.Errorf(m.Pos(world.Line), "the definitions that its %s names are not used, and --defs gives others: %v",
			definitionsKey, err))
		return d.fromFlags
	}
	return catalog
}

// loadExternal reads the definitions in a file that a map names.
func (d *Definitions) loadExternal(m *level.Map, found string) (*classes.Catalog, error) {
	// Each file, included files too, must be one that the map may lead to.
	defined, err := fgd.Load([]string{found}, func(path string) (string, error) {
		if err := checkDefinitionsPath(m, path); err != nil {
			return "", diag.Errorf(diag.Pos{File: path}, "%v", err)
		}
		return readDefinitions(path)
	})
	return classes.NewCatalog(defined, d.linkKeys), err
}

// checkDefinitionsPath returns nil if a map may have a file read as definitions. The error completes "the file …".
func checkDefinitionsPath(m *level.Map, path string) error {
	// A syntax error shows a word of the file, so a map must not be able to name just any file.
	if !fgd.HasExtension(path) {
		return errors.New("is not an .fgd, .def or .ent file")
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return errors.New("is not found")
	}
	return project.CheckPath(m, path)
}

// findDefinitions tries a path from the map's folder, and from each folder above that. It drops more and more of the
// path's leading elements, so that a path from another machine works.
func findDefinitions(m *level.Map, written string) (string, error) {
	const maxElements = 16
	slashed := strings.ReplaceAll(written, `\`, "/")
	folder := filepath.Dir(m.File)
	first := filepath.Join(folder, slashed)
	// A path that begins with two slashes would have Windows connect to another machine.
	if filepath.IsAbs(slashed) && !strings.HasPrefix(slashed, "//") {
		first = filepath.Clean(slashed)
	}
	refusal := checkDefinitionsPath(m, first)
	if refusal == nil {
		return first, nil
	}
	elements := strings.Split(slashed, "/")
	elements = elements[max(len(elements)-maxElements, 0):]
	depth := len(project.Ancestors(paths.Real(folder)))
	for ; len(elements) > 0; elements = elements[1:] {
		ancestor := folder
		for range depth {
			if tried := filepath.Join(ancestor, filepath.Join(elements...)); checkDefinitionsPath(m, tried) == nil {
				return tried, nil
			}
			ancestor = filepath.Join(ancestor, "..")
		}
	}
	return "", fmt.Errorf("%s %w", diag.Quote(path.Base(slashed)), refusal)
}
