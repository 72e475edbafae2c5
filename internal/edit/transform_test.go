package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// transformed transforms a whole copy of a map, and returns the copy as it reads back.
func transformed(t rapid.TB, m *level.Map, how edit.Transform) *level.Map {
	t.Helper()
	m = m.Clone()
	how.Warn = func(error) {}
	if err := how.Apply(m, m.Entities); err != nil {
		t.Fatal(err)
	}
	return fixture.RoundTrip(t, m)
}

func inverse(a geom.Affine) geom.Affine {
	return geom.Translation(a.Offset.Mul(-1)).Then(geom.Affine{Linear: a.Linear.Inv()})
}

func anyMove(t *rapid.T) geom.Affine {
	move := fixture.Identity()
	for range rapid.IntRange(1, 3).Draw(t, "steps") {
		factor := rapid.SampledFrom([]float64{0.25, 0.7, 2, 3}).Draw(t, "factor")
		move = move.Then(rapid.SampledFrom([]geom.Affine{
			geom.Translation(fixture.Point(t, 2000, 0.1)), geom.Rotation(0, fixture.Number(t, 360, 7.5), 0),
			geom.Scaling(geom.Vec{factor, factor, factor}), mirrorX, mirrorY,
			// External maps can be tilted and stretched too.
			geom.Rotation(fixture.Point(t, 180, 15).Elem()), geom.Scaling(geom.Vec{factor, 1, 1}),
		}).Draw(t, "step"))
	}
	return move
}

var (
	mirrorX     = geom.Scaling(geom.Vec{-1, 1, 1})
	mirrorY     = geom.Scaling(geom.Vec{1, -1, 1})
	quarterTurn = geom.Rotation(0, 90, 0)
)

func checkThereAndBack(t *rapid.T, m *level.Map, move geom.Affine) {
	there := transformed(t, m, edit.Transform{Affine: move})
	fixture.CheckTextureLock(t, m, there, move)
	fixture.CheckTextureLock(t, m, transformed(t, there, edit.Transform{Affine: inverse(move)}), fixture.Identity())
}

func TestATransformAndItsInverseKeepShapesAndTextures(t *testing.T) {
	for syntax := level.Standard; syntax <= level.BrushDef3; syntax++ {
		t.Run(fmt.Sprint("syntax ", syntax), func(t *testing.T) {
			fixture.Check(t, func(t *rapid.T) { checkThereAndBack(t, fixture.RandomMap(t, syntax), anyMove(t)) })
		})
	}
}

func TestPatchesDisplacementsAndOriginsComeAlong(t *testing.T) {
	for _, name := range []string{"doom3.map", "quake3.map", "source.vmf"} {
		m := fixture.Map(t, fixture.Dialect(t, name))
		t.Run(name, func(t *testing.T) { fixture.Check(t, func(t *rapid.T) { checkThereAndBack(t, m, anyMove(t)) }) })
	}
}

func TestAStandardFaceIsLockedOrCounted(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		m := fixture.RandomMap(t, level.Standard)
		move := anyMove(t)
		losses := dialect.Losses{}
		moved := transformed(t, m, edit.Transform{Affine: move, Losses: &losses})
		if dialect.FormatOf(moved) != "Standard" || len(losses) > 0 && move.KeepsDirections() {
			t.Fatalf("got the losses %v and\n%s", losses, fixture.Text(t, moved))
		}
		if len(losses) == 0 {
			fixture.CheckTextureLock(t, m, moved, move)
		}
	})
}

func TestMovesOnTheGridUndoToTheByte(t *testing.T) {
	for _, name := range []string{"valve.map", "quake2.map", "quark.map", "quake3.map", "source.vmf"} {
		// A scale writes out a lip that was left to the game.
		text := strings.Replace(fixture.Dialect(t, name), `"movedir"`, `"lip" "4" "movedir"`, 1)
		moves := []geom.Affine{geom.Translation(geom.Vec{12.1, -7, 100}), mirrorX, geom.Scaling(geom.Vec{4, 4, 4})}
		for _, move := range moves {
			m := transformed(t, fixture.Map(t, text), edit.Transform{Affine: move})
			got := fixture.Text(t, transformed(t, m, edit.Transform{Affine: inverse(move)}))
			// A number that has been changed is written in its shortest form.
			fixture.SameLines(t, strings.ReplaceAll(got, "0.50", "0.5"), strings.ReplaceAll(text, "0.50", "0.5"))
		}
	}
}

