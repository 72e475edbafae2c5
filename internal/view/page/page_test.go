package page

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

func everyEntity(*level.Entity) bool { return true }

// sourceOf returns the source for a map, the JSON lines that come with the map, and folders that hold its textures.
func sourceOf(t rapid.TB, m *level.Map, records string, folders ...string) Source {
	t.Helper()
	given := fixture.Records(t, records)
	options := scene.Options{Culling: scene.CullOutside, Tools: true, Includes: everyEntity}
	return Source{
		Scene: stage.Scene(t, m, options, folders...),
		Wiring: NewWiring(wiring.New(m, classes.NewCatalog(nil, nil)), given,
			lint.Options{Game: builtin.New(nil), Modes: classes.AllModes}),
		Run:  replay.Read(given),
		Mode: classes.Normal,
		Warn: func(err error) { t.Errorf("warning: %v", err) },
	}
}

// unpack returns the header of a level's pack, and the sections after the header.
func unpack(t *testing.T, l *Level) (h header, sections [][]byte) {
	t.Helper()
	pack, err := l.Pack()
	for err == nil && len(pack) > 0 {
		size := int(binary.LittleEndian.Uint32(pack))
		sections = append(sections, pack[4:4+size])
		pack = pack[4+(size+3)/4*4:]
	}
	if err == nil {
		err = json.Unmarshal(sections[0], &h)
	}
	if err != nil {
		t.Fatal(err)
	}
	return h, sections[1:]
}

func TestEveryIndexInAPackIsInRange(t *testing.T) {
	const floatsPerVertex, bodyField, textureField = 10, 7, 8
	for _, path := range fixture.OwnMaps(t) {
		source := sourceOf(t, fixture.Map(t, fixture.Read(t, path)), "")
		l := New(source)
		h, sections := unpack(t, l)
		g := l.geometry
		corners := 0
		images := sections[4:]
		for polygon := range slices.Chunk(g.polygons, 2) {
			corners += int(polygon[0])
			if polygon[0] < 3 || int(polygon[1]) >= len(sections[2])/8 {
				t.Fatalf("%s has the polygon %v", path, polygon)
			}
		}
		if len(sections[0]) != 4*floatsPerVertex*corners {
			t.Errorf("%s has %d bytes for %d corners", path, len(sections[0]), corners)
		}
		for vertex := range slices.Chunk(g.vertices, floatsPerVertex) {
			if int(vertex[bodyField]) >= len(h.Bodies) || int(vertex[textureField]) >= len(h.Textures) {
				t.Fatalf("%s has the vertex %v", path, vertex)
			}
		}
		for _, s := range h.Textures {
			if _, _, err := image.Decode(bytes.NewReader(images[s.Frames[0][0]])); err != nil {
				t.Errorf("%s: %s: %v", path, s.Name, err)
			}
		}
	}
}

func TestLinksAndFindingsAreComputedUnlessTheyAreGiven(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`
		func_button target=a @0
		func_door targetname=a spawnflags=256 @100
		func_door targetname=a killtarget=lost @900`))
	summary := func(records string) (text string) {
		h, _ := unpack(t, New(sourceOf(t, m, records)))
		for _, k := range h.Links {
			text += fmt.Sprintf("%d %s %d %04b\n", k.From, k.Kind, k.To, k.Modes)
		}
		for _, f := range h.Findings {
			if f.Body != noBody {
				text += fmt.Sprintln(f.Body, f.Rule)
			}
		}
		return text
	}
	fixture.SameLines(t, summary(""), "0 fire 1 1110\n0 fire 2 1111\n2 kill -1 1111\n2 dangling-target")
	fixture.SameLines(t, summary(`{"type":"link","from":2,"to":1,"kind":"aim","modes":["hard"]}
		{"type":"link","from":2,"to":99,"kind":"fire"}
		{"type":"finding","id":1,"rule":"mild","severity":"warning"}
		{"type":"finding","id":2,"rule":"grave","severity":"error"}`), "2 aim 1 0100\n2 grave\n1 mild")
}

func TestTheModeIsInferredFromTheRun(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`
	monster_dog origin=0,0,0 spawnflags=768
	monster_army origin=99,0,0 spawnflags=1024`))
	for id, want := range []classes.Modes{classes.Hard, classes.Normal} {
		h, _ := unpack(t, New(sourceOf(t, m, fmt.Sprintf(`{"type":"event","t":0,"event":"track","id":%d,"origin":[0,0,0]}
			{"type":"event","t":1,"event":"message","id":%[1]d,"text":"Woof"}
			{"type":"event","t":2,"event":"end"}`, id))))
		if e := h.Run.Events[0]; h.Mode != want.Index() || h.Run.End != 2 || e.Body != id || e.Message != "Woof" {
			t.Errorf("with #%d the mode is %d, and the run %+v", id, h.Mode, h.Run)
		}
	}
}

func TestARevisionReloadsChangedTextures(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Box("+0wall", 0, 0, 0, 64, 64, 64)))
	folder := t.TempDir()
	var latest *Level
	names := strings.Fields("+0wall.png +0wall.png +1wall.png +1wall.png +awall.png +0wall_luma.png +0wall_luma.png")
	for i, name := range names {
		red := fixture.Red(byte(10 + i))
		// Each file has a different size, since the file system's clock may be too coarse to show the change.
		content := fixture.PNG(2, 2, red) + strings.Repeat(" ", i)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		source := sourceOf(t, m, "", folder)
		source.Previous = latest
		latest = New(source)
		isRed := func(file []byte) bool {
			picture, _, err := image.Decode(bytes.NewReader(file))
			return err == nil && fixture.ColourAt(picture, 0, 0) == red
		}
		if _, sections := unpack(t, latest); !slices.ContainsFunc(sections[4:], isRed) {
			t.Errorf("revision %d lacks the new %s", i, name)
		}
	}
}

func TestARepeatedIDMeansTheFirstEntity(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("func_door @0\nfunc_door @100"))
	m.Entities[1].ID = 0
	source := sourceOf(t, m, `{"type":"event","t":0,"event":"remove","id":0}`)
	h, _ := unpack(t, New(source))
	poses := source.Run.FrameAt(source.Scene, 1).Poses
	if h.Bodies[0].IsShadowed || !h.Bodies[1].IsShadowed || !poses[0].IsGone || poses[1].IsGone {
		t.Errorf("got %+v and %+v, which stand so: %+v", h.Bodies[0], h.Bodies[1], poses)
	}
}
