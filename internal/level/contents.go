package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
)

// Contents is the content type of a brush, or a set of content types. Zero is empty space.
type Contents = geom.Kinds

// The content types, as bits.
const (
	ContentsSolid Contents = 1 << iota
	ContentsClip           // blocks movement, but not shots or sight
	ContentsSky            // blocks like a clip brush, and removes missiles
	ContentsWater
	ContentsSlime
	ContentsLava

	ContentsLiquid = ContentsWater | ContentsSlime | ContentsLava
)

// Contents returns the brush's content type. If its faces disagree, the last face decides, as in id's compiler. Faces
// that are merely not drawn, such as skip, do not count.
func (b Brush) Contents(game Game) Contents {
	if b.Hidden || b.IsOrigin() {
		return 0
	}
	for i := range slices.Backward(b.Faces) {
		if contents, counts := b.Faces[i].contents(game); counts {
			return contents
		}
	}
	return ContentsSolid
}

func (f *Face) contents(game Game) (contents Contents, counts bool) {
	switch _, name := splitTexture(f.Texture); {
	case name == "skip", name == "null", name == "bevel", name == "toolsskip":
		return 0, false
	case game == Quake2 && len(f.Extras) > 0 && Bits(f.Extras[0])&q2ContentsLiquid != 0:
		// Quake 2's bits for lava, slime and water are 8, 16 and 32.
		return ContentsLava >> min(Bits(f.Extras[0])>>4&3, 2), true
	default:
		return contentsOf(name, f.Surface(game)), true
	}
}

// MixedContents returns two faces of the brush that have different content types. It finds none from Quake 3 on, where
// mixed contents are usual and the compiler resolves them.
func (b Brush) MixedContents(game Game) (first, other int, found bool) {
	if game.HasShaders() {
		return 0, 0, false
	}
	first = -1
	var agreed Contents
	for i := range b.Faces {
		if i > 0 && game != Quake2 && b.Faces[i].Texture == b.Faces[i-1].Texture {
			continue
		}
		switch contents, counts := b.Faces[i].contents(game); {
		case !counts:
		case first < 0:
			first = i
			agreed = contents
		case contents != agreed && (game != Quake2 || contents|agreed != ContentsSolid|ContentsSky):
			return first, i, true
		}
	}
	return 0, 0, false
}

// Seals reports whether the brush would seal the level against the void, if it were a world brush.
func (b Brush) Seals(game Game) bool {
	if b.Contents(game)&(ContentsSolid|ContentsSky) == 0 || b.IsDisplaced() {
		return false
	}
	skipped := 0
	for i := range b.Faces {
		face := &b.Faces[i]
		if len(face.Extras) >= 3 && Bits(face.Extras[0])&q2ContentsDetail != 0 {
			return false
		}
		if game == Quake2 && len(face.Extras) >= 3 && face.isQ2Translucent() {
			return false
		}
		if game != Quake && game != Hexen2 && isNonSealing(splitTexture(face.Texture)) {
			skipped++
		}
	}
	return skipped < len(b.Faces)
}

// isQ2Translucent reports whether a Quake 2 face's contents or flags let the player see through it.
func (f *Face) isQ2Translucent() bool {
	return Bits(f.Extras[0])&q2ContentsTranslucent != 0 || Bits(f.Extras[1])&q2SurfTranslucent != 0
}

// isNonSealing reports whether the compilers of the games after Quake treat a brush with only this texture as empty
// space, or as a clip brush.
func isNonSealing(folder, name string) bool {
	return isNonSolid(folder, name) || folder == "common" && (name == "slick" || name == "cushion" || name == "collision")
}

func isNonSolid(folder, name string) bool {
	switch name {
	case "skip", "toolsskip", "boundingbox", "toolstrigger", "toolsblocklight", "toolsoccluder", "toolsfog",
		"toolsblock_los":
		return true
	case "nodraw", "nodrawnonsolid", "donotenter", "nodrop", "trigger", "lightgrid", "trigmulti", "trigonce", "shadow":
		return folder == "common"
	}
	return false
}

// BlocksMovement reports whether a brush with this face on all sides would block movement.
func (f *Face) BlocksMovement(game Game) bool {
	if game == Quake2 && len(f.Extras) >= 2 && Bits(f.Extras[0])&q2ContentsMist != 0 {
		return false
	}
	contents, counts := f.contents(game)
	if counts && contents&(ContentsSolid|ContentsClip|ContentsSky) == 0 {
		return false
	}
	return game == Quake || game == Hexen2 || !isNonSolid(splitTexture(f.Texture))
}

func contentsOf(name string, surface Surface) Contents {
	switch {
	case surface == Sky:
		return ContentsSky
	case surface == Liquid, strings.HasPrefix(name, "*"):
		name = strings.TrimLeft(name, "*!")
		switch {
		case strings.HasPrefix(name, "lava"):
			return ContentsLava
		case strings.HasPrefix(name, "slime"):
			return ContentsSlime
		}
		return ContentsWater
	case surface != Tool:
		return ContentsSolid
	case strings.HasSuffix(name, "clip"):
		return ContentsClip
	case strings.HasPrefix(strings.TrimPrefix(name, "tools"), "hint"), strings.HasSuffix(name, "portal"):
		return 0
	}
	return ContentsSolid
}
