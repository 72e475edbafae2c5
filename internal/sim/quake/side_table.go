package quake

import (
	"slices"

	"mappipe/internal/sim"
)

// SideTable holds further state for the few entities that need it. The zero table is empty.
type SideTable[T any] struct {
	rows []*sideRow[T] // by slot
}

type sideRow[T any] struct {
	entity sim.Handle
	value  T
}

// Peek returns an entity's state, or nil if it has none.
func (t *SideTable[T]) Peek(e *Entity) *T {
	if int(e.Ref) < len(t.rows) {
		if row := t.rows[e.Ref]; row != nil && row.entity == e.Handle() {
			return &row.value
		}
	}
	return nil
}

// Get returns an entity's state, and gives it the zero state if it has none.
func (t *SideTable[T]) Get(e *Entity) *T {
	if value := t.Peek(e); value != nil {
		return value
	}
	for len(t.rows) <= int(e.Ref) {
		t.rows = append(t.rows, nil)
	}
	t.rows[e.Ref] = &sideRow[T]{entity: e.Handle()}
	return &t.rows[e.Ref].value
}

// Clone returns a copy of the table. Unshare, unless it is nil, is given each state that has been copied, to
// replace the slices in it.
func (t *SideTable[T]) Clone(unshare func(*T)) SideTable[T] {
	rows := slices.Clone(t.rows)
	for i, row := range rows {
		if row == nil {
			continue
		}
		rows[i] = new(*row)
		if unshare != nil {
			unshare(&rows[i].value)
		}
	}
	return SideTable[T]{rows}
}
