package wiring

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// targetResolver works out what the targets of Source's connections stand for.
type targetResolver struct {
	*Graph
	names, classes prefixIndex
	runtimeNames   prefixSet
	instances      map[string]bool // their names, in lower case
	// hasNoFixup tells that an instance keeps its names as they are, so it may have any.
	hasNoFixup bool
}

func (g *Graph) wireConnections() {
	var resolver *targetResolver
	for _, node := range g.Nodes {
		for _, c := range node.Entity.AllConnections() {
			if resolver == nil {
				resolver = g.newTargetResolver()
			}
			g.addWire(resolver.newWire(node, c))
			// What it adds is looked at, but is no link until then.
			key, value, _ := strings.Cut(c.Parameter, " ")
			if strings.EqualFold(c.Input, "AddOutput") && classes.AddsConnection(g.Classes.Game, "", key, value) {
				added := level.ParseConnection(key, strings.ReplaceAll(value, ":", ","))
				added.Line = c.Line
				w := resolver.newWire(nil, added)
				w.From, w.IsAdded, w.Name.MentionedIn, w.Name.Wires = node, true, w.Name.MentionedIn|node.Modes, append(w.Name.Wires, w)
			}
		}
	}
}

func (g *Graph) newTargetResolver() *targetResolver {
	r := &targetResolver{
		Graph: g, instances: map[string]bool{},
		names:   newPrefixIndex(g.Nodes, func(node *Node) string { return strings.ToLower(node.Value("targetname")) }),
		classes: newPrefixIndex(g.Nodes, func(node *Node) string { return strings.ToLower(node.Class()) }),
	}
	for _, node := range g.Nodes {
		if strings.HasPrefix(node.Class(), "func_instance") {
			const noFixup = 2
			r.instances[strings.ToLower(node.Value("targetname"))], r.hasNoFixup, g.HasInstances = true, r.hasNoFixup || node.Number("fixup_style") == noFixup, true
		}
		for _, pair := range node.Pairs {
			// A maker names what it makes with a key such as NPCTargetname.
			if key := strings.ToLower(pair.Key); key != "targetname" && strings.HasSuffix(key, "targetname") {
				r.runtimeNames.add(strings.ToLower(pair.Value), false)
			}
		}
		for _, c := range node.Entity.AllConnections() {
			name, sets := strings.CutPrefix(strings.ToLower(c.Parameter), "targetname ")
			if sets && strings.EqualFold(c.Input, "AddOutput") {
				r.runtimeNames.add(name, false)
			}
		}
	}
	return r
}

// newWire takes nil for a sender that is not known.
func (r *targetResolver) newWire(from *Node, c level.Connection) *Wire {
	c.Input = cmp.Or(c.Input, "Use")
	w := &Wire{From: from, Key: c.Output, Kind: classes.Fire, Connection: &c}
	if strings.EqualFold(c.Input, "Kill") || strings.EqualFold(c.Input, "KillHierarchy") {
		w.Kind = classes.Kill
	}
	target := strings.ToLower(c.Target)
	// A counter that is asked for its value answers in the name of whoever has asked.
	if (target == "!self" || target == "!caller") && from != nil && !strings.EqualFold(c.Output, "OnGetValue") {
		w.Name = r.newAlias(c.Target)
		w.Name.add(from)
		return w
	}
	prefix, _, isWildcard := strings.Cut(target, "*")
	if isWildcard {
		target = prefix + "*"
	}
	w.Name = r.alias(byConnection, target, c.Target, func(n *Name) {
		n.addAll(r.names.find(prefix, isWildcard))
		if n.Modes == 0 {
			n.addAll(r.classes.find(prefix, isWildcard))
		}
		n.IsLateBound = r.isLateBound(target)
	})
	return w
}

var specialTargets = []string{"!activator", "!self", "!caller", "!player", "!pvsplayer", "!picker", "player"}

// IsLateBound reports whether a target may stand for something that this file does not show.
func (r *targetResolver) isLateBound(target string) bool {
	switch {
	case target == "":
		return false
	case slices.Contains(specialTargets, target), r.runtimeNames.has(target), r.scriptNames.has(target), strings.Contains(target, "&"):
		// A template puts "&0001" after the names of its copies.
		return true
	case strings.HasPrefix(target, "!"):
		// Some games have more, such as "!player_blue".
		return !diag.IsTypo(target, specialTargets)
	case !r.HasInstances:
		return false
	}
	// An instance puts its own name before or after those in it, unless they begin with "@".
	for i := range min(len(target), maxPrefixLength) {
		if target[i] == '-' && (r.instances[target[:i]] || r.instances[target[i+1:]]) {
			return true
		}
	}
	return r.hasNoFixup || strings.ContainsAny(target, "@$*") || strings.Contains(target, "instance")
}
