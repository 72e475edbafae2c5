package scene

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Frame is the state of a scene at one time.
type Frame struct {
	// Time, in seconds, drives the animation of textures. It drives the light styles only if IsTimed is set.
	Time    float64
	IsTimed bool
	Poses   []Pose // by [Body.Index]
	// Switches are the lights that have been switched, the latest last.
	Switches []LightSwitch
}

// Pose is the state of one body in a frame.
type Pose struct {
	Offset     geom.Vec // from the body's position in the map
	Yaw, Pitch float64  // of a point entity
	IsGone     bool
	// IsAlternate shows the body's alternate textures, as on a button that is pressed.
	IsAlternate bool
}

// LightSwitch is a light being turned on or off.
type LightSwitch struct {
	Light *level.Entity
	On    bool
}

// AtRest returns the frame in which everything is as the map has it.
func (s *Scene) AtRest() *Frame {
	frame := &Frame{Poses: make([]Pose, len(s.Bodies))}
	for i, b := range s.Bodies {
		if !b.HasGeometry() && !classes.IsLight(b.Class()) {
			heading := classes.Orientation(s.Map.Game, b.Entity)
			forward, up := heading.Direction(geom.Vec{1}), heading.Direction(geom.Vec{2: 1})
			frame.Poses[i].Pitch, frame.Poses[i].Yaw, _ = geom.Angles(forward, up)
		}
	}
	frame.Poses[s.Player.Index].IsGone = true
	return frame
}

// Box returns a body's bounds in the frame.
func (f *Frame) Box(b *Body) geom.Box { return b.Bounds.Moved(f.Poses[b.Index].Offset) }

// Centre returns the centre of a body in the frame, and whether the body has a centre. The world has none.
func (f *Frame) Centre(b *Body) (geom.Vec, bool) {
	return f.Box(b).Centre(), !b.Bounds.IsEmpty() && !b.IsWorld()
}
