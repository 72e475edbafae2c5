package sim

import (
	"math"
	"math/bits"
	"slices"
)

// refSet is a set of slots, in which the next member is found quickly however few there are.
type refSet struct {
	words   []uint64 // a bit for each slot
	summary []uint64 // a bit for each word that is not 0
}

// noRef comes after every slot.
const noRef Ref = math.MaxInt32

// grow makes room for a new slot.
func (s *refSet) grow(ref Ref) {
	if int(ref/64) == len(s.words) {
		s.words = append(s.words, 0)
	}
	if int(ref/64/64) == len(s.summary) {
		s.summary = append(s.summary, 0)
	}
}

func (s *refSet) add(ref Ref) {
	word := uint(ref) / 64
	s.words[word] |= 1 << (uint(ref) % 64)
	s.summary[word/64] |= 1 << (word % 64)
}

func (s *refSet) remove(ref Ref) {
	word := uint(ref) / 64
	s.words[word] &^= 1 << (uint(ref) % 64)
	if s.words[word] == 0 {
		s.summary[word/64] &^= 1 << (word % 64)
	}
}

// after returns the first member that follows a slot, or noRef.
func (s *refSet) after(ref Ref) Ref {
	word := uint(ref) / 64
	if rest := s.words[word] >> (uint(ref) % 64) >> 1; rest != 0 {
		return ref + 1 + Ref(bits.TrailingZeros64(rest))
	}
	for word++; int(word/64) < len(s.summary); word = (word/64 + 1) * 64 {
		if rest := s.summary[word/64] >> (word % 64); rest != 0 {
			word += uint(bits.TrailingZeros64(rest))
			return Ref(word*64) + Ref(bits.TrailingZeros64(s.words[word]))
		}
	}
	return noRef
}

func (s *refSet) clone() refSet { return refSet{slices.Clone(s.words), slices.Clone(s.summary)} }
