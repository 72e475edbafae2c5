package match

import (
	"mappipe/internal/base/geom"
)

// This file pairs the primitives that have been resized or cut, by the space that they take up.

// maxOverlaps is the maximum number of new primitives that an old one is compared with.
const maxOverlaps = 32

// pairOverlapping pairs overlapping brushes that share half their planes. It returns the other overlaps, which are
// only guesses, the best first.
func (p *Pairing) pairOverlapping() (guesses []nearPair[*Primitive]) {
	pairs := p.Primitives
	if !pairs.dropPaired() {
		return nil
	}
	boxes := make([]geom.Box, len(pairs.added))
	planes := make([][]hash, len(pairs.added))
	for i, after := range pairs.added {
		boxes[i] = after.core()
		planes[i] = after.planeHashes()
	}
	tree := geom.NewBVH(boxes)
	var kin []*group[*Primitive]
	var overlapping []nearPair[*Primitive]
	for _, before := range pairs.removed {
		isOwn := map[hash]bool{}
		for _, h := range before.planeHashes() {
			isOwn[h] = true
		}
		seen := 0
		tree.AnyTouching(before.core(), func(i int) (isEnough bool) {
			after := pairs.added[i]
			if sharesHalf(isOwn, planes[i]) {
				kin = append(kin, &group[*Primitive]{[]*Primitive{before}, []*Primitive{after}})
			} else if before.Kind() == after.Kind() {
				overlapping = append(overlapping, nearPair[*Primitive]{before: before, after: after})
			}
			seen++
			return seen == maxOverlaps
		})
	}
	isContested := contestedItems(kin)
	for _, g := range kin {
		if isContested[g.before[0]] || isContested[g.after[0]] {
			guesses = append(guesses, nearPair[*Primitive]{before: g.before[0], after: g.after[0]})
		} else {
			pairs.link(g.before[0], g.after[0], Sure)
		}
	}
	return append(guesses, overlapping...)
}

// core returns a brush's bounds without their surface, so that brushes which only touch do not overlap. A patch may be
// flat, so it keeps its bounds.
func (p *Primitive) core() geom.Box {
	box := p.Bounds()
	switch inner := box.Inset(Tolerance); {
	case box.IsEmpty():
		return geom.Box{}
	case p.Patch != nil, inner.IsEmpty():
		return box
	default:
		return inner
	}
}

func (p *Primitive) planeHashes() (hashes []hash) {
	for i := 0; p.Brush != nil && i < len(p.Brush.Faces); i++ {
		hashes = append(hashes, hashPlane(p.Plane(i)))
	}
	return hashes
}

func sharesHalf(isOwn map[hash]bool, others []hash) bool {
	shared := 0
	for _, h := range others {
		if isOwn[h] {
			shared++
		}
	}
	return shared > 0 && 2*shared >= max(len(isOwn), len(others))
}
