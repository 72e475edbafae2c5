package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var missingTexture = rule{
	Rule: finding.Rule{
		Name:            "missing-texture",
		Summary:         "A face has a texture that neither the level nor the project's WADs and folders have",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
		Effect:          "The faces get a stand-in when the level is compiled or played",
		Remedy:          "Add the texture or its WAD to the project, or give the faces another",
	},
	check: func(p *pass) {
		if p.Map.Compiled != nil {
			checkCompiledTextures(p)
			return
		}
		files := p.options.Files
		if files == nil || !p.Classes.Profile.HasQuakeClasses || !files.HasTextures() {
			return
		}
		missing := findMissingTextures(p)
		if wads := files.MissingWADs(); len(wads) > 0 && len(missing) > 0 {
			reportMissingWADs(p, wads, missing)
			return
		}
		for _, use := range missing {
			message := fmt.Sprintf("the texture %s, on %s, is in none of the project's WADs and folders",
				diag.Quote(use.name), diag.Count(use.faces, "face", "faces"))
			f := fault{brush: &use.brush, face: use.face, isGlobalSubject: true, subject: vfs.Fold(use.name), message: message}
			if box := p.Builder.Bounds(p.Map, &level.Entity{Brushes: use.node.Brushes[use.brush:][:1]}); !box.IsEmpty() {
				f.at = new(box.Centre())
			}
			p.report(use.node, classes.AllModes, f)
		}
	},
}

// textureUse is the first face with a texture, and the number of such faces.
type textureUse struct {
	name               string
	node               *wiring.Node
	brush, face, faces int
}

// findMissingTextures lists the textures that are not found, on the faces that the game shows.
func findMissingTextures(p *pass) (missing []*textureUse) {
	// uses holds nil for a texture that is no fault.
	uses := map[string]*textureUse{}
	for _, node := range p.Nodes {
		if classes.IsHidden(node.Class()) {
			continue
		}
		for b := range node.Brushes {
			for i := range node.Brushes[b].Faces {
				face := &node.Brushes[b].Faces[i]
				use, isKnown := uses[face.Texture]
				if !isKnown {
					if needsImage(p.Classes.Game, face) && p.options.Files.Find(face.Texture) == nil {
						use = &textureUse{name: face.Texture, node: node, brush: b, face: i}
						missing = append(missing, use)
					}
					uses[face.Texture] = use
				}
				if use != nil {
					use.faces++
				}
			}
		}
	}
	return missing
}

func needsImage(game level.Game, face *level.Face) bool { return face.Surface(game) != level.Tool }

// reportMissingWADs makes one finding of all the textures, since they are likely to be in the WADs that are not found.
func reportMissingWADs(p *pass, wads []string, missing []*textureUse) {
	var textures, files []string
	for _, use := range missing {
		textures = append(textures, diag.Quote(use.name))
	}
	for _, wad := range wads {
		files = append(files, diag.Quote(wad))
	}
	message := fmt.Sprintf("the project lacks %s, and so %s: %s", diag.ListAtMost(files, maxListed),
		diag.Count(len(missing), "texture", "textures"), diag.ListAtMost(textures, maxListed))
	p.report(p.world, classes.AllModes, fault{key: "wad", subject: "wad", message: message})
}
