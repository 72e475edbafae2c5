package edit_test

import (
	"strconv"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/fgd"
	"mappipe/internal/testutil/fixture"
)

var gameMoves = map[string]geom.Affine{
	"turn":   quarterTurn,
	"mirror": mirrorX,
	"eighth": geom.Rotation(0, 45, 0),
	"tip":    geom.Rotation(90, 0, 0),
	"shift":  geom.Translation(geom.Vec{0, 0, 500}),
	"grow":   geom.Scaling(geom.Vec{2, 2, 2}),
}

// checkMoves takes lines of the form "MOVE: KEYS > KEYS", and checks what each move makes of an entity of a game.
func checkMoves(t *testing.T, game string, catalog *classes.Catalog, lines string) {
	t.Helper()
	for line := range strings.Lines(lines) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), ": ")
		keys, want, _ := strings.Cut(rest, " > ")
		how := edit.Transform{Affine: gameMoves[name], Catalog: catalog}
		m := transformed(t, fixture.GameMap(t, game, keys), how)
		if got := strings.TrimSpace(fixture.EntityLines(m)); got != want {
			t.Errorf("%s, %s of %s:\n got %s\nwant %s", game, name, keys, got, want)
		}
	}
}

//nolint:lll // a table
func TestEachGamesPlacesAndDirections(t *testing.T) {
	checkMoves(t, "Half-Life", nil, `turn: trigger_push angles=0,0,0 @0 > trigger_push angles=0,90,0 @1
		turn: func_door @0 > func_door angles=0,90,0 @1
		turn: func_door angles=-90,0,0 @0 > func_door angles=-90,90,0 @1
		turn: env_shooter origin=8,0,0 > env_shooter origin=0,8,0 angles=0,90,0
		turn: func_wall angles=0,0,0 @0 > func_wall angles=0,0,0 @1
		turn: func_train angles=0,30,0 @0 > func_train angles=0,30,0 @1
		mirror: func_train angles=0,30,0 @0 > func_train angles=0,330,0 @1
		turn: func_train angles=30,0,0 @0 > func_train angles=0,0,-30 @1
		turn: func_rotating angles=0,0,0 spawnflags=5 @0 > func_rotating angles=0,0,0 spawnflags=9 @1
		mirror: func_trackchange rotation=90 @0 > func_trackchange rotation=-90 @1
		turn: func_breakable explosion=1 @0 > func_breakable explosion=1 angles=0,90,0 @1
		turn: env_sprite origin=0,0,0 model=glow.spr > env_sprite origin=0,0,0 model=glow.spr
		shift: func_rotating spawnorigin=0,0,0 @0 > func_rotating spawnorigin=0,0,0 @1
		shift: func_rotating spawnorigin=0,0,8 @0 > func_rotating spawnorigin=0,0,508 @1
		mirror: func_tank barrel=30 barrely=4 @0 > func_tank barrel=30 barrely=-4 @1
		grow: func_tank barrel=30 barrely=4 @0 > func_tank barrel=60 barrely=8 @1
		turn: light_spot origin=0,0,0 angle=270 angles=0,0,0 > light_spot origin=0,0,0 angle=0 angles=0,0,0
		eighth: func_rotating origin=0,0,0 spawnflags=4 @0 > func_rotating origin=0,0,0 spawnflags=4 angles=0,45,0 @1
		grow: func_door @0 > func_door @1`)
	checkMoves(t, "Source", nil, `shift: func_breakable_surf lowerleft=0,0,0 UpperRight=64,0,64 @0 > func_breakable_surf lowerleft=0,0,500 UpperRight=64,0,564 @1
		shift: phys_slideconstraint slideaxis=1,2,3 > phys_slideconstraint slideaxis=1,2,503
		shift: phys_motor axis=1,2,3 > phys_motor axis=1,2,503
		turn: func_door angles=0,0,0 @0 > func_door angles=0,0,0 movedir=0,90,0 @1
		turn: env_fog_controller fogdir=1,0,0 > env_fog_controller fogdir=0,1,0
		turn: env_viewpunch punchangle=0,0,90 > env_viewpunch punchangle=0,0,90
		turn: trigger_teleport_relative teleportoffset=64,0,0 @0 > trigger_teleport_relative teleportoffset=0,64,0 @1
		turn: env_player_blocker mins=0,-8,0 maxs=64,8,32 > env_player_blocker mins=-8,0,0 maxs=8,64,32
		mirror: phys_motor speed=90 > phys_motor speed=-90
		turn: point_teleport origin=0,0,0 > point_teleport origin=0,0,0 angles=0,90,0
		turn: func_instance origin=8,0,0 > func_instance origin=0,8,0 angles=0,90,0
		tip: light_spot origin=0,0,0 angles=0,0,0 pitch=0 > light_spot origin=0,0,0 angles=-90,0,0 pitch=-90`)
	checkMoves(t, "Quake 2", nil, `turn: func_rotating spawnflags=5 @0 > func_rotating spawnflags=9 @1
		turn: target_splash origin=0,0,0 > target_splash origin=0,0,0 angle=90
		turn: func_wall angle=30 @0 > func_wall angle=30 @1
		turn: trigger_once angle=270 @0 > trigger_once angle=360 @1
		turn: worldspawn skyaxis=1,0,0 > worldspawn skyaxis=0,1,0
		mirror: worldspawn skyaxis=0,0,1 > worldspawn skyaxis=0,0,-1
		mirror: func_door_secret2 angle=90 @0 > func_door_secret2 angle=90 spawnflags=32 @1
		turn: turret_breach minyaw=10 maxyaw=80 @0 > turret_breach minyaw=100 maxyaw=170 @1
		mirror: turret_breach minyaw=10 maxyaw=80 @0 > turret_breach minyaw=100 maxyaw=170 @1
		grow: func_plat @0 > func_plat lip=16 @1`)
	checkMoves(t, "Quake 3", nil, `turn: shooter_rocket origin=0,0,0 > shooter_rocket origin=0,0,0 angle=90
		turn: shooter_rocket origin=0,0,0 target=t > shooter_rocket origin=0,0,0 target=t
		turn: func_bobbing spawnflags=1 @0 > func_bobbing spawnflags=2 @1
		turn: func_bobbing spawnflags=2 @0 > func_bobbing spawnflags=1 height=-32 @1
		shift: func_group min=0,0,0 max=8,8,8 @0 > func_group min=0,0,500 max=8,8,508 @1
		mirror: func_bobbing @0 > func_bobbing @1
		turn: misc_model origin=0,0,0 > misc_model origin=0,0,0 angle=90`)
	checkMoves(t, "Doom 3", nil, `shift: func_splinemover curve_Nurbs=2,(,1,0,32,2,0,32,) > func_splinemover curve_Nurbs=2,(,1,0,532,2,0,532,)
		turn: func_door angle=90 @0 > func_door angle=180 @1
		turn: func_door movedir=90 @0 > func_door movedir=180 @1
		turn: func_door movedir=-1 @0 > func_door movedir=-1 @1
		shift: light origin=0,0,0 light_origin=0,0,96 light_center=0,0,8 > light origin=0,0,500 light_origin=0,0,596 light_center=0,0,8
		mirror: light origin=0,0,0 light_center=1,2,3 > light origin=0,0,0 light_center=1,-2,3 angle=180
		grow: light origin=0,0,0 light_radius=1,2,3 > light origin=0,0,0 light_radius=2,4,6
		shift: func_elevator floorPos_1=0,0,8 @0 > func_elevator floorPos_1=0,0,508 @1
		turn: func_rotating x_axis=1 @0 > func_rotating y_axis=1 @1
		turn: func_rotating origin=0,0,0 x_axis=1 > func_rotating origin=0,0,0 x_axis=1 angle=90
		mirror: func_rotating origin=0,0,0 x_axis=1 > func_rotating origin=0,0,0 x_axis=1 angle=180 speed=-100
		turn: func_rotating y_axis=1 @0 > func_rotating x_axis=1 speed=-100 @1
		mirror: func_static rotation=0,1,0,-1,0,0,0,0,1 @0 > func_static rotation=0,-1,0,1,0,0,0,0,1 @1`)
	checkMoves(t, "Hexen 2", nil, `mirror: path_corner origin=0,0,0 mangle=0,90,0 > path_corner origin=0,0,0 mangle=0,-90,0
		turn: trigger_counter mangle=1,2,3 > trigger_counter mangle=1,2,3
		grow: func_door level=64 lip=1 @0 > func_door level=128 lip=2 @1`)
	checkMoves(t, "Daikatana", nil, `turn: trigger_sidekick_stop x=8 y=0 z=4 @0 > trigger_sidekick_stop x=0 y=8 z=4 @1`)
	checkMoves(t, "Orchard", nil, `turn: bench origin=8,0,0 > bench origin=0,8,0 angle=90
		shift: gate origin=8,0,0 @0 > gate origin=8,0,500 @1
		turn: gate angle=0 @0 > gate angle=90 @1
		turn: gate angles=0,0,0 @0 > gate angles=0,90,0 @1
		turn: func_door @0 > func_door angle=90 @1
		turn: light_spot origin=0,0,0 target=t angle=40 angles=-45,90,0 > light_spot origin=0,0,0 target=t angle=40 angles=-45,180,0
		turn: gate @0 > gate @1`)
	checkMoves(t, "Quake", nil, `turn: misc_external_map _external_map_classname=func_door angle=90 > misc_external_map _external_map_classname=func_door angle=180 _external_map_angle=90
		grow: misc_external_map _external_map_classname=func_door lip=4 > misc_external_map _external_map_classname=func_door lip=8 _external_map_scale=2`)
}

