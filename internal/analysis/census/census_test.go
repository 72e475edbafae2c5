package census_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mappipe/internal/analysis/census"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/mod"
	"mappipe/internal/sim/quake"
	"mappipe/internal/testutil/fixture"
)

var normal = sim.Settings{Skill: 1, Gravity: sim.DefaultGravity}

func ownMod(t *testing.T) sim.Game {
	t.Helper()
	return mod.New(fixture.Progs(t), mod.Options{})
}

// onFloor returns a level of a floor, a start and some entities.
func onFloor(t *testing.T, entities string) *level.Map {
	t.Helper()
	start := fixture.Entity("info_player_start origin=-512,-512,24")
	return fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), start, fixture.Entities(entities))
}

// take counts a level, with a point of damage for each round, and returns the warnings too.
func take(t *testing.T, m *level.Map, game sim.Game, settings sim.Settings) (stock record.Stock, warnings string) {
	t.Helper()
	report, err := census.Take(m, census.Options{
		Game:        game,
		Geometry:    brushmodel.New(m),
		Settings:    settings,
		RoundDamage: sim.AmmoAmounts{1, 1, 1, 1},
		Warn:        func(err error) { warnings += err.Error() + "\n" },
	})
	if err != nil {
		t.Fatal(err)
	}
	return report.Stock, warnings
}

type stockCase struct {
	name, entities string
	want           record.Stock
}

func runCases(t *testing.T, game sim.Game, cases []stockCase) {
	t.Helper()
	derived := cmpopts.IgnoreFields(record.Stock{}, "Skill", "AmmoDamage", "DamageRatio")
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, warnings := take(t, onFloor(t, c.entities), game, normal)
			if diff := cmp.Diff(c.want, got, derived); diff != "" || strings.Contains(warnings, "miscounted") {
				t.Error(diff, warnings)
			}
		})
	}
}

func TestBuiltinRules(t *testing.T) {
	runCases(t, builtin.New(nil), []stockCase{
		{"health is not capped", `item_health origin=0,0,8
			item_health origin=64,0,8
			item_health origin=128,0,8 spawnflags=1
			item_health origin=192,0,8 spawnflags=2`, record.Stock{Health: 165}},
		{"worse armour counts", "item_armorInv origin=0,0,8\nitem_armor1 origin=64,0,8", record.Stock{Armor: 300}},
		{"weapons bring ammunition", `weapon_nailgun origin=0,0,8
			weapon_nailgun origin=64,0,8
			weapon_lightning origin=128,0,8
			item_shells origin=192,0,8 spawnflags=1
			item_weapon origin=256,0,8 spawnflags=2`,
			record.Stock{Shells: 40, Nails: 60, Rockets: 5, Cells: 15, Weapons: []string{"weapon_lightning", "weapon_nailgun"}}},
		{"each key is listed", "item_key2 origin=0,0,32\nitem_key1 origin=64,0,32\nitem_key2 origin=128,0,32",
			record.Stock{Keys: []string{"item_key1", "item_key2", "item_key2"}}},
		{"a lost item", "item_health origin=0,0,1024", record.Stock{}},
		{"a backpack that is yet to be dropped", "monster_ogre origin=0,0,24", record.Stock{Monsters: 1, MonsterHealth: 200}},
		{"a crucified zombie", "monster_zombie origin=0,0,24 spawnflags=1\nmonster_zombie origin=64,0,24",
			record.Stock{Monsters: 1, MonsterHealth: 60}},
		{"bosses that no weapon kills", `monster_boss origin=0,0,24 targetname=boss
			trigger_relay targetname=wake target=boss
			monster_oldone origin=512,0,24`, record.Stock{Monsters: 2}},
		{"secrets", "trigger_secret @0\ntrigger_secret @128\ntrigger_secret spawnflags=512 @256", record.Stock{Secrets: 2}},
		{"exits", `trigger_changelevel map=b @0
			trigger_changelevel map=B @128
			target_exit map=a
			trigger_changelevel map=hard spawnflags=512 @256`, record.Stock{Exits: []string{"a", "b"}}},
		{"an omitted layer", `func_group _tb_type=_tb_layer _tb_id=1 _tb_layer_omit_from_export=1
			monster_dog origin=0,0,24 _tb_layer=1
			item_cells origin=128,0,8 _tb_layer=1
			trigger_changelevel map=a _tb_layer=1 @256`, record.Stock{}},
	})
}

