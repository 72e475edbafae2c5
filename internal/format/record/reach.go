package record

import "mappipe/internal/base/geom"

// Reach is the record of whether the player has reached an entity.
type Reach struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitzero"`
	ID        int    `json:"id"`
	Classname string `json:"classname"`
	// Kind is item, secret, button, exit, or else goal.
	Kind    string    `json:"kind"`
	Reached bool      `json:"reached"`
	At      *geom.Vec `json:"at,omitzero"`
	// Rule and Message say why the entity was not reached.
	Rule    string `json:"rule,omitzero"`
	Message string `json:"message,omitzero"`
	GaveUp  GaveUp `json:"gave_up,omitzero"`
}

// Reach writes a reach record.
func (w *Encoder) Reach(reach Reach) error { return w.marshal("reach", &reach) }