func TestAMirroredPatchStillFacesOut(t *testing.T) {
	m := transformed(t, fixture.Map(t, fixture.Dialect(t, "quake3.map")), edit.Transform{Affine: mirrorX})
	p := m.Entities[0].Patches[0]
	at := func(row, column int) geom.Vec { return geom.Vec(p.Points[row*p.Height+column][:3]) }
	if normal := at(1, 0).Sub(at(0, 0)).Cross(at(0, 1).Sub(at(0, 0))); normal[2] <= 0 {
		t.Errorf("it faces along %v", normal)
	}
}

func TestAWallTurnedTo45DegreesHasTheAxesOfATie(t *testing.T) {
	wall := fixture.Map(t, fixture.Entity("worldspawn", fixture.Box("wall", 104, 8, 0, 744, 424, 64)))
	m := transformed(t, wall, edit.Transform{Affine: geom.Rotation(0, 45, 0)})
	for _, f := range m.Entities[0].Brushes[0].Faces[:4] {
		if u := f.Projection(geom.Vec{}).Axes[0]; u[0] != 0 {
			t.Errorf("a wall has the axis %v, but a tie goes to x", u)
		}
	}
}

func TestKeysThatHoldPlacesAndDirections(t *testing.T) {
	moves := map[string]geom.Affine{
		"turn": quarterTurn, "mirror": mirrorX, "tip": geom.Rotation(90, 0, 0), "tilt": geom.Rotation(30, 0, 0),
		"shift": geom.Translation(geom.Vec{0, 0, 8}), "grow": geom.Scaling(geom.Vec{2, 2, 2}),
	}
	//nolint:lll // a table
	for line := range strings.Lines(`turn: monster_dog origin=1,2,3 angle=300 > monster_dog origin=-2,1,3 angle=30
		turn: monster_dog origin=0,0,0 > monster_dog origin=0,0,0 angle=90
		turn: func_door @0 > func_door angle=90 @1
		turn: func_door angle=-1 @0 > func_door angle=-1 @1
		turn: func_button angles=0,-2,0 @0 > func_button angles=0,-2,0 @1
		turn: func_wall angle=0 @0 > func_wall angle=0 @1
		turn: trigger_push angle=270 @0 > trigger_push angle=360 @1
		turn: trigger_once @0 > trigger_once @1
		turn: trigger_monsterjump @0 > trigger_monsterjump angle=90 @1
		turn: trigger_monsterjump angle=270 @0 > trigger_monsterjump angle=0 @1
		turn: item_health origin=8,0,0 > item_health origin=-32,8,0
		turn: misc_fountain movedir=4,0,1 > misc_fountain movedir=0,4,1
		mirror: misc_fountain movedir=4,0,1 > misc_fountain movedir=-4,0,1
		grow: misc_fountain movedir=4,0,1 > misc_fountain movedir=4,0,1
		grow: func_door lip=-3 speed=50 wait=2 @0 > func_door lip=-6 speed=50 wait=2 @1
		grow: func_door @0 > func_door lip=16 @1
		grow: func_button lip=0 @0 > func_button lip=8 @1
		grow: func_plat height=144 @0 > func_plat height=288 @1
		grow: func_plat @0 > func_plat height=112 @1
		grow: func_door_secret t_width=10 t_length=20 @0 > func_door_secret t_width=20 t_length=40 @1
		grow: func_door distance=10 lip=1 @0 > func_door distance=20 lip=2 @1
		grow: func_door_rotating distance=90 @0 > func_door_rotating distance=90 @1
		grow: trigger_monsterjump height=200 @0 > trigger_monsterjump height=200 @1
		mirror: func_door_rotating @0 > func_door_rotating spawnflags=2 @1
		mirror: func_door_rotating spawnflags=3 @0 > func_door_rotating spawnflags=1 @1
		mirror: func_door_rotating spawnflags=64 @0 > func_door_rotating spawnflags=64 @1
		mirror: func_door_rotating spawnflags=128 @0 > func_door_rotating spawnflags=130 @1
		mirror: prop_door_rotating opendir=1 > prop_door_rotating opendir=2
		mirror: func_pendulum distance=30 @0 > func_pendulum distance=-30 @1
		turn: func_door_rotating @0 > func_door_rotating @1
		turn: func_door_rotating spawnflags=64 @0 > func_door_rotating spawnflags=128 @1
		turn: func_door_rotating spawnflags=128 @0 > func_door_rotating spawnflags=66 @1
		mirror: func_rotate_door origin=0,0,0 angles=0,90,0 > func_rotate_door origin=0,0,0 angles=0,-90,0
		turn: func_rotate_door origin=0,0,0 angles=0,90,0 > func_rotate_door origin=0,0,0 angles=0,90,0
		turn: func_rotate_entity origin=0,0,0 rotate=0,0,45 > func_rotate_entity origin=0,0,0 rotate=45,0,0
		turn: light origin=0,0,0 target=t angle=40 > light origin=0,0,0 target=t angle=40
		turn: light origin=0,0,0 mangle=10,-45,0 angle=40 > light origin=0,0,0 mangle=100,-45,0 angle=40
		turn: info_intermission origin=0,0,0 mangle=20,10,0 > info_intermission origin=0,0,0 mangle=20,100,0
		turn: worldspawn _sun_mangle=300,-60,0 > worldspawn _sun_mangle=30,-60,0
		turn: prop_door_rotating origin=0,0,0 angles=0,0,0 > prop_door_rotating origin=0,0,0 angles=0,90,0
		turn: light origin=1,2 mangle=45,-30 > light origin=-2,1,0 mangle=135,-30,0
		turn: func_wall origin=8,0,0 @0 > func_wall origin=0,8,0 @1
		turn: misc_external_map origin=8,0,0 > misc_external_map origin=0,8,0 _external_map_angle=90
		turn: misc_external_map _external_map_angles=5,10,15 > misc_external_map _external_map_angles=5,100,15
		turn: misc_external_map _external_map_angles=0,0,0 _external_map_angle=270 > misc_external_map _external_map_angles=0,0,0
		turn: worldspawn _sun2_mangle=200,-40,0 sun_angle=0,-90,0 _skyroom=8,0,0,2 > worldspawn _sun2_mangle=290,-40,0 sun_angle=90,-90,0 _skyroom=0,8,0,2
		shift: rotate_object origin=8,0,0 @0 > rotate_object origin=8,0,8 @1
		mirror: info_player_start origin=1.0,2.0,3.0 angles=10,30,5 > info_player_start origin=-1,2.0,3.0 angles=10,150,-5
		mirror: func_door_secret angle=90 @0 > func_door_secret angle=90 spawnflags=2 @1
		mirror: func_door_secret angle=90 spawnflags=4 @0 > func_door_secret angle=90 spawnflags=4 @1
		tip: func_door @0 > func_door angle=-2 @1
		tip: func_door angle=-1 @0 > func_door angle=0 @1
		tilt: trap_shooter origin=0,0,0 angle=0 > trap_shooter origin=0,0,0 angles=30,0,0
		tilt: monster_dog origin=0,0,0 > monster_dog origin=0,0,0
		shift: func_wall origin=8,0,0 @0 > func_wall origin=8,0,0 @1
		shift: trigger_relay > trigger_relay
		shift: func_group _tb_transformation=0,-1,0,5,1,0,0,6,0,0,1,7,0,0,0,1 > func_group _tb_transformation=0,-1,0,5,1,0,0,6,0,0,1,15,0,0,0,1
		grow: misc_external_map origin=1,2,3 > misc_external_map origin=2,4,6 _external_map_scale=2`) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), ": ")
		keys, want, _ := strings.Cut(rest, " > ")
		m := transformed(t, fixture.Map(t, fixture.Entities(keys)), edit.Transform{Affine: moves[name]})
		fixture.SameLines(t, fixture.EntityLines(m), want)
	}
}

