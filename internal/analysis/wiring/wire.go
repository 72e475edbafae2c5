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
	// alsoFires is set if the wire is fired as well as followed, as a teleporter's or a monster's target is.
	alsoFires bool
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
	return w.alsoFires
}

// alsoFires reports whether a wire is fired as well as followed.
func (g *Graph) alsoFires(w *Wire) bool {
	switch node := w.From; {
	case w.Kind != classes.Path && w.Kind != classes.Teleport, g.isBlockedByKilltarget(node):
		return false
	case node.Role == classes.Teleporter, node.Role == classes.Monster:
		return w.Key == "target"
	case node.Role == classes.PathCorner:
		// A mod's train or monster may fire a corner's links as it arrives.
		return g.Classes.Code != nil && len(w.Name.Entities) > 0 &&
			(len(w.Name.Entities) > 1 || w.Name.Entities[0].Role != classes.PathCorner)
	}
	return false
}

// isBlockedByKilltarget reports whether a node's killtarget keeps it from firing its target.
func (g *Graph) isBlockedByKilltarget(node *Node) bool {
	_, kills := node.Lookup("killtarget")
	return kills && g.Classes.HasQuirk(node.Behaviour, classes.KilltargetBlocksTarget)
}

// isFixedName reports whether the game or a mod's code knows a name, whatever the map has.
func (g *Graph) isFixedName(text string) bool {
	return g.Classes.Profile.FixedNames.Has(text) || g.Classes.Code != nil && g.Classes.Code.IsFixedName(text)
}

func (g *Graph) wireKeyValue(node *Node, key, value string, kind classes.LinkKind) {
	if kind == classes.NameOnly {
		return
	}
	if kind == classes.NotLink {
		g.noteMentions(node, key, value)
		return
	}
	value = g.Classes.LinkName(value)
	n := g.FindName(value)
	isDefined := n != nil && len(n.Entities) > 0
	switch {
	case value == "", !isDefined && (classes.IsLightningRod(node.Class(), key, value) || g.isFixedName(value)):
		return
	case kind == classes.NameOrLink && !isDefined && n != nil && g.isKnownLink(n.Wires[0]):
		g.internName(value).add(node)
		return
	case kind == classes.NameOrLink:
		kind = classes.Fire
	case kind == classes.Fire && key == "target" && isDefined &&
		classes.IsMonster(node.Class()) && classes.IsPathCorner(n.Entities[0].Class()):
		kind = classes.Path
	case kind == classes.Control && isDefined && classes.IsPathCorner(n.Entities[0].Class()):
		kind = classes.Path
	}
	w := &Wire{From: node, Key: key, Name: n, Kind: kind}
	if !isDefined {
		w.Name = g.undefinedTarget(node, key, value)
	}
	w.Dead = g.deadReason(w)
	w.alsoFires = g.alsoFires(w)
	if kind == classes.Control {
		// Whatever the game does with these entities may set them going.
		w.Name.MentionedIn |= node.Modes
	}
	g.addWire(w)
}

// noteMentions notes the names in a key that is no known link, on a node that may do more than Quake's.
func (g *Graph) noteMentions(node *Node, key, value string) {
	if node.Original || !g.mayHoldName(key) {
		return
	}
	// The keys of a mod's class may be names, as those of a manager are.
	prefix, _, _ := strings.Cut(key, "#")
	for _, text := range [...]string{value, prefix} {
		if n := g.FindName(text); n != nil {
			n.MentionedIn |= node.Modes
		}
	}
}

// mayHoldName reports whether a key that is no known link may have a name in it all the same. A mod's code may compare
// any of its strings with a name.
func (g *Graph) mayHoldName(key string) bool {
	if g.Classes.Code == nil {
		return true
	}
	t, isField := g.Classes.Code.KeyType(key)
	return isField && t == classes.Text || strings.HasPrefix(key, "_")
}

// isKnownLink reports whether a wire's key is certainly a link, and cannot be a name.
func (g *Graph) isKnownLink(w *Wire) bool {
	return g.Classes.KindOf(w.From.Class(), w.Key) != classes.NameOrLink
}

// deadReason returns why the game never acts on a wire. It judges only target and killtarget, on the original game's
// classes and on a mod's that have its quirks.
func (g *Graph) deadReason(w *Wire) DeadReason {
	node := w.From
	_, targets := node.Lookup("target")
	isMonster := node.Role == classes.Monster || node.Role == classes.OldOne
	switch {
	case w.Key != "killtarget" && (w.Key != "target" || w.Kind != classes.Fire):
	case !node.Fires && (node.Original || g.Classes.Code != nil && node.Role != classes.Compiled):
		return ClassNeverFires
	case w.Key == "target" && g.isBlockedByKilltarget(node):
		return BlockedByKilltarget
	case !targets && isMonster && node.Value(classes.CallKey) == "" &&
		g.Classes.HasQuirk(node.Behaviour, classes.MonsterNeedsTarget):
		return MonsterHasNoTarget
	}
	return Live
}

func (g *Graph) addWire(w *Wire) {
	w.From.Wires = append(w.From.Wires, w)
	w.Name.Wires = append(w.Name.Wires, w)
	w.Name.IsKilled = w.Name.IsKilled || w.Kind == classes.Kill && w.Dead == Live
}
