package merge_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/edit/diff"
	"mappipe/internal/edit/merge"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

// outcome is a merge as the user gets it.
type outcome struct {
	text     string
	m        *level.Map
	clashes  []record.Clash
	warnings []error
}

func writerOf(m *level.Map) *stream.ExactWriter {
	w := &stream.ExactWriter{Format: stream.Map, Warn: func(error) {}}
	if m.IsVMF() {
		w.Format = stream.VMF
	}
	return w
}

func textOf(t rapid.TB, m *level.Map) string {
	t.Helper()
	var text strings.Builder
	if err := writerOf(m).Write(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// mergeTexts merges the texts of a base, ours and theirs.
func mergeTexts(t rapid.TB, texts ...string) (*merge.Result, error) {
	t.Helper()
	return merge.Maps(fixture.Map(t, texts[0]), fixture.Map(t, texts[1]), fixture.Map(t, texts[2]), new(classes.Catalog))
}

// merged merges three texts, and checks what must hold of every result.
func merged(t rapid.TB, base, ours, theirs string) outcome {
	t.Helper()
	result, err := mergeTexts(t, base, ours, theirs)
	if err != nil {
		t.Fatal(err)
	}
	o := outcome{text: textOf(t, result.Map)}
	o.m = fixture.Map(t, o.text)
	o.clashes, o.warnings = result.Report(o.m)
	checkNumbers(t, o)
	parked := o.m.Conflicts()
	if (len(parked) > 0) != (len(o.clashes) > 0) && !strings.Contains(ours+theirs, level.ConflictLayer) {
		t.Fatalf("%d entities are parked, for %d clashes", len(parked), len(o.clashes))
	}
	for _, c := range o.clashes {
		e := o.m.Entities[c.ParkedID]
		if !slices.Contains(parked, e) || e.Value(level.KeyConflict) == "" || c.Line == 0 {
			t.Fatalf("the clash %+v is not parked with a reason in\n%s", c, o.text)
		}
		if !e.Hidden && slices.Contains(o.m.Exported().Entities, e) {
			t.Fatalf("%s is exported", e)
		}
	}
	return o
}

// checkNumbers checks that no id is given twice, and that every layer or group that is named exists.
func checkNumbers(t rapid.TB, o outcome) {
	t.Helper()
	isTaken := map[string]bool{}
	take := func(kind, id string) {
		if id != "" && isTaken[kind+id] {
			t.Fatalf("two of the kind %s have the id %s in\n%s", kind, id, o.text)
		}
		isTaken[kind+id] = true
	}
	layers := level.NewLayers(o.m)
	for _, e := range o.m.Entities {
		take("container", e.Value(level.KeyContainerID))
		take("entity", e.VMF.ValueOf("id"))
		for _, b := range e.Brushes {
			take("solid", b.VMF.ValueOf("id"))
			for _, f := range b.Faces {
				take("side", f.VMF.ValueOf("id"))
			}
		}
		if layer, _ := layers.Names(e); layer == "" {
			t.Fatalf("%s is in no layer in\n%s", e, o.text)
		}
	}
}

// differences lists how two maps differ in meaning, but for the order of their entities.
func differences(before, after *level.Map) (text string) {
	for _, c := range diff.Maps(before, after, classes.NewCatalog(nil, nil)) {
		if c.What != "order" {
			text += fmt.Sprintf("#%d %s: %s\n", c.ID, c.Classname, c.Message)
		}
	}
	return text
}

// layered is a map with a layer, and with a group in a group.
func layered() string {
	box := func(x float64) string { return fixture.Box("wall", x, 0, 0, x+32+x/64, 64, 64) }
	return fixture.Entity("worldspawn", box(0), box(128)) +
		fixture.Entity("func_group _tb_type=_tb_layer _tb_name=Upstairs _tb_id=1", box(256)) +
		fixture.Entity("func_group _tb_type=_tb_group _tb_name=outer _tb_id=2 _tb_layer=1", box(384)) +
		fixture.Entity("func_group _tb_type=_tb_group _tb_name=inner _tb_id=3 _tb_group=2", box(512), box(640)) +
		fixture.Entity("func_door targetname=gate _tb_group=3", box(768), box(896)) +
		fixture.Entities("light origin=0,0,200 _tb_layer=1\nlight origin=300,0,200 _tb_group=2\nlight origin=600,0,200")
}

// checkOnBases checks a property on a small map of each dialect, and on real maps where those are at hand.
func checkOnBases(t *testing.T, property func(t *rapid.T, text string, base *level.Map)) {
	bases := map[string]string{"layered": layered(), "demo": fixture.Text(t, fixture.Demo(t))}
	for _, name := range []string{"valve.map", "quake2.map", "quake3.map", "doom3.map", "quark.map", "source.vmf"} {
		bases[name] = fixture.Dialect(t, name)
	}
	for _, path := range *realMaps {
		bases[filepath.Base(path)] = fixture.Read(t, path)
	}
	for name, text := range bases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			base := fixture.Map(t, text)
			fixture.Check(t, func(t *rapid.T) { property(t, text, base) })
		})
	}
}