//nolint:lll // a table
func TestDefinitionsSayWhatKeysHold(t *testing.T) {
	const text = `@PointClass = bench [ angles(string) : "Way" : "0 0 0" ]
		@PointClass = sign [ angle(float) : "Yaw" : 180 ]
		@PointClass = camera [ mangle(string) : "Way" ]
		@PointClass = coin [ worth(integer) ]
		@PointClass = rope [ end(vecline) knot(origin) hinge(axis) swing(angle) : "Way" : "0 45 0" glow(color255) ]`
	defined, err := fgd.Load([]string{"test.fgd"}, func(string) (string, error) { return text, nil })
	if err != nil {
		t.Fatal(err)
	}
	catalog := classes.NewCatalog(defined, nil)
	checkMoves(t, "Orchard", catalog, `turn: bench origin=8,0,0 > bench origin=0,8,0 angles=0,90,0
		turn: sign origin=0,0,0 > sign origin=0,0,0 angle=270
		turn: camera origin=0,0,0 > camera origin=0,0,0 mangle=0,90,0
		turn: coin origin=0,0,0 > coin origin=0,0,0
		turn: rope end=8,0,0 knot=0,8,0 hinge=1,0,0,2,0,0 glow=1,2,3 > rope end=0,8,0 knot=-8,0,0 hinge=0,1,0,0,2,0 glow=1,2,3 swing=0,135,0`)
	// Quake does not know the defaults of the definitions.
	checkMoves(t, "Quake", catalog, `turn: sign origin=0,0,0 > sign origin=0,0,0 angle=90`)
}

