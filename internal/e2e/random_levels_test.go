package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/analysis/diagram"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/analysis/wiring/present"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/edit/diff"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/floorplan"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/page"
	"mappipe/internal/view/render"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

func oneOf(t *rapid.T, words string) string {
	return rapid.SampledFrom(strings.Split(words, " ")).Draw(t, "word")
}

// The words that random entities are made of. A word that is repeated is drawn more often.
const (
	randomClasses = "func_door func_door func_door_secret func_button func_plat func_train path_corner trigger_relay " +
		"trigger_multiple trigger_once trigger_secret trigger_counter trigger_hurt trigger_changelevel light item_key1 " +
		"monster_dog info_player_start worldspawn trigger_teleport info_teleport_destination trigger_push " +
		"trigger_monsterjump trap_shooter misc_fireball misc_explobox item_health monster_zombie monster_fish " +
		"monster_tarbaby monster_boss monster_oldone event_lightning misc_teleporttrain func_wall"
	randomKeys = "wait delay speed lip height health count spawnflags angle angles origin dmg nextthink yaw_speed " +
		"light _color _sunlight mangle"
	randomValues = "1 -1 0.25 32 x 1e-40 1e300 -1e300 0,0,0 32,32,32 1e300,-1e300,1e-300"
)

func randomEntity(t *rapid.T) string {
	keys := oneOf(t, randomClasses)
	for range rapid.IntRange(0, 3).Draw(t, "names") {
		keys += " " + oneOf(t, "targetname targetname target target killtarget map") + "=" + oneOf(t, "a b a b ")
	}
	for range rapid.IntRange(0, 4).Draw(t, "numbers") {
		keys += " " + oneOf(t, randomKeys) + "=" + oneOf(t, randomValues)
	}
	return fixture.Entity(keys, rapid.SampledFrom([]string{"", fixture.Cube(), "{\n}\n"}).Draw(t, "brush"))
}

// However a level is wired, every rule can lint it and its graph can be drawn, with the same output each time.
func TestRandomLevelsLintAndGraph(t *testing.T) {
	runInParallel(t)
	options := lint.Options{Game: builtin.New(nil), Modes: classes.AllModes}
	catalog := classes.NewCatalog(nil, nil)
	if err := options.Choose("all", true); err != nil {
		t.Fatal(err)
	}
	fixture.Check(t, func(t *rapid.T) {
		entities := rapid.SliceOfN(rapid.Custom(randomEntity), 1, 12).Draw(t, "entities")
		walls := fixture.Room(128, 128)[rapid.IntRange(0, 1).Draw(t, "open"):]
		m := fixture.Map(t, fixture.Entity("worldspawn", walls...), strings.Join(entities, ""))
		write := func() string {
			var out strings.Builder
			g := wiring.New(m, catalog)
			index, err := g.Index(classes.AllModes)
			for _, finding := range lint.Check(g, options) {
				err = errors.Join(err, record.NewEncoder(&out).Finding(finding.Finding), report.Pointfile(&out, finding.Path))
			}
			var sheet diagram.Sheet
			trees := present.TreeWriter{
				Out:        &out,
				Modes:      classes.AllModes,
				PaintTitle: strings.ToUpper,
				PaintFault: strings.ToUpper,
			}
			for _, machine := range append(index.Machines(), index.Why(g.Nodes[1:2]), index.Effects(g.Nodes[1:2])) {
				sheet.Clusters = append(sheet.Clusters, present.Cluster(&machine, "", classes.AllModes))
				err = errors.Join(err, trees.Write("", &machine))
			}
			if err := errors.Join(err, diagram.WriteSVG(&out, []diagram.Sheet{sheet})); err != nil {
				t.Fatal(err)
			}
			return out.String()
		}
		if first := write(); first != write() || strings.Contains(first, "NaN") {
			t.Fatalf("the output is not repeatable, or holds a NaN:\n%s", first)
		}
	})
}

// After any edits and joins, a level can be written and read again without any difference.
func TestRandomLevelsAreEditedAndJoined(t *testing.T) {
	runInParallel(t)
	catalog := classes.NewCatalog(nil, nil)
	ignore := func(error) {}
	var others []string
	for _, name := range strings.Fields("source.vmf doom3.map quake3.map quark.map untidy.map daikatana.map") {
		others = append(others, fixture.Dialect(t, name))
	}
	fixture.Check(t, func(t *rapid.T) {
		m := fixture.Map(t, rapid.SliceOfN(rapid.Custom(randomEntity), 1, 12).Draw(t, "entities")...)
		other := fixture.Map(t, rapid.SampledFrom(others).Draw(t, "other"))
		maps := rapid.Permutation([]*level.Map{m, other}).Draw(t, "order")
		move := geom.Rotation(fixture.Point(t, 90, 45).Elem()).Then(geom.Scaling(geom.Vec{-1e6, 1e6, 1e6}))
		for _, m := range maps {
			edit.Repair(m, m.Entities[0], ignore, ignore)
			if err := (edit.Transform{Affine: move, Warn: ignore}).Apply(m, m.Entities); err != nil {
				t.Fatal(err)
			}
		}
		assemble.ClashResolver{Catalog: catalog, KeepApart: true, Report: ignore, Warn: ignore}.Resolve(maps)
		d := dialect.ByName(rapid.SampledFrom(dialect.Names()).Draw(t, "dialect"))
		d.Convert(new(dialect.Losses), nil, maps...)
		joined := assemble.Join(maps, ignore)
		d.AdoptGame(joined, ignore)
		for _, part := range assemble.Split(joined, oneOf(t, "layer group entity")) {
			back := fixture.RoundTrip(t, part.Map)
			changes := diff.Maps(part.Map, back, classes.NewCatalog(nil, nil))
			if len(changes) > 0 && back.Latin1 == part.Latin1 {
				t.Fatal(changes)
			}
		}
	})
}

