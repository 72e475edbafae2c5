package wiring

import (
	"slices"

	"mappipe/internal/level/classes"
)

// DoorGroup is a chain of touching doors that move together, as Quake's LinkDoors makes it. The first door is the
// master.
type DoorGroup struct {
	Doors []*Node
	// HasTriggerField is set if the group opens for whoever comes near.
	HasTriggerField bool
	// IsShootable is set if damage opens the group.
	IsShootable bool
	// KeyDoor is the group's first door that a key opens, or nil.
	KeyDoor *Node
	// HasKey is set if the level has the key to one of the group's doors.
	HasKey bool
}

// Crossing is a door that the chains of two groups reach, which Quake calls "cross connected doors".
type Crossing struct {
	Door          *Node
	First, Second *Node // the masters of the two groups
	Last          *Node // the last door of the second chain
	Mode          classes.Modes
}

// Group returns the group that a door is in for one mode, or nil.
func (node *Node) Group(mode classes.Modes) *DoorGroup { return node.groups[mode.Index()] }

// doorGrouping says which of one mode's doors touch.
type doorGrouping struct {
	present   []*Node // all doors of the mode
	doors     []*Node // the doors that have brushes, which groups and crossings index
	brushless []*Node // the func_doors without brushes, each of which is a group by itself
	groups    [][]int
	crossings []classes.CrossLink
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
		g.newGroup([]*Node{door}, mode)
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
		g.newGroup(members, mode)
	}
}

// newGroup makes a group of a chain of doors. The master takes the last targetname along the chain, and loses its own.
func (g *Graph) newGroup(doors []*Node, mode classes.Modes) {
	group := &DoorGroup{Doors: doors}
	master := doors[0]
	name, named := "", false
	for _, door := range doors {
		door.groups[mode.Index()] = group
		if text, has := door.Lookup("targetname"); has {
			name = text
			named = true
		}
		group.IsShootable = group.IsShootable || door.Role == classes.Door && door.PlayerAction != classes.NoAction
		if group.KeyDoor == nil && door.Role == classes.Door && classes.KeyOf(door.Entity) != "" {
			group.KeyDoor = door
		}
	}
	dontLink := master.SpawnFlags()&classes.DoorDontLink != 0
	group.HasTriggerField = !named && !group.IsShootable && group.KeyDoor != master && !dontLink
	own := master.Value("targetname")
	hasMastersName := func(door *Node) bool { return door.Value("targetname") == own }
	if own != "" && own != name && !slices.ContainsFunc(doors[1:], hasMastersName) &&
		g.Classes.HasQuirk(master.Behaviour, classes.DoorLosesName) {
		master.NameLostIn |= mode
	}
}

// PlayerActionIn returns what the player can do to trigger the node directly in any of the modes.
func (node *Node) PlayerActionIn(modes classes.Modes) classes.PlayerAction {
	for mode := range (modes & node.Modes).Each() {
		switch group := node.Group(mode); {
		case node.PlayerAction != classes.NoAction:
			return node.PlayerAction
		case group == nil:
		case group.HasTriggerField:
			return classes.Approaches
		case group.HasKey && node.Role == classes.Door && classes.KeyOf(node.Entity) != "":
			return classes.Unlocks
		}
	}
	return classes.NoAction
}
