package mod_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/mod"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

var normal = sim.Settings{Skill: 1, Gravity: sim.DefaultGravity}

func newGame(t testing.TB, options mod.Options) *mod.Game {
	t.Helper()
	return mod.New(fixture.Progs(t), options)
}

// runCases plays test cases in the project's own mod.
func runCases(t *testing.T, cases []playtest.Case) {
	t.Helper()
	game := newGame(t, mod.Options{})
	for i := range cases {
		if cases[i].Mod == nil {
			cases[i].Mod = game
		}
	}
	playtest.RunCases(t, cases)
}

// onFloor returns a level of a floor, some entities from #1 on, and a start at 0 0.
func onFloor(t testing.TB, entities string) *level.Map {
	t.Helper()
	start := fixture.Entity("info_player_start origin=0,0,24")
	return fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), fixture.Entities(entities), start)
}

// timeline plays commands, between semicolons, and returns the events with each effect indented under its cause. Any
// warning or failed expectation fails the test.
func timeline(t *testing.T, m *level.Map, options mod.Options, commands string) (*sim.World, string) {
	t.Helper()
	parsed, err := play.Parse(diag.Pos{File: "commands", Line: 1}, strings.ReplaceAll(commands, ";", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	lines := "\n"
	w, err := play.Run(m, newGame(t, options), normal, parsed, play.Output{
		Event: func(e record.Event) error {
			lines += strings.Repeat("  ", e.Depth) + play.Sentence(&e) + "\n"
			return nil
		},
		Warn: func(err error) { t.Error(err) },
		Fail: func(err error) { t.Error(err) },
	})
	if err != nil {
		t.Fatal(err)
	}
	return w, lines
}

func TestEveryOpcodeAndBuiltin(t *testing.T) {
	w, got := timeline(t, fixture.ModMap(t, "tests"), mod.Options{Profile: true}, "fire opcodes; fire builtins")
	fixture.SameLines(t, got, `
#2 test_opcodes (opcodes) is used by player
  report_checks prints "opcodes: 29 checks pass"
#3 test_builtins (builtins) is used by player
  test_output prints "one line in pieces"
  test_output prints "for a developer"
  test_output prints "from the re-release"
  #3 test_builtins (builtins) shows "midscreen"
  #3 test_builtins (builtins) shows "$qc_key"
  test_output prints "frags 3"
  #3 test_builtins (builtins) plays vault/test.wav
  player plays vault/local.wav
  #3 test_builtins (builtins) sets light style 1 to "az"
  #3 test_builtins (builtins) is the camera, at 0 0 40
  #3 test_builtins (builtins) plays the music track 4
  #3 test_builtins (builtins) shows the caption "A caption"
  #3 test_builtins (builtins) begins the intermission
  #3 test_builtins (builtins) ends the game
  #3 test_builtins (builtins) awards the achievement "ACH_TESTED"
  #3 test_builtins (builtins) leads to the map first
  report_checks prints "builtins: 35 checks pass"
`)
	// The test of faults calls error and objerror.
	if left := w.Mod().(*mod.Game).UncalledBuiltins(); !slices.Equal(left, []int{10, 11}) {
		t.Errorf("the builtins %v have not been called", left)
	}
}

func TestTheVaultCanBeFinished(t *testing.T) {
	route := fixture.Read(t, filepath.Join(fixture.ModFolder(t), "maps", "vault.play"))
	if w, _ := timeline(t, fixture.ModMap(t, "vault"), mod.Options{}, route); !w.Client.Finished {
		t.Error("the player has not left the level")
	}
}

func TestFaultsStopTheGameWithItsStack(t *testing.T) {
	for _, c := range []struct{ keys, want, innermost string }{
		{"use=fault_error", `stops with the error "on purpose"`, "error"},
		{"use=fault_null_call", "calls a null function", "fault_null_call"},
		{"use=fault_world", "assigns to the world's field health", "fault_world"},
		{"use=fault_builtin", `calls the builtin #71, "missing_builtin"`, "missing_builtin"},
		{"use=fault_late_precache", `precaches "late.wav" after the level has loaded`, "precache_sound"},
		{"use=fault_model", `sets the model "test_fault", which it has not precached`, "setmodel"},
		{"use=fault_size", "sets a size whose mins are above its maxs", "setsize"},
		{"use=fault_entity aiment=900", "uses entity 900", "fault_entity"},
		{"use=fault_recursion", "overflows its stack: over the limit of 64 calls", "fault_recursion"},
		{"use=fault_loop", "is in a runaway loop: over the limit of 16777216 statements", "fault_loop"},
		{"use=fault_flood", "has too many entities: over the limit of 32000", "spawn"},
		{"use=fault_chatter", "does too much at once: over the limit of 100000 events", "bprint"},
		{"use=fault_traces", "does too much at once: over the limit of 100000000 steps", "fault_traces"},
	} {
		m := onFloor(t, "test_fault targetname=it "+c.keys)
		w, err := sim.Start(m, brushmodel.New(m), newGame(t, mod.Options{}), normal)
		if err != nil {
			t.Fatal(err)
		}
		fault, _ := errors.AsType[*diag.Error](w.Fire("it"))
		if fault == nil || !strings.HasPrefix(fault.Message, "#1 test_fault: the game "+c.want) {
			t.Errorf("%s: got %v", c.keys, fault)
			continue
		}
		stack := strings.Join(fault.Notes, "\n")
		if fault.Line != m.Entities[1].Line || !strings.HasPrefix(stack, "in "+c.innermost+" (") ||
			!strings.Contains(stack, "faults.qc)") || !strings.HasSuffix(stack, "of progs.dat, at t=0") {
			t.Errorf("%s: on line %d:\n%s", c.keys, fault.Line, stack)
		}
	}
}

func TestFaultsThatNeedNotStopTheGame(t *testing.T) {
	fault := func(name string) string { return fixture.Entity("test_fault targetname=it use=fault_" + name) }
	runCases(t, []playtest.Case{
		{
			Name: "objerror removes the entity", Entities: fault("objerror"), Commands: "fire it; expect event=remove id=1",
			WantDiagnostic: `warning test.map:12:1: #1 test_fault: the game removes it, with the error "on purpose"`,
		},
		{
			Name: "objerror stops id's engine", Entities: fault("objerror"), Commands: "fire it",
			Settings: sim.Settings{Engine: sim.Original}, WantDiagnostic: "error test.map:12:1",
		},
		{
			Name: "keep going", Entities: fault("error"), Commands: "fire it; wait 1; expect state player health=100",
			Settings: sim.Settings{KeepGoing: true}, WantDiagnostic: "warning test.map:12:1",
		},
		{
			Name: "a limit stops it all the same", Entities: fault("loop"), Commands: "fire it",
			Settings:       sim.Settings{KeepGoing: true, Engine: sim.Original},
			WantDiagnostic: "error test.map:12:1: #1 test_fault: the game is in a runaway loop: over the limit of 100000 ",
		},
	})
}

func TestProfile(t *testing.T) {
	w, _ := timeline(t, fixture.ModMap(t, "tests"), mod.Options{Profile: true}, "wait 1")
	var out strings.Builder
	if err := w.Mod().(*mod.Game).WriteProfile(&out); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	if got := strings.Fields(lines[1]); !slices.Equal(got[2:], []string{"72", "PlayerPostThink", "(player.qc)"}) {
		t.Errorf("got\n%s", &out)
	}
	// The empty function has one statement, and runs in the 60 frames before the player too.
	if !slices.ContainsFunc(lines, func(line string) bool {
		words := strings.Fields(line)
		return len(words) > 3 && words[0] == "132" && words[2] == "132" && words[3] == "StartFrame"
	}) {
		t.Errorf("got\n%s", &out)
	}
}

func startVault(t testing.TB, settings sim.Settings) *sim.World {
	t.Helper()
	m := fixture.ModMap(t, "vault")
	w, err := sim.Start(m, brushmodel.New(m), newGame(t, mod.Options{}), settings)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// A clone, and the world that it was cloned from, must each go on as a world that has never been cloned.
func TestClonesRunOnByThemselves(t *testing.T) {
	yaws := rapid.SliceOfN(rapid.Float64Range(-90, 90), 1, 5)
	run := func(w *sim.World, yaws []float64) (events []record.Event) {
		for _, yaw := range yaws {
			w.View()[1] = yaw
			w.Client.Cmd = sim.UserCmd{Forward: 200, Attack: yaw < 30, Jump: yaw > 45}
			w.Client.Impulse = 2
			if err := errors.Join(w.Fire("gate"), w.Give("weapon_rocketlauncher")); err != nil {
				t.Fatal(err)
			}
			events = append(events, playtest.Wait(t, w, 60)...)
		}
		w.EmitStates()
		return append(events, playtest.Wait(t, w, 0)...)
	}
	fixture.Check(t, func(rt *rapid.T) {
		settings := normal
		settings.Seed = rapid.Int64().Draw(rt, "seed")
		first, ours, theirs := yaws.Draw(rt, "first"), yaws.Draw(rt, "ours"), yaws.Draw(rt, "theirs")
		alone := func(then []float64) []record.Event {
			w := startVault(t, settings)
			run(w, first)
			return run(w, then)
		}
		w := startVault(t, settings)
		run(w, first)
		clone := w.Clone()
		if diff := cmp.Diff(alone(ours), run(w, ours)) + cmp.Diff(alone(theirs), run(clone, theirs)); diff != "" {
			rt.Error(diff)
		}
	})
}

func BenchmarkClone(b *testing.B) {
	w := startVault(b, normal)
	for b.Loop() {
		w.Clone()
	}
}

func BenchmarkOpcodes(b *testing.B) {
	m := fixture.ModMap(b, "tests")
	w, err := sim.Start(m, brushmodel.New(m), newGame(b, mod.Options{}), normal)
	for err == nil && b.Loop() {
		err = w.Fire("opcodes")
		w.TakeEvents()
		err = errors.Join(err, w.Tick())
	}
	if err != nil {
		b.Fatal(err)
	}
}
