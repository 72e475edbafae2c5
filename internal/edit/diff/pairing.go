package diff

import (
	"hash/maphash"
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

type pair[T any] struct{ before, after T }

// matcher returns the marks of an item. Two that share one may be paired.
type matcher[T any] func(T) []hash

// maxCompared is the most items with one mark among which the nearest is looked for.
const maxCompared = 256

// pairUp pairs the items of two lists by one likeness after another, and returns those that are left of each.
func pairUp[T comparable](before, after []T, position func(T) geom.Vec, matchers ...matcher[T]) (pairs []pair[T], removed, added []T) {
	removed, added = slices.Clone(before), slices.Clone(after)
	for _, hashesOf := range matchers {
		if len(removed) == 0 || len(added) == 0 {
			break
		}
		paired := map[T]bool{}
		isPaired := func(item T) bool { return paired[item] }
		for _, group := range groupByHash(removed, added, hashesOf) {
			for _, p := range pairByPosition(slices.DeleteFunc(group.before, isPaired), slices.DeleteFunc(group.after, isPaired), position) {
				pairs, paired[p.before], paired[p.after] = append(pairs, p), true, true
			}
		}
		removed, added = slices.DeleteFunc(removed, isPaired), slices.DeleteFunc(added, isPaired)
	}
	return pairs, removed, added
}

// groupByHash gathers the items that have each mark, the rarest marks first.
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
	slices.SortStableFunc(groups, func(a, b *pair[[]T]) int { return len(a.before) + len(a.after) - len(b.before) - len(b.after) })
	return groups
}

// pairByPosition pairs items that are alike. As many on each side are paired in the order of their
// places, which is right if all have moved as one. Otherwise each takes the nearest.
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
		pairs, many = append(pairs, p), slices.Delete(many, nearest, nearest+1)
	}
	return pairs
}

// hash stands for some values. Marks can be added up, for values whose order plays no part.
type hash uint64

// seed differs from run to run, so marks are only ever compared for equality.
var seed = maphash.MakeSeed()

func hashOf[T comparable](value T) hash { return hash(maphash.Comparable(seed, value)) }

// tolerance is how far apart, in map units, two points count as one.
const tolerance = 0.002

func isNear(a, b geom.Vec) bool { return a.Sub(b).Len() <= tolerance }

// quantize rounds a number so that noise is gone. The steps are set off from the round
// numbers that maps have, so that hardly one is at an edge.
func quantize(x float64) float64 { return math.Floor(x*(1/tolerance)+0.3719) + 0 }

func quantizePoint(p geom.Vec) geom.Vec {
	return geom.Vec{quantize(p[0]), quantize(p[1]), quantize(p[2])}
}

func floor(p geom.Vec) geom.Vec {
	return geom.Vec{math.Floor(p[0]), math.Floor(p[1]), math.Floor(p[2])}
}

func comparePoints(a, b geom.Vec) int {
	a, b = quantizePoint(a), quantizePoint(b)
	return slices.Compare(a[:], b[:])
}
