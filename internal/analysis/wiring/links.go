package wiring

import (
	"iter"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// Link is an edge from one sender to one receiver.
type Link struct {
	From, To *Node // To is nil if the link dangles
	Wire     *Wire // nil if the link is implicit
	Kind     classes.LinkKind
	Modes    classes.Modes // the modes in which both ends exist
}

// IsDead reports whether the game never acts on the link.
func (l Link) IsDead() bool { return l.Wire != nil && l.Wire.Dead != Live }

// IsLateBound reports whether the link has no receiver in the map, but may get a receiver as the level runs.
func (l Link) IsLateBound() bool { return l.To == nil && l.Wire.Name.IsLateBound }

// fires reports whether the link uses its receiver. A teleporter's link to its destination does so too.
func (l Link) fires() bool { return l.Wire != nil && l.Wire.Uses() }

// Bundle identifies links whose senders all reach the same receivers in the same way.
type Bundle struct {
	name *Name
	key  string
}

// Bundle returns the link's bundle. Only live fire and kill links that are not connections can share a bundle.
func (l Link) Bundle() (b Bundle, isShared bool) {
	if l.Wire == nil || l.To == nil || l.IsDead() || l.Wire.Connection != nil {
		return Bundle{}, false
	}
	if l.Wire.Kind != classes.Fire && l.Wire.Kind != classes.Kill {
		return Bundle{}, false
	}
	return Bundle{l.Wire.Name, l.Wire.Key}, true
}

// Links yields the links in the order of their senders, and then of their receivers. Given one mode, it leaves out the
// links that are not in that mode.
func (g *Graph) Links(modes classes.Modes) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		keep := func(l Link) bool { return modes != classes.AllModes && l.Modes&modes == 0 || yield(l) }
		implicit := g.implicit
		known := receiverCache{}
		for _, node := range g.allNodes {
			for _, w := range node.Wires {
				if (modes == classes.AllModes || node.Modes&modes != 0) && !w.resolve(modes, known, keep) {
					return
				}
			}
			for ; len(implicit) > 0 && implicit[0].From == node; implicit = implicit[1:] {
				if !keep(implicit[0]) {
					return
				}
			}
		}
	}
}

// CountLinks returns the number of links. Once the count passes the limit, it returns an error that ends with the
// advice.
func (g *Graph) CountLinks(modes classes.Modes, limit int, advice string) (count int, err error) {
	for link := range g.Links(modes) {
		count++
		if count > limit {
			return 0, diag.Errorf(g.Map.Pos(link.From.Line), "the map has more than the limit of %d links, %s", limit, advice)
		}
	}
	return count, nil
}

// receiverCache remembers which of a name's many entities matter, so that no time is spent on pairs that are not
// linked.
type receiverCache map[receiverKey][]*Node

type receiverKey struct {
	name  *Name
	modes classes.Modes
}

// of returns a subset of a name's entities, or all of them. It includes every entity that is in the given modes, the
// first entity of each mode, and the first of all.
func (r receiverCache) of(n *Name, modes classes.Modes) []*Node {
	const few = 8
	if len(n.Entities) <= few || modes == classes.AllModes {
		return n.Entities
	}
	key := receiverKey{n, modes}
	if r[key] == nil {
		r[key] = slices.DeleteFunc(slices.Clone(n.Entities), func(node *Node) bool {
			return node.Modes&modes == 0 && node != n.Entities[0] && !slices.Contains(n.first[:], node)
		})
	}
	return r[key]
}

// resolve yields a link for each node that the wire reaches. It returns false if yield does.
func (w *Wire) resolve(modes classes.Modes, known receiverCache, yield func(Link) bool) bool {
	link := Link{From: w.From, Wire: w, Kind: w.Kind, Modes: w.From.Modes}
	n := w.Name
	switch {
	case len(n.Entities) == 0, modes != classes.AllModes && n.Modes&modes == 0 && w.Kind != classes.Aim:
		link.Modes &^= n.Modes
		return yield(link)
	case w.Kind == classes.Aim:
		// The light compiler aims a spotlight, and it knows no modes.
		link.To = n.Entities[0]
		return yield(link)
	}
	toFirst := w.Kind == classes.Path || w.Kind == classes.Teleport
	uses := w.Uses()
	unreached := n.Modes
	reached := modes
	if toFirst && !uses {
		reached = 0
	}
	for i, to := range known.of(n, reached) {
		link.To = to
		link.Kind = w.Kind
		link.Modes = w.From.Modes & to.Modes
		isFirst := to.Modes&unreached&modes != 0 || i == 0
		switch {
		case toFirst && isFirst:
			link.Modes &= unreached
		case toFirst && uses:
			link.Kind = classes.Fire
		case toFirst:
			unreached &^= to.Modes
			continue
		}
		unreached &^= to.Modes
		if !yield(link) {
			return false
		}
	}
	return true
}

// Record returns the link as a record.
func (l Link) Record(file string) record.Link {
	rec := record.Link{
		File: file, From: l.From.ID, Kind: string(l.Kind), Line: l.From.Line, Classname: l.From.Class(),
		Modes: l.Modes.Names(), Implicit: l.Wire == nil, Dead: l.IsDead(),
	}
	if l.Wire != nil {
		rec.Key = l.Wire.Key
		rec.Name = l.Wire.Name.Text
	}
	if l.To != nil {
		rec.To = &l.To.ID
	}
	rec.Late = l.IsLateBound()
	if l.Wire != nil && l.Wire.Connection != nil {
		c := l.Wire.Connection
		rec.Name = c.Target
		rec.LinkConnection = &record.LinkConnection{Output: c.Output, Input: c.Input, Parameter: c.Parameter}
		rec.Delay, rec.Times = c.Timing()
	}
	if l.From.Function != nil {
		rec.FromFunction = l.From.Function.Name
		rec.Source = l.Wire.ScriptPos.Brief()
	}
	if l.To != nil && l.To.Function != nil {
		rec.ToFunction = l.To.Function.Name
	}
	return rec
}
