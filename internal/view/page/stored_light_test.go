package page

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

func TestStoredLightIsCompleteWithoutBaking(t *testing.T) {
	light := func(style int, at geom.Vec) byte { return byte(100 + style + int(at[0])/4) }
	m := qbsp.Compiler{Styles: []int{0, 32}, Light: light}.Level(t, fixture.Map(t,
		litRoom, fixture.Entities(switchedLamp+" spawnflags=1")))
	l := New(sourceOf(t, m, ""))
	isFloor := func(r lightRect) bool { return r.face != nil && r.face.Normal[2] == 1 }
	floor := &l.Light.rects[slices.IndexFunc(l.Light.rects, isFloor)]
	if len(floor.layers) != 2 || l.Light.bakedRects() != nil {
		t.Fatalf("the floor has %d layers, and %d rects are to be baked", len(floor.layers), len(l.Light.bakedRects()))
	}
	for i, want := range []float64{87.5, 119.5} {
		if got := sampleBilinear(floor, floor.layers[i], geom.Vec{-50, 7}); math.Abs(got-want) > 0.01 {
			t.Errorf("layer %d has %g, want %g", i, got, want)
		}
	}
	style := l.header.Bodies[len(m.Entities)-1].Style
	if int(floor.layers[1][0]) != style || !l.header.Styles[style].StartsOff {
		t.Errorf("the lamp has style %d of %v, and the layer %d", style, l.header.Styles, floor.layers[1][0])
	}
}

func TestHugeStoredLightmapsAreMadeCoarser(t *testing.T) {
	const side = 2048
	m := qbsp.Compiler{}.Level(t, fixture.Map(t, litRoom))
	shared := level.Lightmap{Width: side, Height: side, Styles: []int{0, 1}, Channels: 1}
	shared.Samples = make([]byte, 2*side*side)
	shared.Projection.Axes = [2]geom.Vec{{5, 0, 5}, {0, 5, 5}}
	faces := m.World().Model.Faces()
	for i := range faces {
		faces[i].Light = shared
	}
	source := sourceOf(t, m, "")
	warnings := &fixture.Messages{}
	source.Warn = warnings.Add
	if size := New(source).Light.size; size[1] > maxAtlasSize || !strings.Contains(warnings.String(), "coarser") {
		t.Errorf("the atlas has a size of %v, and the warnings are %v", size, warnings)
	}
}
