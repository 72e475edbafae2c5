package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
)

// Contents is what fills a brush, or a set of such things. Zero is air.
type Contents = geom.Kinds

// The contents.
const (
	InSolid Contents = 1 << iota
	InClip           // stops bodies, but not shots or sight
	InSky            // likewise, and swallows missiles
	InWater
	InSlime
	InLava

	InLiquid = InWater | InSlime | InLava
)

// Contents tells what fills the brush. If its faces disagree the last decides,
// as in id's compiler, but a face that is only not drawn has no say.
func (b Brush) Contents(game Game) Contents {
	if b.Hidden || b.IsOrigin() {
		return 0
	}
	for i := range slices.Backward(b.Faces) {
		if contents, hasSay := b.Faces[i].contents(game); hasSay {
			return contents
		}
	}
	return InSolid
}

func (f *Face) contents(game Game) (contents Contents, hasSay bool) {
	switch _, name := splitTexture(f.Texture); {
	case name == "skip", name == "null", name == "bevel", name == "toolsskip":
		return 0, false
	case game == Quake2 && len(f.Extras) > 0 && Bits(f.Extras[0])&contentsLiquid != 0:
		// Its bits for lava, slime and water are 8, 16 and 32.
		return InLava >> min(Bits(f.Extras[0])>>4&3, 2), true
	default:
		return contentsOf(name, f.Surface(game)), true
	}
}

// Disagreement returns two faces that would fill the brush with different things.
// From Quake 3 on that is usual, and the compiler sorts it out.
func (b Brush) Disagreement(game Game) (first, other int, found bool) {
	if game.HasScripts() {
		return 0, 0, false
	}
	first = -1
	var agreed Contents
	for i := range b.Faces {
		if i > 0 && game != Quake2 && b.Faces[i].Texture == b.Faces[i-1].Texture {
			continue
		}
		switch contents, hasSay := b.Faces[i].contents(game); {
		case !hasSay:
		case first < 0:
			first = i
			agreed = contents
		case contents != agreed && (game != Quake2 || contents|agreed != InSolid|InSky):
			return first, i, true
		}
	}
	return 0, 0, false
}

// Seals reports whether the brush keeps the void out, if it is one of the world's.
func (b Brush) Seals(game Game) bool {
	if b.Contents(game)&(InSolid|InSky) == 0 || b.IsDisplaced() {
		return false
	}
	skipped := 0
	for i := range b.Faces {
		face := &b.Faces[i]
		if len(face.Extras) >= 3 && Bits(face.Extras[0])&contentsDetail != 0 {
			return false
		}
		if game == Quake2 && len(face.Extras) >= 3 && (Bits(face.Extras[0])&contentsClear != 0 || Bits(face.Extras[1])&flagsClear != 0) {
			return false
		}
		if game != Quake && game != Hexen2 && isNoWall(splitTexture(face.Texture)) {
			skipped++
		}
	}
	return skipped < len(b.Faces)
}

// isNoWall reports whether the compilers of the games after Quake take a brush
// that has only this texture for empty space, or for one that only stops bodies.
func isNoWall(folder, name string) bool {
	return isAir(folder, name) || folder == "common" && (name == "slick" || name == "cushion" || name == "collision")
}

func isAir(folder, name string) bool {
	switch name {
	case "skip", "toolsskip", "boundingbox", "toolstrigger", "toolsblocklight", "toolsoccluder", "toolsfog", "toolsblock_los":
		return true
	case "nodraw", "nodrawnonsolid", "donotenter", "nodrop", "trigger", "lightgrid", "trigmulti", "trigonce", "shadow":
		return folder == "common"
	}
	return false
}

// StopsBodies reports whether a brush that had this face on all sides would.
func (f *Face) StopsBodies(game Game) bool {
	if game == Quake2 && len(f.Extras) >= 2 && Bits(f.Extras[0])&contentsMist != 0 {
		return false
	}
	contents, hasSay := f.contents(game)
	return (!hasSay || contents&(InSolid|InClip|InSky) != 0) && (game == Quake || game == Hexen2 || !isAir(splitTexture(f.Texture)))
}

func contentsOf(name string, surface Surface) Contents {
	switch {
	case surface == Sky:
		return InSky
	case surface == Liquid, strings.HasPrefix(name, "*"):
		name = strings.TrimLeft(name, "*!")
		switch {
		case strings.HasPrefix(name, "lava"):
			return InLava
		case strings.HasPrefix(name, "slime"):
			return InSlime
		}
		return InWater
	case surface != Tool:
		return InSolid
	case strings.HasSuffix(name, "clip"):
		return InClip
	case strings.HasPrefix(strings.TrimPrefix(name, "tools"), "hint"), strings.HasSuffix(name, "portal"):
		return 0
	}
	return InSolid
}
