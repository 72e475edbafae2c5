// Package level is the model of a level's source: a map of entities, each with
// keys, brushes and patches. It is plain data, the same for every dialect.
//
// Things that were read from a file remember their text. Editing needs no
// regard for it: the writer compares that text with the model, and respells
// only what differs.
package level

import (
	"cmp"
	"strings"

	"mappipe/internal/base/diag"
)

// Map is a level, or some of the entities of one.
type Map struct {
	File string
	// Stream names the input whose records say that they come from File. It is empty if File itself was read.
	Stream   string
	Game     Game
	Version  float64 // of Doom 3's "Version" line, or 0
	Entities []*Entity

	Latin1 bool   // the file was not UTF-8; strings here always are
	BOM    bool   // the file began with a byte order mark
	Text   Trivia // of a .map file, before the first entity and after the last
	VMF    *Node  // the whole of a VMF file
}

// Trivia is the source text on both sides of something's content.
type Trivia struct{ Open, Close string }

// UnknownFields holds the fields of a JSON record that mappipe does not know, as the
// members of a JSON object without its braces.
type UnknownFields string

// With returns a copy of the map that holds these entities instead.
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

// Name returns the level's name as the game knows it: that of its file, without the folder and the extensions.
func (m *Map) Name() string {
	name, _, _ := strings.Cut(m.File[strings.LastIndexAny(m.File, `/\`)+1:], ".")
	return name
}

// Pos returns the place of a line in the map's file.
func (m *Map) Pos(line int) diag.Pos { return diag.Pos{File: m.File, Line: line} }

// BrushPos returns the place of one of an entity's brushes, or failing that the entity's.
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

// WarnOfSecondMap tells warn if the map looks like several that were put end to end.
func (m *Map) WarnOfSecondMap(warn func(error)) {
	const advice = "but all are read as one map; name the files to keep maps apart"
	world := m.World()
	highestID := -1
	// Only records can repeat an id, so lines are noted only once the ids have stopped rising.
	var lineOf map[int]int
	for i, e := range m.Entities {
		if world != nil && e != world && e.IsWorld() {
			warn(diag.Errorf(m.Pos(e.Line), "this is a second worldspawn among these entities, %s", advice))
			return
		}
		if e.ID <= highestID && lineOf == nil {
			lineOf = map[int]int{}
			for _, earlier := range m.Entities[:i] {
				lineOf[earlier.ID] = earlier.Line
			}
		}
		if line, isTaken := lineOf[e.ID]; isTaken && line != e.Line && min(line, e.Line) > 0 {
			warn(diag.Errorf(m.Pos(e.Line), "this is a second entity #%d, as if from another map, %s", e.ID, advice))
			return
		}
		highestID = max(highestID, e.ID)
	}
}
