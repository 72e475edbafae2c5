package page

import (
	"image"
	"math"
	"strings"
	"testing"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/floorplan"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/render"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// These fuzz targets draw their input in every kind of view, and then pack the input for the page.

func tinyLevel(worldKeys string) string {
	return fixture.Entity("worldspawn "+worldKeys, fixture.Box("wall", -32, -32, -16, 32, 32, 0)) +
		fixture.Entity("func_door targetname=a alpha=0.5", fixture.Box("*water", 8, 0, 0, 24, 16, 64)) +
		fixture.Entity("light origin=0,0,48 light=200 delay=2 wait=1 targetname=a") +
		fixture.Entity("monster_dog origin=30,0,24 angle=90 target=a")
}

func renderAllViews(t *testing.T, s *scene.Scene, records []record.Record) {
	const side = 24
	o := overlay.New(s, records)
	at := s.AtRest()
	o.Run = replay.Read(records)
	o.ShowsLinks = true
	if o.Run != nil {
		at = o.Run.FrameAt(s, o.Run.End)
	}
	o.AddLinks(overlay.LinksIn(records))
	camera := render.Camera{Eye: geom.Vec{-40, 0, 40}, Pitch: 20, FOV: 90, Width: side, Height: side}
	if !at.Poses[s.Player.Index].IsGone {
		camera.AttachTo(s, s.Player, at)
	}
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	render.NewRenderer(s, render.Options{Gamma: 1}).Draw(picture, camera, at, func(float64) {})
	render.Raycaster{Scene: s, Gamma: 1}.Draw(picture, camera, at, func(float64) {})
	sheet := overlay.NewSheet(side, side, render.NewProjector(s, camera, at))
	o.Draw(sheet, at, nil)
	sheet.Paint(picture)

	allHeights := [2]float64{math.Inf(-1), math.Inf(1)}
	planOptions := floorplan.Options{Width: side, Height: side, Yaw: 90, Pitch: 90, Storey: allHeights}
	plan := floorplan.New(s, o, planOptions).Draw(at, geom.EmptyBox())
	plan.Paint(picture)
	var svg strings.Builder
	if err := plan.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(svg.String()) {
		if strings.HasPrefix(line, "<path") && (strings.Contains(line, "NaN") || strings.Contains(line, "Inf")) {
			t.Errorf("the plan has %s", line)
		}
	}
	wiring := NewWiring(wiring.New(s.Map, classes.NewCatalog(nil, nil)), records,
		lint.Options{Game: builtin.New(nil), Modes: classes.AllModes})
	_, err := New(Source{Scene: s, Wiring: wiring, Run: o.Run, Mode: classes.Normal, Warn: func(error) {}}).Pack()
	if err != nil {
		t.Errorf("the page: %v", err)
	}
}

func FuzzMaps(f *testing.F) {
	f.Add(tinyLevel("_dirt=1 _bounce=1 fog=0.1"))
	sky := fixture.Box("sky1", -1e5, -1e5, 99, 1e5, 1e5, 100)
	f.Add(fixture.Entity("worldspawn _sunlight=1e9 _sunlight2=50 _range=1e-9", sky, fixture.Cube()) +
		fixture.Entity("light origin=1e9,0,0 _surface=wall _deviance=1e30 mangle=1e300,0,0"))
	cache, err := asset.Sources{}.Open()
	if err != nil {
		f.Fatal(err)
	}
	empty := f.TempDir()
	quiet := func(error) {}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := mapfile.Parse(empty+"/test.map", text)
		// The wad key could name any file on the machine.
		if err != nil || len(m.Entities) == 0 || strings.Contains(text, "wad") {
			return
		}
		options := scene.Options{Culling: scene.Cutaway, Tools: true, Includes: everyEntity, Warn: quiet}
		if s, err := scene.New(m, cache.NewLibrary(m, quiet), options); err == nil {
			renderAllViews(t, s, nil)
		}
	})
}

func FuzzEvents(f *testing.F) {
	f.Add(`{"type":"event","t":0,"event":"track","id":"player","origin":[0,0,24],"velocity":[1e8,0,0],` +
		`"yaw":1e300,"pitch":-90}
{"type":"event","t":1,"event":"track","id":1,"origin":[0,0,0],"velocity":[0,0,1e9]}
{"type":"event","t":1e7,"event":"use","id":1,"by":3}`)
	f.Add(`{"type":"event","t":1,"event":"message","id":1,"text":"a\nb"}
{"type":"event","t":0.5,"event":"light","id":2,"on":false}
{"type":"event","t":1,"event":"shoot","id":"player","to":[1,2,3]}`)
	f.Add(`{"type":"link","from":3,"to":1,"kind":"fire","name":"a"}
{"type":"finding","id":1,"rule":"leak","severity":"error","at":[0,0,0],"path":[[0,0,0],[1e9,0,1]]}`)
	s := stage.SceneOf(f, tinyLevel(""))
	f.Fuzz(func(t *testing.T, lines string) {
		var records []record.Record
		if in, err := stream.Open("test.jsonl", strings.NewReader(lines), int64(len(lines))); err == nil {
			// The records before a broken line are enough for the test.
			_ = in.Each(stream.ByMap, func(doc *record.Document) error {
				records = append(records, doc.Records...)
				return nil
			})
		}
		renderAllViews(t, s, records)
	})
}
