package level_test

import (
	"testing"

	"mappipe/internal/level"
)

func TestSurfaces(t *testing.T) {
	for texture, want := range map[string]level.Surface{
		"wall":         level.Opaque,
		"CLIP":         level.Tool,
		"common/caulk": level.Tool,
		"eclipse":      level.Opaque,
		"SKY4":         level.Sky,
		"*lava1":       level.Liquid,
	} {
		if got := (&level.Face{Texture: texture}).Surface(level.Quake); got != want {
			t.Errorf("%s is %v, want %v", texture, got, want)
		}
	}
}
