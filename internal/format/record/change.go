package record

import "mappipe/internal/base/geom"

// Change is the record of a difference between two maps. Its position is in the new map, unless something was removed.
type Change struct {
	File      string    `json:"file"`
	Line      int       `json:"line,omitzero"`
	ID        int       `json:"id"`
	Classname string    `json:"classname"`
	Change    string    `json:"change"` // added, removed, moved or changed
	What      string    `json:"what"`   // entity, key, connection, brush, patch or order
	Key       string    `json:"key,omitzero"`
	Old       *string   `json:"old,omitzero"`
	New       *string   `json:"new,omitzero"`
	Index     *int      `json:"index,omitzero"` // among the entity's brushes or patches
	At        *geom.Vec `json:"at,omitzero"`
	By        *geom.Vec `json:"by,omitzero"`
	Message   string    `json:"message"`
}

// Change writes a change record.
func (w *Encoder) Change(change Change) error { return w.marshal("change", &change) }
