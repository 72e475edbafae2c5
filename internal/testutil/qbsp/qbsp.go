// Package qbsp is a tiny map compiler, which gives the tests compiled levels of their own. A map goes in, and the bytes
// of a BSP file come out. It writes each face of each brush whole. Only tests import it.
package qbsp

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

// Compiler says how a map is compiled. Its zero value writes version 29, evenly lit.
type Compiler struct {
	// Version is "29", "30", "BSP2" or "2PSB".
	Version string
	// Textures has textures as [fixture.MipTexture] makes them, by their names. One that is "" is left out, name and all,
	// and one that is [NameOnly] has no pixels. Any other texture is 16 × 16 texels of palette index 1.
	Textures map[string]string
	// Styles are the light styles of every face, and Light is a style's sample at a point. They default to 0 and 128.
	Styles []int
	Light  func(style int, at geom.Vec) byte
	// FillsVoid makes all solid that is outside the world's box, as the void of a sealed level is.
	FillsVoid bool
	// These leave a lump empty.
	NoLight, NoVisibility, NoClipnodes bool
}

// NameOnly is a texture of 32 × 32 texels whose pixels are not in the level.
var NameOnly = fixture.NameField("", 16) + fixture.Int32s(32, 32, 0, 0, 0, 0)

// The numbers of a compiled level's lumps.
const (
	LumpEntities = iota
	LumpPlanes
	LumpTextures
	LumpVertices
	LumpVisibility
	LumpNodes
	LumpTexInfos
	LumpFaces
	LumpLight
	LumpClipnodes
	LumpLeaves
	LumpMarks
	LumpEdges
	LumpSurfEdges
	LumpModels
)

// Lumps is the lumps of a compiled level.
type Lumps [LumpModels + 1]string

// BSP returns the file that has the lumps, in a version.
func (l Lumps) BSP(version string) string {
	header := cmp.Or(version, "29")
	if number, err := strconv.Atoi(header); err == nil {
		header = fixture.Int32s(number)
	}
	at := 4 + 8*len(l)
	for _, lump := range l {
		header += fixture.Int32s(at, len(lump))
		at += len(lump)
	}
	return header + strings.Join(l[:], "")
}

// compilation is the state of one compile.
type compilation struct {
	Compiler
	m        *level.Map
	lumps    [len(Lumps{})][]byte
	counts   [len(Lumps{})]int
	planes   map[geom.Plane]int
	textures []string
}

// BSP returns the compiled level of a map.
func (c Compiler) BSP(m *level.Map) string { return c.Lumps(m).BSP(c.Version) }

