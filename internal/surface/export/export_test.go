package export_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/surface/export"
	"mappipe/internal/surface/material"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
)

// sceneOf meshes a map in its own coordinates, with the textures that it can find.
func sceneOf(t testing.TB, m *level.Map, options mesh.Options) export.Scene {
	t.Helper()
	cache, err := asset.Sources{}.Open()
	if err != nil {
		t.Fatal(err)
	}
	warn := func(err error) { t.Errorf("warned: %v", err) }
	options.Warn = warn
	options.Broken = warn
	mesher := mesh.NewMesher(m, material.NewSet(m, cache.NewLibrary(m, warn), nil), options)
	made, err := mesher.Mesh(mesher.Whole())
	if err != nil {
		t.Fatal(err)
	}
	return export.Scene{
		Meshes:           []*mesh.Mesh{made},
		CoordinateSystem: export.CoordinateSystem{Units: 1},
		Materials:        export.NewMaterialCache(warn),
	}
}

// texturedMap returns a map with a cube of each texture, and a WAD that holds some of the textures.
func texturedMap(t *testing.T, textures ...string) *level.Map {
	t.Helper()
	m := fixture.Map(t, fixture.Entity("worldspawn wad=a.wad"))
	for i, texture := range textures {
		x := 128 * float64(i)
		b := fixture.Map(t, fixture.Entity("worldspawn", fixture.Box("wall", x, 0, 0, x+64, 64, 64))).Entities[0].Brushes[0]
		for k := range b.Faces {
			b.Faces[k].Texture = texture
		}
		m.Entities[0].Brushes = append(m.Entities[0].Brushes, b)
	}
	m.File = filepath.Join(fixture.Files{"a.wad": fixture.SampleWAD()}.Write(t), "x.map")
	return m
}

// writeWithSidecars exports a scene, and returns the main file and its sidecar files.
func writeWithSidecars(
	t *testing.T, write func(io.Writer, export.Scene) error, scene export.Scene,
) (main string, files fixture.Files) {
	t.Helper()
	var text strings.Builder
	files = fixture.Files{}
	keep := func(path string, content []byte) error {
		files[path] = string(content)
		return nil
	}
	scene.Sidecars = &export.Sidecars{Stem: "my_level", Shared: "my_level", Write: keep}
	if err := write(&text, scene); err != nil {
		t.Fatal(err)
	}
	return text.String(), files
}

func TestOBJHasItsMaterialsBesideIt(t *testing.T) {
	scene := sceneOf(t, texturedMap(t, "lamp", "{vine", "*water"), mesh.Options{})
	obj, files := writeWithSidecars(t, export.WriteOBJ, scene)
	if !strings.HasPrefix(obj, "mtllib my_level.mtl\n") || len(files) != 6 ||
		strings.Count(obj, "\nv ") != 24 || strings.Count(obj, "\nf ") != 18 {
		t.Errorf("got %d files and\n%s", len(files), obj)
	}
	fixture.SameLines(t, strings.ReplaceAll(files["my_level.mtl"], "Kd 1 1 1\nKs 0 0 0\nillum 1\n", ""), `
		newmtl lamp
		map_Kd my_level_textures/lamp.png
		Ke 1 1 1
		map_Ke my_level_textures/lamp_glow.png

		newmtl {vine
		map_Kd my_level_textures/_vine.png
		map_d my_level_textures/_vine_mask.png

		newmtl *water
		d 0.7
		map_Kd my_level_textures/star_water.png`)
}

func TestANameStaysInItsPlace(t *testing.T) {
	m := texturedMap(t, "../../up", "/etc/x", `c:\x`, "a\nv 1 2 3", "NUL", "", "a/b", "a_b", "-s #")
	m.Entities[0].Set("targetname", "x\nf 1 1 1")
	for _, write := range []func(io.Writer, export.Scene) error{export.WriteOBJ, export.WriteGLTF} {
		main, files := writeWithSidecars(t, write, sceneOf(t, m, mesh.Options{}))
		isNoImage := func(path string) bool { return filepath.Ext(path) != ".png" }
		images := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), isNoImage)
		fixture.SameLines(t, strings.ReplaceAll(strings.Join(images, " "), "my_level_textures/", ""),
			"_.png ______up.png _etc_x.png _s__.png a_b.png a_b_2.png a_v_1_2_3.png c__x.png nul_.png")
		if strings.Contains(main, "\nv 1 2 3") || strings.Contains(main, "\nf 1 1 1") {
			t.Errorf("a name became a line:\n%s", main)
		}
	}
}

func TestSTL(t *testing.T) {
	var file bytes.Buffer
	scene := sceneOf(t, fixture.Map(t, fixture.Entity("func_wall origin=0,0,64", fixture.Cube())), mesh.Options{})
	scene.CoordinateSystem = metres
	var stl struct {
		Header    [80]byte
		Count     uint32
		Triangles [12]struct {
			Normal  [3]float32
			Corners [3][3]float32
			_       uint16
		}
	}
	if err := export.WriteSTL(&file, scene); err != nil {
		t.Fatal(err)
	}
	if err := binary.Read(&file, binary.LittleEndian, &stl); err != nil || stl.Count != 12 || file.Len() > 0 {
		t.Fatalf("got %d triangles, %d more bytes, and %v", stl.Count, file.Len(), err)
	}
	for _, triangle := range stl.Triangles {
		for _, p := range triangle.Corners {
			if n := triangle.Normal; (p[0]-1)*n[0]+(p[1]-3)*n[1]+(p[2]+1)*n[2] != 1 {
				t.Errorf("%v is not a metre out from the centre along %v", p, n)
			}
		}
	}
}
