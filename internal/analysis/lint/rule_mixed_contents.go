package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var mixedContents = rule{
	Rule: finding.Rule{
		Name:        "mixed-contents",
		Summary:     "The faces of a brush disagree on what fills it",
		MaxSeverity: record.Warning,
		Effect:      "Compilers differ on what fills the brush, so it may be solid where liquid was meant",
		Remedy:      "Give all its faces textures of one kind",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		p.eachSolid(func(node *wiring.Node, solid level.Solid) {
			// Only the world's brushes have contents, and an unknown game may have its own rules for contents.
			first, other, mixed := solid.Brush.MixedContents(p.Map.Game)
			if mixed && node.Role == classes.Compiled && (p.Classes.Profile.HasQuakeClasses || !p.Classes.IsUnknownGame) {
				faces := solid.Brush.Faces
				message := fmt.Sprintf("its brush %d mixes %s and %s, and compilers differ on which of them fills it",
					solid.Index, diag.Quote(faces[first].Texture), diag.Quote(faces[other].Texture))
				p.reportBrush(node, solid, fault{face: other, message: message})
			}
		})
	},
}
