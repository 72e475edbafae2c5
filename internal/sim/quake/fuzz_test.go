package quake_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

const fuzzCommands = `wait 0.5
use (*)
move 0.5 forward=400 jump
touch (*)
give weapon_rocketlauncher
shoot 0 10 weapon_rocketlauncher
wait 1
damage (*) 50
use (*)
wait 2
state`

// FuzzLevel sets off all that a level has. To make the most of each try, the
// level is some lines of keys, an entity to a line. What follows an @ is a box of six numbers.
func FuzzLevel(f *testing.F) {
	//nolint:lll // a table
	for _, lines := range []string{
		"func_door targetname=a target=b angle=-1 speed=50 wait=1 lip=2 dmg=5 health=1 spawnflags=32 @40 -32 0 64 32 64\nfunc_button target=a delay=0.1 killtarget=c @-64 0 0 -40 9 64",
		"func_train target=p speed=300 @0 0 0 32 32 8\npath_corner targetname=p target=q origin=0,0,0 wait=-1\npath_corner targetname=q target=p origin=90,9,9\nmonster_dog target=p origin=90,0,24 yaw_speed=3",
		"trigger_teleport target=d @20 -9 0 40 9 64\ninfo_teleport_destination targetname=d origin=99,0,0 mangle=1,2,3\nmonster_wizard origin=99,0,30\nmisc_explobox origin=0,60,0",
		"func_plat height=40 @-32 -32 0 32 32 8\ntrigger_push angle=360 speed=9 spawnflags=1 @0 0 0 9 9 99\ntrigger_hurt dmg=-1 @0 0 0 9 9 9\nitem_health spawnflags=2 origin=0,0,20",
		"monster_boss targetname=b\nevent_lightning\nfunc_door target=lightning @0 0 99 9 9 109\nfunc_door target=lightning @20 0 99 29 9 109\nmonster_oldone origin=300,0,24\nmonster_tarbaby origin=70,0,24",
		"trap_shooter wait=0.1 nextthink=1 angle=180 origin=99,0,24\nmisc_fireball speed=9\nfunc_door_secret t_width=9 t_length=9 @30 0 0 40 40 40\ntrigger_counter count=1 targetname=c target=c\nlight targetname=c style=33",
		"logic_timer targetname=t RefireTime=0.1 OnTimer=m,Add,2,0,-1\nmath_counter targetname=m max=3 OnHitMax=!self,AddOutput,origin:1,0.1,1\nlogic_case targetname=k OnCase01=t*,Kill,,0,1\nlogic_auto OnMapSpawn=k,PickRandomShuffle,,0,-1",
	} {
		f.Add(lines, false)
		f.Add(lines, true)
	}
	commands, err := play.Parse(diag.Pos{File: "commands", Line: 1}, fuzzCommands)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, lines string, isSource bool) {
		m := parseFuzzLevel(t, lines)
		game := builtin.New(nil)
		if isSource {
			m.Game = level.Source
		}
		// The encoder refuses a number that is not finite.
		out := play.Output{Event: record.NewEncoder(io.Discard).Event, Warn: func(error) {}, Track: true}
		w, err := play.Run(m, game, sim.Settings{Gravity: sim.DefaultGravity, KeepGoing: true}, commands, out)
		if _, placed := errors.AsType[*diag.Error](err); err != nil && !placed {
			t.Fatalf("%v has no place", err)
		}
		for e := range w.After(sim.Worldspawn) {
			sum := e.Origin.Len() + e.Velocity.Len() + e.Angles.Len() + e.Health
			if math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("%s is at %v, with the velocity %v, the angles %v and %v health",
					e, e.Origin, e.Velocity, e.Angles, e.Health)
			}
		}
		if err == nil {
			mapexport.Map(w)
		}
	})
}

// parseFuzzLevel returns a level with a floor, a start, and an entity for each line. See FuzzLevel.
func parseFuzzLevel(t *testing.T, lines string) *level.Map {
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), fixture.Entity("info_player_start origin=0,0,24"))
	for line := range strings.Lines(lines) {
		keys, corners, _ := strings.Cut(line, "@")
		e := &level.Entity{ID: len(m.Entities), Line: 1}
		var c [6]float64
		n, _ := fmt.Sscan(corners, &c[0], &c[1], &c[2], &c[3], &c[4], &c[5])
		if n == len(c) && !slices.ContainsFunc(c[:], isHuge) {
			e.Brushes = fixture.Map(t, playtest.BoxEntity("func_wall", c[0], c[1], c[2], c[3], c[4], c[5])).Entities[0].Brushes
		}
		for word := range strings.FieldsSeq(keys) {
			key, value, isPair := strings.Cut(word, "=")
			if !isPair {
				key = "classname"
				value = word
			} else if !strings.HasPrefix(key, "O") {
				value = strings.ReplaceAll(value, ",", " ")
			}
			e.Pairs = append(e.Pairs, level.Pair{Key: key, Value: value})
		}
		m.Entities = append(m.Entities, e)
	}
	return m
}

func isHuge(x float64) bool { return math.IsNaN(x) || math.Abs(x) > 1e6 }
