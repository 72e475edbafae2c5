package mapexport_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

func TestExport(t *testing.T) {
	// What the game drops as it loads is still part of the level.
	baked := fixture.Entity("light") + fixture.Entity("info_null") + playtest.Cube("func_illusionary", 0) +
		playtest.Cube("func_detail", 0)
	//nolint:lll // a table
	before := []string{
		fixture.Entity("info_player_start origin=0,0,24"), fixture.Entity("light targetname=a"), fixture.Entity("light targetname=a spawnflags=1"),
		fixture.Entity("info_notnull spawnflags=512"), baked,
		fixture.Entity("monster_dog spawnflags=1024"), fixture.Entity("trigger_once targetname=a"), fixture.Entity("item_key1"),
	}
	//nolint:lll // a table
	want := []string{
		fixture.Entity("worldspawn"),
		fixture.Entity("info_player_start origin=500,0,30 angle=90"), fixture.Entity("light targetname=a spawnflags=1"), fixture.Entity("light targetname=a spawnflags=0"),
		fixture.Entity("info_notnull spawnflags=0"), baked,
	}
	w, _ := playtest.Run(t, sim.Settings{Skill: 2}, "fire a; wait 1; place 500 0 30 90", before...)
	if diff := cmp.Diff(strings.Join(want, ""), fixture.Text(t, mapexport.Map(w))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if fixture.Text(t, w.Map) != fixture.Entity("worldspawn")+strings.Join(before, "") {
		t.Error("the world's own map was changed")
	}
}

func TestExportOfAStillLevelIsItsSource(t *testing.T) {
	w, _ := playtest.Run(t, sim.Settings{Skill: 1}, "wait 1", fixture.Entity("info_player_start origin=900,0,24.0"),
		playtest.Cube("func_door", 0))
	if diff := cmp.Diff(fixture.Text(t, w.Map), fixture.Text(t, mapexport.Map(w))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestExportPutsMoversWhereTheyAre(t *testing.T) {
	w, _ := playtest.Run(t, sim.Settings{}, "fire a; wait 0.25", playtest.Cube("func_door targetname=a", 0),
		playtest.Cube("func_door targetname=a origin=0,0,100", 100), playtest.Cube("func_plat", 200))
	m := mapexport.Map(w)
	for i, want := range []geom.Vec{{57, 32, 32}, {157, 32, 132}, {232, 32, -24}} {
		if got, _ := new(level.BrushBuilder).Position(m, m.Entities[i+1]); got != want {
			t.Errorf("%s is at %v, want %v", m.Entities[i+1], got, want)
		}
	}
}

func TestExportOfDeathmatchLooksTheSameInAnyMode(t *testing.T) {
	w, _ := playtest.Run(t, sim.Settings{Deathmatch: true}, "place 1 2 3 45",
		fixture.Entity("info_player_start"), fixture.Entity("info_player_deathmatch"),
		playtest.Cube("func_illusionary spawnflags=1792", 0))
	want := fixture.Entity("worldspawn") + fixture.Entity("info_player_start origin=1,2,3 angle=45") +
		fixture.Entity("info_player_deathmatch origin=1,2,3 angle=45") +
		playtest.Cube("func_illusionary spawnflags=1280", 0)
	if diff := cmp.Diff(want, fixture.Text(t, mapexport.Map(w))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestExportHasMonstersWhereTheyStandAndFace(t *testing.T) {
	w, _ := playtest.RunIn(t, fixture.Entity("worldspawn", fixture.Floor()), sim.Settings{Gravity: sim.DefaultGravity},
		"fire a; wait 1; damage #2 99",
		fixture.Entity("monster_dog origin=900,0,24"), fixture.Entity("monster_dog origin=-900,0,24"),
		fixture.Entity("info_player_start origin=0,-2000,24"),
		playtest.Cube("trigger_teleport targetname=a target=b", 900),
		fixture.Entity("info_teleport_destination targetname=b origin=5,6,7 angle=45"))
	text := fixture.Text(t, mapexport.Map(w))
	if !strings.Contains(text, fixture.Entity("monster_dog origin=5,6,24.031 angle=45")) ||
		strings.Count(text, "monster_dog") != 1 || !strings.Contains(text, `"5 6 7"`) {
		t.Errorf("got\n%s", text)
	}
}
