package sim_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

var toySettings = sim.Settings{Gravity: sim.DefaultGravity}

// toyLevel has a coin (#1) east of the player, a lift (#2) to the north, an exit (#3) beyond the coin, and a
// statue to the west.
func toyLevel(t *testing.T) *level.Map {
	return fixture.Map(t,
		fixture.Entity("worldspawn", fixture.Room(512, 256)...),
		fixture.Entity("toy_coin origin=128,0,24"),
		fixture.Entity("toy_lift targetname=lift rise=96", fixture.Box("wall", -32, 96, 0, 32, 160, 8)),
		fixture.Entity("trigger_changelevel map=next", fixture.Box("trigger", 256, -64, 0, 320, 64, 64)),
		fixture.Entity("toy_statue origin=-128,0,24"))
}

// playToy runs commands, between semicolons, in the toy game. Their expectations must hold.
func playToy(t *testing.T, commands string) (*sim.World, error) {
	t.Helper()
	parsed, err := play.Parse(diag.Pos{File: "commands", Line: 1}, strings.ReplaceAll(commands, ";", "\n"))
	must(t, err)
	report := func(err error) { t.Error(err) }
	out := play.Output{Event: func(record.Event) error { return nil }, Warn: report, Fail: report, Track: true}
	return play.Run(toyLevel(t), &toyGame{}, toySettings, parsed, out)
}

func TestASecondGamePlaysOnTheSamePhysics(t *testing.T) {
	for _, commands := range []string{
		"move 1.2 forward=320; expect event=pickup id=1; also event=exit id=3; also state player value=1; also gone #1",
		"touch #3; expect none event=exit; touch #1; touch #3; expect event=exit",
		"place 0 128 40; wait 3; expect event=stop id=2 origin.z=96; also state player origin.z>127 origin.z<129",
		"move 2 yaw=180 forward=320; expect state player origin.x>-97 origin.x<-95",
		"wait 4.9; expect none event=wake; wait 0.2; expect event=wake",
		"fire lift; wait 1; expect state #2 origin.z>63 origin.z<65",
		// The level has run two long frames and 58 ticks before the player enters.
		"wait 1; expect state player amount=132",
	} {
		_, err := playToy(t, commands)
		must(t, err)
	}
}

func TestAGameWithoutInputsRefusesThem(t *testing.T) {
	if _, err := playToy(t, "input #2 Open"); err == nil || !strings.Contains(err.Error(), "no inputs or outputs") {
		t.Errorf("got %v", err)
	}
}

func TestACloneHasItsOwnCopyOfTheGame(t *testing.T) {
	original, err := playToy(t, "")
	must(t, err)
	clone := original.Clone()
	run := func(w *sim.World) []record.Event {
		must(t, w.Fire("lift"))
		w.Client.Cmd.Forward = sim.MaxSpeed
		events := wait(t, w, 2*sim.TicksPerSecond)
		return append(events, w.StateEvent(w.Player()))
	}
	want := run(original)
	if diff := cmp.Diff(want, run(clone)); diff != "" || len(want) != 4 {
		t.Errorf("%d events; (-original +clone):\n%s", len(want), diff)
	}
}

func TestASecondGameIsExportedAsAMap(t *testing.T) {
	w, err := playToy(t, "touch #1; fire lift; wait 2")
	must(t, err)
	m := mapexport.Map(w)
	lift := m.Entities[1]
	if bottom := new(level.BrushBuilder).Bounds(m, lift).Min[2]; lift.Class() != "toy_lift" || bottom != 96 {
		t.Errorf("after the world comes a %s at the height %v", lift.Class(), bottom)
	}
}

// flatHulls is a geometry without brushes, as a compiled level's is: a floor at the height 0, which knows only the
// three hulls.
type flatHulls struct {
	t        *testing.T
	contents level.Contents
}

func (h flatHulls) WorldModel() *sim.Model {
	bounds := geom.Box{Min: geom.Vec{-4096, -4096, -64}, Max: geom.Vec{4096, 4096, 0}}
	return &sim.Model{Solids: flatHulls{h.t, level.ContentsSolid}, Liquids: flatHulls{h.t, 0}, Bounds: bounds}
}

func (flatHulls) ModelOf(*level.Entity) *sim.Model { return nil }
func (flatHulls) TakeWarnings() []error            { return nil }
func (flatHulls) SweepsAnyBox() bool               { return false }

func (flatHulls) Spans(spans []geom.Span, _ geom.Sweep) []geom.Span { return spans }

func (h flatHulls) Contents(p geom.Vec) level.Contents {
	if p[2] < 0 {
		return h.contents
	}
	return 0
}

func (h flatHulls) Trace(s geom.Sweep) geom.Hit {
	if width := math.Round(s.Box.Size()[0]); width != 0 && width != 32 && width != 64 {
		h.t.Errorf("a box %v wide is no hull", width)
	}
	height := s.Box.Min[2]
	if h.contents == 0 || height+s.Delta[2] > 0 {
		return geom.Hit{Fraction: 1}
	}
	return geom.Hit{Fraction: max(height-geom.StopDistance, 0) / -s.Delta[2], Normal: geom.Vec{2: 1}}
}

func TestTheBuiltInGamePlaysOnHullsWithoutBrushes(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`
		worldspawn
		info_player_start origin=0,0,100
		item_shells origin=200,0,50
		monster_ogre origin=0,500,60`))
	w, err := sim.Start(m, flatHulls{t: t}, builtin.New(nil), toySettings)
	must(t, err)
	w.Client.Cmd.Forward = sim.MaxSpeed
	pickups := ticksOf(wait(t, w, 2*sim.TicksPerSecond), record.EventPickup)
	ogre, _ := w.EntityOf(m.Entities[3])
	for _, e := range []*sim.Entity{w.Player(), ogre} {
		if !e.OnGround() || math.Round(e.Origin[2]) != 24 {
			t.Errorf("%s is at %v", e, e.Origin)
		}
	}
	if len(pickups) != 1 {
		t.Errorf("items are picked up in the ticks %v", pickups)
	}
}

func TestTheSolverPlaysASecondGame(t *testing.T) {
	m := toyLevel(t)
	options := solve.Options{Game: &toyGame{}, Settings: toySettings, Warn: func(err error) { t.Error(err) }}
	answer, err := solve.Solve(t.Context(), wiring.New(m, classes.NewCatalog(nil, nil)), options)
	must(t, err)
	if answer.Finding != nil {
		t.Fatal(answer.Finding.Message)
	}
	_, err = playToy(t, answer.Route+"\nalso event=pickup id=1")
	must(t, err)
}
