package wiring

import (
	"slices"

	"mappipe/internal/level/classes"
)

// findImplicitLinks finds the links that no target key states: between doors that touch, from keys to the doors that
// they unlock, and from event_lightning to its electrodes.
func (g *Graph) findImplicitLinks() {
	var doors, bolts, electrodes []*Node
	var leaves []classes.DoorLeaf
	keys := map[string][]*Node{}
	for _, node := range g.Nodes {
		switch class := node.Class(); {
		case node.Role == classes.Door, node.Role == classes.SecretDoor:
			box := g.Builder.GameBounds(g.Map, node.Entity)
			leaves = append(leaves, classes.DoorLeaf{
				Box:      box,
				Secret:   node.Role == classes.SecretDoor,
				DontLink: node.SpawnFlags()&classes.DoorDontLink != 0,
			})
			doors = append(doors, node)
			if classes.IsLightningRod(class, "target", node.Value("target")) {
				electrodes = append(electrodes, node)
			}
		case node.Role == classes.Lightning:
			bolts = append(bolts, node)
		case class == classes.SilverKey, class == classes.GoldKey:
			keys[class] = append(keys[class], node)
		}
	}
	found := implicitLinks{indexOf: map[Link]int{}}
	var grouped doorGrouping
	for mode := range classes.AllModes.Each() {
		// Most modes have the same doors as the previous mode.
		if !slices.Equal(InMode(doors, mode), grouped.present) {
			grouped = groupDoors(doors, leaves, mode)
		}
		g.addGroups(&grouped, mode, &found)
		present := map[string][]*Node{
			classes.SilverKey: InMode(keys[classes.SilverKey], mode),
			classes.GoldKey:   InMode(keys[classes.GoldKey], mode),
		}
		for _, door := range InMode(doors, mode) {
			if door.Role != classes.Door {
				continue
			}
			// A few keys suffice to show what opens the door. Linking every key to every door would be quadratic.
			opening := present[classes.KeyOf(door.Entity)]
			for _, key := range opening[:min(len(opening), maxKeysPerDoor)] {
				found.add(key, door, classes.Unlock, mode)
				door.Group(mode).HasKey = true
			}
		}
		pair := InMode(electrodes, mode)
		g.electrodes[mode.Index()] = pair[:min(len(pair), 2)]
		for _, bolt := range InMode(bolts, mode) {
			for _, electrode := range g.Electrodes(mode) {
				found.add(bolt, electrode, classes.Strike, mode)
			}
		}
	}
	g.implicit = found.links
	slices.SortStableFunc(g.implicit, func(a, b Link) int { return a.From.Index - b.From.Index })
}

const maxKeysPerDoor = 16

// Electrodes returns the doors, at most two, between which event_lightning strikes in a mode.
func (g *Graph) Electrodes(mode classes.Modes) []*Node { return g.electrodes[mode.Index()] }

// implicitLinks collects links mode by mode, and merges a link's modes into one entry.
type implicitLinks struct {
	links   []Link
	indexOf map[Link]int
}

func (l *implicitLinks) add(from, to *Node, kind classes.LinkKind, mode classes.Modes) {
	link := Link{From: from, To: to, Kind: kind}
	i, known := l.indexOf[link]
	if !known {
		i = len(l.links)
		l.indexOf[link] = len(l.links)
		l.links = append(l.links, link)
	}
	l.links[i].Modes |= mode
}
