package episode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/analysis/diagram"
	"mappipe/internal/analysis/episode"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

// episodeOf returns an episode of levels, each of which is written "FILE WORLD-KEYS; ENTITY; ENTITY".
func episodeOf(t *testing.T, modes classes.Modes, levels ...string) *episode.Episode {
	t.Helper()
	ep := episode.New(modes)
	for _, text := range levels {
		file, rest, _ := strings.Cut(text, " ")
		m := fixture.Map(t, fixture.Entities("worldspawn "+strings.ReplaceAll(rest, ";", "\n")))
		m.File = file
		ep.Add(m)
	}
	return ep
}

func trees(t *testing.T, ep *episode.Episode) string {
	t.Helper()
	var out strings.Builder
	paints := episode.Paints{Root: strings.ToUpper, Fault: func(text string) string { return text + "!" }}
	if err := ep.WriteTrees(&out, paints); err != nil {
		t.Fatal(err)
	}
	return "\n" + out.String()
}

var hub = []string{
	"maps/a.map ; exit map=hub",
	"maps/B.MAP.gz message=Two\\nlines; exit map=HUB; exit map=gone spawnflags=768",
	"maps/hub.map ; exit map=a; exit map=b spawnflags=1280; exit map=A; exit map=sub/b spawnflags=1536",
	"maps/lone.map map=a message=\x1b; exit map=lone",
}

func TestTrees(t *testing.T) {
	fixture.SameLines(t, trees(t, episodeOf(t, classes.AllModes, hub...)), `
LONE "\U001B" ← nothing leads here
└─ lone (see above)

B "TWO LINES"
├─ hub
│  ├─ a
│  │  └─ hub (see above)
│  └─ B (only on easy and normal) (see above)
└─ gone (only on hard): not among the inputs!
`)
}

func TestOneSkill(t *testing.T) {
	fixture.SameLines(t, trees(t, episodeOf(t, classes.Hard, hub[:3]...)), `
B "TWO LINES" ← nothing leads here
├─ hub
│  └─ a
│     └─ hub (see above)
└─ gone: not among the inputs!
`)
}

func TestTheStartComesFirstThoughLevelsLeadBackToIt(t *testing.T) {
	ep := episodeOf(t, classes.AllModes, "a.map ; exit map=start; exit map=dm spawnflags=1792", "start.map ; exit map=a")
	fixture.SameLines(t, trees(t, ep), `
START
└─ a
   ├─ start (see above)
   └─ dm (only in deathmatch): not among the inputs!
`)
}

func TestOfTwoLevelsWithOneNameTheNearerIsMeant(t *testing.T) {
	ep := episodeOf(t, classes.AllModes, "old/b.map", "new/b.map", "new/a.v2.map ; exit map=b", "c.map ; exit map=a.v2")
	fixture.SameLines(t, trees(t, ep), `
OLD/B.MAP ← nothing leads here

C ← nothing leads here
└─ a.v2
   └─ new/b.map
`)
}

func TestALongChainStaysOnThePage(t *testing.T) {
	var levels []string
	for i := range 200 {
		levels = append(levels, fmt.Sprintf("m%d.map ; exit map=m%d", i, i+1))
	}
	lines := strings.Split(strings.TrimSpace(trees(t, episodeOf(t, classes.AllModes, levels...))), "\n")
	if last := lines[len(lines)-1]; len(lines) != 201 || len(last) > 120 {
		t.Errorf("got %d lines, which end in %q", len(lines), last)
	}
}

func TestRecords(t *testing.T) {
	got := episodeOf(t, classes.Skills, hub[1:3]...).Records()
	all := []string{"easy", "normal", "hard"}
	want := []record.Level{
		{File: "maps/B.MAP.gz", Name: "B", Title: `Two\nlines`, Exits: []record.LevelExit{
			{Map: "HUB", To: new("maps/hub.map"), IDs: []int{1}, Modes: all},
			{Map: "gone", IDs: []int{2}, Modes: []string{"hard"}},
		}},
		{File: "maps/hub.map", Name: "hub", Exits: []record.LevelExit{
			{Map: "a", IDs: []int{1, 3}, Modes: all},
			{Map: "b", To: new("maps/B.MAP.gz"), IDs: []int{2, 4}, Modes: []string{"easy", "normal"}},
		}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSheet(t *testing.T) {
	sheet := episodeOf(t, classes.AllModes, hub...).Sheet()
	got := "\n"
	for _, c := range sheet.Clusters {
		got += c.Title + "\n"
		for _, e := range c.Edges {
			from, to := c.Nodes[e.From], c.Nodes[e.To]
			got += fmt.Sprintf("%s > %q %q %v\n", from.Lines[0], to.Lines, e.Label, to.IsFault)
		}
	}
	fixture.SameLines(t, got, `
from lone
lone > ["lone" "\"\x1b\"" "nothing leads here"] "" false
from B
B > ["hub"] "" false
B > ["gone" "not among the inputs"] "only on hard" true
hub > ["a"] "" false
hub > ["B" "\"Two lines\""] "only on easy and normal" false
a > ["hub"] "" false
`)
}

func TestTextFromAMapStaysText(t *testing.T) {
	var out strings.Builder
	sheet := episodeOf(t, classes.AllModes, "<i>.map message=<b>; exit map=<script>").Sheet()
	if err := diagram.WriteSVG(&out, []diagram.Sheet{sheet}); err != nil {
		t.Fatal(err)
	}
	for _, tag := range []string{"i", "b", "script"} {
		if strings.Contains(out.String(), "<"+tag+">") || !strings.Contains(out.String(), "&lt;"+tag+"&gt;") {
			t.Errorf("<%s> is not shown as text", tag)
		}
	}
}

func TestExits(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`worldspawn map=world
		func_group map=group _tb_type=_tb_layer _tb_id=1 _tb_layer_omit_from_export=1
		trigger_changelevel map=omitted _tb_layer=1
		trigger_changelevel map=
		target_changelevel map=film.cin+*base2$lift`))
	for game, want := range map[level.Game]string{level.Quake: "film.cin+*base2$lift", level.Quake2: "base2"} {
		m.Game = game
		if exits := episode.Exits(m); len(exits) != 1 || exits[0].Map != want {
			t.Errorf("%v: got %v", game, exits)
		}
	}
}