func TestOtherGamesDirections(t *testing.T) {
	source := transformed(t, fixture.Map(t, fixture.Dialect(t, "source.vmf")), edit.Transform{Affine: quarterTurn})
	button := source.Entities[1]
	overlay := source.Entities[4]
	static := fixture.Entity("func_static origin=0,0,0 model=m rotation=1,0,0,0,1,0,0,0,1")
	doom := transformed(t, fixture.Map(t, "Version 2\n", static), edit.Transform{Affine: quarterTurn})
	fixture.SameLines(t, fixture.EntityLines(doom), "func_static origin=0,0,0 model=m rotation=0,1,0,-1,0,0,0,0,1")
	got := []string{button.Value("movedir"), button.Value("angles"), overlay.Value("BasisOrigin"), overlay.Value("BasisU")}
	fixture.SameLines(t, strings.Join(got, "|"), "0 180 0|0 0 0|-8 72 48|0 1 0")
	fans := fixture.Map(t, "// Game: Quake 3\n",
		fixture.Entities("func_rotating spawnflags=4 @0\nfunc_rotating spawnflags=8 @0"))
	fixture.SameLines(t, fixture.EntityLines(transformed(t, fans, edit.Transform{Affine: quarterTurn})),
		"func_rotating spawnflags=8 @1\nfunc_rotating spawnflags=4 speed=-100 @1")
	if text := fixture.Text(t, source); !strings.Contains(text, `"v" "-16 64 48"`) {
		t.Errorf("vertices_plus has not turned:\n%s", text)
	}
}

