package replay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// read parses a run from one event to a line, each without its type and its braces.
func read(t *testing.T, events string) *replay.Run {
	t.Helper()
	var lines strings.Builder
	for line := range strings.Lines(strings.TrimSpace(events)) {
		fmt.Fprintf(&lines, "{\"type\":\"event\",%s}\n", strings.TrimSpace(line))
	}
	return replay.Read(fixture.Records(t, lines.String()))
}

func TestFrames(t *testing.T) {
	s := stage.SceneOf(t, fixture.Entities(`
		func_button @0
		item_health origin=9,0,0
		light origin=0,0,0 targetname=a
		monster_dog origin=0,0,0
		func_door @0`))
	run := read(t, `
		"t":0,"event":"track","id":"player","origin":[0,0,24],"yaw":90
		"t":0,"event":"track","id":1,"origin":[9,0,-5]
		"t":1,"event":"track","id":0,"origin":[0,0,0],"velocity":[4,0,0]
		"t":2,"event":"track","id":0,"origin":[4,0,0]
		"t":2,"event":"stop","id":0,"origin":[4,0,0]
		"t":2,"event":"light","id":2,"on":false
		"t":2,"event":"message","id":0,"text":"Done"
		"t":3,"event":"pickup","id":1
		"t":3,"event":"move","id":0,"to":[0,0,0]
		"t":4,"event":"track","id":"player","origin":[0,0,24],"velocity":[1,0,0]
		"t":5,"event":"end"`)
	for at, want := range map[float64]string{
		0:   `button 0 false, item -5 false, player 0, 0 switches, ""`,
		1.5: `button 2 false, item -5 false, player 0, 0 switches, ""`,
		2:   `button 4 true, item -5 false, player 0, 1 switches, "Done"`,
		3.5: `button 4 false, item -5 true, player 0, 1 switches, "Done"`,
		99:  `button 4 false, item -5 true, player 1, 1 switches, ""`,
	} {
		frame := run.FrameAt(s, at)
		button := frame.Poses[0]
		item := frame.Poses[1]
		player := frame.Poses[s.Player.Index]
		got := fmt.Sprintf("button %v %v, item %v %v, player %v, %d switches, %q",
			button.Offset[0], button.IsAlternate, item.Offset[2], item.IsGone,
			player.Offset[0], len(frame.Switches), run.MessageAt(at))
		fixture.SameLines(t, got, want)
	}
	for id, want := range map[int][2]bool{0: {true, true}, 2: {false, false}, 3: {false, true}, 4: {false, true}} {
		if has, isKnown := run.Includes(s.Bodies[id].Entity); [2]bool{has, isKnown} != want {
			t.Errorf("#%d: got %v and %v, want %v", id, has, isKnown, want)
		}
	}
}

func TestTheRouteBreaksAtATeleporter(t *testing.T) {
	run := read(t, `
		"t":0,"event":"track","id":"player","origin":[0,0,0],"velocity":[100,0,0]
		"t":1,"event":"track","id":"player","origin":[900,0,0],"velocity":[0,100,0]
		"t":2,"event":"end"`)
	fixture.SameLines(t, fmt.Sprint(run.Route(1.5)), "[[[0 0 0] [100 0 0]] [[900 0 0] [900 50 0]]]")
}

func TestOnlyTheLastRunAndItsSaneEventsCount(t *testing.T) {
	s := stage.SceneOf(t, fixture.Entities("func_door @0"))
	run := read(t, `
		"t":9,"event":"remove","id":0
		"t":9,"event":"end"
		"t":2,"event":"track","id":0,"origin":[2,0,0]
		"t":1,"event":"track","id":0,"origin":[1,0,0]
		"t":1e300,"event":"remove","id":0
		"t":-1,"event":"remove","id":0
		"t":3,"event":"track","id":0,"origin":[1e300,0,0]
		"t":3,"event":"track","id":[0],"origin":"here"`)
	if pose := run.FrameAt(s, 99).Poses[0]; run.End != 3 || pose.IsGone || pose.Offset != (geom.Vec{2}) {
		t.Errorf("it ends at %v, with %+v", run.End, pose)
	}
	if replay.Read(nil) != nil {
		t.Error("no events make a run")
	}
}

func TestCuesGiveTheSameFrames(t *testing.T) {
	s := stage.SceneOf(t, fixture.Entities("func_button @0\nitem_health origin=9,0,0\nlight origin=0,0,0 targetname=a"))
	chunks := []string{`
		"t":0,"event":"track","id":1,"origin":[9,0,-5]
		"t":1,"event":"track","id":0,"origin":[0,0,0],"velocity":[4,0,0]
		"t":2,"event":"track","id":0,"origin":[4,0,0]
		"t":2,"event":"stop","id":0,"origin":[4,0,0]`, `
		"t":2,"event":"light","id":2,"on":false
		"t":3,"event":"pickup","id":1
		"t":3,"event":"move","id":0,"to":[0,0,0]
		"t":5,"event":"end"`}
	builder := replay.NewCueBuilder(s)
	whole := read(t, chunks[0]+chunks[1])
	first := builder.Build(read(t, chunks[0]))
	second := builder.Build(read(t, chunks[1]))
	for _, at := range []float64{0, 1.5, 2, 2.5, 3, 5} {
		poses := make([]scene.Pose, s.Player.Index)
		for _, e := range append(first.Tracks, second.Tracks...) {
			if e.T <= at {
				poses[e.Body].Offset = e.Offset.Add(e.Velocity.Mul(at - e.T))
			}
		}
		for _, e := range append(first.Appearances, second.Appearances...) {
			if e.T <= at {
				poses[e.Body].IsGone = e.IsGone
				poses[e.Body].IsAlternate = e.IsAlternate
			}
		}
		if want := whole.FrameAt(s, at).Poses[:len(poses)]; !slices.Equal(poses, want) {
			t.Errorf("at %g: got %v, want %v", at, poses, want)
		}
	}
	fixture.SameLines(t, fmt.Sprint(first.Switches, second.Switches), "[] [{2 2 false}]")
}

func TestAPivotMovesNothing(t *testing.T) {
	for game, origin := range map[level.Game]string{level.Quake: "[32,0,0]", level.Source: "[0,0,0]"} {
		m := fixture.Map(t, fixture.Entities("func_button origin=32,0,0 @0"))
		m.Game = game
		run := read(t, `"t":0,"event":"track","id":0,"origin":`+origin)
		if pose := run.FrameAt(stage.Scene(t, m, scene.Options{}), 0).Poses[0]; pose.Offset != (geom.Vec{}) {
			t.Errorf("%v: the button is moved by %v", game, pose.Offset)
		}
	}
}
