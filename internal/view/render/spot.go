package render

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/scene"
)

// This file finds a camera position from which some bodies are seen well.

// subject is the bodies that a camera is to show.
type subject struct {
	bounds geom.Box
	// probes are points in the open, on or around a body, to test its visibility by. A body without any is left out.
	probes [][]geom.Vec
	// front is the direction that the subject faces if it is a single monster, and else zero.
	front geom.Vec
	// blockers are the planes of the boxes of the point entities that may be in the way.
	blockers [][]geom.Plane
}

// Bounds returns the box around some bodies in a frame.
func Bounds(bodies []*scene.Body, frame *scene.Frame) geom.Box {
	box := geom.EmptyBox()
	for _, b := range bodies {
		box = box.Union(frame.Box(b))
	}
	return box
}

func newSubject(bodies []*scene.Body, frame *scene.Frame, occluders *scene.Solids) subject {
	const maxBodies, brushMargin = 24, 2
	s := subject{bounds: Bounds(bodies, frame)}
	for _, b := range bodies[:min(len(bodies), maxBodies)] {
		box := frame.Box(b)
		if b.HasGeometry() {
			box = box.Grown(geom.Vec{brushMargin, brushMargin, brushMargin})
		}
		var probes []geom.Vec
		// The probes are taken from a 5 × 5 × 5 grid in the box: the centre of each side, and a point toward each of that
		// side's corners.
		for i := range 125 {
			steps := [3]int{i%5 - 2, i/5%5 - 2, i/25 - 2}
			outer := 0
			middle := 0
			p := box.Centre()
			for k, step := range steps {
				p[k] += box.Size()[k] * float64(step) / 4
				outer += step * step / 4
				middle += 1 - min(step*step, 1)
			}
			if outer == 1 && middle != 1 && !occluders.Contains(p) {
				probes = append(probes, p)
			}
		}
		if probes != nil {
			s.probes = append(s.probes, probes)
		}
	}
	if len(bodies) == 1 && bodies[0].Family == classes.Monsters {
		s.front, _, _ = geom.Axes(frame.Poses[bodies[0].Index].Yaw, 0)
	}
	return s
}

// findBlockers collects the other point entities that are within reach of the subject.
func (s *subject) findBlockers(all *scene.Scene, bodies []*scene.Body, frame *scene.Frame, reach float64) {
	const maxBlockers = 64
	isSubject := make([]bool, len(all.Bodies))
	for _, b := range bodies {
		isSubject[b.Index] = true
	}
	for _, b := range all.Bodies {
		if !b.IsShown || frame.Poses[b.Index].IsGone || isSubject[b.Index] {
			continue
		}
		box := frame.Box(b)
		if len(s.blockers) < maxBlockers && box.Centre().Sub(s.bounds.Centre()).Len() < reach {
			s.blockers = append(s.blockers, box.Planes())
		}
	}
}

// isBlocked reports whether a blocker is between an eye and a probe.
func (s *subject) isBlocked(eye, probe geom.Vec) bool {
	return slices.ContainsFunc(s.blockers, func(sides []geom.Plane) bool {
		_, _, crosses := geom.ClipFractions(eye, probe, sides)
		return crosses
	})
}

// spot is a candidate position for the eye.
type spot struct {
	eye   geom.Vec
	score float64
	// shown is the fraction of the bodies that are at least partly visible from the spot.
	shown float64
}

// SpotOptions narrows the search for a spot.
type SpotOptions struct {
	Yaw, Pitch *float64 // nil for any
	// InColumns suits the [Raycaster]: the camera looks level, from far enough to see a wall's whole height.
	InColumns bool
}