func TestAGunStaysDrawnFacingEast(t *testing.T) {
	barrel := fixture.Box("wall", 100, -4, 0, 164, 8, 8)
	pivot := fixture.Box("ORIGIN", 96, -4, 0, 104, 4, 8)
	for _, c := range []struct {
		move   geom.Affine
		angles string
		bounds geom.Box
	}{
		{quarterTurn, "0 135 0", geom.Box{Min: geom.Vec{-4, 96, 0}, Max: geom.Vec{64, 108, 8}}},
		{mirrorX, "0 135 0", geom.Box{Min: geom.Vec{-104, -8, 0}, Max: geom.Vec{-36, 4, 8}}},
	} {
		m := fixture.Map(t, "// Game: Half-Life\n", fixture.Entity("func_tank angles=0,45,0", barrel, pivot))
		m = transformed(t, m, edit.Transform{Affine: c.move})
		gun := m.Entities[0]
		if got := new(level.BrushBuilder).Bounds(m, gun); gun.Value("angles") != c.angles || got != c.bounds {
			t.Errorf("got angles %s and %v, want %s and %v", gun.Value("angles"), got, c.angles, c.bounds)
		}
	}
}

func TestATurretTakesItsDriverAndItsMuzzleAlong(t *testing.T) {
	m := fixture.GameMap(t, "Quake 2", `turret_breach origin=100,0,0 targetname=gun target=tip @100
		info_notnull origin=164,0,0 targetname=tip
		turret_driver origin=60,0,0 target=gun`)
	fixture.SameLines(t, fixture.EntityLines(transformed(t, m, edit.Transform{Affine: quarterTurn})),
		`turret_breach origin=0,100,0 targetname=gun target=tip angle=90 @1
		info_notnull origin=64,100,0 targetname=tip
		turret_driver origin=-40,100,0 target=gun`)
}

