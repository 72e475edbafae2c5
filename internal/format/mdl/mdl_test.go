package mdl_test

import (
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/mdl"
	"mappipe/internal/format/texture"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
)

var palette = texture.ApproximatePalette()

func TestFramesAndFrameGroups(t *testing.T) {
	data := []byte(fixture.MDL(8, 2, []int{40}, []int{10, 20}))
	for frame, heights := range [][]float64{{40}, {10, 20}, {40}} {
		decoded, err := mdl.Decode(data, 0, frame, palette)
		if err != nil || len(decoded.Poses) != len(heights) || !decoded.Rotates {
			t.Fatalf("frame %d: got %v, %v", frame, decoded, err)
		}
		for i, pose := range decoded.Poses {
			box := geom.EmptyBox()
			for _, triangle := range pose.Triangles {
				box = box.Union(geom.BoxAround(triangle.Vertices[:]...))
			}
			if box.Max != (geom.Vec{16, 8, heights[i]}) {
				t.Errorf("pose %d of frame %d has the bounds %v", i, frame, box)
			}
		}
	}
}

func TestBrokenFiles(t *testing.T) {
	const notANumber = 0x7fc00000
	with := func(data string, offset, word int) string {
		return data[:offset] + fixture.Int32s(word) + data[offset+4:]
	}
	const firstTriangle, half = 84 + 4 + 16 + 8*12, 0x3f000000
	good := fixture.MDL(0, 1, []int{8})
	group := fixture.MDL(0, 1, []int{10, 20})
	for _, c := range []struct{ data, want string }{
		{"IDP2" + good[4:], "is not one of Quake's MDL files"},
		{good[:len(good)-1], "cut short"},
		{with(good, 60, 1<<30), "cut short"},
		{with(good, 68, 0), "is empty"},
		{with(good, 8, notANumber), "reaches beyond"},
		{with(good, firstTriangle+4, 8), "parts that it does not have"},
		{with(group, strings.Index(group, fixture.Int32s(half)), notANumber), "no number"},
	} {
		if _, err := mdl.Decode([]byte(c.data), 0, 0, palette); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzMDL(f *testing.F) {
	f.Add([]byte(fixture.MDL(8, 2, []int{40}, []int{10, 20})), 1, 1)
	f.Fuzz(func(t *testing.T, data []byte, skin, frame int) {
		if box, err := mdl.Box(data); err == nil && (box.IsEmpty() || !geom.IsFinite(box.Size().Len())) {
			t.Errorf("the box is %v", box)
		}
		decoded, err := mdl.Decode(data, skin, frame, palette)
		if err != nil {
			return
		}
		stage.CheckDrawable(t, decoded)
	})
}
