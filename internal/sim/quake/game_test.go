package quake_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

// eventTest is a level, what is done to it, and all that then happens.
type eventTest struct {
	name     string
	entities []string
	commands string
	want     string // between semicolons or on lines
}

// checkEvents runs each test as a subtest, and compares its whole log of events.
func checkEvents(t *testing.T, tests []eventTest) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var want []string
			for line := range strings.FieldsFuncSeq(test.want, func(r rune) bool { return r == '\n' || r == ';' }) {
				want = append(want, strings.TrimSpace(line))
			}
			if _, got := playtest.Run(t, sim.Settings{Skill: 1}, test.commands, test.entities...); !cmp.Equal(want, got) {
				t.Errorf("(-want +got):\n%s", cmp.Diff(want, got))
			}
		})
	}
}

func TestModesDecideWhatExists(t *testing.T) {
	entities := []string{
		fixture.Entity("info_notnull spawnflags=256"),
		fixture.Entity("info_notnull spawnflags=1536"),
		fixture.Entity("info_notnull spawnflags=2048"),
		fixture.Entity("monster_dog"),
	}
	for settings, want := range map[sim.Settings]string{
		{}:                 "234",
		{Skill: 1}:         "134",
		{Skill: 3}:         "134",
		{Deathmatch: true}: "12",
	} {
		w, _ := playtest.Run(t, settings, "", entities...)
		got := ""
		for e := range w.After(sim.Player) {
			got += fmt.Sprint(e.Source.ID)
		}
		if got != want {
			t.Errorf("%+v: got %s, want %s", settings, got, want)
		}
	}
}

func TestWhatWouldCrashTheOriginalEngine(t *testing.T) {
	//nolint:lll // a table
	for want, entities := range map[string][]string{
		"#1 func_train has no target":                    {playtest.Cube("func_train", 0)},
		`#1 func_train leaves for "a"`:                   {playtest.Cube("func_train target=a", 0)},
		"#1 func_train leaves for #3 path_corner":        {playtest.Cube("func_train target=a", 0), fixture.Entity("path_corner targetname=a target=b"), fixture.Entity("path_corner targetname=b")},
		"#1 path_corner has no targetname":               {fixture.Entity("path_corner")},
		`#1 trigger_changelevel has no "map"`:            {fixture.Entity("trigger_changelevel")},
		"#1 trigger_once has both health":                {fixture.Entity("trigger_once health=1 spawnflags=1")},
		"#1 trigger_teleport has no target":              {playtest.Cube("trigger_teleport", 0)},
		"#1 info_teleport_destination has no targetname": {fixture.Entity("info_teleport_destination")},
		"#1 item_sigil has no spawnflags":                {fixture.Entity("item_sigil")},
		"#0 worldspawn has no info_player_start, which":  {playtest.Cube("func_group", 0)},
		"only those for --deathmatch":                    {fixture.Entity("info_player_deathmatch")},
		"#2 func_door touches #3 func_door, which is in": {playtest.Cube("func_door", 0), playtest.Cube("func_door", 128), playtest.Cube("func_door", 64)},
	} {
		for keepGoing, label := range map[bool]string{false: "error test.map:", true: "warning test.map:"} {
			_, log := playtest.Run(t, sim.Settings{Engine: sim.Original, KeepGoing: keepGoing}, "wait 1", entities...)
			if len(log) != 1 || !strings.HasPrefix(log[0], label) || !strings.Contains(log[0], want) {
				t.Errorf("got %q, want %s %s", log, label, want)
			}
		}
	}
}

func TestEndlessFiringStops(t *testing.T) {
	var doubling []string
	for i := range 30 {
		relay := fixture.Entity(fmt.Sprintf("trigger_relay targetname=a%d target=a%d", i, i+1))
		doubling = append(doubling, relay, relay)
	}
	late := fixture.Entity("trigger_relay targetname=a0 target=a0 delay=0.1")
	//nolint:lll // a table
	for want, entities := range map[string][]string{
		"#1 trigger_relay -> #2 trigger_multiple -> #1 trigger_relay;": {fixture.Entity("trigger_relay targetname=a0 target=b"), fixture.Entity("trigger_multiple targetname=b target=a0")},
		"a firing that multiplies":                                     doubling,
		"a loop that multiplies":                                       {late, late, late, late, late, late, late, late},
		"were #1 trigger_relay, #2 trigger_relay":                      {fixture.Entity("trigger_relay targetname=a0 target=b"), fixture.Entity("trigger_relay targetname=b target=a0 delay=-1")},
	} {
		_, log := playtest.Run(t, sim.Settings{}, "fire a0; wait 10", entities...)
		if !strings.Contains(log[len(log)-1], want) {
			t.Errorf("the run ends with %s, want %s", log[len(log)-1], want)
		}
	}
}

