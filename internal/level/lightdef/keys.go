package lightdef

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file reads lamps from the keys of entities.

const (
	defaultStrength   = 300
	defaultCone       = 40
	defaultAngleScale = 0.5
	// greatest bounds a light's numbers, and so keeps sums finite.
	greatest = 1e6
)

// Gather returns the map's point lights, spotlights and suns, in the order of their entities.
func Gather(m *level.Map) []Lamp {
	return slices.DeleteFunc(GatherAll(m), func(l Lamp) bool { return l.Surface != "" || l.Half != 0 })
}

// GatherAll is [Gather] with the lights of surfaces and of the sky.
func GatherAll(m *level.Map) []Lamp {
	count := len(skyKeys)
	origins := map[string]geom.Vec{}
	dark := map[Style]bool{}
	for _, e := range m.Entities {
		name := e.Value("targetname")
		if _, seen := origins[name]; !seen && name != "" {
			origins[name], _ = e.Vector("origin")
		}
		if shines(m.Game, e) {
			count++
		}
		// Lights of one style share a switch, and the last one sets it.
		if classes.IsSwitched(e) {
			dark[StyleOf(e)] = e.SpawnFlags()&classes.StartOff != 0
		}
	}
	lamps := make([]Lamp, 0, count)
	for _, e := range m.Entities {
		origin, placed := e.Vector("origin")
		if e.IsWorld() {
			lamps = append(lamps, skyOf(e)...)
		}
		if !shines(m.Game, e) || !placed || e.Hidden {
			continue
		}
		l := read(m.Game, e)
		l.Origin = origin
		l.StartsOff = dark[l.Style]
		if aim, aimed := origins[e.Value("target")]; aimed && classes.IsLight(e.Class()) {
			l.Aim = cmp.Or(geom.Unit(aim.Sub(origin)), l.Aim)
			if m.Game == level.Quake3 {
				// Its spotlights are given by their radius at the target.
				l.Cone = 2 * geom.Bearing(aim.Sub(origin).Len(), cmp.Or(math.Abs(e.Number("radius")), 64))
				l.Core = l.Cone
			}
		}
		if l.IsSun && l.Aim == (geom.Vec{}) {
			l.Aim = down
		}
		lamps = append(lamps, l)
	}
	return lamps
}

// shines reports whether the compiler takes an entity for a light. id's does so for any that has a strength.
func shines(game level.Game, e *level.Entity) bool {
	return classes.IsLight(e.Class()) || game == level.Quake && !e.IsWorld() && !e.HasGeometry() && cmp.Or(e.Number("light"), e.Number("_light")) != 0
}

var down = geom.Vec{2: -1}

var skyKeys = [...]string{"_sunlight", "_sunlight2", "_sunlight3"}

// skyOf returns those of the sun and the two halves of the sky that a world has.
func skyOf(world *level.Entity) (lamps []Lamp) {
	for i, key := range skyKeys {
		l := Lamp{Entity: world, Fade: 1, Strength: min(world.Number(key), greatest), Colour: ColourOf(world, key+"_color"), AngleScale: angleScaleOf(world)}
		l.Half = [...]int{0, 1, -1}[i]
		if l.Half == 0 {
			l.IsSun, l.Spread = true, min(max(world.Number("_sunlight_penumbra"), 0), 90)
			l.Aim = cmp.Or(mangleOf(world, "_sunlight_mangle"), mangleOf(world, "_sun_mangle"), mangleOf(world, "_sun_angle"), down)
		}
		if l.Strength > 0 {
			lamps = append(lamps, l)
		}
	}
	return lamps
}

func angleScaleOf(e *level.Entity) float64 {
	if stated, ok := decimal.Prefix(e.Value("_anglescale")); ok && stated >= 0 {
		return min(stated, 1)
	}
	return defaultAngleScale
}

