package render_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

func TestTheCameraLooksOutOfAnEntity(t *testing.T) {
	for keys, want := range map[string][5]float64{
		"info_player_start origin=1,2,24 angles=5,5,5 angle=90": {1, 2, 46, 90, 0},
		"info_intermission origin=1,2,24 mangle=20,45,0":        {1, 2, 24, 45, 20},
		"monster_army origin=1,2,24 angle=180":                  {1, 2, 46, 180, 0},
		"info_teleport_destination origin=1,2,0":                {1, 2, 49, 0, 0},
		"trigger_once angle=90 @0":                              {32, 32, 32, 90, 0},
	} {
		var c render.Camera
		s := stage.SceneOf(t, fixture.Entities(keys))
		c.AttachTo(s, s.Bodies[0], s.AtRest())
		turn := level.Snap(geom.Vec{c.Yaw, c.Pitch})
		if [5]float64{c.Eye[0], c.Eye[1], c.Eye[2], turn[0], turn[1]} != want {
			t.Errorf("%s: got %+v, want %v", keys, c, want)
		}
	}
}

func TestButtonsLookAwayFromTheirWallAndLiftsAreStoodOn(t *testing.T) {
	s := stage.SceneOf(t, fixture.Entity("worldspawn", fixture.Room(128, 128)...),
		fixture.Entity("func_button angle=90", fixture.Box("wall", -16, 124, 32, 16, 132, 64)),
		fixture.Entity("func_plat", fixture.Box("wall", 64, -32, 0, 128, 32, 8)))
	for id, want := range map[int]render.Camera{
		1: {Eye: geom.Vec{0, 123.5, 48}, Yaw: 270},
		2: {Eye: geom.Vec{95, 0, 54}, Yaw: 180},
	} {
		var c render.Camera
		c.AttachTo(s, s.Bodies[id], s.AtRest())
		if c.Eye != want.Eye || c.Yaw != want.Yaw {
			t.Errorf("#%d: got %+v, want %+v", id, c, want)
		}
	}
}

func TestASpotIsNotBehindAMonster(t *testing.T) {
	alone := stage.SceneOf(t, fixture.Entities("item_key1 origin=0,0,0"))
	c := camera
	c.FindSpot(alone, alone.Bodies[:1], alone.AtRest(), render.SpotOptions{})
	s := stage.SceneOf(t, fixture.Entities("item_key1 origin=0,0,0\nmonster_army origin=-12,-40,0"))
	first := c.Yaw
	c.FindSpot(s, s.Bodies[:1], s.AtRest(), render.SpotOptions{})
	if math.Abs(c.Yaw-first) < 20 {
		t.Errorf("it faces %v, and %v without the monster", c.Yaw, first)
	}
}

func TestPositivePitchLooksDown(t *testing.T) {
	s := stage.SceneOf(t, backdrop("", "wall"), fixture.Entities("item_key1 origin=0,0,-90\nitem_key2 origin=0,0,90"))
	c := camera
	c.Pitch = 80
	visible := render.NewRenderer(s, render.Options{}).Visible(c, s.AtRest())
	fixture.SameLines(t, stage.BodyNames(visible), "#1 item_key1")
}

func TestFitPointsShowsTheWholeScene(t *testing.T) {
	draw := func(entities ...string) *image.RGBA {
		s := stage.SceneOf(t, entities...)
		c := camera
		c.Yaw = 60
		c.Pitch = 35
		c.FitPoints(s.Extent)
		return stage.Render(render.NewRenderer(s, render.Options{Gamma: 1}).Draw, c, s.AtRest())
	}
	img := draw(fixture.Entity("func_wall", fixture.Box("wall", 5000, 0, 0, 5900, 100, 100)))
	if drawn := stage.DiffBounds(img, draw()); !drawn.In(img.Rect.Inset(1)) || drawn.Dx() < 36 {
		t.Errorf("the scene covers %v of %v", drawn, img.Rect)
	}
}

func TestASpotIsFoundForEverythingInTheDemo(t *testing.T) {
	s := stage.Scene(t, fixture.Demo(t), scene.Options{Tools: true})
	c := render.Camera{FOV: 90, Width: 160, Height: 90}
	frame := s.AtRest()
	view := render.NewRenderer(s, render.Options{})
	for _, b := range s.Bodies {
		if b.IsWorldGeometry() || b == s.Player {
			continue
		}
		shown := c.FindSpot(s, []*scene.Body{b}, frame, render.SpotOptions{})
		wall, _ := s.ContentsAt(c.Eye, frame)
		if shown != 1 || wall != nil || s.IsVoid(c.Eye, false) || !slices.Contains(view.Visible(c, frame), b) {
			t.Errorf("%s is not seen from %v", b, c.Eye)
		}
	}
}

func TestNoSpotSeesIntoAWall(t *testing.T) {
	s := stage.SceneOf(t, fixture.Entities("worldspawn @0\nlight origin=32,32,32"))
	c := camera
	if shown := c.FindSpot(s, s.Bodies[1:2], s.AtRest(), render.SpotOptions{}); shown != 0 {
		t.Errorf("%v of it is seen from %v", shown, c.Eye)
	}
}
