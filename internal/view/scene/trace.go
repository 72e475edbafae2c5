package scene

import (
	"math"
	"strings"

	"mappipe/internal/base/geom"
)

// This file casts rays at solids.

// Solids are some that nothing passes through. They do not change, so goroutines can share them.
type Solids struct {
	all   []solid
	index *geom.BVH
}

func castsShadows(b *Body) bool {
	if stated := b.Number("_shadow"); stated != 0 && !b.IsWorld() {
		return stated > 0
	}
	return b.IsWorldGeometry() && !strings.Contains(b.Class(), "illusionary")
}

// ShadowCasters returns what casts shadows, as the light compiler has it.
func (s *Scene) ShadowCasters() *Solids { return s.shadowCasters() }

// Occluders returns all that blocks the view at a moment.
func (s *Scene) Occluders(frame *Frame) *Solids {
	return s.collectSolids(func(b *Body) bool { return !frame.Poses[b.Index].IsGone }, frame)
}

// boxBucket is a box whose ends along each axis are rounded, to between a quarter and a half of its length there.
type boxBucket [3]struct{ exponent, low, high int32 }

// maxSolidsPerBucket is how many solids of one place and size count. More would stop next to nothing, and every ray would have to try them.
const maxSolidsPerBucket = 64

func bucketOf(box geom.Box) (h boxBucket) {
	for k, length := range box.Size() {
		_, exponent := math.Frexp(length)
		cells := math.Ldexp(4, -exponent)
		h[k].exponent, h[k].low, h[k].high = int32(exponent), int32(math.Floor(box.Min[k]*cells)), int32(math.Floor(box.Max[k]*cells))
	}
	return h
}

func (s *Scene) collectSolids(includes func(*Body) bool, frame *Frame) *Solids {
	var found Solids
	var boxes []geom.Box
	bucketSizes := map[boxBucket]int{}
	for _, b := range s.Bodies {
		if len(b.solids) == 0 || !includes(b) {
			continue
		}
		for _, shape := range b.solids {
			if frame != nil {
				shape = shape.moved(frame.Poses[b.Index].Offset)
			}
			if shape.isTransparent {
				continue
			}
			bucket := bucketOf(shape.box)
			bucketSizes[bucket]++
			if bucketSizes[bucket] <= maxSolidsPerBucket {
				found.all = append(found.all, shape)
				boxes = append(boxes, shape.box)
			}
		}
	}
	found.index = geom.NewBVH(boxes)
	return &found
}

// Hit is where a ray meets a solid.
type Hit struct {
	Distance    float64
	Solid, Side int32
	Normal      geom.Vec
	IsSky       bool
}

// Trace returns the first solid that a ray enters within a distance, and whether there is one.
func (s *Solids) Trace(from, direction geom.Vec, limit float64) (hit Hit, found bool) {
	// Where a wall is flush with the sky, the wall is what is seen.
	const flush = 1e-3
	ray := geom.NewRay(from, direction)
	skyEnd := 0.0
	s.index.AlongRay(&ray, limit, func(i int) float64 {
		shape := &s.all[i]
		distance, side := ray.Enters(shape.planes, limit)
		if side < 0 {
			return limit
		}
		skyEnd = 0
		if shape.sky != nil && shape.sky[side] {
			skyEnd = flush
		}
		if distance+skyEnd <= limit {
			hit = Hit{distance, int32(i), int32(side), shape.planes[side].Normal, skyEnd > 0}
			found = true
			limit = distance + skyEnd
		}
		return limit
	})
	return hit, found
}

// SeesSky reports whether the first thing in a direction from a point is the sky.
func (s *Solids) SeesSky(from, direction geom.Vec) bool {
	hit, _ := s.Trace(from, direction, math.Inf(1))
	return hit.IsSky
}

// IsClear reports whether nothing lies between two points. Suspect, which starts at 0, is tried first, and is
// set to the solid that is in the way: next to a point in shadow it is usually the same one.
func (s *Solids) IsClear(from, to geom.Vec, lastOccluder *int32) bool {
	return s.isClearAlong(from, to.Sub(from), 1, lastOccluder)
}

// isClearAlong stops at any solid that the ray meets. To find the nearest it would have to try all of a heap.
func (s *Solids) isClearAlong(from, direction geom.Vec, limit float64, lastOccluder *int32) bool {
	if len(s.all) == 0 {
		return true
	}
	ray := geom.NewRay(from, direction)
	if _, side := ray.Enters(s.all[*lastOccluder].planes, limit); side >= 0 {
		return false
	}
	isClear := true
	s.index.AlongRay(&ray, limit, func(i int) float64 {
		if _, side := ray.Enters(s.all[i].planes, limit); side >= 0 {
			isClear, *lastOccluder = false, int32(i)
			return -1
		}
		return limit
	})
	return isClear
}

// Contains reports whether a point is in one of the solids, or on it.
func (s *Solids) Contains(p geom.Vec) bool {
	return s.index.AnyTouching(geom.Box{Min: p, Max: p}, func(i int) bool { return s.all[i].contains(p) })
}

// Openness returns the share of the directions from a point that meet nothing at all.
// Only those in front of a normal count, unless that is zero.
func (s *Solids) Openness(from, normal geom.Vec) float64 {
	const count = 48
	tried := 0
	free := 0
	lastOccluder := int32(0)
	for i := range count {
		if direction := SphereDirection(i, count); direction.Dot(normal) >= 0 {
			if s.isClearAlong(from, direction, math.Inf(1), &lastOccluder) {
				free++
			}
			tried++
		}
	}
	return float64(free) / float64(tried)
}

// SphereDirection returns one of some directions that lie evenly over the sphere, from the top down.
func SphereDirection(i, count int) geom.Vec {
	const goldenAngle = 137.50776405
	z := 1 - (2*float64(i)+1)/float64(count)
	sin, cos := geom.SinCos(goldenAngle * (float64(i) + 0.5))
	return geom.Vec{cos, sin, 0}.Mul(math.Sqrt(1 - z*z)).Add(geom.Vec{2: z})
}

// ClampToSide returns a point on the side of a solid that a ray has hit, near another.
func (s *Solids) ClampToSide(hit Hit, p geom.Vec) geom.Vec {
	const rounds, inset = 3, 1
	planes := s.all[hit.Solid].planes
	for range rounds {
		for i, plane := range planes {
			if overshoot := plane.Distance(p) + inset; overshoot > 0 && i != int(hit.Side) {
				p = p.Sub(plane.Normal.Mul(overshoot))
			}
		}
		p = p.Sub(hit.Normal.Mul(planes[hit.Side].Distance(p)))
	}
	return p
}
