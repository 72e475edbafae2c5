// Package graph works out a level's wiring. A map and its rulebook go in, and out
// come its parts, the links between them, how often each part can be set off, and
// the machines that they make up, as trees and as pictures.
//
// A key does not hold an entity but a name, which any number of entities may
// bear. So the graph keeps wires to names, and all that it works out takes time
// in proportion to those. Only a list of links has one for each pair.
package graph

import (
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/level"
)

// Graph is a map's wiring in all modes.
type Graph struct {
	Map   *level.Map
	Rules *classes.Rulebook
	// Shaper has the shapes that were needed so far.
	Shaper *level.Shaper
	Parts  []*Part // one for each entity
	Names  []*Name // that are borne or pointed at, as they first come in the file

	// Crossings lists the doors that two groups lay claim to.
	Crossings []Crossing

	named    map[string]*Name
	implicit []Link
	rods     [4][]*Part
}

// Part is an entity with its place in the wiring.
type Part struct {
	*level.Entity
	classes.Behaviour
	Index int // in the graph's parts
	Modes classes.Modes
	Names []*Name
	Wires []*Wire

	class  string
	groups [4]*DoorGroup // in each mode
	// Renamed holds the modes in which it is a master that has lost its name to a door of its group.
	Renamed classes.Modes
}

// Class returns the classname.
func (p *Part) Class() string { return p.class }

// Name is a name, with both its ends.
type Name struct {
	Text    string
	Index   int // in the graph's names
	Bearers []*Part
	Wires   []*Wire
	// Borne holds the modes in which something bears it.
	Borne classes.Modes
	// Killed tells that a kill link to it is sent.
	Killed bool
	// Mentioned holds those in which a part of unknown behaviour has it in some other key.
	Mentioned classes.Modes

	first [4]*Part // bearer in each mode
}

// First returns the first bearer in a mode, which is all that a path or a teleporter reaches.
func (n *Name) First(mode classes.Modes) *Part { return n.first[mode.Index()] }

// Wire is a key that names something.
type Wire struct {
	From *Part
	Key  string
	Name *Name
	Kind classes.LinkKind
	Dead Deadness
}

// Deadness is why the game never acts on a wire.
type Deadness uint8

// The reasons.
const (
	Live     Deadness = iota
	Unread            // the class does not fire
	Blocked           // a sender with a killtarget never gets to its target
	NoTarget          // a monster with no target fires nothing at all
)

// Uses reports whether the wire uses all that bears its name. A teleporter does
// so on each passage, and a patrolling monster at its death.
func (w *Wire) Uses() bool {
	return w.Dead == Live && (w.Kind == classes.Fire || w.Key == "target" && w.Kind != classes.Aim && w.From.alsoFires())
}

func (p *Part) alsoFires() bool {
	_, kills := p.Lookup("killtarget")
	return (p.Role == classes.Teleporter || p.Role == classes.Monster) && !(kills && p.Original)
}

// New works out the wiring of a map.
func New(m *level.Map, catalog *classes.Catalog) *Graph {
	g := &Graph{Map: m, Rules: catalog.For(m), Shaper: &level.Shaper{Keep: true}, named: map[string]*Name{}}
	parts := make([]Part, len(m.Entities))
	for i, e := range m.Entities {
		parts[i] = Part{Entity: e, class: e.Class(), Behaviour: g.Rules.BehaviourOf(e), Index: i, Modes: classes.ModesOf(g.Rules.Game, e)}
		g.Parts = append(g.Parts, &parts[i])
	}
	g.eachKey(func(p *Part, _, value string, kind classes.LinkKind) {
		if kind == classes.AName {
			g.name(value).add(p)
		}
	})
	// What may be a link or a name can be told only once the rest is known.
	for _, doubtful := range []bool{false, true} {
		g.eachKey(func(p *Part, key, value string, kind classes.LinkKind) {
			if doubtful == (kind == classes.Either) {
				g.wire(p, key, value, kind)
			}
		})
	}
	g.findImplicit()
	return g
}

