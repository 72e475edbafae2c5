package assemble

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// ClashResolver finds the names and light styles by which a map would be wired to an earlier map in a join.
type ClashResolver struct {
	Catalog *classes.Catalog
	// KeepApart makes the resolver prefix the clashing names and renumber the clashing styles, and tell Report. Without
	// it the clashes stay, and Warn is told of them.
	KeepApart    bool
	Report, Warn func(error)
}

// maxShownNames is the maximum number of names or keys that a message lists.
const maxShownNames = 100

// Resolve resolves or reports the clashes among maps that are to be joined.
func (c ClashResolver) Resolve(maps []*level.Map) {
	var earlier *nameTable
	styles := newLightStyles()
	for _, m := range maps {
		rules := c.Catalog.For(m)
		if earlier == nil {
			earlier = newNameTable(rules.Profile.FoldName).add(m, rules)
			styles.add(m)
			continue
		}
		own := newNameTable(earlier.fold).add(m, rules)
		chosen, shown, line := earlier.clashesWith(own)
		switch count := diag.Count(len(shown), "name", "names"); {
		case len(shown) == 0:
		case c.KeepApart:
			prefix := earlier.separate(m, rules, own, chosen, false, c.Warn)
			c.Report(diag.Errorf(m.Pos(line), "put %s before %s that another input has too: %s",
				diag.Quote(prefix), count, diag.ListAtMost(shown, maxShownNames)))
		default:
			c.Warn(diag.Errorf(m.Pos(line),
				"an earlier input has %s too, which wires the two together: %s; --keep-apart prefixes such names",
				count, diag.ListAtMost(shown, maxShownNames)))
		}
		earlier.add(m, rules)
		c.resolveStyles(styles, m)
		styles.add(m)
	}
}

func (c ClashResolver) resolveStyles(earlier *lightStyles, m *level.Map) {
	switch numbers, namesClash := earlier.clashesWith(newLightStyles().add(m)); {
	case len(numbers) == 0 && !namesClash:
	case !c.KeepApart:
		c.Warn(diag.Errorf(m.Pos(0), "its lights share a switched style with those of an earlier input, "+
			"which switches them together; --keep-apart renumbers such styles"))
	default:
		if changed := earlier.separate(m, c.Warn); changed > 0 {
			count := diag.Count(changed, "switched light style", "switched light styles")
			c.Report(diag.Errorf(m.Pos(0), "renumbered %s that another input has too", count))
		}
	}
}

// clashesWith finds the names that one table defines and the other table uses. It returns them as a set and as quoted
// text, with the line of the first clash.
func (n *nameTable) clashesWith(own *nameTable) (chosen map[string]bool, shown []string, line int) {
	chosen = map[string]bool{}
	for _, ref := range own.list {
		name := n.fold(ref.Name)
		if n.defined[name] || own.defined[name] && (n.has(name) || len(n.wildcardsFor(name)) > 0) {
			chosen[name] = true
			shown = append(shown, diag.Quote(ref.Name))
			if line == 0 {
				line = own.lines[name]
			}
		}
	}
	matching := map[string]bool{}
	for i := 0; i < len(n.list) && len(own.wildcards) > 0; i++ {
		name := n.fold(n.list[i].Name)
		for _, wildcard := range own.wildcardsFor(name) {
			if n.defined[name] && !matching[wildcard] {
				matching[wildcard] = true
				shown = append(shown, diag.Quote(wildcard+"*"))
			}
		}
	}
	return chosen, shown, line
}
