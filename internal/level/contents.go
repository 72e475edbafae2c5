package level

import (
	"slices"
	"strings"

	"mappipe/internal/geom"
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
	if b.IsOrigin() {
		return 0
	}
	for i := range slices.Backward(b.Faces) {
		face := &b.Faces[i]
		switch _, name := splitTexture(face.Texture); {
		case name == "skip", name == "null", name == "bevel", name == "toolsskip":
		case game == Quake2 && len(face.Extras) > 0 && Bits(face.Extras[0])&contentsLiquid != 0:
			// Its bits for lava, slime and water are 8, 16 and 32.
			return InLava >> min(Bits(face.Extras[0])>>4&3, 2)
		default:
			return contentsOf(name, face.Surface(game))
		}
	}
	return InSolid
}

func contentsOf(name string, surface Surface) Contents {
	switch {
	case surface == Sky:
		return InSky
	case surface == Liquid, strings.HasPrefix(name, "*"):
		switch name = strings.TrimLeft(name, "*!"); {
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
