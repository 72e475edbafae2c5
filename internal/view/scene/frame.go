package scene

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Frame is how a scene stands at one time.
type Frame struct {
	// Time is the seconds by which textures move. Lights flicker by it only if IsTimed is set.
	Time    float64
	IsTimed bool
	Poses   []Pose // one for each body
	// Switches are the lights that have been switched, the latest last.
	Switches []LightSwitch
}

// Pose is how a body stands.
type Pose struct {
	Offset     geom.Vec // from where the map has it
	Yaw, Pitch float64  // of a point entity
	IsGone     bool
	// IsAlternate shows its other textures, as a button does that is in.
	IsAlternate bool
}

// LightSwitch is a light being turned on or off.
type LightSwitch struct {
	Light *level.Entity
	On    bool
}

// AtRest returns the moment in which everything is as the map has it.
func (s *Scene) AtRest() *Frame {
	frame := &Frame{Poses: make([]Pose, len(s.Bodies))}
	for i, b := range s.Bodies {
		if !b.HasGeometry() && !classes.IsLight(b.Class()) {
			heading := classes.Orientation(s.Map.Game, b.Entity)
			frame.Poses[i].Pitch, frame.Poses[i].Yaw, _ = geom.Angles(heading.Direction(geom.Vec{1}), heading.Direction(geom.Vec{2: 1}))
		}
	}
	frame.Poses[s.Player.Index].IsGone = true
	return frame
}

// Box returns a body's bounds at the moment.
func (f *Frame) Box(b *Body) geom.Box { return b.Bounds.Moved(f.Poses[b.Index].Offset) }

// Centre returns the middle of a body at the moment, and whether it has one. The world has none.
func (f *Frame) Centre(b *Body) (geom.Vec, bool) {
	return f.Box(b).Centre(), !b.Bounds.IsEmpty() && !b.IsWorld()
}
