package bsp_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/bsp"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/level/hull"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
	"mappipe/internal/testutil/stage"
)

var palette = texture.ApproximatePalette()

var int32s = fixture.Int32s

// sample is a cube with a door beside it, and a pool.
func sample(t testing.TB) *level.Map {
	t.Helper()
	return fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube(), fixture.Box("*slime", 0, 0, 64, 64, 64, 96)),
		fixture.Entity("func_door", fixture.Box("door", 128, 0, 0, 144, 64, 128)))
}

func read(t *testing.T, data string, lit []byte) *level.Compiled {
	t.Helper()
	f, err := bsp.Read([]byte(data))
	if err != nil {
		t.Fatal(err)
	}
	return f.Level(lit)
}

// patched returns a lump with some bytes replaced.
func patched(lump string, at int, content string) string {
	return lump[:at] + content + lump[at+len(content):]
}

// withExtras appends BSPX lumps, given as names and contents in turn.
func withExtras(data string, extras ...string) string {
	data += strings.Repeat("\x00", -len(data)&3) + "BSPX" + int32s(len(extras)/2)
	at, body := len(data)+16*len(extras), ""
	for extra := range slices.Chunk(extras, 2) {
		data += fixture.NameField(extra[0], 24) + int32s(at+len(body), len(extra[1]))
		body += extra[1]
	}
	return data + body
}

