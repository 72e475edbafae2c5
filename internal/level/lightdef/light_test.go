package lightdef_test

import (
	"fmt"
	"math"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/testutil/fixture"
)

func TestFalloffs(t *testing.T) {
	for keys, want := range map[string]float64{
		"": 236, "light=200": 136, "_light=50": 0, "wait=2": 172,
		"delay=1": 600, "delay=2": 1200, "delay=3": 300, "delay=5": 133.333, "delay=9": 236,
		"delay=inverse": 600, "_wait=2": 172,
	} {
		l := lightdef.Gather(fixture.Map(t, fixture.Entity("light origin=0,0,0 "+keys)))[0]
		if got := l.At(64); math.Abs(got-want) > 0.001 {
			t.Errorf("%q gives %g at 64 units, want %g", keys, got, want)
		}
	}
}

func TestKeys(t *testing.T) {
	describe := func(l lightdef.Light) string {
		text := fmt.Sprintf("%g of %s", l.Intensity, level.FormatVector(level.Snap(l.Colour)))
		switch aim := level.FormatVector(level.Snap(l.Direction)); {
		case l.IsSun:
			text += ", sun along " + aim
		case l.IsSpot():
			text += fmt.Sprintf(", %g to %g along %s", l.InnerCone, l.Cone, aim)
		}
		return text
	}
	//nolint:lll // a table
	for _, c := range []struct {
		game       level.Game
		keys, want string
	}{
		{level.Quake, "light _color=255,51,0", "300 of 1 0.2 0"},
		{level.Quake, "light_globe _color=1,0.5,0 angle=90", "300 of 1 0.5 0"},
		{level.Quake, "light target=below", "300 of 1 1 1, 40 to 40 along 0 0 -1"},
		{level.Quake, "light mangle=90,0,0 angle=60 _softangle=20", "300 of 1 1 1, 20 to 60 along 0 1 0"},
		{level.Quake, "light _sun=1 mangle=0,90,0", "300 of 1 1 1, sun along 0 0 1"},
		{level.Quake, "worldspawn _sunlight=100", "100 of 1 1 1, sun along 0 0 -1"},
		{level.Quake, "worldspawn _sun_light=100 _sun_color=255,0,0 sun_mangle=90,0,0", "100 of 1 0 0, sun along 0 1 0"},
		{level.Quake, "worldspawn _sun2=50 _sun2_color=0,1,0 _sun2_mangle=180,0,0", "50 of 0 1 0, sun along -1 0 0"},
		{level.Quake, "light color=0,0,1 target=below _cone=10", "300 of 0 0 1, 20 to 20 along 0 0 -1"},
		{level.Quake2, "light target=Below _cone=45", "300 of 1 1 1, 90 to 90 along 0 0 -1"},
		{level.Quake2, "light_spot angle=-2", "300 of 1 1 1, 20 to 20 along 0 0 -1"},
		{level.Quake3, "light target=below radius=8", "300 of 1 1 1, 90 to 90 along 0 0 -1"},
		{level.HalfLife, "light _light=255,0,51,200", "200 of 1 0 0.2"},
		{level.Source, "light_spot _light=255,255,255,10 angles=0,180,0 _inner_cone=10 _cone=30", "10 of 1 1 1, 20 to 60 along -1 0 0"},
		{level.Doom3, "light light_radius=64,128,32", "128 of 1 1 1"},
	} {
		m := fixture.Map(t,
			fixture.Entity(c.keys+" origin=0,0,0"),
			fixture.Entity("info_null targetname=below origin=0,0,-8"))
		m.Game = c.game
		if got := describe(lightdef.Gather(m)[0]); got != c.want {
			t.Errorf("%s: got %s, want %s", c.keys, got, c.want)
		}
	}
}

func TestTheSkysColoursHaveTwoNames(t *testing.T) {
	m := fixture.Map(t,
		fixture.Entity("worldspawn _sunlight2=9 _sunlight_color2=1,0,0 _sunlight3=9 _sunlight3_color=0,1,0"))
	lights := lightdef.GatherAll(m)
	if len(lights) != 2 || lights[0].Colour != (geom.Vec{1, 0, 0}) || lights[1].Colour != (geom.Vec{0, 1, 0}) {
		t.Errorf("got %+v", lights)
	}
}

func TestTheLastStyleIsDarkUnlessALampSetsIt(t *testing.T) {
	for class, want := range map[string]bool{"light": false, "light_globe": true} {
		m := fixture.Map(t, fixture.Entity(class+" style=63"))
		if got := lightdef.DarkStyles(m)[lightdef.Style{Number: 63}]; got != want {
			t.Errorf("%s: got %v", class, got)
		}
	}
}
