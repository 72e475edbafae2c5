package lightdef

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
)

// This file reads lights from the keys of entities.

const (
	defaultIntensity  = 300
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
	game := m.Profile()
	origins := map[string]geom.Vec{}
	dark := DarkStyles(m)
	for _, e := range m.Entities {
		name := game.FoldName(e.Value("targetname"))
		if _, seen := origins[name]; !seen && name != "" {
			origins[name], _ = e.Vector("origin")
		}
		if emitsLight(&game.Lights, e) {
			count++
		}
	}
	lights := make([]Light, 0, count)
	for _, e := range m.Entities {
		origin, placed := e.Vector("origin")
		if e.IsWorld() {
			lights = append(lights, skyLights(e)...)
		}
		if !emitsLight(&game.Lights, e) || !placed || e.Hidden {
			continue
		}
		l := readLight(&game.Lights, e)
		l.Origin = origin
		l.StartsOff = dark[l.Style]
		if aim, aimed := origins[game.FoldName(e.Value("target"))]; aimed && classes.IsLight(e.Class()) {
			l.Direction = cmp.Or(geom.Unit(aim.Sub(origin)), l.Direction)
			if game.Lights.ConeByRadius {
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
func emitsLight(rules *profile.Lights, e *level.Entity) bool {
	if classes.IsLight(e.Class()) {
		return !rules.NoLights.Has(e.Class())
	}
	return rules.AnyEntityShines && !e.IsWorld() && !e.HasGeometry() && Number(e, "light") != 0
}

var down = geom.Vec{2: -1}

// skyKeys holds, for each light that worldspawn can define, the names of its intensity, its colour and its direction.
var skyKeys = [...]struct {
	intensity, colour, mangle []string
	hemisphere                int
}{
	{
		intensity: []string{"sunlight", "sun_light"},
		colour:    []string{"sunlight_color", "sun_color"},
		mangle:    []string{"sunlight_mangle", "sun_mangle", "sun_angle"},
	},
	{intensity: []string{"sun2"}, colour: []string{"sun2_color"}, mangle: []string{"sun2_mangle"}},
	{intensity: []string{"sunlight2"}, colour: []string{"sunlight2_color", "sunlight_color2"}, hemisphere: 1},
	{intensity: []string{"sunlight3"}, colour: []string{"sunlight3_color", "sunlight_color3"}, hemisphere: -1},
}

// skyLights returns the lights that worldspawn defines: any of the two suns and the sky's two hemispheres.
func skyLights(world *level.Entity) (lights []Light) {
	for _, keys := range skyKeys {
		l := Light{
			Entity:     world,
			Fade:       1,
			Intensity:  min(Number(world, keys.intensity...), maxValue),
			Colour:     ColourOf(world, keys.colour...),
			AngleScale: angleScaleOf(world),
			Hemisphere: keys.hemisphere,
		}
		if l.Hemisphere == 0 {
			l.IsSun = true
			l.Spread = min(max(Number(world, "sunlight_penumbra"), 0), 90)
			l.Direction = cmp.Or(mangleOf(world, keys.mangle...), down)
		}
		if l.Intensity > 0 {
			lights = append(lights, l)
		}
	}
	return lights
}

// Value returns the first value that an entity has under any of the names of a light compiler's key. The compilers
// take each name with or without a leading "_".
func Value(e *level.Entity, names ...string) string {
	for _, name := range names {
		if value := cmp.Or(e.Value(name), e.Value("_"+name)); value != "" {
			return value
		}
	}
	return ""
}

// Number is [Value] as the compilers read numbers.
func Number(e *level.Entity, names ...string) float64 {
	number, _ := decimal.ParsePrefix(Value(e, names...))
	return number
}

func angleScaleOf(e *level.Entity) float64 {
	if stated, ok := decimal.ParsePrefix(Value(e, "anglescale", "anglesense")); ok && stated >= 0 {
		return min(stated, 1)
	}
	return defaultAngleScale
}

func readLight(rules *profile.Lights, e *level.Entity) Light {
	l := Light{
		Entity:     e,
		Colour:     ColourOf(e, "color"),
		Direction:  mangleOf(e, "mangle"),
		Fade:       1,
		IsSun:      Number(e, "sun") != 0,
		Style:      StyleOf(e),
		Surface:    e.Value("_surface"),
		AngleScale: angleScaleOf(e),
	}
	l.Intensity = Number(e, "light")
	if Value(e, "light") == "" {
		l.Intensity = defaultIntensity
	}
	l.Spread = min(max(Number(e, "deviance"), 0), maxValue)
	if Number(e, "sunlight2") != 0 {
		l.Hemisphere = 1
	} else if Number(e, "sunlight3") != 0 {
		l.Hemisphere = -1
	}
	// The key "_cone" is half the width, and "angle" all of it.
	l.Cone = cmp.Or(2*math.Abs(Number(e, "cone")), math.Abs(e.Number("angle")), rules.DefaultCone)
	l.InnerCone = cmp.Or(math.Abs(Number(e, "softangle")), l.Cone)
	// Either key can be a colour, with or without an intensity after the colour.
	if numbers, _ := decimal.ParseList(Value(e, "light")); len(numbers) >= 3 {
		l.Intensity = max(numbers[0], numbers[1], numbers[2], 1)
		l.Colour = clamp(geom.Vec(numbers[:3]).Mul(1 / l.Intensity))
		if len(numbers) > 3 {
			l.Intensity *= numbers[3] / 255
		}
	}
	if wait := Number(e, "wait"); wait > 1/maxValue {
		l.Fade = min(wait, maxValue)
	}
	switch delay := falloffOf(e); {
	case rules.Falloff == profile.InverseSquare:
		l.Falloff = InverseSquare
	case rules.Falloff == profile.ByRadius:
		if radius, ok := e.Vector("light_radius"); ok {
			l.Intensity = max(radius[0], radius[1], radius[2])
		}
	case delay >= 0 && delay <= float64(SoftInverseSquare):
		l.Falloff = Falloff(delay)
	}
	if class := e.Class(); class == "light_spot" || class == "light_environment" {
		l.readAimedSpot(rules, e)
	}
	l.Intensity = min(max(l.Intensity, -maxValue), maxValue)
	if distance := Number(e, "falloff"); distance > 1/maxValue && l.Falloff == Linear && l.Intensity != 0 {
		l.Fade = max(math.Abs(l.Intensity)/distance, 1/maxValue)
	}
	return l
}

// readAimedSpot reads a light whose angles give its direction, and whose keys give half the widths of its cones.
func (l *Light) readAimedSpot(rules *profile.Lights, e *level.Entity) {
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
	l.Cone = cmp.Or(2*math.Abs(Number(e, "cone")), rules.DefaultCone)
	l.InnerCone = l.Cone
	if rules.OuterConeKey != "" {
		l.Cone = 2 * cmp.Or(math.Abs(e.Number(rules.OuterConeKey)), 45)
		l.InnerCone = 2 * math.Abs(e.Number(rules.InnerConeKey))
	}
	l.IsSun = e.Class() == "light_environment"
}

// falloffNames are the words that "delay" may have in place of the numbers of [Falloff].
var falloffNames = []string{"linear", "inverse", "inverse2", "infinite", "localmin", "inverse2a"}

func falloffOf(e *level.Entity) float64 {
	if i := slices.Index(falloffNames, Value(e, "delay")); i >= 0 {
		return float64(i)
	}
	return Number(e, "delay")
}

// mangleOf reads a direction given as yaw and upward pitch. The direction is zero if the key is missing.
func mangleOf(e *level.Entity, names ...string) (direction geom.Vec) {
	if mangle, ok := level.ParseVector(Value(e, names...)); ok {
		direction, _, _ = geom.Axes(mangle[0], -mangle[1])
	}
	return direction
}

// ColourOf reads a colour whose channels run up to 1 or up to 255. The colour is white if the key is missing.
func ColourOf(e *level.Entity, names ...string) geom.Vec {
	colour, ok := level.ParseVector(Value(e, names...))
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
