package lint

import (
	"fmt"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file is the part of missing-texture that judges a compiled level.

// absentImage is a texture whose pixels are not in a compiled level, with the first face that shows it.
type absentImage struct {
	node  *wiring.Node
	first *level.ModelFace
	faces int
}

func checkCompiledTextures(p *pass) {
	for _, absent := range findAbsentImages(p) {
		image := absent.first.Image
		faces := diag.Count(absent.faces, "face has", "faces have")
		f := fault{isGlobalSubject: true, subject: vfs.Fold(image.Name)}
		switch {
		case image.IsLost:
			f.message = faces + " a texture that the compiler lacked, so that even its name is lost"
		case lacksImage(p, image.Name):
			f.message = fmt.Sprintf("%s the texture %s, whose image is neither in the level nor among the game's files",
				faces, diag.Quote(image.Name))
		default:
			continue
		}
		f.at = new(geom.BoxAround(absent.first.Winding...).Centre().Add(p.Map.OriginOffset(absent.node.Entity)))
		p.report(absent.node, classes.AllModes, f)
	}
}

// lacksImage reports whether the game is known not to find an image that the level only names.
func lacksImage(p *pass, name string) bool {
	files := p.options.Files
	switch {
	case files != nil && files.Find(name) != nil:
		return false
	case p.Classes.Profile.HasQuakeClasses:
		return true
	}
	// In later games the images usually stay in WADs that come with the game, and may not be at hand.
	return files != nil && files.HasTextures() && len(files.MissingWADs()) == 0
}

// findAbsentImages lists the textures without pixels on the faces that the game shows. The lost ones count as one.
func findAbsentImages(p *pass) (absent []*absentImage) {
	byName := map[string]*absentImage{}
	for _, node := range p.Nodes {
		if node.Model == nil || classes.IsHidden(node.Class()) {
			continue
		}
		faces := node.Model.Faces()
		for i := range faces {
			face := &faces[i]
			if face.Image.Data != nil || !needsImage(p.Classes.Game, face.Face) {
				continue
			}
			if byName[face.Texture] == nil {
				byName[face.Texture] = &absentImage{node: node, first: face}
				absent = append(absent, byName[face.Texture])
			}
			byName[face.Texture].faces++
		}
	}
	return absent
}
