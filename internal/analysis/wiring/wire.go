package wiring

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
)

// Wire is a key, a connection or a place in a script that names something.
type Wire struct {
	From *Node
	Key  string // or the connection's output, or the script's event
	Name *Name
	Kind classes.LinkKind
	Dead DeadReason

	Connection *level.Connection // or nil
	// IsAdded tells that the connection is one that its sender's AddOutput makes. Only its name lists it.
	IsAdded bool

	Reference *code.Reference // or nil
	ScriptPos diag.Pos        // of that
	// mayFire tells that the script keeps the entity, and fires some that it has kept.
	mayFire bool
}

// IsKeyLink reports whether the wire is one of Quake's kind: a key that holds a targetname.
func (w *Wire) IsKeyLink() bool { return !w.Name.IsAlias && w.Reference == nil }

// DeadReason is why the game never acts on a wire.
type DeadReason uint8

// The reasons.
const (
	Live                DeadReason = iota
	ClassNeverFires                // the class does not fire
	BlockedByKilltarget            // a sender with a killtarget never gets to its target
	MonsterHasNoTarget             // a monster with no target fires nothing at all
)

// Uses reports whether the wire uses all that bears its name. A teleporter does
// so on each passage, and a patrolling monster at its death.
func (w *Wire) Uses() bool {
	return w.Dead == Live && (w.Kind == classes.Fire || w.Kind == classes.Call || w.mayFire || w.IsKeyLink() && w.Key == "target" && w.Kind != classes.Aim && w.From.alsoFires())
}

func (p *Node) alsoFires() bool {
	_, kills := p.Lookup("killtarget")
	return (p.Role == classes.Teleporter || p.Role == classes.Monster) && (!kills || !p.Original)
}

func (g *Graph) wire(p *Node, key, value string, kind classes.LinkKind) {
	if kind == classes.NameOnly {
		return
	}
	if kind == classes.NotLink {
		// Half-Life's multi_manager has names for keys, with "#1" after a repeat.
		stem, _, _ := strings.Cut(key, "#")
		for _, text := range [...]string{value, stem} {
			if n := g.FindName(text); n != nil && !p.Original {
				n.MentionedIn |= p.Modes
			}
		}
		return
	}
	n := g.FindName(value)
	borne := n != nil && len(n.Entities) > 0
	switch {
	case !borne && classes.IsLightningRod(p.Class(), key, value):
		return
	case kind == classes.NameOrLink && !borne && n != nil && g.isStated(n.Wires[0]):
		g.name(value).add(p)
		return
	case kind == classes.NameOrLink:
		kind = classes.Fire
	case kind == classes.Fire && key == "target" && borne && classes.IsMonster(p.Class()) && classes.IsPathCorner(n.Entities[0].Class()):
		kind = classes.Path
	}
	w := &Wire{From: p, Key: key, Name: g.name(value), Kind: kind}
	w.Dead = w.deadness()
	g.join(w)
}

// isStated reports whether a wire's key is surely a link.
func (g *Graph) isStated(w *Wire) bool {
	return g.Classes.KindOf(w.From.Class(), w.Key) != classes.NameOrLink
}

// deadness judges only the original game's own two keys.
func (w *Wire) deadness() DeadReason {
	p := w.From
	if !p.Original || w.Key != "killtarget" && (w.Key != "target" || w.Kind != classes.Fire) {
		return Live
	}
	_, kills := p.Lookup("killtarget")
	_, targets := p.Lookup("target")
	switch {
	case !p.Fires:
		return ClassNeverFires
	case w.Key == "target" && kills:
		return BlockedByKilltarget
	case !targets && p.Value(classes.CallKey) == "" && (p.Role == classes.Monster || p.Role == classes.OldOne):
		return MonsterHasNoTarget
	}
	return Live
}

func (g *Graph) join(w *Wire) {
	w.From.Wires, w.Name.Wires = append(w.From.Wires, w), append(w.Name.Wires, w)
	w.Name.IsKilled = w.Name.IsKilled || w.Kind == classes.Kill && w.Dead == Live
}
