package render_test

import (
	"image"
	"slices"
	"testing"

	"mappipe/internal/fixture"
	"mappipe/internal/fixture/stage"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/render"
	"mappipe/internal/scene"
)

func TestTheCameraLooksOutOfAnEntity(t *testing.T) {
	for keys, want := range map[string][5]float64{
		"info_player_start origin=1,2,24 angles=5,5,5 angle=90": {1, 2, 46, 90, 0},
		"info_intermission origin=1,2,24 mangle=20,45,0":        {1, 2, 24, 45, 20},
		"monster_army origin=1,2,24 angle=180":                  {1, 2, 46, 180, 0},
		"info_teleport_destination origin=1,2,0":                {1, 2, 49, 0, 0},
		"func_door angle=90 @0":                                 {32, 32, 32, 90, 0},
	} {
		var c render.Camera
		s := stage.Of(t, fixture.Entities(keys))
		c.Enter(level.Quake, s.Bodies[0], s.AtRest())
		if turn := level.Tidy(geom.Vec{c.Yaw, c.Pitch}); [5]float64{c.Eye[0], c.Eye[1], c.Eye[2], turn[0], turn[1]} != want {
			t.Errorf("%s: got %+v, want %v", keys, c, want)
		}
	}
}

func TestPositivePitchLooksDown(t *testing.T) {
	s, c := stage.Of(t, backdrop("", "wall"), fixture.Entities("item_key1 origin=0,0,-90\nitem_key2 origin=0,0,90")), camera
	c.Pitch = 80
	fixture.Same(t, stage.Names(render.NewViewer(s, render.Options{}).Visible(c, s.AtRest())), "#1 item_key1")
}

func TestFrameFitsTheScene(t *testing.T) {
	draw := func(entities ...string) *image.RGBA {
		s, c := stage.Of(t, entities...), camera
		c.Yaw, c.Pitch = 60, 35
		c.Frame(s.Extent)
		return render.NewViewer(s, render.Options{Gamma: 1}).Draw(c, s.AtRest(), func(float64) {})
	}
	picture := draw(fixture.Entity("func_wall", fixture.Box("wall", 5000, 0, 0, 5900, 100, 100)))
	if drawn := stage.Changed(picture, draw()); !drawn.In(picture.Rect.Inset(1)) || drawn.Dx() < 36 {
		t.Errorf("the scene covers %v of %v", drawn, picture.Rect)
	}
}

func TestASpotIsFoundForEverythingInTheDemo(t *testing.T) {
	s, c := stage.Scene(t, fixture.Demo(t), scene.Options{Tools: true}), render.Camera{FOV: 90, Width: 160, Height: 90}
	at, view := s.AtRest(), render.NewViewer(s, render.Options{})
	for _, b := range s.Bodies {
		if b.IsWall() || b == s.Player {
			continue
		}
		shown := c.FindSpot(s, []*scene.Body{b}, at, nil, nil)
		if wall, _ := s.Around(c.Eye, at); shown != 1 || wall != nil || s.IsVoid(c.Eye, false) || !slices.Contains(view.Visible(c, at), b) {
			t.Errorf("%s is not seen from %v", b, c.Eye)
		}
	}
}

func TestNoSpotSeesIntoAWall(t *testing.T) {
	s, c := stage.Of(t, fixture.Entities("worldspawn @0\nlight origin=32,32,32")), camera
	if shown := c.FindSpot(s, s.Bodies[1:2], s.AtRest(), nil, nil); shown != 0 {
		t.Errorf("%v of it is seen from %v", shown, c.Eye)
	}
}
