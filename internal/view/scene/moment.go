package scene

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Moment is how a scene stands at one time.
type Moment struct {
	// Clock is the seconds by which textures move. Lights flicker by it only if IsTimed is set.
	Clock   float64
	IsTimed bool
	Poses   []Pose // one for each body
	// Switches are the lights that have been switched, the latest last.
	Switches []Switch
}

// Pose is how a body stands.
type Pose struct {
	Offset     geom.Vec // from where the map has it
	Yaw, Pitch float64  // of a point entity
	IsGone     bool
	// IsAlternate shows its other textures, as a button does that is in.
	IsAlternate bool
}

// Switch is a light being turned on or off.
type Switch struct {
	Light *level.Entity
	On    bool
}

// AtRest returns the moment in which everything is as the map has it.
func (s *Scene) AtRest() *Moment {
	m := &Moment{Poses: make([]Pose, len(s.Bodies))}
	for i, b := range s.Bodies {
		if !b.HasGeometry() && !classes.IsLight(b.Class()) {
			heading := classes.Orientation(s.Map.Game, b.Entity)
			m.Poses[i].Pitch, m.Poses[i].Yaw, _ = geom.Angles(heading.Direction(geom.Vec{1}), heading.Direction(geom.Vec{2: 1}))
		}
	}
	m.Poses[s.Player.Index].IsGone = true
	return m
}

// Box returns a body's bounds at the moment.
func (m *Moment) Box(b *Body) geom.Box { return b.Bounds.Moved(m.Poses[b.Index].Offset) }

// Place returns the middle of a body at the moment, and whether it has one. The world has none.
func (m *Moment) Place(b *Body) (geom.Vec, bool) {
	return m.Box(b).Centre(), !b.Bounds.IsEmpty() && !b.IsWorld()
}
