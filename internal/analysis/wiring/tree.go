package wiring

import (
	"slices"

	"mappipe/internal/level/classes"
)

// step is a link to follow, forward or backward.
type step struct {
	link       int32
	isBackward bool
	// isEnd is set if the walk stops at the node that the step reaches.
	isEnd bool
}

// Branch is a line of a machine's tree: a node, and the link by which it was reached.
type Branch struct {
	Node       *Node // nil if the link dangles
	Link       *Link // nil at a root
	IsBackward bool
	Depth      int
	IsLast     bool // it is the last branch of its parent
	// IsRepeat is set if the node's own branches are further up in the tree.
	IsRepeat bool
	// IsEnd is set if the node's own links are not followed.
	IsEnd bool
	// IsOrphan is set if the node waits for a use that no link could give it.
	IsOrphan bool
	// Others is the number of further entities with the link's name that the branch stands for.
	Others int
}

// walk builds trees depth first, and expands each node once.
type walk struct {
	*Index
	steps       func(p *Node, isRoot bool) []step
	opened      []bool
	hasBranches []bool // whether each node had branches when it was expanded
	tree        []Branch
	used        []bool           // whether each link has been followed
	taken       []int32          // the links of the current tree
	shown       map[Bundle]*Wire // the first wire along which each bundle was followed
}

func (x *Index) newWalk(steps func(*Node, bool) []step) *walk {
	return &walk{
		Index:       x,
		steps:       steps,
		opened:      make([]bool, len(x.g.allNodes)),
		hasBranches: make([]bool, len(x.g.allNodes)),
		used:        make([]bool, len(x.links)),
	}
}

// from returns the machine of everything that the walk reaches from some roots.
func (w *walk) from(roots []*Node) Machine {
	w.tree = nil
	w.taken = w.taken[:0]
	w.shown = map[Bundle]*Wire{}
	for _, root := range roots {
		if !w.opened[root.Index] {
			w.tree = append(w.tree, Branch{Node: root})
			w.open(root, 0)
		}
	}
	slices.Sort(w.taken)
	w.taken = slices.Compact(w.taken)
	m := Machine{Tree: w.tree, Links: slices.Grow([]Link(nil), len(w.taken))}
	for _, i := range w.taken {
		m.Links = append(m.Links, w.links[i])
	}
	for i, b := range w.tree {
		if b.Node != nil {
			m.Nodes = append(m.Nodes, b.Node)
			w.tree[i].IsOrphan = (b.Link == nil || b.IsBackward && !b.IsRepeat) && w.isOrphan(b.Node)
		}
	}
	slices.SortFunc(m.Nodes, byIndex)
	m.Nodes = slices.Compact(m.Nodes)
	return m
}

func (w *walk) open(node *Node, depth int) {
	w.opened[node.Index] = true
	// A link between the doors of a group leads both ways, and is shown once.
	steps := slices.DeleteFunc(w.steps(node, depth == 0), func(s step) bool { return w.used[s.link] })
	w.hasBranches[node.Index] = len(steps) > 0
	for _, s := range steps {
		w.used[s.link] = true
		w.taken = append(w.taken, s.link)
	}
	for i := 0; i < len(steps); i++ {
		s := steps[i]
		link := &w.links[s.link]
		b := Branch{Node: link.To, Link: link, IsBackward: s.isBackward, Depth: depth + 1, IsEnd: s.isEnd}
		b.Others = w.countRepeats(steps[i:])
		if b.Others > 0 {
			i += b.Others
			b.IsLast = i == len(steps)-1
			w.tree = append(w.tree, b)
			continue
		}
		b.IsLast = i == len(steps)-1
		if s.isBackward {
			b.Node = b.Link.From
		}
		opens := b.Node != nil && !s.isEnd && !w.opened[b.Node.Index]
		b.IsRepeat = b.Node != nil && !s.isEnd && !opens && w.hasBranches[b.Node.Index]
		w.tree = append(w.tree, b)
		if opens {
			w.open(b.Node, depth+1)
		}
	}
}

// countRepeats returns how many steps after the first follow the same wire, if the tree already shows those receivers
// for another sender. Otherwise it returns 0.
func (w *walk) countRepeats(steps []step) (others int) {
	first := w.links[steps[0].link]
	b, isShared := first.Bundle()
	if !isShared || steps[0].isBackward {
		return 0
	}
	if w.shown[b] == nil {
		w.shown[b] = first.Wire
	}
	for w.shown[b] != first.Wire && others+1 < len(steps) && w.links[steps[others+1].link].Wire == first.Wire {
		others++
	}
	return others
}

func (x *Index) isOrphan(node *Node) bool {
	isMentioned := func(n *Name) bool { return n.MentionedIn != 0 }
	triggers := func(i int32) bool { return x.links[i].fires() || x.links[i].Kind == classes.Unlock }
	return node.WaitsForUse &&
		!slices.ContainsFunc(node.AllNames(), isMentioned) &&
		!slices.ContainsFunc(x.in[node.Index], triggers) &&
		len(x.groupNeighbours(node)) == 0
}

// outgoing returns a step for each of a node's outgoing links.
func (x *Index) outgoing(node *Node, _ bool) (steps []step) {
	for _, i := range x.out[node.Index] {
		steps = append(steps, step{link: i})
	}
	return steps
}

// effects returns the steps to what follows when a node is triggered.
func (x *Index) effects(node *Node, _ bool) []step {
	steps := x.groupNeighbours(node)
	for _, i := range x.out[node.Index] {
		switch l := x.links[i]; {
		case l.IsDead(), l.Kind == classes.Group:
		case l.To == nil, l.Kind == classes.Path, l.Kind == classes.Unlock:
			steps = append(steps, step{link: i})
		default:
			// A monster that is woken fires nothing, but a train that is started follows its path.
			goesOn := l.To.Relays || l.To.Role == classes.Train || l.To.Role == classes.Lightning
			steps = append(steps, step{link: i, isEnd: !l.fires() || !goesOn})
		}
	}
	return steps
}

// causes returns the steps back along the links that trigger a node. A node that is only travelled to, such as a
// path_corner or a teleport destination, is caused by the nodes that go there.
func (x *Index) causes(node *Node, isRoot bool) []step {
	var steps []step
	for _, i := range x.in[node.Index] {
		switch l := x.links[i]; {
		case l.Kind == classes.Group, l.Kind == classes.Kill:
		case l.Kind == classes.Unlock, (l.Kind == classes.Fire || l.fires()) && (isRoot || node.Relays || node.WaitsForUse):
			steps = append(steps, step{link: i, isBackward: true, isEnd: l.IsDead()})
		case l.Kind != classes.Fire && l.Kind != classes.Call && (isRoot || node.Role == classes.PathCorner):
			steps = append(steps, step{link: i, isBackward: true})
		}
	}
	steps = append(steps, x.groupNeighbours(node)...)
	if len(steps) == 0 && isRoot {
		// Nothing triggers the root, so the links that kill it are shown.
		for _, i := range x.in[node.Index] {
			steps = append(steps, step{link: i, isBackward: true, isEnd: x.links[i].IsDead()})
		}
	}
	return steps
}

// groupNeighbours returns the steps to the doors before and after a door in its group's chain.
func (x *Index) groupNeighbours(node *Node) (steps []step) {
	for _, i := range slices.Concat(x.in[node.Index], x.out[node.Index]) {
		if l := x.links[i]; l.Kind == classes.Group {
			steps = append(steps, step{link: i, isBackward: l.To == node})
		}
	}
	return steps
}