// The project's mod has no class that waits for a trigger, so the key "use" makes one, as map hacks do.
func TestMod(t *testing.T) {
	launcher := []string{"weapon_rocketlauncher"}
	runCases(t, ownMod(t), []stockCase{
		{"a monster that appears when used", `monster_hound origin=0,0,24
			info_teleport_destination origin=128,0,24 targetname=a use=monster_hound
			info_teleport_destination origin=256,0,24 targetname=b use=monster_hound`,
			record.Stock{Monsters: 3, MonsterHealth: 120}},
		{"what fires it adds nothing", `monster_hound origin=0,0,24
			info_teleport_destination origin=128,0,24 targetname=a use=monster_hound
			info_teleport_destination targetname=b target=a use=fire_target`, record.Stock{Monsters: 2, MonsterHealth: 80}},
		{"an item that appears when used", `weapon_rocketlauncher origin=0,0,32
			info_teleport_destination origin=128,0,32 targetname=a use=weapon_rocketlauncher`,
			record.Stock{Rockets: 10, Weapons: append([]string{"info_teleport_destination"}, launcher...)}},
		{"a key of the map's changes what an item gives", `item_key1 origin=0,0,32 ammo_rockets=7
			item_key1 origin=64,0,32`, record.Stock{Rockets: 7, Keys: []string{"item_key1", "item_key1"}}},
		{"a kind of ammunition in the high byte", "item_key1 origin=0,0,32 ammo_rockets=1027",
			record.Stock{Rockets: 3, Keys: []string{"item_key1"}}},
		{"an item sets nothing off", `weapon_rocketlauncher origin=0,0,32 target=a
			trigger_once targetname=a use=fault_null_call @256`, record.Stock{Rockets: 5, Weapons: launcher}},
		{"an exit whose class the mod lacks", "target_exit map=a", record.Stock{}},
	})
}

func TestTheVaultOnEachSkill(t *testing.T) {
	for skill, ratio := range []float64{0.17, 0.13, 0.1} {
		got, warnings := take(t, fixture.ModMap(t, "vault"), ownMod(t), sim.Settings{Skill: skill, Gravity: 800})
		want := record.Stock{
			Skill: skill, Monsters: 1, MonsterHealth: float64(30 + 10*skill), Secrets: 1, Rockets: 5,
			Weapons: []string{"weapon_rocketlauncher"}, Keys: []string{"item_key1"}, Exits: []string{"start"},
			AmmoDamage: 5, DamageRatio: &ratio,
		}
		if diff := cmp.Diff(want, got); diff != "" || warnings != "" {
			t.Error(diff, warnings)
		}
	}
}

func TestDeathmatchHasNoMonstersAndCountsAnItemOnce(t *testing.T) {
	m := onFloor(t, "monster_dog origin=0,0,24\nitem_cells origin=128,0,8\ninfo_player_deathmatch origin=256,0,24")
	got, _ := take(t, m, builtin.New(nil), sim.Settings{Deathmatch: true, Gravity: 800})
	if diff := cmp.Diff(record.Stock{Deathmatch: true, Cells: 6, AmmoDamage: 6}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFailedTrialIsAWarning(t *testing.T) {
	m := onFloor(t, "monster_hound origin=0,0,24\ninfo_teleport_destination origin=128,0,32 flags=256 solid=1 "+
		"touch=fault_null_call")
	got, warnings := take(t, m, ownMod(t), normal)
	want := "#3 info_teleport_destination and its like may be miscounted"
	if got.Monsters != 1 || !strings.Contains(warnings, want) || !strings.Contains(warnings, "null function") {
		t.Errorf("got %d monsters, and the warnings %q", got.Monsters, warnings)
	}
}

func TestALevelThatCannotStartIsAnError(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()))
	options := census.Options{Game: ownMod(t), Geometry: brushmodel.New(m), Settings: normal, Warn: func(error) {}}
	if _, err := census.Take(m, options); err == nil || !strings.Contains(err.Error(), "no info_player_start") {
		t.Errorf("got %v", err)
	}
}

// spawners is the built-in game in which an info_notnull makes as many dogs as its key "health" says, or else no end of
// them. It makes one for each use, or with the key "wait" one for each think after its first use.
type spawners struct{ *quake.Game }

func (g spawners) Clone(w *sim.World) sim.Game { return spawners{g.Game.Clone(w)} }

func (g spawners) Reactions(e *sim.Entity) sim.Reactions {
	return sim.Reactions{ToUse: e.ClassName == "info_notnull"}
}

func (g spawners) Use(e *sim.Entity) {
	w := g.World().World
	if e.Source.Number("wait") > 0 {
		w.ScheduleThink(e, e.Source.Number("wait"))
	}
	w.SpawnFromKeys([]level.Pair{{Key: "classname", Value: "monster_dog"}, {Key: "origin", Value: "0 0 24"}}, w.PosOf(e))
	e.Health--
	if e.Health == 0 {
		w.Remove(e)
	}
}

func (g spawners) Think(e *sim.Entity) {
	if e.ClassName == "info_notnull" {
		g.Use(e)
	} else {
		g.Game.Think(e)
	}
}

func TestSpawners(t *testing.T) {
	dogs := func(n int) record.Stock { return record.Stock{Monsters: n, MonsterHealth: float64(25 * n)} }
	runCases(t, spawners{quake.New()}, []stockCase{
		{"one for each use", "info_notnull health=3\ninfo_notnull health=3", dogs(6)},
		{"one for each think", "info_notnull health=50 wait=60", dogs(50)},
		{"no end of uses", "info_notnull", dogs(1)},
		{"no end of thinks", "info_notnull wait=1", dogs(1)},
	})
}

func TestRoundDamage(t *testing.T) {
	if got := census.RoundDamage(builtin.New(nil)); got != (sim.AmmoAmounts{28, 9, 110, 30}) {
		t.Errorf("the built-in rules have %v", got)
	}
	// The mod's rocket does 80, and none of its weapons uses other ammunition.
	if got := census.RoundDamage(ownMod(t)); got != (sim.AmmoAmounts{28, 9, 80, 30}) {
		t.Errorf("the mod has %v", got)
	}
}
