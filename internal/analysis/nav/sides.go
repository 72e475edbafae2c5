package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// lookRound finds on which sides of a spot he cannot simply go on.
func (t *Terrain) lookRound(a *Spot) {
	if a.isLookedRound {
		return
	}
	a.isLookedRound = true
	for side := range sides {
		col := t.column(a.cell.beside(side))
		level := false
		for _, p := range col.places {
			b := t.At(p)
			if a.Footing == Water {
				level = b.span.holds(a.At[2])
			} else {
				level = b.Footing == Floor && math.Abs(b.At[2]-a.At[2]) <= max(sim.StepHeight, 1.5*t.Step) &&
					(b.Gate == NoGate || b.Gate == a.Gate && b.Pose == a.Pose) && (a.IsPerilous() || !b.IsPerilous()) && b.Carrier == a.Carrier
			}
			if level {
				break
			}
		}
		if level {
			continue
		}
		a.blocked |= 1 << side
		if a.Footing == Floor && col.hasRoom(a.At[2], a.At[2]+min(t.rise, layer)) {
			a.open |= 1 << side
		}
	}
}

// IsTight reports whether a spot is next to a wall or a brink.
func (t *Terrain) IsTight(s *Spot) bool {
	t.lookRound(s)
	return s.blocked != 0
}

// IsBrink reports whether a spot is next to a drop, a ledge or a peril.
func (t *Terrain) IsBrink(s *Spot) bool {
	t.lookRound(s)
	return s.open != 0
}

// Inward returns the direction that leads away from a spot's walls and brinks, or none.
func (t *Terrain) Inward(s *Spot) (sum geom.Vec) {
	t.lookRound(s)
	for side, c := range sides {
		if s.blocked&(1<<side) != 0 {
			sum = sum.Sub(geom.Vec{float64(c.x), float64(c.y)})
		}
	}
	if sum == (geom.Vec{}) {
		return sum
	}
	return sum.Normalize()
}

// opensToward reports whether a spot has a brink on about that side.
func (s *Spot) opensToward(x, y float64) bool {
	for side, c := range sides {
		along := float64(c.x)*x + float64(c.y)*y
		if s.open&(1<<side) != 0 && along > 0 && (side < 4 || along*along > 1.5*(x*x+y*y)) {
			return true
		}
	}
	return false
}

// IsStraight reports whether he can walk straight from one place to another by ways that pass a test.
func (t *Terrain) IsStraight(from, to Place, passes func(*Way) bool) bool {
	start, end := t.At(from).cell, t.At(to).cell
	dx := float64(end.x - start.x)
	dy := float64(end.y - start.y)
	steps := max(math.Abs(dx), math.Abs(dy))
	for step := 1.0; step <= steps && from != 0; step++ {
		next := cell{start.x + int32(math.Round(dx*step/steps)), start.y + int32(math.Round(dy*step/steps))}
		ways := t.Ways(from)
		from = 0
		for i := range ways {
			if way := &ways[i]; way.Move == Walk && t.At(way.To).cell == next && passes(way) {
				from = way.To
				break
			}
		}
	}
	return from != 0 && math.Abs(t.At(from).At[2]-t.At(to).At[2]) < sim.StepHeight
}
