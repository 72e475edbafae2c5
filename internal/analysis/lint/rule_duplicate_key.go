package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

var duplicateKey = rule{
	Rule: finding.Rule{
		Name:        "duplicate-key",
		Summary:     "An entity has a key twice",
		MaxSeverity: record.Warning,
		Effect:      "The game takes the last value and TrenchBroom shows the first, so the editor misleads",
		Remedy:      "Remove all but one of the lines in a text editor",
	},
	check: func(p *pass) {
		for _, node := range p.Nodes {
			props := level.Props(node.Pairs)
			if len(props) == len(node.Pairs) {
				continue
			}
			first := map[string]string{}
			repeated := map[string]bool{}
			for _, pair := range node.Pairs {
				if _, seen := first[pair.Key]; seen {
					repeated[pair.Key] = true
				} else {
					first[pair.Key] = pair.Value
				}
			}
			for _, prop := range props {
				message := "it has the key " + diag.Quote(prop.Key) + " more than once"
				if first[prop.Key] != prop.Value {
					message += fmt.Sprintf(": the game takes the last, %s, but TrenchBroom shows the first, %s",
						diag.Quote(prop.Value), diag.Quote(first[prop.Key]))
				}
				if repeated[prop.Key] && !prop.IsConnection() {
					p.report(node, node.Modes, fault{key: prop.Key, subject: "key " + prop.Key, message: message})
				}
			}
		}
	},
}