func TestCrashesComeWhenTheGameWouldCrash(t *testing.T) {
	chain := func(class string, links int) (entities []string) {
		for i := range links {
			entities = append(entities, fixture.Entity(fmt.Sprintf("%s targetname=a%d target=a%d", class, i, i+1)))
		}
		return entities
	}
	//nolint:lll // a table
	for _, c := range []struct {
		commands string
		entities []string
		want     string // the end of the run
	}{
		{"wait 1; state player; touch #1", []string{playtest.Cube("trigger_teleport target=x", 0)}, `#1 trigger_teleport sends the player to "x", and nothing has that name`},
		{"damage #1 40000", []string{fixture.Entity("monster_oldone"), fixture.Entity("info_intermission")}, "#1 monster_oldone dies in a level with no misc_teleporttrain"},
		{"fire a0", chain("trigger_relay", 32), "0.0 use #32 by #31"},
		{"fire a0", chain("trigger_relay", 40), "#33 trigger_relay is too far down a chain"},
		{"fire a0", chain("trigger_once", 10), "0.0 use #10 by #9"},
		{"fire a0", chain("trigger_once", 11), "#11 trigger_once is too far down a chain"},
		{"fire a0", append(chain("trigger_relay", 40), fixture.Entity("trigger_relay targetname=a40 target=a39")), "#40 trigger_relay -> #41 trigger_relay -> #40"},
	} {
		_, log := playtest.Run(t, sim.Settings{Engine: sim.Original}, c.commands, c.entities...)
		if len(log) < 2 || !strings.Contains(log[len(log)-1], c.want) {
			t.Errorf("got %q, want it to end with %s", log, c.want)
		}
	}
	for links, want := range map[int]string{64: "0.0 use #64 by #63", 70: "#65 trigger_relay is too far down a chain"} {
		_, log := playtest.Run(t, sim.Settings{}, "fire a0", chain("trigger_relay", links)...)
		if !strings.Contains(log[len(log)-1], want) {
			t.Errorf("in today's engines %d relays end with %s, want %s", links, log[len(log)-1], want)
		}
	}
}

func TestObjerrorRemovesTheEntityAndPlayGoesOn(t *testing.T) {
	//nolint:lll // a table
	for _, entities := range [][]string{
		{playtest.Cube("func_train", 0)},
		{playtest.Cube("func_train target=a", 0), fixture.Entity("path_corner targetname=a target=b"), fixture.Entity("path_corner targetname=b")},
		{fixture.Entity("path_corner")},
		{fixture.Entity("trigger_changelevel")},
		{fixture.Entity("trigger_once health=1 spawnflags=1")},
		{playtest.Cube("trigger_teleport", 0)},
		{fixture.Entity("info_teleport_destination")},
		{fixture.Entity("item_sigil")},
	} {
		_, log := playtest.Run(t, sim.Settings{}, "wait 1; expect gone #1", entities...)
		if len(log) != 1 || !strings.HasPrefix(log[0], "warning") || !strings.HasSuffix(log[0], "so the game removes it") {
			t.Errorf("%s: got %q", entities[0], log)
		}
	}
	_, log := playtest.Run(t, sim.Settings{}, "wait 1; expect gone #2; touch #1; expect #3 event=move",
		playtest.Cube("func_door", 0), playtest.Cube("func_door", 128), playtest.Cube("func_door", 64))
	if slices.ContainsFunc(log, func(line string) bool {
		return strings.Contains(line, "expected") || strings.HasPrefix(line, "error")
	}) {
		t.Errorf("crossed doors: got %q", log)
	}
	// The game's code runs on, and takes the world for the destination.
	w, _ := playtest.Run(t, sim.Settings{}, "place 500 0 0; touch #1", playtest.Cube("trigger_teleport target=x", 0))
	if teleporter, _ := w.EntityOf(w.Map.Entities[1]); teleporter != nil || w.Player().Origin != (geom.Vec{}) {
		t.Errorf("the teleporter is %v, and the player at %v", teleporter, w.Player().Origin)
	}
}

func TestE1M8HasLowGravity(t *testing.T) {
	for _, c := range []struct {
		file         string
		keepsGravity bool
		want         float64
	}{
		{"maps/e1m8.map", false, 100},
		{`C:\Q\E1M8.MAP.gz`, false, 100},
		{"e1m8.map", true, 800},
		{"e1m8/e1m80.map", false, 800},
	} {
		m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), fixture.Entity("info_player_start origin=0,0,24"))
		m.File = c.file
		settings := sim.Settings{Gravity: sim.DefaultGravity, KeepsGravity: c.keepsGravity}
		w, err := sim.Start(m, brushmodel.New(m), builtin.New(nil), settings)
		if err != nil || w.Gravity != c.want {
			t.Errorf("%+v: got %v and %v", c, w.Gravity, err)
		}
	}
}

func TestAnUnknownBrushClassIsAWall(t *testing.T) {
	for class, blocks := range map[string]bool{
		"func_togglewall":        true,
		"trigger_ladder":         false,
		"func_illusionary_fence": false,
	} {
		w, _ := playtest.RunIn(t, fixture.Entity("worldspawn", fixture.Floor()), sim.Settings{Gravity: sim.DefaultGravity},
			"move 1 yaw=0 forward=400",
			fixture.Entity("info_player_start origin=-64,32,24"), playtest.Cube(class, 0))
		if x := w.Player().Origin[0]; x < 0 != blocks {
			t.Errorf("%s: the player gets to x=%v", class, x)
		}
	}
}

func TestCompilerClassesAreWorld(t *testing.T) {
	var cases []playtest.Case
	for class, end := range map[string]string{
		"func_group":              "<84",
		"func_detail":             "<84",
		"func_detail_fence":       "<84",
		"func_detail_illusionary": ">200",
		"func_illusionary":        ">200",
	} {
		cases = append(cases, playtest.Case{
			Name:     class,
			Entities: playtest.BoxEntity(class, 100, -64, 0, 116, 64, 128),
			Commands: "move 1 forward=400; expect state player origin.x" + end + "; expect gone #1",
		})
	}
	playtest.RunCases(t, cases)
}
