package query_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/testutil/fixture"
)

// matches lists the indices of the matching records.
func matches(t *testing.T, predicate, input string, ignoreCase bool) string {
	t.Helper()
	p, err := query.Compile([]string{predicate}, ignoreCase)
	if err != nil {
		t.Fatal(err)
	}
	in, err := stream.Open("maps/test.map", strings.NewReader(input), 0)
	if err != nil {
		t.Fatal(err)
	}
	var found []int
	err = in.Each(stream.ByMap, func(doc *record.Document) error {
		matcher := p.MatcherFor(doc.Map)
		for i, record := range doc.Records {
			if matcher.Match(record) {
				found = append(found, i)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Trim(fmt.Sprint(found), "[]")
}

var entities = fixture.Entity("worldspawn", fixture.Box("SKY1", 0, 0, 0, 8, 8, 8)) +
	fixture.Entity("monster_army origin=0,0,200 spawnflags=257 target=t12") +
	fixture.Entity("monster_dog origin=500,0,0 spawnflags=1024 _tb_group=2") +
	fixture.Entity("func_door wait=-1 message=A,Secret target=t1 _tb_layer=1", fixture.Cube()) +
	fixture.Entity("func_group _tb_type=_tb_layer _tb_name=Doors _tb_id=1") +
	fixture.Entity("func_group _tb_type=_tb_group _tb_name=Kennel _tb_id=2")

func TestEntities(t *testing.T) {
	for predicate, want := range map[string]string{
		"monster_*":                          "1 2",
		"MONSTER_*":                          "",
		"monster_[!a]*":                      "2",
		"target=t1?":                         "1",
		"target=*":                           "1 3",
		"target!=t1":                         "0 1 2 4 5",
		"message='A Secret'":                 "3",
		"message~'(?i)secret'":               "3",
		"wait<0":                             "3",
		"wait>=0":                            "",
		"origin.z>100":                       "1",
		"spawnflags&256":                     "1",
		"spawnflags&258":                     "",
		"@id=2":                              "2",
		"@brushes>0":                         "0 3",
		"@texture=sky*":                      "0",
		"@file=test.map monster_dog":         "2",
		"monster_* @mode=hard":               "1",
		"not @mode=deathmatch":               "1 2",
		"func_door @layer=Doors":             "3",
		"monster_* @group=Kennel":            "2",
		"near(0 0 190, 10)":                  "1",
		"near (0 0 190, 10)":                 "1",
		"near(32 32 32, 1)":                  "3",
		"within(600 1 1, 400 -1 -1)":         "2",
		"func_door or monster_* and @id=1":   "1 3",
		"(func_door or monster_*) not @id=1": "2 3",
	} {
		if got := matches(t, predicate, entities, false); got != want {
			t.Errorf("%s matches [%s], want [%s]", predicate, got, want)
		}
	}
	if got := matches(t, "MONSTER_* TARGET=T12", entities, true); got != "1" {
		t.Errorf("ignoring case matches [%s], want [1]", got)
	}
}

func TestALayerThatIsNotInTheStreamHasNoName(t *testing.T) {
	input := fixture.Entity("light") + fixture.Entity("light _tb_layer=4") + fixture.Entity("light _tb_group=5")
	got := matches(t, "@layer=*", input, false)
	if got != "0" {
		t.Errorf("matches [%s], want [0]", got)
	}
}

func TestOtherRecords(t *testing.T) {
	const records = `{"type":"event","t":1.5,"event":"move","id":14,"classname":"func_door","to":[0,0,56]}
{"type":"event","t":2,"event":"light","id":"player","on":true,"origin":[1,2,3]}
{"type":"link","from":14,"to":null,"kind":"fire"}
{"type":"finding","id":3,"modes":["easy","hard"],"at":[100,0,0]}
{"type":"brush","id":0,"faces":[{"texture":"SKY1","vertices":[[0,0,0],[2,4,6]]}]}
{"type":"mine","props":{"a":"1"}}`
	for predicate, want := range map[string]string{
		"event=move": "0", "func_*": "0", "t>1.5": "1", "t=2.0": "1", "to.z=56": "0", "on=true": "1", "id=player": "1",
		"to=null": "2", "to=*": "0", "@id=14": "0 2", "type=link": "2", "modes=hard": "3", "@mode=easy": "3",
		"a=1": "5", "@texture=sky*": "4", "near(1 2 3, 0)": "1 4", "within(99 0 0, 101 0 0)": "3",
	} {
		if got := matches(t, predicate, records, false); got != want {
			t.Errorf("%s matches [%s], want [%s]", predicate, got, want)
		}
	}
}

func TestFaultsHaveTheirColumn(t *testing.T) {
	for predicate, want := range map[string]string{
		"":                       "1: the predicate is empty",
		"wait<soon":              "6: expected a number",
		"a and (b or c":          `7: this "(" is never closed`,
		"a)":                     `2: this ")" closes nothing`,
		"a or":                   "5: expected a test",
		"a && b":                 "3: join tests",
		"message~'(a'":           "10: this is not a regular expression",
		"message='a":             "9: this quote is never closed",
		"@textrue=sky":           `1: there is no fact "@textrue"; did you mean "@texture"?`,
		"@mode=hrad":             "7: this matches no mode",
		"near(1 2 3)":            "11: expected a number",
		"spawnflags&x":           "12: expected a whole number",
		"target=[a":              `8: this "[" is never closed`,
		strings.Repeat("(", 999): "201: the predicate nests",
	} {
		_, err := query.Compile([]string{predicate}, false)
		if err == nil || !strings.HasPrefix(err.Error(), "predicate:1:"+want) {
			t.Errorf("%.20s: got %v, want %s", predicate, err, want)
		}
	}
}

// A predicate is refused with a position, or else "not" inverts its answers and parentheses change nothing.
func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		"monster_[!a]* or not (wait<0 and spawnflags&0x100)", "message~'(?i)se.ret' target!=t1?", `"a b"=='c' #14 to=#3`,
		"near(0 0 190, 10) within(0,0,0 64 64 64)", "@layer=Doors @group!~K @mode=hard @texture=sky* origin.z>=1e2",
		"faces.vertices.x>1 to=null",
	} {
		f.Add(seed, false)
	}
	m := fixture.Map(f, entities)
	records := slices.Concat(record.DocumentOf(m).Records,
		fixture.Records(f, `{"type":"link","from":3,"to":null,"modes":["hard"],"at":[1,2,3],`+
			`"faces":[{"texture":"a","vertices":[[0,1,2]]}]}`))
	f.Fuzz(func(t *testing.T, text string, ignoreCase bool) {
		p, err := query.Compile([]string{text}, ignoreCase)
		if fault, ok := errors.AsType[*diag.Error](err); ok && fault.Line > 0 && len(fault.Message) < 1000 {
			return
		} else if err != nil {
			t.Fatalf("%v has no place, or is too long", err)
		}
		opposite, err := query.Compile([]string{"not ( " + text + " )"}, ignoreCase)
		if err != nil && !strings.Contains(err.Error(), "limit") {
			t.Fatal(err)
		}
		for i := 0; i < len(records) && err == nil; i++ {
			if p.MatcherFor(m).Match(records[i]) == opposite.MatcherFor(m).Match(records[i]) {
				t.Fatalf("it and its opposite agree on record %d", i)
			}
		}
	})
}
