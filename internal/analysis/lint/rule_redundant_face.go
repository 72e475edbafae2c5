package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

var redundantFace = rule{
	Rule: finding.Rule{
		Name:        "redundant-face",
		Summary:     "A face repeats another, or misses its brush",
		Optional:    true,
		MaxSeverity: record.Warning,
		Effect:      "The face bounds nothing, and some compilers warn of it",
		Remedy:      "Run mapcat --repair, or build the brush again",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		p.eachSolid(func(node *wiring.Node, solid level.Solid) {
			bounding := solid.Faces
			for i, plane := range solid.Planes {
				if len(bounding) > 0 && bounding[0].Plane == i {
					bounding = bounding[1:]
				} else if !plane.IsZero() {
					message := fmt.Sprintf("face %d of its brush %d bounds nothing: it repeats another, or misses the brush",
						i, solid.Index)
					p.reportBrush(node, solid, fault{face: i, message: message})
					return
				}
			}
		})
	},
}
