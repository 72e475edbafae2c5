package e2e

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

// samplerMap returns a map with what the project's other maps lack: textures of each kind, a hierarchy of layers, and
// odd names.
func samplerMap() string {
	cubes := ""
	for i, texture := range []string{"wall", "lamp", "{vine", "*water", "sky1", "clip", "tiles", "../a%20#b"} {
		x := 48 * float64(i)
		cubes += fixture.Box(texture, x, 0, x/8, x+64, 64, 64)
	}
	return fixture.Entity("worldspawn wad=sampler.wad _sunlight=200", cubes) + fixture.Entities(`
		func_group _tb_type=_tb_layer _tb_name=<Up,stairs> _tb_id=1
		func_door targetname=a _phong=1 _phong_angle=100 _tb_layer=1 @512
		light origin=0,0,128 mangle=30,-60,0 angle=400 _softangle=400 _color=255,128,0
		monster_dog origin=0,0,96 angle=45 _tb_layer=1`)
}

// exportAll writes each of the project's maps in each format, plainly and with every option, and returns the files.
func exportAll(t *testing.T) []string {
	t.Helper()
	files := fixture.Files{
		"the sampler é.map":  samplerMap(),
		"compiled.bsp":       qbsp.Compiler{}.BSP(fixture.Map(t, samplerMap())),
		"sampler.wad":        fixture.SampleWAD(),
		"textures/tiles.png": fixture.PNG(6, 10, fixture.Red(1)),
	}
	w := workspace{t, install(t), files.Write(t)}
	vmf := filepath.Join(fixture.Root(t), "testdata", "dialects", "source.vmf")
	maps := append(fixture.OwnMaps(t), vmf, "the sampler é.map", "compiled.bsp")
	for _, flags := range []string{
		"--out-dir plain --to glb", "--out-dir plain --to gltf", "--out-dir plain --to obj", "--out-dir plain --to stl",
		"--out-dir rich --to glb --inside --collision --lightmap-uv --smooth 60", "--out-dir rich --to obj --collision",
		"--out-dir all --to gltf --all --up z --units 1",
	} {
		w.run(filepath.Join(w.bin, "brushmesh"), slices.Concat(strings.Fields(flags), maps)...)
	}
	exports, _ := filepath.Glob(filepath.Join(w.dir, "*", "*.*"))
	exports = withExtensions(exports, ".glb", ".gltf", ".obj", ".stl")
	if len(exports) != 7*len(maps) {
		t.Fatalf("%d maps gave %d files", len(maps), len(exports))
	}
	return exports
}

func withExtensions(files []string, extensions ...string) []string {
	isOther := func(file string) bool { return !slices.Contains(extensions, filepath.Ext(file)) }
	return slices.DeleteFunc(slices.Clone(files), isOther)
}

func TestOtherProgramsReadTheExports(t *testing.T) {
	runInParallel(t)
	files := exportAll(t)
	t.Run("validator", func(t *testing.T) {
		dir := filepath.Join(fixture.Root(t), "internal", "e2e", "js")
		if _, err := os.Stat(filepath.Join(dir, "node_modules", "gltf-validator")); err != nil {
			skipForMissing(t, "Khronos's glTF validator")
		}
		args := append([]string{filepath.Join(dir, "validate.js")}, withExtensions(files, ".glb", ".gltf")...)
		if output, err := exec.CommandContext(t.Context(), "node", args...).CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
	})
	t.Run("assimp", func(t *testing.T) {
		if _, err := exec.LookPath("assimp"); err != nil {
			skipForMissing(t, "assimp")
		}
		for _, file := range files {
			output, err := exec.CommandContext(t.Context(), "assimp", "info", file, "--raw").CombinedOutput()
			faces := regexp.MustCompile(`\nFaces: +([1-9]\d*)`).FindSubmatch(output)
			if err != nil || faces == nil {
				t.Errorf("%s: %v\n%s", file, err, output)
				continue
			}
			// OBJ keeps polygons whole, and the other formats have the same triangles.
			stl := strings.TrimSuffix(file, filepath.Ext(file)) + ".stl"
			if slices.Contains(files, stl) && filepath.Ext(file) != ".obj" {
				want := binary.LittleEndian.Uint32([]byte(fixture.Read(t, stl)[80:]))
				if string(faces[1]) != strconv.Itoa(int(want)) {
					t.Errorf("%s has %s triangles, want %d", file, faces[1], want)
				}
			}
		}
	})
}
