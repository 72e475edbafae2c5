package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
)

var invalidBrush = rule{
	Rule: finding.Rule{
		Name:        "invalid-brush",
		Summary:     "A brush encloses nothing, or has a face with no plane",
		MaxSeverity: record.Error,
		Effect:      "The compiler drops the brush or stops, which may leave a hole in the level",
		Remedy:      "Run mapcat --repair, or build the brush again",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		for _, node := range p.Nodes {
			for solid, err := range p.Builder.All(node.Entity) {
				switch flat := slices.IndexFunc(solid.Planes, geom.Plane.IsZero); {
				case err != nil:
					message := fmt.Sprintf("its brush %d %v", solid.Index, err)
					p.reportBrush(node, solid, fault{fatal: true, face: max(flat, 0), message: message})
				case solid.Inward != nil:
					message := fmt.Sprintf("its brush %d %s", solid.Index, solid.Inward)
					p.reportBrush(node, solid, fault{face: solid.Inward.Faces[0], subject: "inward", message: message})
				case flat >= 0:
					message := fmt.Sprintf("face %d of its brush %d has no plane, as its three points are in a line",
						flat, solid.Index)
					p.reportBrush(node, solid, fault{face: flat, subject: "face", message: message})
				}
			}
		}
	},
}
