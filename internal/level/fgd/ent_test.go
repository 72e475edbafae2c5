package fgd

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mappipe/internal/base/geom"
)

// checkClasses compares the classes of a file with those that are wanted.
func checkClasses(t *testing.T, name, text string, want []Class) {
	t.Helper()
	got, err := Load([]string{name}, files{name: text}.read)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Class{}), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

// checkErrors checks how the error begins that each text gives.
func checkErrors(t *testing.T, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		if _, err := Load([]string{"a"}, files{"a": text}.read); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

const someENT = `<?xml version="1.0" encoding="ISO-8859-1"?>
<!-- Not QUAKED -- and not <point name="hidden"> -->
<classes>
<point name="misc_bell" box="-8 -8 0 8 8 16">
Rings if 0 < pitch & <b>volume > 1, says <someone@example.org>. Caf` + "\xe9" + `.
<real key="pitch" name="Pitch" value="1.5">How high.</real>
<integer name="Strokes" key='count' value=3>Left open.
<boolean key="loud" value="False"/>
<real3 key="swing"/> <angle key="facing"/> <direction key="angle"/> <real3 key="angles"/>
<target key="echo"/> <targetname key="targetname"/> <string key="target2"/>
<string key="message" value="&quot;Ding&quot; &amp; dong & all"/>
<metal key="made_of" value="0"/> <unheard_of key="other"/>
<flag key="MUTE" bit="0"/> <flag key="CRACKED" bit="3"/> <flag key="ODD" bit="99"/>
</point>
<group name="func_rope"/>
<real key="of_no_class"/>
<list name="metal"><item name="Bronze" value="0"/><item name="Iron" value="1"></item></list>
</classes>`

func TestRadiantsXML(t *testing.T) {
	checkClasses(t, "any.txt", someENT, []Class{
		{Name: "func_rope", Brush: true},
		{
			Name:  "misc_bell",
			Point: true,
			Size:  &geom.Box{Min: geom.Vec{-8, -8, 0}, Max: geom.Vec{8, 8, 16}},
			Keys: map[string]Key{
				"pitch":      {Type: "float", Default: "1.5"},
				"count":      {Type: "integer", Default: "3"},
				"loud":       {Type: "boolean", Default: "0"},
				"swing":      {Type: "vector"},
				"facing":     {Type: "yaw"},
				"angle":      {Type: "yaw"},
				"angles":     {Type: "angle"},
				"echo":       {Type: "target_destination"},
				"target2":    {Type: "target_destination"},
				"targetname": {Type: "target_source"},
				"message":    {Type: "string", Default: `"Ding" & dong & all`},
				"made_of":    {Type: "choices", Choices: []string{"0", "1"}, Default: "0"},
				"other":      {Type: "string"},
				"spawnflags": {Type: "flags", Choices: []string{"1", "8"}},
			},
		},
	})
}

func TestErrorsInRadiantsXML(t *testing.T) {
	checkErrors(t, map[string]string{
		"<html><p>Not found</p></html>":                "a: defines no class",
		"<classes>\n<point box=\"1\"></point>":         "a:2:1: this class has no name",
		"<classes>\n<point name=\"b></point>":          "a:2:1: this tag is malformed",
		"<group name=\"b\">\n <real key=\"c\"</group>": "a:2:2: this tag is malformed",
		"<classes>\n<group name=\"b\">Cut sh":          `a:2:1: the class "b" has no end tag`,
		"<classes>\n<!-- open":                         `a:2:1: this comment has no "-->"`,
	})
}

func FuzzENT(f *testing.F) {
	f.Add(someENT)
	f.Fuzz(func(t *testing.T, text string) { checkLoad(t, "entities.ent", "<classes>"+text) })
}
