package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/edit/moddefs"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/fgd"
	"mappipe/internal/sim"
	"mappipe/internal/sim/mod"
	"mappipe/internal/testutil/fixture"
)

// ownMod lints with the code of the project's own mod.
type ownMod struct {
	catalog *classes.Catalog
	options lint.Options
}

// newOwnMod returns the mod, with or without quirks like id's, and with any definitions.
func newOwnMod(t *testing.T, hasQuirks bool, defined ...fgd.Class) *ownMod {
	t.Helper()
	program := fixture.Progs(t)
	code, err := moddefs.New(program)
	if err != nil {
		t.Fatal(err)
	}
	cvars := map[string]float32{}
	if hasQuirks {
		cvars["temp1"] = 1
	}
	game := mod.New(program, mod.Options{Cvars: cvars})
	quirks := trial.NewQuirks(func() sim.Game { return game })
	return &ownMod{
		catalog: classes.NewCatalog(defined, nil).WithCode(code).WithQuirks(quirks.Has),
		options: lint.Options{Game: game, Modes: classes.AllModes},
	}
}

func (o *ownMod) check(m *level.Map) []finding.Finding {
	return lint.Check(wiring.New(m, o.catalog), o.options)
}

func (o *ownMod) checkRoom(t *testing.T, lines string) []finding.Finding {
	t.Helper()
	return o.check(inRoom(t, strings.ReplaceAll(lines, ";", "\n")))
}

// briefly is [brief] for a room. The mod is not tried in deathmatch, so all the skills count as all modes.
func (o *ownMod) briefly(t *testing.T, lines string) string {
	t.Helper()
	return strings.ReplaceAll(brief(o.checkRoom(t, lines)), "/enh", "")
}

const (
	modDoor  = "func_door travel=0,0,64 "
	modSound = "misc_sound noise=a.wav origin=0,0,64 "
)

