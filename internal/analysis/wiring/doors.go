package wiring

import (
	"slices"

	"mappipe/internal/level/classes"
)

// DoorGroup is doors that move as one. The first is their master.
type DoorGroup struct {
	Doors []*Node
	// HasTriggerField tells that it opens for whoever comes near, and Shootable that damage opens it.
	HasTriggerField, IsShootable bool
	// KeyDoor is the first of its doors that a key opens, or nil.
	KeyDoor *Node
	// HasKey tells that the key of one of them is in the level.
	HasKey bool
}

// Crossing is a door that the chains of two groups reach.
type Crossing struct {
	Door, First, Second *Node // the last two are the masters
	Last                *Node // of the second chain
	Mode                classes.Modes
}

// Group returns the group that a door is in, in one mode, or nil.
func (node *Node) Group(mode classes.Modes) *DoorGroup { return node.groups[mode.Index()] }

// doorGrouping is how the doors of a mode touch.
type doorGrouping struct {
	// present holds them all, doors those that have brushes, and bare the others that make a group.
	present, doors, brushless []*Node
	groups                    [][]int
	crossings                 []classes.CrossLink
}

func groupDoors(all []*Node, allLeaves []classes.DoorLeaf, mode classes.Modes) doorGrouping {
	found := doorGrouping{present: InMode(all, mode)}
	leaves := make([]classes.DoorLeaf, 0, len(all))
	for i, door := range all {
		switch {
		case door.Modes&mode == 0:
		case !allLeaves[i].Box.IsEmpty():
			found.doors = append(found.doors, door)
			leaves = append(leaves, allLeaves[i])
		case door.Role == classes.Door:
			found.brushless = append(found.brushless, door)
		}
	}
	found.groups, found.crossings = classes.GroupDoors(leaves)
	return found
}

func (g *Graph) addGroups(grouped *doorGrouping, mode classes.Modes, found *implicitLinks) {
	for _, door := range grouped.brushless {
		newGroup([]*Node{door}, mode)
	}
	doors := grouped.doors
	for _, c := range grouped.crossings {
		g.Crossings = append(g.Crossings, Crossing{doors[c.Door], doors[c.First], doors[c.Second], doors[c.Last], mode})
	}
	for _, indices := range grouped.groups {
		members := make([]*Node, len(indices))
		for n, i := range indices {
			members[n] = doors[i]
			if n > 0 {
				found.add(members[n-1], members[n], classes.Group, mode)
			}
		}
		newGroup(members, mode)
	}
}

// newGroup makes doors a group. Its master takes the last name along the chain, and loses its own.
func newGroup(doors []*Node, mode classes.Modes) {
	group := &DoorGroup{Doors: doors}
	master := doors[0]
	name, named := "", false
	for _, door := range doors {
		door.groups[mode.Index()] = group
		if text, has := door.Lookup("targetname"); has {
			name = text
			named = true
		}
		group.IsShootable = group.IsShootable || door.Role == classes.Door && door.PlayerAction != ""
		if group.KeyDoor == nil && door.Role == classes.Door && classes.KeyOf(door.Entity) != "" {
			group.KeyDoor = door
		}
	}
	group.HasTriggerField = !named && !group.IsShootable && group.KeyDoor != master && master.SpawnFlags()&classes.DoorDontLink == 0
	own := master.Value("targetname")
	if own != "" && own != name && master.Original && !slices.ContainsFunc(doors[1:], func(node *Node) bool { return node.Value("targetname") == own }) {
		master.NameLostIn |= mode
	}
}

// PlayerActionIn returns what the player can do to set the part off with no link's help, in some of the modes.
func (node *Node) PlayerActionIn(modes classes.Modes) string {
	for mode := range (modes & node.Modes).Each() {
		switch group := node.Group(mode); {
		case node.PlayerAction != "":
			return node.PlayerAction
		case group == nil:
		case group.HasTriggerField:
			return "walks up to it"
		case group.HasKey && node.Role == classes.Door && classes.KeyOf(node.Entity) != "":
			return "unlocks it"
		}
	}
	return ""
}
