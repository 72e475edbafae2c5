package lint

import (
	"fmt"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file is the part of engine-limit that judges a compiled level's version and size.

func checkCompiledLimits(p *pass) {
	c, engine := p.Map.Compiled, p.options.Engine
	limits := engine.LevelLimits(c.Version)
	if !limits.LoadsVersion {
		message := fmt.Sprintf("the level's version is %s, which %s does not load", c.Version, engine)
		p.report(p.world, classes.AllModes, fault{subject: "version", fatal: true, message: message})
	}
	p.checkCount(classes.AllModes, c.Counts.Faces, limits.Faces, "faces")
	p.checkCount(classes.AllModes, c.Counts.Marks, limits.Marks, "marksurfaces")
	p.checkCount(classes.AllModes, c.Counts.Nodes, limits.Nodes, "nodes")
	p.checkCount(classes.AllModes, c.Counts.Clipnodes, limits.Clipnodes, "clipnodes")
	p.checkCount(classes.AllModes, c.Counts.Vertices, limits.Vertices, "vertices")
	p.checkCount(classes.AllModes, c.Counts.Leaves, limits.Leaves, "leaves")
	p.checkCount(classes.AllModes, c.Counts.VisibleLeaves, limits.VisibleLeaves, "visible leaves")
	if face, extent := widestFace(p); extent > float64(limits.Extent) {
		message := fmt.Sprintf("the level has a face whose lightmap spans %.0f texels, and %s takes %d",
			extent, engine, limits.Extent)
		at := geom.BoxAround(face.Winding...).Centre()
		p.report(p.world, classes.AllModes, fault{subject: "extent", fatal: true, at: &at, message: message})
	}
}

// widestFace returns the face whose lightmap spans the most texels along an axis, and how many those are.
func widestFace(p *pass) (widest *level.ModelFace, extent float64) {
	const spacing = 16
	for _, node := range p.Nodes {
		if node.Model == nil {
			continue
		}
		faces := node.Model.Faces()
		for i := range faces {
			for k := range faces[i].Axes {
				first, last := faces[i].LuxelRange(k, spacing)
				if !faces[i].IsSpecial && (last-first)*spacing > extent {
					widest = &faces[i]
					extent = (last - first) * spacing
				}
			}
		}
	}
	return widest, extent
}
