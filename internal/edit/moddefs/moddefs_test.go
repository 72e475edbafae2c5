package moddefs_test

import (
	"errors"
	"slices"
	"testing"

	"mappipe/internal/edit/moddefs"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/quakec/flow"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/testutil/fixture"
)

func ownMod(t testing.TB) *moddefs.Definitions {
	t.Helper()
	code, err := moddefs.New(fixture.Progs(t))
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func TestKeysAreLinksIfTheyReachFind(t *testing.T) {
	code := ownMod(t)
	for _, c := range []struct {
		why, class, key string
		want            classes.LinkKind
	}{
		{"through two calls", "func_button", "target", classes.Fire},
		{"a key of the mod's own", "trigger_lock", "refused", classes.Fire},
		{"that key in another class", "func_door", "refused", classes.Fire},
		{"the field is a parameter", "test_sender", "by_field", classes.Fire},
		{"a function returns it", "test_sender", "by_result", classes.Fire},
		{"through a global", "test_sender", "by_global", classes.Fire},
		{"copied to another entity", "test_sender", "by_timer", classes.Fire},
		{"what is found is removed", "test_sender", "spared", classes.Kill},
		{"what is found is kept", "test_sender", "watched", classes.Control},
		{"a teleporter does not fire", "trigger_teleport", "target", classes.Control},
		{"the engine's name, which is also looked for", "test_sender", "targetname", classes.NameOnly},
		{"a second name", "func_door", "alias", classes.NameOnly},
		{"copied into a name", "test_sender", "gives_name", classes.NameOnly},
		{"a name apart from targetname", "test_sender", "stage", classes.NameOnly},
		{"a link to that", "test_sender", "next_stage", classes.Control},
		{"looked for among the classes", "test_sender", "netname", classes.NotLink},
		{"a link in this class", "test_rewirer", "message", classes.Fire},
		{"a text in another", "trigger_once", "message", classes.NotLink},
		{"a name in this class", "test_maker", "noise2", classes.NameOnly},
		{"a sound in another", "test_player", "noise2", classes.NotLink},
		{"a file", "misc_sound", "noise", classes.NotLink},
		{"a number", "func_button", "delay", classes.NotLink},
		{"no field", "func_button", "target2", classes.NotLink},
	} {
		if got := code.KeyUse(c.class, c.key).Kind; got != c.want {
			t.Errorf("%s: the %s of %s is %s, want %s", c.why, c.key, c.class, got, c.want)
		}
	}
}

func TestClassesAndKeys(t *testing.T) {
	code := ownMod(t)
	travel, isField := code.KeyType("travel")
	_, hasSpeed := code.KeyType("speed")
	for what, holds := range map[string]bool{
		"any function is a class":             code.HasClass("hound_die") && !code.HasClass("func_plat"),
		"a spawn function is suggested":       slices.Contains(code.ClassNames(), "monster_hound"),
		"a callback is not":                   !slices.Contains(code.ClassNames(), "hound_die"),
		"a field has its type":                isField && travel == classes.Vector && !hasSpeed,
		"a use is set through a call":         code.AnswersUse("func_door") && !code.AnswersUse("test_mute"),
		"a class fires in a callback":         code.Fires("func_door") && !code.Fires("misc_sound"),
		"a number picks the music":            code.KeyUse("misc_music", "track").IsTrack,
		"but not in another class":            !code.KeyUse("misc_sound", "track").IsTrack,
		"a name that the code fires":          code.IsFixedName("alarm"),
		"a name that the code compares":       code.IsFixedName("last"),
		"a class that it compares is no name": !code.IsFixedName("trigger_secret"),
		"only whole texts are constants":      code.HasText("vault/slide.wav") && !code.HasText("slide.wav"),
	} {
		if !holds {
			t.Errorf("it does not hold that %s", what)
		}
	}
}

// A function that passes many variables to find, each from far back, takes quadratic time.
func TestATangledProgramIsRefused(t *testing.T) {
	const length, firstVariable = 30_000, 100
	program := &progs.Program{
		Functions:   []progs.Function{{}, {Name: "tangle", First: 1}},
		Statements:  make([]progs.Statement, 1),
		Strings:     "\x00",
		Globals:     make([]uint32, firstVariable+length),
		EntityWords: progs.EngineFields,
	}
	for i := range uint16(length) {
		program.Statements = append(program.Statements, progs.Statement{Op: progs.OpStorePS, B: firstVariable + i})
	}
	for i := range uint16(length) {
		program.Statements = append(program.Statements, progs.Statement{Op: progs.OpStoreF, B: firstVariable + i})
	}
	if _, err := flow.Analyse(program); !errors.Is(err, flow.ErrTooTangled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkNew(b *testing.B) {
	program := fixture.Progs(b)
	for b.Loop() {
		if _, err := moddefs.New(program); err != nil {
			b.Fatal(err)
		}
	}
}
