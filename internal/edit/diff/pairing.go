package diff

import (
	"hash/maphash"
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

type pair[T any] struct{ before, after T }

// matcher returns an item's hashes for one round of pairing. Two items that share a hash may be paired.
type matcher[T any] func(T) []hash

// maxCompared is the maximum number of items with one hash that are searched for the nearest partner.
const maxCompared = 256

// pairUp pairs the items of two lists by one matcher after another. It also returns the unpaired items of each list.
func pairUp[T comparable](
	before, after []T, position func(T) geom.Vec, matchers ...matcher[T],
) (pairs []pair[T], removed, added []T) {
	removed = slices.Clone(before)
	added = slices.Clone(after)
	for _, hashesOf := range matchers {
		if len(removed) == 0 || len(added) == 0 {
			break
		}
		paired := map[T]bool{}
		isPaired := func(item T) bool { return paired[item] }
		for _, group := range groupByHash(removed, added, hashesOf) {
			oldItems := slices.DeleteFunc(group.before, isPaired)
			newItems := slices.DeleteFunc(group.after, isPaired)
			for _, p := range pairByPosition(oldItems, newItems, position) {
				pairs = append(pairs, p)
				paired[p.before] = true
				paired[p.after] = true
			}
		}
		removed = slices.DeleteFunc(removed, isPaired)
		added = slices.DeleteFunc(added, isPaired)
	}
	return pairs, removed, added
}

// groupByHash groups the items by their hashes, the smallest groups first.
func groupByHash[T comparable](before, after []T, hashesOf matcher[T]) (groups []*pair[[]T]) {
	byHash := map[hash]*pair[[]T]{}
	add := func(list *[]T, item T) {
		if n := len(*list); n == 0 || (*list)[n-1] != item {
			*list = append(*list, item)
		}
	}
	for _, item := range before {
		for _, h := range hashesOf(item) {
			if byHash[h] == nil {
				byHash[h] = &pair[[]T]{}
				groups = append(groups, byHash[h])
			}
			add(&byHash[h].before, item)
		}
	}
	for _, item := range after {
		for _, h := range hashesOf(item) {
			if group := byHash[h]; group != nil {
				add(&group.after, item)
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b *pair[[]T]) int {
		return len(a.before) + len(a.after) - len(b.before) - len(b.after)
	})
	return groups
}

// pairByPosition pairs items that match equally well. Lists of equal length, and very long lists, are paired in the
// order of their positions, which is right if all items have moved together. Otherwise each item of the shorter list
// takes the nearest partner.
func pairByPosition[T any](before, after []T, position func(T) geom.Vec) (pairs []pair[T]) {
	if len(before) == len(after) || max(len(before), len(after)) > maxCompared {
		byPosition := func(a, b T) int { return comparePoints(position(a), position(b)) }
		slices.SortStableFunc(before, byPosition)
		slices.SortStableFunc(after, byPosition)
		for i := range min(len(before), len(after)) {
			pairs = append(pairs, pair[T]{before[i], after[i]})
		}
		return pairs
	}
	few, many := before, after
	if len(few) > len(many) {
		few, many = many, few
	}
	for _, item := range few {
		nearest, minDistance := 0, math.Inf(1)
		for i, other := range many {
			if distance := position(item).Sub(position(other)).LenSqr(); distance < minDistance {
				nearest = i
				minDistance = distance
			}
		}
		p := pair[T]{item, many[nearest]}
		if len(before) > len(after) {
			p.before, p.after = p.after, p.before
		}
		pairs = append(pairs, p)
		many = slices.Delete(many, nearest, nearest+1)
	}
	return pairs
}

// hash is a hash of some values. Hashes are added up to combine values whose order does not matter.
type hash uint64

// seed differs from run to run, so hashes are only ever compared for equality.
var seed = maphash.MakeSeed()

func hashOf[T comparable](value T) hash { return hash(maphash.Comparable(seed, value)) }

// tolerance is the distance, in map units, within which two points count as equal.
const tolerance = 0.002

func isNear(a, b geom.Vec) bool { return a.Sub(b).Len() <= tolerance }

// quantize rounds a number so that noise is gone. The steps are offset from the round numbers that maps use, so that
// hardly any number lies at the edge of a step.
func quantize(x float64) float64 { return math.Floor(x*(1/tolerance)+0.3719) + 0 }

func quantizePoint(p geom.Vec) geom.Vec {
	return geom.Vec{quantize(p[0]), quantize(p[1]), quantize(p[2])}
}

func floor(p geom.Vec) geom.Vec {
	return geom.Vec{math.Floor(p[0]), math.Floor(p[1]), math.Floor(p[2])}
}

func comparePoints(a, b geom.Vec) int {
	a = quantizePoint(a)
	b = quantizePoint(b)
	return slices.Compare(a[:], b[:])
}
