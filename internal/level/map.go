// Package level is the model of a level: a map of entities, each with keys, and with brushes and patches or else a
// compiled model. The model is plain data, and the same for every dialect. The readers in format/ produce it, and the
// writers consume it. This package also derives what follows from the model alone: brush solids, contents, texture
// projections and layers.
//
// Objects that were read from a file keep their source text. An edit can ignore that text, because the writer compares
// it with the model and rewrites only the values that differ. Strings in the model are always UTF-8.
package level

import (
	"cmp"
	"strings"

	"mappipe/internal/base/diag"
)

// Map is a level, or some of a level's entities.
type Map struct {
	File string
	// Stream names the JSON-lines input whose records gave File as their origin. It is empty if File itself was read.
	Stream   string
	Game     Game
	Version  float64 // of Doom 3's "Version" line, or 0
	Entities []*Entity
	// Compiled is set if the entities are those of a compiled level. They then have models, and no brushes.
	Compiled *Compiled
	// EntFile is the .ent file from which a compiled level's entities have just been read, or "".
	EntFile string

	Latin1 bool   // the file was not UTF-8, and was read as Latin-1
	BOM    bool   // the file began with a byte order mark
	Text   Trivia // the text of a .map file before the first entity and after the last
	VMF    *Node  // the root block of a VMF file
}

// Trivia is the source text before and after an object's content: its braces, blanks and comments.
type Trivia struct{ Open, Close string }

// UnknownFields holds the fields of a JSON record that mappipe does not know, as the
// members of a JSON object without its braces.
type UnknownFields string

// With returns a shallow copy of the map that has these entities.
func (m *Map) With(entities []*Entity) *Map {
	part := *m
	part.Entities = entities
	return &part
}

// Clone returns a copy with a clone of each entity.
func (m *Map) Clone() *Map {
	entities := make([]*Entity, len(m.Entities))
	for i, e := range m.Entities {
		entities[i] = e.Clone()
	}
	return m.With(entities)
}

// IsVMF reports whether the map has come from a VMF file, directly or through JSON lines.
func (m *Map) IsVMF() bool { return m.VMF != nil || len(m.Entities) > 0 && m.Entities[0].VMF != nil }

// Path returns where the level is among its game's files. Text in a pipe has a path only if it names a compiled level.
func (m *Map) Path() string {
	if m.Compiled != nil {
		return m.Compiled.File
	}
	return m.File
}

// Name returns the level's name as the game knows it: the file name without its folder and extensions.
func (m *Map) Name() string {
	path := m.Path()
	name, _, _ := strings.Cut(path[strings.LastIndexAny(path, `/\`)+1:], ".")
	return name
}

// Pos returns the position of a line of the map's entities, or for line 0 that of the whole map.
func (m *Map) Pos(line int) diag.Pos {
	if line > 0 && m.EntFile != "" {
		return diag.Pos{File: m.EntFile, Line: line}
	}
	return diag.Pos{File: m.File, Line: line}
}

// BrushPos returns the position of one of an entity's brushes, or the entity's position if the brush has no line.
func (m *Map) BrushPos(e *Entity, brush int) diag.Pos {
	return m.Pos(cmp.Or(e.Brushes[brush].Line, e.Line))
}

// World returns the first worldspawn, or nil if the map is only a fragment.
func (m *Map) World() *Entity {
	for _, e := range m.Entities {
		if e.IsWorld() {
			return e
		}
	}
	return nil
}

// Mods lists the mods that TrenchBroom has been told the map is for. A later mod overrides an earlier one.
func (m *Map) Mods() (mods []string) {
	world := m.World()
	if world == nil {
		return nil
	}
	for mod := range strings.SplitSeq(world.Value("_tb_mod"), ";") {
		if name := strings.TrimSpace(mod); name != "" {
			mods = append(mods, name)
		}
	}
	return mods
}

// WarnOfSecondMap warns if the map looks like several maps that were concatenated.
func (m *Map) WarnOfSecondMap(warn func(error)) {
	const advice = "but all are read as one map; name the files to keep maps apart"
	world := m.World()
	highestID := -1
	// Only records can repeat an id, so lines are noted only once the ids have stopped rising.
	var lineByID map[int]int
	for i, e := range m.Entities {
		if world != nil && e != world && e.IsWorld() {
			warn(diag.Errorf(m.Pos(e.Line), "this is a second worldspawn among these entities, %s", advice))
			return
		}
		if e.ID <= highestID && lineByID == nil {
			lineByID = map[int]int{}
			for _, earlier := range m.Entities[:i] {
				lineByID[earlier.ID] = earlier.Line
			}
		}
		if line, isTaken := lineByID[e.ID]; isTaken && line != e.Line && min(line, e.Line) > 0 {
			warn(diag.Errorf(m.Pos(e.Line), "this is a second entity #%d, as if from another map, %s", e.ID, advice))
			return
		}
		highestID = max(highestID, e.ID)
	}
}
