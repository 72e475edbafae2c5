package sim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

func must(t rapid.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func start(t rapid.TB, m *level.Map) *sim.World {
	t.Helper()
	return startWith(t, m, sim.Settings{Skill: 1, Gravity: sim.DefaultGravity})
}

func startWith(t rapid.TB, m *level.Map, settings sim.Settings) *sim.World {
	t.Helper()
	w, err := sim.Start(m, brushmodel.New(m), builtin.New(nil), settings)
	must(t, err)
	return w
}

// wait runs some ticks, and returns the pending events.
func wait(t rapid.TB, w *sim.World, ticks int) []record.Event {
	t.Helper()
	for range ticks {
		must(t, w.Tick())
	}
	events, _ := w.TakeEvents()
	return events
}

// A copy must do just what the original would have, whatever the original does next.
func TestACloneRunsOnByItself(t *testing.T) {
	m := fixture.Map(t, fixture.Text(t, fixture.Demo(t)),
		fixture.Entity("trigger_multiple target=seals delay=0.7 message=Late"),
		fixture.Entity("trigger_once killtarget=gate delay=1"))
	touches := rapid.SliceOfN(rapid.SampledFrom(slices.Concat(m.Entities[:13], m.Entities[len(m.Entities)-2:])), 1, 12)
	play := func(t *rapid.T, w *sim.World, touched []*level.Entity) (events []record.Event) {
		for _, source := range touched {
			if e, _ := w.EntityOf(source); e != nil {
				must(t, w.Touch(e.Ref))
			}
			w.Player().Angles[1] = float64(40 * source.ID)
			w.Client.Cmd = sim.UserCmd{Forward: 400}
			events = append(events, wait(t, w, 20)...)
		}
		w.EmitStates()
		return append(events, wait(t, w, 0)...)
	}
	fixture.Check(t, func(t *rapid.T) {
		first := touches.Draw(t, "first")
		then := touches.Draw(t, "then")
		original := start(t, m)
		control := start(t, m)
		play(t, original, first)
		play(t, control, first)
		clone := original.Clone()
		play(t, original, touches.Draw(t, "aside"))
		if diff := cmp.Diff(play(t, control, then), play(t, clone, then)); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	})
}

// ticksOf returns the ticks in which the events of one kind have happened.
func ticksOf(events []record.Event, kind record.EventKind) (ticks []int) {
	for _, e := range events {
		if e.Event == kind {
			ticks = append(ticks, int(e.T*sim.TicksPerSecond+0.5))
		}
	}
	return ticks
}

func TestAPusherLosesTheRestOfItsTick(t *testing.T) {
	// The move lasts 14.4 ticks and the wait 21.6, so they take 15 and 22.
	w := start(t, fixture.Map(t, fixture.Entity("func_door targetname=a speed=280 wait=0.3", fixture.Cube())))
	must(t, w.Fire("a"))
	got := ticksOf(wait(t, w, 72), record.EventStop)
	want := []int{14, 14 + 22 + 15}
	if !slices.Equal(got, want) {
		t.Errorf("it stops in ticks %v, want %v", got, want)
	}
}

func TestAChainOfDelaysDoesNotDrift(t *testing.T) {
	w := start(t, fixture.Map(t, fixture.Entity("trigger_relay targetname=a target=a delay=0.31")))
	must(t, w.Fire("a"))
	// 90 delays are 2008.8 ticks.
	if got := ticksOf(wait(t, w, 2020), record.EventUse); len(got) != 91 || got[90] != 2008 {
		t.Errorf("got uses in ticks %v", got)
	}
}

func TestTheArrayCanGrowDuringAFiring(t *testing.T) {
	const relays = 500
	w := start(t, fixture.Map(t, strings.Repeat(fixture.Entity("trigger_once targetname=a message=Hi delay=0.5"), relays)))
	must(t, w.Fire("a"))
	events := wait(t, w, 72)
	shown := len(ticksOf(events, record.EventMessage))
	removed := len(ticksOf(events, record.EventRemove))
	if shown != relays || removed != relays {
		t.Errorf("got %d messages and %d removals, want %d of each", shown, removed, relays)
	}
}

func TestKeysAreReadAsTheEngineReadsThem(t *testing.T) {
	m := fixture.Map(t, `{"classname" "info_notnull" "origin" "1  2 3" "angles" "10 20 30" "angle " "45deg"
		"targetname" "a\nb\tc" "health" "1e300"}`)
	e, _ := start(t, m).EntityOf(m.Entities[0])
	got := []any{e.Origin, e.Angles, e.TargetName.Text, e.Health}
	want := []any{geom.Vec{1, 0, 2}, geom.Vec{0, 45, 0}, "a\nb\\c", 1e9}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The index must find just what a search of every entity finds, through any
// number of moves and new trees.
func TestTheIndexLosesNothing(t *testing.T) {
	m := fixture.Map(t, strings.Repeat(fixture.Entity("trigger_multiple", fixture.Cube()), 20))
	place := rapid.Custom(func(t *rapid.T) (p geom.Vec) {
		for k := range p {
			p[k] = float64(rapid.IntRange(-200, 200).Draw(t, "x"))
		}
		return p
	})
	fixture.Check(t, func(t *rapid.T) {
		w := start(t, m)
		for range 20 {
			e, _ := w.EntityOf(rapid.SampledFrom(m.Entities).Draw(t, "entity"))
			if e != nil && rapid.IntRange(0, 9).Draw(t, "fate") == 0 {
				w.Remove(e)
			} else if e != nil {
				w.Link(e, place.Draw(t, "to"))
			}
			probe := geom.BoxAround(place.Draw(t, "from"), place.Draw(t, "to"))
			var want []sim.Ref
			for e := range w.After(sim.Player) {
				if e.Bounds().Grown(geom.Vec{1, 1, 1}).Touches(probe) {
					want = append(want, e.Ref)
				}
			}
			for range rapid.SampledFrom([]int{1, 700}).Draw(t, "searches") {
				if got := w.EntitiesInBox(probe); !slices.Equal(got, want) {
					t.Fatalf("got %v, want %v", got, want)
				}
			}
		}
	})
}

// However the player runs and jumps about the demo level, the player never ends up outside the level or in a wall.
func TestThePlayerNeverEntersAWall(t *testing.T) {
	fresh := start(t, fixture.Demo(t))
	bounds := new(level.BrushBuilder).Bounds(fresh.Map, fresh.Map.World())
	fixture.Check(t, func(t *rapid.T) {
		w := fresh.Clone()
		for range 12 {
			w.Player().Angles[1] = rapid.Float64Range(0, 360).Draw(t, "yaw")
			w.Client.Cmd = sim.UserCmd{
				Forward: 400,
				Side:    rapid.Float64Range(-400, 400).Draw(t, "side"),
				Jump:    rapid.Bool().Draw(t, "jump"),
			}
			wait(t, w, 50)
			at := w.Player().Origin
			if w.PlayerTrappedIn() != nil || !bounds.Contains(at) || w.PointContents(at) == level.ContentsSolid {
				t.Fatalf("the player is at %v", at)
			}
		}
	})
}

func TestTheSeedDecidesAllRandomness(t *testing.T) {
	patrol := func(seed int64) []record.Event {
		w := startWith(t, fixture.Demo(t), sim.Settings{Gravity: sim.DefaultGravity, NoTarget: true, Seed: seed})
		return wait(t, w, 60*sim.TicksPerSecond)
	}
	if first := patrol(1); !cmp.Equal(first, patrol(1)) || cmp.Equal(first, patrol(2)) {
		t.Error("want the same events from the same seed, and others from another")
	}
}

func TestRealMapsIdle(t *testing.T) {
	for _, path := range append(fixture.Corpus(t, "id1/*.map"), fixture.Corpus(t, "librequake/*.map")...) {
		m := fixture.Map(t, fixture.Read(t, path))
		for skill := range 4 {
			w := startWith(t, m, sim.Settings{Skill: skill, Gravity: sim.DefaultGravity})
			if _, warnings := w.TakeEvents(); len(warnings) > 0 {
				t.Errorf("%s: %v", path, warnings)
			}
			wait(t, w, 60*sim.TicksPerSecond)
			w.EmitStates()
			if len(wait(t, w, 0)) < 10 {
				t.Errorf("%s has next to nothing in it", path)
			}
		}
	}
}

func BenchmarkTick(b *testing.B) {
	for w := start(b, fixture.Demo(b)); b.Loop(); {
		must(b, w.Tick())
	}
}

func BenchmarkIdleRealMap(b *testing.B) {
	m := fixture.Map(b, fixture.Read(b, fixture.Corpus(b, "id1/e1m1.map")[0]))
	w := startWith(b, m, sim.Settings{Skill: 1, Gravity: sim.DefaultGravity, NoTarget: true})
	for b.Loop() {
		wait(b, w, sim.TicksPerSecond)
	}
}

func BenchmarkClone(b *testing.B) {
	for w := start(b, fixture.Demo(b)); b.Loop(); {
		w.Clone()
	}
}

func TestAHandleFromALargerCloneResolvesToNothing(t *testing.T) {
	w := start(t, fixture.Map(t, strings.Repeat(fixture.Entity("trigger_relay targetname=a delay=1"), 40)))
	clone := w.Clone()
	must(t, clone.Fire("a"))
	timer := clone.At(sim.Ref(clone.Slots() - 1))
	if e := w.Resolve(timer.Handle()); e != nil || !timer.Helper {
		t.Errorf("the clone's last entity is %s, and its handle gives %v", timer, e)
	}
}
