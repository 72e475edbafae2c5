package lint_test

import (
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

func TestEachGameIsJudgedByItsOwnRules(t *testing.T) {
	const sourceFGD = `@SolidClass = worldspawn [] @PointClass = info_player_start []
		@PointClass = env_sprite [ GlowProxySize(float) targetname(target_source) parentname(target_destination) ]`
	const halfLifeFGD = `@SolidClass = worldspawn [] @PointClass = info_player_start [] @PointClass = monster_zombie []
		@PointClass = multi_manager [ targetname(target_source) ] @PointClass = game_end []`
	//nolint:lll // a table
	for name, c := range map[string]struct{ game, fgd, lines, want string }{
		"a game of one's own":      {"Orchard", "", "worldspawn wad= @0\nhero origin=9000,0,200\ndoor targetname=idle @64", ""},
		"its links":                {"Orchard", "", "worldspawn @0\nlever target=gaet\ngate targetname=gate", "dangling-target:1"},
		"its definitions":          {"Orchard", "@SolidClass = worldspawn [] @PointClass = hero [ hp(integer) ]", "worldspawn @0\nhero hp=x\nvillain", "bad-value:1 unknown-class:2"},
		"its names":                {"Orchard", "@PointClass = node [ name(target_source) next(target_destination) ]", "node name=a next=b\nnode name=b", ""},
		"Quake 2's names":          {"Quake 2", "", "func_button target=Gate\nfunc_door targetname=gate\ntarget_spawner target=item_quad", ""},
		"Half-Life's names":        {"Half-Life", "", "func_button target=Gate\nfunc_door targetname=gate", "dangling-target:0"},
		"what is spawned":          {"Half-Life", "", "monstermaker netname=cub\nfunc_button killtarget=cub\nscripted_sequence m_iszEntity=monster_barney", ""},
		"a manager":                {"Half-Life", "", "multi_manager gate=0 gate#1=1 gaet=2 wait=1 Speed=3\nfunc_door targetname=gate", "dangling-target:0"},
		"Source's targets":         {"Source", "", "point_teleport target=!player\nenv_sprite parentname=Statue,eyes\nprop targetname=statue\nlogic_x target=sta*\nlogic_x target=prop", ""},
		"Source's missing targets": {"Source", "", "env_sprite parentname=statue\nlogic_x target=sta*", "dangling-target:0 dangling-target:1"},
		"Source's keys":            {"Source", sourceFGD, "env_sprite id=4 glowproxysize=2\nenv_sprite glowproxy=2", "unknown-key:1"},
		"Quake 3's starts":         {"Quake 3", "", "worldspawn\nteam_CTF_redspawn", ""},
		"no start":                 {"Quake 3", "", "worldspawn\nitem_quad", "no-start:0"},
		"no exit":                  {"Half-Life", halfLifeFGD, "worldspawn\ninfo_player_start\nmonster_zombie", "no-exit:0/enh"},
		"an exit":                  {"Half-Life", halfLifeFGD, "worldspawn\ninfo_player_start\nmonster_zombie\ngame_end", ""},
		"the compilers' classes":   {"Half-Life", halfLifeFGD, "info_texlights lamp=255\nmulti_manager targetname=game_playerspawn", ""},
		"a guide":                  {"Quake", "", "func_group _omitbrushes=1 @0\nfunc_detail _omitbrushes=1 @0", ""},
		"an external map's mirror": {"Quake", "", "misc_external_map _external_map=a.map _external_map_scale=1,-1,1", "bad-value:0!"},
	} {
		t.Run(name, func(t *testing.T) {
			catalog := classes.NewCatalog(definitionsOf(t, c.fgd), nil)
			// The comma stands for a blank in these lines, and so an attachment is written with one.
			m := fixture.Map(t, "// Game: "+c.game+"\n", strings.ReplaceAll(fixture.Entities(c.lines), " eyes", ",eyes"))
			found := slices.DeleteFunc(check(m, catalog), func(f finding.Finding) bool {
				return strings.Contains(f.Message, "this map is for")
			})
			if got := brief(found); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAGameOfOnesOwnIsNotAskedForDefinitions(t *testing.T) {
	m := fixture.GameMap(t, "Orchard", "worldspawn @0\na\nb\nc")
	if found := check(m, classes.NewCatalog(nil, nil)); found != nil {
		t.Errorf("got %s", brief(found))
	}
}
