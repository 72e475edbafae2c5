package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

var zeroScale = rule{
	Rule: finding.Rule{
		Name:        "zero-scale",
		Summary:     "A face's texture has a scale of 0, or axes that do not span it",
		MaxSeverity: record.Warning,
		Effect:      "The texture is smeared, or compiled otherwise than the editor shows it",
		Remedy:      "Give the face a scale that is not 0, or reset its texture's alignment",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		p.eachSolid(func(node *wiring.Node, solid level.Solid) {
			for _, polygon := range solid.Faces {
				what := ""
				switch face := &solid.Brush.Faces[polygon.Plane]; {
				case face.Syntax != level.Standard && face.Syntax != level.Valve:
				case face.Scale[0] == 0 || face.Scale[1] == 0:
					what = "has a texture scale of 0, which compilers take for 1"
				case face.Syntax == level.Valve && face.Surface(p.Map.Game) == level.Opaque &&
					!spans(face.Axes, solid.Planes[polygon.Plane]):
					what = "has texture axes that do not span it, so the texture is smeared or replaced"
				}
				if what != "" {
					message := fmt.Sprintf("face %d of its brush %d %s", polygon.Plane, solid.Index, what)
					p.reportBrush(node, solid, fault{face: polygon.Plane, message: message})
					return
				}
			}
		})
	},
}

func spans(axes [2]geom.Vec, plane geom.Plane) bool {
	across := axes[0].Cross(axes[1]).Dot(plane.Normal)
	return across*across > 1e-12*axes[0].LenSqr()*axes[1].LenSqr()
}
