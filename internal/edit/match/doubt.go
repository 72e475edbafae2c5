package match

// This file lowers the certainty of pairs for which the two versions allow another reading.

// doubtIf makes each sure pair doubtful for which a test holds.
func (p *Pairs[T]) doubtIf(holds func(before, after T) bool) {
	for _, before := range p.before {
		if after, certainty := p.After(before); certainty == Sure && holds(before, after) {
			p.link(before, after, Doubtful)
		}
	}
}

// doubtTwins doubts the pair of an old item that had an identical twin, of which only one has changed. Nothing tells
// which of the two it was.
func (p *Pairs[T]) doubtTwins() {
	hasChanged := map[hash]bool{}
	for _, before := range p.before {
		if _, certainty := p.After(before); certainty == Sure {
			hasChanged[before.written()] = true
		}
	}
	hasTwin := map[hash]bool{}
	for _, before := range p.before {
		if _, certainty := p.After(before); certainty == Exact && hasChanged[before.written()] {
			hasTwin[before.written()] = true
		}
	}
	p.doubtIf(func(before, after T) bool { return hasTwin[before.written()] && !p.sharesID(before, after) })
}

// strayMarks returns the marks of the old items, and of the new items, whose partners have another mark or are missing.
func (p *Pairs[T]) strayMarks(mark func(T) hash) (olds, news map[hash]bool) {
	collect := func(items []T, partnerOf func(T) (T, Certainty)) map[hash]bool {
		marks := map[hash]bool{}
		for _, it := range items {
			partner, certainty := partnerOf(it)
			if certainty == Unpaired || certainty != Exact && mark(partner) != mark(it) {
				marks[mark(it)] = true
			}
		}
		delete(marks, 0)
		return marks
	}
	return collect(p.before, p.After), collect(p.after, p.Before)
}

// doubtSwaps doubts a pair whose look has changed, if each of its items looks like a third one. The items may have
// changed places instead.
func (p *Pairs[T]) doubtSwaps() {
	olds, news := p.strayMarks(T.look)
	p.doubtIf(func(before, after T) bool {
		return before.look() != after.look() && news[before.look()] && olds[after.look()] && !p.sharesID(before, after)
	})
}

func (p *Pairs[T]) sharesID(before, after T) bool {
	return p.idsHold && before.editorID() != 0 && before.editorID() == after.editorID()
}
