package merge

import (
	"fmt"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// This file holds what is particular to TrenchBroom's groups, which are moved and removed as wholes.

// noteLeftBehind notes a clash on a group that one side has moved, if the other side has added something to it. All the
// edits are made, but what was added stays where the group was.
func (m *merger) noteLeftBehind(e *entity) {
	for _, s := range editedSides {
		isNew := func(version *match.Entity) bool {
			member := m.entities.of(s.other(), version)
			return m.entityHome(member, base) != e && m.entityHome(member, s) != e
		}
		if !e.hasGained[s.other()] && !slices.ContainsFunc(e.in[s.other()].Members, isNew) {
			continue
		}
		if by, hasMoved := m.groupMove(e, s); hasMoved {
			const format = "%s moved it by %s, and what %s added to it has been left behind"
			e.clashes = append(e.clashes, newClash("entity", fmt.Sprintf(format, s, level.FormatPlace(by), s.other())))
			if e.contested == nil {
				e.contested = e.merged.WithoutGeometry()
			}
		}
	}
}

// groupMove returns the offset by which a side has moved a group's own brushes, or else all its members, if it has.
func (m *merger) groupMove(e *entity, s side) (by geom.Vec, hasMoved bool) {
	if len(e.in[base].Primitives) > 0 {
		return m.pairings[s].Move(e.in[base], e.in[s])
	}
	for _, version := range e.in[base].Members {
		member := m.entities.of(base, version)
		if member.in[s] == nil {
			return by, false
		}
		offset, isMove := m.pairings[s].Move(version, member.in[s])
		if !isMove || hasMoved && !match.IsNear(offset, by) {
			return by, false
		}
		by = offset
		hasMoved = true
	}
	return by, hasMoved
}

// settleEmptiedGroups deals with the groups that the merge alone has left empty. One that clashes keeps what we have in
// it, and any other is removed, as the editor would remove it. The keys of their new group are parked.
func (m *merger) settleEmptiedGroups() {
	hasContent := func(e *entity, s side) bool {
		return e.in[s] == nil || len(e.in[s].Primitives)+len(e.in[s].Members) > 0
	}
	memberCounts := map[*entity]int{}
	for _, e := range m.entities.all {
		if e.exists() {
			memberCounts[e.home]++
		}
	}
	for _, e := range m.entities.all {
		for e != nil && e.exists() && e.primitiveCount+memberCounts[e] == 0 && e.any().IsGroup() &&
			hasContent(e, ours) && hasContent(e, theirs) {
			if len(e.clashes) > 0 && e.in[ours] != nil {
				m.holdContent(e)
				break
			}
			home := e.home
			memberCounts[home]--
			if e.in[ours] == nil {
				m.holdEntity(e, "theirs made it, of things that clash")
			}
			e.isRemoved = true
			e = home
		}
	}
}

// holdContent holds all that we have in a group.
func (m *merger) holdContent(e *entity) {
	for _, version := range e.in[ours].Primitives {
		m.holdPrimitive(m.primitives.of(ours, version), "")
	}
	for _, version := range e.in[ours].Members {
		m.holdEntity(m.entities.of(ours, version), "theirs took it out of "+e.describe()+", which clashes")
	}
}
