package assemble

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/base/paths"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// These are the limits of an expansion.
const (
	maxExpanded = 1_000_000 // entities, keys, faces and control points that are added to one map
	maxNesting  = 32        // levels of external maps within external maps
)

// Expander replaces each misc_external_map and func_instance with the map that it names.
type Expander struct {
	Catalog *classes.Catalog
	// Read returns the map in a file.
	Read func(path string) (*level.Map, error)
	// Picks, if set, says which entities of the outermost map are replaced.
	Picks func(*level.Entity) bool
	// Then, if set, transforms all that replaces those entities.
	Then *geom.Affine
	// AsCompiled takes from an external map only what the compiler does: the brushes of all its entities.
	AsCompiled bool
	// Skip, if set, is told of each map that cannot be read, whose entity then stays. Otherwise such a map is an error.
	Skip func(error)
	// AsPoints is passed on to [edit.Transform].
	AsPoints bool
	// HasFittedCorners is set once a map has been placed in such a way that [edit.KeepSealed] must follow.
	HasFittedCorners bool
	Losses           *dialect.Losses
	Warn             func(error)

	top    *level.Map // the outermost map, in whose project all the files must be
	files  map[string]*external
	named  map[reference]*external
	warned map[string]bool
	// added counts what has been placed, as for maxExpanded.
	added int
}

// reference is a file as a map names it.
type reference struct {
	from        *level.Map
	class, name string
}

// external is a map that an entity names.
type external struct {
	*level.Map
	size     int // the map's size once expanded, counted as for maxExpanded
	expanded bool
}

// Expand replaces each misc_external_map and func_instance of a map, and reports whether it has replaced any.
func (x *Expander) Expand(m *level.Map) (found bool, err error) {
	x.files = map[string]*external{}
	x.named = map[reference]*external{}
	x.warned = map[string]bool{}
	x.added = 0
	x.top = m
	// Everything is read and measured first, so that a refusal is quick.
	if _, err := x.load(m, []string{m.File}); err != nil {
		return false, err
	}
	err = x.expand(m)
	return x.added > 0, err
}

// warn passes each distinct warning on only once, although every copy of a map causes it.
func (x *Expander) warn(err error) {
	if !x.warned[err.Error()] {
		x.warned[err.Error()] = true
		x.Warn(err)
	}
}

// load reads the maps that m names, and returns how much they add to its size. The chain lists the files that lead
// to m.
func (x *Expander) load(m *level.Map, chain []string) (added int, err error) {
	for _, e := range m.Entities {
		// The file of an instance within an instance may be a variable, which has no value yet.
		if m != x.top && strings.Contains(e.Value(level.InstanceFile), "$") {
			continue
		}
		part, err := x.partOf(m, e, chain)
		if err != nil {
			return 0, err
		}
		if part != nil {
			added += part.size
		}
		if added > maxExpanded {
			return 0, tooLarge(m.Pos(e.Line))
		}
	}
	return added, nil
}

// limitError is the refusal of an expansion as a whole, which no [Expander.Skip] passes over.
type limitError struct{ error }

func (e limitError) Unwrap() error { return e.error }

func tooLarge(at diag.Pos) error {
	const format = "the external maps come to more than the limit of %d entities, keys and faces"
	return limitError{diag.Errorf(at, format, maxExpanded)}
}

// partOf returns the map that is to replace an entity of a map, or nil if the entity stays.
func (x *Expander) partOf(m *level.Map, e *level.Entity, chain []string) (part *external, err error) {
	ref := reference{m, e.Class(), e.Value(level.ExternalFile)}
	if ref.class == level.InstanceClass {
		ref.name = e.Value(level.InstanceFile)
	}
	if !e.IsIncluder() || e.IsIdleInstance() || m == x.top && x.Picks != nil && !x.Picks(e) {
		return nil, nil
	}
	// Only the first entity that names a file needs to ask the file system.
	part, isKnown := x.named[ref]
	if _, _, ok := e.ExternalTransform(); !ok {
		part = nil
		err = errors.New("needs up to three numbers for its angles, and for its scale three that are not 0, or one")
	} else if !isKnown {
		part, err = x.find(ref, chain)
		x.named[ref] = part
	}
	if _, placed := errors.AsType[*diag.Error](err); err != nil && !placed {
		err = diag.Errorf(m.Pos(e.Line), "%s %v", e, err)
	}
	if _, isLimit := errors.AsType[limitError](err); err != nil && x.Skip != nil && !isLimit {
		x.Skip(err)
		return nil, nil
	}
	return part, err
}

// find returns the map that a reference names. An error without a position completes the sentence "the entity …".
func (x *Expander) find(ref reference, chain []string) (*external, error) {
	path, err := x.locate(ref)
	if err != nil {
		return nil, err
	}
	identity := paths.Canonical(path)
	if i := slices.IndexFunc(chain, func(file string) bool { return paths.Canonical(file) == identity }); i >= 0 {
		return nil, errors.New("closes a cycle: " + strings.Join(append(slices.Clip(chain[i:]), path), " -> "))
	}
	// The same file is prepared in one way as an instance, and in another as an external map.
	identity = ref.class + " " + identity
	if part := x.files[identity]; part != nil {
		return part, nil
	}
	if len(chain) > maxNesting {
		return nil, errors.New("is nested in more than the limit of " + nestingLimit)
	}
	read, err := x.Read(path)
	if err != nil {
		return nil, err
	}
	// The compiler reads the file by its own game's rules, and a prefab seldom shows its game.
	if read.Profile().HasQuakeClasses && !mapfile.HasGameLine(read) && !x.top.Profile().UsesVMF {
		read.Game = x.top.Game
	}
	read = read.Exported()
	// The map's groups are flattened, as they could not be told from the groups of its other copies.
	Flatten(read, func(error) {})
	if x.AsCompiled && ref.class == level.ExternalClass {
		keepOnlyBrushes(read)
	}
	part := &external{Map: read}
	part.size, err = x.load(read, append(slices.Clip(chain), path))
	if err != nil {
		return nil, err
	}
	part.size += sizeOf(read)
	x.files[identity] = part
	return part, nil
}

var nestingLimit = diag.Count(maxNesting, "external map", "external maps")

// keepOnlyBrushes leaves a map with only a world, which has the brushes of all its entities.
func keepOnlyBrushes(m *level.Map) {
	world := newMergeTarget(cmp.Or(m.World(), newWorld()))
	for _, e := range m.Entities {
		if e != world.Entity {
			world.mergeGeometry(&level.Entity{Pairs: e.Pairs, Brushes: e.Brushes, Patches: e.Patches})
		}
	}
	m.Entities = []*level.Entity{world.Entity}
}

func newWorld() *level.Entity {
	return &level.Entity{Pairs: []level.Pair{{Key: "classname", Value: "worldspawn"}}}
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