func TestEachVersionGivesTheSameLevel(t *testing.T) {
	for _, version := range []string{"29", "30", "BSP2", "2PSB"} {
		byHeight := func(style int, at geom.Vec) byte { return byte(math.Round(at[2]) + float64(style)) }
		c := read(t, qbsp.Compiler{Version: version, Styles: []int{32, 0}, Light: byHeight}.BSP(sample(t)), nil)
		world, door := &c.Models[0], &c.Models[1]
		got := fmt.Sprint(c.Version, " ", door.Box, len(world.Faces()), len(door.Faces()), c.HasOwnPalettes,
			world.Hulls[0].Contents(geom.Vec{8, 8, 70}) == level.ContentsSlime, door.Hulls[1].Contents(geom.Vec{120, 8, 8}))
		if want := fmt.Sprint(version, " {[128 0 0] [144 64 128]} 18 6 ", version == "30", " true 1"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		for _, face := range slices.Concat(world.Faces(), door.Faces()) {
			if face.Winding.Normal() != face.Plane.Normal || face.Light.IsFullbright != (face.Texture == "*slime") {
				t.Errorf("%s: face %d is %+v", version, face.Index, face)
			}
			for i, style := range face.Light.Styles {
				corner, light := face.Winding[0], &face.Light
				place := light.Projection.UV(corner)
				at := (i*light.Height+int(place[1]))*light.Width + int(place[0])
				if got := light.Samples[at*light.Channels]; got != byHeight(style, corner) {
					t.Errorf("%s: style %d has %d at %v", version, style, got, corner)
				}
			}
		}
	}
}

func TestTheVariantsThatKeepTheirNumberAreTold(t *testing.T) {
	lumps := qbsp.Compiler{}.Lumps(sample(t))
	models := ""
	for record := range slices.Chunk([]byte(lumps[qbsp.LumpModels]), 64) {
		models += string(record[:52]) + int32s(0, 0, 0, 0) + string(record[52:])
	}
	lumps[qbsp.LumpModels] = models
	hexen2, err := bsp.Read([]byte(lumps.BSP("29")))
	if err != nil || hexen2.Game() != level.Hexen2 || len(hexen2.Level(nil).Models[1].Faces()) != 6 {
		t.Errorf("Hexen 2: got %v", err)
	}
	lumps = qbsp.Compiler{Version: "30"}.Lumps(sample(t))
	lumps[qbsp.LumpEntities], lumps[qbsp.LumpPlanes] = lumps[qbsp.LumpPlanes], lumps[qbsp.LumpEntities]
	blueShift, err := bsp.Read([]byte(lumps.BSP("30")))
	if err != nil || !strings.Contains(blueShift.Entities(), "func_door") {
		t.Errorf("Blue Shift: got %v", err)
	}
}

func TestALargeLevelUsesAllBitsOfANarrowChild(t *testing.T) {
	const count = 40_000
	lumps := qbsp.Compiler{}.Lumps(sample(t))
	empty, solid := "\xff\xff", "\xfe\xff"
	last := int32s(count - 1)[:2]
	unused := strings.Repeat(int32s(0)+empty+empty, count-2)
	lumps[qbsp.LumpClipnodes] = int32s(0) + last + last + unused + int32s(0) + solid + solid
	if got := read(t, lumps.BSP("29"), nil).Models[0].Hulls[1].Contents(geom.Vec{}); got != level.ContentsSolid {
		t.Errorf("got the contents %d", got)
	}
}

func TestBrokenFilesAreRefusedWithTheirFlaw(t *testing.T) {
	good := qbsp.Compiler{Version: "BSP2"}.Lumps(sample(t))
	with := func(lump, at int, content string) string {
		lumps := good
		lumps[lump] = patched(lumps[lump], at, content)
		return lumps.BSP("BSP2")
	}
	whole := func(lump int, content string) string {
		lumps := good
		lumps[lump] = content
		return lumps.BSP("BSP2")
	}
	var chain strings.Builder
	for i := range hull.MaxDepth + 1 {
		chain.WriteString(int32s(0, i-1, -1))
	}
	data, nan := good.BSP("BSP2"), fixture.Float32s(math.NaN())
	for want, data := range map[string]string{
		"of Quake 3 (IBSP 46)":                     "IBSP" + int32s(46),
		"of Source (VBSP)":                         "VBSP",
		"is not one of Quake's compiled levels":    "junk",
		"ends within its header":                   data[:60],
		"its models lump ends at byte":             data[:len(data)-1],
		"its entities lump ends at byte 21474":     patched(data, 8, int32s(math.MaxInt32)),
		"its planes lump has a negative":           patched(data, 16, int32s(-20)),
		"which are no whole records of 28":         whole(qbsp.LumpFaces, "x"),
		"it has no models":                         whole(qbsp.LumpModels, ""),
		"plane 0 has a normal":                     with(qbsp.LumpPlanes, 0, nan),
		"it claims 1000000000 textures":            with(qbsp.LumpTextures, 0, int32s(1e9)),
		"texture 0 is at byte 99999":               with(qbsp.LumpTextures, 4, int32s(99999)),
		"texture 0 is 1048576 x 16, beyond":        with(qbsp.LumpTextures, 32, int32s(1<<20)),
		"texinfo 0 refers to texture 3":            with(qbsp.LumpTexInfos, 32, int32s(3)),
		"node 0 refers to plane -1":                with(qbsp.LumpNodes, 0, int32s(-1)),
		"node 0 has the child -99":                 with(qbsp.LumpNodes, 4, int32s(-99)),
		"clipnode 0 has the child 9999":            with(qbsp.LumpClipnodes, 4, int32s(9999)),
		"its nodes form a loop at node 0":          with(qbsp.LumpNodes, 44+4, int32s(0)),
		"its clipnodes form a loop":                with(qbsp.LumpClipnodes, 8, int32s(0)),
		"deeper than the limit of 4096":            whole(qbsp.LumpClipnodes, chain.String()),
		"face 0 refers to plane 9999":              with(qbsp.LumpFaces, 0, int32s(9999)),
		"face 0 has 4 surfedges from surfedge 214": with(qbsp.LumpFaces, 8, int32s(math.MaxInt32-1)),
		"face 0 refers to texinfo 9999":            with(qbsp.LumpFaces, 16, int32s(9999)),
		"marksurface 0 refers to face 9999":        whole(qbsp.LumpMarks, int32s(9999)),
		"surfedge 0 refers to edge":                with(qbsp.LumpSurfEdges, 0, int32s(math.MinInt32)),
		"edge 1 refers to vertex 9999":             with(qbsp.LumpEdges, 8, int32s(9999)),
		"vertex 0 lies beyond":                     with(qbsp.LumpVertices, 0, nan),
		"the box of model 0":                       with(qbsp.LumpModels, 0, nan),
		"hull 1 of model 0 has the root 9999":      with(qbsp.LumpModels, 40, int32s(9999)),
		"hull 2 of model 0 has the root":           with(qbsp.LumpModels, 44, int32s(len(good[qbsp.LumpClipnodes])/12)),
		"node 0 has 9999 faces":                    with(qbsp.LumpNodes, 40, int32s(9999)),
		"leaf 0 has 1 marksurfaces":                with(qbsp.LumpLeaves, 36, int32s(1)),
		"model 0 has 9999 faces":                   with(qbsp.LumpModels, 60, int32s(9999)),
	} {
		if _, err := bsp.Read([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWhatMayBeMissingIsBorneWith(t *testing.T) {
	textures := map[string]string{"wall": "", "door": qbsp.NameOnly}
	lumps := qbsp.Compiler{NoClipnodes: true, NoVisibility: true, Textures: textures}.Lumps(sample(t))
	lumps[qbsp.LumpFaces] = patched(lumps[qbsp.LumpFaces], 16, int32s(math.MaxInt32))
	if f, _ := bsp.Read([]byte(lumps.BSP("29"))); !strings.Contains(fmt.Sprint(f.CheckLight()), "the light of 1 face") {
		t.Errorf("got %v", f.CheckLight())
	}
	c := read(t, lumps.BSP("29")+"trailing bytes", nil)
	first, door := c.Models[0].Faces()[0], c.Models[1].Faces()[0]
	got := fmt.Sprintln(c.HasClipnodes, c.HasVisibility,
		first.Texture, first.Image.IsLost, first.Light.Styles, *door.Image)
	if want := "false false notexture true [] {door 32 32 [] false}\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	unlit := read(t, qbsp.Compiler{NoLight: true}.BSP(sample(t)), nil)
	if unlit.HasLight || !unlit.Models[0].Faces()[0].Light.IsFullbright {
		t.Error("a level with no light is not fullbright")
	}
}

func TestLightComesInEachForm(t *testing.T) {
	lumps := qbsp.Compiler{}.Lumps(fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube())))
	data, samples := lumps.BSP("29"), len(lumps[qbsp.LumpLight])
	colours := strings.Repeat("\x80\x40\x00", samples)
	// These are 1, a half and 0, with the exponent 16.
	highRange := strings.Repeat(int32s(256|128<<9|16<<27), samples)
	styles := strings.Repeat("\x00\x01\x07\x00\xff\xff", 6)
	decoupled := strings.Repeat("\x02\x00\x03\x00"+int32s(0)+fixture.Float32s(1, 0, 0, 0, 0, 1, 0, 0), 6)
	for _, c := range []struct{ name, data, lit, want string }{
		{"grey", data, "", "5 5 [0] [128]"},
		{"a .lit", data, "QLIT" + int32s(1) + colours, "5 5 [0] [128 64 0]"},
		{"a .lit in high range", data, "QLIT" + int32s(0x10001) + highRange, "5 5 [0] [128 64 0]"},
		{"colours", withExtras(data, "OTHER", "x", "RGBLIGHTING", colours), "", "5 5 [0] [128 64 0]"},
		{"stale colours", withExtras(data, "RGBLIGHTING", colours[3:]), "", "5 5 [0] [128]"},
		{"high range", withExtras(data, "LIGHTING_E5BGR9", highRange), "", "5 5 [0] [128 64 0]"},
		{"decoupled", withExtras(data, "DECOUPLED_LM", decoupled), "", "2 3 [0] [128]"},
		{"coarse", withExtras(data, "LMSHIFT", "\x05\x05\x05\x05\x05\x05"), "", "3 3 [0] [128]"},
		{"more styles", withExtras(data, "LMSTYLE16", styles), "", "5 5 [256 7] [128]"},
	} {
		light := read(t, c.data, []byte(c.lit)).Models[0].Faces()[0].Light
		got := fmt.Sprintf("%d %d %d %d", light.Width, light.Height, light.Styles, light.Samples[:light.Channels])
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
	f, _ := bsp.Read([]byte(data))
	for lit, want := range map[string]string{
		"QLIT" + int32s(1) + colours:     "<nil>",
		"QLIT" + int32s(1) + colours[3:]: "is of another compile",
		"QLIT" + int32s(2) + colours:     "is not a .lit file",
	} {
		err := f.CheckLit(io.NewSectionReader(strings.NewReader(lit), 0, int64(len(lit))))
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestALightmapsSizeIsRoundedAsTheCompilersDo(t *testing.T) {
	cube := fixture.Box("wall", 0, 0, 0, 160, 160, 160)
	lumps := qbsp.Compiler{}.Lumps(fixture.Map(t, fixture.Entity("worldspawn", cube)))
	// In double precision 160 times this scale is a little over 16, which would add a column.
	lumps[qbsp.LumpTexInfos] = patched(lumps[qbsp.LumpTexInfos], 0, fixture.Float32s(0, 0.1, 0, 0))
	if got := read(t, lumps.BSP("29"), nil).Models[0].Faces()[0].Light.Width; got != 2 {
		t.Errorf("the lightmap is %d samples wide", got)
	}
}

func TestTheTagOfTheEntitiesIsTheirCRC(t *testing.T) {
	lumps := qbsp.Compiler{}.Lumps(sample(t))
	lumps[qbsp.LumpEntities] = "123456789\x00"
	// This is the check value of CRC-16/CCITT-FALSE.
	if f, err := bsp.Read([]byte(lumps.BSP("29"))); err != nil || f.EntitiesTag() != "29b1" {
		t.Errorf("got %v", err)
	}
}

func TestABoxFacesOutward(t *testing.T) {
	decoded, err := bsp.Decode([]byte(qbsp.Cube(7)), palette)
	if err != nil || len(decoded.Poses[0].Triangles) != 12 || len(decoded.Skins) != 1 {
		t.Fatalf("got %v, %v", decoded, err)
	}
	for _, triangle := range decoded.Poses[0].Triangles {
		if triangle.Normals[0].Dot(triangle.Vertices[0].Sub(geom.Vec{16, 16, 16})) != 16 {
			t.Errorf("%v does not face out of the box", triangle)
		}
	}
	if got := fixture.ColourAt(decoded.Skins[0].Image, 0, 0); got != palette[7] {
		t.Errorf("the skin is %v", got)
	}
}

func FuzzBSP(f *testing.F) {
	for _, version := range []string{"29", "30", "BSP2", "2PSB"} {
		f.Add([]byte(qbsp.Compiler{Version: version}.BSP(sample(f))))
	}
	f.Add([]byte(withExtras(qbsp.Cube(1), "LMSHIFT", strings.Repeat("\x05", 6))))
	f.Add([]byte(withExtras(qbsp.Cube(1), "DECOUPLED_LM", strings.Repeat("\x01\x00\x01\x00"+int32s(0), 30))))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := bsp.Read(data)
		if err != nil {
			return
		}
		for _, m := range file.Level(nil).Models {
			for _, face := range m.Faces() {
				if light := face.Light; len(light.Samples) != len(light.Styles)*light.Width*light.Height*light.Channels {
					t.Errorf("face %d has %d bytes of light", face.Index, len(light.Samples))
				}
			}
			for _, h := range m.Hulls {
				hit := h.Trace(geom.Vec{-9, 7, 300}, geom.Vec{99, 9, -600}, level.ContentsSolid)
				if !(hit.Fraction >= 0 && hit.Fraction <= 1) {
					t.Errorf("a trace gives %+v", hit)
				}
			}
		}
		if decoded, err := bsp.Decode(data, palette); err == nil {
			stage.CheckDrawable(t, decoded)
		}
	})
}
