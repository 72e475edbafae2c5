package icon_test

import (
	"image"
	"image/color"
	"testing"

	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/icon"
)

func TestEveryFamilyHasItsOwnNameAndSprite(t *testing.T) {
	names := map[string]bool{}
	sprites := map[string]bool{}
	for family := range classes.FamilyCount {
		if family == classes.NoFamily {
			continue
		}
		name := icon.Name(family)
		if name == "" || names[name] {
			t.Errorf("family %d has the empty or repeated name %q", family, name)
		}
		names[name] = true

		sprite := icon.Sprite(family)
		if sprites[string(sprite.Pix)] {
			t.Errorf("%s has the sprite of another family", name)
		}
		sprites[string(sprite.Pix)] = true

		opaque := 0
		for i := 3; i < len(sprite.Pix); i += 4 {
			opaque += int(sprite.Pix[i] / 255)
		}
		if pixels := len(sprite.Pix) / 4; opaque < pixels/10 || sprite.RGBAAt(0, 0).A != 0 {
			t.Errorf("%s: %d of %d pixels are opaque, and the corner is %v", name, opaque, pixels, sprite.RGBAAt(0, 0))
		}
	}
}

func TestMarkerColours(t *testing.T) {
	white := color.RGBA{255, 255, 255, 255}
	green := color.RGBA(icon.Colour(classes.Health))
	// The symbol of health is a cross, which covers the centre and leaves the diagonals to the disc.
	for name, c := range map[string]struct {
		draw             func(*canvas.Drawing, classes.Family, canvas.Point, float64)
		radius           float64
		centre, diagonal color.RGBA
	}{
		"solid":                  {icon.DrawMarker, 40, white, green},
		"hollow":                 {icon.DrawHollowMarker, 40, green, white},
		"too small for a symbol": {icon.DrawMarker, 3, green, color.RGBA{}},
	} {
		d := &canvas.Drawing{Width: 100, Height: 100}
		c.draw(d, classes.Health, canvas.Point{50, 50}, c.radius)
		img := image.NewRGBA(image.Rect(0, 0, d.Width, d.Height))
		d.Paint(img)
		centre, diagonal := img.RGBAAt(50, 50), img.RGBAAt(68, 68)
		if centre != c.centre || diagonal != c.diagonal {
			t.Errorf("%s: got %v and %v, want %v and %v", name, centre, diagonal, c.centre, c.diagonal)
		}
	}
}
