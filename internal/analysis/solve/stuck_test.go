package solve_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

var (
	// pit is a floor with a gap that can be jumped, and that is too deep to climb out of.
	pit = all(ground(0, 512, 0), ground(672, 2048, 0))
	// ledge has the start 128 above the rest.
	ledge = all(ground(0, 400, 0), ground(400, 2048, -128))
	// closet is walled off in the south of the hall, from x=200 to 400, with its opening at the east end.
	closet = all(floor[0], block(200, -48, 0, 400, -32, 512), block(184, -128, 0, 200, -32, 512))
	// slam is a door that shuts for good once the player is past it.
	slam = door("targetname=slam spawnflags=1 wait=-1 speed=2000", 500) +
		slabEntity("trigger_once target=slam", 760, 770, 0, 512)
	// nearSlam is one that is slow enough for him to run back under it.
	nearSlam = door("targetname=slam spawnflags=1 wait=-1 speed=400", 500) +
		slabEntity("trigger_once target=slam", 580, 590, 0, 512)
)

func closetDoor(keys string) string {
	return fixture.Entity("func_door angle=-1 speed=900 "+keys, block(384, -128, 0, 400, -48, 512))
}

func lowDoor(keys string) string {
	return slabEntity("func_door angle=-1 "+keys, 1000, 1016, -128, 512)
}

