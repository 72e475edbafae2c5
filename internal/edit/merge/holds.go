package merge

import (
	"fmt"

	"mappipe/internal/base/geom"
)

// This file spreads the holds from the items that clash to those that depend on them. Afterwards everything that exists
// has a home that exists, no brush entity has lost all its brushes to the merge, and no group is inside itself.

func (m *merger) spreadHolds() {
	for _, p := range m.primitives.all {
		if p.home != nil {
			p.home.primitiveCount++
		}
	}
	for _, e := range m.entities.all {
		if len(e.clashes) > 0 && e.contested == nil {
			m.holdEntity(e, "")
		}
	}
	for _, p := range m.primitives.all {
		if len(p.clashes) > 0 {
			m.holdPrimitive(p, "")
		}
	}
	m.holdPieces()
	for _, p := range m.primitives.all {
		if p.exists() && !p.home.exists() {
			m.rehomePrimitive(p)
		}
	}
	for _, e := range m.entities.all {
		if e.exists() && e.home != nil && !e.home.exists() {
			m.rehomeEntity(e)
		}
		m.holdIfEmptied(e)
	}
	for _, e := range m.entities.all {
		if e.exists() && e.home != m.entityHome(e, ours) && e.isInsideItself() {
			m.holdEntity(e, fmt.Sprintf("theirs put it into %s, which ours put into it", e.home.describe()))
		}
	}
	m.settleEmptiedGroups()
}

// holdEntity holds an entity. The reason is "" if the entity has its clash already.
func (m *merger) holdEntity(e *entity, reason string) {
	if e.isHeld {
		return
	}
	e.isHeld = true
	if reason != "" {
		e.clashes = append(e.clashes, newClash("entity", reason))
	}
	e.home = m.entityHome(e, ours)
	if e.home != nil && !e.home.exists() {
		m.rehomeEntity(e)
	}
	for _, s := range editedSides {
		if e.in[s] == nil {
			continue
		}
		for _, version := range e.in[s].Primitives {
			if p := m.primitives.of(s, version); !e.isOpen() {
				m.holdPrimitive(p, "")
			} else if p.exists() && p.home == e && !e.exists() {
				m.rehomePrimitive(p)
			}
		}
		for _, version := range e.in[s].Members {
			if member := m.entities.of(s, version); member.exists() && member.home == e && !e.exists() {
				m.rehomeEntity(member)
			}
		}
	}
}

// holdPrimitive holds a primitive. The reason is "" if the primitive or its entity has a clash already.
func (m *merger) holdPrimitive(p *primitive, reason string) {
	if p.isHeld {
		return
	}
	p.isHeld = true
	if reason != "" {
		p.clashes = append(p.clashes, newClash(p.any().Kind(), reason))
	}
	left := p.home
	p.home = m.primitiveHome(p, ours)
	if p.home != nil {
		p.home.primitiveCount++
		if !p.home.exists() {
			m.rehomePrimitive(p)
		}
	}
	if home := m.primitiveHome(p, theirs); home != nil && home.in[ours] == nil && !home.isOpen() {
		reason := "ours removed it, and theirs changed its brushes"
		if home.in[base] == nil {
			reason = "theirs made it, of brushes that ours has changed or removed"
		}
		m.holdEntity(home, reason)
	}
	if left != nil {
		left.primitiveCount--
		m.holdIfEmptied(left)
	}
}

// rehomePrimitive deals with a primitive whose entity is not in the merged level.
func (m *merger) rehomePrimitive(p *primitive) {
	switch home := p.home; {
	case home.in[ours] != nil:
		m.holdEntity(home, "theirs removed it, and ours changed its brushes")
	case home.isOpen():
		m.holdPrimitive(p, lostHome(home))
	default:
		m.holdPrimitive(p, "")
	}
}

// rehomeEntity deals with an entity whose layer or group is not in the merged level.
func (m *merger) rehomeEntity(e *entity) {
	if e.home.in[ours] != nil {
		m.holdEntity(e.home, "theirs removed it, and ours has changed what is in it")
	} else {
		m.holdEntity(e, lostHome(e.home))
	}
}

func lostHome(home *entity) string {
	if home.in[base] == nil {
		return fmt.Sprintf("theirs put it into %s, which clashes", home.describe())
	}
	return fmt.Sprintf("theirs put it into %s, which ours removed", home.describe())
}

// holdIfEmptied holds a brush entity that has brushes on both sides, but would be left with none.
func (m *merger) holdIfEmptied(e *entity) {
	hasBrushes := func(s side) bool { return e.in[s] != nil && len(e.in[s].Primitives) > 0 }
	if e.primitiveCount == 0 && e.exists() && !e.isOpen() && hasBrushes(ours) && hasBrushes(theirs) {
		m.holdEntity(e, "ours and theirs have between them taken all its brushes")
	}
}

// holdPieces holds the brushes into which they may have cut or joined a held brush of the base: those of its entity
// that they have made or reshaped, and that lie inside it or round it. In the level they would overlap our version.
func (m *merger) holdPieces() {
	var wholes []*primitive
	var boxes []geom.Box
	for _, p := range m.primitives.all {
		isReplaced := p.in[base] != nil && (p.in[theirs] == nil || p.isDoubtful[theirs])
		if p.isHeld && isReplaced && !p.in[base].Bounds().IsEmpty() {
			wholes = append(wholes, p)
			boxes = append(boxes, p.in[base].Bounds())
		}
	}
	if len(wholes) == 0 {
		return
	}
	tree := geom.NewBVH(boxes)
	for _, p := range m.primitives.all {
		if !p.hasTheirShapeAlone() {
			continue
		}
		box := p.in[theirs].Bounds()
		isPiece := func(i int) bool {
			isNested := boxes[i].Inset(-1).ContainsBox(box) || box.Inset(-1).ContainsBox(boxes[i])
			return isNested && m.primitiveHome(wholes[i], base) == m.primitiveHome(p, theirs)
		}
		if !box.IsEmpty() && tree.AnyTouching(box, isPiece) {
			m.holdPrimitive(p, "theirs cut it from, or joined it with, a brush that clashes")
		}
	}
}

// hasTheirShapeAlone reports whether they alone have made a primitive, or have reshaped it.
func (p *primitive) hasTheirShapeAlone() bool {
	if p.in[theirs] == nil || p.in[base] == nil {
		return p.in[theirs] != nil && p.in[ours] == nil
	}
	_, hasSameShape := p.in[base].OffsetTo(p.in[theirs])
	return !hasSameShape
}

// isInsideItself reports whether following a group's homes leads back to it.
func (e *entity) isInsideItself() bool {
	const maxDepth = 256
	home := e.home
	for depth := 0; home != nil && home != e && depth < maxDepth; depth++ {
		home = home.home
	}
	return home == e
}
