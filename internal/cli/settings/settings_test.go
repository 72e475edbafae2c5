package settings_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/settings"
	"mappipe/internal/format/project"
	"mappipe/internal/level"
)

// newFlags returns a tool with a flag for each key. It notes each value that a flag is given, as "key=value".
func newFlags(tool string, given *[]string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(tool, pflag.ContinueOnError)
	flags.Bool("builtin", false, "")
	flags.Bool("trace", false, "")
	for _, key := range settings.Keys() {
		if flags.Lookup(key) != nil {
			continue
		}
		flags.Func(key, "", func(value string) error {
			*given = append(*given, key+"="+filepath.ToSlash(value))
			if value == "bad" {
				return errors.New("expected something good")
			}
			return nil
		})
	}
	return flags
}

// apply returns what entgraph's flags are given for a map, with any warnings, or else the error.
func apply(text, mapFile, commandLine string) string {
	file, err := settings.Parse(settings.FileName, text)
	if err != nil {
		return err.Error()
	}
	typed := newFlags("entgraph", new([]string))
	if err := typed.Parse(strings.Fields(commandLine)); err != nil {
		return err.Error()
	}
	var given []string
	flags := newFlags("entgraph", &given)
	warn := func(err error) { given = append(given, "warning: "+err.Error()) }
	if _, err := file.Apply(file.Select(mapFile, settings.Run{Flags: typed}), flags, warn); err != nil {
		return err.Error()
	}
	if isBuiltin, _ := flags.GetBool("builtin"); isBuiltin {
		given = append(given, "builtin")
	}
	return strings.Join(given, " ")
}

// makeTree makes files in a new folder, which it returns. A content that begins with "->" makes a symbolic link.
func makeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(content, "->"); isLink {
			if err := os.Symlink(target, path); err != nil {
				t.Skip(err)
			}
		} else if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HOME", filepath.Join(top, "home"))
	t.Setenv("USERPROFILE", filepath.Join(top, "home"))
	return top
}

const layered = `
gravity = 800
runes = [1, 2]
disable = ["a", "b"]
cvar = { x = 1, y = 2 }
[maps."maps/dm*"]
gravity = 100
runes = 3
enable = "a"
cvar.y = 3
[maps."dm1.map"]
gravity = 50
runes = []
builtin = true
`

func TestLaterSettingsAndFlagsWin(t *testing.T) {
	for _, c := range []struct{ mapFile, commandLine, want string }{
		{"maps/e1m1.map", "", "gravity=800 runes=1 runes=2 disable=a disable=b cvar=x=1 cvar=y=2"},
		{"-", "", "gravity=800 runes=1 runes=2 disable=a disable=b cvar=x=1 cvar=y=2"},
		{"maps/dm2.map", "", "disable=a disable=b cvar=x=1 cvar=y=2 gravity=100 runes=3 enable=a cvar=y=3"},
		{"maps/dm1.map", "", "disable=a disable=b enable=a gravity=50 builtin"},
		{"maps/e1m1.map", "--gravity 1 --runes 4 --disable c --cvar z=1", "disable=a disable=b cvar=x=1 cvar=y=2"},
		{"maps/e1m1.map", "--builtin", "gravity=800 runes=1 runes=2 disable=a disable=b"},
		{"dm1.map", "--builtin=false", "disable=a disable=b cvar=x=1 cvar=y=2 gravity=50"},
		{"dm1.map", "--trace", "disable=a disable=b cvar=x=1 cvar=y=2 gravity=50"},
	} {
		if got := apply(layered, c.mapFile, c.commandLine); got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.mapFile, c.commandLine, got, c.want)
		}
	}
}

