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

// source is a lamp, or one of several that share its light.
type source struct {
	*lightdef.Light
	// Origin and Aim are a little aside from the lamp's.
	Origin, Aim geom.Vec
	colour      RGB // times its share
	style       int
	cone, core  float64 // cosines
}

const (
	// faintest is the strength below which a light is left out.
	faintest = 0.5
	// mostSources is how many may shine on one part of a face. The strongest are taken.
	mostSources = 512
	// mostWeighed is how many are compared for that. Of more, those nearby are.
	mostWeighed = 4096
	// mostSoftened is the number of sources from which a lamp no longer becomes several.
	mostSoftened = 100_000
)

// add takes a lamp in, as several if it is to cast soft shadows.
func (b *Baker) add(l *lightdef.Light, style int) {
	count, spread := 1, 0.0
	if l.Spread > 0 && len(b.sources) < mostSoftened {
		count = 10
		spread = l.Spread
	}
	for i := range count {
		s := source{Light: l, Aim: l.Direction, colour: rgb(l.Colour, 1/float64(count)), style: style}
		_, s.cone = geom.SinCos(min(l.Cone, 360) / 2)
		_, s.core = geom.SinCos(min(l.InnerCone, l.Cone, 360) / 2)
		if aside := scene.Spread(i, count); l.IsSun {
			sin, _ := geom.SinCos(spread)
			s.Aim = geom.Unit(l.Direction.Add(aside.Mul(0.9 * sin)))
		} else {
			s.Origin = b.freed(l.Origin.Add(aside.Mul(spread)))
		}
		if s.Origin.Len() < scene.Farthest {
			b.sources = append(b.sources, s)
		}
	}
}

// freed moves a light that is on a wall, or barely in it, off it.
func (b *Baker) freed(origin geom.Vec) geom.Vec {
	const nudge = 2
	for i := 0; i < 6 && b.solids.Hold(origin); i++ {
		moved := origin
		moved[i/2] += nudge * float64(1-i%2*2)
		if !b.solids.Hold(moved) {
			return moved
		}
	}
	return origin
}

// everywhere is a reach that nothing is beyond.
const everywhere = 4 * scene.Farthest

func (b *Baker) indexSources() {
	index := func(reachOf func(*source) float64) *geom.BVH {
		boxes := make([]geom.Box, len(b.sources))
		for i := range b.sources {
			reach := float64(everywhere)
			if l := &b.sources[i]; !l.IsSun {
				reach = min(reachOf(l), reach)
			}
			boxes[i] = geom.BoxAround(b.sources[i].Origin).Grown(geom.Vec{reach, reach, reach})
		}
		return geom.NewBVH(boxes)
	}
	b.index = index(func(l *source) float64 { return l.DistanceAt(faintest) })
	b.origins = sync.OnceValue(func() *geom.BVH { return index(func(*source) float64 { return 0 }) })
}

// candidates returns the sources that may reach a box. If those are a crowd it returns some nearby, so that the work has a bound.
func (b *Baker) candidates(box geom.Box, most int) (found []int) {
	search := func(index *geom.BVH, box geom.Box) (isCrowd bool) {
		found = found[:0]
		return index.AnyTouching(box, func(i int) bool {
			found = append(found, i)
			return len(found) == most
		})
	}
	if search(b.index, box) {
		for reach := 16.0; reach < 2*everywhere; reach *= 1.5 {
			search(b.origins(), box.Grown(geom.Vec{reach, reach, reach}))
			if len(found) >= most/4 {
				break
			}
		}
	}
	return found
}

// sourcesFor returns those that may reach the sites, in order.
func (o *oven) sourcesFor(plane geom.Plane) []int {
	box := geom.EmptyBox()
	for i := range o.sites {
		if s := &o.sites[i]; s.isUsed {
			box = box.Union(geom.Box{Min: s.at, Max: s.at})
		}
	}
	type weighed struct {
		source   int
		strength float64
	}
	var found []weighed
	for _, i := range o.candidates(box, mostWeighed) {
		if l := &o.sources[i]; l.IsSun || plane.Distance(l.Origin) > 0.01 {
			if strength := l.mostIn(&box); strength >= faintest {
				found = append(found, weighed{i, strength})
			}
		}
	}
	if len(found) > mostSources {
		slices.SortFunc(found, func(a, b weighed) int { return cmp.Compare(b.strength, a.strength) })
	}
	sources := make([]int, min(len(found), mostSources))
	for i := range sources {
		sources[i] = found[i].source
	}
	slices.Sort(sources)
	return sources
}

// mostIn returns the most that a source can brighten or darken a point of a box.
func (l *source) mostIn(box *geom.Box) float64 {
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
func (l *source) strengthAt(s *site) float64 {
	n := &s.normal
	if l.IsSun {
		if cos := -(l.Aim[0]*n[0] + l.Aim[1]*n[1] + l.Aim[2]*n[2]); cos > 1e-3 {
			return l.Intensity * (1 - l.AngleScale + l.AngleScale*cos)
		}
		return 0
	}
	x := l.Origin[0] - s.at[0]
	y := l.Origin[1] - s.at[1]
	z := l.Origin[2] - s.at[2]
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
	case cos < l.cone:
		return 0
	case cos < l.core:
		return strength * (cos - l.cone) / (l.core - l.cone)
	}
	return strength
}
