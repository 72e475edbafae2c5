package lightmap

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// This file holds the point lights and suns, and selects the lights that reach a tile.

// light is a point light or a sun. A definition with soft shadows becomes several, which share its intensity.
type light struct {
	*lightdef.Light
	// Origin and Aim are the definition's origin and direction, jittered for soft shadows.
	Origin, Aim        geom.Vec
	colour             RGB     // scaled by this light's share of the definition
	style              int     // an index into [Baker.Styles]
	cosOuter, cosInner float64 // the cosines of half the angles of a spotlight's cones
}

const (
	// minStrength is the strength below which a light is left out.
	minStrength = 0.5
	// maxLightsPerTile limits the lights on one tile. The strongest lights are taken.
	maxLightsPerTile = 512
	// maxCandidates limits the lights whose strength on a tile is compared. If more reach it, nearby lights are
	// compared.
	maxCandidates = 4096
	// maxSoftLights is the number of lights after which a definition is no longer split for soft shadows.
	maxSoftLights = 100_000
)

// addLightDef adds the light of a definition, or several jittered lights if it casts soft shadows.
func (b *Baker) addLightDef(l *lightdef.Light, style int) {
	count, spread := 1, 0.0
	if l.Spread > 0 && len(b.lights) < maxSoftLights {
		count = 10
		spread = l.Spread
	}
	for i := range count {
		s := light{Light: l, Aim: l.Direction, colour: rgb(l.Colour, 1/float64(count)), style: style}
		_, s.cosOuter = geom.SinCos(min(l.Cone, 360) / 2)
		_, s.cosInner = geom.SinCos(min(l.InnerCone, l.Cone, 360) / 2)
		jitter := scene.SphereDirection(i, count)
		if l.IsSun {
			sin, _ := geom.SinCos(spread)
			s.Aim = geom.Unit(l.Direction.Add(jitter.Mul(0.9 * sin)))
		} else {
			s.Origin = b.nudgeOutOfSolid(l.Origin.Add(jitter.Mul(spread)))
		}
		if s.Origin.Len() < scene.MaxCoord {
			b.lights = append(b.lights, s)
		}
	}
}

// nudgeOutOfSolid moves a light's origin off a wall that it is on, or barely inside.
func (b *Baker) nudgeOutOfSolid(origin geom.Vec) geom.Vec {
	const nudge = 2
	for i := 0; i < 6 && b.solids.Contains(origin); i++ {
		moved := origin
		moved[i/2] += nudge * float64(1-i%2*2)
		if !b.solids.Contains(moved) {
			return moved
		}
	}
	return origin
}

// infiniteReach is a distance that covers any level.
const infiniteReach = 4 * scene.MaxCoord

func (b *Baker) indexLights() {
	index := func(reachOf func(*light) float64) *geom.BVH {
		boxes := make([]geom.Box, len(b.lights))
		for i := range b.lights {
			reach := float64(infiniteReach)
			if l := &b.lights[i]; !l.IsSun {
				reach = min(reachOf(l), reach)
			}
			boxes[i] = geom.BoxAround(b.lights[i].Origin).Grown(geom.Vec{reach, reach, reach})
		}
		return geom.NewBVH(boxes)
	}
	b.reachIndex = index(func(l *light) float64 { return l.DistanceAt(minStrength) })
	b.originIndex = sync.OnceValue(func() *geom.BVH { return index(func(*light) float64 { return 0 }) })
}

// candidates returns the indices of the lights that may reach a box. If there are as many as the limit, it returns
// some lights near the box instead, so that the work is bounded.
func (b *Baker) candidates(box geom.Box, limit int) (found []int) {
	search := func(index *geom.BVH, box geom.Box) (isFull bool) {
		found = found[:0]
		return index.AnyTouching(box, func(i int) bool {
			found = append(found, i)
			return len(found) == limit
		})
	}
	if search(b.reachIndex, box) {
		for reach := 16.0; reach < 2*infiniteReach; reach *= 1.5 {
			search(b.originIndex(), box.Grown(geom.Vec{reach, reach, reach}))
			if len(found) >= limit/4 {
				break
			}
		}
	}
	return found
}

// selectLights returns the indices of the lights that may reach the worker's samples, in increasing order.
func (w *bakeWorker) selectLights(plane geom.Plane) []int {
	box := geom.EmptyBox()
	for i := range w.samples {
		if s := &w.samples[i]; s.isUsed {
			box = box.Union(geom.Box{Min: s.pos, Max: s.pos})
		}
	}
	type candidate struct {
		index    int
		strength float64
	}
	var found []candidate
	for _, i := range w.candidates(box, maxCandidates) {
		if l := &w.lights[i]; l.IsSun || plane.Distance(l.Origin) > 0.01 {
			if strength := l.maxStrengthIn(&box); strength >= minStrength {
				found = append(found, candidate{i, strength})
			}
		}
	}
	if len(found) > maxLightsPerTile {
		slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(b.strength, a.strength) })
	}
	lights := make([]int, min(len(found), maxLightsPerTile))
	for i := range lights {
		lights[i] = found[i].index
	}
	slices.Sort(lights)
	return lights
}

// maxStrengthIn returns the most that the light can brighten or darken a point in a box.
func (l *light) maxStrengthIn(box *geom.Box) float64 {
	if l.IsSun {
		return math.Inf(1)
	}
	distance := 0.0
	for k, x := range l.Origin {
		gap := max(box.Min[k]-x, x-box.Max[k], 0)
		distance += gap * gap
	}
	return math.Abs(l.At(math.Sqrt(distance) + 1e-3))
}

// strengthAt returns what the light gives a sample if nothing is in the way.
func (l *light) strengthAt(s *sample) float64 {
	n := &s.normal
	if l.IsSun {
		if cos := -(l.Aim[0]*n[0] + l.Aim[1]*n[1] + l.Aim[2]*n[2]); cos > 1e-3 {
			return l.Intensity * (1 - l.AngleScale + l.AngleScale*cos)
		}
		return 0
	}
	x := l.Origin[0] - s.pos[0]
	y := l.Origin[1] - s.pos[1]
	z := l.Origin[2] - s.pos[2]
	distance := math.Sqrt(x*x+y*y+z*z) + 1e-3
	strength := l.At(distance)
	if strength == 0 || l.Falloff == lightdef.LocalMin {
		return strength
	}
	if cos := (x*n[0] + y*n[1] + z*n[2]) / distance; cos > 0 {
		strength *= 1 - l.AngleScale + l.AngleScale*cos
	} else {
		strength *= 1 - l.AngleScale
	}
	if !l.IsSpot() {
		return strength
	}
	switch cos := -(x*l.Aim[0] + y*l.Aim[1] + z*l.Aim[2]) / distance; {
	case cos < l.cosOuter:
		return 0
	case cos < l.cosInner:
		return strength * (cos - l.cosOuter) / (l.cosInner - l.cosOuter)
	}
	return strength
}
