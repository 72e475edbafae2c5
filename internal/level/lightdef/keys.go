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

// This file reads lights from the keys of entities.

const (
	defaultIntensity  = 300
	defaultCone       = 40
	defaultAngleScale = 0.5
	// maxValue bounds a light's numbers, and so keeps sums finite.
	maxValue = 1e6
)

// Gather returns the map's point lights, spotlights and suns, in the order of their entities.
func Gather(m *level.Map) []Light {
	return slices.DeleteFunc(GatherAll(m), func(l Light) bool { return l.Surface != "" || l.Hemisphere != 0 })
}

// GatherAll is [Gather] plus the surface lights and the sky's hemisphere lights.
func GatherAll(m *level.Map) []Light {
	count := len(skyKeys)
	origins := map[string]geom.Vec{}
	dark := map[Style]bool{}
	for _, e := range m.Entities {
		name := e.Value("targetname")
		if _, seen := origins[name]; !seen && name != "" {
			origins[name], _ = e.Vector("origin")
		}
		if emitsLight(m.Game, e) {
			count++
		}
		// Lights of one style share a switch, and the last light in the file sets its initial state.
		if classes.IsSwitched(e) {
			dark[StyleOf(e)] = e.SpawnFlags()&classes.StartOff != 0
		}
	}
	lights := make([]Light, 0, count)
	for _, e := range m.Entities {
		origin, placed := e.Vector("origin")
		if e.IsWorld() {
			lights = append(lights, skyLights(e)...)
		}
		if !emitsLight(m.Game, e) || !placed || e.Hidden {
			continue
		}
		l := readLight(m.Game, e)
		l.Origin = origin
		l.StartsOff = dark[l.Style]
		if aim, aimed := origins[e.Value("target")]; aimed && classes.IsLight(e.Class()) {
			l.Direction = cmp.Or(geom.Unit(aim.Sub(origin)), l.Direction)
			if m.Game == level.Quake3 {
				// Quake 3's spotlights are given by their radius at the target.
				l.Cone = 2 * geom.Bearing(aim.Sub(origin).Len(), cmp.Or(math.Abs(e.Number("radius")), 64))
				l.InnerCone = l.Cone
			}
		}
		if l.IsSun && l.Direction == (geom.Vec{}) {
			l.Direction = down
		}
		lights = append(lights, l)
	}
	return lights
}

// emitsLight reports whether the compiler takes an entity for a light. id's compiler does so for any point
// entity that has an intensity.
func emitsLight(game level.Game, e *level.Entity) bool {
	if classes.IsLight(e.Class()) {
		return true
	}
	return game == level.Quake && !e.IsWorld() && !e.HasGeometry() && cmp.Or(e.Number("light"), e.Number("_light")) != 0
}

var down = geom.Vec{2: -1}

var skyKeys = [...]string{"_sunlight", "_sunlight2", "_sunlight3"}

// skyLights returns the lights that worldspawn defines: any of the sun and the sky's two hemispheres.
func skyLights(world *level.Entity) (lights []Light) {
	for i, key := range skyKeys {
		l := Light{
			Entity:     world,
			Fade:       1,
			Intensity:  min(world.Number(key), maxValue),
			Colour:     ColourOf(world, key+"_color"),
			AngleScale: angleScaleOf(world),
		}
		l.Hemisphere = [...]int{0, 1, -1}[i]
		if l.Hemisphere == 0 {
			l.IsSun = true
			l.Spread = min(max(world.Number("_sunlight_penumbra"), 0), 90)
			l.Direction = cmp.Or(
				mangleOf(world, "_sunlight_mangle"), mangleOf(world, "_sun_mangle"), mangleOf(world, "_sun_angle"), down)
		}
		if l.Intensity > 0 {
			lights = append(lights, l)
		}
	}
	return lights
}

func angleScaleOf(e *level.Entity) float64 {
	if stated, ok := decimal.ParsePrefix(e.Value("_anglescale")); ok && stated >= 0 {
		return min(stated, 1)
	}
	return defaultAngleScale
}

