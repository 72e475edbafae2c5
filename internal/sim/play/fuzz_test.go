package play_test

import (
	"errors"
	"io"
	"math"
	"testing"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

// FuzzPlay reads a play file and runs it on the demo level, for up to ten seconds.
func FuzzPlay(f *testing.F) {
	f.Add("move 1 yaw=90 jump\nshoot 1 2\ndamage (func_button or 'b)') 3\nexpect state #1 origin.z>1\nalso none x")
	f.Add("place 0 0 1e9 5\r\ngive weapon_grenadelauncher\rshoot 0 90 weapon_grenadelauncher\n# a\n" +
		"move 0.5 up=1e9 side=-3 pitch=7\nstate player")
	f.Add("fire \"gate\"\nuse #4\ntouch (item_*)\ninput !player AddOutput origin 1 2 3\noutput #2 OnPressed\nwait 1\n" +
		"expect gone player")
	m := fixture.Demo(f)
	f.Fuzz(func(t *testing.T, text string) {
		commands, err := play.Parse(diag.Pos{File: "f", Line: 1}, text)
		if fault, placed := errors.AsType[*diag.Error](err); err != nil && (!placed || fault.File != "f" || fault.Line < 1) {
			t.Fatalf("%v has no place", err)
		}
		// The encoder refuses a number that is not finite.
		records := record.NewEncoder(io.Discard)
		timeline := &play.Timeline{Out: io.Discard}
		out := play.Output{Warn: func(error) {}, Fail: func(error) {}, Timeline: timeline, Track: true,
			Event: func(e record.Event) error {
				if err := errors.Join(records.Event(e), timeline.Event(e)); err != nil {
					t.Fatal(err)
				}
				if e.T > 10 {
					return io.EOF
				}
				return nil
			}}
		// With no target the patrol goes on, and so there are events until the time is up.
		_, err = play.Run(m, builtin.New(nil), sim.Settings{Gravity: sim.DefaultGravity, NoTarget: true}, commands, out)
		if _, placed := errors.AsType[*diag.Error](err); err != nil && !placed && !errors.Is(err, io.EOF) {
			t.Fatalf("%v has no place", err)
		}
	})
}

// FuzzMoveLine checks that the line which is written for a Move does just what the Move does.
func FuzzMoveLine(f *testing.F) {
	f.Add(uint8(7), 90.5, -1e-7, 400.0, true)
	m := fixture.Map(f, fixture.Entity("worldspawn", fixture.Floor()), fixture.Entity("info_player_start origin=0,0,24"))
	f.Fuzz(func(t *testing.T, ticks uint8, yaw, pitch, forward float64, jump bool) {
		if sum := math.Abs(yaw) + math.Abs(pitch) + math.Abs(forward); math.IsNaN(sum) || sum > 1e9 {
			return
		}
		move := play.Move{Cmd: sim.UserCmd{Forward: forward, Jump: jump}, Yaw: &yaw, Pitch: &pitch}
		commands, err := play.Parse(diag.Pos{File: "f", Line: 1}, move.Line(int(ticks)))
		if err != nil {
			t.Fatal(err)
		}
		w, err := play.Run(m, builtin.New(nil), sim.Settings{}, commands,
			play.Output{Event: func(record.Event) error { return nil }})
		angles := w.Player().Angles
		if err != nil || w.Ticks() != int(ticks) || w.Client.Cmd != move.Cmd || angles != move.AnglesAfter(angles) {
			t.Errorf("%s gives %d ticks of %+v at %v, and %v", move.Line(int(ticks)), w.Ticks(), w.Client.Cmd, angles, err)
		}
	})
}
