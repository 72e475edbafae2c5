package wiring

import "mappipe/internal/level/classes"

// Activity counts how often each node can be triggered in one mode, if the player can go everywhere and does
// everything possible. The counts are upper bounds, with one exception: a once-only trigger that a door uses again
// from within the trigger's own firing.
type Activity struct {
	g            *Graph
	mode         classes.Modes
	canReach     func(*Node) bool
	usesNeeded   func(*Node) int
	nameUses     []int   // how often each name is used
	propagated   []int   // how many of those uses have reached the name's entities
	nodeUses     []int   // how often links use each node; a door group's count is at its master
	firings      []int   // how often each node fires
	nameUpdates  []int   // how often each name has been propagated
	groupUpdates []int   // how often the count of each door group has risen, at its master
	queue        []*Name // the names with uses that are not yet propagated
}

// maxUpdates is how often the count of a name or a door group may rise before it is taken to be fed by a loop, and so
// to be unlimited.
const maxUpdates = 64

// Activity propagates everything that the player can trigger in a mode, until no count changes.
func (g *Graph) Activity(mode classes.Modes) *Activity {
	return g.ActivityWithin(mode, func(*Node) bool { return true }, func(node *Node) int { return node.UsesNeeded })
}

// ActivityWithin is [Graph.Activity] for a player who can reach only some nodes, in a level that may have been
// played for a while. usesNeeded tells how many more uses a node waits for, or 0 if it is gone.
func (g *Graph) ActivityWithin(mode classes.Modes, canReach func(*Node) bool, usesNeeded func(*Node) int) *Activity {
	a := &Activity{
		g:            g,
		mode:         mode,
		canReach:     canReach,
		usesNeeded:   usesNeeded,
		nameUses:     make([]int, len(g.Names)),
		propagated:   make([]int, len(g.Names)),
		nameUpdates:  make([]int, len(g.Names)),
		nodeUses:     make([]int, len(g.allNodes)),
		firings:      make([]int, len(g.allNodes)),
		groupUpdates: make([]int, len(g.allNodes)),
	}
	for _, n := range g.Names {
		if n.MentionedIn&mode != 0 {
			a.addUses(n, classes.Unlimited)
		}
	}
	for _, node := range InMode(g.allNodes, mode) {
		a.update(node)
	}
	for ; len(a.queue) > 0; a.queue = a.queue[1:] {
		a.propagate(a.queue[0])
	}
	return a
}

// UseCount returns how often links can use a node. For a door it counts the uses of the whole group.
func (a *Activity) UseCount(node *Node) int { return a.nodeUses[a.master(node).Index] }

// IsActive reports whether a node ever does anything.
func (a *Activity) IsActive(node *Node) bool {
	return node.Modes&a.mode != 0 && (a.UseCount(node) > 0 || a.playerUses(node) > 0 || !node.WaitsForUse)
}

// Fires reports whether a node ever fires its targets.
func (a *Activity) Fires(node *Node) bool { return node.Fires && a.firings[node.Index] > 0 }

func (a *Activity) master(node *Node) *Node {
	if group := node.Group(a.mode); group != nil {
		return group.Doors[0]
	}
	return node
}

// playerUses returns how often the player can trigger a node directly, without a link.
func (a *Activity) playerUses(node *Node) int {
	switch group := node.Group(a.mode); {
	case !a.canReach(node):
	case node.PlayerAction != classes.NoAction, group != nil && (group.HasTriggerField || group.IsShootable):
		return classes.Unlimited
	case group != nil && group.KeyDoor != nil && (group.HasKey || !node.Original):
		return len(group.Doors)
	case group != nil && group.KeyDoor == nil && node.LacksModel() && node.SpawnFlags()&classes.DoorDontLink == 0:
		// The door may touch another, and open with that one.
		return classes.Unlimited
	}
	return 0
}

func saturatingAdd(a, b int) int { return a + min(b, classes.Unlimited-a) }

func (a *Activity) addUses(n *Name, times int) {
	before := a.nameUses[n.Index]
	a.nameUses[n.Index] = saturatingAdd(before, times)
	if before == a.propagated[n.Index] && a.nameUses[n.Index] > before {
		a.queue = append(a.queue, n)
	}
}

func (a *Activity) propagate(n *Name) {
	a.nameUpdates[n.Index]++
	if a.nameUpdates[n.Index] > maxUpdates {
		a.nameUses[n.Index] = classes.Unlimited
	}
	more := a.nameUses[n.Index] - a.propagated[n.Index]
	a.propagated[n.Index] = a.nameUses[n.Index]
	if a.nameUses[n.Index] == classes.Unlimited {
		more = classes.Unlimited
	}
	var masters []*Node
	listed := map[*Node]bool{}
	for _, node := range n.Entities {
		master := a.master(node)
		if node.Modes&^node.NameLostIn&a.mode == 0 || a.nodeUses[master.Index] == classes.Unlimited {
			continue
		}
		a.nodeUses[master.Index] = saturatingAdd(a.nodeUses[master.Index], more)
		if node.Group(a.mode) == nil {
			a.update(node)
		} else if !listed[master] {
			listed[master] = true
			masters = append(masters, master)
		}
	}
	for _, master := range masters {
		a.groupUpdates[master.Index]++
		if a.groupUpdates[master.Index] > maxUpdates {
			a.nodeUses[master.Index] = classes.Unlimited
		}
		for _, door := range master.Group(a.mode).Doors {
			a.update(door)
		}
	}
}

// update recomputes how often a node fires, and adds the increase to the names that it uses.
func (a *Activity) update(node *Node) {
	count := a.playerUses(node)
	needed := a.usesNeeded(node)
	if needed == 0 && node.UsesNeeded > 0 {
		return
	}
	switch uses := a.UseCount(node); {
	case !node.Fires:
		// The class does not fire, so the node's only live wires are keys that the user has declared to be links.
		count = classes.Unlimited
	case (node.Role == classes.Teleporter || node.Function != nil) && uses > 0:
		// A teleporter fires at each passage, and a script function may loop.
		count = classes.Unlimited
	case node.Relays && uses >= needed:
		count = saturatingAdd(count, uses)
	}
	respawns := node.Role == classes.Item && a.mode == classes.Deathmatch
	// A master that toggles shuts even a door that would stay open.
	master := a.master(node)
	isShutAgain := master != node && master.SpawnFlags()&classes.DoorToggle != 0
	if node.Fires && !respawns && !isShutAgain {
		count = min(count, node.MaxFires)
	}
	more := count - a.firings[node.Index]
	a.firings[node.Index] = count
	if count == classes.Unlimited && more > 0 {
		more = classes.Unlimited
	}
	for _, w := range node.Wires {
		if more > 0 && w.Uses() {
			a.addUses(w.Name, more)
		}
	}
}
