package match

import (
	"slices"
)

// This file runs one round of pairing, on entities or on primitives.

// round is one way of matching items.
type round[T item] struct {
	// marks returns an item's hashes. Two items that share a hash may be paired.
	marks func(T) []hash
	// certainty is the most that the round's pairs get. A pair is only doubtful if either item had another match.
	certainty Certainty
	// isMove tells that the items may have moved, so that their positions can settle which match is meant.
	isMove bool
	// confirms, if set, must hold for a pair to be sure.
	confirms func(before, after T) bool
}

// group is the old and the new items that share a mark.
type group[T any] struct{ before, after []T }

// pairAlike pairs the items that have the same hash, in the order of their files.
func (p *Pairs[T]) pairAlike(mark func(T) hash) {
	if !p.dropPaired() {
		return
	}
	// Each hash leads to a chain of the new items that have it. Places in the chain count from 1.
	first := make(map[hash]int32, len(p.added))
	next := make([]int32, len(p.added))
	for i, after := range slices.Backward(p.added) {
		h := mark(after)
		next[i] = first[h]
		first[h] = int32(i + 1)
	}
	for _, before := range p.removed {
		h := mark(before)
		if i := first[h] - 1; i >= 0 {
			p.link(before, p.added[i], Exact)
			first[h] = next[i]
		}
	}
}

// run runs rounds on all the unpaired items. Where the editor's ids hold, they choose among equal matches.
func (p *Pairs[T]) run(rounds ...round[T]) {
	for _, r := range rounds {
		if p.idsHold && p.dropPaired() {
			p.runOn(p.removed, p.added, r.within(func(it T) hash { return hashOf(it.editorID()) }))
		}
		if p.dropPaired() {
			p.runOn(p.removed, p.added, r)
		}
	}
}

// within returns the round for items that also share another hash.
func (r round[T]) within(scope func(T) hash) round[T] {
	marksOf := r.marks
	r.marks = func(it T) []hash {
		marks := marksOf(it)
		for i := range marks {
			marks[i] += scope(it)
		}
		return marks
	}
	return r
}

func (p *Pairs[T]) runOn(before, after []T, r round[T]) {
	groups := groupByMark(before, after, r.marks)
	isContested := contestedItems(groups)
	for _, g := range groups {
		olds := slices.DeleteFunc(g.before, p.hasAfter)
		news := slices.DeleteFunc(g.after, p.hasBefore)
		for _, pair := range pairByPosition(olds, news) {
			certainty := r.certainty
			isOpen := (isContested[pair.before] || isContested[pair.after]) && (!r.isMove || !pair.isClear)
			if isOpen || r.confirms != nil && !r.confirms(pair.before, pair.after) {
				certainty = min(certainty, Doubtful)
			}
			p.link(pair.before, pair.after, certainty)
		}
	}
}

// groupByMark returns the groups that have both old and new items, the smallest groups first.
func groupByMark[T comparable](before, after []T, marksOf func(T) []hash) (groups []*group[T]) {
	byMark := make(map[hash]*group[T], len(before))
	add := func(list *[]T, it T) {
		if n := len(*list); n == 0 || (*list)[n-1] != it {
			*list = append(*list, it)
		}
	}
	for _, it := range before {
		for _, h := range marksOf(it) {
			if byMark[h] == nil {
				byMark[h] = &group[T]{}
				groups = append(groups, byMark[h])
			}
			add(&byMark[h].before, it)
		}
	}
	for _, it := range after {
		for _, h := range marksOf(it) {
			if g := byMark[h]; g != nil {
				add(&g.after, it)
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(g *group[T]) bool { return len(g.after) == 0 })
	slices.SortStableFunc(groups, func(a, b *group[T]) int {
		return len(a.before) + len(a.after) - len(b.before) - len(b.after)
	})
	return groups
}

// contestedItems returns the set of the items that match more than one other item.
func contestedItems[T comparable](groups []*group[T]) map[T]bool {
	isContested := map[T]bool{}
	firstMatch := map[T]T{}
	note := func(items, matches []T) {
		for _, it := range items {
			first, hasMatch := firstMatch[it]
			if len(matches) > 1 || hasMatch && first != matches[0] {
				isContested[it] = true
			}
			firstMatch[it] = matches[0]
		}
	}
	for _, g := range groups {
		note(g.before, g.after)
		note(g.after, g.before)
	}
	return isContested
}

// pairByID pairs the items that have the same editor's id, if the exact pairs show that ids have lasted. An editor
// gives a new item the next number after the highest in the file, so a higher id than those of the exact pairs may be
// that of a deleted item, and proves nothing by itself.
func (p *Pairs[T]) pairByID(kind func(T) hash) {
	highest := 0
	for _, before := range p.before {
		if after, certainty := p.After(before); certainty == Exact {
			if before.editorID() != after.editorID() {
				return
			}
			highest = max(highest, before.editorID())
		}
	}
	if !p.dropPaired() || !slices.ContainsFunc(p.removed, func(it T) bool { return it.editorID() != 0 }) {
		return
	}
	p.runOn(p.removed, p.added, round[T]{certainty: Sure, marks: func(it T) []hash {
		return markIf(it.editorID() > 0 && it.editorID() < highest, kind(it)+hashOf(it.editorID()))
	}})
	p.idsHold = true
}

// markIf returns a list of one mark, or no marks unless applies is set.
func markIf(applies bool, mark hash) []hash {
	if !applies {
		return nil
	}
	return []hash{mark}
}
