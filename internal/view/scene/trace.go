package scene

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
)

// This file casts rays at solids.

// Solids is a set of opaque solids to trace rays against. It never changes, so goroutines can share it.
type Solids struct {
	all   []solid
	index *geom.BVH
	// volumes are the insides of the compiled models, whose solids are only thin slabs.
	volumes []volume
}

func castsShadows(b *Body) bool {
	if stated := b.Number("_shadow"); stated != 0 && !b.IsWorld() {
		return stated > 0
	}
	return b.IsWorldGeometry() && !strings.Contains(b.Class(), "illusionary")
}

// ShadowCasters returns the solids that cast shadows, by the light compiler's rules.
func (s *Scene) ShadowCasters() *Solids { return s.shadowCasters() }

// Occluders returns the solids that block the view in a frame.
func (s *Scene) Occluders(frame *Frame) *Solids {
	return s.collectSolids(func(b *Body) bool { return !frame.Poses[b.Index].IsGone }, frame)
}

// boxBucket groups boxes of about the same position and size. Along each axis, a box's ends are rounded to a grid of
// between a quarter and a half of the box's length.
type boxBucket [3]struct{ exponent, low, high int32 }

// maxSolidsPerBucket is how many solids of one boxBucket are kept. More would block next to nothing, and every ray
// would have to test them.
const maxSolidsPerBucket = 64

func bucketOf(box geom.Box) (bucket boxBucket) {
	for k, length := range box.Size() {
		_, exponent := math.Frexp(length)
		cells := math.Ldexp(4, -exponent)
		bucket[k].exponent = int32(exponent)
		bucket[k].low = int32(math.Floor(box.Min[k] * cells))
		bucket[k].high = int32(math.Floor(box.Max[k] * cells))
	}
	return bucket
}

// collectSolids indexes the opaque solids of some bodies, where they are in a frame. With a nil frame, the solids are
// where the map has them.
func (s *Scene) collectSolids(includes func(*Body) bool, frame *Frame) *Solids {
	var found Solids
	var boxes []geom.Box
	bucketSizes := map[boxBucket]int{}
	for _, b := range s.Bodies {
		if len(b.solids) == 0 || !includes(b) {
			continue
		}
		if inside := b.volume; inside.hull != nil {
			if frame != nil {
				inside.origin = inside.origin.Add(frame.Poses[b.Index].Offset)
			}
			found.volumes = append(found.volumes, inside)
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

// Hit is where a ray enters a solid.
type Hit struct {
	Distance    float64
	Solid, Side int32
	Normal      geom.Vec
	IsSky       bool
}

// Trace returns the first solid that a ray enters within a distance, and whether the ray enters any.
func (s *Solids) Trace(from, direction geom.Vec, limit float64) (hit Hit, found bool) {
	// A hit on the sky counts as skyBias farther away, so that a wall that is flush with the sky is what is seen.
	const skyBias = 1e-3
	ray := geom.NewRay(from, direction)
	bias := 0.0
	s.index.AlongRay(&ray, limit, func(i int) float64 {
		shape := &s.all[i]
		distance, side := ray.Enters(shape.planes, limit)
		if side < 0 {
			return limit
		}
		bias = 0
		if shape.sky != nil && shape.sky[side] {
			bias = skyBias
		}
		if distance+bias <= limit {
			hit = Hit{distance, int32(i), int32(side), shape.planes[side].Normal, bias > 0}
			found = true
			limit = distance + bias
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

// IsClear reports whether no solid lies between two points. The solid with the index lastOccluder, which starts at 0,
// is tested first, and lastOccluder is set to the solid that is in the way. Neighbouring points in a shadow usually
// have the same occluder.
func (s *Solids) IsClear(from, to geom.Vec, lastOccluder *int32) bool {
	return s.isClearAlong(from, to.Sub(from), 1, lastOccluder)
}

// isClearAlong reports whether a ray hits no solid within a distance. It stops at any hit, since to find the nearest
// it would have to test all of a pile of overlapping solids.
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
			isClear = false
			*lastOccluder = int32(i)
			return -1
		}
		return limit
	})
	return isClear
}

// Contains reports whether a point is inside one of the solids, or on its surface. The void round a sealed compiled
// level is solid.
func (s *Solids) Contains(p geom.Vec) bool {
	if slices.ContainsFunc(s.volumes, func(v volume) bool { return v.isWall(v.contentsAt(p)) }) {
		return true
	}
	return s.index.AnyTouching(geom.Box{Min: p, Max: p}, func(i int) bool { return s.all[i].contains(p) })
}

// Openness returns the fraction of the rays from a point that hit nothing at all. Only the rays in front of the
// normal count, unless the normal is zero.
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

// SphereDirection returns direction i of count directions that are spread evenly over the sphere, from the top down.
func SphereDirection(i, count int) geom.Vec {
	const goldenAngle = 137.50776405
	z := 1 - (2*float64(i)+1)/float64(count)
	sin, cos := geom.SinCos(goldenAngle * (float64(i) + 0.5))
	return geom.Vec{cos, sin, 0}.Mul(math.Sqrt(1 - z*z)).Add(geom.Vec{2: z})
}

// ClampToSide returns a point near p that lies on the side of the solid that a ray has hit.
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
