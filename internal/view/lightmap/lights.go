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

// This file has the points from which light comes, and picks those that bear on a place.

// light is a lamp, or one of several that share its light.
type light struct {
	*lightdef.Light
	// Origin and Aim are a little aside from the lamp's.
	Origin, Aim        geom.Vec
	colour             RGB // times its share
	style              int
	cosOuter, cosInner float64 // cosines
}

const (
	// minStrength is the strength below which a light is left out.
	minStrength = 0.5
	// maxLightsPerTile is how many may shine on one part of a face. The strongest are taken.
	maxLightsPerTile = 512
	// maxCandidates is how many are compared for that. Of more, those nearby are.
	maxCandidates = 4096
	// maxSoftLights is the number of sources from which a lamp no longer becomes several.
	maxSoftLights = 100_000
)

// addLightDef takes a lamp in, as several if it is to cast soft shadows.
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
		if jitter := scene.SphereDirection(i, count); l.IsSun {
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

// nudgeOutOfSolid moves a light that is on a wall, or barely in it, off it.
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

// infiniteReach is a reach that nothing is beyond.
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

// candidates returns the sources that may reach a box. If those are a crowd it returns some nearby, so that the work has a bound.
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

// selectLights returns those that may reach the sites, in order.
func (w *bakeWorker) selectLights(plane geom.Plane) []int {
	box := geom.EmptyBox()
	for i := range w.samples {
		if s := &w.samples[i]; s.isUsed {
			box = box.Union(geom.Box{Min: s.pos, Max: s.pos})
		}
	}
	type candidate struct {
		source   int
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
		lights[i] = found[i].source
	}
	slices.Sort(lights)
	return lights
}

// maxStrengthIn returns the most that a source can brighten or darken a point of a box.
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

// strengthAt returns what a source gives a site if nothing is in the way.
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
