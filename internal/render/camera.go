package render

import (
	"math"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// Camera is a point of view. Angles are in degrees.
type Camera struct {
	Eye           geom.Vec
	Yaw           float64 // anticlockwise from +x
	Pitch         float64 // positive looks down
	FOV           float64 // across the picture
	Width, Height int
	// Unlit ignores the level's lights, which do not reach its outside.
	Unlit bool
}

// StandAt puts the camera at the eyes of a player on a start, facing his way.
func (c *Camera) StandAt(start *level.Entity) {
	origin, _ := start.Vector("origin")
	c.Eye = origin.Add(geom.Vec{2: classes.EyeHeight})
	// The two keys are one field in the game, so the later wins.
	for _, pair := range start.Pairs {
		switch key := strings.TrimRight(pair.Key, " "); key {
		case "angle":
			c.Pitch, c.Yaw = 0, start.Number(pair.Key)
		case "angles":
			angles, _ := level.ParseVector(pair.Value)
			c.Pitch, c.Yaw = angles[0], angles[1]
		}
	}
}

// Frame backs the camera away, looking as it does, until it sees the whole scene.
func (c *Camera) Frame(s *Scene) {
	if c.Unlit = true; s.IsEmpty() {
		return
	}
	const margin = 1.08
	forward, right, up := geom.Axes(c.Yaw, c.Pitch)
	across := c.halfWidth() / margin
	// Push each pair of the view's sides in until they touch the scene, and see where they meet.
	fit := func(side geom.Vec, slope float64) (offset, depth float64) {
		a, b := s.farthest(side.Sub(forward.Mul(slope))), s.farthest(side.Mul(-1).Sub(forward.Mul(slope)))
		return (a - b) / 2, -(a + b) / (2 * slope)
	}
	x, depthX := fit(right, across)
	y, depthY := fit(up, across*float64(c.Height)/float64(c.Width))
	c.Eye = right.Mul(x).Add(up.Mul(y)).Add(forward.Mul(min(depthX, depthY) - 1))
}

// farthest returns how far the scene reaches in a direction, in lengths of it.
func (s *Scene) farthest(direction geom.Vec) float64 {
	reach := math.Inf(-1)
	for _, box := range s.boxes {
		sum := 0.0
		for k, x := range direction {
			sum += max(x*box.Min[k], x*box.Max[k])
		}
		reach = max(reach, sum)
	}
	return reach
}

// halfWidth is half the width of the view at a distance of 1.
func (c *Camera) halfWidth() float64 { return math.Tan(c.FOV / 2 * math.Pi / 180) }

// lens turns places in the picture into rays.
type lens struct {
	eye, topLeft geom.Vec
	right, down  geom.Vec // one pixel
}

func (c *Camera) lens() lens {
	forward, right, up := geom.Axes(c.Yaw, c.Pitch)
	pixel := 2 * c.halfWidth() / float64(c.Width)
	l := lens{eye: c.Eye, right: right.Mul(pixel), down: up.Mul(-pixel)}
	l.topLeft = forward.Sub(l.right.Mul(float64(c.Width-1) / 2)).Sub(l.down.Mul(float64(c.Height-1) / 2))
	return l
}

// ray goes through a place in the picture. Whole numbers are the middles of pixels.
func (l *lens) ray(x, y float64) geom.Ray {
	return geom.NewRay(l.eye, l.topLeft.Add(l.right.Mul(x)).Add(l.down.Mul(y)))
}
