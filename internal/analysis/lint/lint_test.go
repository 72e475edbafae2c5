package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/fgd"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

func check(m *level.Map, catalog *classes.Catalog) []finding.Finding {
	return lint.Check(wiring.New(m, catalog), lint.Options{Game: builtin.New(nil), Modes: classes.AllModes})
}

// inRoom returns a sealed level with a start, an exit and the given entities, whose ids count from 0.
func inRoom(t *testing.T, lines string) *level.Map {
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Room(1024, 1024)...),
		fixture.Entities("info_player_start origin=-900,-900,24\ntrigger_changelevel map=next @900"), fixture.Entities(lines))
	for i, e := range m.Entities {
		e.ID = (i - 3 + 100) % 100
	}
	m.Entities[0].ID = -1
	return m
}

// brief writes each finding as "rule:id", with "!" for an error. The initials of the modes follow, unless the finding
// holds in all of its entity's modes.
func brief(findings []finding.Finding) string {
	var words []string
	for _, f := range findings {
		word := fmt.Sprintf("%s:%d", f.Rule, f.ID)
		if f.Severity == record.Error {
			word += "!"
		}
		if len(f.Modes) < len(f.Node.Modes.Names()) {
			word += "/"
			for _, mode := range f.Modes {
				word += mode[:1]
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

type example struct{ lines, want string }

func run(t *testing.T, catalog *classes.Catalog, examples map[string]example) {
	for name, c := range examples {
		t.Run(name, func(t *testing.T) {
			if got := brief(check(inRoom(t, strings.ReplaceAll(c.lines, ";", "\n")), catalog)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestWiring(t *testing.T) {
	const train = "func_train target=a @0; "
	//nolint:lll // a table
	run(t, classes.NewCatalog(nil, nil), map[string]example{
		"a door that is absent on hard":      {"func_button target=a @0; func_door targetname=a spawnflags=1024 @200", "dangling-target:0/h"},
		"a door that is never with it":       {"func_button target=a spawnflags=2816 @0; func_plat targetname=a spawnflags=3072 @200", "dangling-target:0! never-fired:1"},
		"a monster that is absent on easy":   {"trigger_once target=a @0; monster_dog targetname=a spawnflags=256 origin=200,0,24", ""},
		"effects with nothing to give":       {"trigger_once target=a @0; func_sound targetname=a; func_message targetname=a; func_sound targetname=a noise=x", "bad-link:1 bad-link:2"},
		"a dangling kill":                    {"trigger_once killtarget=a @0", "dangling-target:0"},
		"deathmatch is not thought of":       {"monster_dog target=a origin=200,0,24; func_door targetname=a @0", ""},
		"deathmatch is thought of":           {"monster_dog target=a origin=200,0,24; func_door targetname=a @0; info_player_deathmatch origin=0,200,24", "never-fired:1/d"},
		"a destination that is absent":       {"trigger_teleport target=a @0; info_teleport_destination targetname=a spawnflags=256 origin=200,0,0", "dangling-target:0!/e"},
		"a teleporter's hum":                 {"trigger_teleport target=a @0:16; info_null targetname=a origin=200,0,8", "bad-link:0"},
		"a teleporter with no target":        {"trigger_teleport @0", "bad-link:0!"},
		"a teleporter to a train":            {"trigger_teleport target=t @0; misc_teleporttrain targetname=t target=a; path_corner targetname=a target=a", ""},
		"a path that ends well":              {train + "path_corner targetname=a target=b; path_corner targetname=b target=c wait=-1; path_corner targetname=c", ""},
		"a path whose end has no target":     {train + "path_corner targetname=a target=b; path_corner targetname=b wait=-1", "bad-link:1!"},
		"a path that runs out":               {train + "path_corner targetname=a target=b; path_corner targetname=b target=c", "dangling-target:2!"},
		"a path that dangles past its end":   {train + "path_corner targetname=a target=b; path_corner targetname=b target=c wait=-1", "dangling-target:2"},
		"a corner that was copied":           {train + "path_corner targetname=a target=a; path_corner targetname=a target=a", "unused-name:2"},
		"a kill of what is gone":             {"trigger_once killtarget=a @0; func_illusionary targetname=a @200", "bad-link:0"},
		"a light with its own style":         {"trigger_once target=a @0; light targetname=a style=5 origin=0,200,64", "bad-link:0"},
		"a plat's target":                    {"func_plat target=a @0; func_door targetname=a @200", "bad-link:0 never-fired:1"},
		"a master that loses its name":       {"func_button target=a @400; func_button target=b @600; func_door targetname=a @0; func_door targetname=b @64", "bad-link:0"},
		"lightning with one electrode":       {"func_button target=a @400; event_lightning targetname=a; func_door target=lightning @0", "bad-link:1"},
		"a loop that nothing starts":         {"trigger_relay targetname=a target=b delay=1; trigger_relay targetname=b target=a", "never-fired:0 never-fired:1"},
		"a door opened through its group":    {"func_button target=a @400; func_door target=b @0; func_door targetname=a @64; func_plat targetname=b @200", ""},
		"a door that cannot be opened":       {"func_door spawnflags=4 @0", "never-fired:0"},
		"a named door that can be shot":      {"func_door targetname=a health=1 @0", "unused-name:0"},
		"a door that is there to be killed":  {"trigger_once killtarget=a @200; func_door targetname=a @0", ""},
		"a crucified zombie never dies":      {"monster_zombie spawnflags=1 target=a origin=200,0,24; func_door targetname=a @0", "bad-link:0 never-fired:1/enh"},
		"a monster that is never brought":    {"trigger_once target=a spawnflags=256 @400; trigger_teleport targetname=a target=b @0; monster_dog origin=32,32,24; info_teleport_destination targetname=b origin=200,200,0", "never-fired:1/e"},
		"a button counts again and again":    {"func_button target=a @0; trigger_counter targetname=a count=9 message=done", ""},
		"a button counts once":               {"func_button target=a wait=-1 @0; trigger_counter targetname=a message=done", "counter-short:1"},
		"two relays count twice":             {"trigger_once target=a @0; trigger_relay targetname=a target=b; trigger_relay targetname=a target=b; trigger_counter targetname=b", ""},
		"a clock counts for ever":            {"trigger_once target=a @0; trigger_relay targetname=a target=a delay=1; trigger_counter targetname=a count=1e9", ""},
		"no key":                             {"func_door spawnflags=8 @0; func_door spawnflags=8 @64; item_key1 origin=300,0,24", "missing-key:0!"},
		"a keyed door that is fired":         {"func_door spawnflags=8 targetname=a @0; func_button target=a @200", ""},
		"one key for two doors":              {"func_door spawnflags=8 @0; func_door spawnflags=8 @128; item_key2 origin=300,0,24", "missing-key:1"},
		"a loop on one skill":                {"trigger_multiple targetname=a target=b @0; trigger_relay targetname=b target=a spawnflags=2816", "dangling-target:0/end fire-loop:0!/h"},
		"a trigger that fires itself":        {"trigger_once targetname=a target=a @0", "fire-loop:0!"},
		"a door breaks a loop":               {"trigger_multiple targetname=a target=b @0; func_door targetname=b target=a @200", ""},
		"a target that is killed":            {"trigger_once target=a killtarget=a @0; trigger_multiple targetname=a @200", ""},
		"a hack makes any class fire":        {"info_notnull think=SUB_UseTargets nextthink=1 target=a; func_door targetname=a @0", ""},
		"a dangling link beside a message":   {"trigger_once message=hi target=a @0", "dangling-target:0"},
		"a message, and a door left waiting": {"trigger_once message=hi target=a @0; func_door targetname=b @200", "dangling-target:0! unused-name:1 never-fired:1"},
		"a small teleporter still dangles":   {"trigger_teleport target=a @0:16; info_teleport_destination targetname=a spawnflags=1024 origin=200,0,0", "dangling-target:0/h"},
		"a keyed door that is killed":        {"func_door spawnflags=8 targetname=a @0; func_button killtarget=a @200", ""},
		"a typo in a key's class":            {"func_door spawnflags=8 @0; item_key origin=300,0,24", "missing-key:0! unknown-class:1"},
		"a counter that only lights a lamp":  {"trigger_once target=a @0; trigger_counter targetname=a target=b; light targetname=b spawnflags=1 origin=0,200,64", "counter-short:1 never-fired:2"},
		"a counter with no sender on easy":   {"trigger_multiple target=a spawnflags=256 @0; trigger_counter targetname=a target=b; func_door targetname=b @200", "never-fired:1/e counter-short:1/e never-fired:2/e"},
		"Chthon with no lightning":           {"trigger_once target=a @0; monster_boss targetname=a", "bad-link:1"},
		"a key that only a mod would follow": {"func_button target2=a @200; func_door targetname=a @0", "unknown-key:0"},
	})
}

func TestEntities(t *testing.T) {
	//nolint:lll // a table
	run(t, classes.NewCatalog(nil, nil), map[string]example{
		"values":                     {"light origin=0,0 style=99 light=x; trigger_setskill message=4 @0; func_wall spawnflags=3840 @200", "bad-value:0 bad-value:0 bad-value:0 bad-value:1 bad-value:2"},
		"values that are fine":       {"light origin=0,0,64 light=255,128,0,300 _color=1,0,0 wait=.5 mangle=0,-90,0 targetname= _lint_ignore=bad-value", ""},
		"values that are needed":     {"trigger_changelevel @0; item_sigil origin=200,0,24; path_corner; trigger_once health=1 spawnflags=1 @400", "bad-value:0! bad-value:1! bad-value:2 bad-value:3!"},
		"a count of a half":          {"func_button target=a @0; trigger_counter targetname=a count=1.5 target=b; func_door targetname=b @200", "bad-value:1! never-fired:2"},
		"a misspelt rule":            {"light origin=0,0,64 _lint_ignore=leek", "bad-value:0"},
		"all rules silenced":         {"func_dor target=a _lint_ignore=all", ""},
		"one of two silenced":        {"func_dor target=a _lint_ignore=unused-name,unknown-class", "dangling-target:0"},
		"copies":                     {"func_wall @0; func_wall @0; func_wall @0:63; monster_dog origin=200,0,24; monster_dog origin=200,0,24 angle=90", "duplicate-entity:1 duplicate-entity:4"},
		"one for each skill":         {"item_health origin=0,0,0 spawnflags=768; item_health origin=0,0,0 spawnflags=3072", ""},
		"a start in the floor":       {"info_player_coop origin=0,0,10", ""},
		"a start in a wall":          {"info_player_deathmatch origin=1020,0,24", "in-solid:0!/d"},
		"a destination in a wall":    {"trigger_teleport target=a @0; info_teleport_destination targetname=a origin=1020,0,0", "in-solid:1!"},
		"a light in a wall":          {"light origin=1030,0,64; light origin=1024,0,64", "in-solid:0"},
		"a monster in a wall":        {"func_wall spawnflags=256 @0; monster_army origin=32,32,24", "in-solid:1/nh"},
		"an item too high":           {"item_health origin=0,0,300; item_health origin=100,0,200", "falls-out:0"},
		"an item on a door":          {"func_door angle=-1 spawnflags=1 lip=-240 @0; item_key1 origin=32,32,400", ""},
		"an item that is needed":     {"item_shells target=a origin=200,0,300; func_door targetname=a @0", "falls-out:0!"},
		"a second start in a wall":   {"info_player_start origin=1020,0,24", "in-solid:0/enh"},
		"a spare key":                {"func_door spawnflags=16 @0; item_key1 origin=200,0,24; item_key1 origin=300,0,900", "falls-out:2"},
		"the only key":               {"func_door spawnflags=16 @0; item_key1 origin=300,0,900", "falls-out:1!"},
		"a prefab may be a floor":    {"misc_external_map origin=0,0,0; item_health origin=0,0,900; item_health origin=1000,0,0", "falls-out:2"},
		"many of one unknown class":  {"prop; prop; prop; prop; trigger_teleport @0", "unknown-class:0 bad-link:4!"},
		"a layer that is omitted":    {"func_group _tb_type=_tb_layer _tb_id=1 _tb_layer_omit_from_export=1; light _tb_layer=1 origin=2000,0,0", ""},
		"a link into such a layer":   {"func_group _tb_type=_tb_layer _tb_id=1 _tb_layer_omit_from_export=1; func_door _tb_layer=1 targetname=a @0; func_button target=a @200", "dangling-target:2!"},
		"a dead link in a mod":       {"breakable; ladder; turret; func_button target=a @0", "unknown-class:-1 dangling-target:3!"},
		"an unknown key may name it": {"breakable; ladder; turret alias=a; func_button target=a @0", "unknown-class:-1 dangling-target:3"},
		"an unknown class dangles":   {"breakable; ladder; turret target=a", "unknown-class:-1 dangling-target:2"},
		"a leak that is silenced":    {"light origin=2000,0,0 _lint_ignore=leak; light origin=3000,0,0", "leak:1!"},
		"a mod gets one hint":        {"breakable; ladder; turret target=a; func_door targetname=a oddness=1 @0", "unknown-class:-1"},
	})
}

const modFGD = `@BaseClass = Wired [ targetname(target_destination) target(string) target2(string) ]
@SolidClass base(Wired) = func_button []
@PointClass base(Wired) = item_shells []
@SolidClass = func_lever [
	pulls(target_destination) event(target_source) grip(integer) hand(choices) = [ 0 : "Left" 1 : "Right" ]
]
@PointClass = logic_list []`

// definitionsOf returns the classes of an FGD, or none for an empty text.
func definitionsOf(t *testing.T, text string) []fgd.Class {
	t.Helper()
	if text == "" {
		return nil
	}
	defined, err := fgd.Load([]string{"test.fgd"}, func(string) (string, error) { return text, nil })
	if err != nil {
		t.Fatal(err)
	}
	return defined
}

func TestMods(t *testing.T) {
	defined := definitionsOf(t, modFGD)
	const door = "; func_door targetname=a @200"
	linkKeys := map[string]classes.LinkKind{"alarm": classes.Fire, "alias": classes.NameOnly}
	//nolint:lll // a table
	run(t, classes.NewCatalog(defined, linkKeys), map[string]example{
		"a usual name":               {"func_button target2=a @0" + door, ""},
		"a spare link":               {"func_button target=a target2=b @0" + door, "dangling-target:0"},
		"two dead links":             {"func_button target=a target2=b @0", "dangling-target:0! dangling-target:0!"},
		"a vector typed as a number": {"func_lever grip=4,0,0 @0; func_lever grip=4,0 @200", "bad-value:1"},
		"a typed link":               {"func_lever pulls=a @0" + door, ""},
		"a typed link dangles":       {"func_lever pulls=b @0" + door, "dangling-target:0 unused-name:1 never-fired:1"},
		"a mistyped link dangles":    {"func_lever event=b @0", "dangling-target:0"},
		"a mistyped name":            {"func_button target=b @200; func_lever event=b @0", ""},
		"a mod's item falls too":     {"item_shells origin=0,0,900; item_shells origin=99,0,900 spawnflags=128", "falls-out:0"},
		"a mistyped link":            {"func_lever event=a @0" + door, ""},
		"the user's link":            {"func_wall alarm=a @0" + door, ""},
		"the user's name":            {"func_button target=a @0; func_wall alias=a @200", ""},
		"a name as a key":            {"logic_list a=0.5" + door, ""},
		"a mod's class answers":      {"func_button target=a killtarget=b @0; item_shells targetname=a origin=200,0,0; func_wall targetname=b @400", ""},
		"Quake's class does not":     {"func_button target=a @0; item_cells targetname=a origin=200,0,0", "bad-link:0"},
		"keys and types":             {"func_lever grip=firm hand=2 foot=1 @0", "unknown-key:0 bad-value:0 bad-value:0"},
		"shapes":                     {"func_lever; logic_list @0", "missing-brushes:0 stray-brushes:1"},
		"a typo in a mod's class":    {"func_levr @0", "unknown-class:0"},
	})
}

// The flags of another game's doors are not Quake's, even if only its definitions show the game.
func TestAnotherGame(t *testing.T) {
	text := `@SolidClass = worldspawn [] @SolidClass = func_door [] @PointClass = light []
		@PointClass = info_player_start [] @SolidClass = trigger_changelevel []`
	defined := definitionsOf(t, text)
	run(t, classes.NewCatalog(defined, nil), map[string]example{
		"flags":         {"func_door spawnflags=264 targetname=a @0; func_door target=a @200", ""},
		"Quake's class": {"item_health origin=0,0,0", "unknown-class:0"},
	})
}

func TestLimits(t *testing.T) {
	for class, c := range map[string]struct {
		limit int
		what  string
	}{
		"info_notnull": {592, "601 live entities"},
		"light_globe":  {128, "129 static entities"},
		"func_wall":    {253, "256 brush models"},
	} {
		for count := c.limit; count <= c.limit+1; count++ {
			var lines strings.Builder
			for i := range count {
				fmt.Fprintf(&lines, "\n%s ", class)
				if class == "func_wall" {
					fmt.Fprintf(&lines, "@%d", i)
				}
			}
			g := wiring.New(inRoom(t, lines.String()), classes.NewCatalog(nil, nil))
			if found := lint.Check(g, lint.Options{Game: builtin.New(nil), Modes: classes.AllModes}); len(found) > 0 {
				t.Errorf("in today's engines %d of %s give %s", count, class, brief(found))
			}
			found := lint.Check(g, lint.Options{Game: builtin.New(nil), Modes: classes.AllModes, Engine: sim.Original})
			if len(found) != count-c.limit || len(found) > 0 && !strings.Contains(found[0].Message, c.what) {
				t.Errorf("%d of %s give %s", count, class, brief(found))
			}
		}
	}
}

func TestFragmentsSkipWholeLevelRules(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`func_door targetname=a spawnflags=8 @0
		item_key1 origin=0,0,999
		trigger_counter targetname=b target=c`))
	if got := brief(check(m, classes.NewCatalog(nil, nil))); got != "dangling-target:2!" {
		t.Errorf("got %s", got)
	}
}

func TestOwnLevelsAreClean(t *testing.T) {
	for _, path := range fixture.PlayableMaps(t) {
		if found := check(fixture.Map(t, fixture.Read(t, path)), classes.NewCatalog(nil, nil)); len(found) > 0 {
			t.Errorf("%s: %s", path, brief(found))
		}
	}
}

func TestRealVMFsHaveSoundConnections(t *testing.T) {
	for _, path := range fixture.Corpus(t, "dialects/*.vmf") {
		found := check(fixture.Map(t, fixture.Read(t, path)), classes.NewCatalog(nil, nil))
		// One of the maps does have a parent and a lighting origin that name nothing.
		found = slices.DeleteFunc(found, func(f finding.Finding) bool { return f.Node.Class() == "prop_dynamic" })
		if len(found) > 2 || !strings.HasPrefix(brief(found), "unknown-class") {
			t.Errorf("%s: %s", path, brief(found))
		}
	}
}

func TestShippedMapsAreQuiet(t *testing.T) {
	read := func(path string) (string, error) { return fixture.Read(t, path), nil }
	defined, err := fgd.Load(fixture.Corpus(t, "defs/Quake.fgd"), read)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range slices.Concat(fixture.Corpus(t, "id1/*.map"), fixture.Corpus(t, "librequake/*.map")) {
		m := fixture.Map(t, fixture.Read(t, path))
		found := check(m, classes.NewCatalog(nil, nil))
		if withDefs := check(m, classes.NewCatalog(defined, nil)); brief(withDefs) != brief(found) {
			t.Errorf("%s: Quake's own definitions change the findings from\n%s to\n%s", path, brief(found), brief(withDefs))
		}
		count := len(found)
		errors := slices.DeleteFunc(found, func(f finding.Finding) bool { return f.Severity != record.Error })
		if count > 40 || len(errors) > 0 {
			t.Errorf("%s has %d findings, and the errors %s", path, count, brief(errors))
		}
	}
}

func TestAHeapOfMonstersIsCheckedUpToALimit(t *testing.T) {
	monsters := strings.Repeat(fixture.Entity("monster_army origin=0,0,-8"), 5000)
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), monsters)
	found := check(m, classes.NewCatalog(nil, nil))
	stuck := slices.DeleteFunc(found, func(f finding.Finding) bool { return f.Rule != "in-solid" })
	if len(stuck) != 129 {
		t.Fatalf("there are %d findings", len(stuck))
	}
	fixture.SameLines(t, stuck[128].Message,
		"more than the limit of 128 monsters and items are heaped here, so 4872 are not checked")
}

func TestWhatMessagesSay(t *testing.T) {
	//nolint:lll // a table
	for _, c := range []struct {
		engine      sim.Engine
		lines, want string
	}{
		{sim.QuakeSpasm, "path_corner", "warning: it has no targetname, so the game removes it when the level loads"},
		{sim.Original, "path_corner", "error: it has no targetname, so the game quits when the level loads"},
		{sim.QuakeSpasm, "trigger_teleport target=a @0", `error: its target "a" names no entity, so the game removes it when something enters it`},
		{sim.QuakeSpasm, "func_button target=gate target2=x _lint_ignore=unknown-key @0;func_door targetname=gate @200", `warning: its target2 "x" names no entity`},
		{
			sim.QuakeSpasm, "func_button target=a @0;func_group _tb_type=_tb_layer _tb_id=1 _tb_layer_omit_from_export=1;func_door _tb_layer=1 targetname=a @200",
			`error: its target "a" names no entity, so it sets nothing off; #2 func_door is named "a", but its layer is omitted from export`,
		},
	} {
		g := wiring.New(inRoom(t, strings.ReplaceAll(c.lines, ";", "\n")), classes.NewCatalog(nil, nil))
		got := ""
		for _, f := range lint.Check(g, lint.Options{Game: builtin.New(nil), Modes: classes.AllModes, Engine: c.engine}) {
			got += fmt.Sprintf("%s: %s\n", f.Severity, f.Message)
		}
		fixture.SameLines(t, got, c.want)
	}
}
