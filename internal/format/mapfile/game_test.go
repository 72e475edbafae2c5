package mapfile_test

import (
	"strings"
	"testing"

	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func TestWhichGameAMapIsFor(t *testing.T) {
	const quakeClasses = "monster_army\nitem_shells\nitem_armor1"
	flagged := fixture.Entity("worldspawn", strings.ReplaceAll(fixture.Cube(), " 1 1\n", " 1 1 0 0 0\n"))
	for _, c := range []struct {
		header, lines string
		want          level.Game
	}{
		{"", "worldspawn", level.Quake},
		{"// Game: Quake 2 RE\n", "worldspawn", level.Quake2},
		{"// Game: Digital Paint: Paintball 2\n", "worldspawn", level.Quake2},
		{"// Game: Quake III Arena\n", "worldspawn", level.Quake3},
		{"// Game: Generic\n", "worldspawn", level.Generic},
		{"// Game: Sourcery\n", "worldspawn", level.Generic},
		{"// Game: Unity: Yard\n// Format: Quake3 (Valve)\n", "worldspawn", level.Generic},
		{"// Game: Orchard\n", "info_player_start\nfunc_door\nlight\nitem_shells\ntrigger_changelevel", level.Generic},
		{"// Game: QuakeLike\n", quakeClasses, level.Generic},
		{"// Game: A Mod\n", quakeClasses + "\nitem_key1\nitem_spikes\nmonster_ogre\nmisc_explobox", level.Quake},
		{"// Game: A Mod\n// Rules: Quake\n", "worldspawn", level.Quake},
		{strings.ReplaceAll(flagged, " 0 0 0\n", " -1\n"), quakeClasses, level.Hexen2},
		{"// Game: Half-Life\n", quakeClasses, level.HalfLife},
		{"// Format: Quake2\n", "worldspawn", level.Quake2},
		{"", "multi_manager\nambient_generic\nenv_sprite", level.HalfLife},
		{flagged, "target_position\nmisc_model\ntarget_location", level.Quake3},
		{"", "target_position\nmisc_model\ntarget_location", level.Quake},
	} {
		if got := fixture.Map(t, c.header, fixture.Entities(c.lines)).Game; got != c.want {
			t.Errorf("%q with %q is for %q, want %q", c.header, c.lines, got, c.want)
		}
	}
}

func TestAPartOfAMapKeepsItsGame(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("multi_manager\nambient_generic\nenv_sprite"))
	if mapfile.KeepGame(m) != m {
		t.Error("the whole map has got a header")
	}
	if got := fixture.RoundTrip(t, mapfile.KeepGame(m.With(m.Entities[1:]))).Game; got != level.HalfLife {
		t.Errorf("the part is for %q", got)
	}
}