// FindSpot moves the camera to a clear position from which it sees as much as it can of some bodies, and turns it
// toward them. It returns the fraction of the bodies that the camera sees. If that is 0, the camera is placed as if
// there were no walls.
func (c *Camera) FindSpot(s *scene.Scene, bodies []*scene.Body, frame *scene.Frame, options SpotOptions) float64 {
	const yawStep, clearance = 15, 14
	yaws := []float64{60}
	pitches := []float64{12, 0, 28, -15, 50, -40, 80}
	minSize := 64.0
	for len(yaws) < 360/yawStep {
		yaws = append(yaws, yaws[len(yaws)-1]+yawStep)
	}
	if options.Yaw != nil {
		yaws = []float64{*options.Yaw}
	}
	if options.InColumns {
		pitches = []float64{0}
		minSize = wallHeight
	} else if options.Pitch != nil {
		pitches = []float64{*options.Pitch}
	}
	occluders := s.Occluders(frame)
	subject := newSubject(bodies, frame, occluders)
	centre := subject.bounds.Centre()
	size := subject.bounds.Size()
	narrower := c.halfWidth() * min(float64(c.Height)/float64(c.Width), 1)
	ideal := max(size.Vec2().Len()/2/c.halfWidth(), max(size[2], minSize)/2/narrower)*1.5 + min(size[0], size[1])/2
	subject.findBlockers(s, bodies, frame, ideal)
	forward, _, _ := geom.Axes(yaws[0], pitches[0])
	best := spot{eye: centre.Sub(forward.Mul(ideal))}
	for _, pitch := range pitches {
		for _, yaw := range yaws {
			forward, _, _ := geom.Axes(yaw, pitch)
			for _, fraction := range [...]float64{1, 0.75, 0.55, 0.38, 0.22} {
				candidate := spot{eye: centre.Sub(forward.Mul(fraction * ideal))}
				// The best view is nearly level, far enough, and from the front. A little from the side shows depth.
				_, square := geom.SinCos(4 * yaw)
				pitchScore := 1 - math.Abs(pitch-12)/130
				frontScore := 1 - 0.15*forward.Dot(subject.front)
				sideScore := 1 - 0.02*math.Abs(square-0.5)
				candidate.score = math.Sqrt(fraction) * pitchScore * frontScore * sideScore
				if candidate.score <= best.score || !hasClearance(occluders, candidate.eye, clearance) {
					continue
				}
				subject.scoreVisibility(&candidate, occluders, forward, c.halfWidth())
				if candidate.score > best.score && isValidEye(s, candidate.eye, centre, frame) {
					best = candidate
				}
			}
		}
	}
	c.Eye = best.eye
	c.LookAt(centre)
	return best.shown
}

// hasClearance reports whether a point is in the open, with no solid within some distance along the axes.
func hasClearance(occluders *scene.Solids, p geom.Vec, clearance float64) bool {
	for i := range 6 {
		var direction geom.Vec
		direction[i/2] = float64(1 - i%2*2)
		if _, isHit := occluders.Trace(p, direction, clearance); isHit {
			return false
		}
	}
	return !occluders.Contains(p)
}

// isValidEye reports whether an eye is enclosed, if the level is indoors, and is in no liquid other than the liquid
// at the subject's centre.
func isValidEye(s *scene.Scene, eye, centre geom.Vec, frame *scene.Frame) bool {
	liquidAt := func(p geom.Vec) level.Contents {
		_, liquid := s.ContentsAt(p, frame)
		return liquid
	}
	if liquid := liquidAt(eye); liquid != 0 && liquid != liquidAt(centre) {
		return false
	}
	return s.IsEnclosed(eye) || !s.IsIndoors()
}

// scoreVisibility multiplies a spot's score by how much of the subject is visible from it, and sets its shown.
func (s *subject) scoreVisibility(candidate *spot, occluders *scene.Solids, forward geom.Vec, halfWidth float64) {
	sum := 0.0
	lastOccluder := int32(0)
	for _, probes := range s.probes {
		seen := 0.0
		for _, p := range probes {
			direction := p.Sub(candidate.eye)
			depth := direction.Dot(forward)
			isInView := direction.Sub(forward.Mul(depth)).Len() < depth*halfWidth
			if isInView && occluders.IsClear(candidate.eye, p, &lastOccluder) {
				seen++
				if s.isBlocked(candidate.eye, p) {
					seen -= 0.9
				}
			}
		}
		if seen > 0 {
			sum = sum + 0.5 + 0.5*seen/float64(len(probes))
			candidate.shown += 1 / float64(len(s.probes))
		}
	}
	visibility := sum / float64(max(len(s.probes), 1))
	candidate.score *= visibility * visibility
}
