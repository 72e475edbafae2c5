package doomscript_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/compile"
	"mappipe/internal/script/doomscript/scan"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

// run runs a program in an empty world until it finishes, and returns what it prints.
func run(t rapid.TB, program *code.Program) (printed string, warnings []error, err error) {
	s, err := play.Start(fixture.Map(t, fixture.Entity("worldspawn")), builtin.New(program), sim.Settings{}, play.Output{
		Event: func(e record.Event) error {
			if e.Event == record.EventPrint {
				printed += *e.Text
			}
			return nil
		},
		Warn: func(err error) { warnings = append(warnings, err) },
	})
	if err == nil {
		err = s.RunUntilScriptEnds()
	}
	return printed, warnings, err
}

func TestPrograms(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.script")
	if len(paths) == 0 {
		t.Fatal("there are none")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			program, err := compile.Files([]string{path}, scan.IncludePath{Read: func(path string) (string, error) {
				text, err := os.ReadFile(path)
				return string(text), err
			}}, func(err error) { t.Error(err) })
			if err != nil {
				t.Fatal(err)
			}
			if printed, _, err := run(t, program); err != nil || printed != "ok" {
				t.Errorf("it prints %q, and ends with %v", printed, err)
			}
		})
	}
}

func TestRunTimeErrors(t *testing.T) {
	var strings600 string
	for i := range 600 {
		strings600 += fmt.Sprintf("string s%d; ", i)
	}
	//nolint:lll // a table
	for text, want := range map[string]string{
		"void main() { while (1) ; }":                                                                                      "5,000,000 instructions without a wait",
		"void main() { string s; while (1) s = s + s + \"x\"; }":                                                           "5,000,000 instructions without a wait",
		"void main() { while (1) $gone.wait(1); }":                                                                         "use sys.wait",
		"void main() { while (1) sys.print(\"\"); }":                                                                       "250000 events in one tick",
		"void main() { main(); }":                                                                                          "calls nest deeper than the limit of 64",
		"void main() { thread main(); }":                                                                                   "1000 deep",
		"void f() { sys.pause(); } void main() { while (1) thread f(); }":                                                  "limit of 100000 threads",
		"void main() { while (1) sys.spawn(\"info_notnull\"); }":                                                           "more entities than the map has",
		"void main() { float i; while (1) $world.setKey(i++, 1); }":                                                        "limit of 1024 keys",
		"void main() { " + strings600 + "main(); }":                                                                        "limit of 256 KiB",
		"void f() { sys.onSignal(0, $world, \"f\"); sys.pause(); } void main() { while (1) thread f(); }":                  "limit of 1024 listeners",
		"void f() { float i; while (i < 50) sys.setSpawnArg(i++, 1); sys.pause(); } void main() { while (1) thread f(); }": "500000 keys are set in all",
		"void f() { return; " + strings.Split(strings600, "string s400")[0] + "} void main() { while (1) f(); }":           "5,000,000 instructions without a wait",
		"void main() { sys.assert(1); sys.assert(0); }":                                                                    "the assertion fails",
		"scriptEvent void e(); void main() { $world.e(); }":                                                                "mapsim does not have it",
		"void main() { sys.onSignal(10, $world, \"main\"); }":                                                              "there is no signal 10",
		"namespace n { void f() {} } void main() { sys.onSignal(0, $world, \"f\"); }":                                      `did you mean "n::f"?`,
		"void f(float x) {} void main() { sys.onSignal(0, $world, \"f\"); }":                                               "cannot handle a signal",
		"void main() { $world.callFunction(\"f\"); }":                                                                      "has no object",
		"void main() { sys.spawn(\"func_wall\").speed(0); }":                                                               "speed must be above 0",
		"void main() { float n = 1e39; $player1.setOrigin('0 0 0' * n); }":                                                 "is not a number",
		"void main(float x) {}":                                                                                            "has no parameters",
		"void main() { sys.setSpawnArg(\"scriptobject\", \"x\"); sys.spawn(\"light_fluoro\"); }":                           `no object type "x"`,
		"void main() { sys.onSignal(SIG_TRIGGER, $world, \"main\"); sys.trigger($world); }":                                "1000 deep",
	} {
		if _, _, err := run(t, fixture.Script(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.90s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestAnErrorShowsTheCalls(t *testing.T) {
	printed, _, err := run(t, fixture.Script(t, `void fall(float n) {
		if (n == 0) sys.error("the ground");
		fall(n - 1);
	}
	void main() { sys.print("up"); sys.wait(1); fall(3); }`))
	const want = `in fall, at test.script:2|in fall, at test.script:3, 3 times|in main, at test.script:5|` +
		`in the thread "main", at t=1.014`
	fault, _ := errors.AsType[*diag.Error](err)
	if printed != "up" || fault == nil || strings.Join(fault.Notes, "|") != want {
		t.Errorf("got %q and %#v", printed, err)
	}
}

func TestARunEndsWhenNoThreadCanWake(t *testing.T) {
	//nolint:lll // a table
	for text, want := range map[string]string{
		"sys.pause();": "",
		`sys.onSignal(SIG_TOUCH, $world, "main"); sys.pause();`: "",
		"while (1) sys.wait(100);":                              "stopped at t=3600, the limit for a run with no commands, with main still going",
	} {
		_, warnings, err := run(t, fixture.Script(t, "void main() {"+text+"}"))
		got := fmt.Sprint(errors.Join(warnings...))
		if err != nil || !strings.HasPrefix(got, want) || want == "" && warnings != nil {
			t.Errorf("%s: got %s and %v", text, got, err)
		}
	}
}

// expression generates a random expression over the given leaves, and returns its text and its value.
func expression(t *rapid.T, leaf func(i int) (string, float32), depth int) (string, float32) {
	if depth == 0 || rapid.IntRange(0, 4).Draw(t, "ends") == 0 {
		return leaf(rapid.IntRange(0, 8).Draw(t, "leaf"))
	}
	op := rapid.SampledFrom(strings.Fields("+ - * & | < <= > >= == != && || ! ~ int neg")).Draw(t, "operator")
	x, a := expression(t, leaf, depth-1)
	y, b := expression(t, leaf, depth-1)
	truth, whole := code.FromBool, code.ToInt32
	value, isPrefix := map[string]float32{
		"!": truth(a == 0), "~": float32(^whole(a)), "int": float32(math.Trunc(float64(a))), "neg": -a,
	}[op]
	if isPrefix {
		return "(" + strings.Replace(op, "neg", "-", 1) + "(" + x + "))", value
	}
	return "(" + x + " " + op + " " + y + ")", map[string]float32{
		"+": a + b, "-": a - b, "*": a * b, "&": float32(whole(a) & whole(b)), "|": float32(whole(a) | whole(b)),
		"<": truth(a < b), "<=": truth(a <= b), ">": truth(a > b), ">=": truth(a >= b),
		"==": truth(a == b), "!=": truth(a != b),
		"&&": truth(a != 0 && b != 0), "||": truth(a != 0 || b != 0),
	}[op]
}

// The compiler folds constants, and rewrites instructions to store or to jump. None of that may change a value.
func TestAnExpressionHasOneValueHoweverItIsCompiled(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.SampledFrom([]float32{0, 1, -1, 2, 0.5, -2.75, 7}), 3, 3).Draw(t, "values")
		text, want := expression(t, func(i int) (string, float32) {
			constant := fmt.Sprint("(", values[2], ")")
			forms := []string{"local", "global", constant, "same(local)", "self.field", "(spare = global)"}
			return forms[i%6], values[[]int{0, 1, 2, 0, 2, 1}[i%6]]
		}, 4)
		printed, _, err := run(t, fixture.Script(t, fmt.Sprintf(`float global = %[2]v; float same(float x) { return x; }
			object o { float field; void init() {
				float local = %[1]v, spare, want = %[5]v; field = %[3]v;
				if (%[4]s) sys.print(1); else sys.print(0);
				sys.print(%[4]s == want);
				local = %[4]s;
				sys.print(local == want);
			} };
			void main() { sys.setSpawnArg("scriptobject", "o"); sys.spawn("info_notnull"); }`,
			values[0], values[1], values[2], text, want)))
		if err != nil || printed != fmt.Sprint(code.FromBool(want != 0))+"11" {
			t.Fatalf("%s is %v, but it prints %s, %v", text, want, printed, err)
		}
	})
}

// clockHost is a host that provides only the time.
type clockHost struct{ ticks *int }

func (c clockHost) CurrentTick() int               { return *c.ticks }
func (clockHost) Find(string) doomscript.Handle    { return 0 }
func (clockHost) CallEvent(*doomscript.Call) error { return nil }
func (clockHost) Remove(int)                       {}
func (clockHost) Warn(error)                       {}

// ticker returns a function that runs a script for one more tick.
func ticker(t testing.TB, text string) func() {
	program := fixture.Script(t, text)
	host := clockHost{new(0)}
	m := doomscript.New(program, sim.TicksPerSecond)
	if err := m.Start(host, program.FunctionNamed["main"]); err != nil {
		t.Fatal(err)
	}
	return func() {
		*host.ticks++
		if m.RunDue(host) != nil || m.Status() != doomscript.Scheduled {
			t.Fatal("the script has ended: ", m.RunDue(host))
		}
	}
}

//nolint:lll // a table
var workloads = map[string]string{
	"calls":   "float f(float n) { if (n < 2) return n; return f(n - 1) + f(n - 2); } void main() { while (1) { f(15); sys.waitFrame(); } }",
	"loops":   "void main() { float i, x; while (1) { for (i = 0; i < 1000; i++) { x += i * 0.25; if (x > 99) x -= 99; } sys.waitFrame(); } }",
	"vectors": "void main() { float i; vector v; while (1) { for (i = 0; i < 1000; i++) { v = sys.vecNormalize(v * 0.5 + '1 2 3'); } sys.waitFrame(); } }",
	"strings": "void main() { float i; string s; while (1) { for (i = 0; i < 100; i++) { s = sys.strRight(s + i / 7 + '1 2 3', 20); } sys.wait(0.01); } }",
	"threads": "void f() { sys.waitFrame(); } void main() { float i; while (1) { for (i = 0; i < 100; i++) thread f(); sys.waitFrame(); } }",
}

func TestRunningAllocatesNothing(t *testing.T) {
	for name, text := range workloads {
		tick := ticker(t, text)
		for range 100 {
			tick()
		}
		if count := testing.AllocsPerRun(20, tick); count > 0 {
			t.Errorf("%s: %v allocations in a tick", name, count)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	for name, text := range workloads {
		b.Run(name, func(b *testing.B) {
			for tick := ticker(b, text); b.Loop(); {
				tick()
			}
		})
	}
}

func FuzzRun(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.script")
	for _, path := range paths {
		f.Add(strings.Replace(fixture.Read(f, path), `#include "expect.h"`, fixture.Read(f, "testdata/expect.h"), 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, err := fixture.Compile(text, func(error) {})
		if err != nil {
			return
		}
		m := fixture.Map(t, fixture.Entity("worldspawn"))
		w, err := sim.Start(m, brushmodel.New(m), builtin.New(program), sim.Settings{})
		for err == nil && w.Ticks() < 400 && w.Script().ScriptSteps() < 1e6 {
			err = w.Tick()
		}
		if _, placed := errors.AsType[*diag.Error](err); err != nil && !placed {
			t.Fatalf("%v has no place", err)
		}
	})
}
