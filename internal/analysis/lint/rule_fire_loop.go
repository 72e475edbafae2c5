package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var fireLoop = rule{
	Rule: finding.Rule{
		Name:        "fire-loop",
		Summary:     "Entities fire each other with no delay or limit",
		MaxSeverity: record.Error,
		Effect:      "The game quits with a stack overflow as soon as the loop is set off",
		Remedy:      "Give one entity in the loop a delay, or remove one link",
	},
	check: func(p *pass) {
		for mode := range classes.AllModes.Each() {
			for _, loop := range newFireChains(p.Graph, mode).loops {
				slices.SortFunc(loop, func(a, b *wiring.Node) int { return cmp.Compare(a.Index, b.Index) })
				if p.hasCode() && !p.overflowsInMod(loop[0], mode) {
					continue
				}
				message := "it fires itself"
				lowestName := loop[0].Names[0].Text
				if len(loop) > 1 {
					message = "it and " + listNodes(loop[1:]) + " fire each other"
				}
				for _, node := range loop {
					lowestName = min(lowestName, node.Names[0].Text)
				}
				p.report(loop[0], mode, fault{
					key: "target", fatal: true, isGlobalSubject: true, subject: "name " + lowestName,
					message: message + " with no delay, so the game quits once that is set off; give one of them a delay",
				})
			}
		}
	},
}

// overflowsInMod reports whether the mod's stack overflows when a node is fired. Some mods guard against that.
func (p *pass) overflowsInMod(node *wiring.Node, mode classes.Modes) (overflows bool) {
	p.try(mode, func(w *sim.World) { overflows = trial.Overflows(w, node.Entity) })
	return overflows
}

// maxListed is the maximum number of entities that a message lists.
const maxListed = 6

func listNodes(nodes []*wiring.Node) string {
	var names []string
	for _, node := range nodes[:min(len(nodes), maxListed)] {
		names = append(names, node.String())
	}
	if len(nodes) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(nodes)-maxListed)
	}
	return strings.Join(names, ", ")
}
