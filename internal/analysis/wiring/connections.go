package wiring

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// switchboard works out what the targets of Source's connections stand for.
type switchboard struct {
	*Graph
	names, classes directory
	given          forecast
	instances      map[string]bool // their names, in lower case
	// unfixed tells that an instance keeps its names as they are, so it may have any.
	unfixed bool
}

func (g *Graph) connect() {
	var s *switchboard
	for _, p := range g.Nodes {
		for _, c := range p.Entity.AllConnections() {
			if s == nil {
				s = g.newSwitchboard()
			}
			g.join(s.wire(p, c))
			// What it adds is looked at, but is no link until then.
			key, value, _ := strings.Cut(c.Parameter, " ")
			if strings.EqualFold(c.Input, "AddOutput") && classes.AddsConnection(g.Classes.Game, "", key, value) {
				added := level.ParseConnection(key, strings.ReplaceAll(value, ":", ","))
				added.Line = c.Line
				w := s.wire(nil, added)
				w.From, w.IsAdded, w.Name.MentionedIn, w.Name.Wires = p, true, w.Name.MentionedIn|p.Modes, append(w.Name.Wires, w)
			}
		}
	}
}

func (g *Graph) newSwitchboard() *switchboard {
	s := &switchboard{
		Graph: g, instances: map[string]bool{},
		names:   newDirectory(g.Nodes, func(p *Node) string { return strings.ToLower(p.Value("targetname")) }),
		classes: newDirectory(g.Nodes, func(p *Node) string { return strings.ToLower(p.Class()) }),
	}
	for _, p := range g.Nodes {
		if strings.HasPrefix(p.Class(), "func_instance") {
			const noFixup = 2
			s.instances[strings.ToLower(p.Value("targetname"))], s.unfixed, g.HasInstances = true, s.unfixed || p.Number("fixup_style") == noFixup, true
		}
		for _, pair := range p.Pairs {
			// A maker names what it makes with a key such as NPCTargetname.
			if key := strings.ToLower(pair.Key); key != "targetname" && strings.HasSuffix(key, "targetname") {
				s.given.add(strings.ToLower(pair.Value), false)
			}
		}
		for _, c := range p.Entity.AllConnections() {
			name, sets := strings.CutPrefix(strings.ToLower(c.Parameter), "targetname ")
			if sets && strings.EqualFold(c.Input, "AddOutput") {
				s.given.add(name, false)
			}
		}
	}
	return s
}

// wire takes nil for a sender that is not known.
func (s *switchboard) wire(from *Node, c level.Connection) *Wire {
	c.Input = cmp.Or(c.Input, "Use")
	w := &Wire{From: from, Key: c.Output, Kind: classes.Fire, Connection: &c}
	if strings.EqualFold(c.Input, "Kill") || strings.EqualFold(c.Input, "KillHierarchy") {
		w.Kind = classes.Kill
	}
	target := strings.ToLower(c.Target)
	// A counter that is asked for its value answers in the name of whoever has asked.
	if (target == "!self" || target == "!caller") && from != nil && !strings.EqualFold(c.Output, "OnGetValue") {
		w.Name = s.newAlias(c.Target)
		w.Name.add(from)
		return w
	}
	stem, _, isWild := strings.Cut(target, "*")
	if isWild {
		target = stem + "*"
	}
	w.Name = s.alias(byConnection, target, c.Target, func(n *Name) {
		n.addAll(s.names.find(stem, isWild))
		if n.Modes == 0 {
			n.addAll(s.classes.find(stem, isWild))
		}
		n.IsLateBound = s.isLate(target)
	})
	return w
}

var specialTargets = []string{"!activator", "!self", "!caller", "!player", "!pvsplayer", "!picker", "player"}

// IsLateBound reports whether a target may stand for something that this file does not show.
func (s *switchboard) isLate(target string) bool {
	switch {
	case target == "":
		return false
	case slices.Contains(specialTargets, target), s.given.has(target), s.scripted.has(target), strings.Contains(target, "&"):
		// A template puts "&0001" after the names of its copies.
		return true
	case strings.HasPrefix(target, "!"):
		// Some games have more, such as "!player_blue".
		return !diag.IsTypo(target, specialTargets)
	case !s.HasInstances:
		return false
	}
	// An instance puts its own name before or after those in it, unless they begin with "@".
	for i := range min(len(target), longestStem) {
		if target[i] == '-' && (s.instances[target[:i]] || s.instances[target[i+1:]]) {
			return true
		}
	}
	return s.unfixed || strings.ContainsAny(target, "@$*") || strings.Contains(target, "instance")
}
