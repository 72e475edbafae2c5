package export_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/surface/export"
	"mappipe/internal/surface/material"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
)

// FuzzExport checks that a map which parses is written in every format, with finite numbers.
func FuzzExport(f *testing.F) {
	cache, err := asset.Sources{}.Open()
	if err != nil {
		f.Fatal(err)
	}
	seeds := []string{
		fixture.Entity("worldspawn _sunlight=200 _sun_mangle=10,-60,0", fixture.Room(128, 128)...) + fixture.Entities(`
			light origin=0,0,64 light=200 wait=2 delay=0 _color=1,0.5,0 mangle=0,-90,0 angle=40 _softangle=20
			info_player_start origin=-64,0,24 angle=90
			func_door origin=0,0,8 _phong=1 _phong_angle=95 alpha=0.5 @64`),
		fixture.Entity("worldspawn", fixture.Cube(), fixture.Box("*water", 32, 32, 32, 96, 96, 64)) + fixture.Entities(`
			func_group _tb_type=_tb_group _tb_name=a _tb_id=1 _tb_group=2 @16
			func_group _tb_type=_tb_group _tb_name=b _tb_id=2
			func_wall _tb_group=1 @32`),
	}
	fixture.FuzzMutants(f, seeds, func(t *testing.T, m *level.Map, choices uint8) {
		ignore := func(error) {}
		has := func(bit int) bool { return choices>>bit&1 != 0 }
		options := mesh.Options{
			All:       has(0),
			Inside:    !has(0) && has(1),
			Lightmap:  has(2),
			Collision: has(3),
			Smooth:    float64(choices>>4&3) * 60,
			Subdivide: int(choices >> 6),
			Warn:      ignore,
			Broken:    ignore,
			Unsealed:  ignore,
		}
		// The map's own keys must not lead the fuzzer to files.
		library := cache.NewLibrary(&level.Map{Game: m.Game}, ignore)
		mesher := mesh.NewMesher(m, material.NewSet(m, library, nil), options)
		made, err := mesher.Mesh(mesher.Whole())
		if err != nil {
			return
		}
		var records bytes.Buffer
		if err := mesher.Records(mesher.Whole(), record.NewEncoder(&records).Brush); err != nil {
			t.Fatal(err)
		}
		if records.Len() > 0 {
			fixture.Records(t, records.String())
		}
		scene := export.Scene{
			Meshes:           []*mesh.Mesh{made},
			CoordinateSystem: metres,
			Materials:        export.NewMaterialCache(ignore),
		}
		checkFinite(t, scene)
	})
}

func checkFinite(t *testing.T, scene export.Scene) {
	t.Helper()
	check := func(format string, numbers ...float32) {
		for _, x := range numbers {
			if !(math.Abs(float64(x)) <= math.MaxFloat32) {
				t.Fatalf("the %s file holds %g", format, x)
			}
		}
	}
	g := readGLB(t, scene)
	for _, m := range g.Meshes {
		for _, p := range m.Primitives {
			for _, accessor := range p.Attributes {
				check("GLB", g.floats(accessor)...)
			}
		}
	}
	for _, n := range g.Nodes {
		check("GLB", float32(n.Translation.Len()))
	}
	for _, l := range g.Extensions["KHR_lights_punctual"].Lights {
		check("GLB", float32(l.Color.Len()), float32(l.Intensity), float32(l.Range))
	}
	var obj, stl bytes.Buffer
	if export.WriteOBJ(&obj, scene) != nil || export.WriteSTL(&stl, scene) != nil {
		t.Fatal("a buffer could not be written")
	}
	for line := range strings.Lines(obj.String()) {
		for _, word := range strings.Fields(line)[1:] {
			if x, _ := strconv.ParseFloat(word, 32); line[0] == 'v' {
				check("OBJ", float32(x))
			}
		}
	}
	var triangle struct {
		Numbers [12]float32
		_       uint16
	}
	for stl.Next(84); binary.Read(&stl, binary.LittleEndian, &triangle) == nil; {
		check("STL", triangle.Numbers[:]...)
	}
}
