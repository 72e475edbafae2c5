package wiring

import "mappipe/internal/level/classes"

// Activity is how often each part can be set off in one mode, if the player
// does all that he can and can get everywhere. It may count too many. It counts
// too few only for a once-only trigger that a door sets off again from within its own firing.
type Activity struct {
	g       *Graph
	mode    classes.Modes
	reaches func(*Node) bool
	uses    []int // of each name
	used    []int // how many of them have been passed on to its bearers
	worked  []int // each part, by links; for a door, its group's count is at its master
	firings []int
	passes  []int // how often each name has been passed on
	stirs   []int // how often the count of each door group has risen, at its master
	queue   []*Name
}

// maxPasses is how often the count of a name or a door group may rise before it is taken to be fed by a loop, and endless.
const maxPasses = 64

// Activity follows all that the player can start in a mode to its end.
func (g *Graph) Activity(mode classes.Modes) *Activity {
	return g.ActivityWithin(mode, func(*Node) bool { return true })
}

// ActivityWithin is Activity for a player who can lay hands on only some parts.
func (g *Graph) ActivityWithin(mode classes.Modes, reaches func(*Node) bool) *Activity {
	a := &Activity{
		g: g, mode: mode, reaches: reaches, uses: make([]int, len(g.Names)), used: make([]int, len(g.Names)), passes: make([]int, len(g.Names)),
		worked: make([]int, len(g.allNodes)), firings: make([]int, len(g.allNodes)), stirs: make([]int, len(g.allNodes)),
	}
	for _, n := range g.Names {
		if n.MentionedIn&mode != 0 {
			a.use(n, classes.Unlimited)
		}
	}
	for _, p := range InMode(g.allNodes, mode) {
		a.update(p)
	}
	for ; len(a.queue) > 0; a.queue = a.queue[1:] {
		a.passOn(a.queue[0])
	}
	return a
}

// UseCount returns how often links can use a part, or for a door any of its group.
func (a *Activity) UseCount(p *Node) int { return a.worked[a.master(p).Index] }

// IsActive reports whether a part ever does anything.
func (a *Activity) IsActive(p *Node) bool {
	return p.Modes&a.mode != 0 && (a.UseCount(p) > 0 || a.byHand(p) > 0 || !p.WaitsForUse)
}

// Fires reports whether a part ever fires.
func (a *Activity) Fires(p *Node) bool { return p.Fires && a.firings[p.Index] > 0 }

func (a *Activity) master(p *Node) *Node {
	if group := p.Group(a.mode); group != nil {
		return group.Doors[0]
	}
	return p
}

// byHand returns how often the player can set a part off with no link's help.
func (a *Activity) byHand(p *Node) int {
	switch group := p.Group(a.mode); {
	case !a.reaches(p):
	case p.PlayerAction != "", group != nil && (group.HasTriggerField || group.IsShootable):
		return classes.Unlimited
	case group != nil && group.KeyDoor != nil && (group.HasKey || !p.Original):
		return len(group.Doors)
	}
	return 0
}

func plus(a, b int) int { return a + min(b, classes.Unlimited-a) }

func (a *Activity) use(n *Name, times int) {
	before := a.uses[n.Index]
	a.uses[n.Index] = plus(before, times)
	if before == a.used[n.Index] && a.uses[n.Index] > before {
		a.queue = append(a.queue, n)
	}
}

func (a *Activity) passOn(n *Name) {
	a.passes[n.Index]++
	if a.passes[n.Index] > maxPasses {
		a.uses[n.Index] = classes.Unlimited
	}
	more := a.uses[n.Index] - a.used[n.Index]
	a.used[n.Index] = a.uses[n.Index]
	if a.uses[n.Index] == classes.Unlimited {
		more = classes.Unlimited
	}
	var masters []*Node
	listed := map[*Node]bool{}
	for _, p := range n.Entities {
		master := a.master(p)
		if p.Modes&^p.NameLostIn&a.mode == 0 || a.worked[master.Index] == classes.Unlimited {
			continue
		}
		a.worked[master.Index] = plus(a.worked[master.Index], more)
		if p.Group(a.mode) == nil {
			a.update(p)
		} else if !listed[master] {
			listed[master] = true
			masters = append(masters, master)
		}
	}
	for _, master := range masters {
		a.stirs[master.Index]++
		if a.stirs[master.Index] > maxPasses {
			a.worked[master.Index] = classes.Unlimited
		}
		for _, door := range master.Group(a.mode).Doors {
			a.update(door)
		}
	}
}

// update works out how often a part fires, and sends on what is new.
func (a *Activity) update(p *Node) {
	count := a.byHand(p)
	switch uses := a.UseCount(p); {
	case !p.Fires:
		// Its only live wires are those that the user has vouched for.
		count = classes.Unlimited
	case (p.Role == classes.Teleporter || p.Function != nil) && uses > 0:
		// The one fires for each who passes, and the other may loop.
		count = classes.Unlimited
	case p.Relays && uses >= p.UsesNeeded:
		count = plus(count, uses)
	}
	// A master that toggles shuts even a door that would stay open.
	respawns, isShutAgain := p.Role == classes.Item && a.mode == classes.Deathmatch, a.master(p) != p && a.master(p).SpawnFlags()&classes.DoorToggle != 0
	if p.Fires && !respawns && !isShutAgain {
		count = min(count, p.MaxFires)
	}
	more := count - a.firings[p.Index]
	a.firings[p.Index] = count
	if count == classes.Unlimited && more > 0 {
		more = classes.Unlimited
	}
	for _, w := range p.Wires {
		if more > 0 && w.Uses() {
			a.use(w.Name, more)
		}
	}
}
