package wiring

import (
	"slices"

	"mappipe/internal/level/classes"
)

// findImplicit finds the links that no key states.
func (g *Graph) findImplicit() {
	var doors, bolts, rods []*Part
	var leaves []classes.Leaf
	keys := map[string][]*Part{}
	for _, p := range g.Parts {
		switch class := p.Class(); {
		case p.Role == classes.Door, p.Role == classes.SecretDoor:
			box := g.Shaper.GameBounds(g.Map, p.Entity)
			leaves = append(leaves, classes.Leaf{Box: box, Secret: p.Role == classes.SecretDoor, Alone: p.Flags()&classes.DoorAlone != 0})
			doors = append(doors, p)
			if classes.IsMarker(class, "target", p.Value("target")) {
				rods = append(rods, p)
			}
		case p.Role == classes.Lightning:
			bolts = append(bolts, p)
		case class == classes.SilverKey, class == classes.GoldKey:
			keys[class] = append(keys[class], p)
		}
	}
	found := implicitLinks{place: map[Link]int{}}
	var grouped grouping
	for mode := range classes.AllModes.Each() {
		// Most modes have the doors of the one before.
		if !slices.Equal(In(doors, mode), grouped.here) {
			grouped = groupDoors(doors, leaves, mode)
		}
		g.addGroups(&grouped, mode, &found)
		present := map[string][]*Part{classes.SilverKey: In(keys[classes.SilverKey], mode), classes.GoldKey: In(keys[classes.GoldKey], mode)}
		for _, door := range In(doors, mode) {
			if door.Role != classes.Door {
				continue
			}
			// The first few show what opens it. All of a heap of keys to all of a heap of doors would be quadratic.
			opening := present[classes.KeyOf(door.Entity)]
			for _, key := range opening[:min(len(opening), mostKeys)] {
				found.add(key, door, classes.Unlock, mode)
				door.Group(mode).HasKey = true
			}
		}
		pair := In(rods, mode)
		g.rods[mode.Index()] = pair[:min(len(pair), 2)]
		for _, bolt := range In(bolts, mode) {
			for _, rod := range g.Rods(mode) {
				found.add(bolt, rod, classes.Strike, mode)
			}
		}
	}
	g.implicit = found.links
	slices.SortStableFunc(g.implicit, func(a, b Link) int { return a.From.Index - b.From.Index })
}

const mostKeys = 16

// Rods returns the doors that lightning runs between in one mode: up to two.
func (g *Graph) Rods(mode classes.Modes) []*Part { return g.rods[mode.Index()] }

// implicitLinks gathers links mode by mode, each once.
type implicitLinks struct {
	links []Link
	place map[Link]int
}

func (l *implicitLinks) add(from, to *Part, kind classes.LinkKind, mode classes.Modes) {
	link := Link{From: from, To: to, Kind: kind}
	i, known := l.place[link]
	if !known {
		i = len(l.links)
		l.place[link] = len(l.links)
		l.links = append(l.links, link)
	}
	l.links[i].Modes |= mode
}
