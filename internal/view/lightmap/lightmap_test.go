package lightmap_test

import (
	"math"
	"slices"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// onFloor returns the light at a point on the first floor of a scene, without the steady style's weight.
func onFloor(t *testing.T, s *scene.Scene, frame *scene.Frame, x, y float64) lightmap.RGB {
	t.Helper()
	const steady = 12 * 22.0 / 256
	baker := lightmap.New(s)
	faces := s.Bodies[0].Faces
	floor := &faces[slices.IndexFunc(faces, func(f scene.Face) bool { return f.Normal[2] == 1 })]
	r, g, b := baker.Sampler(baker.StyleWeights(frame)).At(floor, x, y, 1)
	return lightmap.RGB{r / steady, g / steady, b / steady}
}

func isNear(got, want, slack float32) bool { return math.Abs(float64(got-want)) <= float64(slack) }

func world(keys string) string { return fixture.Entity("worldspawn "+keys, fixture.Floor()) }
func lamp(keys string) string  { return fixture.Entity("light origin=0,0,100 " + keys) }

// slab returns a brush entity that hangs between the lamp and the middle of the floor.
func slab(keys, texture string) string {
	return fixture.Entity(keys, fixture.Box(texture, -16, -16, 48, 16, 16, 52))
}

var sky = fixture.Entity("func_group", fixture.Box("sky1", -9000, -9000, 200, 9000, 9000, 216))

// The expected values are calculated from the light compilers' formulas.
func TestValues(t *testing.T) {
	bare := world("")
	target := fixture.Entity("info_null targetname=a origin=0,0,0")
	surfaceLight := fixture.Entity("light origin=900,0,9 _surface=LAMP light=60")
	for name, c := range map[string]struct {
		level string
		x     float64
		want  float32
	}{
		"below":                     {bare + lamp(""), 0, 100},
		"to the side":               {bare + lamp(""), 100, 67.7},
		"out of reach":              {bare + lamp(""), 300, 0},
		"behind the face":           {bare + fixture.Entity("light origin=0,0,-100"), 0, 0},
		"two add up":                {bare + lamp("") + lamp("light=200"), 0, 150.5},
		"a negative one":            {bare + lamp("") + lamp("light=-200"), 0, 50},
		"capped":                    {bare + lamp("light=9000"), 0, 255},
		"not a light's class":       {bare + fixture.Entity("item_health origin=0,0,100 light=300"), 0, 100},
		"wait":                      {bare + lamp("wait=2"), 0, 51},
		"inverse":                   {bare + lamp("delay=1 light=100"), 0, 64.5},
		"no falloff":                {bare + lamp("delay=3 light=100 _anglescale=0"), 900, 50},
		"a local minimum":           {bare + lamp("delay=4 light=80") + lamp("light=120"), 0, 40},
		"_falloff":                  {bare + lamp("_falloff=200"), 0, 75.5},
		"_dist":                     {world("_dist=2") + lamp(""), 0, 51},
		"_range":                    {world("_range=1") + lamp(""), 0, 200.5},
		"_gamma":                    {world("_gamma=2") + lamp(""), 0, 160},
		"the minimum is a floor":    {world("_minlight=60") + lamp(""), 0, 100},
		"the minimum in the dark":   {world("light=60"), 0, 30},
		"shadow":                    {bare + lamp("") + slab("func_detail", "wall"), 0, 0},
		"beside the shadow":         {bare + lamp("") + slab("func_detail", "wall"), 100, 67.7},
		"none of a door":            {bare + lamp("") + slab("func_door", "wall"), 0, 100},
		"unless it is asked for":    {bare + lamp("") + slab("func_door _shadow=1", "wall"), 0, 0},
		"none of water":             {bare + lamp("") + slab("func_group", "*water"), 0, 100},
		"none of a clip":            {bare + lamp("") + slab("func_group", "clip"), 0, 100},
		"in a spot":                 {bare + lamp("target=a") + target, 0, 100},
		"outside a spot":            {bare + lamp("target=a") + target, 52, 0},
		"in a wider one":            {bare + lamp("mangle=0,-90,0 angle=120"), 100, 67.7},
		"sun":                       {world("_sunlight=200") + sky, 0, 100},
		"slanting sun":              {world("_sunlight=200 _sun_mangle=0,-30,0") + sky, 0, 75},
		"sun without a sky":         {world("_sunlight=200"), 0, 0},
		"the sun's shadow":          {world("_sunlight=200") + sky + slab("func_group", "wall"), 0, 0},
		"the sky's light":           {world("_sunlight2=200") + sky, 0, 75},
		"a light on a surface":      {bare + surfaceLight + slab("func_group", "lamp"), 0, 22},
		"switched off at the start": {bare + lamp("targetname=a spawnflags=1"), 0, 0},
		"off, but with no switch":   {bare + lamp("spawnflags=1"), 0, 100},
	} {
		s := stage.SceneOf(t, c.level)
		if got := onFloor(t, s, s.AtRest(), c.x, 0); !isNear(got[0], c.want, 1.5) || got[0] != got[2] {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestColoursKeepTheirHue(t *testing.T) {
	for keys, want := range map[string]lightmap.RGB{
		"_color=1,0.5,0":             {100, 50, 0},
		"_color=255,0,51 light=9000": {255, 0, 51},
	} {
		s := stage.SceneOf(t, world(""), lamp(keys))
		got := onFloor(t, s, s.AtRest(), 0, 0)
		if !isNear(got[0], want[0], 1) || !isNear(got[1], want[1], 1) || !isNear(got[2], want[2], 1) {
			t.Errorf("%s: got %v, want %v", keys, got, want)
		}
	}
}

func TestStylesAndSwitches(t *testing.T) {
	for _, c := range []struct {
		keys     string
		time     float64
		switches []bool
		want     float32
	}{
		{"style=4", 0.05, nil, 100},
		{"style=4", 0.1, nil, 0},
		{"style=4", 0.3, nil, 0},
		{"style=9", 0.85, nil, 209},
		{"style=9", 1.65, nil, 0},
		{"targetname=a", 0, []bool{false}, 0},
		{"targetname=a", 0, []bool{false, true}, 100},
		{"targetname=a spawnflags=1", 0, []bool{true}, 100},
	} {
		s := stage.SceneOf(t, world(""), lamp(c.keys))
		frame := s.AtRest()
		frame.Time = c.time
		frame.IsTimed = true
		for _, on := range c.switches {
			frame.Switches = append(frame.Switches, scene.LightSwitch{Light: s.Bodies[1].Entity, On: on})
		}
		if got := onFloor(t, s, frame, 0, 0); !isNear(got[0], c.want, 1.5) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestBouncesLightShadowsAndDirtDarkensCorners(t *testing.T) {
	at := func(keys string, x float64) float32 {
		room := fixture.Entity("worldspawn "+keys, fixture.Room(128, 128)...)
		s := stage.SceneOf(t, room, lamp(""), slab("func_group", "wall"))
		return onFloor(t, s, s.AtRest(), x, x)[0]
	}
	plain := at("", 0)
	bounced := at("_bounce=1", 0)
	if plain != 0 || bounced < 10 || bounced > 60 {
		t.Errorf("a shadow has %v, and %v with a bounce", plain, bounced)
	}
	corner := at("_dirt=1", 120) / at("", 120)
	open := at("_dirt=1", 56) / at("", 56)
	if corner > 0.7 || open < 0.85 {
		t.Errorf("dirt leaves %v of the light in a corner, and %v in the open", corner, open)
	}
}

func TestLightDoesNotSeepUnderAWall(t *testing.T) {
	wall := fixture.Box("wall", 33, -900, 0, 65, 900, 900)
	s := stage.SceneOf(t, fixture.Entity("worldspawn", fixture.Floor(), wall), lamp(""))
	lit := onFloor(t, s, s.AtRest(), 32.5, 0)[0]
	dark := onFloor(t, s, s.AtRest(), 65.5, 0)[0]
	if !isNear(lit, 95, 2) || dark != 0 {
		t.Errorf("the floor has %v at the wall's foot, and %v behind it", lit, dark)
	}
}

func TestWithoutLightsThereIsNoBaker(t *testing.T) {
	if lightmap.New(stage.SceneOf(t, world(""))) != nil {
		t.Error("a level without lights has a baker")
	}
}

func TestNearLightsShineAmongThousands(t *testing.T) {
	// The 9000 lights reach everywhere, and are under the floor.
	s := stage.SceneOf(t, world(""), stage.RepeatEntity(9000, "light delay=3 origin=%d,9000,-100"), lamp(""))
	if got := onFloor(t, s, s.AtRest(), 0, 0); !isNear(got[0], 100, 1) {
		t.Errorf("got %v, want 100", got)
	}
}

func TestASampleTakesSixteenStyles(t *testing.T) {
	s := stage.SceneOf(t, world(""), stage.RepeatEntity(600, "light origin=0,0,100 targetname=a%d"))
	if layers := lightmap.New(s).Sampler(nil).LightPointLayers(s.Player, geom.Vec{2: 24}); len(layers) != 16 {
		t.Errorf("got %d layers", len(layers))
	}
}