// However a level is wired, it either runs or stops with an error that has a position. The run's events are valid
// JSON, the exported map can be read again, and the run can be drawn in every mode and packed for the page.
func TestRandomLevelsRunAndDraw(t *testing.T) {
	runInParallel(t)
	fixture.Check(t, func(t *rapid.T) {
		entities := rapid.SliceOfN(rapid.Custom(randomEntity), 1, 12).Draw(t, "entities")
		var script strings.Builder
		for range 12 {
			id := fmt.Sprintf("#%d", rapid.IntRange(0, len(entities)-1).Draw(t, "id"))
			lines := []string{
				"fire a", "fire b", "wait 0.6", "wait 0.6", "touch " + id, "damage " + id + " 40", "place 32 32 32", "state",
				"move 0.5 yaw=45 forward=400 jump", "shoot 45 10", "expect event=kill",
			}
			script.WriteString(rapid.SampledFrom(lines).Draw(t, "command") + "\n")
		}
		commands, err := play.Parse(diag.Pos{}, script.String())
		if err != nil {
			t.Fatal(err)
		}
		var events strings.Builder
		m := fixture.Map(t, entities...)
		out := play.Output{Event: record.NewEncoder(&events).Event, Warn: func(error) {}, Fail: func(error) {}, Track: true}
		w, err := play.Run(m, builtin.New(nil), sim.Settings{KeepGoing: true, Gravity: sim.DefaultGravity}, commands, out)
		if fault, placed := errors.AsType[*diag.Error](err); err != nil && (!placed || fault.Line == 0) {
			t.Fatalf("%v has no position", err)
		}
		fixture.RoundTrip(t, mapexport.Map(w))
		drawInEveryMode(t, m, fixture.Records(t, events.String()))
		packForThePage(t, m, fixture.Records(t, events.String()))
	})
}

func packForThePage(t *rapid.T, m *level.Map, records []record.Record) {
	page := page.New(page.Source{
		Scene: stage.Scene(t, m, scene.Options{Culling: scene.CullOutside, Tools: true}),
		Wiring: page.NewWiring(wiring.New(m, classes.NewCatalog(nil, nil)), nil,
			lint.Options{Game: builtin.New(nil), Modes: classes.AllModes}),
		Run:  replay.Read(records),
		Mode: classes.Normal,
		Warn: func(error) {},
	})
	page.Light.Bake(func(float64) {})
	if _, err := page.Pack(); err != nil {
		t.Fatal(err)
	}
}

func drawInEveryMode(t *rapid.T, m *level.Map, records []record.Record) {
	culling := rapid.SampledFrom([]scene.Culling{scene.CullHidden, scene.CullNone, scene.Cutaway}).Draw(t, "culling")
	s := stage.Scene(t, m, scene.Options{Culling: culling})
	o := overlay.New(s, records)
	at := s.AtRest()
	o.Run = replay.Read(records)
	o.ShowsLinks = true
	if o.Run != nil {
		at = o.Run.FrameAt(s, fixture.Number(t, 1, 0.1)+1)
	}
	o.AddLinks(func(yield func(record.Link) bool) {
		for link := range wiring.New(m, classes.NewCatalog(nil, nil)).Links(classes.AllModes) {
			yield(link.Record(m.File))
		}
	})
	camera := render.Camera{FOV: 90, Width: 9, Height: 7}
	camera.FitPoints(s.Extent)
	if b := rapid.SampledFrom(s.Bodies).Draw(t, "body"); !b.Bounds.IsEmpty() && rapid.Bool().Draw(t, "inside") {
		camera.AttachTo(s, b, at)
	} else if !b.Bounds.IsEmpty() {
		camera.FindSpot(s, []*scene.Body{b}, at, render.SpotOptions{})
	}
	view := render.NewRenderer(s, render.Options{Gamma: 1})
	columns := render.Raycaster{Scene: s, Gamma: 1}
	if !stage.Render(view.Draw, camera, at).Opaque() || !stage.Render(columns.Draw, camera, at).Opaque() {
		t.Fatal("some pixels were not drawn")
	}
	sheet := overlay.NewSheet(camera.Width, camera.Height, render.NewProjector(s, camera, at))
	o.Draw(sheet, at, nil)
	pitch := 45 * float64(rapid.IntRange(1, 2).Draw(t, "pitch"))
	plan := floorplan.New(s, o, floorplan.Options{Width: 400, Height: 300, Pitch: pitch, Storey: [2]float64{-1e4, 1e4}})
	var svg strings.Builder
	err := errors.Join(sheet.WriteSVG(&svg), plan.Draw(at, geom.EmptyBox()).WriteSVG(&svg))
	if err != nil || strings.Contains(svg.String(), "NaN") {
		t.Fatalf("%v in\n%s", err, &svg)
	}
}
