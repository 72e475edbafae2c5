package diff

import (
	"hash/maphash"
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

type pair[T any] struct{ before, after T }

// likeness returns the marks of an item. Two that share one may be paired.
type likeness[T any] func(T) []mark

// maxCompared is the most items with one mark among which the nearest is looked for.
const maxCompared = 256

// pairUp pairs the items of two lists by one likeness after another, and returns those that are left of each.
func pairUp[T comparable](before, after []T, place func(T) geom.Vec, likenesses ...likeness[T]) (pairs []pair[T], gone, fresh []T) {
	gone, fresh = slices.Clone(before), slices.Clone(after)
	for _, marksOf := range likenesses {
		if len(gone) == 0 || len(fresh) == 0 {
			break
		}
		paired := map[T]bool{}
		isPaired := func(item T) bool { return paired[item] }
		for _, group := range groupByMark(gone, fresh, marksOf) {
			for _, p := range pairByPlace(slices.DeleteFunc(group.before, isPaired), slices.DeleteFunc(group.after, isPaired), place) {
				pairs, paired[p.before], paired[p.after] = append(pairs, p), true, true
			}
		}
		gone, fresh = slices.DeleteFunc(gone, isPaired), slices.DeleteFunc(fresh, isPaired)
	}
	return pairs, gone, fresh
}

// groupByMark gathers the items that have each mark, the rarest marks first.
func groupByMark[T comparable](before, after []T, marksOf likeness[T]) (groups []*pair[[]T]) {
	byMark := map[mark]*pair[[]T]{}
	add := func(list *[]T, item T) {
		if n := len(*list); n == 0 || (*list)[n-1] != item {
			*list = append(*list, item)
		}
	}
	for _, item := range before {
		for _, m := range marksOf(item) {
			if byMark[m] == nil {
				byMark[m] = &pair[[]T]{}
				groups = append(groups, byMark[m])
			}
			add(&byMark[m].before, item)
		}
	}
	for _, item := range after {
		for _, m := range marksOf(item) {
			if group := byMark[m]; group != nil {
				add(&group.after, item)
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b *pair[[]T]) int { return len(a.before) + len(a.after) - len(b.before) - len(b.after) })
	return groups
}

// pairByPlace pairs items that are alike. As many on each side are paired in the order of their
// places, which is right if all have moved as one. Otherwise each takes the nearest.
func pairByPlace[T any](before, after []T, place func(T) geom.Vec) (pairs []pair[T]) {
	if len(before) == len(after) || max(len(before), len(after)) > maxCompared {
		byPlace := func(a, b T) int { return comparePoints(place(a), place(b)) }
		slices.SortStableFunc(before, byPlace)
		slices.SortStableFunc(after, byPlace)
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
		nearest, least := 0, math.Inf(1)
		for i, other := range many {
			if distance := place(item).Sub(place(other)).LenSqr(); distance < least {
				nearest = i
				least = distance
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

// mark stands for some values. Marks can be added up, for values whose order plays no part.
type mark uint64

// seed differs from run to run, so marks are only ever compared for equality.
var seed = maphash.MakeSeed()

func markOf[T comparable](value T) mark { return mark(maphash.Comparable(seed, value)) }

// tolerance is how far apart, in map units, two points count as one.
const tolerance = 0.002

func isNear(a, b geom.Vec) bool { return a.Sub(b).Len() <= tolerance }

// coarse rounds a number so that noise is gone. The steps are set off from the round
// numbers that maps have, so that hardly one is at an edge.
func coarse(x float64) float64 { return math.Floor(x*(1/tolerance)+0.3719) + 0 }

func coarsePoint(p geom.Vec) geom.Vec { return geom.Vec{coarse(p[0]), coarse(p[1]), coarse(p[2])} }

func floor(p geom.Vec) geom.Vec {
	return geom.Vec{math.Floor(p[0]), math.Floor(p[1]), math.Floor(p[2])}
}

func comparePoints(a, b geom.Vec) int {
	a, b = coarsePoint(a), coarsePoint(b)
	return slices.Compare(a[:], b[:])
}
