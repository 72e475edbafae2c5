// Package episode works out which level leads to which.
//
// Maps go in one by one, and only their names and exits are kept. What comes out is a record for each level, trees of
// text, or a sheet for package diagram. A level is known by its file's name, in any letter case.
package episode

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Episode is a set of levels.
type Episode struct {
	modes  classes.Modes
	levels []*node
}

// node is one level: an input, or a name that only exits have.
type node struct {
	file, folder, name, title string
	ways                      []*way
	// isMissing marks a level that is not among the inputs, and isLedTo one that another level leads to.
	isMissing, isLedTo bool
}

// way stands for all the exits of a level that lead to one other level.
type way struct {
	name  string // as the first of the exits spells it
	ids   []int
	modes classes.Modes
	to    *node
}

// New returns an empty episode, which will keep the exits that exist in any of some modes.
func New(modes classes.Modes) *Episode { return &Episode{modes: modes} }

// Len returns the number of levels that have been added.
func (ep *Episode) Len() int { return len(ep.levels) }

// Add adds a map's level. The episode does not keep the map.
func (ep *Episode) Add(m *level.Map) {
	n := &node{file: m.File}
	n.folder, n.name = splitFile(m.Path())
	if world := m.World(); world != nil {
		// A value is a slice of the map's whole text, which is not to be kept.
		n.title = strings.Clone(world.Value("message"))
	}
	ways := map[string]*way{}
	for _, exit := range Exits(m) {
		if exit.Modes&ep.modes == 0 {
			continue
		}
		key := nameKey(exit.Map)
		if ways[key] == nil {
			ways[key] = &way{name: strings.Clone(exit.Map)}
			n.ways = append(n.ways, ways[key])
		}
		ways[key].ids = append(ways[key].ids, exit.Entity.ID)
		ways[key].modes |= exit.Modes & ep.modes
	}
	ep.levels = append(ep.levels, n)
}

// link finds where each way leads. Of several levels with one name it takes that in the exit's own folder, or else the
// first.
func (ep *Episode) link() {
	type place struct{ folder, key string }
	byKey := map[string]*node{}
	byPlace := map[place]*node{}
	for _, n := range slices.Backward(ep.levels) {
		n.isLedTo = false
		byKey[nameKey(n.name)] = n
		byPlace[place{n.folder, nameKey(n.name)}] = n
	}
	for _, n := range ep.levels {
		for _, w := range n.ways {
			key := nameKey(w.name)
			if byKey[key] == nil {
				byKey[key] = &node{name: w.name, isMissing: true}
			}
			w.to = cmp.Or(byPlace[place{n.folder, key}], byKey[key])
			w.to.isLedTo = w.to.isLedTo || w.to != n
		}
	}
}

// Records returns a record for each level, in the order in which they were added.
func (ep *Episode) Records() []record.Level {
	ep.link()
	records := make([]record.Level, len(ep.levels))
	for i, n := range ep.levels {
		records[i] = record.Level{File: n.file, Name: n.name, Title: n.title, Entry: !n.isLedTo}
		for _, w := range n.ways {
			exit := record.LevelExit{Map: w.name, IDs: w.ids, Modes: w.modes.Names()}
			if !w.to.isMissing {
				exit.To = &w.to.file
			}
			records[i].Exits = append(records[i].Exits, exit)
		}
	}
	return records
}
