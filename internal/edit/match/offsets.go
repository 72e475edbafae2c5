package match

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
)

// This file follows the things that were moved together, as when a room is dragged. Among many alike lights or steps
// that is the only way to tell which went where, and one of them may well land where another stood.

const (
	// minVotes is how many unmistakable items must have moved by an offset, for it to count as shared.
	minVotes = 2
	// maxOffsets is the maximum number of shared offsets that are followed.
	maxOffsets = 16
	// maxRow is the maximum length of a row of alike items of which each has taken the next one's place.
	maxRow = 256
)

// vote counts the items that have moved by an offset.
type vote struct {
	by    geom.Vec
	count int
}

// sharedOffsets returns the offsets by which several items have moved, the commonest first.
func sharedOffsets(before, after *Version) (offsets []geom.Vec) {
	byOffset := map[geom.Vec]*vote{}
	var votes []*vote
	moves := append(uniqueMoves(before.Entities, after.Entities), uniqueMoves(before.Primitives, after.Primitives)...)
	for _, by := range moves {
		rounded := quantizePoint(by)
		if byOffset[rounded] == nil {
			byOffset[rounded] = &vote{by: by}
			votes = append(votes, byOffset[rounded])
		}
		byOffset[rounded].count++
	}
	slices.SortFunc(votes, func(a, b *vote) int { return cmp.Or(b.count-a.count, ComparePoints(a.by, b.by)) })
	for _, v := range votes[:min(len(votes), maxOffsets)] {
		if v.count >= minVotes {
			offsets = append(offsets, v.by)
		}
	}
	return offsets
}

// uniqueMoves returns the offset of each item that has moved, and that looks like no other changed item.
func uniqueMoves[T item](before, after []T) (moves []geom.Vec) {
	p := newPairs(before, after)
	p.pairAlike(T.written)
	if !p.dropPaired() {
		return nil
	}
	for _, g := range groupByMark(p.removed, p.added, lookMarks[T]) {
		by := g.after[0].Position().Sub(g.before[0].Position())
		if len(g.before)+len(g.after) == 2 && !IsNear(by, geom.Vec{}) {
			moves = append(moves, by)
		}
	}
	return moves
}

func lookMarks[T item](it T) []hash { return markIf(it.look() != 0, it.look()) }

// follower pairs the items that have moved by a shared offset.
type follower[T item] struct {
	*Pairs[T]
	// standing holds the new items by their look and position.
	standing map[hash][]T
}

func (p *Pairs[T]) followOffsets(offsets []geom.Vec) {
	if len(offsets) == 0 || !p.dropPaired() {
		return
	}
	f := follower[T]{p, make(map[hash][]T, len(p.after))}
	for _, after := range p.after {
		if after.look() != 0 {
			spot := after.look() + hashPoint(after.Position())
			f.standing[spot] = append(f.standing[spot], after)
		}
	}
	for i, by := range offsets {
		for _, before := range p.removed {
			if !p.hasAfter(before) {
				f.follow(before, by, offsets[i+1:])
			}
		}
	}
}

// landing returns the new item that looks like an old item and stands at an offset from it, an unpaired one if
// possible.
func (f follower[T]) landing(before T, by geom.Vec) (after T, found bool) {
	spot := before.look() + hashPoint(before.Position().Add(by))
	items := f.standing[spot]
	for len(items) > 1 && f.hasBefore(items[0]) {
		items = items[1:]
		f.standing[spot] = items
	}
	if len(items) == 0 {
		return after, false
	}
	return items[0], true
}

// follow pairs an old item with what stands at an offset from it. If that was taken for an item that has not moved, the
// two are in a row, which is followed to its end and paired anew.
func (f follower[T]) follow(before T, by geom.Vec, otherOffsets []geom.Vec) {
	var row []nearPair[T]
	for len(row) < maxRow {
		after, found := f.landing(before, by)
		if !found {
			return
		}
		row = append(row, nearPair[T]{before: before, after: after})
		if !f.hasBefore(after) {
			f.linkRow(row, otherOffsets)
			return
		}
		before, _ = f.Before(after)
		if before.look() != after.look() || !IsNear(before.Position(), after.Position()) {
			return
		}
	}
}

func (f follower[T]) linkRow(row []nearPair[T], otherOffsets []geom.Vec) {
	certainty := Sure
	for _, by := range otherOffsets {
		if other, found := f.landing(row[0].before, by); found && !f.hasBefore(other) {
			certainty = Doubtful
		}
	}
	for _, pair := range row {
		f.link(pair.before, pair.after, certainty)
	}
}
