package level

import (
	"iter"
	"slices"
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

// The bits of a Quake 2 face's contents and surface flags, which are its first two extras.
const (
	q2ContentsLiquid      = 8 | 16 | 32
	q2ContentsTool        = 0x10000 | 0x20000 | 0x1000000 // player clip, monster clip, origin
	q2ContentsMist        = 64
	q2ContentsTranslucent = 2 | q2ContentsMist // window
	q2ContentsDetail      = 0x8000000          // in Quake 3 too
	q2SurfSky             = 4
	q2SurfTrans33         = 16 // 33% opaque
	q2SurfTrans66         = 32
	q2SurfTranslucent     = q2SurfTrans33 | q2SurfTrans66
	q2SurfNoDraw          = 128
	q2SurfTool            = q2SurfNoDraw | 256 | 512 // hint, skip
)

// Surface returns how the game shows the face, by its texture's name or its flags.
func (f *Face) Surface(game Game) Surface {
	if game == Quake2 && len(f.Extras) >= 2 {
		contents := Bits(f.Extras[0])
		flags := Bits(f.Extras[1])
		switch {
		case flags&q2SurfSky != 0:
			return Sky
		case contents&q2ContentsTool != 0 || flags&q2SurfTool != 0:
			return Tool
		case contents&q2ContentsLiquid != 0:
			return Liquid
		}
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
	if game == Quake2 && len(f.Extras) >= 2 &&
		Bits(f.Extras[1])&q2SurfTool == q2SurfNoDraw && Bits(f.Extras[0])&q2ContentsTool == 0 {
		return true
	}
	_, name := splitTexture(f.Texture)
	return name == "caulk" || name == "null" || name == "bevel" || name == "toolsnodraw"
}

// Opacity returns the opacity that the face's flags give it, from 0 to 1, and whether they make the face a window.
func (f *Face) Opacity(game Game) (opacity float64, isWindow bool) {
	if game != Quake2 && game != Daikatana || len(f.Extras) < 2 {
		return 1, false
	}
	switch flags := Bits(f.Extras[1]); {
	case flags&q2SurfTrans33 != 0:
		return 0.33, true
	case flags&q2SurfTrans66 != 0:
		return 0.66, true
	}
	return 1, Bits(f.Extras[0])&q2ContentsTranslucent != 0
}

// IsOrigin reports whether the brush is an origin brush, which only marks its entity's pivot.
func (b Brush) IsOrigin() bool {
	return slices.ContainsFunc(b.Faces, func(f Face) bool {
		_, name := splitTexture(f.Texture)
		return name == "origin" || name == "toolsorigin"
	})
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
	}
}