func TestCurrentsTurn(t *testing.T) {
	const water, east, north = 32, 0x40000, 0x80000
	brush := strings.ReplaceAll(fixture.Box("e/water", 0, 0, 0, 8, 8, 8), " 1 1\n", " 1 1 262176 8 0\n")
	m := fixture.Map(t, fixture.Entity("worldspawn", brush))
	turned := transformed(t, m, edit.Transform{Affine: quarterTurn})
	before := m.Entities[0].Brushes[0].Faces[0].Extras[0]
	if got := turned.Entities[0].Brushes[0].Faces[0].Extras[0]; got != water|north || before != water|east {
		t.Errorf("the contents went from %v to %v", before, got)
	}
}

func TestNamedCurrentsTurn(t *testing.T) {
	m := fixture.Map(t, "// Game: Half-Life\n", fixture.Entity("worldspawn", fixture.Box("!CUR_270", 0, 0, 0, 8, 8, 8)))
	m = transformed(t, m, edit.Transform{Affine: quarterTurn})
	if got := m.Entities[0].Brushes[0].Faces[0].Texture; got != "!cur_0" {
		t.Errorf("got %s", got)
	}
}

func TestEditsReachIntoConnections(t *testing.T) {
	m := fixture.GameMap(t, "Source", "func_instance targetname=a\nlogic_relay targetname=a-own\nlogic_auto")
	values := []string{
		"a-r,Trigger,,0,-1", "r-a,Trigger,,0,-1", "a-own,Trigger,,0,-1", "n,SetRelationship,a D_HT 9,0,-1",
		"n,AddOutput,OnUser1 a:SetParent:a:0:-1,0,-1", "n,AddOutput,origin 1 2 3,0,-1",
	}
	sender := m.Entities[2]
	for _, value := range values {
		sender.Connections = append(sender.Connections, level.ParseConnection("OnMapSpawn", value))
	}
	rename(m, "a", "gate")
	edit.Move(m, sender, geom.Vec{2: 500})
	for i, c := range sender.Connections {
		values[i], _ = c.Value()
	}
	fixture.SameLines(t, strings.Join(values, "\n"), `gate-r,Trigger,,0,-1
		r-gate,Trigger,,0,-1
		a-own,Trigger,,0,-1
		n,SetRelationship,gate D_HT 9,0,-1
		n,AddOutput,OnUser1 gate:SetParent:gate:0:-1,0,-1
		n,AddOutput,origin 1 2 503,0,-1`)
}

