package level

import (
	"iter"
	"slices"
	"strings"
)

// Surface is how the game shows a face.
type Surface uint8

// The kinds of surface.
const (
	Opaque Surface = iota
	Sky
	Liquid
	Tool // never drawn: clip, skip, hint, caulk, trigger and their kin
)

// Bits of a Quake 2 face's first two extras.
const (
	contentsLiquid = 8 | 16 | 32
	contentsTool   = 0x10000 | 0x20000 | 0x1000000 // player clip, monster clip, origin
	contentsClear  = 2 | 64                        // window, mist
	contentsDetail = 0x8000000                     // in Quake 3 too
	flagSky        = 4
	flagsClear     = 16 | 32
	flagsTool      = 128 | 256 | 512 // nodraw, hint, skip
)

// Surface tells how the game shows the face, by its texture's name or its flags.
func (f *Face) Surface(game Game) Surface {
	if game == Quake2 && len(f.Extras) >= 2 {
		switch contents, flags := Bits(f.Extras[0]), Bits(f.Extras[1]); {
		case flags&flagSky != 0:
			return Sky
		case contents&contentsTool != 0 || flags&flagsTool != 0:
			return Tool
		case contents&contentsLiquid != 0:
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
		folder, name = name[:i], name[i+1:]
		folder = folder[strings.LastIndexByte(folder, '/')+1:]
	}
	return folder, name
}

func isTool(folder, name string) bool {
	switch name {
	case "skip", "null", "bevel", "clip", "hint", "hintskip", "origin", "trigger", "aaatrigger",
		"*waterskip", "*slimeskip", "*lavaskip", "solidhint", "cliphull1", "cliphull2", "cliphull3", "boundingbox":
		return true
	case "caulk", "slick", "cushion", "nodraw", "areaportal", "clusterportal", "donotenter", "nodrop", "collision":
		return folder == "common"
	case "visportal":
		return folder == "editor"
	case "toolsnodraw", "toolsinvisible", "toolshint", "toolsskip", "toolsareaportal", "toolsoccluder",
		"toolsblocklight", "toolsorigin", "toolstrigger":
		return folder == "tools"
	}
	return strings.HasSuffix(name, "clip") && (folder == "common" || folder == "tools")
}

// IsOrigin reports whether the brush only marks its entity's pivot.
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
