package assemble

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/project"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// These are the limits of an expansion.
const (
	maxExpanded = 1_000_000 // entities, keys, faces and control points that are added to one map
	maxNesting  = 32        // levels of external maps within external maps
)

// Expander replaces each misc_external_map with the map that it names.
type Expander struct {
	Catalog *classes.Catalog
	// Read returns the map in a file.
	Read func(path string) (*level.Map, error)
	// AsPoints is passed on to [edit.Transform].
	AsPoints bool
	// HasFittedCorners is set once a map has been placed in such a way that [edit.KeepSealed] must follow.
	HasFittedCorners bool
	Losses           *dialect.Losses
	Warn             func(error)

	top    *level.Map // the outermost map, in whose project all the files must be
	files  map[string]*external
	named  map[*level.Entity]*external
	warned map[string]bool
}

// external is a map that an entity names.
type external struct {
	*level.Map
	size     int // the map's size once expanded, counted as for maxExpanded
	expanded bool
}

// Expand replaces each misc_external_map of a map, and reports whether there was any.
func (x *Expander) Expand(m *level.Map) (found bool, err error) {
	x.files = map[string]*external{}
	x.named = map[*level.Entity]*external{}
	x.warned = map[string]bool{}
	x.top = m
	// Everything is read and measured first, so that a refusal is quick.
	if _, err := x.load(m, []string{m.File}); err != nil {
		return false, err
	}
	return len(x.named) > 0, x.expand(m)
}

// warn passes each distinct warning on only once, although every copy of a map causes it.
func (x *Expander) warn(err error) {
	if !x.warned[err.Error()] {
		x.warned[err.Error()] = true
		x.Warn(err)
	}
}

// load reads the external maps that m names, and returns how much they add to its size. The chain lists the files that
// lead to m.
func (x *Expander) load(m *level.Map, chain []string) (added int, err error) {
	// Only the first entity that names a file needs to ask the file system.
	byName := map[string]*external{}
	for _, e := range m.Entities {
		if e.Class() != level.ExternalClass {
			continue
		}
		name := e.Value(level.ExternalFile)
		if _, _, ok := e.ExternalTransform(); !ok {
			err = errors.New("needs three angles or one, and three scales or one, none of which is 0")
		} else if byName[name] == nil {
			byName[name], err = x.find(m, name, chain)
		}
		part := byName[name]
		if _, placed := errors.AsType[*diag.Error](err); err != nil && !placed {
			err = diag.Errorf(m.Pos(e.Line), "%s %v", e, err)
		}
		if err != nil {
			return 0, err
		}
		x.named[e] = part
		added += part.size
		if added > maxExpanded {
			return 0, diag.Errorf(m.Pos(e.Line),
				"the external maps come to more than the limit of %d entities, keys and faces", maxExpanded)
		}
	}
	return added, nil
}

// find returns the map that an entity of m names. An error without a position completes the sentence "the entity …".
func (x *Expander) find(m *level.Map, name string, chain []string) (*external, error) {
	path, err := x.locate(m.File, name)
	if err != nil {
		return nil, err
	}
	identity := paths.Canonical(path)
	if i := slices.IndexFunc(chain, func(file string) bool { return paths.Canonical(file) == identity }); i >= 0 {
		return nil, errors.New("closes a cycle: " + strings.Join(append(slices.Clip(chain[i:]), path), " -> "))
	}
	if part := x.files[identity]; part != nil {
		return part, nil
	}
	if len(chain) > maxNesting {
		limit := diag.Count(maxNesting, "external map", "external maps")
		return nil, errors.New("is nested in more than the limit of " + limit)
	}
	read, err := x.Read(path)
	if err != nil {
		return nil, err
	}
	// The map's groups are flattened, as they could not be told from the groups of its other copies.
	Flatten(read, func(error) {})
	part := &external{Map: read}
	part.size, err = x.load(read, append(slices.Clip(chain), path))
	part.size += sizeOf(read)
	x.files[identity] = part
	return part, err
}

// locate looks for an external map beside the map that names it, and then in the current folder.
func (x *Expander) locate(from, name string) (string, error) {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if name == "" {
		return "", errors.New("has no " + diag.Quote(level.ExternalFile))
	}
	// An error message shows a line of the file, so a map must not be able to name any file that it likes.
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	if extension != ".map" && extension != ".vmf" {
		return "", errors.New("names " + diag.Quote(name) + ", which is not a .map or .vmf file")
	}
	paths := []string{name}
	if !filepath.IsAbs(name) {
		paths = []string{filepath.Join(filepath.Dir(from), name), name}
	}
	for _, path := range paths {
		// A map must not learn whether a file outside its project exists, so the path is checked first.
		if err := project.CheckPath(x.top, path); err != nil {
			return "", fmt.Errorf("names %s, which %w", diag.Quote(name), err)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path, nil
		}
	}
	return "", errors.New("names " + diag.Quote(name) + ", but there is no file " + diag.Pos{File: paths[0]}.String())
}

func sizeOf(m *level.Map) (size int) {
	for _, e := range m.Entities {
		size += 1 + len(e.Pairs) + len(e.Connections)
		for i := range e.Brushes {
			size += 1 + len(e.Brushes[i].Faces)
		}
		for i := range e.Patches {
			size += len(e.Patches[i].Points)
		}
	}
	return size
}
