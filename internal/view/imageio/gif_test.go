package imageio_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"

	"mappipe/internal/view/imageio"
)

func paint(width, height int, colour func(x, y int) color.RGBA) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		p.SetRGBA(i%width, i/width, colour(i%width, i/width))
	}
	return p
}

func maxDifference(a, b *image.RGBA) (limit uint8) {
	for i, x := range a.Pix {
		limit = max(limit, max(x, b.Pix[i])-min(x, b.Pix[i]))
	}
	return limit
}

func TestGIFsPlayBackTheirFramesAtTheirTimes(t *testing.T) {
	// A dot on a ramp moves, rests for two frames and moves on, while the ramp brightens too slowly to show in one step.
	frame := func(dot, glow int) *image.RGBA {
		return paint(64, 48, func(x, y int) color.RGBA {
			if x == dot && y == 9 {
				return color.RGBA{255, 255, 255, 255}
			}
			return color.RGBA{uint8(2 * x), uint8(2 * y), uint8(glow), 255}
		})
	}
	frames := []*image.RGBA{frame(1, 0), frame(2, 0), frame(2, 0), frame(2, 0), frame(3, 2), frame(4, 4)}
	var file bytes.Buffer
	w := imageio.NewGIF(&file, 30)
	for _, f := range frames {
		if err := w.Add(f); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	read, err := gif.DecodeAll(&file)
	if err != nil || !slices.Equal(read.Delay, []int{3, 10, 4, 3}) || read.LoopCount != 0 || read.Image[1].Rect != image.Rect(1, 9, 3, 10) {
		t.Fatalf("got %v, and the delays %v", err, read.Delay)
	}
	screen := image.NewRGBA(frames[0].Rect)
	for i, want := range slices.Delete(frames, 2, 4) {
		draw.Draw(screen, screen.Rect, read.Image[i], image.Point{}, draw.Over)
		if off := maxDifference(screen, want); off > 8 {
			t.Errorf("frame %d is off by %d", i, off)
		}
	}
}
