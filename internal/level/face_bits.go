package level

import (
	"strings"

	"mappipe/internal/level/profile"
)

// This file reads the contents and the surface flags of a Quake 2 face, which are its first two extras.

// The bits of the contents.
const (
	q2ContentsWindow = 2
	q2ContentsLava   = 8
	q2ContentsSlime  = 16
	q2ContentsWater  = 32
	q2ContentsLiquid = q2ContentsLava | q2ContentsSlime | q2ContentsWater
	q2ContentsMist   = 64
	q2ContentsPortal = 0x8000
	q2ContentsClip   = 0x10000 | 0x20000 // for players, for monsters
	q2ContentsOrigin = 0x1000000
	q2ContentsTool   = q2ContentsClip | q2ContentsOrigin
	q2ContentsDetail = 0x8000000 // in Quake 3 too
	// q2ContentsTranslucent is the contents that can be seen through: a window, aux, mist, or any that is marked so.
	q2ContentsTranslucent = q2ContentsWindow | 4 | q2ContentsMist | 0x10000000
)

// The bits of the surface flags.
const (
	q2SurfSky         = 4
	q2SurfTrans33     = 16 // 33% opaque
	q2SurfTrans66     = 32
	q2SurfTranslucent = q2SurfTrans33 | q2SurfTrans66
	q2SurfNoDraw      = 128
	q2SurfEmpty       = 256 | 512 // hint, skip
	q2SurfTool        = q2SurfNoDraw | q2SurfEmpty
)

// statesBits reports whether the face's bits, and not its texture's name, say what the face is.
func (f *Face) statesBits(game Game) bool {
	if len(f.Extras) < 2 || game.Profile().Contents != profile.Bits {
		return false
	}
	if f.contentBits()|f.surfaceBits() != 0 {
		return true
	}
	// A map with no header whose faces all end in zeros may as well be Quake 3's, or have been converted from Quake's.
	folder, name := splitTexture(f.Texture)
	return folder != "" && folder != "common" && folder != "skies" && folder != "liquids" && !strings.HasPrefix(name, "*")
}

func (f *Face) contentBits() uint32 { return Bits(f.Extras[0]) }

func (f *Face) surfaceBits() uint32 { return Bits(f.Extras[1]) }

func (f *Face) contentsByBits() (contents Contents, counts bool) {
	switch bits := f.contentBits(); {
	case f.surfaceBits()&q2SurfEmpty != 0:
		return 0, false
	case bits&q2ContentsLava != 0:
		return ContentsLava, true
	case bits&q2ContentsSlime != 0:
		return ContentsSlime, true
	case bits&q2ContentsWater != 0:
		return ContentsWater, true
	case bits&q2ContentsClip != 0:
		return ContentsClip, true
	case bits&q2ContentsPortal != 0:
		return 0, true
	case f.surfaceBits()&q2SurfSky != 0:
		return ContentsSky, true
	}
	return ContentsSolid, true
}

func (f *Face) surfaceByBits() Surface {
	switch {
	case f.surfaceBits()&q2SurfSky != 0:
		return Sky
	case f.contentBits()&q2ContentsTool != 0 || f.surfaceBits()&q2SurfTool != 0:
		return Tool
	case f.contentBits()&q2ContentsLiquid != 0:
		return Liquid
	}
	return Opaque
}

// isDetail reports whether the face has the detail bit, which the compilers of every dialect obey.
func (f *Face) isDetail() bool { return len(f.Extras) >= 3 && f.contentBits()&q2ContentsDetail != 0 }

// isTranslucent reports whether the face's bits let the player see through it.
func (f *Face) isTranslucent() bool {
	return f.contentBits()&q2ContentsTranslucent != 0 || f.surfaceBits()&q2SurfTranslucent != 0
}

// Opacity returns the opacity that the face's flags give it, from 0 to 1, and whether they make the face a window.
func (f *Face) Opacity(game Game) (opacity float64, isWindow bool) {
	switch {
	case !f.statesBits(game):
		return 1, false
	case f.surfaceBits()&q2SurfTrans33 != 0:
		return 0.33, true
	case f.surfaceBits()&q2SurfTrans66 != 0:
		return 0.66, true
	}
	return 1, f.isTranslucent()
}
