package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var killtargetBlocksTarget = rule{
	Rule: finding.Rule{
		Name:        "killtarget-blocks-target",
		Summary:     "An entity with a killtarget never fires its target",
		MaxSeverity: record.Error,
		Effect:      "The game's code returns once it has removed the killtarget, so the target is never fired",
		Remedy:      "Move the target or the killtarget to a trigger_relay",
	},
	check: func(p *pass) {
		for _, node := range p.Nodes {
			// A target that is also the killtarget is removed, so it does not matter that it is not fired.
			w := targetOf(node)
			if w == nil || w.Dead != wiring.BlockedByKilltarget || w.Name.Text == node.Value("killtarget") {
				continue
			}
			// A monster needs some target for its killtarget to work.
			if node.Role == classes.Monster && len(w.Name.Entities) == 0 {
				continue
			}
			// Many compilers and mods take an empty killtarget for none.
			isLost := node.Modes&w.Name.Modes != 0 && node.Value("killtarget") != ""
			f := fault{key: "killtarget", fatal: isLost && p.nameAffectsPlay(w.Name)}
			f.message = fmt.Sprintf("it never fires its target %s, as it has a killtarget; move one of them to a trigger_relay",
				diag.Quote(w.Name.Text))
			p.report(node, node.Modes, f)
		}
	},
}
