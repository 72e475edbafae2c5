package classes_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/fgd"
	"mappipe/internal/testutil/fixture"
)

// entity returns the only entity of a map, whose keys are written as for [fixture.Entity].
func entity(t *testing.T, keys string) *level.Entity {
	t.Helper()
	return fixture.Map(t, fixture.Entity(keys)).Entities[0]
}

func TestTheClassTableIsComplete(t *testing.T) {
	seen := map[string]bool{}
	for def := range classes.Defs() {
		if seen[def.Name] || classes.DefOf(def.Name) != def {
			t.Errorf("%s has two rows", def.Name)
		}
		seen[def.Name] = true
		if def.SpawnAs != "" && classes.DefOf(def.SpawnAs) == nil {
			t.Errorf("%s spawns as %s, which has no row", def.Name, def.SpawnAs)
		}
		_, hasBox := classes.Box(def.Name)
		hasModel := classes.ModelOf(nil, entity(t, def.Name)).Path != ""
		if def.Role == classes.Monster && (!hasBox || !hasModel || def.Health <= 0 || len(def.Monster.Steps) == 0) {
			t.Errorf("the monster %s lacks a box, a model, health or steps", def.Name)
		}
		if def.Role == classes.Item && !hasBox {
			t.Errorf("the item %s lacks a box", def.Name)
		}
	}
}

func TestBox(t *testing.T) {
	for class, want := range map[string]geom.Vec{
		"monster_shambler": {64, 64, 88},
		"monster_gug":      {32, 32, 64},
		"item_shells":      {32, 32, 56},
		"weapon_mjolnir":   {32, 32, 56},
		"light":            {},
		"misc_unknown":     {},
	} {
		if box, ok := classes.Box(class); box.Size() != want || ok == (want == geom.Vec{}) {
			t.Errorf("%s: got %v and %v, want the size %v", class, box, ok, want)
		}
	}
}

func TestModelOf(t *testing.T) {
	base := entity(t, "worldspawn worldtype=2")
	for keys, want := range map[string]classes.Model{
		"monster_army":                             {Path: "progs/soldier.mdl"},
		"item_armorInv":                            {Path: "progs/armor.mdl", Skin: 2},
		"item_health spawnflags=258":               {Path: "maps/b_bh100.bsp"},
		"item_spikes spawnflags=1025":              {Path: "maps/b_nail1.bsp"},
		"item_key2":                                {Path: "progs/b_g_key.mdl"},
		"item_sigil spawnflags=4":                  {Path: "progs/end3.mdl"},
		"light_flame_large_yellow":                 {Path: "progs/flame2.mdl", Frame: 1},
		"misc_model mdl=progs/tree.mdl frame=3":    {Path: "progs/tree.mdl", Frame: 3},
		"misc_model model=progs/flash.spr frame=3": {},
	} {
		if got := classes.ModelOf(base, entity(t, keys)); got != want {
			t.Errorf("%s: got %+v, want %+v", keys, got, want)
		}
	}
}

func TestBehaviourOf(t *testing.T) {
	type summary struct {
		Action            classes.PlayerAction
		WaitsForUse, Once bool
		UsesNeeded        int
	}
	quake := classes.NewCatalog(nil, nil).For(&level.Map{})
	for keys, want := range map[string]summary{
		"func_button":                     {classes.Presses, false, false, 1},
		"func_button health=1 wait=-1":    {classes.Shoots, false, true, 1},
		"trigger_once":                    {classes.Touches, false, true, 1},
		"trigger_multiple spawnflags=1":   {classes.NoAction, true, false, 1},
		"trigger_counter count=3":         {classes.NoAction, true, true, 3},
		"trigger_teleport targetname=a":   {classes.NoAction, true, false, 1},
		"func_plat targetname=a":          {classes.NoAction, true, false, 1},
		"light targetname=a spawnflags=1": {classes.NoAction, true, false, 1},
		"monster_zombie":                  {classes.Kills, false, true, 1},
		"monster_zombie spawnflags=1":     {classes.NoAction, false, false, 1},
		"info_notnull use=SUB_UseTargets": {classes.UnknownAction, false, false, 1},
		"func_unknown":                    {classes.UnknownAction, false, false, 1},
		"logic_auto":                      {classes.StartsLevel, false, false, 1},
	} {
		b := quake.BehaviourOf(entity(t, keys))
		if got := (summary{b.PlayerAction, b.WaitsForUse, b.MaxFires == 1, b.UsesNeeded}); got != want {
			t.Errorf("%s: got %+v, want %+v", keys, got, want)
		}
	}
}

