package sim

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	// offCourse is how far a goal must be along an axis for a monster to head that way.
	offCourse = 10
	// whim is the chance that it picks a new heading though the old one would do.
	whim = 0.25
	// A step is withheld while its body has more than this left to turn.
	turnFirst = 45
)

// Face sets a monster's heading straight at a place, in whole degrees.
func (e *Entity) Face(place geom.Vec) {
	way := place.Sub(e.Origin)
	e.Heading = wrap(math.Trunc(math.Atan2(way[1], way[0]) * 180 / math.Pi))
}

// wrap returns the same angle, from 0 up to 360.
func wrap(yaw float64) float64 { return yaw - 360*math.Floor(yaw/360) }

// Roam takes one step of a monster's way to a goal. It keeps its heading if it
// can, and else takes the first that works, the more promising ones first. It
// knows nothing of the level, so it wobbles, and can be lost behind a wall.
func (w *World) Roam(e *Entity, goal geom.Vec, distance float64) {
	if !e.canStep() || w.Chance() >= whim && w.stride(e, e.Heading, distance) {
		return
	}
	old := math.Floor(e.Heading/45) * 45
	back := wrap(old + 180)
	var room [12]float64
	headings := append(w.toward(room[:0], goal.Sub(e.Origin)), old, 0, 45, 90, 135, 180, 225, 270, 315)
	if w.Chance() < 0.5 {
		slices.Reverse(headings[len(headings)-8:])
	}
	for _, heading := range headings {
		if heading != back && w.stride(e, heading, distance) {
			return
		}
	}
	if !w.stride(e, back, distance) {
		e.Heading = old
	}
}

// toward appends the diagonal and the axes that lead along a way.
func (w *World) toward(headings []float64, way geom.Vec) []float64 {
	x := 90 - math.Copysign(90, way[0])
	y := 180 - math.Copysign(90, way[1])
	offX := math.Abs(way[0]) > offCourse
	offY := math.Abs(way[1]) > offCourse
	switch {
	case offX && offY:
		// South-west is 215 in the real game, not 225.
		diagonal := [2][2]float64{{45, 315}, {135, 215}}[int(x/180)][int(y/180)]
		if math.Abs(way[1]) > math.Abs(way[0]) || w.Chance() < 0.5 {
			x, y = y, x
		}
		return append(headings, diagonal, x, y)
	case offX:
		return append(headings, x)
	case offY:
		return append(headings, y)
	}
	return headings
}

// stride turns a monster toward a heading and steps along it, and reports
// whether there was room. The test for turning first is one-sided, so some
// turns are made on the spot and others on the move.
func (w *World) stride(e *Entity, heading, distance float64) bool {
	e.Heading = heading
	turn := wrap(heading-e.Angles[1]+180) - 180
	e.Angles[1] = wrap(e.Angles[1] + min(max(turn, -e.TurnSpeed), e.TurnSpeed))
	sin, cos := geom.SinCos(heading)
	place, ground, ok := w.foothold(e, geom.Vec{cos * distance, sin * distance, 0})
	if ahead := e.Angles[1] - heading; ok && (ahead <= turnFirst || ahead >= 360-turnFirst) {
		e.Origin = place
		e.Ground = ground
	}
	w.land(e)
	return ok
}