// traps holds levels that can be finished, with a phrase for each finding. It starts with the severity and the entry.
//
//nolint:lll // a table
var traps = []scene{
	{name: "a pit", brushes: pit, entities: all(exit(0)), phrases: all("error walk #0 on normal, after he drops from 523 6 24, no way leads on from")},
	{name: "two pits", brushes: all(ground(0, 512, 0), ground(672, 1200, 0), ground(1360, 2048, 0)), entities: all(exit(0)), phrases: all("error walk #0", "error leap #0")},
	{name: "a pit behind a railing", brushes: all(ground(0, 512, 0), ground(672, 2048, 0), block(512, -128, -512, 672, 0, 0),
		block(496, 0, 0, 512, 128, 36), block(672, 0, 0, 688, 128, 36), block(496, -16, 0, 688, 0, 36)), entities: all(exit(0)), phrases: all("error leap #0")},
	{name: "a pit with rockets in it", brushes: pit, entities: all(pointEntity("weapon_rocketlauncher", 600, 90, -500), exit(0)), phrases: all("warning walk #0")},
	{name: "a well", brushes: append(all(pool("water", 512, 672, -200)), pit...), entities: all(exit(0)), phrases: all("walk #0")},
	{name: "a pit whose lift works once", brushes: pit, phrases: all("#2"), entities: all(
		fixture.Entity("func_door angle=-1 lip=-496 speed=400 wait=3 targetname=up", block(512, -128, -520, 600, -40, -504)),
		fixture.Entity("trigger_once target=up", block(530, -110, -504, 580, -60, -480)), exit(0))},
	{name: "a timed door that opens once", brushes: floor, entities: all(door("targetname=t wait=3 speed=900", 1000), slabEntity("trigger_once target=t", 800, 810, 0, 512), exit(0)),
		phrases: all("error walk #2 on normal, after he goes through the trigger #3 and the door #2 shuts, the trigger #3 does not work again")},
	{name: "a timed door whose other button is too far", brushes: floor, phrases: all("warning walk #2"), entities: all(
		door("targetname=t wait=1 speed=2000", 1700), button("target=t wait=-1", 1600, 16), button("target=t", 40, 16), exit(0))},
	{name: "a closet that shuts on him", brushes: closet, entities: all(closetDoor("targetname=t wait=3"), button("target=t", 500, 16), exit(0)),
		phrases: all("error walk #2 on normal, after he presses the button #3 and the door #2 shuts")},
	{name: "a key spent on a closet", brushes: closet, entities: all(door("spawnflags=16", 1000), closetDoor("spawnflags=16"), pointEntity("item_key1", 100, 64, 32), exit(0)),
		phrases: all("error walk #3 on normal, after he unlocks the door #3, the silver key #4 is used up, and he cannot get past the door #2")},
	{name: "a key behind a door that slams", brushes: floor, entities: all(slam, door("spawnflags=16", 1000), pointEntity("item_key1", 300, 96, 32), exit(0)),
		phrases: all("error walk #2 on normal, after he goes through the trigger #3 and the door #2 shuts, the silver key #5 cannot be fetched")},
	{name: "a key behind a counter's door and one that slams", brushes: floor, phrases: all("the silver key #5 cannot be fetched"), entities: all(
		slam, door("spawnflags=16", 1000), pointEntity("item_key1", 24, -96, 32), door("targetname=t wait=-1", 440),
		pointEntity("trigger_counter targetname=c target=t", 0, 0, 0), button("target=c wait=-1", 200, 16), button("target=c wait=-1", 300, 16), exit(0))},
	{name: "a button left on a ledge", brushes: ledge, entities: all(lowDoor("targetname=t wait=-1"), button("target=t wait=-1", 200, 16), exit(-128)),
		phrases: all("walk #3 on normal, after he drops from 411 6 24, the button #3 cannot be reached, and he cannot get past the door #2")},
	{name: "one of a counter's buttons left on a ledge", brushes: ledge, phrases: all("the button #4 cannot be reached"), entities: all(
		lowDoor("targetname=t wait=-1"), pointEntity("trigger_counter targetname=c target=t", 0, 0, 0), button("target=c wait=-1", 200, 16), button("target=c wait=-1", 700, -112), exit(-128))},
	{name: "a key left before a teleporter", brushes: all(floor[0], slab(600, 616, 0, 512)), phrases: all("after he goes through the teleporter #2, the gold key #5 cannot be fetched"), entities: all(
		slabEntity("trigger_teleport target=d", 580, 600, 0, 96), pointEntity("info_teleport_destination targetname=d", 700, 0, 0), door("spawnflags=8", 1000), pointEntity("item_key2", 300, 96, 32), exit(0))},
	{name: "a relay that is removed", brushes: floor, phrases: all("error walk #3 on normal, after he presses the button #3, the relay #5 is gone"), entities: all(
		door("targetname=t wait=-1", 1000), button("killtarget=r wait=-1", 200, 16), button("target=r wait=-1", 800, 16), pointEntity("trigger_relay targetname=r target=t", 0, 0, 0), exit(0))},
	{name: "a key that a trigger removes, and late", brushes: floor, phrases: all("error walk #4 on normal, after he goes through the trigger #4, the silver key #3 is gone"), entities: all(
		door("spawnflags=16", 1000), pointEntity("item_key1 targetname=k", 800, 96, 32), fixture.Entity("trigger_once killtarget=k delay=40", block(200, 96, 0, 232, 128, 64)), exit(0))},
	{name: "a door that slams at his heels", brushes: floor, phrases: all("error walk #2 on normal, after he goes through the trigger #3 and the door #2 shuts, the silver key #5 cannot be fetched"),
		entities: all(nearSlam, door("spawnflags=16", 1000), pointEntity("item_key1", 300, 96, 32), exit(0))},
	{name: "a dash back under a door that slams", brushes: floor, entities: all(nearSlam, exit(0)), phrases: all("error leap #2")},
	{name: "a weapon behind a door that slams", brushes: floor, phrases: all("the weapon_rocketlauncher #6 cannot be fetched"), entities: all(
		slam, door("targetname=t wait=-1", 1400), pointEntity("monster_zombie target=t", 1300, 90, 24), pointEntity("weapon_rocketlauncher", 300, 100, 0), exit(0))},
	{name: "a pit whose push works once", brushes: pit, phrases: all("the trigger_push #2 is gone"),
		entities: all(slabEntity("trigger_push angle=-1 speed=100 spawnflags=1", 512, 672, -512, -400), exit(0))},
	{name: "a lift that leaves once", brushes: all(ground(0, 1104, 0), ground(1200, 2048, 128)), phrases: all("#2 on normal, after he presses the button #3 and the door #2 moves"), entities: all(
		slabEntity("func_door angle=-1 lip=16 wait=-1 targetname=t", 1104, 1200, -128, 8), button("target=t wait=-1 delay=2", 1060, 16), exit(128))},
	{name: "a bridge that is removed for good", brushes: lake, phrases: all("after he presses the button #3"), entities: all(
		slabEntity("func_wall targetname=b", 512, 1500, -8, 0), button("killtarget=b wait=-1", 200, 16), exit(0))},
	{name: "a suit that wears off", brushes: all(ground(0, 256, 0), ground(1900, 2048, 0), pool("slime", 256, 1900, -16), slab(600, 620, -440, 512), slab(1400, 1420, -440, 512)),
		entities: all(pointEntity("item_artifact_envirosuit", 32, 100, 24), exit(0)), phrases: all("the item_artifact_envirosuit #2 is used up, and the way on would kill him")},

	{name: "a pit with a teleporter", brushes: pit, entities: all(fixture.Entity("trigger_teleport target=d", block(512, -128, -512, 560, -64, -448)), pointEntity("info_teleport_destination targetname=d", 200, 0, 0), exit(0))},
	{name: "a pit with a lift", brushes: pit, entities: all(slabEntity("func_plat height=504", 512, 608, -8, 0), exit(0))},
	{name: "a pit with a lift that a button calls", brushes: pit, entities: all(
		fixture.Entity("func_door angle=-1 lip=-496 speed=400 wait=3 targetname=up", block(512, -128, -520, 600, -40, -504)),
		fixture.Entity("trigger_multiple target=up", block(530, -110, -504, 580, -60, -480)), exit(0))},
	{name: "a pit with a lift that he shoots", brushes: pit, entities: all(fixture.Entity("func_door angle=-1 lip=-496 speed=400 wait=3 health=1", block(512, -128, -520, 600, -40, -504)), exit(0))},
	{name: "a pit of lava", brushes: append(all(pool("lava", 512, 672, -400)), pit...), entities: all(exit(0))},
	{name: "the top of a wall in a pit of lava", brushes: append(all(pool("lava", 512, 672, -400), slab(576, 608, -512, -300)), pit...), entities: all(exit(0))},
	{name: "a rim in a pit of lava", brushes: append(all(pool("lava", 512, 672, -400), slab(512, 516, -512, -300)), pit...), entities: all(exit(0))},
	{name: "a pit that hurts", brushes: pit, entities: all(slabEntity("trigger_hurt dmg=10", 512, 672, -512, -480), exit(0))},
	{name: "a closet with a button inside", brushes: closet, entities: all(closetDoor("targetname=t wait=3"), button("target=t", 500, 16),
		fixture.Entity("func_button angle=180 target=t", block(200, -100, 16, 208, -70, 48)), exit(0))},
	{name: "a closet with a second key", brushes: closet, entities: all(door("spawnflags=16", 1000), closetDoor("spawnflags=16"), pointEntity("item_key1", 100, 64, 32), pointEntity("item_key1", 260, -88, 32), exit(0))},
	{name: "a key beyond the door that slams", brushes: floor, entities: all(slam, door("spawnflags=16", 1000), pointEntity("item_key1", 900, 96, 32), exit(0))},
	{name: "a timed door that opens each time", brushes: floor, entities: all(door("targetname=t wait=3 speed=900", 1000), button("target=t", 800, 16), exit(0))},
	{name: "a door that toggles", brushes: floor, entities: all(door("targetname=t spawnflags=32 speed=900", 1000), button("target=t", 800, 16), exit(0))},
	{name: "a pit that is ignored", brushes: pit, entities: all(pointEntity("info_null _lint_ignore=soft-lock", 600, 0, -490), exit(0))},
	{name: "a key that is ignored", brushes: floor, entities: all(slam, door("spawnflags=16", 1000), pointEntity("item_key1 _lint_ignore=soft-lock", 300, 96, 32), exit(0))},
}

