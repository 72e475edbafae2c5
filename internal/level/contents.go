package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/profile"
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

// Contents returns the brush's content type. If its faces disagree, the last name or the first bits decide, as in id's
// compilers. Faces that are merely not drawn, such as skip, do not count.
func (b Brush) Contents(game Game) Contents {
	if b.Hidden || b.IsOrigin(game) {
		return 0
	}
	if len(b.Faces) > 0 && b.Faces[0].statesBits(game) {
		for i := range b.Faces {
			if contents, counts := b.Faces[i].contents(game); counts {
				return contents
			}
		}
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
	if f.statesBits(game) {
		return f.contentsByBits()
	}
	_, name := splitTexture(f.Texture)
	if name == "skip" || name == "null" || name == "bevel" || name == "toolsskip" {
		return 0, false
	}
	return contentsOf(name, f.Surface(game)), true
}

// MixedContents returns two faces of the brush that have different content types. It finds none in a game with shaders,
// where mixed contents are usual and the compiler resolves them.
func (b Brush) MixedContents(game Game) (first, other int, found bool) {
	if game.Profile().HasShaders {
		return 0, 0, false
	}
	hasBits := game.Profile().Contents == profile.Bits
	first = -1
	var agreed Contents
	for i := range b.Faces {
		if i > 0 && !hasBits && b.Faces[i].Texture == b.Faces[i-1].Texture {
			continue
		}
		switch contents, counts := b.Faces[i].contents(game); {
		case !counts:
		case first < 0:
			first = i
			agreed = contents
		case contents != agreed && (!hasBits || contents|agreed != ContentsSolid|ContentsSky):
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
	hasEmptyTools := game.Profile().Contents != profile.QuakeNames
	skipped := 0
	for i := range b.Faces {
		switch face := &b.Faces[i]; {
		case face.isDetail(), face.statesBits(game) && face.isTranslucent():
			return false
		case hasEmptyTools && !face.statesBits(game) && isNonSealing(splitTexture(face.Texture)):
			skipped++
		}
	}
	return skipped < len(b.Faces)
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
	contents, counts := f.contents(game)
	blocks := contents&(ContentsSolid|ContentsClip|ContentsSky) != 0
	if f.statesBits(game) {
		return blocks && f.contentBits()&q2ContentsMist == 0
	}
	return (blocks || !counts) && (game.Profile().Contents == profile.QuakeNames || !isNonSolid(splitTexture(f.Texture)))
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