func TestWhichExternalMapsHaveToBeExpanded(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`misc_external_map _external_map_classname=func_wall
		misc_external_map _external_map_classname=func_train
		misc_external_map _external_map_classname=func_plat
		func_instance file=a`))
	for move, want := range map[string]string{"shift": "", "turn": "1", "grow": "23", "mirror": "0123"} {
		got := ""
		for _, e := range m.Entities {
			if !(edit.Transform{Affine: gameMoves[move]}).CanPlace(m, e) {
				got += strconv.Itoa(e.ID)
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", move, got, want)
		}
	}
}

func TestAnUnknownPlaceOrDirectionIsNamedOnce(t *testing.T) {
	for move, want := range map[string][]string{"shift": {"landing"}, "turn": {"landing", "push_dir"}} {
		const keys = "thing landing=8,0,0 push_dir=1,0,0 tint=1,0,0 half_size=8,4,4 _light=9,8,7 spare=0,0,0\n"
		m := fixture.GameMap(t, "Orchard", keys+keys)
		var warnings fixture.Messages
		if err := (edit.Transform{Affine: gameMoves[move], Warn: warnings.Add}).Apply(m, m.Entities); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSpace(warnings.String()), "\n")
		for i, key := range want {
			if len(lines) != len(want) || !strings.Contains(lines[i], `its key "`+key+`"`) {
				t.Errorf("%s: got %q, want a line for each of %v", move, lines, want)
			}
		}
	}
}

func TestRenameFollowsEachGamesKeys(t *testing.T) {
	for game, wiring := range map[string]string{
		"Half-Life": `func_door targetname=X netname=X
			path_track message=X
			ambient_generic message=light
			monstermaker netname=X monstertype=light
			trigger_changelevel changetarget=light
			multi_manager X=0 X#1=2`,
		"Quake 2": "func_door targetname=X team=X\nfunc_button target=Y\ntarget_spawner target=light",
		"Quake 3": "func_static _targetname=X\nmisc_model _target=X",
		"Doom 3":  "func_door name=X syncLock=X triggerOpened=X\nmonster_imp def_head=light",
		"Hexen 2": "func_door targetname=X close_target=X\ntrigger_changelevel target=light",
		"Source":  "prop_dynamic targetname=X\nlogic_measure_movement MeasureTarget=Y\nnpc_maker NPCTargetname=X",
		"Quake": `light targetname=X _switchableshadow_target=X
			func_wall _surflight_targetname=X _autominlight_target=X`,
	} {
		m := fixture.GameMap(t, game, strings.NewReplacer("X", "light", "Y", "Light").Replace(wiring))
		rename(m, "light", "lamp")
		fixture.SameLines(t, fixture.EntityLines(m), strings.NewReplacer("X", "lamp", "Y", "lamp").Replace(wiring))
	}
}

func TestAManagersKeyDoesNotBecomeOneOfTheEngines(t *testing.T) {
	m := fixture.GameMap(t, "Half-Life", "multi_manager gate=1\nfunc_door targetname=gate")
	rename(m, "gate", "Speed")
	fixture.SameLines(t, fixture.EntityLines(m), "multi_manager Speed#1=1\nfunc_door targetname=Speed")
}

func TestALinkKeyIsGivenInAnyCaseWhereTheGameIgnoresCase(t *testing.T) {
	m := fixture.GameMap(t, "Source", "follower ChaseWhom=cart\ninfo_target targetname=cart")
	rules := classes.NewCatalog(nil, map[string]classes.LinkKind{"ChaseWhom": classes.Fire}).For(m)
	edit.Rename(m, rules, m.Entities, "cart", "tram", func(err error) { t.Error(err) })
	fixture.SameLines(t, fixture.EntityLines(m), "follower ChaseWhom=tram\ninfo_target targetname=tram")
}
