package render_test

import (
	"bytes"
	"image"
	"image/color"
	"runtime"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

// camera looks along +x, so +y is on the left.
var camera = render.Camera{FOV: 90, Width: 41, Height: 41}

// backdrop returns a world that fills the camera's view, 100 units ahead.
func backdrop(keys, texture string) string {
	return fixture.Entity("worldspawn "+keys, fixture.Box(texture, 100, -500, -500, 116, 500, 500))
}

// screen returns a brush entity in the middle of the camera's view, 50 units ahead.
func screen(keys, texture string) string {
	return fixture.Entity(keys, fixture.Box(texture, 50, -16, -16, 60, 16, 16))
}

// game writes a game's folder with two models, and textures whose red is their palette index.
func game(t testing.TB) string {
	plain := func(index byte) string { return fixture.MipTexture(16, 16, index) }
	halves := func(left, right byte) string {
		return fixture.MipTexture(32, 16, append(bytes.Repeat([]byte{left}, 16), bytes.Repeat([]byte{right}, 16)...)...)
	}
	return fixture.Files{
		"all.wad": fixture.Files{
			"PALETTE": fixture.Palette(0),
			"wall":    plain(100),
			"door":    plain(200),
			"lamp":    plain(230),
			"*water":  plain(50),
			"{holes":  plain(255),
			"+0a":     plain(10),
			"+1a":     plain(20),
			"+aa":     plain(30),
			"sky1":    halves(0, 77),
			"stripes": halves(40, 160),
		}.WAD(2),
		"gfx/palette.lmp": fixture.Palette(0),
		"progs/dog.mdl":   fixture.MDL(0, 1, []int{40}),
		"maps/b_bh25.bsp": qbsp.Cube(7),
	}.Write(t)
}

// shot holds the settings for one picture.
type shot struct {
	scene.Options
	renderOptions render.Options
	adjustFrame   func(*scene.Frame)
}

func (sh shot) draw(t *testing.T, entities ...string) *image.RGBA {
	t.Helper()
	s := stage.Scene(t, fixture.Map(t, entities...), sh.Options, game(t))
	frame := s.AtRest()
	if sh.adjustFrame != nil {
		sh.adjustFrame(frame)
	}
	if sh.renderOptions.Gamma == 0 {
		sh.renderOptions.Gamma = 1
	}
	return stage.Render(render.NewRenderer(s, sh.renderOptions).Draw, camera, frame)
}

var fullbright = shot{renderOptions: render.Options{Fullbright: true}}

func middle(img *image.RGBA) color.RGBA { return img.RGBAAt(20, 20) }

func TestThingsAreWhereTheCameraSeesThem(t *testing.T) {
	wall := backdrop("", "wall")
	door := fixture.Entity("func_door", fixture.Box("door", 82, 32, 24, 82.01, 48, 56))
	got := stage.DiffBounds(fullbright.draw(t, wall), fullbright.draw(t, wall, door))
	want := image.Rect(8, 6, 13, 15)
	if got != want {
		t.Errorf("it covers %v, want %v", got, want)
	}
	moved := fullbright
	moved.adjustFrame = func(frame *scene.Frame) { frame.Poses[1].Offset = geom.Vec{1: -80} }
	got = stage.DiffBounds(fullbright.draw(t, wall), moved.draw(t, wall, door))
	want = image.Rect(28, 6, 33, 15)
	if got != want {
		t.Errorf("once moved it covers %v, want %v", got, want)
	}
}

func TestTexturesLieAsTheMapHasThem(t *testing.T) {
	// On a wall that faces along x, u is y. So the first half of the image is from 0 to 16, just left of the middle.
	img := fullbright.draw(t, fixture.Entity("worldspawn", fixture.Box("stripes", 32, -500, -500, 48, 500, 500)))
	left, right := img.RGBAAt(15, 20).R, img.RGBAAt(25, 20).R
	if left != 40 || right != 160 {
		t.Errorf("got %d on the left and %d on the right", left, right)
	}
}

func TestColours(t *testing.T) {
	wall := backdrop("", "wall")
	lamp := fixture.Entity("light origin=0,0,0")
	dark := fixture.Entity("light origin=0,0,0 light=1")
	flood := fixture.Entity("func_group", fixture.Box("*water", -9, -600, -600, 200, 600, 600))
	later, pressed := fullbright, fullbright
	later.adjustFrame = func(frame *scene.Frame) { frame.Time = 0.2 }
	pressed.adjustFrame = func(frame *scene.Frame) { frame.Poses[1].IsAlternate = true }
	for name, c := range map[string]struct {
		shot
		level string
		want  uint8
	}{
		"lit":                   {shot{}, wall + lamp, 81},
		"overbright":            {shot{}, wall + fixture.Entity("light origin=0,0,0 light=9000"), 199},
		"in the dark":           {shot{}, wall + dark, 0},
		"with no light at all":  {shot{}, wall, 82},
		"--fullbright":          {fullbright, wall + dark, 100},
		"gamma":                 {shot{renderOptions: render.Options{Fullbright: true, Gamma: 0.5}}, wall, 160},
		"a fullbright colour":   {shot{}, backdrop("", "lamp") + dark, 230},
		"the sky's back layer":  {shot{}, backdrop("", "sky1") + dark, 77},
		"a liquid":              {shot{}, wall + dark + screen("func_group", "*water"), 50},
		"a clear liquid":        {fullbright, backdrop("_wateralpha=0.5", "wall") + screen("func_group", "*water"), 62},
		"a translucent entity":  {fullbright, wall + screen("func_wall alpha=0.5", "door"), 150},
		"holes":                 {fullbright, wall + screen("func_wall", "{holes"), 100},
		"fog":                   {fullbright, backdrop("fog=9,1,0,0", "wall"), 255},
		"under water":           {fullbright, wall + flood, 115},
		"a loop's first frame":  {fullbright, backdrop("", "+1a"), 10},
		"its second":            {later, backdrop("", "+1a"), 20},
		"a button that is in":   {pressed, wall + screen("func_button", "+0a"), 30},
		"one the other way":     {pressed, wall + screen("func_button", "+aa"), 10},
		"a model from behind":   {fullbright, wall + fixture.Entity("monster_dog origin=60,0,-9"), 11},
		"a model from in front": {fullbright, wall + fixture.Entity("monster_dog origin=60,0,-9 angle=180"), 1},
		"a mod's model":         {fullbright, wall + fixture.Entity("misc_thing origin=60,0,-9 mdl=progs/dog.mdl"), 11},
		"a box of health":       {fullbright, wall + fixture.Entity("item_health origin=60,-9,-9"), 7},
	} {
		if got := middle(c.draw(t, c.level)).R; max(got, c.want)-min(got, c.want) > 1 {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestWhatTheGameHidesIsHidden(t *testing.T) {
	wall := backdrop("", "wall")
	shows := func(options scene.Options, entity string) bool {
		return middle(shot{Options: options}.draw(t, wall, entity)) != middle(shot{}.draw(t, wall))
	}
	// Each row says whether the entity shows by default, with Tools, and with NoPointEntities.
	for entity, want := range map[string][3]bool{
		screen("func_door", "door"):                   {true, true, true},
		fixture.Entity("monster_army origin=60,0,0"):  {true, true, false},
		fixture.Entity("item_key1 origin=60,0,0"):     {true, true, false},
		fixture.Entity("monster_army origin=160,0,0"): {},
		screen("trigger_once", "door"):                {false, true, false},
		screen("func_group", "clip"):                  {false, true, false},
		fixture.Entity("path_corner origin=60,0,0"):   {false, true, false},
		screen("func_wall spawnflags=1792", "door"):   {},
		fixture.Entity("item_key1 origin=1e300,0,0"):  {},
	} {
		got := [3]bool{
			shows(scene.Options{}, entity),
			shows(scene.Options{Tools: true}, entity),
			shows(scene.Options{NoPointEntities: true}, entity),
		}
		if got != want {
			t.Errorf("got %v, want %v, for\n%s", got, want, entity)
		}
	}
}

func TestVisible(t *testing.T) {
	s := stage.SceneOf(t, backdrop("", "wall"), screen("func_door", "door"), fixture.Entities(`
		light_globe origin=80,0,0
		light_globe origin=80,60,0
		item_key1 origin=-80,0,0
		monster_dog origin=140,90,0
		monster_dog origin=60,-70,0
		light origin=20,0,0
		func_wall @200`), fixture.Entity("func_group", fixture.Box("wall", 30, -9, 12, 32, 9, 20)))
	frame := s.AtRest()
	view := render.NewRenderer(s, render.Options{})
	columns := render.Raycaster{Scene: s}
	const want = "#1 func_door, #3 light_globe, #6 monster_dog"
	fixture.SameLines(t, stage.BodyNames(view.Visible(camera, frame)), want)
	fixture.SameLines(t, stage.BodyNames(columns.Visible(camera, frame)), want)
	frame.Poses[1].Offset[2] = 300
	frame.Poses[6].IsGone = true
	fixture.SameLines(t, stage.BodyNames(view.Visible(camera, frame)), "#2 light_globe, #3 light_globe")
}

func demoView(t testing.TB, width, height int) (*scene.Scene, render.Camera) {
	m := fixture.Demo(t)
	c := render.Camera{FOV: 90, Width: width, Height: height}
	c.StandAt(m.Game, classes.PlayerStart(m, classes.Normal))
	return stage.Scene(t, m, scene.Options{}), c
}

func TestThePictureIsTheSameOnAnyNumberOfCores(t *testing.T) {
	draw := func(cores int) *image.RGBA {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		s, c := demoView(t, 130, 99)
		return stage.Render(render.NewRenderer(s, render.Options{Gamma: 1}).Draw, c, s.AtRest())
	}
	if changed := stage.DiffBounds(draw(1), draw(5)); !changed.Empty() {
		t.Errorf("the pictures differ in %v", changed)
	}
}

func BenchmarkView(b *testing.B) {
	for s, c := demoView(b, 960, 540); b.Loop(); {
		stage.Render(render.NewRenderer(s, render.Options{Gamma: 1}).Draw, c, s.AtRest())
	}
}

func BenchmarkFrame(b *testing.B) {
	s, c := demoView(b, 640, 360)
	for v := render.NewRenderer(s, render.Options{Gamma: 1}); b.Loop(); {
		stage.Render(v.Draw, c, s.AtRest())
	}
}
