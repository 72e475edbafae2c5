package render

import (
	"cmp"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

const (
	defaultStrength = 300
	defaultCone     = 40 // a spotlight's full width, in degrees
	// greatest bounds a light's numbers, and so keeps the sums finite.
	greatest = 1e6
)

// light is a point light as id's compiler has it: its strength is also its reach.
type light struct {
	origin, colour geom.Vec
	strength, fade float64 // fade is the strength lost in each unit
	aim            geom.Vec
	cone           float64 // the cosine of half a spotlight's width, or -1
}

// sun is a parallel light that comes in through the sky.
type sun struct {
	toward geom.Vec
	colour geom.Vec // times its strength
}

// lights are those of a map that are on.
type lights struct {
	all   []light
	index *geom.BVH
	suns  []sun
	// some tells whether the map has any, on or off. Otherwise it is only shaded.
	some bool
}

func gatherLights(m *level.Map) (found lights) {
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
	var boxes []geom.Box
	for _, e := range m.Entities {
		origin, placed := e.Vector("origin")
		if !classes.IsLight(e.Class()) || !placed || e.Hidden {
			continue
		}
		found.some = true
		l := newLight(e, origin)
		if l.strength <= 0 || classes.IsSwitched(e) && dark[e.Value("targetname")] {
			continue
		}
		if aim, aimed := origins[e.Value("target")]; aimed && aim != origin {
			l.aim = aim.Sub(origin).Normalize()
		}
		if l.aim != (geom.Vec{}) {
			_, l.cone = geom.SinCos(cmp.Or(e.Number("angle"), defaultCone) / 2)
		}
		reach := l.strength / l.fade
		found.all, boxes = append(found.all, l), append(boxes, geom.BoxAround(origin).Grown(geom.Vec{reach, reach, reach}))
	}
	if world := m.World(); world != nil {
		found.suns = sunsOf(world)
	}
	found.index, found.some = geom.NewBVH(boxes), found.some || len(found.suns) > 0
	return found
}

func newLight(e *level.Entity, origin geom.Vec) light {
	l := light{origin: origin, colour: colourOf(e, "_color"), aim: mangleOf(e, "mangle"), fade: 1, cone: -1}
	l.strength = min(cmp.Or(e.Number("light"), e.Number("_light"), defaultStrength), greatest)
	if wait := e.Number("wait"); wait > 1/greatest {
		l.fade = wait
	}
	return l
}

// sunsOf returns the world's sun, and a few more that share the light of its sky.
func sunsOf(world *level.Entity) (suns []sun) {
	const skySuns, skyPitch = 3, -55
	if strength := min(world.Number("_sunlight"), greatest); strength > 0 {
		travel := cmp.Or(mangleOf(world, "_sunlight_mangle"), mangleOf(world, "_sun_mangle"), mangleOf(world, "_sun_angle"), geom.Vec{2: -1})
		suns = append(suns, sun{travel.Mul(-1), colourOf(world, "_sunlight_color").Mul(strength)})
	}
	if strength := min(world.Number("_sunlight2"), greatest); strength > 0 {
		for i := range skySuns {
			toward, _, _ := geom.Axes((float64(i)+0.3)*360/skySuns, skyPitch)
			suns = append(suns, sun{toward, colourOf(world, "_sunlight2_color").Mul(strength / skySuns)})
		}
	}
	return suns
}

// mangleOf reads a direction given as yaw and upward pitch. It is zero if the key is not there.
func mangleOf(e *level.Entity, key string) (direction geom.Vec) {
	if mangle, ok := e.Vector(key); ok {
		direction, _, _ = geom.Axes(mangle[0], -mangle[1])
	}
	return direction
}

// colourOf reads a colour that runs up to 1 or up to 255. It is white if the key is not there.
func colourOf(e *level.Entity, key string) geom.Vec {
	colour, ok := e.Vector(key)
	if !ok {
		return white
	}
	if max(colour[0], colour[1], colour[2]) > 1 {
		colour = colour.Mul(1.0 / 255)
	}
	for k, x := range colour {
		colour[k] = min(max(x, 0), 1)
	}
	return colour
}
