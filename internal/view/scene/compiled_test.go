package scene_test

import (
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/scene"
)

func TestACompiledLevelHasContentsAndStopsRays(t *testing.T) {
	pool := fixture.Box("*slime", -128, -128, 0, -64, -64, 32)
	m := qbsp.Compiler{NoClipnodes: true}.Level(t, fixture.Map(t,
		fixture.Entity("worldspawn", append(fixture.Room(128, 128), pool)...),
		fixture.Entity("func_door", fixture.Cube())))
	s := stage.Scene(t, m, scene.Options{})
	frame := s.AtRest()
	frame.Poses[1].Offset = geom.Vec{2: 60}
	for at, want := range map[geom.Vec]*scene.Body{{0, 0, -8}: s.Bodies[0], {32, 32, 100}: s.Bodies[1], {32, 32, 8}: nil} {
		if wall, _ := s.ContentsAt(at, frame); wall != want || s.Occluders(frame).Contains(at) != (want != nil) {
			t.Errorf("%v is in %v, want %v", at, wall, want)
		}
	}
	if wall, liquid := s.ContentsAt(geom.Vec{-100, -100, 8}, frame); wall != nil || liquid != level.ContentsSlime {
		t.Errorf("the pool has %v and %v", wall, liquid)
	}
	if hit, _ := s.Occluders(frame).Trace(geom.Vec{32, 32, 8}, geom.Vec{2: 1}, 500); hit.Distance != 52 {
		t.Errorf("the raised door is %g away", hit.Distance)
	}
	if !s.IsEnclosed(geom.Vec{-32, 0, 64}) || !s.IsVoid(geom.Vec{900, 0, 64}, true) {
		t.Error("the inside is not told from the void")
	}
}

func TestCompiledTriggersShowOnlyAsTools(t *testing.T) {
	m := qbsp.Compiler{}.Level(t, fixture.Map(t,
		fixture.Entity("worldspawn", fixture.Floor()),
		fixture.Entity("trigger_once", fixture.Cube()),
		fixture.Entity("trigger_once", fixture.Box("skip", 0, 0, 0, 64, 64, 64))))
	for tools, want := range map[bool]int{false: 0, true: 6} {
		for _, b := range stage.Scene(t, m, scene.Options{Tools: tools}).Bodies[1:3] {
			if len(b.Faces) != want || tools && b.Faces[0].Skin.Surface != level.Tool || b.Bounds.Max != (geom.Vec{64, 64, 64}) {
				t.Errorf("with tools %v, %v has %d faces in %v", tools, b, len(b.Faces), b.Bounds)
			}
		}
	}
}
