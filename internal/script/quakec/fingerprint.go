package quakec

import (
	"math"

	"mappipe/internal/base/mix"
)

// Fingerprint hashes an entity's own fields from an offset on, which must be the same in every call. Times and
// places count as 0, since they change while nothing else does.
func (m *Machine) Fingerprint(entity, from int) uint64 {
	r := &m.rows[entity]
	if !r.isOwned && r.fingerprint != 0 {
		return r.fingerprint
	}
	sum := uint64(1)
	for i, w := range r.words[from:] {
		if w != 0 && !w.isTimeOrPlace() {
			sum = mix.Add(sum, uint64(i)<<32|uint64(w))
		}
	}
	if !r.isOwned {
		r.fingerprint = sum
	}
	return sum
}

// isTimeOrPlace reports whether a word is a float beyond 1 that is no whole number. A handle, read as a float, is tiny.
func (w Word) isTimeOrPlace() bool {
	x := float64(w.Float())
	return math.Abs(x) > 1 && x != math.Trunc(x)
}
