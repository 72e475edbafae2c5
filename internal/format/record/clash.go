package record

import "mappipe/internal/base/geom"

// Clash is the record of two edits that a merge could not combine. Its position is in the merged map: that of our
// version, or that of theirs if we have none.
type Clash struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitzero"`
	ID        int    `json:"id"`
	Classname string `json:"classname"`
	What      string `json:"what"` // entity, key, connection, brush, patch, name or editor
	Key       string `json:"key,omitzero"`
	// Base, Ours and Theirs are the key's values, in the versions that have the key.
	Base   *string   `json:"base,omitzero"`
	Ours   *string   `json:"ours,omitzero"`
	Theirs *string   `json:"theirs,omitzero"`
	Index  *int      `json:"index,omitzero"` // among the entity's brushes or patches
	At     *geom.Vec `json:"at,omitzero"`
	// ParkedID and ParkedLine are those of the entity that holds their version, in the layer of conflicts.
	ParkedID   int    `json:"parked_id"`
	ParkedLine int    `json:"parked_line,omitzero"`
	Message    string `json:"message"`
}

// Clash writes a clash record.
func (w *Encoder) Clash(clash Clash) error { return w.marshal("clash", &clash) }
