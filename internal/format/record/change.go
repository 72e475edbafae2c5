package record

import "mappipe/internal/base/geom"

// Change is the record of a difference between two maps. Its position is in the new map, unless something was removed.
type Change struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitzero"`
	ID        int    `json:"id"`
	Classname string `json:"classname"`
	// NewFile is the new map of a change whose position is in the old map. NewID is the entity there, unless it is gone.
	NewFile string    `json:"new_file,omitzero"`
	NewID   *int      `json:"new_id,omitzero"`
	Change  string    `json:"change"` // added, removed, moved or changed
	What    string    `json:"what"`   // entity, key, connection, brush, patch or order
	Key     string    `json:"key,omitzero"`
	Old     *string   `json:"old,omitzero"`
	New     *string   `json:"new,omitzero"`
	Index   *int      `json:"index,omitzero"` // among the entity's brushes or patches
	At      *geom.Vec `json:"at,omitzero"`
	By      *geom.Vec `json:"by,omitzero"`
	Message string    `json:"message"`
	// OldShape holds the polygons of the brushes and patches that were removed or reshaped, as the old map had them.
	// Each runs counter-clockwise seen from outside.
	OldShape [][]geom.Vec `json:"old_shape,omitzero"`
}

// Change writes a change record.
func (w *Encoder) Change(change Change) error { return w.marshal("change", &change) }
