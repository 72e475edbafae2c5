package wiring

import (
	"slices"

	"mappipe/internal/level/classes"
)

// step is a link that is followed, forward or back.
type step struct {
	link       int32
	isBackward bool
	// isEnd tells that nothing more follows from the part that it comes to.
	isEnd bool
}

// Branch is a line of a machine's tree.
type Branch struct {
	Node       *Node // nil if the link dangles
	Link       *Link // nil at a root
	IsBackward bool
	Depth      int
	IsLast     bool // of its parent's branches
	// IsRepeat tells that the part's own branches stand further up, and ends that they are not followed.
	IsRepeat, IsEnd bool
	// IsOrphan tells that the part waits for a use, and no link could give it one.
	IsOrphan bool
	// Others is the number of further bearers of the link's name that the line stands for.
	Others int
}

// walk grows trees depth first, and opens each part once.
type walk struct {
	*Index
	steps       func(p *Node, isRoot bool) []step
	opened      []bool
	hasBranches []bool // the part had branches when it was opened
	tree        []Branch
	used        []bool           // of each link
	taken       []int32          // the links of the tree
	shown       map[Bundle]*Wire // the first along which each was followed
}

func (x *Index) newWalk(steps func(*Node, bool) []step) *walk {
	return &walk{Index: x, steps: steps, opened: make([]bool, len(x.g.allNodes)), hasBranches: make([]bool, len(x.g.allNodes)), used: make([]bool, len(x.links))}
}

// from returns the machine of all that is reached from some roots.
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
			m.Nodes, w.tree[i].IsOrphan = append(m.Nodes, b.Node), (b.Link == nil || b.IsBackward && !b.IsRepeat) && w.isOrphan(b.Node)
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
		b := Branch{Node: w.links[s.link].To, Link: &w.links[s.link], IsBackward: s.isBackward, Depth: depth + 1, IsEnd: s.isEnd}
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

// countRepeats returns how many steps after the first are along the same wire,
// if the tree has those receivers already for another sender.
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
	return node.WaitsForUse && !slices.ContainsFunc(node.AllNames(), func(n *Name) bool { return n.MentionedIn != 0 }) &&
		!slices.ContainsFunc(x.in[node.Index], func(i int32) bool { return x.links[i].fires() || x.links[i].Kind == classes.Unlock }) && len(x.groupNeighbours(node)) == 0
}

// outgoing follows every link.
func (x *Index) outgoing(node *Node, _ bool) (steps []step) {
	for _, i := range x.out[node.Index] {
		steps = append(steps, step{link: i})
	}
	return steps
}

// effects follows the links of a part that has been set off.
func (x *Index) effects(node *Node, _ bool) []step {
	steps := x.groupNeighbours(node)
	for _, i := range x.out[node.Index] {
		switch l := x.links[i]; {
		case l.IsDead(), l.Kind == classes.Group:
		case l.To == nil, l.Kind == classes.Path, l.Kind == classes.Unlock:
			steps = append(steps, step{link: i})
		default:
			// A monster that is woken fires nothing, but a train that is started goes its way.
			goesOn := l.To.Relays || l.To.Role == classes.Train || l.To.Role == classes.Lightning
			steps = append(steps, step{link: i, isEnd: !l.fires() || !goesOn})
		}
	}
	return steps
}

// causes follows back the links that set a part off. What is only reached, as a
// corner or a destination is, has its causes in those that go there.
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
		// All that can happen to it is that it is killed.
		for _, i := range x.in[node.Index] {
			steps = append(steps, step{link: i, isBackward: true, isEnd: x.links[i].IsDead()})
		}
	}
	return steps
}

// groupNeighbours leads to the doors on both sides of one in its group's chain.
func (x *Index) groupNeighbours(node *Node) (steps []step) {
	for _, i := range slices.Concat(x.in[node.Index], x.out[node.Index]) {
		if l := x.links[i]; l.Kind == classes.Group {
			steps = append(steps, step{link: i, isBackward: l.To == node})
		}
	}
	return steps
}