func read(game level.Game, e *level.Entity) Lamp {
	l := Lamp{Entity: e, Colour: ColourOf(e, "_color"), Aim: mangleOf(e, "mangle"), Fade: 1, IsSun: e.Number("_sun") != 0}
	l.Style, l.Surface, l.AngleScale = StyleOf(e), e.Value("_surface"), angleScaleOf(e)
	l.Strength = cmp.Or(e.Number("light"), e.Number("_light"))
	if e.Value("light")+e.Value("_light") == "" {
		l.Strength = defaultStrength
	}
	l.Spread = min(max(e.Number("_deviance"), 0), greatest)
	if e.Number("_sunlight2") != 0 {
		l.Half = 1
	} else if e.Number("_sunlight3") != 0 {
		l.Half = -1
	}
	l.Cone = cmp.Or(math.Abs(e.Number("angle")), defaultCone)
	l.Core = cmp.Or(math.Abs(e.Number("_softangle")), l.Cone)
	// Either key can be a colour, with or without a strength after it.
	if numbers, _ := decimal.List(cmp.Or(e.Value("light"), e.Value("_light"))); len(numbers) >= 3 {
		l.Strength = max(numbers[0], numbers[1], numbers[2], 1)
		l.Colour = clamp(geom.Vec(numbers[:3]).Mul(1 / l.Strength))
		if len(numbers) > 3 {
			l.Strength *= numbers[3] / 255
		}
	}
	if wait := e.Number("wait"); wait > 1/greatest {
		l.Fade = min(wait, greatest)
	}
	switch delay := e.Number("delay"); {
	case game == level.Quake3, game == level.HalfLife, game == level.Source:
		l.Falloff = InverseSquare
	case game == level.Doom3:
		if radius, ok := e.Vector("light_radius"); ok {
			l.Strength = max(radius[0], radius[1], radius[2])
		}
	case delay >= 0 && delay <= float64(SoftInverseSquare):
		l.Falloff = Falloff(delay)
	}
	if class := e.Class(); class == "light_spot" || class == "light_environment" {
		l.aimAsValve(game, e)
	}
	l.Strength = min(max(l.Strength, -greatest), greatest)
	if reach := e.Number("_falloff"); reach > 1/greatest && l.Falloff == Linear && l.Strength != 0 {
		l.Fade = max(math.Abs(l.Strength)/reach, 1/greatest)
	}
	return l
}

// aimAsValve reads the keys of Half-Life and Source, whose cones are given by half their width.
func (l *Lamp) aimAsValve(game level.Game, e *level.Entity) {
	angles, _ := e.Vector("angles")
	yaw := cmp.Or(e.Number("angle"), angles[1])
	pitch := cmp.Or(e.Number("pitch"), angles[0])
	switch yaw {
	case classes.AngleUp:
		pitch = 90
	case classes.AngleDown:
		pitch = -90
	}
	l.Aim, _, _ = geom.Axes(yaw, -pitch)
	inner, outer := "_cone", "_cone2"
	if game == level.Source {
		inner = "_inner_cone"
		outer = "_cone"
	}
	l.Cone = 2 * cmp.Or(math.Abs(e.Number(outer)), 45)
	l.Core, l.IsSun = 2*math.Abs(e.Number(inner)), e.Class() == "light_environment"
}

// mangleOf reads a direction given as yaw and upward pitch. It is zero if the key is not there.
func mangleOf(e *level.Entity, key string) (direction geom.Vec) {
	if mangle, ok := e.Vector(key); ok {
		direction, _, _ = geom.Axes(mangle[0], -mangle[1])
	}
	return direction
}

// ColourOf reads a colour that runs up to 1 or up to 255. It is white if the key is not there.
func ColourOf(e *level.Entity, key string) geom.Vec {
	colour, ok := e.Vector(key)
	if !ok {
		return geom.Vec{1, 1, 1}
	}
	if max(colour[0], colour[1], colour[2]) > 1 {
		colour = colour.Mul(1.0 / 255)
	}
	return clamp(colour)
}

func clamp(colour geom.Vec) geom.Vec {
	for k, x := range colour {
		colour[k] = min(max(x, 0), 1)
	}
	return colour
}
