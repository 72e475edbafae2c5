package merge

import (
	"cmp"
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/match"
	"mappipe/internal/level/classes"
)

// This file decides each item's fate by itself: whether it stays, what it holds, and where it is kept.

// verdict is what the presence of an item's versions, and the certainty of their pairs, decide.
type verdict int

const (
	mergeVersions verdict = iota
	keepVersion           // the item is what its only version, or its two equal versions, say
	remove
	hold
)

// judge decides what is done with an item. Same tells whether two sides have it alike. The reason is for a hold.
func judge[T any](it *item[T], same func(a, b side) bool) (_ verdict, reason string) {
	hasOurs, hasTheirs := it.in[ours] != nil, it.in[theirs] != nil
	switch {
	case it.in[base] == nil && hasOurs && hasTheirs && !same(ours, theirs):
		return hold, "both added it, but not alike"
	case it.in[base] == nil:
		return keepVersion, ""
	case !hasOurs && !hasTheirs:
		return remove, ""
	case hasOurs && hasTheirs:
		if (it.isDoubtful[ours] || it.isDoubtful[theirs]) && settle(same) == clashes {
			return hold, it.doubt()
		}
		return mergeVersions, ""
	}
	keeper := ours
	if !hasOurs {
		keeper = theirs
	}
	switch {
	case same(base, keeper):
		return remove, ""
	case it.isDoubtful[keeper]:
		return hold, fmt.Sprintf("%s removed it, and %s may have changed it", keeper.other(), keeper)
	}
	return hold, fmt.Sprintf("%s removed it, and %s changed it", keeper.other(), keeper)
}

// doubt says why a doubtful item's two edits cannot be combined.
func (it *item[T]) doubt() string {
	if it.isDoubtful[ours] && it.isDoubtful[theirs] {
		return "both changed or replaced it, and it is not certain what it has become"
	}
	unsure := ours
	if it.isDoubtful[theirs] {
		unsure = theirs
	}
	return fmt.Sprintf("%s changed it, and it is not certain what it has become in %s", unsure.other(), unsure)
}

// remembered returns a comparison of two sides that compares each pair only once.
func remembered(same func(a, b side) bool) func(a, b side) bool {
	var isKnown, answers [ours + theirs + 1]bool
	return func(a, b side) bool {
		if !isKnown[a+b] {
			isKnown[a+b] = true
			answers[a+b] = same(a, b)
		}
		return answers[a+b]
	}
}

func (m *merger) decidePrimitive(p *primitive) {
	homes := bySide(func(s side) *entity { return m.primitiveHome(p, s) })
	hasSameContent := remembered(func(a, b side) bool { return sameContent(p.in[a], p.in[b]) })
	same := func(a, b side) bool { return homes[a] == homes[b] && hasSameContent(a, b) }
	m.noteNewContent(p, homes, same)
	verdict, reason := judge(&p.item, same)
	switch verdict {
	case remove:
		p.isRemoved = true
	case keepVersion:
		p.merged = contentOf(p.any())
		p.home = m.primitiveHome(p, m.sideOf(p.any().Owner))
	case mergeVersions:
		p.merged, reason = m.mergeContent(p.in, settle(hasSameContent))
		home, misplaced := settleHome(homes)
		p.home = home
		reason = cmp.Or(misplaced, reason)
	}
	if reason != "" {
		p.clashes = append(p.clashes, newClash(p.any().Kind(), reason))
	}
}

// settleHome merges where an item is kept. In a clash that is where we keep it, and the reason is not "".
func settleHome(homes [3]*entity) (home *entity, reason string) {
	switch settleValues(homes) {
	case takeTheirs:
		return homes[theirs], ""
	case clashes:
		reason = fmt.Sprintf("ours put it into %s, and theirs into %s", homes[ours].describe(), homes[theirs].describe())
	}
	return homes[ours], reason
}

// noteNewContent tells the entities that a primitive is in, or was in, what each side has done to it.
func (m *merger) noteNewContent(p *primitive, homes [3]*entity, same func(a, b side) bool) {
	for _, s := range editedSides {
		if homes[s] != homes[base] && homes[s] != nil {
			homes[s].hasGained[s] = homes[s].hasGained[s] || homes[s.other()] != homes[s]
		}
		if p.in[base] != nil && p.in[s] != nil && same(base, s) {
			continue
		}
		for _, home := range [...]*entity{homes[base], homes[s]} {
			if home != nil {
				home.hasNewContent[s] = true
			}
		}
	}
}

func (m *merger) decideEntity(e *entity) {
	homes := bySide(func(s side) *entity { return m.entityHome(e, s) })
	same := func(a, b side) bool { return homes[a] == homes[b] && sameSettings(e.in[a], e.in[b]) }
	verdict, reason := judge(&e.item, same)
	if e.in[base] == nil && verdict == hold && e.isOpen() {
		// The world's keys, or a layer's, are settings of their own, so those of both sides are kept.
		verdict = mergeVersions
		reason = ""
	}
	if e.in[base] != nil && verdict == mergeVersions {
		reason = m.clashWithContent(e, same)
	}
	switch {
	case reason != "":
		e.clashes = append(e.clashes, newClash("entity", reason))
	case verdict == remove:
		e.isRemoved = true
	case verdict == keepVersion:
		e.merged = e.any().WithoutGeometry()
		e.home = homes[m.sideOf(e.any())]
	default:
		m.mergeEntity(e, homes)
		if e.in[base] != nil && e.any().IsGroup() {
			m.noteLeftBehind(e)
		}
	}
}

// clashWithContent tells why what one side has done to an entity's primitives cannot go with what the other side has
// done to the entity, or returns "".
func (m *merger) clashWithContent(e *entity, same func(a, b side) bool) (reason string) {
	if e.in[ours].Fingerprint() == e.in[theirs].Fingerprint() {
		return ""
	}
	for _, s := range editedSides {
		isEdited := !same(base, s.other()) || !e.isOpen() && e.hasGained[s.other()]
		if e.isDoubtful[s] && e.hasNewContent[s] && isEdited {
			return e.doubt()
		}
	}
	if !e.hasNewContent[ours] || !e.hasNewContent[theirs] || e.isOpen() || classes.IsWorldGeometry(e.any().ClassName) {
		return ""
	}
	ourMove, weMoved := m.pairings[ours].Move(e.in[base], e.in[ours])
	theirMove, theyMoved := m.pairings[theirs].Move(e.in[base], e.in[theirs])
	switch {
	case weMoved && theyMoved && !match.IsNear(ourMove, theirMove):
		return movedApart(ourMove, theirMove)
	case weMoved && e.hasGained[theirs]:
		return "ours moved it, and theirs added a brush to it"
	case theyMoved && e.hasGained[ours]:
		return "theirs moved it, and ours added a brush to it"
	}
	return ""
}

// describe names an entity that holds something. Nil stands for the default layer.
func (e *entity) describe() string {
	if e == nil {
		return "the default layer"
	}
	version := e.any()
	kind := diag.Shorten(version.ClassName, maxShownLength)
	switch {
	case version.IsWorld():
		return "the world"
	case version.IsLayer():
		kind = "layer"
	case version.IsGroup():
		kind = "group"
	}
	if version.Name() == "" {
		return "a " + diag.Escape(kind)
	}
	return fmt.Sprintf("the %s %s", diag.Escape(kind), diag.Quote(version.Name()))
}

// maxShownLength is the most characters of a classname that a message shows.
const maxShownLength = 100
