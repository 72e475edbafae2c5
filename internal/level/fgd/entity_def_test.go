package fgd

import (
	"strings"
	"testing"

	"mappipe/internal/base/geom"
)

const someEntityDefs = `/* Once /*QUAKED old (0 0 0) ? */
export props { options -keep a -parent b }
model crank { mesh models/crank.md5mesh
	anim turn models/turn.md5anim { frame 2 sound "}" } }
}
entityDef base_machine // with a box
{
	"editor_mins" "-8 -8 0" "editor_maxs" "8 8 32"
	"editor_usage" "Two " \
		"lines"
	"editor_float Speed" "As in \"fast\" or \"slow\"."
	"editor_var folder" "Such as models\"
	"speed" "100"
	"folder" "models"
}
ENTITYDEF func_crank{
	"inherit" "Base_Machine" "inherit1" "misc_other"
	"editor_mins" "?" /* brushes */ "editor_maxs" "?"
	"editor_var target" "" "editor_var angle" "" "editor_var movedir" ""
	"editor_bool locked" "" "editor_setKeyValue locked" "1"
	"speed" 40
	"folder" ""
}
misc_other { "inherit" "base_machine" "editor_int speed" "" "editor_vector push" "" "push" "0 0 1" }
entityDef lamp { "spawnclass" "idLight" "editor_mins" "-8 -8 0" "editor_maxs" "8 8 32" }
export left_open { anim a.mb`

func TestEntityDefs(t *testing.T) {
	box := &geom.Box{Min: geom.Vec{-8, -8, 0}, Max: geom.Vec{8, 8, 32}}
	folder := Key{Type: "string", Default: "models"}
	push := Key{Type: "vector", Default: "0 0 1"}
	checkClasses(t, "any.txt", someEntityDefs, []Class{
		{Name: "base_machine", Point: true, Open: true, Size: box, Keys: map[string]Key{
			"speed": {Type: "float", Default: "100"}, "folder": folder,
		}},
		{Name: "func_crank", Point: true, Brush: true, Open: true, Keys: map[string]Key{
			"speed": {Type: "float", Default: "40"}, "folder": {Type: "string"}, "push": push, "locked": {Type: "boolean"},
			"target": {Type: "target_destination"}, "angle": {Type: "yaw"}, "movedir": {Type: "yaw"},
		}},
		{Name: "lamp", Point: true, Brush: true, Open: true, Size: box},
		{Name: "misc_other", Point: true, Open: true, Size: box, Keys: map[string]Key{
			"speed": {Type: "integer", Default: "100"}, "folder": folder, "push": push,
		}},
	})
}

func TestAnEntityDefIsKnownInLowerCaseToo(t *testing.T) {
	checkClasses(t, "a.def", "entityDef target_endLevel { }", []Class{
		{Name: "target_endLevel", Point: true, Brush: true, Open: true},
		{Name: "target_endlevel", Point: true, Brush: true, Open: true},
	})
}

func TestErrorsInEntityDefs(t *testing.T) {
	checkErrors(t, map[string]string{
		"model a { }":                      "a: defines no class",
		"entityDef a":                      `a:1:12: expected the name of an entityDef and "{"`,
		"entityDef a {\n\"b\" }":           `a:2:5: expected the value of "b"`,
		"entityDef a {\nentityDef b { }":   `a:2:1: expected a key in quotes, or "}" to end the entityDef "a"`,
		"entityDef a { \"b\" \"c\n\"d\" }": "a:1:19: this string has no closing quote on its line",
		"entityDef a { }\n/* open":         `a:2:1: this comment has no "*/"`,
	})
}

func TestAFolderMayHaveFilesWithNoClass(t *testing.T) {
	all := files{
		"a.def": `child { "inherit" "parent" }`, "b.def": "model m { }", "c.def": "/* none */", "d.def": "",
		"e.def": `entityDef parent { "inherit" "child" "wait" "2" }`,
	}
	got, err := LoadSources([]Source{{"def", strings.Fields("a.def b.def c.def d.def e.def")}}, all.read)
	if err != nil || len(got) != 2 || got[0].Keys["wait"].Default != "2" {
		t.Errorf("got %+v and %v", got, err)
	}
	for want, names := range map[string][]string{
		"def: defines no class":                      {"b.def", "c.def"},
		"def: has more than the limit of 1000 files": make([]string, maxFiles+1),
	} {
		if _, err := LoadSources([]Source{{"def", names}}, all.read); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzEntityDef(f *testing.F) {
	f.Add(someEntityDefs)
	f.Fuzz(func(t *testing.T, text string) { checkLoad(t, "a.def", "entityDef first { }\n"+text) })
}
