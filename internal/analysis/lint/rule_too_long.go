package lint

import (
	"fmt"
	"unicode/utf8"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// These are the most bytes that id's compiler accepts in a key, and that the engine accepts in any string.
const (
	maxKeyLength    = 30
	maxStringLength = 1023
)

var tooLong = rule{
	Rule: finding.Rule{
		Name:        "too-long",
		Summary:     "A key or value is longer than compilers and engines take",
		MaxSeverity: record.Warning,
		Effect:      "A compiler or the engine may refuse the level, or cut the text short",
		Remedy:      "Shorten the key or the value",
	},
	check: func(p *pass) {
		length := func(text string) int {
			if p.Map.Latin1 {
				return utf8.RuneCountInString(text)
			}
			return len(text)
		}
		keyLimit := maxStringLength
		if p.Classes.Profile.HasQuakeClasses && !p.isCompilersOutput() {
			keyLimit = maxKeyLength
		}
		for _, node := range p.Nodes {
			for _, prop := range level.Props(node.Pairs) {
				f := fault{key: prop.Key, subject: "key " + diag.Shorten(prop.Key, maxKeyLength)}
				switch {
				case length(prop.Key) > keyLimit:
					f.message = fmt.Sprintf("its key %s has %d bytes, and the limit is %d",
						diag.Quote(prop.Key), length(prop.Key), keyLimit)
				case length(prop.Value) > maxStringLength:
					f.message = fmt.Sprintf("its %s has %d bytes, and the limit is %d", prop.Key, length(prop.Value), maxStringLength)
				default:
					continue
				}
				p.report(node, classes.AllModes, f)
			}
		}
	},
}
