package level

import (
	"iter"
	"strings"
)

// Surface is how the game shows a face.
type Surface uint8

// The kinds of surface that a face can have.
const (
	Opaque Surface = iota
	Sky
	Liquid
	Tool // never drawn: clip, skip, hint, caulk, trigger and the like
)

// Surface returns how the game shows the face, by its texture's name or its flags.
func (f *Face) Surface(game Game) Surface {
	if f.statesBits(game) {
		return f.surfaceByBits()
	}
	folder, name := splitTexture(f.Texture)
	switch {
	case isTool(folder, name):
		return Tool
	case strings.HasPrefix(name, "sky"), strings.HasPrefix(name, "toolsskybox"), folder == "skies":
		return Sky
	case strings.HasPrefix(name, "*"), strings.HasPrefix(name, "!"), folder == "liquids":
		return Liquid
	}
	return Opaque
}

// splitTexture returns the last two parts of a texture's path, in lower case.
func splitTexture(texture string) (folder, name string) {
	name = strings.ToLower(texture)
	if i := strings.LastIndexByte(name, '/'); i >= 0 {
		folder = name[:i]
		name = name[i+1:]
		folder = folder[strings.LastIndexByte(folder, '/')+1:]
	}
	return folder, name
}

func isTool(folder, name string) bool {
	switch name {
	case "skip", "null", "bevel", "clip", "hint", "hintskip", "origin", "trigger", "aaatrigger", "caulk", "nodraw",
		"invisible", "playerclip", "monsterclip", "*waterskip", "*slimeskip", "*lavaskip", "solidhint",
		"cliphull1", "cliphull2", "cliphull3", "boundingbox":
		return true
	case "slick", "cushion", "areaportal", "clusterportal", "antiportal", "donotenter", "nodrop", "collision",
		"ladder", "lightgrid", "trigmulti", "trigonce", "shadow":
		return folder == "common"
	case "visportal":
		return folder == "editor"
	}
	switch folder {
	case "common":
		return strings.HasSuffix(name, "clip") || strings.Contains(name, "caulk") || strings.HasPrefix(name, "nodraw")
	case "tools":
		rest, found := strings.CutPrefix(name, "tools")
		isDrawn := strings.HasPrefix(rest, "skybox") || strings.HasPrefix(rest, "black") || strings.HasPrefix(rest, "white")
		return strings.HasSuffix(name, "clip") || found && !isDrawn
	}
	return false
}

// IsCaulk reports whether the face has caulk, or another game's tool texture for solid faces that nobody will see.
func (f *Face) IsCaulk(game Game) bool {
	if f.statesBits(game) {
		return f.surfaceBits()&q2SurfTool == q2SurfNoDraw && f.contentBits()&q2ContentsTool == 0
	}
	_, name := splitTexture(f.Texture)
	return name == "caulk" || name == "null" || name == "bevel" || name == "toolsnodraw"
}

// IsOrigin reports whether the brush is an origin brush, which only marks its entity's pivot.
func (b Brush) IsOrigin(game Game) bool {
	for i := range b.Faces {
		if b.Faces[i].isOrigin(game) {
			return true
		}
	}
	return false
}

func (f *Face) isOrigin(game Game) bool {
	if f.statesBits(game) {
		return f.contentBits()&q2ContentsOrigin != 0
	}
	_, name := splitTexture(f.Texture)
	return name == "origin" || name == "toolsorigin"
}

// Textures yields the texture of each face and patch of the entity.
func (e *Entity) Textures() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range e.Brushes {
			faces := e.Brushes[i].Faces
			for k := range faces {
				if !yield(faces[k].Texture) {
					return
				}
			}
		}
		for i := range e.Patches {
			if !yield(e.Patches[i].Texture) {
				return
			}
		}
		if e.Model == nil {
			return
		}
		faces := e.Model.Faces()
		for i := range faces {
			if !yield(faces[i].Texture) {
				return
			}
		}
	}
}
