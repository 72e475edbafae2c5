package wiring

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

func graphOf(t rapid.TB, lines string) *Graph {
	return New(fixture.Map(t, fixture.Entities(lines)), classes.NewCatalog(nil, nil))
}

func words(links []Link) string {
	var all []string
	for _, l := range links {
		to := "?"
		if l.To != nil {
			to = fmt.Sprint(l.To.ID)
		}
		word := fmt.Sprintf("%d-%s-%s", l.From.ID, l.Kind, to)
		if l.IsDead() {
			word += "(dead)"
		}
		all = append(all, word)
	}
	return strings.Join(all, " ")
}

func TestLinks(t *testing.T) {
	//nolint:lll // a table
	for _, c := range []struct {
		name, lines string
		modes       classes.Modes
		want        string
	}{
		{"a path takes the first in each mode", `func_train target=a
			path_corner targetname=a spawnflags=256
			path_corner targetname=a
			path_corner targetname=a`, classes.AllModes, "0-path-1 0-path-2"},
		{"in one mode", `func_train target=a
			path_corner targetname=a spawnflags=256
			path_corner targetname=a`, classes.Easy, "0-path-2"},
		{"dangles in one mode", "func_button target=a\nfunc_door targetname=a spawnflags=1024", classes.Hard, "0-fire-?"},
		{"a teleporter fires the rest", "trigger_teleport target=a\ninfo_teleport_destination targetname=a\nlight targetname=a", classes.AllModes, "0-teleport-1 0-fire-2"},
		{"a monster walks or fires", "monster_dog target=a\nmonster_dog target=b\npath_corner targetname=a\nfunc_door targetname=b", classes.AllModes, "0-path-2 1-fire-3"},
		{"dead keys", "func_plat target=a\ntrigger_once target=a killtarget=a\nmonster_dog killtarget=a\nlight targetname=a", classes.AllModes,
			"0-fire-3(dead) 1-fire-3(dead) 1-kill-3 2-kill-3(dead)"},
		{"doors form a chain", "func_door @0\nfunc_door @64\nfunc_door @128\nfunc_door @256\nfunc_door spawnflags=4 @400\nfunc_door @464", classes.AllModes, "0-group-1 1-group-2"},
		{"a chain breaks where a door is absent", "func_door @0\nfunc_door spawnflags=256 @64\nfunc_door @128", classes.Easy, ""},
		{"keys", "item_key1\nitem_key2\nfunc_door spawnflags=16\nfunc_door spawnflags=24", classes.AllModes, "0-unlock-2 1-unlock-3"},
		{"electrodes", "event_lightning\nfunc_door target=lightning\nfunc_door target=lightning\nfunc_door target=lightning", classes.AllModes, "0-strike-1 0-strike-2"},
		{"a mod's usual keys", "a target2=x killtarget2=y deathtarget=x\nb targetname=x targetname2=y", classes.AllModes, "0-fire-1 0-kill-1 0-fire-1"},
	} {
		if got := words(slices.Collect(graphOf(t, c.lines).Links(c.modes))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

const ambush = `trigger_once target=go
	monster_ogre targetname=go target=gate
	func_train targetname=go target=a
	path_corner targetname=a target=b
	path_corner targetname=b target=a
	func_door @0
	func_door targetname=gate target=lamp @64
	light targetname=lamp target=spot
	info_null targetname=spot
	func_button killtarget=gate
	func_button target=other
	func_plat targetname=other
	light`

func TestQuestions(t *testing.T) {
	x, err := graphOf(t, ambush).Index(classes.AllModes)
	if err != nil {
		t.Fatal(err)
	}
	find := func(who string) []*Node {
		nodes, _ := x.Find(who)
		return nodes
	}
	for name, c := range map[string]struct {
		got  Machine
		want string
	}{
		// Waking the ogre does not kill it, and switching a lamp does not aim it.
		"effects of the trigger": {x.Effects(find("#0")), "0-fire-1 0-fire-2 2-path-3 3-path-4 4-path-3"},
		"effects of a door":      {x.Effects(find("#5")), "5-group-6 6-fire-7"},
		"why the lamp":           {x.Why(find("lamp")), "1-fire-6 5-group-6 6-fire-7"},
		"why a corner":           {x.Why(find("b")), "0-fire-2 2-path-3 3-path-4 4-path-3"},
		"around":                 {x.MachinesAround(find("other"))[0], "10-fire-11"},
		"around a loner":         {x.MachinesAround(find("#12"))[0], ""},
	} {
		if got := words(c.got.Links); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if all := x.Machines(); len(all) != 2 || len(all[0].Nodes) != 10 {
		t.Errorf("there are %d machines", len(all))
	}
}

// What the linter calls dead must be dead: whatever the player does to a level in the simulator, no node is used more
// often than the graph allows.
func TestActivityCoversTheSimulator(t *testing.T) {
	classnames := strings.Fields(`func_door func_door func_door_secret func_button
		trigger_once trigger_multiple trigger_relay trigger_counter monster_dog`)
	keys := strings.Fields(`targetname=a targetname=b targetname=c target=a target=b target=c target=a target=b
		killtarget=a wait=-1 wait=0.5 health=1 delay=0.5 count=3 spawnflags=1 spawnflags=4 spawnflags=32 spawnflags=512`)
	fixture.Check(t, func(t *rapid.T) {
		var lines []string
		for i := range rapid.IntRange(2, 8).Draw(t, "entities") {
			class := rapid.SampledFrom(classnames).Draw(t, "class")
			line := class
			for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 0, 4).Draw(t, "keys") {
				line += " " + key
			}
			// The delay keeps these classes from being used again from within their own firing.
			if class == "trigger_once" || class == "trigger_multiple" || class == "func_door_secret" {
				line += " delay=0.5"
			}
			if !strings.HasPrefix(line, "monster") {
				line += fmt.Sprintf(" @%d", i*400-rapid.SampledFrom([]int{0, 336}).Draw(t, "near"))
			}
			lines = append(lines, line)
		}
		g := graphOf(t, strings.Join(lines, "\n"))
		var script strings.Builder
		for range 3 {
			for _, node := range InMode(g.Nodes, classes.Normal) {
				fmt.Fprintf(&script, "touch #%d\ndamage #%[1]d 100\nwait 3\n", node.ID)
			}
		}
		commands, err := play.Parse(diag.Pos{}, script.String())
		if err != nil {
			t.Fatal(err)
		}
		uses := make([]int, len(g.Nodes))
		count := func(e record.Event) error {
			if e.Event == record.EventUse && e.ID != record.Player {
				uses[e.ID]++
			}
			return nil
		}
		output := play.Output{Event: count, Warn: func(error) {}, Fail: func(error) {}}
		if _, err := play.Run(g.Map, builtin.New(nil), sim.Settings{Skill: 1, God: true}, commands, output); err != nil {
			t.Skip("the game would crash")
		}
		activity := g.Activity(classes.Normal)
		for _, node := range g.Nodes {
			if most := activity.UseCount(node); uses[node.ID] > most {
				t.Fatalf("%s is used %d times, but the graph allows %d", node, uses[node.ID], most)
			}
		}
	})
}

func TestLinksPastALimitAreNotAllCounted(t *testing.T) {
	relays := strings.Repeat(fixture.Entity("trigger_relay targetname=a target=a"), 30_000)
	g := New(fixture.Map(t, relays), classes.NewCatalog(nil, nil))
	_, err := g.CountLinks(classes.AllModes, 1000, "so stop")
	fixture.SameLines(t, fmt.Sprint(err), "test.map:1:1: the map has more than the limit of 1000 links, so stop")
}

func TestAPathReachesOnlyTheFirstOfACrowd(t *testing.T) {
	corners := strings.Repeat(fixture.Entity("path_corner targetname=a target=a spawnflags=2048"), 30_000)
	corners += fixture.Entity("path_corner targetname=a")
	g := New(fixture.Map(t, corners), classes.NewCatalog(nil, nil))
	if count, err := g.CountLinks(classes.Normal, maxLinks, ""); count != 30_000 || err != nil {
		t.Errorf("got %d links, and %v", count, err)
	}
}

func TestALargeGroupOfDoorsWithANameEach(t *testing.T) {
	var text strings.Builder
	cube := fixture.Cube()
	for i := range 5000 {
		text.WriteString(fixture.Entity(fmt.Sprintf("func_door wait=-1 targetname=d%d target=d%d", i, i+1), cube))
	}
	g := New(fixture.Map(t, text.String(), fixture.Entity("trigger_once target=d1", cube)), classes.NewCatalog(nil, nil))
	if !g.Activity(classes.Normal).Fires(g.Nodes[4999]) {
		t.Error("the last door never fires")
	}
}
