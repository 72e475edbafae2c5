package wiring

import (
	"slices"

	"mappipe/internal/level/classes"
)

// findImplicit finds the links that no key states.
func (g *Graph) findImplicit() {
	var doors, bolts, rods []*Node
	var leaves []classes.DoorLeaf
	keys := map[string][]*Node{}
	for _, p := range g.Nodes {
		switch class := p.Class(); {
		case p.Role == classes.Door, p.Role == classes.SecretDoor:
			box := g.Builder.GameBounds(g.Map, p.Entity)
			leaves = append(leaves, classes.DoorLeaf{Box: box, Secret: p.Role == classes.SecretDoor, DontLink: p.SpawnFlags()&classes.DoorDontLink != 0})
			doors = append(doors, p)
			if classes.IsLightningRod(class, "target", p.Value("target")) {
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
		if !slices.Equal(InMode(doors, mode), grouped.here) {
			grouped = groupDoors(doors, leaves, mode)
		}
		g.addGroups(&grouped, mode, &found)
		present := map[string][]*Node{classes.SilverKey: InMode(keys[classes.SilverKey], mode), classes.GoldKey: InMode(keys[classes.GoldKey], mode)}
		for _, door := range InMode(doors, mode) {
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
		pair := InMode(rods, mode)
		g.rods[mode.Index()] = pair[:min(len(pair), 2)]
		for _, bolt := range InMode(bolts, mode) {
			for _, rod := range g.Electrodes(mode) {
				found.add(bolt, rod, classes.Strike, mode)
			}
		}
	}
	g.implicit = found.links
	slices.SortStableFunc(g.implicit, func(a, b Link) int { return a.From.Index - b.From.Index })
}

const mostKeys = 16

// Electrodes returns the doors that lightning runs between in one mode: up to two.
func (g *Graph) Electrodes(mode classes.Modes) []*Node { return g.rods[mode.Index()] }

// implicitLinks gathers links mode by mode, each once.
type implicitLinks struct {
	links []Link
	place map[Link]int
}

func (l *implicitLinks) add(from, to *Node, kind classes.LinkKind, mode classes.Modes) {
	link := Link{From: from, To: to, Kind: kind}
	i, known := l.place[link]
	if !known {
		i = len(l.links)
		l.place[link] = len(l.links)
		l.links = append(l.links, link)
	}
	l.links[i].Modes |= mode
}
