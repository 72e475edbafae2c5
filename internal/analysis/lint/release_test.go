package lint_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

// project returns the files of a sound project, with some more.
func project(more fixture.Files) fixture.Files {
	texture := fixture.MipTexture(16, 16, 1)
	files := fixture.Files{
		"progs.dat":             "",
		"sound/mine/bell.wav":   "",
		"progs/Urn.mdl":         "",
		"music/track12.ogg":     "",
		"maps/next.map":         "",
		"maps/autosave/old.map": "",
		"maps/e2/far.map.gz":    "",
		"mapsrc/bits/plank.map": "",
		"pak0.pak":              fixture.Files{"maps/packed.bsp": "", "sound/Packed.wav": ""}.PAK(),
		"wads/mine.wad":         fixture.Files{"wall": texture, "floor": texture}.WAD(2),
		"gfx/env/half_rt.tga":   "",
	}
	for side := range strings.FieldsSeq("rt lf ft bk up dn") {
		files["gfx/env/dusk_"+side+".png"] = ""
	}
	maps.Copy(files, more)
	return files
}

// place puts a map into a folder, and returns the files round it.
func place(t *testing.T, m *level.Map, path string) *asset.Library {
	t.Helper()
	m.File = path
	cache, err := asset.Sources{}.Open()
	if err != nil {
		t.Fatal(err)
	}
	return cache.NewLibrary(m, func(error) {})
}

// roomWith is [inRoom] with some keys on the world, as "KEY=VALUE" between spaces.
func roomWith(t *testing.T, worldKeys, lines string) *level.Map {
	t.Helper()
	m := inRoom(t, strings.ReplaceAll(lines, ";", "\n"))
	for pair := range strings.FieldsSeq(worldKeys) {
		key, value, _ := strings.Cut(pair, "=")
		m.World().Set(key, value)
	}
	return m
}

func expectOne(t *testing.T, found []finding.Finding, want, words string) {
	t.Helper()
	got := strings.ReplaceAll(brief(found), "/enh", "")
	if got != want || want != "" && !strings.Contains(found[0].Message, words) {
		t.Errorf("got %q, want %q with %q: %+v", got, want, words, found)
	}
}

func TestAReleaseIsWhole(t *testing.T) {
	const at = " origin=0,0,64"
	o := newOwnMod(t, false)
	dir := project(nil).Write(t)
	//nolint:lll // a table
	for name, c := range map[string]struct{ world, lines, want, words string }{
		"a sound":                     {"", "misc_sound noise=mine/bell.wav", "", ""},
		"a sound of Quake's":          {"", "misc_sound noise=misc/secret.wav", "", ""},
		"a sound that the code names": {"", "misc_sound noise=vault/bark.wav", "", ""},
		"no such sound":               {"", "misc_sound noise=mine/belll.wav", "missing-file:0", `so it is silent; did you mean "bell"?`},
		"a sound in another case":     {"", "misc_sound noise=Mine/bell.wav", "missing-file:0", `is spelt "sound/mine/bell.wav"`},
		"Quake's in another case":     {"", "misc_sound noise=misc/Secret.wav", "missing-file:0", `is spelt "sound/misc/secret.wav"`},
		"another case in a pak":       {"", "misc_sound noise=packed.wav", "missing-file:0", `is spelt "sound/Packed.wav"`},
		"a key that is not read":      {"", "misc_music noise=none.wav", "", ""},
		"a model":                     {"", "misc_model mdl=progs/Urn.mdl" + at, "", ""},
		"a model yet to be compiled":  {"", "misc_model mdl=maps/bits/plank.bsp" + at, "", ""},
		"no such model":               {"", "misc_model mdl=progs/pot.mdl" + at, "missing-file:0!", "so the level does not load"},
		"a model in another case":     {"", "misc_model mdl=progs/urn.mdl" + at, "missing-file:0!", `is spelt "progs/Urn.mdl"`},
		"a model outside the game":    {"", "misc_model mdl=../" + filepath.Base(dir) + "/progs/Urn.mdl" + at, "missing-file:0!", "is not on"},
		"a sky":                       {"_sky=dusk_", "", "", ""},
		"a sky with one side":         {"sky=half_", "", "missing-file:-1", "gfx/env/half_lf"},
		"a sky without its ending":    {"sky=dusk", "", "missing-file:-1", `did you mean "dusk_"?`},
		"music":                       {"sounds=12", "misc_music track=11; misc_music track=1", "", ""},
		"no such music":               {"sounds=13", "", "missing-file:-1", "music/track13"},
		"no such music in a class":    {"", "misc_music track=40", "missing-file:0", "music/track40"},
		"exits":                       {"", "trigger_changelevel map=e4m8 @0; trigger_changelevel map=far @99; trigger_changelevel map=packed @200", "", ""},
		"an exit to a folder":         {"", "trigger_changelevel map=e2/far @0; trigger_changelevel map=e3/far @99", "missing-map:1!", "e3/far"},
		"an exit to an autosave":      {"", "trigger_changelevel map=old @0", "missing-map:0!", "old"},
		"a path with a detour":        {"", "misc_sound noise=./mine//bell.wav", "", ""},
		"an exit to nowhere":          {"", "trigger_changelevel map=nxet @0", "missing-map:0!", `did you mean "next"?`},
		"an exit in another case":     {"", "trigger_changelevel map=Next @0", "missing-map:0!", `the level is "next"`},
		"a mod under another name":    {"_tb_mod=mine", "trigger_changelevel map=nowhere @0", "missing-map:0!", "nowhere"},
	} {
		t.Run(name, func(t *testing.T) {
			m := roomWith(t, c.world, c.lines)
			o.options.Files = place(t, m, filepath.Join(dir, "maps", "level.map"))
			expectOne(t, o.check(m), c.want, c.words)
		})
	}
}

