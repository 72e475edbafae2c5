package wiring

import (
	"cmp"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
)

// targetResolver finds the entities that a target refers to, where that may be more than a plain name.
type targetResolver struct {
	*Graph
	names, classes prefixIndex
	runtimeNames   prefixSet
	instances      map[string]bool // the names of the func_instances, in lower case
	// hasNoFixup is set if some instance leaves the names inside it unchanged, so that it may hold any name.
	hasNoFixup bool
	// mayBeInstance is set if the map has no start, so that the level round it may have names and variables for it.
	mayBeInstance bool
}

func (g *Graph) wireConnections() {
	for _, node := range g.Nodes {
		for _, c := range node.AllConnections() {
			resolver := g.targets()
			g.addWire(resolver.newWire(node, c))
			// A connection that AddOutput adds is checked by the linter, but is not a link, as it does not exist yet.
			key, value, _ := strings.Cut(c.Parameter, " ")
			if strings.EqualFold(c.Input, "AddOutput") && classes.AddsConnection(g.Classes.Game, "", key, value) {
				added := level.ParseConnection(key, strings.ReplaceAll(value, ":", ","))
				added.Line = c.Line
				w := resolver.newWire(nil, added)
				w.From = node
				w.IsAdded = true
				w.Name.MentionedIn |= node.Modes
				w.Name.Wires = append(w.Name.Wires, w)
			}
		}
	}
}

// targets returns the graph's resolver.
func (g *Graph) targets() *targetResolver {
	if g.resolver == nil {
		g.resolver = g.newTargetResolver()
	}
	return g.resolver
}

// undefinedTarget returns the name in a key's link, where no entity has that name. In some games and keys it may still
// stand for entities: by a wildcard, by their class, or as one that exists only in the running level.
func (g *Graph) undefinedTarget(node *Node, key, value string) *Name {
	if !g.Classes.MayNameClass(node.Class(), key) {
		return g.internName(value)
	}
	r := g.targets()
	target := classes.ParseSourceTarget(strings.ToLower(value))
	if target.IsWildcard && g.Classes.Profile.HasTargetSyntax {
		return r.aliasOf(value)
	}
	n := g.internName(value)
	n.IsLateBound = n.IsLateBound || len(r.classes.find(target.Stem, false)) > 0 ||
		r.isLateBound(strings.ToLower(value), target.Special) || classes.MayBeSpawnedClass(value) && g.takesClass(node, key)
	return n
}

// takesClass reports whether a key is meant for a class as well as for a name.
func (g *Graph) takesClass(node *Node, key string) bool {
	return g.Classes.Profile.UseOf(node.Class(), key) == profile.RefersOrClass
}

func (g *Graph) newTargetResolver() *targetResolver {
	r := &targetResolver{
		Graph: g, instances: map[string]bool{},
		names:   newPrefixIndex(g.Nodes, func(node *Node) string { return strings.ToLower(node.Value("targetname")) }),
		classes: newPrefixIndex(g.Nodes, func(node *Node) string { return strings.ToLower(node.Class()) }),
	}
	r.mayBeInstance = g.Classes.Profile.UsesVMF && classes.PlayerStart(g.Map, classes.Normal) == nil
	for _, node := range g.Nodes {
		if strings.HasPrefix(node.Class(), level.InstanceClass) {
			const noFixup = 2
			g.HasInstances = true
			r.instances[strings.ToLower(node.Value("targetname"))] = true
			r.hasNoFixup = r.hasNoFixup || node.Number("fixup_style") == noFixup
		}
		for _, pair := range node.Pairs {
			if g.Classes.Profile.UseOf(node.Class(), pair.Key) == profile.SpawnedName {
				r.runtimeNames.add(strings.ToLower(pair.Value), false)
			}
		}
		for _, c := range node.AllConnections() {
			name, sets := strings.CutPrefix(strings.ToLower(c.Parameter), "targetname ")
			if sets && strings.EqualFold(c.Input, "AddOutput") {
				r.runtimeNames.add(name, false)
			}
		}
	}
	return r
}

// newWire returns the wire of a connection. The sender is nil if it is not known.
func (r *targetResolver) newWire(from *Node, c level.Connection) *Wire {
	c.Input = cmp.Or(c.Input, "Use")
	w := &Wire{From: from, Key: c.Output, Kind: classes.Fire, Connection: &c}
	if strings.EqualFold(c.Input, "Kill") || strings.EqualFold(c.Input, "KillHierarchy") {
		w.Kind = classes.Kill
	}
	target := classes.ParseSourceTarget(strings.ToLower(c.Target))
	// A counter fires OnGetValue in the name of the entity that asked for the value.
	if target.Special == classes.TargetCaller && from != nil && !strings.EqualFold(c.Output, "OnGetValue") {
		w.Name = r.newAlias(c.Target)
		w.Name.add(from)
		return w
	}
	w.Name = r.aliasOf(c.Target)
	return w
}

// aliasOf returns the alias for all the entities that a target stands for.
func (r *targetResolver) aliasOf(text string) *Name {
	target := classes.ParseSourceTarget(strings.ToLower(text))
	key := target.Stem
	if target.IsWildcard {
		key += "*"
	}
	return r.alias(byConnection, key, text, func(n *Name) {
		byName := func(t classes.SourceTarget) bool {
			n.addAll(r.names.find(t.Stem, t.IsWildcard))
			return n.Modes != 0
		}
		target.Search(byName, func(t classes.SourceTarget) { n.addAll(r.classes.find(t.Stem, t.IsWildcard)) })
		n.IsLateBound = r.isLateBound(key, target.Special)
	})
}

// playerClass is the classname of the player, who is in no map.
const playerClass = "player"

// isLateBound reports whether a target may refer to an entity that this file does not show.
func (r *targetResolver) isLateBound(target string, special classes.SpecialTarget) bool {
	switch {
	case target == "":
		return false
	case target == playerClass, r.runtimeNames.has(target), r.scriptNames.has(target):
		return true
	case strings.Contains(target, "&"):
		// A template puts "&0001" after the names of its copies.
		return true
	case special == classes.TargetUnknown:
		return !diag.IsTypo(target, append(classes.SpecialTargetNames(), playerClass))
	case special != classes.NotSpecial:
		return true
	case r.mayBeInstance && (target[0] == '@' || strings.Contains(target, "$")):
		return true
	case !r.HasInstances:
		return false
	}
	// An instance adds its own name as a prefix or suffix to the names inside it, unless they begin with "@".
	for i := range min(len(target), maxPrefixLength) {
		if target[i] == '-' && (r.instances[target[:i]] || r.instances[target[i+1:]]) {
			return true
		}
	}
	return r.hasNoFixup || strings.ContainsAny(target, "@$*") || strings.Contains(target, "instance")
}
