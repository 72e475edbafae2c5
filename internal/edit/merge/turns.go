package merge

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
)

// This file tells whether a brush has been turned or mirrored. It may then fill the same space, but the faces that
// point one way are no longer the same faces.

// isTurned reports whether a version of a brush is an earlier version, turned.
func isTurned(was, is *solid) bool {
	if hasTurnedSides(was, is) {
		return true
	}
	if len(was.Surfaces) != len(is.Surfaces) || quarterTurns[0].carries(was, is, true) ||
		!haveSameTextures(was, is) {
		return false
	}
	// With the editor's texture lock on, the textures' axes turn too. With it off, only their names move.
	for _, isLocked := range [...]bool{true, false} {
		fits := func(turn quarterTurn) bool { return turn.carries(was, is, isLocked) }
		if fits(quarterTurns[0]) {
			return false
		}
		if slices.ContainsFunc(quarterTurns[1:], fits) {
			return true
		}
	}
	return false
}

// hasTurnedSides reports whether a VMF solid has kept its sides' ids, and most of those sides point another way.
func hasTurnedSides(was, is *solid) bool {
	normals := map[string]geom.Vec{}
	for i := 0; was.brush.VMF != nil && i < len(was.Surfaces); i++ {
		normals[was.brush.Faces[was.Surfaces[i].Face].VMF.ValueOf("id")] = was.Surfaces[i].Plane.Normal
	}
	turned := 0
	for i := range is.Surfaces {
		id := is.brush.Faces[is.Surfaces[i].Face].VMF.ValueOf("id")
		normal, isKept := normals[id]
		if !isKept || id == "" {
			return false
		}
		if !match.IsNear(normal, is.Surfaces[i].Plane.Normal) {
			turned++
		}
	}
	return turned > 1 && len(normals) == len(is.Surfaces)
}

func haveSameTextures(a, b *solid) bool {
	texture := func(s match.Surface) string { return strings.ToLower(s.Texture) }
	return len(match.Surplus(a.Surfaces, b.Surfaces, texture)) == 0
}

// quarterTurn is a turn or a mirror that maps the axes onto each other. Coordinate k of its result is coordinate
// from[k], times sign[k].
type quarterTurn struct {
	from [3]int
	sign geom.Vec
}

// quarterTurns holds all 48, beginning with the one that changes nothing.
var quarterTurns = func() (turns []quarterTurn) {
	for _, from := range [...][3]int{{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}} {
		for flips := range 8 {
			sign := func(k int) float64 { return float64(1 - 2*(flips>>k&1)) }
			turns = append(turns, quarterTurn{from, geom.Vec{sign(0), sign(1), sign(2)}})
		}
	}
	return turns
}()

func (t quarterTurn) apply(v geom.Vec) geom.Vec {
	return geom.Vec{v[t.from[0]] * t.sign[0], v[t.from[1]] * t.sign[1], v[t.from[2]] * t.sign[2]}
}

// carries reports whether the turn takes each face of a brush to a face with the same texture, and if isLocked is set,
// with the same axes.
func (t quarterTurn) carries(was, is *solid, isLocked bool) bool {
	for i := range was.Surfaces {
		old := &was.Surfaces[i]
		normal := t.apply(old.Plane.Normal)
		now := is.Parallel(&match.Surface{Plane: geom.Plane{Normal: normal}})
		if now == nil || !strings.EqualFold(old.Texture, now.Texture) {
			return false
		}
		for k := 0; isLocked && k < len(old.Projection.Axes); k++ {
			// Only the part of an axis that lies in the face counts.
			apart := t.apply(old.Projection.Axes[k]).Sub(now.Projection.Axes[k])
			if !match.IsNear(apart.Cross(normal), geom.Vec{}) {
				return false
			}
		}
	}
	return true
}
