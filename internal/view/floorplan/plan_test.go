package floorplan_test

import (
	"image"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/floorplan"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/scene"
)

var plan = floorplan.Options{
	Width:      600,
	Height:     500,
	Yaw:        90,
	Pitch:      90,
	Storey:     [2]float64{math.Inf(-1), math.Inf(1)},
	StartClass: "info_player_start",
}

// hall returns a room with a start in one corner.
func hall(brushes ...string) string {
	world := fixture.Entity("worldspawn", append(fixture.Room(256, 256), brushes...)...)
	return world + fixture.Entity("info_player_start origin=-200,-200,24")
}

func draw(t *testing.T, options floorplan.Options, entities ...string) *canvas.Drawing {
	t.Helper()
	s := stage.Scene(t, fixture.Map(t, entities...), scene.Options{Culling: scene.Cutaway})
	return floorplan.New(s, overlay.New(s, nil), options).Draw(s.AtRest(), geom.EmptyBox())
}

func paint(d *canvas.Drawing) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, d.Width, d.Height))
	d.Paint(picture)
	return picture
}

func texts(t *testing.T, d *canvas.Drawing) (all []string) {
	t.Helper()
	var svg strings.Builder
	if err := d.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(`>([^<]*)</text>`).FindAllStringSubmatch(svg.String(), -1) {
		all = append(all, match[1])
	}
	return all
}

// mapOnly is the part of a picture that is left of the legend.
var mapOnly = image.Rect(0, 0, 440, 500)

func changed(a, b *canvas.Drawing) image.Rectangle {
	return stage.DiffBounds(paint(a).SubImage(mapOnly).(*image.RGBA), paint(b))
}

func middle(d *canvas.Drawing) color.RGBA { return paint(d).RGBAAt(220, 235) }

func TestNorthIsUpAndTheScaleBarIsTrue(t *testing.T) {
	bare := draw(t, plan, hall())
	doorEntity := fixture.Entity("func_door", fixture.Box("wall", 0, 64, 0, 128, 128, 64))
	door := changed(bare, draw(t, plan, hall(), doorEntity))
	if door.Min.X < 215 || door.Max.Y > 235 || math.Abs(float64(door.Dx()-2*door.Dy())) > 4 {
		t.Errorf("a door of 128 × 64 in the north-east covers %v", door)
	}
	var svg strings.Builder
	if err := bare.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	bar := regexp.MustCompile(`d="M([\d.]+) [\d.]+ ([\d.]+) .*\n<text.*>(\d+) units<`).FindStringSubmatch(svg.String())
	number := func(k int) float64 {
		x, _ := strconv.ParseFloat(bar[k], 64)
		return x
	}
	if want := (number(1) - number(2)) * 128 / number(3); math.Abs(float64(door.Dx())-want) > 3 {
		t.Errorf("the door is %d pixels wide, and by the bar it should be %v", door.Dx(), want)
	}
}

func TestHigherFloorsAreLighterAndStoreysCanBePicked(t *testing.T) {
	level := hall(fixture.Box("wall", -256, -64, 112, 256, 256, 128)) + fixture.Entity("item_health origin=200,200,128")
	lower := plan
	lower.Storey[1] = 100
	top := middle(draw(t, plan, level))
	ground := paint(draw(t, plan, level)).RGBAAt(220, 380)
	if top.G < ground.G+30 {
		t.Errorf("the gallery is %v and the floor %v", top, ground)
	}
	if d := draw(t, lower, level); middle(d) != paint(d).RGBAAt(220, 380) || slices.Contains(texts(t, d), "Health") {
		t.Error("the gallery or its item is in the lower storey")
	}
}

func TestADoorThatReachesAboveTheStoreyShows(t *testing.T) {
	lower := plan
	door := func(bottom float64) string {
		return fixture.Entity("func_door", fixture.Box("wall", -64, -64, bottom, 64, 64, 200))
	}
	lower.Storey[1] = 100
	whole := middle(draw(t, plan, hall(), door(0)))
	if middle(draw(t, lower, hall(), door(0))) != whole || middle(draw(t, lower, hall(), door(110))) == whole {
		t.Error("the door does not show, or a door that is wholly above the storey does")
	}
}

func TestBeamsHideNothing(t *testing.T) {
	bare := middle(draw(t, plan, hall()))
	beamed := middle(draw(t, plan, hall(fixture.Box("wall", -256, -32, 200, 256, 32, 216))))
	if beamed.G < bare.G || beamed.G > bare.G+20 {
		t.Errorf("the floor is %v, and under a beam %v", bare, beamed)
	}
}

func TestAtASlantTheNearWallsAreLeftOut(t *testing.T) {
	iso := plan
	iso.Yaw = 45
	iso.Pitch = 45
	door := func(x float64) string {
		return fixture.Entity("func_door", fixture.Box("wall", x, x, 0, x+16, x+16, 16))
	}
	pillar := fixture.Box("wall", 0, 0, 0, 64, 64, 120)
	if near := changed(draw(t, iso, hall()), draw(t, iso, hall(), door(-250))); near.Min.Y < 300 {
		t.Errorf("a door in the near corner shows in %v", near)
	}
	level := hall(pillar) + fixture.Entity("item_health origin=9,9,120")
	if behind := changed(draw(t, iso, level), draw(t, iso, level, door(66))); !behind.Empty() {
		t.Errorf("a door behind a pillar shows in %v", behind)
	}
}

func TestTheLegendNamesWhatIsDrawn(t *testing.T) {
	level := hall(fixture.Box("*lava1", 99, 99, 0, 256, 256, 8)) +
		fixture.Entities("monster_dog origin=0,0,24\nmonster_army origin=0,0,24\nlight origin=0,0,99\nfunc_plat @0")
	titled := plan
	titled.Title = "A hall"
	fixture.SameLines(t, strings.Join(texts(t, draw(t, titled, level))[3:], "|"),
		"A hall|Floor height|-48|-8|16|Start|Monster (2)|Lift or train|Lava")
	titled.NoMarkers = true
	fixture.SameLines(t, strings.Join(texts(t, draw(t, titled, level))[8:], "|"), "Lift or train|Lava")
}

func BenchmarkPlan(b *testing.B) {
	for s := stage.Scene(b, fixture.Demo(b), scene.Options{Culling: scene.Cutaway}); b.Loop(); {
		paint(floorplan.New(s, overlay.New(s, nil), plan).Draw(s.AtRest(), geom.EmptyBox()))
	}
}