func TestWhatCountsAsAProject(t *testing.T) {
	const faults = "func_sound noise=gong.wav targetname=s; trigger_changelevel map=nowhere target=s @0"
	//nolint:lll // a table
	for name, c := range map[string]struct {
		files             fixture.Files
		path, world, want string
	}{
		"a project":          {project(nil), "maps/level.map", "", "missing-file:0 missing-map:1!"},
		"a repository":       {fixture.Files{".git/HEAD": "", "maps/next.map": ""}, "maps/a.map", "", "missing-file:0 missing-map:1!"},
		"a lone map":         {fixture.Files{"sound/a.wav": ""}, "level.map", "", ""},
		"only a maps folder": {fixture.Files{"maps/other.map": ""}, "maps/level.map", "", ""},
		"an absent mod":      {fixture.Files{".git/HEAD": ""}, "maps/level.map", "_tb_mod=far_away", ""},
		"an unreadable pak":  {project(fixture.Files{"pak1.pak": "a pointer to a large file"}), "maps/level.map", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			m := roomWith(t, c.world, faults)
			expectOne(t, checkIn(t, m, filepath.Join(c.files.Write(t), c.path)), c.want, "")
		})
	}
}

func checkIn(t *testing.T, m *level.Map, path string) []finding.Finding {
	t.Helper()
	options := lint.Options{Game: builtin.New(nil), Modes: classes.AllModes, Files: place(t, m, path)}
	return lint.Check(wiring.New(m, classes.NewCatalog(nil, nil)), options)
}

func TestMissingTextures(t *testing.T) {
	withoutWADs := project(nil)
	delete(withoutWADs, "wads/mine.wad")
	//nolint:lll // a table
	for name, c := range map[string]struct {
		files                            fixture.Files
		wad, class, texture, want, words string
	}{
		"one that is there":     {project(nil), "../wads/mine.wad", "func_wall", "WALL", "", ""},
		"one that is not":       {project(nil), "../wads/mine.wad", "func_wall", "crate", "missing-texture:3", `"crate", on 6 faces`},
		"a tool":                {project(nil), "../wads/mine.wad", "func_wall", "clip", "", ""},
		"a hidden brush":        {project(nil), "../wads/mine.wad", "trigger_once", "crate", "", ""},
		"a WAD is missing":      {project(nil), "mine.wad;id.wad", "func_wall", "crate", "missing-texture:0", `"id.wad", and so 1`},
		"no WAD in the project": {withoutWADs, "mine.wad", "func_wall", "crate", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			m := fixture.Map(t, fixture.Entity("worldspawn wad="+c.wad, fixture.Room(1024, 1024)...),
				fixture.Entities("info_player_start origin=-900,-900,24\ntrigger_changelevel map=next @900"),
				fixture.Entity(c.class, fixture.Box(c.texture, 0, 0, 0, 8, 8, 8)))
			expectOne(t, checkIn(t, m, filepath.Join(c.files.Write(t), "maps", "level.map")), c.want, c.words)
		})
	}
}

func TestAProjectsBrushModelIsNoLevel(t *testing.T) {
	dir := project(nil).Write(t)
	for path, want := range map[string]int{filepath.Join(dir, "maps", "b_box.map"): 0, "b_box.map": 3} {
		m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()), fixture.Entities("light origin=0,0,99"))
		if found := checkIn(t, m, path); len(found) != want {
			t.Errorf("%s: %s", path, brief(found))
		}
	}
}
