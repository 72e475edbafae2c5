package quakec

import "math"

// Fingerprint hashes an entity's own fields from an offset on, which must be the same in every call. Fractions count
// as 0: they are times and places, which change while nothing else does.
func (m *Machine) Fingerprint(entity, from int) uint64 {
	r := &m.rows[entity]
	if !r.isOwned && r.fingerprint != 0 {
		return r.fingerprint
	}
	sum := uint64(1)
	for i, w := range r.words[from:] {
		if w != 0 && !w.isFraction() {
			sum = Mix(sum, uint64(i)<<32|uint64(w))
		}
	}
	if !r.isOwned {
		r.fingerprint = sum
	}
	return sum
}

// Mix adds a number to a hash.
func Mix(sum, x uint64) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	sum = (sum ^ x) * multiplier
	return sum ^ sum>>29
}

// isFraction reports whether a word is a float that is no whole number. A handle, read as a float, has no exponent.
func (w Word) isFraction() bool {
	const exponentBits = 0x7f800000
	x := float64(w.Float())
	return w&exponentBits != 0 && x != math.Trunc(x)
}
