package match

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// This file pairs items that match equally well, by their positions.

// nearPair is a pair that was made by position. It is clear if the positions leave no other reading.
type nearPair[T any] struct {
	before, after T
	isClear       bool
}

const (
	// maxCompared is the maximum number of items with one mark that are searched for the nearest partner.
	maxCompared = 256
	// clearMargin is how many times as far as an item's partner all its other matches must be, for the pair to be clear.
	clearMargin = 3
)

// pairByPosition pairs as many items as the shorter list has. It may reorder the lists.
func pairByPosition[T item](before, after []T) (pairs []nearPair[T]) {
	if len(before) == 0 || len(after) == 0 {
		return nil
	}
	byPosition := func(a, b T) int { return ComparePoints(a.Position(), b.Position()) }
	slices.SortStableFunc(before, byPosition)
	slices.SortStableFunc(after, byPosition)
	if isClear := haveMovedTogether(before, after); isClear || max(len(before), len(after)) > maxCompared {
		for i := range min(len(before), len(after)) {
			pairs = append(pairs, nearPair[T]{before[i], after[i], isClear})
		}
		return pairs
	}
	return pairNearest(before, after)
}

// haveMovedTogether reports whether two sorted lists differ by one offset, and no two items share a position.
func haveMovedTogether[T item](before, after []T) bool {
	if len(before) != len(after) {
		return false
	}
	by := after[0].Position().Sub(before[0].Position())
	for i := 1; i < len(before); i++ {
		at := before[i].Position()
		if !IsNear(at.Add(by), after[i].Position()) || IsNear(at, before[i-1].Position()) {
			return false
		}
	}
	return true
}

// pairNearest pairs the items that are clearly nearest to each other. Then each other old item takes the nearest
// partner that is left.
func pairNearest[T item](before, after []T) (pairs []nearPair[T]) {
	from := positionsOf(before)
	to := positionsOf(after)
	isTaken := make([]bool, len(after))
	var unclear []int
	for i, at := range from {
		k, isClear := nearest(at, to, nil)
		if isClear {
			back, isMutual := nearest(to[k], from, nil)
			isClear = isMutual && back == i
		}
		if !isClear {
			unclear = append(unclear, i)
			continue
		}
		isTaken[k] = true
		pairs = append(pairs, nearPair[T]{before[i], after[k], true})
	}
	isLastPair := len(unclear) == 1 && len(before) == len(after)
	for _, i := range unclear[:min(len(unclear), len(after)-len(pairs))] {
		k, _ := nearest(from[i], to, isTaken)
		isTaken[k] = true
		pairs = append(pairs, nearPair[T]{before[i], after[k], isLastPair})
	}
	return pairs
}

func positionsOf[T item](items []T) []geom.Vec {
	positions := make([]geom.Vec, len(items))
	for i, it := range items {
		positions[i] = it.Position()
	}
	return positions
}

// nearest returns the index of the nearest point that is not taken, and whether all others are clearly farther.
func nearest(to geom.Vec, points []geom.Vec, isTaken []bool) (index int, isClear bool) {
	least, second := math.Inf(1), math.Inf(1)
	index = -1
	for i, p := range points {
		switch distance := p.Sub(to).LenSqr(); {
		case isTaken != nil && isTaken[i]:
		case distance < least || index < 0:
			second = least
			least = distance
			index = i
		default:
			second = min(second, distance)
		}
	}
	return index, second > least*clearMargin*clearMargin
}
