package quake_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

// cube is an entity made of a 64-unit cube whose low corner is at x 0 0.
func cube(keys string, x float64) string {
	return fixture.Entity(keys, fixture.Box("wall", x, 0, 0, x+64, 64, 64))
}

func point(keys string) string { return fixture.Entity(keys) }

// describe puts an event in short, with its time to a tenth of a second.
func describe(e record.Event) string {
	who := func(id record.EntityRef) string { return strings.Replace(fmt.Sprintf("#%d", id), "#-1", "player", 1) }
	words := []string{fmt.Sprintf("%.1f", e.T), string(e.Event), who(e.ID), e.Sound, e.Map}
	if e.By != nil {
		words = append(words, "by", who(*e.By))
	}
	if e.To != nil {
		words = append(words, "to", level.FormatVector(*e.To))
	}
	if e.Event == record.EventState {
		words = append(words, "at", level.FormatVector(*e.Origin))
	}
	if e.Text != nil {
		words = append(words, fmt.Sprintf("%q", *e.Text))
	}
	if e.On != nil {
		words = append(words, fmt.Sprint(*e.On))
	}
	if e.PlayerState != nil {
		words = append(words, fmt.Sprint("health ", *e.Health, " secrets ", e.Secrets, " skill ", e.Skill, " ", e.Items))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// run plays commands, between semicolons, on entities that are numbered from 1,
// in a world with no brushes. It returns what happened, without the mere causes,
// and with warnings, failed expectations and the error.
func run(t *testing.T, settings sim.Settings, commands string, entities ...string) (w *sim.World, log []string) {
	t.Helper()
	return runIn(t, point("worldspawn"), settings, commands, entities...)
}

func runIn(t *testing.T, world string, settings sim.Settings, commands string, entities ...string) (w *sim.World, log []string) {
	t.Helper()
	return runMap(t, fixture.Map(t, world, strings.Join(entities, "")), builtin.New(nil), settings, commands)
}

func runMap(t *testing.T, m *level.Map, rules sim.Game, settings sim.Settings, commands string) (w *sim.World, log []string) {
	t.Helper()
	parsed, err := play.Parse(diag.Pos{File: "commands", Line: 1}, strings.ReplaceAll(commands, ";", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	w, err = play.Run(m, rules, settings, parsed, play.Output{
		Event: func(e record.Event) error {
			if e.Event != record.EventTouch && e.Event != record.EventDelay {
				log = append(log, describe(e))
			}
			return nil
		},
		Warn: func(err error) { log = append(log, "warning "+err.Error()) },
		Fail: func(err error) { log = append(log, "failed "+err.Error()) },
	})
	if err != nil {
		log = append(log, "error "+err.Error())
	}
	return w, log
}

// trial is a level with a floor at 0 and the player on it at 0 0, facing east,
// and commands whose expectations must hold.
type trial struct {
	name     string
	brushes  string // more of the world's
	entities string
	commands string
	settings sim.Settings
	game     level.Game
	script   string
	// complaint is in each warning or error that there is to be.
	complaint string
}

func try(t *testing.T, trials []trial) {
	t.Helper()
	for _, c := range trials {
		t.Run(c.name, func(t *testing.T) {
			if !strings.Contains(c.commands, "expect") && c.complaint == "" {
				t.Fatal("the trial expects nothing")
			}
			if c.settings.Gravity == 0 {
				c.settings.Gravity = sim.DefaultGravity
			}
			world := fixture.Entity("worldspawn", fixture.Floor(), c.brushes)
			start := "info_player_start origin=0,0,24"
			rules := builtin.New(nil)
			if c.game == level.Source {
				start = "info_player_start origin=0,0,0"
			}
			if c.script != "" {
				rules = builtin.New(fixture.Script(t, c.script))
			}
			m := fixture.Map(t, world, c.entities, point(start))
			m.Game = c.game
			_, log := runMap(t, m, rules, c.settings, c.commands)
			log = slices.DeleteFunc(log, func(line string) bool { return unicode.IsDigit(rune(line[0])) })
			if c.complaint != "" && len(log) == 0 {
				t.Error("nothing says", c.complaint)
			}
			for _, line := range log {
				if c.complaint == "" || !strings.Contains(line, c.complaint) {
					t.Error(line)
				}
			}
		})
	}
}

var box = fixture.Box

// brushed is an entity made of one box.
func brushed(keys string, x0, y0, z0, x1, y1, z1 float64) string {
	return fixture.Entity(keys, box("wall", x0, y0, z0, x1, y1, z1))
}

// story is a level, what is done to it, and all that then happens.
type story struct {
	name     string
	entities []string
	commands string
	want     string // between semicolons or on lines
}

func tell(t *testing.T, stories []story) {
	t.Helper()
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			var want []string
			for line := range strings.FieldsFuncSeq(s.want, func(r rune) bool { return r == '\n' || r == ';' }) {
				want = append(want, strings.TrimSpace(line))
			}
			if _, got := run(t, sim.Settings{Skill: 1}, s.commands, s.entities...); !cmp.Equal(want, got) {
				t.Errorf("(-want +got):\n%s", cmp.Diff(want, got))
			}
		})
	}
}

func TestModesDecideWhatExists(t *testing.T) {
	entities := []string{point("info_notnull spawnflags=256"), point("info_notnull spawnflags=1536"), point("info_notnull spawnflags=2048"), point("monster_dog")}
	for settings, want := range map[sim.Settings]string{{}: "234", {Skill: 1}: "134", {Skill: 3}: "134", {Deathmatch: true}: "12"} {
		w, _ := run(t, settings, "", entities...)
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
	for want, entities := range map[string][]string{
		"#1 func_train has no target":                    {cube("func_train", 0)},
		`#1 func_train leaves for "a"`:                   {cube("func_train target=a", 0)},
		"#1 func_train leaves for #3 path_corner":        {cube("func_train target=a", 0), point("path_corner targetname=a target=b"), point("path_corner targetname=b")},
		"#1 path_corner has no targetname":               {point("path_corner")},
		`#1 trigger_changelevel has no "map"`:            {point("trigger_changelevel")},
		"#1 trigger_once has both health":                {point("trigger_once health=1 spawnflags=1")},
		"#1 trigger_teleport has no target":              {cube("trigger_teleport", 0)},
		"#1 info_teleport_destination has no targetname": {point("info_teleport_destination")},
		"#1 item_sigil has no spawnflags":                {point("item_sigil")},
		"#0 worldspawn has no info_player_start, which":  {cube("func_group", 0)},
		"only those for --deathmatch":                    {point("info_player_deathmatch")},
		"#2 func_door touches #3 func_door, which is in": {cube("func_door", 0), cube("func_door", 128), cube("func_door", 64)},
	} {
		for keepGoing, label := range map[bool]string{false: "error test.map:", true: "warning test.map:"} {
			_, log := run(t, sim.Settings{Engine: sim.Original, KeepGoing: keepGoing}, "wait 1", entities...)
			if len(log) != 1 || !strings.HasPrefix(log[0], label) || !strings.Contains(log[0], want) {
				t.Errorf("got %q, want %s %s", log, label, want)
			}
		}
	}
}

func TestEndlessFiringStops(t *testing.T) {
	var doubling []string
	for i := range 30 {
		relay := point(fmt.Sprintf("trigger_relay targetname=a%d target=a%d", i, i+1))
		doubling = append(doubling, relay, relay)
	}
	late := point("trigger_relay targetname=a0 target=a0 delay=0.1")
	for want, entities := range map[string][]string{
		"#1 trigger_relay -> #2 trigger_multiple -> #1 trigger_relay;": {point("trigger_relay targetname=a0 target=b"), point("trigger_multiple targetname=b target=a0")},
		"a firing that multiplies":                                     doubling,
		"a loop that multiplies":                                       {late, late, late, late, late, late, late, late},
		"were #1 trigger_relay, #2 trigger_relay":                      {point("trigger_relay targetname=a0 target=b"), point("trigger_relay targetname=b target=a0 delay=-1")},
	} {
		_, log := run(t, sim.Settings{}, "fire a0; wait 10", entities...)
		if !strings.Contains(log[len(log)-1], want) {
			t.Errorf("the run ends with %s, want %s", log[len(log)-1], want)
		}
	}
}

func TestCrashesComeWhenTheGameWouldCrash(t *testing.T) {
	chain := func(class string, links int) (entities []string) {
		for i := range links {
			entities = append(entities, point(fmt.Sprintf("%s targetname=a%d target=a%d", class, i, i+1)))
		}
		return entities
	}
	for _, c := range []struct {
		commands string
		entities []string
		want     string // the end of the run
	}{
		{"wait 1; state player; touch #1", []string{cube("trigger_teleport target=x", 0)}, `#1 trigger_teleport sends the player to "x", and nothing has that name`},
		{"damage #1 40000", []string{point("monster_oldone"), point("info_intermission")}, "#1 monster_oldone dies in a level with no misc_teleporttrain"},
		{"fire a0", chain("trigger_relay", 32), "0.0 use #32 by #31"},
		{"fire a0", chain("trigger_relay", 40), "#33 trigger_relay is too far down a chain"},
		{"fire a0", chain("trigger_once", 10), "0.0 use #10 by #9"},
		{"fire a0", chain("trigger_once", 11), "#11 trigger_once is too far down a chain"},
		{"fire a0", append(chain("trigger_relay", 40), point("trigger_relay targetname=a40 target=a39")), "#40 trigger_relay -> #41 trigger_relay -> #40"},
	} {
		_, log := run(t, sim.Settings{Engine: sim.Original}, c.commands, c.entities...)
		if len(log) < 2 || !strings.Contains(log[len(log)-1], c.want) {
			t.Errorf("got %q, want it to end with %s", log, c.want)
		}
	}
	for links, want := range map[int]string{64: "0.0 use #64 by #63", 70: "#65 trigger_relay is too far down a chain"} {
		_, log := run(t, sim.Settings{}, "fire a0", chain("trigger_relay", links)...)
		if !strings.Contains(log[len(log)-1], want) {
			t.Errorf("in today's engines %d relays end with %s, want %s", links, log[len(log)-1], want)
		}
	}
}

func TestObjerrorRemovesTheEntityAndPlayGoesOn(t *testing.T) {
	for _, entities := range [][]string{
		{cube("func_train", 0)},
		{cube("func_train target=a", 0), point("path_corner targetname=a target=b"), point("path_corner targetname=b")},
		{point("path_corner")},
		{point("trigger_changelevel")},
		{point("trigger_once health=1 spawnflags=1")},
		{cube("trigger_teleport", 0)},
		{point("info_teleport_destination")},
		{point("item_sigil")},
	} {
		_, log := run(t, sim.Settings{}, "wait 1; expect gone #1", entities...)
		if len(log) != 1 || !strings.HasPrefix(log[0], "warning") || !strings.HasSuffix(log[0], "so the game removes it") {
			t.Errorf("%s: got %q", entities[0], log)
		}
	}
	_, log := run(t, sim.Settings{}, "wait 1; expect gone #2; touch #1; expect #3 event=move", cube("func_door", 0), cube("func_door", 128), cube("func_door", 64))
	if slices.ContainsFunc(log, func(line string) bool { return strings.Contains(line, "expected") || strings.HasPrefix(line, "error") }) {
		t.Errorf("crossed doors: got %q", log)
	}
	// The game's code runs on, and takes the world for the destination.
	w, _ := run(t, sim.Settings{}, "place 500 0 0; touch #1", cube("trigger_teleport target=x", 0))
	if teleporter, _ := w.EntityOf(w.Map.Entities[1]); teleporter != nil || w.Player().Origin != (geom.Vec{}) {
		t.Errorf("the teleporter is %v, and the player at %v", teleporter, w.Player().Origin)
	}
}

func TestTheGameKnowsOneLevelByName(t *testing.T) {
	for _, c := range []struct {
		file         string
		keepsGravity bool
		want         float64
	}{{"maps/e1m8.map", false, 100}, {`C:\Q\E1M8.MAP.gz`, false, 100}, {"e1m8.map", true, 800}, {"e1m8/e1m80.map", false, 800}} {
		m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), point("info_player_start origin=0,0,24"))
		m.File = c.file
		w, err := sim.Start(m, builtin.New(nil), sim.Settings{Gravity: sim.DefaultGravity, KeepsGravity: c.keepsGravity})
		if err != nil || w.Gravity != c.want {
			t.Errorf("%+v: got %v and %v", c, w.Gravity, err)
		}
	}
}

func TestAnUnknownBrushClassIsAWall(t *testing.T) {
	for class, blocks := range map[string]bool{"func_togglewall": true, "trigger_ladder": false, "func_illusionary_fence": false} {
		w, _ := runIn(t, fixture.Entity("worldspawn", fixture.Floor()), sim.Settings{Gravity: sim.DefaultGravity}, "move 1 yaw=0 forward=400",
			point("info_player_start origin=-64,32,24"), cube(class, 0))
		if x := w.Player().Origin[0]; x < 0 != blocks {
			t.Errorf("%s: the player gets to x=%v", class, x)
		}
	}
}

func TestCompilerClassesAreWorld(t *testing.T) {
	var trials []trial
	for class, end := range map[string]string{"func_group": "<84", "func_detail": "<84", "func_detail_fence": "<84", "func_detail_illusionary": ">200", "func_illusionary": ">200"} {
		trials = append(trials, trial{name: class, entities: brushed(class, 100, -64, 0, 116, 64, 128),
			commands: "move 1 forward=400; expect state player origin.x" + end + "; expect gone #1"})
	}
	try(t, trials)
}
