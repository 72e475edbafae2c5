package render

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/scene"
)

// This file finds a place from which some bodies are seen well.

// subject is what a camera is to show.
type subject struct {
	bounds geom.Box
	// marks are points in the open, on or around each body that has any.
	marks [][]geom.Vec
	// front is the way that a lone monster faces.
	front geom.Vec
	// bystanders are the sides of the boxes of the figures that may be in the way.
	bystanders [][]geom.Plane
}

// Bounds returns the box around some bodies at a moment.
func Bounds(bodies []*scene.Body, at *scene.Moment) geom.Box {
	box := geom.EmptyBox()
	for _, b := range bodies {
		box = box.Union(at.Box(b))
	}
	return box
}

func newSubject(bodies []*scene.Body, at *scene.Moment, obstacles *scene.Solids) subject {
	const mostBodies, off = 24, 2
	s := subject{bounds: Bounds(bodies, at)}
	for _, b := range bodies[:min(len(bodies), mostBodies)] {
		box := at.Box(b)
		if b.HasGeometry() {
			box = box.Grown(geom.Vec{off, off, off})
		}
		var marks []geom.Vec
		// Of a grid of 5 × 5 × 5 in the box, these are the middles of its sides, and a point toward each of their corners.
		for i := range 125 {
			steps := [3]int{i%5 - 2, i/5%5 - 2, i/25 - 2}
			outer := 0
			middle := 0
			p := box.Centre()
			for k, step := range steps {
				p[k] += box.Size()[k] * float64(step) / 4
				outer = outer + step*step/4
				middle = middle + 1 - min(step*step, 1)
			}
			if outer == 1 && middle != 1 && !obstacles.Hold(p) {
				marks = append(marks, p)
			}
		}
		if marks != nil {
			s.marks = append(s.marks, marks)
		}
	}
	if len(bodies) == 1 && bodies[0].Family == classes.Monsters {
		s.front, _, _ = geom.Axes(at.Poses[bodies[0].Index].Yaw, 0)
	}
	return s
}

func (s *subject) findBystanders(all *scene.Scene, bodies []*scene.Body, at *scene.Moment, reach float64) {
	const most = 64
	isSubject := make([]bool, len(all.Bodies))
	for _, b := range bodies {
		isSubject[b.Index] = true
	}
	for _, b := range all.Bodies {
		box := at.Box(b)
		if b.IsShown && !at.Poses[b.Index].IsGone && len(s.bystanders) < most && box.Centre().Sub(s.bounds.Centre()).Len() < reach && !isSubject[b.Index] {
			s.bystanders = append(s.bystanders, box.Planes())
		}
	}
}

// isScreened reports whether a bystander is between an eye and a mark.
func (s *subject) isScreened(eye, mark geom.Vec) bool {
	return slices.ContainsFunc(s.bystanders, func(sides []geom.Plane) bool {
		_, _, crosses := geom.ClipFractions(eye, mark, sides)
		return crosses
	})
}

// spot is a place for the eye.
type spot struct {
	eye   geom.Vec
	score float64
	// shown is the share of the bodies of which something is seen from it.
	shown float64
}

// Wish narrows the search for a spot.
type Wish struct {
	Yaw, Pitch *float64 // nil for any
	// InColumns looks straight ahead, from far enough to see a whole wall.
	InColumns bool
}

// FindSpot moves the camera to a clear place from which it sees as much as it can of some bodies, and turns it to them.
// It returns the share of the bodies that it sees, and if that is 0, stands as if there were no walls.
func (c *Camera) FindSpot(s *scene.Scene, bodies []*scene.Body, at *scene.Moment, wish Wish) (shown float64) {
	const turn, clearance = 15, 14
	yaws := []float64{60}
	pitches := []float64{12, 0, 28, -15, 50, -40, 80}
	leastSize := 64.0
	for len(yaws) < 360/turn {
		yaws = append(yaws, yaws[len(yaws)-1]+turn)
	}
	if wish.Yaw != nil {
		yaws = []float64{*wish.Yaw}
	}
	if wish.InColumns {
		pitches = []float64{0}
		leastSize = wallHeight
	} else if wish.Pitch != nil {
		pitches = []float64{*wish.Pitch}
	}
	obstacles := s.Obstacles(at)
	subject := newSubject(bodies, at, obstacles)
	centre := subject.bounds.Centre()
	size := subject.bounds.Size()
	narrower := c.halfWidth() * min(float64(c.Height)/float64(c.Width), 1)
	ideal := max(size.Vec2().Len()/2/c.halfWidth(), max(size[2], leastSize)/2/narrower)*1.5 + min(size[0], size[1])/2
	subject.findBystanders(s, bodies, at, ideal)
	forward, _, _ := geom.Axes(yaws[0], pitches[0])
	best := spot{eye: centre.Sub(forward.Mul(ideal))}
	for _, pitch := range pitches {
		for _, yaw := range yaws {
			forward, _, _ := geom.Axes(yaw, pitch)
			for _, share := range [...]float64{1, 0.75, 0.55, 0.38, 0.22} {
				try := spot{eye: centre.Sub(forward.Mul(share * ideal))}
				// Level, far enough and from the front is best, and a little from the side shows depth.
				_, square := geom.SinCos(4 * yaw)
				try.score = math.Sqrt(share) * (1 - math.Abs(pitch-12)/130) * (1 - 0.15*forward.Dot(subject.front)) * (1 - 0.02*math.Abs(square-0.5))
				if try.score <= best.score || !isRoomy(obstacles, try.eye, clearance) {
					continue
				}
				subject.judge(&try, obstacles, forward, c.halfWidth())
				if try.score > best.score && isFit(s, try.eye, centre, at) {
					best = try
				}
			}
		}
	}
	c.Eye = best.eye
	c.Face(centre)
	return best.shown
}

func isRoomy(obstacles *scene.Solids, p geom.Vec, clearance float64) bool {
	for i := range 6 {
		var way geom.Vec
		way[i/2] = float64(1 - i%2*2)
		if _, met := obstacles.Trace(p, way, clearance); met {
			return false
		}
	}
	return !obstacles.Hold(p)
}

// isFit reports whether an eye is indoors, unless its subject is not either, and in no liquid that its subject is not in.
func isFit(s *scene.Scene, eye, centre geom.Vec, at *scene.Moment) bool {
	liquidAt := func(p geom.Vec) level.Contents {
		_, liquid := s.Around(p, at)
		return liquid
	}
	if liquid := liquidAt(eye); liquid != 0 && liquid != liquidAt(centre) {
		return false
	}
	return s.IsEnclosed(eye) || !s.IsIndoors()
}

// judge multiplies a spot's score by how much it sees.
func (s *subject) judge(try *spot, obstacles *scene.Solids, forward geom.Vec, halfWidth float64) {
	sum, suspect := 0.0, int32(0)
	for _, marks := range s.marks {
		seen := 0.0
		for _, p := range marks {
			way := p.Sub(try.eye)
			depth := way.Dot(forward)
			if way.Sub(forward.Mul(depth)).Len() < depth*halfWidth && obstacles.IsClear(try.eye, p, &suspect) {
				seen++
				if s.isScreened(try.eye, p) {
					seen -= 0.9
				}
			}
		}
		if seen > 0 {
			sum = sum + 0.5 + 0.5*seen/float64(len(marks))
			try.shown = try.shown + 1/float64(len(s.marks))
		}
	}
	share := sum / float64(max(len(s.marks), 1))
	try.score *= share * share
}