// Level compiles a map, and reads the result as "test.bsp".
func (c Compiler) Level(t rapid.TB, m *level.Map) *level.Map {
	t.Helper()
	data := c.BSP(m)
	in, err := stream.Open("test.bsp", strings.NewReader(data), int64(len(data)))
	if err == nil {
		m, err = in.OnlyMap()
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

// Lumps returns the lumps of a map's compiled level.
func (c Compiler) Lumps(m *level.Map) (lumps Lumps) {
	x := &compilation{Compiler: c, m: m.Exported(), planes: map[geom.Plane]int{}}
	x.addLeaves()
	// Edge 0 has no sign, and is never used.
	x.add(LumpEdges, x.indices(0, 0))
	x.add(LumpEntities, x.compileEntities()+"\x00")
	x.addTextures()
	if !c.NoVisibility {
		x.add(LumpVisibility, "\xff")
	}
	for i, lump := range x.lumps {
		lumps[i] = string(lump)
	}
	return lumps
}

// add appends a record to a lump, and returns its number.
func (x *compilation) add(lump int, record string) int {
	x.lumps[lump] = append(x.lumps[lump], record...)
	x.counts[lump]++
	return x.counts[lump] - 1
}

// indices encodes numbers in as many bits as the version gives an index.
func (x *compilation) indices(numbers ...int) string {
	if x.Version == "BSP2" || x.Version == "2PSB" {
		return fixture.Int32s(numbers...)
	}
	var data []byte
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint16(data, uint16(n))
	}
	return string(data)
}

// compileEntities adds the models, and returns the text of the entities.
func (x *compilation) compileEntities() string {
	var text strings.Builder
	isInWorld := func(e *level.Entity) bool { return classes.IsWorldGeometry(e.Class()) }
	x.addModel(slices.DeleteFunc(slices.Clone(x.m.Entities), func(e *level.Entity) bool { return !isInWorld(e) }))
	var lightNames []string
	for _, source := range x.m.Entities {
		if isInWorld(source) && !source.IsWorld() {
			continue
		}
		e := source.WithoutGeometry()
		if source.HasGeometry() && !source.IsWorld() {
			e.Set("model", "*"+strconv.Itoa(x.addModel([]*level.Entity{source})))
		}
		if name := e.Value("targetname"); classes.IsLight(e.Class()) && name != "" && e.Number("style") == 0 {
			if !slices.Contains(lightNames, name) {
				lightNames = append(lightNames, name)
			}
			e.Set("style", strconv.Itoa(classes.FirstSwitchedStyle+slices.Index(lightNames, name)))
		}
		text.WriteString("{\n")
		for _, pair := range e.Pairs {
			text.WriteString(`"` + pair.Key + `" "` + pair.Value + "\"\n")
		}
		text.WriteString("}\n")
	}
	return text.String()
}

// addModel compiles the brushes of some entities into one model, and returns its number.
func (x *compilation) addModel(sources []*level.Entity) int {
	var builder level.BrushBuilder
	var solids []level.Solid
	box := geom.EmptyBox()
	for _, e := range sources {
		solids = slices.AppendSeq(solids, builder.Solids(x.m, e))
		box = box.Union(builder.GameBounds(x.m, e))
	}
	firstFace := x.counts[LumpFaces]
	for _, solid := range solids {
		x.addFaces(solid)
	}
	if x.FillsVoid && x.counts[LumpModels] == 0 {
		solids = append(solids, x.voidAround(box)...)
	}
	roots := x.addHulls(solids)
	if x.Version != "30" {
		box = box.Grown(geom.Vec{-1, -1, -1})
	}
	record := fixture.Float32s(slices.Concat(box.Min[:], box.Max[:], []float64{0, 0, 0})...) + fixture.Int32s(roots[:]...)
	return x.add(LumpModels, record+fixture.Int32s(0, 1, firstFace, x.counts[LumpFaces]-firstFace))
}

// addPlane returns the number of a plane.
func (x *compilation) addPlane(plane geom.Plane) int {
	if _, known := x.planes[plane]; !known {
		const anyType = 3
		x.planes[plane] = x.add(LumpPlanes, fixture.Float32s(append(plane.Normal[:], plane.Dist)...)+fixture.Int32s(anyType))
	}
	return x.planes[plane]
}

func (x *compilation) addFaces(solid level.Solid) {
	for _, polygon := range solid.Faces {
		face := &solid.Brush.Faces[polygon.Plane]
		surface := face.Surface(x.m.Game)
		if surface == level.Tool && !strings.Contains(face.Texture, "trigger") {
			continue
		}
		winding, plane := solid.Winding(polygon.Plane), solid.Planes[polygon.Plane]
		if surface == level.Liquid {
			x.addFace(face, plane, 1, winding)
		}
		slices.Reverse(winding)
		x.addFace(face, plane, 0, winding)
	}
}

// addFace adds a face on one side of a plane. Its corners run clockwise.
func (x *compilation) addFace(face *level.Face, plane geom.Plane, side int, corners []geom.Vec) {
	firstVertex, firstEdge := x.counts[LumpVertices], x.counts[LumpSurfEdges]
	for i, corner := range corners {
		x.add(LumpVertices, fixture.Float32s(corner[:]...))
		from, to := firstVertex+i, firstVertex+(i+1)%len(corners)
		if from < to {
			x.add(LumpSurfEdges, fixture.Int32s(x.add(LumpEdges, x.indices(from, to))))
		} else {
			x.add(LumpSurfEdges, fixture.Int32s(-x.add(LumpEdges, x.indices(to, from))))
		}
	}
	if !slices.Contains(x.textures, face.Texture) {
		x.textures = append(x.textures, face.Texture)
	}
	flags, styles, offset := 1, "\xff\xff\xff\xff", -1
	projection := face.Projection(geom.Vec{})
	if surface := face.Surface(x.m.Game); surface != level.Sky && surface != level.Liquid {
		flags = 0
		styles, offset = x.addLightmaps(projection, plane, corners)
	}
	texInfo := ""
	for k, axis := range projection.Axes {
		texInfo += fixture.Float32s(append(axis[:], projection.Offset[k])...)
	}
	number := x.add(LumpTexInfos, texInfo+fixture.Int32s(slices.Index(x.textures, face.Texture), flags))
	head := x.indices(x.addPlane(plane), side) + fixture.Int32s(firstEdge) + x.indices(len(corners), number)
	x.add(LumpFaces, head+styles+fixture.Int32s(offset))
}

// addLightmaps lights a face, and returns its four styles and its offset in the light.
func (x *compilation) addLightmaps(pr level.Projection, plane geom.Plane, corners []geom.Vec) (string, int) {
	const spacing = 16
	styles := []byte{255, 255, 255, 255}
	if x.NoLight {
		return string(styles), -1
	}
	texels := geom.EmptyBox()
	for _, corner := range corners {
		uv := pr.UV(corner)
		texels = texels.Union(geom.BoxAround(geom.Vec{float64(float32(uv[0])), float64(float32(uv[1]))}))
	}
	toPoint := mgl64.Mat3FromRows(pr.Axes[0], pr.Axes[1], plane.Normal).Inv()
	offset := len(x.lumps[LumpLight])
	numbers := x.Styles
	if numbers == nil {
		numbers = []int{0}
	}
	for i, style := range numbers {
		styles[i] = byte(style)
		for t := math.Floor(texels.Min[1] / spacing); t <= math.Ceil(texels.Max[1]/spacing); t++ {
			for s := math.Floor(texels.Min[0] / spacing); s <= math.Ceil(texels.Max[0]/spacing); s++ {
				x.addSample(style, toPoint.Mul3x1(geom.Vec{s*spacing - pr.Offset[0], t*spacing - pr.Offset[1], plane.Dist}))
			}
		}
	}
	return string(styles), offset
}

func (x *compilation) addSample(style int, at geom.Vec) {
	value := byte(128)
	if x.Light != nil {
		value = x.Light(style, at)
	}
	x.lumps[LumpLight] = append(x.lumps[LumpLight], value)
	if x.Version == "30" {
		x.lumps[LumpLight] = append(x.lumps[LumpLight], value, value)
	}
}

func (x *compilation) addTextures() {
	offsets, body := fixture.Int32s(len(x.textures)), ""
	for _, name := range x.textures {
		image, isGiven := x.Textures[name]
		switch {
		case isGiven && image == "":
			offsets += fixture.Int32s(-1)
			continue
		case isGiven:
		case x.Version == "30":
			image = fixture.MipTextureWAD3(fixture.Palette(0), 16, 16, 1)
		default:
			image = fixture.MipTexture(16, 16, 1)
		}
		offsets += fixture.Int32s(4 + 4*len(x.textures) + len(body))
		body += fixture.NameField(name, 16) + image[16:]
	}
	x.add(LumpTextures, offsets+body)
}

// Cube returns the compiled level of a cube from the origin to 32 32 32, such as a box of ammunition is. Its texture
// has 16 × 16 texels of one palette index.
func Cube(index byte) string {
	m, _ := mapfile.Parse("", fixture.Entity("worldspawn", fixture.Box("wall", 0, 0, 0, 32, 32, 32))) // the text is sound
	return Compiler{Textures: map[string]string{"wall": fixture.MipTexture(16, 16, index)}}.BSP(m)
}
