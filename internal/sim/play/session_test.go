package play_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

var settings = sim.Settings{Skill: 1, Gravity: sim.DefaultGravity}

// run plays commands that stand between semicolons, and returns the failures and the error.
func run(t *testing.T, m *level.Map, commands string, out play.Output) (faults []string) {
	t.Helper()
	parsed, err := play.Parse(diag.Pos{File: "f", Line: 1}, strings.ReplaceAll(commands, ";", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	out.Warn = func(err error) { faults = append(faults, err.Error()) }
	out.Fail = out.Warn
	if out.Event == nil {
		out.Event = func(record.Event) error { return nil }
	}
	if _, err := play.Run(m, builtin.New(nil), settings, parsed, out); err != nil {
		out.Warn(err)
	}
	return faults
}

func doorAndLampLevel(t *testing.T) *level.Map {
	return fixture.Map(t, fixture.Entity("worldspawn"),
		fixture.Entity("trigger_once target=door delay=1 message=Open\\nup\x1b", fixture.Cube()),
		fixture.Entity("func_door targetname=door target=lamp wait=-1", fixture.Cube()),
		fixture.Entity("light targetname=lamp"), fixture.Entity("light targetname=lamp spawnflags=512"))
}

func TestExpectations(t *testing.T) {
	//nolint:lll // a table
	for commands, want := range map[string]string{
		"fire door;expect func_door event=move;expect none event=move":                     "",
		"fire door;expect event=use;also event=light;also none event=stop":                 "",
		"touch (trigger_*);wait 2;expect state (targetname=door) origin.x=56;also gone #1": "",
		"use #1;wait 2;expect event=use id=1;also func_door event=stop":                    "",
		"expect state (light) on=true":                                                     "",
		"wait 1;expect event=move":                                                         "f:2:8: expected event=move, but nothing has happened since the start",
		"fire door;wait 1;expect event=stop id=2 origin.x=64": "f:3:8: expected event=stop id=2 origin.x=64, but the nearest event since the start is: " +
			`#2 func_door t=0.556 event=stop origin="56 0 0" targetname=door`,
		"touch #1;wait 2;expect text=Opne*": "f:3:8: expected text=Opne*, but the nearest event since the start is: " +
			`#1 trigger_once t=1 event=message text="Open\nup\u001b"`,
		"fire door;expect event=use;expect event=move": "f:3:8: expected event=move, but nothing has happened since the expect on line 2; " +
			`a match at t=0 came before that expect, and "also" would see it`,
		"fire lamp;expect none on=false":               "f:2:8: expected none of on=false, but this happened: #3 light t=0 event=light on=false targetname=lamp",
		"expect state #2 origin.x>0":                   `f:1:8: expected origin.x>0, but the state is: #2 func_door t=0 event=state origin="0 0 0" targetname=door`,
		"touch #1;wait 1;expect state #1 *":            "f:3:8: expected *, but #1 trigger_once is gone",
		"expect state #4 *":                            "f:1:8: expected *, but the level has loaded without #4 light",
		"expect gone #1":                               `f:1:8: expected #1 trigger_once to be gone, but the state is: #1 trigger_once t=0 event=state origin="0 0 0"`,
		"fire door;also none event=move":               "f:2:6: also must come straight after an expect, whose events it looks at",
		"fire door;expect #2 event=move;also #3 by=#2": "",
		"expect none event=move # why":                 "f:1:8: a comment needs a line of its own",
		"expect none event=mesage":                     `f:1:8: there is no event "mesage"; did you mean "message"?`,
		"expect state player helth!=1":                 `f:1:8: no event has a field "helth"; did you mean "health"?`,
		"expect none func_dor or targetname=dor":       `f:1:8: nothing in test.map is of the class "func_dor"; did you mean "func_door"?`,
		"expect none targetname=dor":                   `f:1:8: nothing in test.map is named "dor"; did you mean "door"?`,
		"expect none monstr_*":                         `f:1:8: nothing in test.map is of the class "monstr_*"`,
		"expect none event~^mvoe":                      `f:1:8: there is no event "^mvoe"`,
		"expect none origin.w>0":                       "f:1:8: origin has no part \"w\"; a vector has x, y and z",
		"expect none func_* or event=mo* or pl*":       "",
		"damage player 999;touch #1":                   "f:2:7: the player is dead or has left the level, so in the game he could not touch this",
		"expect *;touch (func_plat)":                   "f:2:7: nothing in test.map matches (func_plat)",
		"expect *;give item_kye1":                      `f:2:6: cannot give "item_kye1"; did you mean "item_key1"?`,
		"place 32 32 32":                               "f:1:7: there the player is stuck in #2 func_door; his origin is 24 above his feet",
	} {
		if got := strings.Join(run(t, doorAndLampLevel(t), commands, play.Output{}), "\n"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", commands, got, want)
		}
	}
}

func TestTimeline(t *testing.T) {
	var text strings.Builder
	timeline := &play.Timeline{Out: &text}
	run(t, doorAndLampLevel(t), "fire lamp;touch #1;wait 2;expect event=stop;also gone #2",
		play.Output{Event: timeline.Event, Timeline: timeline})
	const want = `
  0.000  > fire lamp
  0.000    #3 light (lamp) is used by player
  0.000      #3 light (lamp) goes off
  0.000  > touch #1
  0.097  #1 trigger_once is removed
  1.000  #1 trigger_once ends its delay
  1.000    #1 trigger_once shows "Open\nup\u001b"
  1.000    #2 func_door (door) is used by #1
  1.000      #2 func_door (door) moves to 56 0 0
  1.000      #3 light (lamp) is used by #2
  1.000        #3 light (lamp) goes on
  1.569  #2 func_door (door) stops at 56 0 0
  2.000  > expect event=stop: ok
  2.000  > also gone #2: FAILED
`
	if diff := cmp.Diff(want[1:], text.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// eachLevel runs a subtest for each of the project's levels, with its play file.
func eachLevel(t *testing.T, test func(t *testing.T, m *level.Map, commands string)) {
	for _, path := range fixture.PlayableMaps(t) {
		name := strings.TrimSuffix(path, ".map")
		t.Run(name[strings.LastIndexAny(name, `/\`)+1:], func(t *testing.T) {
			test(t, fixture.Map(t, fixture.Read(t, path)), fixture.Read(t, name+".play"))
		})
	}
}

func TestEveryMachineWorks(t *testing.T) {
	eachLevel(t, func(t *testing.T, m *level.Map, commands string) {
		if !strings.Contains(commands, "\nexpect ") {
			t.Error("the play file expects nothing")
		}
		for _, fault := range run(t, m, commands, play.Output{}) {
			t.Error(fault)
		}
	})
}

// A reader who has only the track events knows where everything is at any tick.
func TestTracksReplayTheRun(t *testing.T) {
	eachLevel(t, func(t *testing.T, m *level.Map, commands string) {
		var probed strings.Builder
		for line := range strings.Lines(commands) {
			if !strings.HasPrefix(line, "also ") {
				probed.WriteString(line + "state\n")
			}
		}
		tracks := map[record.EntityRef]record.Event{}
		last := record.Event{}
		run(t, m, probed.String()+strings.Repeat("move 0.1 forward=300 side=100 jump;state;", 20),
			play.Output{Track: true, Event: func(e record.Event) error {
				if e.T < last.T {
					t.Fatalf("%+v comes after %+v", e, last)
				}
				last = e
				switch e.Event {
				case record.EventTrack:
					tracks[e.ID] = e
				case record.EventState:
					track, known := tracks[e.ID]
					if !known {
						t.Fatalf("#%d has no track", e.ID)
					}
					at := *track.Origin
					if track.Velocity != nil {
						at = at.Add(track.Velocity.Mul(math.Round((e.T-track.T)*sim.TicksPerSecond) / sim.TicksPerSecond))
					}
					if at.Sub(*e.Origin).Len() > 0.26 || e.Yaw != nil && *e.Yaw != *track.Yaw {
						t.Fatalf("at %v #%d is at %v, and its track says %v", e.T, e.ID, e.Origin, at)
					}
				}
				return nil
			}})
		if last.Event != record.EventEnd {
			t.Errorf("the run ends with %s", last.Event)
		}
	})
}