func TestUnknownClassesMarkAMapAsAMod(t *testing.T) {
	for names, isMod := range map[string]bool{
		"func_door\nmisc_particles\nfunc_breakable":             false,
		"func_bob\nmisc_particles\nfunc_breakable":              true,
		"func_dooor\nmonster_ogr\ntrigger_onse\nmisc_particles": false,
	} {
		mc := classes.NewCatalog(nil, nil).For(fixture.Map(t, fixture.Entities(names)))
		if mc.IsUnknownGame != isMod || mc.IsOriginal() == isMod {
			t.Errorf("%q: IsUnknownGame is %v", names, mc.IsUnknownGame)
		}
	}
}

func TestARedefinedClassKeepsItsRole(t *testing.T) {
	defined := []fgd.Class{{Name: "func_door", Brush: true}, {Name: "func_bob", Brush: true}}
	mc := classes.NewCatalog(defined, nil).For(&level.Map{})
	if door := mc.Class("func_door"); door.Role != classes.Door || door.Original {
		t.Errorf("func_door is %+v", door)
	}
	if bob := mc.Class("func_bob"); bob.Role != classes.Unknown || bob.Shape != classes.Brushes {
		t.Errorf("func_bob is %+v", bob)
	}
}

func TestModesOf(t *testing.T) {
	for keys, want := range map[string]classes.Modes{
		"item_shells":                 classes.AllModes,
		"item_shells spawnflags=768":  classes.Hard | classes.Deathmatch,
		"item_shells spawnflags=2048": classes.Skills,
	} {
		if got := classes.ModesOf(level.Quake, entity(t, keys)); got != want {
			t.Errorf("%s: got %v, want %v", keys, got, want)
		}
	}
}

func TestDoorsThatTouchFormAGroup(t *testing.T) {
	leaf := func(x float64, dontLink bool) classes.DoorLeaf {
		return classes.DoorLeaf{Box: geom.Box{Min: geom.Vec{x}, Max: geom.Vec{x + 64, 64, 64}}, DontLink: dontLink}
	}
	groups, crossLinks := classes.GroupDoors([]classes.DoorLeaf{
		leaf(0, false), leaf(500, true), leaf(64, false), leaf(564, false),
	})
	if diff := cmp.Diff([][]int{{0, 2}, {1}, {3}}, groups); diff != "" || len(crossLinks) > 0 {
		t.Errorf("crossLinks %v; (-want +got):\n%s", crossLinks, diff)
	}
}

func TestPortsDependOnTheGame(t *testing.T) {
	quakePorts := classes.PortsOf(level.Quake, "func_door")
	sourcePorts := classes.PortsOf(level.Source, "func_door")
	if !quakePorts.HasInput("OPEN") || !quakePorts.HasInput("Kill") ||
		quakePorts.HasInput("Lock") || !sourcePorts.HasInput("Lock") {
		t.Errorf("Quake's door has %v, and Source's %v", quakePorts.Inputs, sourcePorts.Inputs)
	}
	if classes.IsSourceOnly("func_door") || !classes.IsSourceOnly("math_counter") {
		t.Error("want math_counter to be only Source's, and func_door not")
	}
}

func TestSourceTargets(t *testing.T) {
	for _, c := range []struct {
		target, name string
		matches      bool
	}{
		{"Door", "dOOR", true},
		{"door", "door_1", false},
		{"door*", "DOOR_1", true},
		{"door*2", "door_1", true},
		{"door*", "doo", false},
		{"*", "door", true},
		{"*", "", false},
		{"", "", false},
	} {
		if classes.ParseSourceTarget(c.target).Matches(c.name) != c.matches {
			t.Errorf("%+v does not hold", c)
		}
	}
	for target, want := range map[string]classes.SpecialTarget{
		"player": classes.NotSpecial, "!Self": classes.TargetCaller, "!player_blue": classes.TargetUnknown,
	} {
		if got := classes.ParseSourceTarget(target).Special; got != want {
			t.Errorf("%s: got %v, want %v", target, got, want)
		}
	}
}
