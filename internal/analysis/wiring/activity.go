package wiring

import "mappipe/internal/level/classes"

// Activity is how often each part can be set off in one mode, if the player
// does all that he can and can get everywhere. It may count too many. It counts
// too few only for a once-only trigger that a door sets off again from within its own firing.
type Activity struct {
	g            *Graph
	mode         classes.Modes
	canReach     func(*Node) bool
	nameUses     []int // of each name
	propagated   []int // how many of them have been passed on to its bearers
	nodeUses     []int // each part, by links; for a door, its group's count is at its master
	firings      []int
	nameUpdates  []int // how often each name has been passed on
	groupUpdates []int // how often the count of each door group has risen, at its master
	queue        []*Name
}

// maxUpdates is how often the count of a name or a door group may rise before it is taken to be fed by a loop, and endless.
const maxUpdates = 64

// Activity follows all that the player can start in a mode to its end.
func (g *Graph) Activity(mode classes.Modes) *Activity {
	return g.ActivityWithin(mode, func(*Node) bool { return true })
}

// ActivityWithin is Activity for a player who can lay hands on only some parts.
func (g *Graph) ActivityWithin(mode classes.Modes, canReach func(*Node) bool) *Activity {
	a := &Activity{
		g: g, mode: mode, canReach: canReach, nameUses: make([]int, len(g.Names)), propagated: make([]int, len(g.Names)), nameUpdates: make([]int, len(g.Names)),
		nodeUses: make([]int, len(g.allNodes)), firings: make([]int, len(g.allNodes)), groupUpdates: make([]int, len(g.allNodes)),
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

// UseCount returns how often links can use a part, or for a door any of its group.
func (a *Activity) UseCount(node *Node) int { return a.nodeUses[a.master(node).Index] }

// IsActive reports whether a part ever does anything.
func (a *Activity) IsActive(node *Node) bool {
	return node.Modes&a.mode != 0 && (a.UseCount(node) > 0 || a.playerUses(node) > 0 || !node.WaitsForUse)
}

// Fires reports whether a part ever fires.
func (a *Activity) Fires(node *Node) bool { return node.Fires && a.firings[node.Index] > 0 }

func (a *Activity) master(node *Node) *Node {
	if group := node.Group(a.mode); group != nil {
		return group.Doors[0]
	}
	return node
}

// playerUses returns how often the player can set a part off with no link's help.
func (a *Activity) playerUses(node *Node) int {
	switch group := node.Group(a.mode); {
	case !a.canReach(node):
	case node.PlayerAction != "", group != nil && (group.HasTriggerField || group.IsShootable):
		return classes.Unlimited
	case group != nil && group.KeyDoor != nil && (group.HasKey || !node.Original):
		return len(group.Doors)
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

// update works out how often a part fires, and sends on what is new.
func (a *Activity) update(node *Node) {
	count := a.playerUses(node)
	switch uses := a.UseCount(node); {
	case !node.Fires:
		// Its only live wires are those that the user has vouched for.
		count = classes.Unlimited
	case (node.Role == classes.Teleporter || node.Function != nil) && uses > 0:
		// The one fires for each who passes, and the other may loop.
		count = classes.Unlimited
	case node.Relays && uses >= node.UsesNeeded:
		count = saturatingAdd(count, uses)
	}
	// A master that toggles shuts even a door that would stay open.
	respawns, isShutAgain := node.Role == classes.Item && a.mode == classes.Deathmatch, a.master(node) != node && a.master(node).SpawnFlags()&classes.DoorToggle != 0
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
