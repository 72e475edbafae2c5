package wiring

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
)

// Wire is a reference to a name: a key, a Source connection, or a place in a script.
type Wire struct {
	From *Node
	Key  string // the key, or the connection's output, or the script's event
	Name *Name
	Kind classes.LinkKind
	Dead DeadReason

	Connection *level.Connection // or nil
	// IsAdded is set if the sender's AddOutput creates the connection. Such a wire is in Name.Wires, but not in
	// From.Wires.
	IsAdded bool

	Reference *code.Reference // or nil
	ScriptPos diag.Pos        // the position of Reference
	// mayFire is set if the script stores the entity, and somewhere fires a stored entity.
	mayFire bool
}

// IsKeyLink reports whether the wire is of Quake's kind: a key that holds a targetname.
func (w *Wire) IsKeyLink() bool { return !w.Name.IsAlias && w.Reference == nil }

// DeadReason is why the game never acts on a wire.
type DeadReason uint8

// A wire is Live, or dead for one of these reasons.
const (
	Live                DeadReason = iota
	ClassNeverFires                // the class does not fire
	BlockedByKilltarget            // a sender with a killtarget never gets to its target
	MonsterHasNoTarget             // a monster with no target fires nothing at all
)

// Uses reports whether the wire uses every entity with its name, as SUB_UseTargets does. A teleporter does so at each
// passage, and a patrolling monster at its death.
func (w *Wire) Uses() bool {
	switch {
	case w.Dead != Live:
		return false
	case w.Kind == classes.Fire, w.Kind == classes.Call, w.mayFire:
		return true
	}
	return w.IsKeyLink() && w.Key == "target" && w.Kind != classes.Aim && w.From.alsoFires()
}

func (node *Node) alsoFires() bool {
	_, kills := node.Lookup("killtarget")
	return (node.Role == classes.Teleporter || node.Role == classes.Monster) && (!kills || !node.Original)
}

func (g *Graph) wireKeyValue(node *Node, key, value string, kind classes.LinkKind) {
	if kind == classes.NameOnly {
		return
	}
	if kind == classes.NotLink {
		// Half-Life's multi_manager has names for keys, with "#1" after a repeat.
		prefix, _, _ := strings.Cut(key, "#")
		for _, text := range [...]string{value, prefix} {
			if n := g.FindName(text); n != nil && !node.Original {
				n.MentionedIn |= node.Modes
			}
		}
		return
	}
	n := g.FindName(value)
	isDefined := n != nil && len(n.Entities) > 0
	switch {
	case !isDefined && classes.IsLightningRod(node.Class(), key, value):
		return
	case kind == classes.NameOrLink && !isDefined && n != nil && g.isKnownLink(n.Wires[0]):
		g.internName(value).add(node)
		return
	case kind == classes.NameOrLink:
		kind = classes.Fire
	case kind == classes.Fire && key == "target" && isDefined &&
		classes.IsMonster(node.Class()) && classes.IsPathCorner(n.Entities[0].Class()):
		kind = classes.Path
	}
	w := &Wire{From: node, Key: key, Name: g.internName(value), Kind: kind}
	w.Dead = w.deadReason()
	g.addWire(w)
}

// isKnownLink reports whether a wire's key is certainly a link, and cannot be a name.
func (g *Graph) isKnownLink(w *Wire) bool {
	return g.Classes.KindOf(w.From.Class(), w.Key) != classes.NameOrLink
}

// deadReason returns why the game never acts on the wire. It judges only target and killtarget, on the original game's
// classes.
func (w *Wire) deadReason() DeadReason {
	node := w.From
	if !node.Original || w.Key != "killtarget" && (w.Key != "target" || w.Kind != classes.Fire) {
		return Live
	}
	_, kills := node.Lookup("killtarget")
	_, targets := node.Lookup("target")
	switch {
	case !node.Fires:
		return ClassNeverFires
	case w.Key == "target" && kills:
		return BlockedByKilltarget
	case !targets && node.Value(classes.CallKey) == "" && (node.Role == classes.Monster || node.Role == classes.OldOne):
		return MonsterHasNoTarget
	}
	return Live
}

func (g *Graph) addWire(w *Wire) {
	w.From.Wires = append(w.From.Wires, w)
	w.Name.Wires = append(w.Name.Wires, w)
	w.Name.IsKilled = w.Name.IsKilled || w.Kind == classes.Kill && w.Dead == Live
}