func readLight(game level.Game, e *level.Entity) Light {
	l := Light{
		Entity:     e,
		Colour:     ColourOf(e, "_color"),
		Direction:  mangleOf(e, "mangle"),
		Fade:       1,
		IsSun:      e.Number("_sun") != 0,
		Style:      StyleOf(e),
		Surface:    e.Value("_surface"),
		AngleScale: angleScaleOf(e),
	}
	l.Intensity = cmp.Or(e.Number("light"), e.Number("_light"))
	if e.Value("light")+e.Value("_light") == "" {
		l.Intensity = defaultIntensity
	}
	l.Spread = min(max(e.Number("_deviance"), 0), maxValue)
	if e.Number("_sunlight2") != 0 {
		l.Hemisphere = 1
	} else if e.Number("_sunlight3") != 0 {
		l.Hemisphere = -1
	}
	l.Cone = cmp.Or(math.Abs(e.Number("angle")), defaultCone)
	l.InnerCone = cmp.Or(math.Abs(e.Number("_softangle")), l.Cone)
	// Either key can be a colour, with or without an intensity after the colour.
	if numbers, _ := decimal.ParseList(cmp.Or(e.Value("light"), e.Value("_light"))); len(numbers) >= 3 {
		l.Intensity = max(numbers[0], numbers[1], numbers[2], 1)
		l.Colour = clamp(geom.Vec(numbers[:3]).Mul(1 / l.Intensity))
		if len(numbers) > 3 {
			l.Intensity *= numbers[3] / 255
		}
	}
	if wait := e.Number("wait"); wait > 1/maxValue {
		l.Fade = min(wait, maxValue)
	}
	switch delay := e.Number("delay"); {
	case game == level.Quake3, game == level.HalfLife, game == level.Source:
		l.Falloff = InverseSquare
	case game == level.Doom3:
		if radius, ok := e.Vector("light_radius"); ok {
			l.Intensity = max(radius[0], radius[1], radius[2])
		}
	case delay >= 0 && delay <= float64(SoftInverseSquare):
		l.Falloff = Falloff(delay)
	}
	if class := e.Class(); class == "light_spot" || class == "light_environment" {
		l.readValveSpot(game, e)
	}
	l.Intensity = min(max(l.Intensity, -maxValue), maxValue)
	if distance := e.Number("_falloff"); distance > 1/maxValue && l.Falloff == Linear && l.Intensity != 0 {
		l.Fade = max(math.Abs(l.Intensity)/distance, 1/maxValue)
	}
	return l
}

// readValveSpot reads the direction and cones of a Half-Life or Source light, whose keys give half a cone's width.
func (l *Light) readValveSpot(game level.Game, e *level.Entity) {
	angles, _ := e.Vector("angles")
	yaw := cmp.Or(e.Number("angle"), angles[1])
	pitch := cmp.Or(e.Number("pitch"), angles[0])
	switch yaw {
	case classes.AngleUp:
		pitch = 90
	case classes.AngleDown:
		pitch = -90
	}
	l.Direction, _, _ = geom.Axes(yaw, -pitch)
	inner, outer := "_cone", "_cone2"
	if game == level.Source {
		inner = "_inner_cone"
		outer = "_cone"
	}
	l.Cone = 2 * cmp.Or(math.Abs(e.Number(outer)), 45)
	l.InnerCone = 2 * math.Abs(e.Number(inner))
	l.IsSun = e.Class() == "light_environment"
}

// mangleOf reads a direction given as yaw and upward pitch. The direction is zero if the key is missing.
func mangleOf(e *level.Entity, key string) (direction geom.Vec) {
	if mangle, ok := e.Vector(key); ok {
		direction, _, _ = geom.Axes(mangle[0], -mangle[1])
	}
	return direction
}

// ColourOf reads a colour whose channels run up to 1 or up to 255. The colour is white if the key is missing.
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
