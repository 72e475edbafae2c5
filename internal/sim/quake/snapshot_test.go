package quake_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

func TestSnapshot(t *testing.T) {
	// What the game drops as it loads is still part of the level.
	baked := point("light") + point("info_null") + cube("func_illusionary", 0) + cube("func_detail", 0)
	before := []string{
		point("info_player_start origin=0,0,24"), point("light targetname=a"), point("light targetname=a spawnflags=1"),
		point("info_notnull spawnflags=512"), baked,
		point("monster_dog spawnflags=1024"), point("trigger_once targetname=a"), point("item_key1"),
	}
	want := []string{
		point("worldspawn"),
		point("info_player_start origin=500,0,30 angle=90"), point("light targetname=a spawnflags=1"), point("light targetname=a spawnflags=0"),
		point("info_notnull spawnflags=0"), baked,
	}
	w, _ := run(t, sim.Settings{Skill: 2}, "fire a; wait 1; place 500 0 30 90", before...)
	if diff := cmp.Diff(strings.Join(want, ""), fixture.Text(t, builtin.ExportMap(w))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if fixture.Text(t, w.Map) != point("worldspawn")+strings.Join(before, "") {
		t.Error("the world's own map was changed")
	}
}

func TestSnapshotOfAStillLevelIsItsSource(t *testing.T) {
	w, _ := run(t, sim.Settings{Skill: 1}, "wait 1", point("info_player_start origin=900,0,24.0"), cube("func_door", 0))
	if diff := cmp.Diff(fixture.Text(t, w.Map), fixture.Text(t, builtin.ExportMap(w))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSnapshotPutsMoversWhereTheyAre(t *testing.T) {
	w, _ := run(t, sim.Settings{}, "fire a; wait 0.25", cube("func_door targetname=a", 0), cube("func_door targetname=a origin=0,0,100", 100), cube("func_plat", 200))
	m := builtin.ExportMap(w)
	for i, want := range []geom.Vec{{57, 32, 32}, {157, 32, 132}, {232, 32, -24}} {
		if got, _ := new(level.BrushBuilder).Position(m, m.Entities[i+1]); got != want {
			t.Errorf("%s is at %v, want %v", m.Entities[i+1], got, want)
		}
	}
}

func TestSnapshotOfDeathmatchLooksTheSameInAnyMode(t *testing.T) {
	w, _ := run(t, sim.Settings{Deathmatch: true}, "place 1 2 3 45",
		point("info_player_start"), point("info_player_deathmatch"), cube("func_illusionary spawnflags=1792", 0))
	want := point("worldspawn") + point("info_player_start origin=1,2,3 angle=45") + point("info_player_deathmatch origin=1,2,3 angle=45") +
		cube("func_illusionary spawnflags=1280", 0)
	if diff := cmp.Diff(want, fixture.Text(t, builtin.ExportMap(w))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSnapshotHasMonstersWhereTheyStandAndFace(t *testing.T) {
	w, _ := runIn(t, fixture.Entity("worldspawn", fixture.Floor()), sim.Settings{Gravity: sim.DefaultGravity}, "fire a; wait 1; damage #2 99",
		point("monster_dog origin=900,0,24"), point("monster_dog origin=-900,0,24"), point("info_player_start origin=0,-2000,24"),
		cube("trigger_teleport targetname=a target=b", 900), point("info_teleport_destination targetname=b origin=5,6,7 angle=45"))
	text := fixture.Text(t, builtin.ExportMap(w))
	if !strings.Contains(text, point("monster_dog origin=5,6,24.031 angle=45")) || strings.Count(text, "monster_dog") != 1 || !strings.Contains(text, `"5 6 7"`) {
		t.Errorf("got\n%s", text)
	}
}
