package tests

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/assemble"
	"mappipe/internal/classes"
	"mappipe/internal/compare"
	"mappipe/internal/diag"
	"mappipe/internal/diagram"
	"mappipe/internal/dialect"
	"mappipe/internal/edit"
	"mappipe/internal/fixture"
	"mappipe/internal/game"
	"mappipe/internal/geom"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/lint"
	"mappipe/internal/play"
	"mappipe/internal/render"
	"mappipe/internal/report"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

func oneOf(t *rapid.T, words string) string {
	return rapid.SampledFrom(strings.Split(words, " ")).Draw(t, "word")
}

func oddEntity(t *rapid.T) string {
	keys := oneOf(t, "func_door func_door func_door_secret func_button func_plat func_train path_corner trigger_relay trigger_multiple "+
		"trigger_once trigger_secret trigger_counter trigger_hurt trigger_changelevel light item_key1 monster_dog info_player_start worldspawn "+
		"trigger_teleport info_teleport_destination trigger_push trigger_monsterjump trap_shooter misc_fireball misc_explobox item_health "+
		"monster_zombie monster_fish monster_tarbaby monster_boss monster_oldone event_lightning misc_teleporttrain func_wall")
	for range rapid.IntRange(0, 3).Draw(t, "names") {
		keys += " " + oneOf(t, "targetname targetname target target killtarget map") + "=" + oneOf(t, "a b a b ")
	}
	for range rapid.IntRange(0, 4).Draw(t, "numbers") {
		keys += " " + oneOf(t, "wait delay speed lip height health count spawnflags angle angles origin dmg nextthink yaw_speed light _color _sunlight mangle") +
			"=" + oneOf(t, "1 -1 0.25 32 x 1e-40 1e300 -1e300 0,0,0 32,32,32 1e300,-1e300,1e-300")
	}
	return fixture.Entity(keys, rapid.SampledFrom([]string{"", fixture.Cube(), "{\n}\n"}).Draw(t, "brush"))
}

// However a level is wired, it can be linted by every rule and drawn, twice alike.
func TestOddLevelsLintAndGraph(t *testing.T) {
	options, catalog := lint.Options{Modes: classes.AllModes}, classes.NewCatalog(nil, nil)
	if err := options.Choose("all", true); err != nil {
		t.Fatal(err)
	}
	fixture.Check(t, func(t *rapid.T) {
		entities := rapid.SliceOfN(rapid.Custom(oddEntity), 1, 12).Draw(t, "entities")
		m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Room(128, 128)[rapid.IntRange(0, 1).Draw(t, "open"):]...), strings.Join(entities, ""))
		write := func() string {
			var out strings.Builder
			g := graph.New(m, catalog)
			index, err := g.Index(classes.AllModes)
			for _, finding := range lint.Check(g, options) {
				err = errors.Join(err, stream.NewEncoder(&out).Finding(finding.Finding), report.Pointfile(&out, finding.Path))
			}
			var sheet diagram.Sheet
			trees := graph.Trees{Out: &out, Modes: classes.AllModes, Stress: strings.ToUpper, Alarm: strings.ToUpper}
			for _, machine := range append(index.All(), index.Why(g.Parts[1:2]), index.Effects(g.Parts[1:2])) {
				sheet.Clusters, err = append(sheet.Clusters, machine.Cluster("", classes.AllModes)), errors.Join(err, trees.Write("", &machine))
			}
			if err := errors.Join(err, diagram.WriteSVG(&out, []diagram.Sheet{sheet})); err != nil {
				t.Fatal(err)
			}
			return out.String()
		}
		if first := write(); first != write() || strings.Contains(first, "NaN") {
			t.Fatalf("the output is not repeatable, or holds no number:\n%s", first)
		}
	})
}

// Whatever is done to a level, it can be read again, and differs from itself in nothing.
func TestOddLevelsAreEditedAndJoined(t *testing.T) {
	catalog, ignore := classes.NewCatalog(nil, nil), func(error) {}
	var others []string
	for _, name := range strings.Fields("source.vmf doom3.map quake3.map quark.map untidy.map daikatana.map") {
		others = append(others, fixture.Dialect(t, name))
	}
	fixture.Check(t, func(t *rapid.T) {
		m := fixture.Map(t, rapid.SliceOfN(rapid.Custom(oddEntity), 1, 12).Draw(t, "entities")...)
		maps := rapid.Permutation([]*level.Map{m, fixture.Map(t, rapid.SampledFrom(others).Draw(t, "other"))}).Draw(t, "order")
		move := geom.Rotation(fixture.Point(t, 90, 45).Elem()).Then(geom.Scaling(geom.Vec{-1e6, 1e6, 1e6}))
		for _, m := range maps {
			edit.Repair(m, m.Entities[0], ignore, ignore)
			if err := (edit.Transform{Affine: move, FitCorners: true, Warn: ignore}).Apply(m, m.Entities); err != nil {
				t.Fatal(err)
			}
		}
		assemble.Clashes{Catalog: catalog, KeepApart: true, Report: ignore, Warn: ignore}.Settle(maps)
		d := dialect.Named(rapid.SampledFrom(dialect.Names()).Draw(t, "dialect"))
		d.Convert(new(dialect.Losses), nil, maps...)
		joined := assemble.Join(maps, ignore)
		d.Settle(joined, ignore)
		for _, part := range assemble.Split(joined, oneOf(t, "layer group entity")) {
			back := fixture.Reread(t, part.Map)
			if changes := compare.Maps(part.Map, back); len(changes) > 0 && back.Latin1 == part.Latin1 {
				t.Fatal(changes)
			}
		}
	})
}

// However a level is wired, it runs or stops with a place, its events are valid
// JSON, and what is left of it can be read again and drawn.
func TestOddLevelsRunAndDraw(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		entities := rapid.SliceOfN(rapid.Custom(oddEntity), 1, 12).Draw(t, "entities")
		var script strings.Builder
		for range 12 {
			id := fmt.Sprintf("#%d", rapid.IntRange(0, len(entities)-1).Draw(t, "id"))
			lines := []string{"fire a", "fire b", "wait 0.6", "wait 0.6", "touch " + id, "damage " + id + " 40", "place 32 32 32", "state",
				"move 0.5 yaw=45 forward=400 jump", "shoot 45 10", "expect event=kill"}
			script.WriteString(rapid.SampledFrom(lines).Draw(t, "command") + "\n")
		}
		commands, err := play.Parse(diag.Pos{}, script.String())
		if err != nil {
			t.Fatal(err)
		}
		out := play.Output{Event: stream.NewEncoder(io.Discard).Event, Warn: func(error) {}, Fail: func(error) {}, Track: true}
		w, err := play.Run(fixture.Map(t, entities...), game.Quake{}, sim.Settings{KeepGoing: true, Gravity: sim.DefaultGravity}, commands, out)
		if fault, placed := errors.AsType[*diag.Error](err); err != nil && (!placed || fault.Line == 0) {
			t.Fatalf("%v has no place", err)
		}

		m := fixture.Map(t, fixture.Text(t, game.Snapshot(w)))
		scene, camera := render.NewScene(m, render.Options{Mode: classes.Normal}), render.Camera{FOV: 90, Width: 9, Height: 7}
		if camera.Frame(scene); len(m.Entities) > 0 && rapid.Bool().Draw(t, "inside") {
			camera.Unlit = false
			camera.StandAt(m.Entities[0])
		}
		if !scene.Draw(camera).Opaque() {
			t.Fatal("some pixels were not drawn")
		}
	})
}
