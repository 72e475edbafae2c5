package match

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"mappipe/internal/base/geom"
)

// hash is a hash of some values. Hashes are added up to combine values whose order does not matter.
type hash uint64

// seed differs from run to run, so hashes are only ever compared for equality.
var seed = maphash.MakeSeed()

// start is the hash of nothing, into which numbers are mixed.
var start = hashOf(0)

func hashOf[T comparable](value T) hash { return hash(maphash.Comparable(seed, value)) }

// then returns the hash with some numbers mixed in, in order. It is several times as fast as hashOf on an array.
func (h hash) then(numbers ...float64) hash {
	const spread = 0x9e3779b97f4a7c15
	for _, x := range numbers {
		// Adding 0 turns -0 into 0.
		high, low := bits.Mul64(uint64(h)^math.Float64bits(x+0), spread)
		h = hash(high^low) + spread
	}
	return h
}

// Tolerance is the distance, in map units, within which two points count as equal.
const Tolerance = 0.002

// IsNear reports whether two points count as equal.
func IsNear(a, b geom.Vec) bool { return a.Sub(b).Len() <= Tolerance }

// quantize rounds a number so that noise is gone. The steps are offset from the round numbers that maps use, so that
// hardly any number lies at the edge of a step.
func quantize(x float64) float64 { return math.Floor(x*(1/Tolerance)+0.3719) + 0 }

func quantizePoint(p geom.Vec) geom.Vec {
	return geom.Vec{quantize(p[0]), quantize(p[1]), quantize(p[2])}
}

func hashPoint(p geom.Vec) hash {
	return hashOf(start.then(quantize(p[0]), quantize(p[1]), quantize(p[2])))
}

// hashBox hashes a compiled model's box, which is exact only to about a unit.
func hashBox(box geom.Box) hash {
	shift := geom.Vec{0.3719, 0.3719, 0.3719}
	return hashOf([2]hash{hashPoint(floor(box.Min.Add(shift))), hashPoint(floor(box.Max.Add(shift)))})
}

func floor(p geom.Vec) geom.Vec {
	return geom.Vec{math.Floor(p[0]), math.Floor(p[1]), math.Floor(p[2])}
}

// ComparePoints orders points by x, y and z, without regard to noise.
func ComparePoints(a, b geom.Vec) int {
	a = quantizePoint(a)
	b = quantizePoint(b)
	return slices.Compare(a[:], b[:])
}
