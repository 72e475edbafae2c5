// Package lamp reads a map's lights as its game's light compiler does, and gives
// them all in Quake's terms. Strengths are those of Quake's "light" key: a sum
// of [Full] shows a texture as it was painted.
package lamp

import (
	"cmp"
	"math"

	"mappipe/internal/classes"
	"mappipe/internal/decimal"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

const (
	// Full is the strength at which a surface shows its own colour.
	Full = 256
	// Near is the distance at which a light that does not fade linearly has its own strength.
	Near = 128

	defaultStrength = 300
	defaultCone     = 40
	// greatest bounds a light's numbers, and so keeps sums finite.
	greatest = 1e6
)

// Falloff is how a light weakens with distance. The values are those of the "delay" key.
type Falloff int

// The falloffs.
const (
	Linear Falloff = iota
	Inverse
	InverseSquare
	Constant
	Floor // raises what it reaches to its strength
	SoftInverseSquare
)

// Lamp is a point light, a spotlight or a sun.
type Lamp struct {
	Entity *level.Entity // the world, for its sun
	Origin geom.Vec
	Colour geom.Vec // from 0 to 1, as a screen shows it
	// Strength can be negative, which darkens.
	Strength float64
	Falloff  Falloff
	Fade     float64 // multiplies distances

	// Aim is the way that a spotlight or a sun shines, and zero for a point light.
	Aim geom.Vec
	// Cone is a spotlight's full width in degrees, and Core that of the part that does not fade.
	Cone, Core float64
	IsSun      bool
	StartsOff  bool
}

// IsSpot reports whether the lamp shines in a cone.
func (l *Lamp) IsSpot() bool { return l.Aim != geom.Vec{} && !l.IsSun }

// Reach returns the distance at which the light would end if its falloff were linear.
func (l *Lamp) Reach() float64 { return l.Strength / l.Fade }

// At returns the light's strength at a distance.
func (l *Lamp) At(distance float64) float64 {
	switch x := distance * l.Fade; l.Falloff {
	case Linear:
		return max(l.Strength-x, 0)
	case Inverse:
		return l.Strength * Near / x
	case InverseSquare:
		return l.Strength * Near * Near / (x * x)
	case SoftInverseSquare:
		return l.Strength * Near * Near / ((x + Near) * (x + Near))
	}
	return l.Strength
}

// Gather returns the map's lamps, in the order of their entities.
func Gather(m *level.Map) (lamps []Lamp) {
	origins, dark := map[string]geom.Vec{}, map[string]bool{}
	for _, e := range m.Entities {
		name := e.Value("targetname")
		if _, seen := origins[name]; !seen && name != "" {
			origins[name], _ = e.Vector("origin")
		}
		// Lights of one name share a switch, and the last one sets it.
		if classes.IsSwitched(e) {
			dark[name] = e.Flags()&classes.StartOff != 0
		}
	}
	for _, e := range m.Entities {
		origin, placed := e.Vector("origin")
		if e.IsWorld() && e.Number("_sunlight") > 0 {
			lamps = append(lamps, sunOf(e))
		}
		if !classes.IsLight(e.Class()) || !placed || e.Hidden || isTemplate(e) {
			continue
		}
		l := read(m.Game, e)
		l.Origin, l.StartsOff = origin, classes.IsSwitched(e) && dark[e.Value("targetname")]
		if aim, aimed := origins[e.Value("target")]; aimed {
			if l.Aim = cmp.Or(geom.Unit(aim.Sub(origin)), l.Aim); m.Game == level.Quake3 {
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

// isTemplate reports whether a light only says how some surfaces or the sky shine, wherever it stands.
func isTemplate(e *level.Entity) bool {
	return e.Value("_surface") != "" || e.Number("_sunlight2") != 0 || e.Number("_sunlight3") != 0
}

var down = geom.Vec{2: -1}

func sunOf(world *level.Entity) Lamp {
	return Lamp{
		Entity: world, IsSun: true, Fade: 1, Strength: min(world.Number("_sunlight"), greatest), Colour: ColourOf(world, "_sunlight_color"),
		Aim: cmp.Or(mangleOf(world, "_sunlight_mangle"), mangleOf(world, "_sun_mangle"), mangleOf(world, "_sun_angle"), down),
	}
}

func read(game level.Game, e *level.Entity) Lamp {
	l := Lamp{Entity: e, Colour: ColourOf(e, "_color"), Aim: mangleOf(e, "mangle"), Fade: 1, IsSun: e.Number("_sun") != 0}
	l.Strength = cmp.Or(e.Number("light"), e.Number("_light"), defaultStrength)
	l.Cone = cmp.Or(math.Abs(e.Number("angle")), defaultCone)
	l.Core = cmp.Or(math.Abs(e.Number("_softangle")), l.Cone)
	// Either key can be a colour, with or without a strength after it.
	if numbers, _ := decimal.List(cmp.Or(e.Value("light"), e.Value("_light"))); len(numbers) >= 3 {
		l.Strength = max(numbers[0], numbers[1], numbers[2], 1)
		if l.Colour = clamp(geom.Vec(numbers[:3]).Mul(1 / l.Strength)); len(numbers) > 3 {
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
	return l
}

// aimAsValve reads the keys of Half-Life and Source, whose cones are given by half their width.
func (l *Lamp) aimAsValve(game level.Game, e *level.Entity) {
	angles, _ := e.Vector("angles")
	yaw, pitch := cmp.Or(e.Number("angle"), angles[1]), cmp.Or(e.Number("pitch"), angles[0])
	switch yaw {
	case classes.AngleUp:
		pitch = 90
	case classes.AngleDown:
		pitch = -90
	}
	l.Aim, _, _ = geom.Axes(yaw, -pitch)
	inner, outer := "_cone", "_cone2"
	if game == level.Source {
		inner, outer = "_inner_cone", "_cone"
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