var realMaps = func() *[]string {
	paths := new([]string)
	flag.Func("maps", "also check the properties on the maps that match `GLOB`", func(glob string) (err error) {
		*paths, err = filepath.Glob(glob)
		return err
	})
	return paths
}()

// drawSide returns the text of an edited base, which may also have been reordered and renumbered.
func drawSide(t *rapid.T, base *level.Map, first int) (text string, changes []change) {
	changes = drawChanges(t, base, first)
	m := applyAll(base, changes)
	if rapid.Bool().Draw(t, "is saved anew") {
		resave(m, uint64(first))
	}
	return textOf(t, m), changes
}

func TestMergingASideWithTheBaseGivesThatSide(t *testing.T) {
	checkOnBases(t, func(t *rapid.T, text string, base *level.Map) {
		side, _ := drawSide(t, base, 1)
		for _, other := range []string{text, side} {
			if o := merged(t, text, side, other); o.text != side {
				t.Fatalf("ours has not kept its bytes: %+v\n%s", o.clashes, differences(fixture.Map(t, side), o.m))
			}
		}
		o := merged(t, text, text, side)
		if differs := differences(fixture.Map(t, side), o.m); len(o.clashes) > 0 || differs != "" {
			t.Fatalf("the result is not theirs: %+v\n%s", o.clashes, differs)
		}
	})
}

func TestSwappingTheSidesGivesTheSameMeaning(t *testing.T) {
	checkOnBases(t, func(t *rapid.T, text string, base *level.Map) {
		ours, _ := drawSide(t, base, 1)
		theirs, _ := drawSide(t, base, 11)
		one, other := merged(t, text, ours, theirs), merged(t, text, theirs, ours)
		if (len(one.clashes) == 0) != (len(other.clashes) == 0) {
			t.Fatalf("one way the clashes are %+v, and the other way %+v", one.clashes, other.clashes)
		}
		if len(one.clashes) == 0 {
			fixture.SameLines(t, differences(one.m, other.m), "")
		}
	})
}

func TestNoEditVanishes(t *testing.T) {
	checkOnBases(t, func(t *rapid.T, text string, base *level.Map) {
		ours, ourChanges := drawSide(t, base, 1)
		theirs, theirChanges := drawSide(t, base, 11)
		o := merged(t, text, ours, theirs)
		if len(o.clashes) == 0 {
			oneWay := differences(fixture.RoundTrip(t, applyAll(base, ourChanges, theirChanges)), o.m)
			otherWay := differences(fixture.RoundTrip(t, applyAll(base, theirChanges, ourChanges)), o.m)
			if oneWay != "" && otherWay != "" {
				t.Fatalf("the merge is not one side's edits after the other's:\n%s", oneWay)
			}
		}
		// The reasons of the clashes quote marks too.
		for _, e := range o.m.Entities {
			e.Unset(level.KeyConflict)
		}
		parked := o.m.Conflicts()
		settled := o.m.With(slices.DeleteFunc(slices.Clone(o.m.Entities), func(e *level.Entity) bool {
			return slices.Contains(parked, e)
		}))
		whole, inPlace := textOf(t, o.m), textOf(t, settled)
		for _, c := range ourChanges {
			if strings.Contains(ours, c.mark) && !strings.Contains(inPlace, c.mark) {
				t.Fatalf("our edit %q is not in place: %+v", c.what, o.clashes)
			}
		}
		for _, c := range theirChanges {
			if strings.Contains(theirs, c.mark) && !strings.Contains(whole, c.mark) {
				t.Fatalf("their edit %q is gone: %+v", c.what, o.clashes)
			}
		}
	})
}
