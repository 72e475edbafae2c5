package render

import (
	"iter"
	"math"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/scene"
)

// Camera is a point of view. Angles are in degrees.
type Camera struct {
	Eye           geom.Vec
	Yaw           float64 // anticlockwise from +x
	Pitch         float64 // positive looks down
	FOV           float64 // horizontal
	Width, Height int
	// Host is the body that the camera looks out of, which is not drawn. It may be nil.
	Host *scene.Body
}

// StandAt puts the camera at the eyes of a player on a start, facing the way that the player would.
func (c *Camera) StandAt(game level.Game, start *level.Entity) {
	origin, _ := start.Vector("origin")
	c.Eye = origin.Add(geom.Vec{2: game.Profile().EyeHeight})
	c.Yaw = 0
	c.Pitch = 0
	// The keys angle and angles set the same field in the game, so the later key wins.
	for _, pair := range start.Pairs {
		switch key := strings.TrimRight(pair.Key, " "); key {
		case "angle":
			c.Pitch = 0
			c.Yaw = start.Number(pair.Key)
		case "angles":
			angles, _ := level.ParseVector(pair.Value)
			c.Pitch = angles[0]
			c.Yaw = angles[1]
		}
	}
}

// AttachTo puts the camera in a body, facing the way that the body does. The camera is at the eyes of a player or a
// monster, and else at the body's origin or centre. A visible brush entity, such as a door or a button, looks out of
// its most open side.
func (c *Camera) AttachTo(s *scene.Scene, b *scene.Body, frame *scene.Frame) {
	const teleportLift = 27 // the game raises a teleport destination by this much
	pose := &frame.Poses[b.Index]
	c.Host = b
	c.Eye = b.Origin.Add(pose.Offset)
	c.Yaw = pose.Yaw
	c.Pitch = pose.Pitch
	switch {
	case b.HasGeometry() && !classes.IsHidden(b.Class()):
		c.Eye, c.Yaw = bestSide(s.ShadowCasters(), b)
		c.Eye = c.Eye.Add(pose.Offset)
	case b.HasGeometry():
		c.Eye, _ = frame.Centre(b)
		c.Yaw = max(b.Number("angle"), 0)
	case b.Family == classes.Starts:
		c.StandAt(s.Map.Game, b.Entity)
	case b.Family == classes.Players, b.Family == classes.Monsters:
		c.Eye[2] = frame.Box(b).Min[2] - classes.PlayerBox.Min[2] + classes.EyeHeight
	case b.Family == classes.Teleporters:
		c.Eye[2] = b.Origin[2] + teleportLift + classes.EyeHeight
	case b.Family.IsSeenInGame():
		c.Eye, _ = frame.Centre(b)
	}
}

// bestSide returns the centre of the side of a body that is largest and has most room in front, and the yaw that the
// side faces. If the body lies flat, as a lift does, the eye is where a player who stands on the body has it.
func bestSide(walls *scene.Solids, b *scene.Body) (eye geom.Vec, yaw float64) {
	const farEnough = 512
	centre := b.Bounds.Centre()
	size := b.Bounds.Size()
	best := 0.0
	standing := centre.Add(geom.Vec{2: size[2]/2 - classes.PlayerBox.Min[2] + classes.EyeHeight})
	if size[2] < min(size[0], size[1]) && !walls.Contains(standing) {
		centre = standing
		size = geom.Vec{1, 1}
	}
	eye = centre
	for quarter := range 4 {
		direction, _, _ := geom.Axes(float64(90*quarter), 0)
		side := centre.Add(direction.Mul(size[quarter%2]/2 + 0.5))
		room := float64(farEnough)
		if hit, isHit := walls.Trace(side, direction, room); isHit {
			room = hit.Distance
		}
		if score := size[1-quarter%2] * math.Sqrt(room); score > best && !walls.Contains(side) {
			eye = side
			yaw = float64(90 * quarter)
			best = score
		}
	}
	return eye, yaw
}

// LookAt turns the camera toward a point.
func (c *Camera) LookAt(p geom.Vec) {
	if direction := p.Sub(c.Eye); direction.LenSqr() > 0 {
		c.Yaw = geom.Bearing(direction[0], direction[1])
		c.Pitch = -geom.Bearing(direction.Vec2().Len(), direction[2])
	}
}

// FitPoints moves the camera, without turning it, to where it just sees all of some points.
func (c *Camera) FitPoints(points iter.Seq[geom.Vec]) {
	const margin = 1.08
	forward, right, up := geom.Axes(c.Yaw, c.Pitch)
	across := c.halfWidth() / margin
	// Push each pair of the frustum's sides in until they touch a point, and find where the two sides meet.
	fit := func(side geom.Vec, slope float64) (offset, depth float64) {
		a, b := math.Inf(-1), math.Inf(-1)
		for p := range points {
			a = max(a, p.Dot(side)-slope*p.Dot(forward))
			b = max(b, -p.Dot(side)-slope*p.Dot(forward))
		}
		return (a - b) / 2, -(a + b) / (2 * slope)
	}
	x, depthX := fit(right, across)
	y, depthY := fit(up, across*float64(c.Height)/float64(c.Width))
	if !math.IsNaN(x) {
		c.Eye = right.Mul(x).Add(up.Mul(y)).Add(forward.Mul(min(depthX, depthY) - 1))
	}
}

// halfWidth returns half the width of the view at a depth of 1.
func (c *Camera) halfWidth() float64 { return math.Tan(c.FOV / 2 * math.Pi / 180) }

// hides reports whether a body is left out, because it is gone or the camera is inside it.
func (c *Camera) hides(b *scene.Body, frame *scene.Frame) bool {
	return frame.Poses[b.Index].IsGone || b == c.Host || b.IsShown && frame.Box(b).Contains(c.Eye)
}
