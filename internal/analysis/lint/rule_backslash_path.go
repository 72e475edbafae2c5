package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var backslashPath = rule{
	Rule: finding.Rule{
		Name:        "backslash-path",
		Summary:     "A file's path has backslashes, which only Windows takes",
		Optional:    true,
		MaxSeverity: record.Warning,
		Effect:      "The file may be found on Windows only",
		Remedy:      "Write the path with / instead",
	},
	check: func(p *pass) {
		extensions := []string{".wad", ".wav", ".ogg", ".mdl", ".md2", ".md3", ".spr", ".bsp", ".map", ".tga", ".fgd", ".def"}
		for _, node := range p.Nodes {
			for _, prop := range level.Props(node.Pairs) {
				if !strings.Contains(prop.Value, `\`) || isLeftByCompiler(p, node, prop) {
					continue
				}
				if prop.Key == "wad" || slices.Contains(extensions, strings.ToLower(path.Ext(prop.Value))) {
					message := fmt.Sprintf("its %s %s has backslashes; use / instead", prop.Key, diag.Quote(prop.Value))
					p.report(node, classes.AllModes, fault{key: prop.Key, subject: "key " + prop.Key, message: message})
				}
			}
		}
	},
}