// eachKey visits the keys that have a value. The game ignores spaces at the end of a key.
func (g *Graph) eachKey(visit func(p *Part, key, value string, kind classes.LinkKind)) {
	for _, p := range g.Parts {
		class := p.Class()
		for _, prop := range level.Props(p.Pairs) {
			if key := strings.TrimRight(prop.Key, " "); prop.Value != "" && key != "classname" {
				visit(p, key, prop.Value, g.Rules.KindOf(class, key))
			}
		}
	}
}

// Named returns a name that is in use, or nil.
func (g *Graph) Named(text string) *Name {
	if g.Map.Game.FoldsKeys() {
		text = strings.ToLower(text)
	}
	return g.named[text]
}

func (g *Graph) name(text string) *Name {
	n := g.Named(text)
	if n == nil {
		n = &Name{Text: text, Index: len(g.Names)}
		if g.Names = append(g.Names, n); g.Map.Game.FoldsKeys() {
			text = strings.ToLower(text)
		}
		g.named[text] = n
	}
	return n
}

// BorneNames lists the names that entities have, in file order.
func (g *Graph) BorneNames() (names []string) {
	for _, n := range g.Names {
		if len(n.Bearers) > 0 {
			names = append(names, n.Text)
		}
	}
	return names
}

func (n *Name) add(p *Part) {
	if len(n.Bearers) > 0 && n.Bearers[len(n.Bearers)-1] == p {
		return
	}
	for mode := range (p.Modes &^ n.Borne).Each() {
		n.first[mode.Index()] = p
	}
	n.Bearers, n.Borne, p.Names = append(n.Bearers, p), n.Borne|p.Modes, append(p.Names, n)
}

func (g *Graph) wire(p *Part, key, value string, kind classes.LinkKind) {
	if kind == classes.AName {
		return
	}
	if kind == classes.NotLink {
		// Half-Life's multi_manager has names for keys, with "#1" after a repeat.
		stem, _, _ := strings.Cut(key, "#")
		for _, text := range [...]string{value, stem} {
			if n := g.Named(text); n != nil && !p.Original {
				n.Mentioned |= p.Modes
			}
		}
		return
	}
	n := g.Named(value)
	borne := n != nil && len(n.Bearers) > 0
	switch {
	case !borne && classes.IsMarker(p.Class(), key, value):
		return
	case kind == classes.Either && !borne && n != nil && g.isStated(n.Wires[0]):
		g.name(value).add(p)
		return
	case kind == classes.Either:
		kind = classes.Fire
	case kind == classes.Fire && key == "target" && borne && classes.IsMonster(p.Class()) && classes.IsCorner(n.Bearers[0].Class()):
		kind = classes.Path
	}
	w := &Wire{From: p, Key: key, Name: g.name(value), Kind: kind}
	w.Dead = w.deadness()
	w.Name.Killed = w.Name.Killed || kind == classes.Kill && w.Dead == Live
	p.Wires, w.Name.Wires = append(p.Wires, w), append(w.Name.Wires, w)
}

// isStated reports whether a wire's key is surely a link.
func (g *Graph) isStated(w *Wire) bool {
	return g.Rules.KindOf(w.From.Class(), w.Key) != classes.Either
}

// deadness judges only the original game's own two keys.
func (w *Wire) deadness() Deadness {
	p := w.From
	if !p.Original || w.Key != "killtarget" && (w.Key != "target" || w.Kind != classes.Fire) {
		return Live
	}
	_, kills := p.Lookup("killtarget")
	_, targets := p.Lookup("target")
	switch {
	case !p.Fires:
		return Unread
	case w.Key == "target" && kills:
		return Blocked
	case !targets && (p.Role == classes.Monster || p.Role == classes.OldOne):
		return NoTarget
	}
	return Live
}
