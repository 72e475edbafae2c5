package export_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/export"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
)

type textureUse struct{ Index int }

type node struct {
	Name        string
	Translation geom.Vec
	Rotation    *[4]float64
	Mesh        *int
	Children    []int
	Extras      map[string]any
	Extensions  map[string]struct{ Light int }
}

// glb is a file as it is read back.
type glb struct {
	Nodes  []node
	Meshes []struct {
		Primitives []struct {
			Attributes        map[string]int
			Indices, Material int
		}
	}
	Materials []struct {
		Name, AlphaMode string
		DoubleSided     bool
		EmissiveTexture *textureUse
		PBR             struct {
			BaseColorFactor  []float64
			BaseColorTexture textureUse
		} `json:"pbrMetallicRoughness"`
	}
	Textures    []struct{ Source int }
	Images      []struct{ BufferView int }
	Accessors   []struct{ BufferView, Count int }
	BufferViews []struct{ ByteOffset, ByteLength int }
	Extensions  map[string]struct {
		Lights []struct {
			Type             string
			Color            geom.Vec
			Intensity, Range float64
			Spot             struct{ OuterConeAngle float64 }
		}
	}
	data []byte
}

func readGLB(t *testing.T, scene export.Scene) *glb {
	t.Helper()
	var file bytes.Buffer
	if err := export.WriteGLB(&file, scene); err != nil {
		t.Fatal(err)
	}
	const start = 20
	end := start + int(binary.LittleEndian.Uint32(file.Bytes()[12:]))
	g := &glb{data: file.Bytes()[min(end+8, file.Len()):]}
	if err := json.Unmarshal(file.Bytes()[start:end], g); err != nil {
		t.Fatal(err)
	}
	return g
}

func (g *glb) view(index int) []byte {
	return g.data[g.BufferViews[index].ByteOffset:][:g.BufferViews[index].ByteLength]
}

func (g *glb) floats(accessor int) []float32 {
	data := g.view(g.Accessors[accessor].BufferView)
	numbers := make([]float32, len(data)/4)
	_, _ = binary.Decode(data, binary.LittleEndian, numbers) // the slice was sized to fit
	return numbers
}

// turn returns where a node's rotation takes a direction.
func (n node) turn(direction geom.Vec) geom.Vec {
	if n.Rotation == nil {
		return direction
	}
	return level.Snap(mgl64.Quat{V: geom.Vec(n.Rotation[:3]), W: n.Rotation[3]}.Rotate(direction))
}

var metres = export.CoordinateSystem{Units: 32, YUp: true, Brightness: 1}

func TestNodes(t *testing.T) {
	scene := sceneOf(t, fixture.Map(t, fixture.Entities(`
		worldspawn @0
		func_group _tb_type=_tb_layer _tb_name=Upstairs _tb_id=1
		func_group _tb_type=_tb_group _tb_name=Lift-col _tb_id=2 _tb_layer=1 @128
		func_door targetname=gate _tb_group=2 @256
		monster_dog origin=32,64,96 angle=90 _tb_layer=1
		func_group _tb_type=_tb_layer _tb_name=Sketch _tb_id=3 _tb_layer_omit_from_export=1 @512`)),
		mesh.Options{Collision: true})
	scene.CoordinateSystem = metres
	g := readGLB(t, scene)
	var tree strings.Builder
	var list func(index int, path string, from geom.Vec)
	list = func(index int, path string, from geom.Vec) {
		n := g.Nodes[index]
		fmt.Fprintln(&tree, path+n.Name, from.Add(n.Translation), n.Mesh != nil)
		for _, child := range n.Children {
			list(child, path+n.Name+"/", from.Add(n.Translation))
		}
	}
	list(0, "", geom.Vec{})
	list(1, "", geom.Vec{})
	fixture.SameLines(t, tree.String(), `
		worldspawn_0 [0 0 0] true
		worldspawn_0/worldspawn_0_0-convcolonly [0 0 0] true
		Upstairs [0 0 0] false
		Upstairs/Lift-col_node [5 1 -1] true
		Upstairs/Lift-col_node/Lift-col_node_0-convcolonly [5 1 -1] true
		Upstairs/Lift-col_node/func_door_gate_3 [9 1 -1] true
		Upstairs/Lift-col_node/func_door_gate_3/func_door_gate_3_0-convcolonly [9 1 -1] true
		Upstairs/monster_dog_4 [1 3 -2] false`)
	dog := g.Nodes[4]
	if len(g.Nodes) != 8 || dog.turn(geom.Vec{0, 0, 1}) != (geom.Vec{0, 0, -1}) || dog.Extras["angle"] != "90" {
		t.Errorf("of %d nodes, the dog is %+v", len(g.Nodes), dog)
	}
}

