package render_test

import (
	"bytes"
	"image"
	"image/color"
	"runtime"
	"testing"

	"mappipe/internal/classes"
	"mappipe/internal/fixture"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/render"
)

// camera looks along +x, so +y is on the left.
var camera = render.Camera{FOV: 90, Width: 41, Height: 41}

// wall fills the camera's view, 100 ahead.
var wall = fixture.Entity("worldspawn", fixture.Box("moss", 100, -500, -500, 116, 500, 500))

func scene(m *level.Map) *render.Scene {
	return render.NewScene(m, render.Options{Mode: classes.Normal})
}

func draw(t *testing.T, entities ...string) *image.RGBA {
	t.Helper()
	return scene(fixture.Map(t, entities...)).Draw(camera)
}

func middle(picture *image.RGBA) color.RGBA { return picture.RGBAAt(20, 20) }

func TestThingsAreWhereTheCameraSeesThem(t *testing.T) {
	empty, picture := draw(t), draw(t, fixture.Entity("func_wall origin=0,0,45", fixture.Box("wall", 100, 40, -5, 101, 60, 15)))
	for y := range camera.Height {
		for x := range camera.Width {
			away := max(x-10, 10-x, y-10, 10-y)
			if drawn := picture.At(x, y) != empty.At(x, y); drawn && away > 3 || !drawn && away < 2 {
				t.Fatalf("pixel %d %d is drawn: %v; want only the middle of the top left quarter", x, y, drawn)
			}
		}
	}
}

func TestWhatTheGameHidesIsHidden(t *testing.T) {
	screen := func(keys, texture string) string {
		return fixture.Entity(keys, fixture.Box(texture, 50, -20, -20, 60, 20, 20))
	}
	for entity, visible := range map[string]bool{
		screen("func_door", "door"):                  true,
		screen("func_group", "*water"):               true,
		fixture.Entity("monster_army origin=60,0,0"): true,
		fixture.Entity("item_key1 origin=60,0,0"):    true,
		screen("trigger_once", "door"):               false,
		screen("func_group", "clip"):                 false,
		screen("func_wall spawnflags=1792", "door"):  false,
		fixture.Entity("path_corner origin=60,0,0"):  false,
		fixture.Entity("item_key1 origin=1e300,0,0"): false,
	} {
		if got := middle(draw(t, wall, entity)) != middle(draw(t, wall)); got != visible {
			t.Errorf("visible is %v, want %v, for\n%s", got, visible, entity)
		}
	}
}

func TestLights(t *testing.T) {
	light := func(keys string) string { return fixture.Entity("light origin=20,80,0 " + keys) }
	between := func(class string) string { return fixture.Entity(class, fixture.Box("wall", 55, 35, -5, 65, 45, 5)) }
	sky := fixture.Entity("func_group", fixture.Box("sky", -90, -900, -900, -80, 900, 900))
	sunny := fixture.Entity("worldspawn _sunlight=200 _sun_mangle=0,0,0", fixture.Box("moss", 100, -500, -500, 116, 500, 500))
	dark := middle(draw(t, wall, light("light=1")))
	for name, test := range map[string]struct {
		level string
		lit   bool
	}{
		"in reach":               {wall + light(""), true},
		"out of reach":           {wall + light("light=110"), false},
		"fading fast":            {wall + light("wait=3"), false},
		"behind the world":       {wall + light("") + between("func_detail"), false},
		"behind a door":          {wall + light("") + between("func_door"), true},
		"switched off":           {wall + light("targetname=a spawnflags=1"), false},
		"off but not switchable": {wall + light("spawnflags=1"), true},
		"aimed at it":            {wall + light("target=a") + fixture.Entity("info_null targetname=a origin=100,0,0"), true},
		"aimed away":             {wall + light("mangle=0,0,0"), false},
		"sun":                    {sunny + sky, true},
		"sun without a sky":      {sunny, false},
		"no lights at all":       {wall, true},
	} {
		if got := middle(draw(t, test.level)); got.G > dark.G+20 != test.lit || !test.lit && got != dark {
			t.Errorf("%s: got %v, and unlit is %v; want lit to be %v", name, got, dark, test.lit)
		}
	}
	if dark.G < 25 {
		t.Errorf("unlit is %v, too dark to show shapes", dark)
	}
}

func TestTheCameraStandsAtTheStart(t *testing.T) {
	var c render.Camera
	c.StandAt(fixture.Map(t, fixture.Entity("info_player_start origin=1,2,24 angles=5,5,5 angle=90")).Entities[0])
	if want := (render.Camera{Eye: geom.Vec{1, 2, 46}, Yaw: 90}); c != want {
		t.Errorf("got %+v, want %+v", c, want)
	}
}

func TestFrameFitsTheScene(t *testing.T) {
	s, c := scene(fixture.Map(t, fixture.Entity("func_wall", fixture.Box("wall", 5000, 0, 0, 5900, 100, 100)))), camera
	c.Yaw, c.Pitch = 60, 35
	c.Frame(s)
	picture, empty := s.Draw(c), draw(t)
	var drawn image.Rectangle
	for y := range c.Height {
		for x := range c.Width {
			if picture.At(x, y) != empty.At(x, y) {
				drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if !drawn.In(picture.Rect.Inset(1)) || drawn.Dx() < 33 {
		t.Errorf("the scene covers %v of %v", drawn, picture.Rect)
	}
}

func demoView(t testing.TB, width, height int) (*render.Scene, render.Camera) {
	m, c := fixture.Demo(t), render.Camera{FOV: 90, Width: width, Height: height}
	c.StandAt(classes.Start(m, classes.Normal))
	return scene(m), c
}

func TestThePictureIsTheSameOnAnyNumberOfCores(t *testing.T) {
	s, c := demoView(t, 130, 99)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := s.Draw(c)
	if runtime.GOMAXPROCS(5); !bytes.Equal(one.Pix, s.Draw(c).Pix) {
		t.Error("the pictures differ")
	}
}

func BenchmarkDraw(b *testing.B) {
	for s, c := demoView(b, 960, 540); b.Loop(); {
		s.Draw(c)
	}
}
