package lint

import (
	"fmt"
	"math"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// gridEpsilon is how far from a whole number a coordinate may be and still count as on the grid.
const gridEpsilon = 0.001

var offGrid = rule{
	Rule: finding.Rule{
		Name:        "off-grid",
		Summary:     "A brush has a vertex that is not on whole numbers",
		Optional:    true,
		MaxSeverity: record.Warning,
		Effect:      "Rounding in the compiler may open cracks or leaks there",
		Remedy:      "Snap the brush's vertices to the grid",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		p.eachSolid(func(node *wiring.Node, solid level.Solid) {
			off := slices.IndexFunc(solid.Vertices, func(v geom.Vec) bool {
				return slices.ContainsFunc(v[:], func(x float64) bool { return math.Abs(x-math.Round(x)) > gridEpsilon })
			})
			if off >= 0 {
				vertex := level.FormatVector(solid.Vertices[off])
				message := fmt.Sprintf("its brush %d has a vertex off the grid, at %s", solid.Index, vertex)
				p.reportBrush(node, solid, fault{message: message})
			}
		})
	},
}