// checkTraps searches a level, and holds its findings to some phrases. It plays each way in.
func checkTraps(t *testing.T, g *wiring.Graph, o solve.Options, phrases []string) {
	t.Helper()
	survey, err := solve.Stuck(t.Context(), g, o)
	if err != nil || !survey.IsSearched {
		t.Fatalf("got %+v and the error %v", survey, err)
	}
	var got []string
	for _, f := range survey.Findings {
		got = append(got, strings.Join([]string{string(f.Severity), string(f.Entry), fmt.Sprint("#", f.ID), f.Message}, " "))
		checkWayIn(t, g, o, &f)
	}
	if !slices.EqualFunc(got, phrases, strings.Contains) {
		t.Errorf("got the findings\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(phrases, "\n"))
	}
}

// checkWayIn plays a soft-lock's commands, which have to leave a living player in its region.
func checkWayIn(t *testing.T, g *wiring.Graph, o solve.Options, f *finding.Finding) {
	t.Helper()
	commands, err := play.Parse(diag.Pos{Line: 1}, strings.Join(f.Play, "\n"))
	if err != nil || f.Rule != finding.SoftLock.Name {
		t.Fatalf("%s: %s: %v", f.Rule, f.Message, err)
	}
	out := play.Output{
		Event: func(record.Event) error { return nil }, Warn: func(error) {}, Fail: func(err error) { t.Error(err) },
	}
	w, err := play.Run(g.FullMap, o.Game, o.Settings, commands, out)
	holdsPlayer := func(box [2]geom.Vec) bool {
		return geom.Box{Min: box[0], Max: box[1]}.Grown(geom.Vec{16, 16, 80}).Contains(w.Player().Origin)
	}
	if err != nil || !w.IsPlaying() || !slices.ContainsFunc(f.Region, holdsPlayer) {
		t.Errorf("the way in ends at %v with the error %v, outside %v", w.Player().Origin, err, f.Region)
	}
}

func TestEachKindOfSoftLockIsFoundOnceAndItsMendedTwinIsQuiet(t *testing.T) {
	for _, s := range traps {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			checkTraps(t, graphOf(fixture.Map(t, s.text())), s.options(), s.phrases)
		})
	}
}

