package overlay_test

import (
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/overlay"
)

func softLock(region string) string {
	return `{"type":"finding","rule":"soft-lock","message":"<b>","at":[200,200,24],"path":[[50,60,24],[200,200,24]],` +
		`"region":` + region + "}\n"
}

func TestRegionsAreHatchedAndNamed(t *testing.T) {
	svg, legend := draw(t, false, 0, softLock("[[[100,100,24],[300,300,24]]]")+softLock("[[[500,100,24],[500,100,24]]]"))
	fixture.SameLines(t, legend, "2 warnings|Soft-lock region|Other soft-locks|Way in|")
	titles := all(`class="region"><title>([^<]*)</title>\n<path`, svg)
	fixture.SameLines(t, titles, strings.Repeat("soft-lock: &lt;b&gt;|", 2))
	fixture.SameLines(t, all(`class="(way|leak)"`, svg), "way|way|")
}

func TestBadBoxesAreLeftOut(t *testing.T) {
	const good = "[[0,0,0],[1,1,1]]"
	for _, c := range []struct {
		region  string
		count   int
		isWhole bool
	}{
		{"null", 0, true},
		{"[[[9,9,9],[0,0,0]]]", 1, true},
		{`"all"`, 0, false},
		{"[7,[],[[0,0,0]],[[0,0],[1,1]]," + good + "]", 1, false},
		{`[[[0,0,0],[1e300,0,0]],[[0,0,0],[1e999,0,0]],[[0,0,0],["NaN",0,0]]]`, 0, false},
		{"[" + strings.Repeat(good+",", 999) + good + "]", record.MaxRegionBoxes, false},
	} {
		boxes, isWhole := overlay.ParseRegion(fixture.Records(t, softLock(c.region))[0].Fields.Get("region"))
		if len(boxes) != c.count || isWhole != c.isWhole || len(boxes) > 0 && boxes[0].IsEmpty() {
			t.Errorf("%.80s gives %v, %v", c.region, boxes, isWhole)
		}
	}
}

func TestHugeRegionsGiveSmallDrawings(t *testing.T) {
	const boxes = "[[-6e8,-6e8,0],[6e8,6e8,0]],[[-1e9,50,0],[1e9,50,0]]"
	svg, _ := draw(t, false, 0, strings.Repeat(softLock("["+strings.Repeat(boxes+",", 200)+boxes+"]"), 50))
	if count := strings.Count(svg, `class="region"`); count != overlay.MaxRegions || len(svg) > 4<<20 {
		t.Errorf("%d regions take %d bytes", count, len(svg))
	}
}

func TestARegionCoversTheFloorUnderThePlayer(t *testing.T) {
	s := stage.SceneOf(t, fixture.Entity("worldspawn", fixture.Room(256, 128)...))
	for _, c := range []struct {
		name  string
		boxes []geom.Box
		want  geom.Box
	}{
		{"a point", []geom.Box{geom.BoxAround(geom.Vec{0, 0, 24})}, geom.BoxAround(geom.Vec{-16, -16}, geom.Vec{16, 16})},
		{
			"a coarse box, and the air above it",
			[]geom.Box{{Min: geom.Vec{0, 0, 0}, Max: geom.Vec{64, 64, 64}}, geom.BoxAround(geom.Vec{8, 8, 96})},
			geom.BoxAround(geom.Vec{-16, -16}, geom.Vec{80, 80}),
		},
		{
			"no floor",
			[]geom.Box{geom.BoxAround(geom.Vec{0, 0, 96})},
			geom.BoxAround(geom.Vec{-16, -16, 72}, geom.Vec{16, 16, 72}),
		},
	} {
		got := geom.EmptyBox()
		for _, floor := range overlay.RegionFloors(s, c.boxes) {
			got = got.Union(geom.BoxAround(floor...))
		}
		if got.Min.Sub(c.want.Min).Len()+got.Max.Sub(c.want.Max).Len() > 1e-6 {
			t.Errorf("%s covers %v, and not %v", c.name, got, c.want)
		}
	}
}
