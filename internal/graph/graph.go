// Package graph works out a level's wiring: the links that keys make between
// entities, and their picture.
package graph

import (
	"iter"

	"mappipe/internal/classes"
	"mappipe/internal/level"
	"mappipe/internal/stream"
)

// Graph is a map with its entities indexed by name.
type Graph struct {
	Map   *level.Map
	named map[string]*bearers
	names []string
}

// bearers are the entities of one name.
type bearers struct {
	all []*level.Entity
	// first holds the first of them in each mode, each once. Paths, teleporters
	// and spotlights reach only those.
	first   []*level.Entity
	covered classes.Modes
}

// New indexes a map.
func New(m *level.Map) *Graph {
	g := &Graph{Map: m, named: map[string]*bearers{}}
	for _, e := range m.Entities {
		name := classes.Name(m.Game, e)
		if name == "" {
			continue
		}
		b := g.named[name]
		if b == nil {
			b = &bearers{}
			g.named[name], g.names = b, append(g.names, name)
		}
		if modes := classes.ModesOf(m.Game, e); len(b.all) == 0 || modes&^b.covered != 0 {
			b.first, b.covered = append(b.first, e), b.covered|modes
		}
		b.all = append(b.all, e)
	}
	return g
}

// Names lists the names that entities have, in file order.
func (g *Graph) Names() []string { return g.names }

// Link is one key's hold on one entity.
type Link struct {
	From, To  *level.Entity // To is nil if the link dangles
	Key, Name string
	Kind      classes.LinkKind
}

// keys yields a link without its To for each key that names something.
func (g *Graph) keys() iter.Seq2[Link, *bearers] {
	return func(yield func(Link, *bearers) bool) {
		for _, e := range g.Map.Entities {
			class := e.Class()
			for _, prop := range level.Props(e.Pairs) {
				b, receiver := g.named[prop.Value], ""
				if b != nil {
					receiver = b.all[0].Class()
				}
				kind, isLink := classes.Link(g.Map.Game, class, prop.Key, receiver)
				if !isLink || prop.Value == "" || b == nil && classes.IsMarker(class, prop.Key, prop.Value) {
					continue
				}
				if !yield(Link{From: e, Key: prop.Key, Name: prop.Value, Kind: kind}, b) {
					return
				}
			}
		}
	}
}

// Dangling yields the links whose name no entity has.
func (g *Graph) Dangling() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for link, b := range g.keys() {
			if b == nil && !yield(link) {
				return
			}
		}
	}
}

// Links yields every link, in the order of the senders and then of the receivers.
func (g *Graph) Links() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for link, b := range g.keys() {
			if !b.resolve(link, yield) {
				return
			}
		}
	}
}

// resolve yields the link once for each entity that it reaches.
func (b *bearers) resolve(link Link, yield func(Link) bool) bool {
	if b == nil {
		return yield(link)
	}
	kind, first, reached := link.Kind, b.first, b.all
	toFirst := kind != classes.Fire && kind != classes.Kill
	if toFirst && !classes.AlsoFires(link.From.Class()) {
		reached = first
	}
	for _, to := range reached {
		link.To, link.Kind = to, kind
		if len(first) > 0 && to == first[0] {
			first = first[1:]
		} else if toFirst {
			link.Kind = classes.Fire
		}
		if !yield(link) {
			return false
		}
	}
	return true
}

// WriteRecords writes a link record for each link.
func (g *Graph) WriteRecords(out *stream.Encoder) error {
	for link := range g.Links() {
		record := stream.Link{
			File: g.Map.File, From: link.From.ID, Key: link.Key, Name: link.Name, Kind: string(link.Kind),
			Line: link.From.Line, Classname: link.From.Class(),
		}
		if link.To != nil {
			record.To = &link.To.ID
		}
		if err := out.Link(record); err != nil {
			return err
		}
	}
	return nil
}
