// Package match finds the same entities, brushes and patches in two versions of a map. The maps go in, and a [Pairing]
// comes out, which also says how certain each pair is.
//
// Only meaning counts, and not order, numbering, spelling or dialect. Nothing in a map need have a stable id, so items
// are paired in rounds: first the identical ones, and then by ever looser matches. Brushes are paired across entities.
// A brush's solid is built only if the brush has changed, or if many things have moved together.
package match

import (
	"slices"

	"mappipe/internal/base/geom"
)

// Certainty says how far a pair can be trusted.
type Certainty uint8

// The certainties, from the least.
const (
	Unpaired Certainty = iota
	// Guessed items only resemble each other. It is likelier that one was removed and the other added.
	Guessed
	// Doubtful items match, but another pairing explains the two versions too, or the match is loose.
	Doubtful
	Sure
	// Exact items are written with the same numbers and keys.
	Exact
)

// Pairing pairs the items of an old version of a map with those of a new version.
type Pairing struct {
	Entities   *Pairs[*Entity]
	Primitives *Pairs[*Primitive]

	after *Version
}

func newPairing(before, after *Version) *Pairing {
	return &Pairing{
		Entities:   newPairs(before.Entities, after.Entities),
		Primitives: newPairs(before.Primitives, after.Primitives),
		after:      after,
	}
}

// Pair pairs two versions that have come from one call of [Read].
func Pair(before, after *Version) *Pairing {
	p := newPairing(before, after)
	offsets := sharedOffsets(before, after)
	p.pairEntities(offsets)
	p.pairPrimitives(offsets)
	p.guessEntities()
	return p
}

// PairInPlace pairs some items of two versions, but only those that are in the same place in both. It finds what two
// people have both added.
func PairInPlace(a, b *Version, hasEntity func(*Entity) bool, hasPrimitive func(*Primitive) bool) *Pairing {
	p := newPairing(a, b)
	p.Entities.keepOnly(hasEntity)
	p.Primitives.keepOnly(hasPrimitive)
	p.pairEntitiesInPlace()
	p.pairPrimitivesInPlace()
	return p
}

// item is an entity or a primitive.
type item interface {
	comparable
	Position() geom.Vec
	// serial is the item's index among all the items of its kind in its version.
	serial() int
	// editorID is the number that an editor has given to the item, or 0.
	editorID() int
	// written is a hash of the item as it is written, which takes no geometry.
	written() hash
	// look is a hash of what a move leaves unchanged, or 0 if the item has no place.
	look() hash
}

// Pairs holds the pairs of one kind of item.
type Pairs[T item] struct {
	before, after []T
	// toAfter and toBefore hold the partners of the old items and of the new items, by serial.
	toAfter, toBefore []link[T]
	// removed and added hold the items that are still unpaired.
	removed, added []T
	// idsHold tells that the items have editor's ids, and that the editor has not renumbered them.
	idsHold bool
}

type link[T any] struct {
	partner   T
	certainty Certainty
}

func newPairs[T item](before, after []T) *Pairs[T] {
	return &Pairs[T]{
		before:   before,
		after:    after,
		toAfter:  make([]link[T], len(before)),
		toBefore: make([]link[T], len(after)),
		removed:  slices.Clone(before),
		added:    slices.Clone(after),
	}
}

// After returns the partner of an old item.
func (p *Pairs[T]) After(before T) (T, Certainty) {
	l := p.toAfter[before.serial()]
	return l.partner, l.certainty
}

// Before returns the partner of a new item.
func (p *Pairs[T]) Before(after T) (T, Certainty) {
	l := p.toBefore[after.serial()]
	return l.partner, l.certainty
}

func (p *Pairs[T]) link(before, after T, certainty Certainty) {
	p.toAfter[before.serial()] = link[T]{after, certainty}
	p.toBefore[after.serial()] = link[T]{before, certainty}
}

func (p *Pairs[T]) linkIfFree(before, after T, certainty Certainty) {
	if !p.hasAfter(before) && !p.hasBefore(after) {
		p.link(before, after, certainty)
	}
}

func (p *Pairs[T]) hasAfter(before T) bool { return p.toAfter[before.serial()].certainty != Unpaired }
func (p *Pairs[T]) hasBefore(after T) bool { return p.toBefore[after.serial()].certainty != Unpaired }

// dropPaired brings the lists of unpaired items up to date, and reports whether any pair can still be made.
func (p *Pairs[T]) dropPaired() (hasWork bool) {
	p.removed = slices.DeleteFunc(p.removed, p.hasAfter)
	p.added = slices.DeleteFunc(p.added, p.hasBefore)
	return len(p.removed) > 0 && len(p.added) > 0
}

func (p *Pairs[T]) keepOnly(has func(T) bool) {
	lacks := func(it T) bool { return !has(it) }
	p.removed = slices.DeleteFunc(p.removed, lacks)
	p.added = slices.DeleteFunc(p.added, lacks)
}

// Move returns the offset by which an entity has moved as a whole, with all its primitives, if it has.
func (p *Pairing) Move(before, after *Entity) (by geom.Vec, hasMoved bool) {
	if before.ownHash == after.ownHash || len(before.Primitives) != len(after.Primitives) {
		return by, false
	}
	if len(before.Primitives) == 0 {
		by = after.Position().Sub(before.Position())
		return by, before.IsPlaced() && after.IsPlaced() && !IsNear(by, geom.Vec{})
	}
	for i, old := range before.Primitives {
		moved, certainty := p.Primitives.After(old)
		if certainty <= Guessed || moved.Owner != after {
			return by, false
		}
		offset, hasSameShape := old.OffsetTo(moved)
		if i == 0 {
			by = offset
		}
		if !hasSameShape || offset == (geom.Vec{}) || !IsNear(offset, by) {
			return by, false
		}
	}
	return by, true
}
