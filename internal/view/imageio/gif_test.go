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

func maxDifference(a, b *image.RGBA) (largest uint8) {
	for i, x := range a.Pix {
		largest = max(largest, max(x, b.Pix[i])-min(x, b.Pix[i]))
	}
	return largest
}

func TestGIFsPlayBackTheirFramesAtTheirTimes(t *testing.T) {
	// A dot on a gradient moves, rests for two frames and moves on. The gradient brightens too slowly to show in one
	// step.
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
	if err != nil {
		t.Fatal(err)
	}
	changed := read.Image[1].Rect
	if !slices.Equal(read.Delay, []int{3, 10, 4, 3}) || read.LoopCount != 0 || changed != image.Rect(1, 9, 3, 10) {
		t.Fatalf("got the delays %v, %d loops, and a second frame in %v", read.Delay, read.LoopCount, changed)
	}
	screen := image.NewRGBA(frames[0].Rect)
	for i, want := range slices.Delete(frames, 2, 4) {
		draw.Draw(screen, screen.Rect, read.Image[i], image.Point{}, draw.Over)
		if off := maxDifference(screen, want); off > 8 {
			t.Errorf("frame %d is off by %d", i, off)
		}
	}
}
