package lightmap_test

import (
	"math"
	"slices"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// steady is the weight of a style that is on.
const steady = 264.0 / 256

// slopes gives style 0 a light that rises along x and y, and any other style an even light.
func slopes(style int, at geom.Vec) byte {
	if style > 0 {
		return 20
	}
	return byte(100 + at[0]/4 + at[1]/8)
}

func compiledRoom(t *testing.T, c qbsp.Compiler, entities ...string) *level.Map {
	t.Helper()
	c.Light = slopes
	world := fixture.Entity("worldspawn", fixture.Room(128, 128)...)
	return c.Level(t, fixture.Map(t, append([]string{world}, entities...)...))
}

// topOf returns the face of a body that faces up at a height.
func topOf(b *scene.Body, z float64) *scene.Face {
	isTop := func(f scene.Face) bool { return f.Normal[2] == 1 && f.Bounds.Max[2] == z }
	return &b.Faces[slices.IndexFunc(b.Faces, isTop)]
}

func expectStored(t *testing.T, s *scene.Scene, frame *scene.Frame, f *scene.Face, at geom.Vec, want float64) {
	t.Helper()
	baker := lightmap.New(s)
	projection := lightmap.Coordinates(f)
	uv := projection.UV(at)
	red, _, blue := baker.Sampler(baker.StyleWeights(frame)).At(f, uv[0], uv[1], 1)
	if math.Abs(float64(red)-want*steady) > 0.01 || red != blue {
		t.Errorf("at %v the red is %g and the blue %g, want %g", at, red, blue, want*steady)
	}
}

func TestStoredLightIsBlendedAndLampsPlayNoPart(t *testing.T) {
	for _, version := range []string{"29", "30", "BSP2"} {
		m := compiledRoom(t, qbsp.Compiler{Version: version}, fixture.Entity("light origin=0,0,8 light=900"))
		s := stage.Scene(t, m, scene.Options{})
		floor := topOf(s.Bodies[0], 0)
		expectStored(t, s, s.AtRest(), floor, geom.Vec{10, -20}, 100)
		expectStored(t, s, s.AtRest(), floor, geom.Vec{-101, 36}, 79.25)
		expectStored(t, s, s.AtRest(), floor, geom.Vec{1e12, -1e12}, 116)
	}
}

func TestStoredStylesAreSwitched(t *testing.T) {
	for version, class := range map[string]string{"29": "light", "30": "light_spot"} {
		m := compiledRoom(t, qbsp.Compiler{Version: version, Styles: []int{32, 0, 33}},
			fixture.Entity(class+" targetname=off spawnflags=1"), fixture.Entity(class+" targetname=on"))
		s := stage.Scene(t, m, scene.Options{})
		floor, frame := topOf(s.Bodies[0], 0), s.AtRest()
		expectStored(t, s, frame, floor, geom.Vec{}, 120)
		frame.Switches = []scene.LightSwitch{{Light: m.Entities[1], On: true}}
		expectStored(t, s, frame, floor, geom.Vec{}, 140)
		frame.Switches = []scene.LightSwitch{{Light: m.Entities[2]}}
		expectStored(t, s, frame, floor, geom.Vec{}, 100)
	}
}

func TestAFaceWithNoStylesIsBlack(t *testing.T) {
	s := stage.Scene(t, compiledRoom(t, qbsp.Compiler{}), scene.Options{})
	floor := topOf(s.Bodies[0], 0)
	floor.Light = &level.Lightmap{}
	expectStored(t, s, s.AtRest(), floor, geom.Vec{}, 0)
}

func TestStoredLightMovesWithItsModel(t *testing.T) {
	m := compiledRoom(t, qbsp.Compiler{}, fixture.Entity("func_door", fixture.Cube()))
	m.Entities[1].Set("origin", "-40 0 8")
	s := stage.Scene(t, m, scene.Options{})
	expectStored(t, s, s.AtRest(), topOf(s.Bodies[1], 72), geom.Vec{0, 0, 72}, 110)
}

func TestAModelHasTheStoredLightOfItsFloor(t *testing.T) {
	s := stage.Scene(t, compiledRoom(t, qbsp.Compiler{}), scene.Options{})
	baker := lightmap.New(s)
	sampler := baker.Sampler(baker.StyleWeights(s.AtRest()))
	for at, want := range map[geom.Vec]float32{{-80, 0, 60}: 80 * steady, {900, 0, 60}: lightmap.Neutral * steady} {
		if got := sampler.LightPoint(s.Player, at); got[0] != want {
			t.Errorf("at %v the light is %v, want %g", at, got, want)
		}
	}
}

func TestALiquidIsLitOnlyIfItHasALightmap(t *testing.T) {
	m := compiledRoom(t, qbsp.Compiler{}, fixture.Entity("func_wall", fixture.Box("*water", 0, 0, 0, 64, 64, 64)))
	lit := level.Lightmap{Width: 1, Height: 1, Styles: []int{0}, Samples: []byte{9}, Channels: 1}
	for _, light := range []level.Lightmap{{IsFullbright: true}, {}, lit} {
		faces := m.Entities[1].Model.Faces()
		for i := range faces {
			faces[i].Light = light
		}
		s := stage.Scene(t, m, scene.Options{})
		top := topOf(s.Bodies[1], 64)
		if isLit := lightmap.New(s).Lights(top); isLit != (light.Styles != nil) || isLit == top.IsFullbright() {
			t.Errorf("with %v, lit is %v and fullbright %v", light, isLit, top.IsFullbright())
		}
	}
}