//nolint:lll // a table
func TestSoftLocksInAMod(t *testing.T) {
	for _, s := range []scene{
		{name: "a pit", brushes: pit, entities: all(exit(0)), phrases: all("warning walk #0")},
		{name: "a pit with a ladder", brushes: pit, entities: all(fixture.Entity("test_ladder", block(656, -24, -512, 672, 24, 0)), exit(0))},
		{name: "a trapdoor over a pit", brushes: pit, phrases: all("after he touches the test_trapdoor #2"), entities: all(slabEntity("test_trapdoor", 512, 672, -8, 0), exit(0))},
		{name: "a screen that is brought in for good", brushes: floor, phrases: all("after he presses the button #3"),
			entities: all(slabEntity("test_screen style=1 targetname=t", 1000, 1016, 0, 512), modButton("target=t", 300), exit(0))},
		{name: "a key spent on another lock", brushes: floor, phrases: all("the silver key #5 is used up"), entities: all(modDoor("targetname=t"),
			slabEntity("trigger_lock target=t", 900, 920, 0, 64), fixture.Entity("trigger_lock target=screen", block(300, -128, 0, 332, -100, 64)),
			pointEntity("item_key1", 24, 96, 32), fixture.Entity("test_screen targetname=screen", block(500, 100, 0, 532, 128, 64)), exit(0))},
	} {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			g, o := s.inMod(t, false)
			checkTraps(t, g, o, s.phrases)
		})
	}
}

func TestALevelThatCannotBeFinishedIsNotSearched(t *testing.T) {
	s := scene{brushes: floor, entities: all(door("targetname=t", 1000), exit(0))}
	survey, err := solve.Stuck(t.Context(), graphOf(fixture.Map(t, s.text())), s.options())
	if err != nil || survey.IsSearched || len(survey.Findings) != 1 || survey.Findings[0].Rule != finding.Unsolvable.Name {
		t.Errorf("got %+v and the error %v, want the solver's finding", survey, err)
	}
}

// countdown is a context that ends once it has been asked some number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestASearchThatIsCutShortNeverGivesACleanAnswerOrAFalseOne(t *testing.T) {
	const plenty, cuts = 1 << 40, 12
	key := pointEntity("item_key1", 900, 96, 32)
	s := scene{brushes: floor, entities: all(slam, door("spawnflags=16", 1000), key, exit(0))}
	g := graphOf(fixture.Map(t, s.text()))
	whole := &countdown{t.Context(), plenty}
	if survey, err := solve.Stuck(whole, g, s.options()); err != nil || len(survey.Findings) > 0 || !survey.IsExhaustive {
		t.Fatalf("got %+v and the error %v", survey, err)
	}
	for cut := range cuts {
		survey, err := solve.Stuck(&countdown{t.Context(), (plenty - whole.left) * cut / cuts}, g, s.options())
		if err != nil || len(survey.Findings) != 1 || survey.Findings[0].GaveUp != record.OutOfTime || survey.IsExhaustive {
			t.Errorf("after %d twelfths: got %+v and the error %v, want only that it has given up", cut, survey, err)
		}
	}
}

func TestTheSameLevelGivesTheSameSoftLocks(t *testing.T) {
	s := scene{brushes: pit, entities: all(door("spawnflags=16", 1500), pointEntity("item_key1", 300, 96, 32),
		door("targetname=slam spawnflags=1 wait=-1 speed=2000", 900),
		slabEntity("trigger_once target=slam", 1100, 1110, 0, 512), exit(0))}
	var found [2][]record.Finding
	for i := range found {
		survey, err := solve.Stuck(t.Context(), graphOf(fixture.Map(t, s.text())), s.options())
		if err != nil || len(survey.Findings) != 2 {
			t.Fatalf("got %+v and the error %v, want the pit and the key", survey, err)
		}
		for _, f := range survey.Findings {
			found[i] = append(found[i], f.Finding)
		}
	}
	if !reflect.DeepEqual(found[0], found[1]) {
		t.Errorf("got\n%+v\nand then\n%+v", found[0], found[1])
	}
}
