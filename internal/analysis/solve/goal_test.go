package solve_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/analysis/solve"
	"mappipe/internal/edit/query"
	"mappipe/internal/testutil/fixture"
)

// everyGoal has an entity for each kind of goal. Behind its second door, #12, nothing can be reached.
var everyGoal = scene{brushes: all(floor[0], block(300, 64, 200, 364, 128, 216)), entities: all(
	door("targetname=t wait=-1", 1000),                                                    // #2
	button("target=r", 200, 16),                                                           // #3
	pointEntity("trigger_relay targetname=r target=t", 0, 0, 0),                           // #4
	slabEntity("trigger_secret", 1100, 1110, 0, 64),                                       // #5
	pointEntity("item_health", 1150, 64, 0),                                               // #6
	pointEntity("monster_army", 1300, 90, 24),                                             // #7
	pointEntity("info_notnull", 600, -100, 24),                                            // #8
	pointEntity("item_shells", 316, 80, 216),                                              // #9
	fixture.Entity("trigger_changelevel map=secret", block(1400, -128, 0, 1432, -96, 64)), // #10
	slabEntity("trigger_changelevel map=next", 1600, 1616, 0, 512),                        // #11
	door("targetname=never", 1700),                                                        // #12
	pointEntity("item_armor1", 1800, 0, 0),                                                // #13
	pointEntity("item_cells spawnflags=512", 100, 0, 0),                                   // #14
)}

func optionsFor(t *testing.T, s scene, goal string) solve.Options {
	o := s.options()
	var err error
	o.Goal, err = query.Compile([]string{goal}, false)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestOtherGoals(t *testing.T) {
	for goal, want := range map[string]string{
		"@id=2":                         "event=move id=2",
		"func_button":                   "event=touch id=3",
		"trigger_relay":                 "event=use id=4",
		"trigger_secret":                "event=secret id=5",
		"item_health":                   "state player health>0 near(11",
		"monster_*":                     "event=kill id=7",
		"info_notnull":                  "state player health>0 near(5",
		"map=secret":                    "event=exit id=10",
		"map=next":                      "event=exit id=11",
		"item_armor1 or trigger_secret": "event=secret id=5",
	} {
		t.Run(goal, func(t *testing.T) {
			m := fixture.Map(t, everyGoal.text())
			o := optionsFor(t, everyGoal, goal)
			a := answer(t, m, o)
			checkRoute(t, m, o, a)
			if !strings.Contains(a.Route, "\nexpect "+want) {
				t.Errorf("want it to expect %s:\n%s", want, a.Route)
			}
		})
	}
	for goal, want := range map[string]string{
		"item_armor1": "unsolvable",
		"item_shells": "unsolved",
		"@id=12":      "unsolvable",
		"item_cells":  "unsolvable: the item_cells #14 is not there on normal",
	} {
		f := answer(t, fixture.Map(t, everyGoal.text()), optionsFor(t, everyGoal, goal)).Finding
		if f == nil || !strings.HasPrefix(f.Rule+": "+f.Message, want) {
			t.Errorf("%s: got %+v, want %s", goal, f, want)
		}
	}
}

func TestAGoalBehindSomethingIsExplained(t *testing.T) {
	//nolint:lll // a table
	for want, barrier := range map[string]string{
		"unsolved: the exit #2 is in the way":                                 slabEntity("trigger_changelevel map=next", 900, 916, 0, 512),
		"unsolvable: the wall #2 is in the way, and nothing moves or removes": slabEntity("func_wall", 900, 916, 0, 512),
	} {
		s := scene{brushes: floor, entities: all(barrier, slabEntity("trigger_secret", 1100, 1110, 0, 64))}
		f := answer(t, fixture.Map(t, s.text()), optionsFor(t, s, "trigger_secret")).Finding
		if f == nil {
			t.Fatal("it is solved")
		}
		checkPhrases(t, f.Rule+f.Message, strings.Split(want, ": "))
	}
}

func TestReach(t *testing.T) {
	reaches, err := solve.Reach(context.Background(), graphOf(fixture.Map(t, everyGoal.text())), everyGoal.options())
	got := ""
	for _, r := range reaches {
		got += fmt.Sprintln(r.ID, r.Kind, r.Reached, r.Rule)
	}
	if err != nil {
		t.Fatal(err)
	}
	fixture.SameLines(t, got, "3 button true \n5 secret true \n6 item true \n9 item false unsolved\n"+
		"10 exit true \n11 exit true \n13 item false unsolvable\n")
}

func TestShubIsTelefragged(t *testing.T) {
	s := scene{brushes: all(floor[0], slab(600, 616, 0, 512)), entities: all(
		pointEntity("monster_oldone", 1500, 0, 24),
		slabEntity("trigger_teleport target=ball", 590, 600, 0, 96),
		pointEntity("info_intermission", 64, 0, 100),
		pointEntity("misc_teleporttrain targetname=ball target=a speed=200", 800, 0, 200),
		slabEntity("trigger_once target=ball", 100, 110, 0, 96),
		pointEntity("path_corner targetname=a target=b", 800, 0, 200),
		pointEntity("path_corner targetname=b target=a", 1900, 0, 200),
	)}
	m := fixture.Map(t, s.text())
	a := answer(t, m, s.options())
	checkRoute(t, m, s.options(), a)
	checkPhrases(t, a.Route, all("telefrag the monster_oldone #2", "expect event=finale id=2"))
}
