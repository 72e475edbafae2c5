package lint

import (
	"mappipe/internal/analysis/finding"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var emptyGroup = rule{
	Rule: finding.Rule{
		Name:            "empty-group",
		Summary:         "A group holds nothing",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
		Effect:          "It is most likely left over from an edit, and clutters the map",
		Remedy:          "Delete the group",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		held := map[string]bool{}
		for _, node := range p.Nodes {
			held[node.Value("_tb_group")] = true
		}
		for _, node := range p.ofClass("func_group") {
			id := node.Value("_tb_id")
			if !node.HasGeometry() && !node.OmitsBrushes() &&
				node.Value("_tb_type") != "_tb_layer" && (id == "" || !held[id]) {
				f := fault{key: "_tb_name", subject: node.Value("_tb_name"), message: "this group holds nothing"}
				p.report(node, classes.AllModes, f)
			}
		}
	},
}
