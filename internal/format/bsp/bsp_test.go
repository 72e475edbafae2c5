package bsp_test

import (
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/bsp"
	"mappipe/internal/format/texture"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
	"mappipe/internal/testutil/stage"
)

var palette = texture.ApproximatePalette()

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

func TestBrokenFiles(t *testing.T) {
	const notANumber = 0x7fc00000
	with := func(data string, offset, word int) string {
		return data[:offset] + fixture.Int32s(word) + data[offset+4:]
	}
	const four = 0x40800000
	// The last lump, of 24 bytes, is that of the models, which only Box reads.
	good := qbsp.Cube(1)
	good = good[:len(good)-24]
	for _, c := range []struct{ data, want string }{
		{with(good, 0, 38), "is not one of Quake's compiled levels"},
		{good[:len(good)-1], "cut short"},
		{with(good, len(good)-4, 99), "parts that it does not have"},
		{with(good, strings.Index(good, fixture.Int32s(four)), notANumber), "no number"},
	} {
		if _, err := bsp.Decode([]byte(c.data), palette); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzBSP(f *testing.F) {
	f.Add([]byte(qbsp.Cube(1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if box, err := bsp.Box(data); err == nil && (box.IsEmpty() || !geom.IsFinite(box.Size().Len())) {
			t.Errorf("the box is %v", box)
		}
		decoded, err := bsp.Decode(data, palette)
		if err != nil {
			return
		}
		stage.CheckDrawable(t, decoded)
	})
}