func TestWaysToWriteAValue(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "",
		"gravity = 1_000":                   "gravity=1000",
		"gravity = 0x10":                    "gravity=16",
		"gravity = -1_0.5e1":                "gravity=-10.5e1",
		`gravity = "100"`:                   "gravity=100",
		`runes = "1,2"`:                     "runes=1,2",
		"strict = true\r\n'up' = 'z'\r\n":   "strict=true up=z",
		`link-key = ["a=fire", "b=kill"]`:   "link-key=a=fire link-key=b=kill",
		"[link-key]\nb = 'aim'\na = 'name'": "link-key=b=aim link-key=a=name",
		"cvar = { on = true, off = false }": "cvar=on=1 cvar=off=0",
		"maps.a.up = 'y'\nup = 'z'":         "up=y",
		"[maps]\n'*' = { up = 'y' }":        "up=y",
		"[maps.a.cvar]\nx = 1.5":            "cvar=x=1.5",
	} {
		if got := apply(text, "a.map", ""); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestGlobs(t *testing.T) {
	const mapFile = "maps/Episode 1/DM1.map.gz"
	for glob, want := range map[string]bool{
		"dm1.map": true, "dm1": true, "dm?.map.gz": true, "*": true, "{e1,dm}[0-9]": true, "maps/**": true, "maps/": true,
		"**/dm*": true, "maps/*/dm*": true, "./maps/episode 1/*.map": true, `maps\*\dm1.map`: true, "/maps/**/*.map": true,
		"maps/*": false, "maps": false, "/dm1.map": false, "dm": false, "episode 1/*": false, "*.vmf": false,
	} {
		if got := apply("[maps.'"+glob+"']\nup = 'z'", mapFile, "") == "up=z"; got != want {
			t.Errorf("%s: got %v", glob, got)
		}
	}
	if got := apply("[maps.'*']\nup = 'z'", "<stdin>#2", ""); got != "" {
		t.Errorf("a map with no name got %s", got)
	}
}

var mistakes = map[string]string{
	`disabel = ["leak"]`:                 `1:1: there is no setting "disabel"; did you mean "disable"?`,
	"[maps.x]\n  link_key.a = 'fire'":    `2:3: there is no setting "link_key"; did you mean "link-key"?`,
	"[map.x]":                            `1:2: there is no setting "map"; did you mean "maps"?`,
	`wads = "a"`:                         `1:1: there is no setting "wads"; did you mean "wad"?`,
	`"\u001b[2J" = 1`:                    `1:1: there is no setting "\u001b[2J"`,
	`output = "a.map"`:                   "1:1: --output says what is written, or where, so it belongs on the command",
	"serve = true":                       "1:1: --serve starts a server",
	"play = 'a.play'":                    "1:1: --play runs commands",
	"in-place = true":                    "1:1: --in-place edits maps",
	"\nstrict = 'yes'":                   "2:10: strict takes true or false",
	"gravity = 'low'":                    "1:11: gravity takes a number",
	"gravity = nan":                      "1:11: gravity takes a number",
	"engine = ['original']":              "1:1: engine takes one string",
	"wad = [\n 'a',\n 3]":                "3:2: wad takes a string, or a list of strings",
	"wad = [['a']]":                      "1:1: wad takes a string",
	"[wad]":                              "1:2: wad takes a string",
	"cvar.a = [1]":                       "1:6: each name in cvar takes one value",
	"cvar.a.b = 1":                       "1:8: cvar takes a table",
	"enable = [\n 'good',\n 'bad']":      `3:2: enable cannot be "bad": expected something good`,
	"maps = 'maps/*.map'":                "1:1: settings for some maps are in a table of their own",
	"[maps.e1m1.map]":                    "1:12: settings for some maps are in a table of their own",
	"[[maps]]":                           "1:3: a table for some maps has single brackets",
	"[maps.'[a']":                        `1:7: the glob "[a" has a bracket`,
	"[maps.'../*']":                      `1:7: the glob "../*" leads out`,
	"[maps.'{a,}{a,}{a,}']":              `1:7: the glob "{a,}{a,}{a,}" is over the limit`,
	`wad = "gfx\base.wad"`:               `1:7: "gfx\u0008ase.wad" has a control character`,
	"# é\nup = 'é' x":                    "2:10: this is not TOML",
	"up = 'y'\r\n\r\nup = 'z'":           "3:1: this is not TOML",
	"[maps.a]\n[maps.b]\n[maps.a]":       "3:2: this is not TOML",
	"wad = " + strings.Repeat("[", 99e3): "1:",
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	for text, want := range mistakes {
		if got := apply(text, "a.map", ""); !strings.HasPrefix(got, "mappipe.toml:"+want) {
			t.Errorf("%.40q: got %s, want %s", text, got, want)
		}
	}
}

func TestKeysOfOtherToolsAndModesAreIgnored(t *testing.T) {
	file, err := settings.Parse(settings.FileName, "strict = true\nup = 'z'\n[maps.other]\nenable = 'bad'")
	if err != nil {
		t.Fatal(err)
	}
	run := settings.Run{Flags: newFlags("brushmesh", new([]string)), Unused: []string{"enable"}}
	if got := file.Select("other.map", run); len(got) != 1 || got[0].Key != "up" {
		t.Errorf("brushmesh got %v", got)
	}
	if err := file.CheckValues(run, run.Flags); err != nil {
		t.Errorf("an unused key gave %v", err)
	}
	run.Unused = nil
	if err := file.CheckValues(run, run.Flags); err == nil || !strings.HasPrefix(err.Error(), "mappipe.toml:4:10:") {
		t.Errorf("a bad value for other maps gave %v", err)
	}
	if got := file.Select("other.map", settings.Run{Flags: pflag.NewFlagSet("mapgrep", 0)}); len(got) > 0 {
		t.Errorf("mapgrep got %v", got)
	}
}

func TestPathsKeepToTheirBounds(t *testing.T) {
	const noDefinitions = "does not lead to a .fgd or .def or .ent file; only a flag may name another"
	const class = "@PointClass = thing []\n"
	top := makeTree(t, map[string]string{
		"mod/.git/config": "private", "mod/gfx/a.wad": "", "mod/-": "", "mod/lint.jsonl": "", "mod/script/a.script": "",
		"mod/a.fgd": `@include "../quake.fgd"`, "mod/nosy.fgd": `@include "../notes.txt"`, "mod/link.fgd": "->../notes.txt",
		"mod/link.jsonl": "->../other.jsonl", "mod/up": "->..",
		"id1/pak0.pak": "", "quake.fgd": class, "notes.txt": "private", "other.jsonl": "private", "home/quake/a": "",
	})
	t.Chdir(filepath.Join(top, "mod"))
	slashed := filepath.ToSlash(top)
	for text, want := range map[string]string{
		`wad = ['gfx\a.wad', "./gfx/a.wad", "-"]`: "wad=gfx/a.wad wad=gfx/a.wad wad=./-",
		`game = ["../id1", "."]`:                  "game=../id1 game=.",
		"game = '" + top + "/id1'":                "game=" + slashed + "/id1",
		`game = "~/quake"`:                        "game=" + slashed + "/home/quake",
		`game = ["../absent", "gfx"]`:             `"../absent" is not on this machine, so the maps go without it game=gfx`,
		`game = 'Q:\absent'`:                      "is not on this machine, so the maps go without it",
		`game = "absent"`:                         `:1:8: game: "absent" is not found`,
		`game = "a.fgd"`:                          "is not a folder",
		`game = ""`:                               "is empty",
		`game = '\\host\share'`:                   "is on another machine, which only a flag may name",
		`wad = "gfx"`:                             "is not a regular file",
		`defs = ["a.fgd", "../quake.fgd"]`:        "defs=a.fgd defs=../quake.fgd",
		`defs = "../notes.txt"`:                   noDefinitions,
		`defs = "link.fgd"`:                       noDefinitions,
		`defs = "nosy.fgd"`:                       noDefinitions,
		`palette = "../notes.txt"`:                "only a flag may name another",
		`baseline = "lint.jsonl"`:                 "baseline=lint.jsonl",
		`baseline = ".git/config"`:                "does not lead to a .jsonl file; only a flag may name another",
		`baseline = "../other.jsonl"`:             "leads out of the project, which only a flag may do",
		`baseline = "link.jsonl"`:                 "leads out of the project, which only a flag may do",
		`script = "script/a.script"`:              "script=script/a.script",
		`include = [".", "script"]`:               "include=. include=script",
		`include = "up"`:                          "leads out of the project, which only a flag may do",
		`include = ".git"`:                        "leads to a hidden folder, which only a flag may do",
	} {
		if got := apply(text, "a.map", ""); !strings.HasSuffix(got, want) || strings.Contains(got, "private") {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestFindKeepsToTheProject(t *testing.T) {
	top := makeTree(t, map[string]string{
		"mappipe.toml": "", "home/mappipe.toml": "", "home/.git/HEAD": "", "home/maps/a.map": "", "bare/.git/HEAD": "",
		"repo/.git/HEAD": "", "repo/mappipe.toml": "", "repo/src/deep/a.map": "", "repo/jam/mappipe.toml": "",
		"mod/mappipe.toml": "", "mod/maps/sub/a.map": "", "shortcut": "->repo/src/deep",
		"nosy/mappipe.toml": "->../home/mappipe.toml",
	})
	t.Chdir(filepath.Join(top, "repo", "src"))
	for _, c := range []struct {
		file, stream, want string
		refusal            error
	}{
		{file: "deep/a.map", want: "../mappipe.toml"},
		{file: "<stdin>", want: "../mappipe.toml"},
		{file: "../jam/maps/a.map", want: "../jam/mappipe.toml"},
		{file: top + "/mod/maps/sub/a.map", want: top + "/mod/mappipe.toml"},
		{file: "../../shortcut/a.map", want: top + "/repo/mappipe.toml"},
		{file: top + "/mod/other/a.map"},
		{file: top + "/bare/maps/a.map"},
		{file: top + "/home/maps/a.map"},
		{file: top + "/home/a.map"},
		{file: top + "/a.map"},
		{file: "../jam/a.map", stream: "<stdin>", want: "../jam/mappipe.toml"},
		{top + "/mod/maps/a.map", "<stdin>", top + "/mod/mappipe.toml", project.ErrStreamEscapes},
		{top + "/nosy/a.map", "", top + "/nosy/mappipe.toml", project.ErrLinkEscapes},
	} {
		got, err := settings.Find(&level.Map{File: c.file, Stream: c.stream})
		if got != filepath.FromSlash(c.want) || !errors.Is(err, c.refusal) {
			t.Errorf("%s: got %q, %v; want %q, %v", c.file, got, err, c.want, c.refusal)
		}
	}
}

func TestReadTakesWindowsFilesAndRefusesHugeOnes(t *testing.T) {
	t.Chdir(makeTree(t, map[string]string{
		"bom":      "\ufeffup='z'\r\n",
		"utf-16":   "\xff\xfe" + strings.Join(strings.Split("up='z'\r\n", ""), "\x00") + "\x00",
		"huge":     strings.Repeat("#\n", 200e3),
		"folder/a": "",
	}))
	for _, name := range []string{"bom", "utf-16"} {
		file, err := settings.Read(name)
		if err != nil || len(file.Select("a.map", settings.Run{Flags: newFlags("brushmesh", nil)})) != 1 {
			t.Errorf("%s: got %v, %v", name, file, err)
		}
	}
	for name, want := range map[string]string{"huge": "the limit of 256 KiB", "folder": "not a regular file"} {
		if _, err := settings.Read(name); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(layered)
	for text := range mistakes {
		f.Add(diag.Shorten(text, 100))
	}
	f.Fuzz(func(t *testing.T, text string) {
		run := settings.Run{Flags: newFlags("entgraph", new([]string))}
		file, err := settings.Parse(settings.FileName, text)
		if err == nil {
			file.Select("maps/dm1.map", run)
			err = file.CheckValues(run, run.Flags)
		}
		if placed, ok := errors.AsType[*diag.Error](err); err != nil && (!ok || placed.Line == 0) {
			t.Errorf("the error has no place: %v", err)
		}
	})
}
