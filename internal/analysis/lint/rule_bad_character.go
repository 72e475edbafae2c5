package lint

import (
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var badCharacter = rule{
	Rule: finding.Rule{
		Name:        "bad-character",
		Summary:     "A key or value holds a quote or a line break",
		MaxSeverity: record.Warning,
		Effect:      "The game may end the string early, and misread the keys after it",
		Remedy:      "Use ' for a quote, and \\n for a line break",
	},
	check: func(p *pass) {
		for _, node := range p.Nodes {
			for _, prop := range level.Props(node.Pairs) {
				f := fault{key: prop.Key, subject: "key " + prop.Key}
				for _, text := range [...]string{prop.Value, prop.Key} {
					switch {
					case strings.Contains(text, `"`):
						f.message = diag.Quote(text) +
							" holds a quote, at which the game ends the string whether or not it is escaped; use ' instead"
					case strings.ContainsAny(text, "\r\n"):
						f.message = diag.Quote(text) + ` holds a line break, which compilers refuse; write \n instead`
					}
				}
				if f.message != "" {
					p.report(node, classes.AllModes, f)
				}
			}
		}
	},
}
