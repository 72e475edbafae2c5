package assemble_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/edit"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/edit/diff"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

const many = 50_000

func TestAnEntityWithVeryManyKeys(t *testing.T) {
	var keys strings.Builder
	for i := range many {
		fmt.Fprintf(&keys, "// %d\n\"_tb_layer%d\" \"1\"\n\"target\" \"a\"\n", i, i)
	}
	before := fixture.Map(t, "{\n\"classname\" \"light\"\n", keys.String(), "}\n")
	m := before.Clone()
	if !edit.Rename(m, classes.NewCatalog(nil, nil).For(m), m.Entities, "a", "b", func(err error) { t.Error(err) }) {
		t.Error("found no name")
	}
	assemble.Flatten(m, nil)
	edit.Unset(m, m.Entities[0], "target")
	if strings.Count(fixture.Text(t, m), "//") != many {
		t.Error("comments went with the keys")
	}
	m.Entities[0].Set("origin", "0 0 0")
	before.Entities[0].Set("origin", "0 0 0")
	changes := diff.Maps(before, m, classes.NewCatalog(nil, nil))
	if len(changes) != many+1 || changes[many].Line != 3*many+1 {
		t.Errorf("%d changes, of which the last is %+v", len(changes), changes[len(changes)-1])
	}
}

func TestVeryManyWorldsAreJoined(t *testing.T) {
	var text strings.Builder
	for i := range many {
		fmt.Fprintf(&text, `{"classname" "worldspawn" "wad" "w%d" "k%d" "1"}`, i, i)
	}
	m := assemble.Join([]*level.Map{fixture.Map(t, text.String())}, func(err error) { t.Error(err) })
	world := m.World()
	if len(m.Entities) != 1 || len(world.Pairs) != many+2 || strings.Count(world.Value("wad"), ";") != many-1 {
		t.Errorf("%d entities, and %d keys in the world", len(m.Entities), len(world.Pairs))
	}
}
