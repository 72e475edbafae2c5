package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/format/record"
)

var crossedDoors = rule{
	Rule: finding.Rule{
		Name:        "crossed-doors",
		Summary:     "A door touches the doors of two groups",
		MaxSeverity: record.Error,
		Effect:      "The game stops with \"cross connected doors\", or removes one of the doors",
		Remedy:      "Order the doors so that each touches the next, keep them apart, or flag them not to link",
	},
	check: func(p *pass) {
		for _, c := range p.Crossings {
			if p.hasCode() && !p.isRefused(c.Last, c.Mode) {
				continue
			}
			message := fmt.Sprintf(`it joins both the group of %s and that of %s, so %s with "cross connected doors"; `+
				"order them so that each touches the next, or keep them apart",
				c.First, c.Second, p.objerror(c.Last.String()))
			p.report(c.Door, c.Mode, fault{fatal: c.Door.Original || p.hasCode(), isGlobalSubject: true, message: message})
		}
	},
}
