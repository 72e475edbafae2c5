package page

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/lightmap"
)

func lightmapOf(t rapid.TB, entities ...string) *Lightmap {
	return New(sourceOf(t, fixture.Map(t, entities...), "")).Light
}

func baked(m *Lightmap) *Lightmap {
	m.Bake(func(float64) {})
	return m
}

var litRoom = fixture.Entity("worldspawn",
	append(fixture.Room(200, 128), fixture.Box("wall", 30, 30, 0, 60, 70, 90))...) +
	fixture.Entities("light origin=0,0,100 _color=1,0.5,0.2\nitem_health origin=-90,0,0")

const switchedLamp = "light origin=100,100,40 light=150 targetname=lamp"

func TestRectsDoNotOverlapAndContainTheirFaces(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		var brushes []string
		for range rapid.IntRange(1, 8).Draw(t, "boxes") {
			from := fixture.Point(t, 500, 0.5)
			length := rapid.IntRange(1, 30000).Draw(t, "length")
			height := rapid.IntRange(1, 9000).Draw(t, "height")
			to := from.Add(geom.Vec{1, float64(length), float64(height)})
			brushes = append(brushes, fixture.Box("wall", from[0], from[1], from[2], to[0], to[1], to[2]))
		}
		m := lightmapOf(t, fixture.Entity("worldspawn", brushes...), fixture.Entities("light origin=0,0,0"))
		var taken []image.Rectangle
		for _, r := range m.rects {
			area := image.Rect(r.x, r.y, r.x+r.grid.Count[0], r.y+r.grid.Count[1])
			if !area.In(image.Rect(0, 0, m.size[0], m.size[1])) || slices.ContainsFunc(taken, area.Overlaps) {
				t.Fatalf("%v is not free in an atlas of %v", area, m.size)
			}
			taken = append(taken, area)
			if r.face == nil {
				continue
			}
			// Within half a luxel of the rect's edge, a neighbour's light would be blended in.
			for _, corner := range slices.Concat(r.face.Windings...) {
				s, u := r.atlasCoords(corner)
				if min(s-float32(area.Min.X), u-float32(area.Min.Y), float32(area.Max.X)-s, float32(area.Max.Y)-u) < 0.499 {
					t.Fatalf("%v is at %g %g in %v", corner, s, u, area)
				}
			}
		}
	})
}

// sampleBilinear returns the red of a layer at a point, filtered as a graphics card filters it.
func sampleBilinear(r *lightRect, layer []byte, point geom.Vec) (red float64) {
	s, t := r.atlasCoords(point)
	x := float64(s) - float64(r.x) - 0.5
	y := float64(t) - float64(r.y) - 0.5
	for _, corner := range [4][2]int{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		column, row := int(x)+corner[0], int(y)+corner[1]
		weight := (1 - math.Abs(x-float64(column))) * (1 - math.Abs(y-float64(row)))
		red += weight * float64(layer[2+3*(row*r.grid.Count[0]+column)])
	}
	return red
}

func TestTheLightMatchesTheRenderer(t *testing.T) {
	m := baked(lightmapOf(t, litRoom, fixture.Entities(switchedLamp)))
	baker := lightmap.New(m.scene)
	styles := m.styles()
	sampler := baker.Sampler(baker.StyleWeights(m.scene.AtRest()))
	isFloor := func(r lightRect) bool { return r.face != nil && r.face.Normal[2] == 1 }
	floor := &m.rects[slices.IndexFunc(m.rects, isFloor)]
	if len(floor.layers) != 2 {
		t.Fatalf("the floor has %d layers", len(floor.layers))
	}
	fixture.Check(t, func(t *rapid.T) {
		point := geom.Vec{fixture.Number(t, 199, 0.25), fixture.Number(t, 199, 0.25)}
		got := 0.0
		for _, layer := range floor.layers {
			got += styles[binary.LittleEndian.Uint16(layer)].Steady * sampleBilinear(floor, layer, point)
		}
		if want, _, _ := sampler.At(floor.face, point[0], point[1], 1); math.Abs(got-float64(want)) > 1.1 {
			t.Fatalf("at %v the page has %g, and a picture %g", point, got, want)
		}
	})
}

func TestAnEditKeepsTheOldLightUntilTheNewIsBaked(t *testing.T) {
	before := baked(lightmapOf(t, litRoom, fixture.Entities(switchedLamp)))
	// The new light changes the indexes of the light styles.
	const newLight = "light origin=-150,-150,30 light=90 targetname=another\n"
	edited := []string{litRoom, fixture.Entities(newLight + switchedLamp)}
	after := lightmapOf(t, edited...)
	fresh := baked(lightmapOf(t, edited...))
	if changes := after.Inherit(before); !slices.Equal(changes, []geom.Vec{{-150, -150, 30}}) {
		t.Errorf("the changes are at %v", changes)
	}
	for _, i := range after.litRects() {
		for _, layer := range after.rects[i].layers {
			if !slices.ContainsFunc(fresh.rects[i].layers, func(other []byte) bool { return bytes.Equal(layer, other) }) {
				t.Fatalf("rect %d has a layer of the style %v that a fresh bake lacks", i, layer[:2])
			}
		}
		got := len(after.rects[i].layers)
		want := len(before.rects[i].layers)
		if got != want {
			t.Errorf("rect %d has kept %d layers of %d", i, got, want)
		}
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	after.Rebake(cancelled, nil, func([]byte) { t.Error("light was sent after the end") })
	corner := []geom.Vec{{-90, 0, 0}}
	var sent []byte
	after.Rebake(t.Context(), corner, func(pack []byte) {
		sent = append(sent, pack[4:4+binary.LittleEndian.Uint32(pack)]...)
	})
	if !bytes.Equal(sent, fresh.encodeLight(fresh.nearestFirst(corner))) {
		t.Error("the light that was sent differs from a fresh bake")
	}
}

func TestTheNumberOfLitModelsIsLimited(t *testing.T) {
	dogs := stage.RepeatEntity(maxLitModels+1, "monster_dog origin=0,0,99")
	s := stage.SceneOf(t, fixture.Entity("worldspawn light=50", fixture.Cube()), dogs)
	rects := newLightmap(Source{Scene: s}).modelRects
	if rects[maxLitModels] == fullbrightRect || rects[maxLitModels+1] != fullbrightRect {
		t.Errorf("the last models have the rects %v", rects[maxLitModels:])
	}
}

func TestAHugeFaceHasFewLuxels(t *testing.T) {
	m := lightmapOf(t, fixture.Entity("worldspawn light=50", fixture.Room(100_000, 100_000)...))
	if m.size[0]*m.size[1] > 100_000 {
		t.Errorf("the atlas is %v", m.size)
	}
}