func TestAModsCodeIsItsDefinitions(t *testing.T) {
	o := newOwnMod(t, false)
	//nolint:lll // a table
	for name, c := range map[string]example{
		"a link of its own":                  {"trigger_lock refused=gate @0;" + modDoor + "targetname=gate @200", ""},
		"that link with a slip":              {"trigger_lock refused=gaet @0;" + modDoor + "targetname=gate @200", "dangling-target:0! unused-name:1 never-fired:1"},
		"a second name":                      {"test_sender by_field=gate origin=0,0,64;" + modDoor + "alias=gate @200", ""},
		"a name that the code fires":         {modDoor + "targetname=alarm @200", ""},
		"a value that the code compares":     {"test_sender next_stage=last origin=0,0,64", ""},
		"a link that only steers":            {"test_sender watched=a origin=0,0,64; test_mute targetname=a origin=0,0,99", ""},
		"a class with no use":                {"trigger_once target=a @0; test_mute targetname=a origin=0,0,99", "bad-link:0"},
		"one of Quake's that it lacks":       {"func_plat @0", "unknown-class:0"},
		"many that it lacks":                 {"a_thing; b_thing; c_thing; d_thing", "unknown-class:0 unknown-class:1 unknown-class:2 unknown-class:3"},
		"a key of Quake's that it lacks":     {modDoor + "speed=5 @0", "unknown-key:0"},
		"the tools' keys":                    {modDoor + "alpha=0.5 minlight=9 _phong=1 @0; light origin=0,0,99 wait=2 mangle=0,-90,0; func_detail @200", ""},
		"a field's type":                     {"func_door travel=64 duration=long @0", "bad-value:0 bad-value:0"},
		"a door that it refuses":             {"func_door @0", "spawn-error:0!"},
		"a door that it refuses on hard":     {"func_door spawnflags=768 @0", "spawn-error:0!/h"},
		"a model that it refuses":            {"misc_model origin=0,0,64", "spawn-error:0"},
		"an error that ends the game":        {"misc_sound origin=0,0,64", "spawn-error:0!"},
		"a function that is not there":       {"test_mute use=nothing origin=0,0,64", "spawn-error:0!"},
		"an item in the floor":               {"weapon_rocketlauncher origin=0,0,-8", "falls-out:0"},
		"the only key in the floor":          {"item_key1 origin=300,0,8;" + modDoor + "spawnflags=16 @0", "falls-out:0!"},
		"a monster in the wall":              {"monster_hound origin=1020,0,32", "in-solid:0"},
		"a key door with its key":            {"item_key1 origin=300,0,32;" + modDoor + "spawnflags=16 @0", ""},
		"a key door with none":               {modDoor + "spawnflags=16 @0", "missing-key:0!"},
		"a key from another class":           {"test_chest items=131072 origin=300,0,32;" + modDoor + "spawnflags=16 @0", ""},
		"a lock of its own, with the key":    {"test_chest lock=red origin=300,0,32;" + modDoor + "lock=red @0", ""},
		"a lock of its own, with another":    {"test_chest lock=blue origin=300,0,32;" + modDoor + "lock=red @0", "missing-key:1!"},
		"a key that is only for co-op":       {"item_key2 spawnflags=4096 origin=300,0,32;" + modDoor + "spawnflags=8 @0", "missing-key:1!"},
		"a key that never appears":           {"item_key2 targetname=k origin=300,0,32;" + modDoor + "spawnflags=8 @0", "unused-name:0 missing-key:1!"},
		"a key that appears":                 {"item_key2 targetname=k origin=300,0,32; trigger_once target=k @200;" + modDoor + "spawnflags=8 @0", ""},
		"a key that comes late":              {"test_chest items=131072 targetname=k origin=300,0,32; trigger_once target=k delay=90 @200;" + modDoor + "spawnflags=16 @0", ""},
		"a key that a trial cannot earn":     {"test_chest items=131072 targetname=k origin=300,0,32; test_mute target=k origin=0,0,99;" + modDoor + "spawnflags=16 @0", ""},
		"a key behind another lock":          {"test_chest lock=a origin=300,0,32; test_chest lock=b targetname=k origin=400,0,32;" + modDoor + "lock=a target=k @0;" + modDoor + "lock=b @200", ""},
		"a train that is only for co-op":     {"func_train spawnflags=4096 target=a @0; path_corner spawnflags=4096 targetname=a target=b; path_corner spawnflags=4096 targetname=b target=a", ""},
		"a link to what is only for co-op":   {"trigger_once target=k @200; item_key2 spawnflags=4096 targetname=k origin=300,0,32", ""},
		"a counter that fills slowly":        {"monster_army target=c lives=2 delay=50 origin=300,0,32; trigger_counter targetname=c count=2 target=gate;" + modDoor + "targetname=gate @0", ""},
		"a name for what is spawned":         {"trigger_once target=made @0; test_mute noise1=made origin=0,0,99", ""},
		"the only sender is no class":        {"func_buton target=gate @0;" + modDoor + "targetname=gate @200", "unknown-class:0!"},
		"a slip in the kill of a door":       {"trigger_relay killtarget=gaet _lint_ignore=never-fired;" + modDoor + "targetname=gate _lint_ignore=all @200", "dangling-target:0!"},
		"a counter that is short":            {"monster_army target=c origin=300,0,32; trigger_counter targetname=c count=2 target=gate;" + modDoor + "targetname=gate @0", "counter-short:1! never-fired:2"},
		"a short counter for a sound":        {"monster_army target=c origin=300,0,32; trigger_counter targetname=c count=2 target=s;" + modSound + "targetname=s", "counter-short:1"},
		"a monster that dies twice":          {"monster_army target=c lives=2 origin=300,0,32; trigger_counter targetname=c count=2 target=s;" + modSound + "targetname=s", ""},
		"a slip in a link to a sound":        {"func_button target=bel @0;" + modSound + "targetname=bell", "dangling-target:0 unused-name:1"},
		"a slip in a link to a door":         {"func_button target=gat @0;" + modDoor + "targetname=gate @200", "dangling-target:0! unused-name:1 never-fired:1"},
		"a teleporter to nowhere":            {"trigger_teleport target=far @0", "dangling-target:0!"},
		"a teleporter to what is gone":       {"trigger_teleport target=far @0; misc_model mdl=a.mdl targetname=far origin=300,0,32", "bad-link:0!"},
		"a teleporter to a class of its own": {"trigger_teleport target=far @0; test_mute targetname=far origin=300,0,32", ""},
		"doors that id's code would cross":   {modDoor + "@0;" + modDoor + "@128;" + modDoor + "@64", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := o.briefly(t, c.lines); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestQuirksAreTriedInTheMod(t *testing.T) {
	const train = "trigger_once target=t @200; func_train targetname=t target=a @0; path_corner targetname=a target=b;"
	mended, quirky := newOwnMod(t, false), newOwnMod(t, true)
	//nolint:lll // a table
	for name, c := range map[string]struct{ lines, mended, quirky string }{
		"a target and a killtarget": {
			"trigger_once target=r @0; trigger_relay targetname=r target=gate killtarget=s;" + modDoor + "targetname=gate @200;" + modSound + "targetname=s",
			"", "killtarget-blocks-target:1! never-fired:2",
		},
		"the target is a sound": {
			"trigger_once target=r @0; trigger_relay targetname=r target=s killtarget=gate;" + modDoor + "targetname=gate @200;" + modSound + "targetname=s",
			"", "killtarget-blocks-target:1",
		},
		"a monster's killtarget":        {"monster_army killtarget=s origin=300,0,32;" + modSound + "targetname=s", "", "bad-link:0"},
		"a loop":                        {"trigger_once target=a @0; trigger_relay targetname=a target=b; trigger_relay targetname=b target=a", "", "fire-loop:1!"},
		"a path with an open end":       {train + "path_corner targetname=b", "", "bad-link:2!"},
		"a path with a stop at its end": {train + "path_corner targetname=b wait=-1", "", ""},
		"a path to nowhere":             {train + "path_corner targetname=b target=c", "dangling-target:3", "dangling-target:3!"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mended.briefly(t, c.lines); got != c.mended {
				t.Errorf("without the quirk: got %q, want %q", got, c.mended)
			}
			if got := quirky.briefly(t, c.lines); got != c.quirky {
				t.Errorf("with the quirk: got %q, want %q", got, c.quirky)
			}
		})
	}
}

func TestMessagesComeFromTheModsCode(t *testing.T) {
	wrong := fgd.Class{Name: "func_ladder", Brush: true, Keys: map[string]fgd.Key{"rungs": {Type: "integer"}}}
	o := newOwnMod(t, false, wrong)
	//nolint:lll // a table
	for lines, want := range map[string]string{
		"func_door @0":               `the game removes it, with the error "a door needs a travel", in func_door (movers.qc)`,
		"monster_hund":               `the game has no class "monster_hund", and leaves it out; did you mean "monster_hound"?`,
		"func_ladder @0":             `the game has no class "func_ladder", and leaves it out`,
		modDoor + "duraton=1 @0":     `the game has no key "duraton", and ignores it; did you mean "duration"?`,
		modDoor + "rungs=1 @0":       `the game has no key "rungs", and ignores it`,
		modDoor + "lock=red @0":      `its lock "red" locks it, and nothing in the level opens it: it says "It is locked"`,
		modDoor + "deathtarget=a @0": `the game has no key "deathtarget", and ignores it`,
	} {
		if found := o.checkRoom(t, lines); len(found) != 1 || !strings.HasPrefix(found[0].Message, want) ||
			strings.Contains(found[0].Message, "--defs") {
			t.Errorf("%s: got %+v", lines, found)
		}
	}
}

func TestLimitsCountWhatTheModUses(t *testing.T) {
	o := newOwnMod(t, false)
	o.options.Engine = sim.Original
	for line, c := range map[string]struct {
		limit int
		what  string
	}{
		// The world precaches three sounds.
		"misc_sound noise=%d.wav":             {252, "256 sounds"},
		"misc_model mdl=a.mdl origin=%d,0,64": {128, "129 static entities"},
		"test_mute origin=%d,0,64":            {596, "601 live entities"},
		"func_door travel=0,0,1 @%d:0.5":      {252, "256 models"},
	} {
		for count := c.limit; count <= c.limit+1; count++ {
			var lines strings.Builder
			for i := range count {
				fmt.Fprintf(&lines, line+";", i)
			}
			found := o.checkRoom(t, lines.String())
			if len(found) != count-c.limit || len(found) > 0 && !strings.Contains(found[0].Message, c.what) {
				t.Errorf("%d of %s give %s", count, line, brief(found))
			}
		}
	}
}

func TestAChainIsTriedInTheMod(t *testing.T) {
	// Each relay takes three calls, of the 64 that QuakeSpasm holds.
	for length, want := range map[int]string{15: "", 25: "engine-limit:0!"} {
		lines := "trigger_once target=r0 @0;"
		for i := range length {
			lines += fmt.Sprintf("trigger_relay targetname=r%d target=r%d;", i, i+1)
		}
		lines += modSound + fmt.Sprintf("targetname=r%d", length)
		if got := newOwnMod(t, false).briefly(t, lines); got != want {
			t.Errorf("%d relays give %q, want %q", length, got, want)
		}
	}
}

func TestTheOwnModsLevelIsClean(t *testing.T) {
	if found := newOwnMod(t, false).check(fixture.ModMap(t, "vault")); len(found) > 0 {
		t.Error(brief(found))
	}
}
