package e2e

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"mappipe/internal/format/record"
	"mappipe/internal/testutil/fixture"
)

// recordSchema compiles the schema that every record must fit. A strict schema refuses any field that it does not list.
func recordSchema(t *testing.T, isStrict bool) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	paths, _ := filepath.Glob(filepath.Join(fixture.Root(t), "schemas", "*.json"))
	for _, path := range paths {
		schema := parseJSON(t, fixture.Read(t, path))
		if isStrict {
			closeObjects(schema)
		}
		if err := compiler.AddResource("mem:///"+filepath.Base(path), schema); err != nil {
			t.Fatal(err)
		}
	}
	schema, err := compiler.Compile("mem:///record.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func parseJSON(t *testing.T, text string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func closeObjects(schema any) {
	object, _ := schema.(map[string]any)
	for inner := range maps.Values(object) {
		closeObjects(inner)
	}
	if object["type"] == "object" && object["properties"] != nil {
		object["additionalProperties"] = false
	}
}

// expectValid validates each line of a stream, and adds the types of the stream's records to seen.
func expectValid(t *testing.T, schema *jsonschema.Schema, source, lines string, seen map[string]bool) {
	t.Helper()
	for line := range strings.Lines(lines) {
		record := parseJSON(t, line)
		if err := schema.Validate(record); err != nil {
			t.Fatalf("%s: %v\n%.400s", source, err, line)
		}
		kind, _ := record.(map[string]any)["type"].(string)
		seen[kind] = true
	}
}

func TestOutputFitsTheSchemas(t *testing.T) {
	runInParallel(t)
	tools := newWorkspace(t)
	schema := recordSchema(t, true)
	tools.skipWithout("sh")
	check := func(w workspace, seen map[string]bool, lines ...string) {
		for _, line := range lines {
			output, _ := w.run("sh", "-c", "exec 2>/dev/null; "+line)
			if output == "" {
				w.Errorf("%s writes nothing", line)
			}
			expectValid(w.T, schema, line, output, seen)
		}
	}
	t.Run("own", func(t *testing.T) {
		seen := map[string]bool{}
		check(tools.forSubtest(t), seen,
			"mapcat -j demo.map dialects/* keypad/*.vmf",
			"brushmesh -j demo.map dialects/*", "brushmesh --all -j dialects/*",
			"entgraph -j demo.map machines/*.map scripted/*.map keypad/*.vmf dialects/*",
			"entgraph --lint --enable all -j dialects/* machines/*.map", "entgraph --rules -j",
			"mapcat --where worldspawn --retexture '*=clip' demo.map | entgraph --lint -j",
			"entgraph --write-baseline lint.jsonl dialects/*; cat lint.jsonl",
			"for play in demo.play machines/*.play scripted/*.play; do "+
				"mapsim --pass --play $play -e state ${play%.play}.map; done",
			"for play in mod/maps/*.play; do "+
				"mapsim --pass --trace --play $play -e state -e 'state player' ${play%.play}.map; done",
			"mapsim --pass --play keypad/right.play -e state keypad/keypad.vmf",
			`echo 'void main() { sys.println( "a" ); entity e = sys.spawn( "info_notnull" ); e.hide(); e.show(); }'`+
				" | mapsim --script - demo.map",
			"mapgrep -v func_plat demo.map | mapsim --reach -j", "mapgrep -v item_key1 demo.map | mapsim --solve -j",
			"mapcat --where func_door --set speed=1 --translate '0 0 8' --where light --delete demo.map"+
				" | mapcat --diff --pass demo.map -",
			"mapcat --set a=1 --translate '0 0 8' demo.map -o ours.map && mapcat --set a=2 --translate '0 8 0' demo.map"+
				" | mapcat --merge -j demo.map ours.map -",
			"mapsim --report demo.map mod/maps/vault.map", "mapsim --report --deathmatch demo.map",
			"entgraph --episode demo.map mod/maps/vault.map",
			"mapview --visible -j --size 64x36 demo.map")
		paths, _ := filepath.Glob(filepath.Join(fixture.Root(t), "schemas", "*.json"))
		for _, path := range paths {
			kind, _, _ := strings.Cut(filepath.Base(path), ".")
			if !seen[kind] && kind != "common" && kind != "record" {
				t.Errorf("no %s record was checked", kind)
			}
		}
	})
	t.Run("real", func(t *testing.T) {
		for _, path := range append(fixture.Corpus(t, "id1/e1m[17].map"), fixture.Corpus(t, "dialects/*.vmf")...) {
			quoted := "'" + path + "'"
			check(tools.forSubtest(t), map[string]bool{},
				"entgraph --pass "+quoted,
				"entgraph --lint --enable all -j "+quoted+"; mapsim --keep-going -e 'wait 5' -e state "+quoted)
		}
	})
}

func TestSchemasTellGoodFromBad(t *testing.T) {
	schema := recordSchema(t, false)
	for record, isValid := range map[string]bool{
		`{"props":{"classname":"light"},"mine":1}`: true,
		`{"type":"mine"}`:                          true,
		`{"type":"event","file":"a","t":0,"event":"use","id":1,"classname":"","by":"player"}`: true,
		`{"type":"event","file":"a","t":0,"event":"use","id":1,"classname":""}`:               false,
		`{"type":"entity"}`:        false,
		`{"props":{"wait":[]}}`:    false,
		`{"props":{},"version":2}`: false,
		`{"props":{},"brushes":[{"faces":[{"points":[[0,0,0]]}]}]}`: false,
		`{"type":"link","from":1}`:                                  false,
	} {
		if err := schema.Validate(parseJSON(t, record)); (err == nil) != isValid {
			t.Errorf("%s: got %v", record, err)
		}
	}
}

func TestTheSchemaKnowsASoftLocksFields(t *testing.T) {
	schema := recordSchema(t, true)
	const start = `{"type":"finding","file":"a","id":0,"classname":"","rule":"soft-lock","severity":"error",` +
		`"modes":[],"message":"",`
	for fields, isValid := range map[string]bool{
		`"play":["wait 1"],"entry":"leap","gave_up":"size","region":[[[0,0,0],[1,1,0]]]`: true,
		`"play":"wait 1"`:      false,
		`"entry":"fly"`:        false,
		`"region":[[[0,0,0]]]`: false,
	} {
		if err := schema.Validate(parseJSON(t, start+fields+"}")); (err == nil) != isValid {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}

// Real output cannot show every kind of event and every field, so the schema is compared with the code and the manual.
func TestTheEventSchemaIsComplete(t *testing.T) {
	schema := parseJSON(t, fixture.Read(t, filepath.Join(fixture.Root(t), "schemas", "event.schema.json")))
	fields := schema.(map[string]any)["properties"].(map[string]any)
	want := slices.Sorted(slices.Values(append(record.EventFields(), "version")))
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(fields))); diff != "" {
		t.Errorf("the fields differ:\n%s", diff)
	}
	_, tables, _ := strings.Cut(fixture.Read(t, filepath.Join(fixture.Root(t), "docs", "events.md")), "| `event` |")
	var kinds []any
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z`, ]+)` \\|").FindAllStringSubmatch(tables, -1) {
		for kind := range strings.SplitSeq(row[1], "`, `") {
			if kind != "event" && !slices.Contains(kinds, any(kind)) {
				kinds = append(kinds, kind)
			}
		}
	}
	if diff := cmp.Diff(kinds, fields["event"].(map[string]any)["enum"]); diff != "" {
		t.Errorf("the manual's kinds differ:\n%s", diff)
	}
}