func TestBoxesAndTrainsKeepTheirPlaces(t *testing.T) {
	m := fixture.Map(t,
		fixture.Entities(`item_health origin=100,0,0
			path_corner targetname=a target=b origin=0,0,0
			path_corner targetname=b target=a origin=0,500,0`),
		fixture.Entity("func_train target=a", fixture.Box("wall", 0, 0, 0, 128, 32, 8)),
		fixture.Entity("path_corner targetname=c origin=8,0,0"))
	fitted := transformed(t, m, edit.Transform{Affine: quarterTurn})
	fixture.SameLines(t, fixture.EntityLines(fitted), `item_health origin=-32,100,0
		path_corner targetname=a target=b origin=-32,0,0
		path_corner targetname=b target=a origin=-532,0,0
		func_train target=a @1
		path_corner targetname=c origin=0,8,0`)
	asPoints := transformed(t, m, edit.Transform{Affine: quarterTurn, AsPoints: true})
	fixture.SameLines(t, fixture.EntityLines(asPoints), `item_health origin=0,100,0
		path_corner targetname=a target=b origin=0,0,0
		path_corner targetname=b target=a origin=-500,0,0
		func_train target=a @1
		path_corner targetname=c origin=0,8,0`)
}

func TestACornerInTheVoidIsNoLeak(t *testing.T) {
	// The train waits mostly beyond the wall, so its mirror image has its mins corner there.
	train := fixture.Entity("func_train target=a", fixture.Box("wall", 0, 0, 0, 128, 32, 8)) +
		fixture.Entities("path_corner targetname=a target=b origin=250,0,8\npath_corner targetname=b target=a origin=0,0,8")
	room := fixture.Entity("worldspawn", fixture.Room(256, 256)...) + fixture.Entity("light origin=0,0,64")
	for world, want := range map[string]string{
		room: "1 origin is now in the void",
		"":   "this is no sealed level",
	} {
		m := transformed(t, fixture.Map(t, world, train), edit.Transform{Affine: mirrorX})
		var warnings fixture.Messages
		edit.KeepSealed(m, warnings.Add)
		keys := fixture.EntityLines(m)
		isMarked := strings.Contains(keys, "origin=-378,0,8 _nofill=1")
		if !strings.Contains(warnings.String(), want) || isMarked != (world != "") || strings.Count(keys, "_nofill") > 1 {
			t.Errorf("got %q, want %q, in\n%s", warnings.String(), want, keys)
		}
	}
}

func TestTrainsOfTwoSizesCannotShareAPath(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`path_corner targetname=a target=a origin=0,0,0
		func_train target=a @0
		func_train target=a @99
		func_train target=a @200:32`))
	var warnings fixture.Messages
	err := edit.Transform{Affine: mirrorX, Warn: warnings.Add}.Apply(m, m.Entities)
	got := warnings.String()
	if err != nil || strings.Count(got, "\n") != 1 || !strings.Contains(got, "#3 func_train shares its path with #1") {
		t.Errorf("got %v and %q", err, got)
	}
}

func TestAnOverflowIsRefused(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("func_wall", fixture.Box("wall", 0, 0, 0, 1e307, 1, 1)))
	err := (edit.Transform{Affine: geom.Scaling(geom.Vec{100, 100, 100})}).Apply(m, m.Entities)
	if err == nil || !strings.Contains(err.Error(), "test.map:1:1: #0 func_wall cannot be moved") {
		t.Errorf("got %v", err)
	}
}

func TestMoveGivesAPointEntityAnOrigin(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("light origin=1,2,3\nlight"))
	for _, e := range m.Entities {
		edit.Move(m, e, geom.Vec{0.1, -2, 0})
	}
	fixture.SameLines(t, fixture.EntityLines(m), "light origin=1.1,0,3\nlight origin=0.1,-2,0")
}

func BenchmarkRotate(b *testing.B) {
	m := fixture.Demo(b)
	for b.Loop() {
		if err := (edit.Transform{Affine: quarterTurn}).Apply(m, m.Entities); err != nil {
			b.Fatal(err)
		}
	}
}