func TestVerticesAreSharedAndAboutThePivot(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("func_wall", strings.Replace(fixture.Cube(), "wall", "other", 1)))
	m.File = fixture.Files{"textures/wall.png": fixture.PNG(32, 16, fixture.Red(1))}.Write(t) + "/x.map"
	g := readGLB(t, sceneOf(t, m, mesh.Options{}))
	primitives := g.Meshes[0].Primitives
	if len(primitives) != 2 || g.Accessors[primitives[1].Indices].Count != 30 ||
		g.Accessors[primitives[1].Attributes["POSITION"]].Count != 20 {
		t.Fatalf("got %+v and %+v", primitives, g.Accessors)
	}
	walls := primitives[1].Attributes
	at := g.floats(walls["POSITION"])
	normals := g.floats(walls["NORMAL"])
	uv := g.floats(walls["TEXCOORD_0"])
	for i := range 20 {
		// On the wall that faces east the image runs north, and down.
		y, z := at[3*i+1]+32, at[3*i+2]+32
		if normals[3*i] == 1 && (at[3*i] != 32 || uv[2*i] != y/32 || uv[2*i+1] != -z/16) {
			t.Errorf("%v has the coordinates %v", at[3*i:][:3], uv[2*i:][:2])
		}
	}
}

func TestALongDocumentIsMeasuredRight(t *testing.T) {
	const n = 20_001
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()), strings.Repeat(fixture.Entity("info_null"), n))
	g := readGLB(t, sceneOf(t, m, mesh.Options{}))
	if first := g.floats(0); len(g.Nodes) != n+1 || len(first) != 3*24 || slices.Max(first) != 64 {
		t.Errorf("it has %d nodes, and the cube's corners are %v", len(g.Nodes), first)
	}
}

func TestLights(t *testing.T) {
	scene := sceneOf(t, fixture.Map(t, fixture.Entities(`
		worldspawn _sunlight=256 _sun_mangle=0,-90,0
		light origin=0,0,0 light=320 _color=255,0,0
		light origin=0,0,0 mangle=90,0,0 angle=90
		light origin=0,0,0 targetname=a spawnflags=1
		light origin=0,0,0 _surface=lamp
		light origin=0,0,0 light=-100`)), mesh.Options{})
	scene.CoordinateSystem = metres
	g := readGLB(t, scene)
	var got string
	for _, n := range g.Nodes {
		if use, shines := n.Extensions["KHR_lights_punctual"]; shines {
			l := g.Extensions["KHR_lights_punctual"].Lights[use.Light]
			got += fmt.Sprintf("%s %s %v %.3gπ to %g m, %g° along %v\n", n.Name, l.Type, l.Color, l.Intensity/math.Pi,
				l.Range, mgl64.RadToDeg(l.Spot.OuterConeAngle), n.turn(geom.Vec{0, 0, -1}))
		}
	}
	// At 5 m the red light has 160 of 256 left, and 25 times that at 1 m.
	fixture.SameLines(t, got, `
		light_1 point [1 0 0] 15.6π to 10 m, 0° along [-1 0 0]
		light_2 spot [1 1 1] 12.9π to 9.375 m, 45° along [0 0 -1]
		light_a_3 point [1 1 1] 0π to 9.375 m, 0° along [-1 0 0]
		worldspawn_0_light directional [1 1 1] 1π to 0 m, 0° along [0 -1 0]`)
}

func TestMaterials(t *testing.T) {
	g := readGLB(t, sceneOf(t, texturedMap(t, "wall", "lamp", "{vine", "*water"), mesh.Options{}))
	var got string
	for _, m := range g.Materials {
		source := g.Images[g.Textures[m.PBR.BaseColorTexture.Index].Source]
		picture, err := png.Decode(bytes.NewReader(g.view(source.BufferView)))
		if err != nil {
			t.Fatal(err)
		}
		got += fmt.Sprintf("%s %q %v sides:%v glow:%v %v\n", m.Name, m.AlphaMode, m.PBR.BaseColorFactor,
			m.DoubleSided, m.EmissiveTexture != nil, fixture.ColourAt(picture, 1, 0))
	}
	fixture.SameLines(t, got, `
		wall "" [1 1 1 1] sides:false glow:false {2 0 0 255}
		lamp "" [1 1 1 1] sides:false glow:true {230 0 0 255}
		{vine "MASK" [1 1 1 1] sides:false glow:false {8 0 0 0}
		*water "BLEND" [1 1 1 0.7] sides:true glow:false {9 0 0 255}`)
}
