package scene_test

import (
	"slices"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/scene"
)

var start = fixture.Entity("info_player_start origin=0,0,24")

// leaky returns the brushes of a room that has a doorway to the void.
func leaky() []string {
	return append(fixture.Room(128, 128)[:5], fixture.Box("wall", -128, 128, 0, 96, 144, 128))
}

func TestCutawayRemovesTheRoofAndTheSky(t *testing.T) {
	room := fixture.Room(128, 128)
	sky := fixture.Box("sky1", -128, -128, 128, 128, 128, 144)
	for name, brushes := range map[string][]string{
		"sealed":        room,
		"leaky":         leaky(),
		"under the sky": slices.Concat(room[:1], room[2:], []string{sky}),
	} {
		var heights []float64
		m := fixture.Map(t, fixture.Entity("worldspawn", brushes...), start)
		for _, f := range stage.Scene(t, m, scene.Options{Culling: scene.Cutaway}).Bodies[0].Faces {
			if f.Normal[2] > 0 || f.Skin.Surface == level.Sky {
				heights = append(heights, f.Windings[0][0][2])
			}
		}
		if !slices.Equal(heights, []float64{0}) {
			t.Errorf("%s: there are floors or sky at %v, want only at 0", name, heights)
		}
	}
}

func TestWhatAPointIsIn(t *testing.T) {
	pool := fixture.Box("*lava1", -128, -128, 0, -64, -64, 32)
	door := fixture.Entity("func_door", fixture.Box("wall", 64, 0, 0, 80, 64, 64))
	for name, brushes := range map[string][]string{
		"sealed":         fixture.Room(128, 128),
		"leaky":          leaky(),
		"with two walls": fixture.Room(128, 128)[:4],
	} {
		s := stage.SceneOf(t, fixture.Entity("worldspawn", append(brushes, pool)...), start, door)
		frame := s.AtRest()
		frame.Poses[2].Offset[2] = 60
		for p, want := range map[geom.Vec]string{
			{0, 0, 64}:    "air",
			{0, 0, -8}:    "#0 worldspawn",
			{70, 9, 100}:  "#2 func_door",
			{70, 9, 9}:    "air",
			{-99, -99, 9}: "lava",
			{0, 0, 500}:   "void",
			{900, 0, 64}:  "void",
		} {
			got := "air"
			switch wall, liquid := s.ContentsAt(p, frame); {
			case wall != nil:
				got = wall.String()
			case liquid == level.ContentsLava:
				got = "lava"
			case s.IsVoid(p, true):
				got = "void"
			}
			if got != want {
				t.Errorf("%s: %v is in %s, want %s", name, p, got, want)
			}
		}
	}
}

func TestALevelInTheOpenIsNotVoid(t *testing.T) {
	s := stage.SceneOf(t, fixture.Entity("worldspawn", fixture.Floor()), start)
	if s.IsVoid(geom.Vec{2: 99}, true) || !s.IsVoid(geom.Vec{2: -99}, true) {
		t.Error("above its floor is void, or below it is not")
	}
}

func TestModelsAnimateAndRotate(t *testing.T) {
	game := fixture.Files{
		"gfx/palette.lmp":  fixture.Palette(0),
		"progs/g_nail.mdl": fixture.MDL(8, 1, []int{10, 20}),
	}.Write(t)
	m := fixture.Map(t, fixture.Entities("weapon_nailgun origin=0,0,0\nweapon_lightning origin=0,0,0"))
	s := stage.Scene(t, m, scene.Options{}, game)
	for seconds, want := range map[float64]float64{0: 10, 0.75: 20, 1.25: 10} {
		faces, yaw := s.ModelOf(s.Bodies[0]).At(seconds, 45)
		if top := geom.BoxAround(faces[0].Windings[0]...).Max[2]; top != want || yaw != 100*seconds {
			t.Errorf("at %v s it is %v high and faces %v", seconds, top, yaw)
		}
	}
	if s.ModelOf(s.Bodies[1]).Sprite == nil {
		t.Error("what has no model has no sprite")
	}
}
