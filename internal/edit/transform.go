package edit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mappipe/internal/classes"
	"mappipe/internal/decimal"
	"mappipe/internal/diag"
	"mappipe/internal/dialect"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// Transform moves, turns, scales or mirrors entities.
type Transform struct {
	geom.Affine
	// Losses counts the standard faces whose textures come out skewed. If it is
	// nil they get Valve's axes instead, and a conversion must follow.
	Losses *dialect.Losses
	// BoxesByMiddle places Quake's boxes by their middles, and not by their origins, which are corners.
	BoxesByMiddle bool
	// Warn is told of boxes that are turned without that.
	Warn func(error)
}

// mover is a transform at work on one map.
type mover struct {
	Transform
	m      *level.Map
	shaper level.Shaper
	copies map[string]int // how many linked groups have each id
}

// Apply transforms some entities of a map. A number that overflows is an error.
func (t Transform) Apply(m *level.Map, entities []*level.Entity) error {
	if !t.KeepsDirections() && !t.BoxesByMiddle {
		t.warnOfBoxes(m, entities)
	}
	mv := mover{Transform: t, m: m}
	for _, e := range entities {
		if mv.entity(e); !isFinite(e) {
			return diag.Errorf(m.Pos(e.Line), "%s cannot be moved so: one of its numbers would be too large", e)
		}
	}
	return nil
}

func (t Transform) warnOfBoxes(m *level.Map, entities []*level.Entity) {
	boxes := slices.DeleteFunc(slices.Clone(entities), func(e *level.Entity) bool { return classes.Offcentre(m.Game, e.Class()) == geom.Vec{} })
	if len(boxes) > 0 {
		t.Warn(diag.Errorf(m.Pos(boxes[0].Line), "%s may end in a wall, as the origin of such a box is its corner; --keep-boxes places them by their middles",
			diag.Count(len(boxes), "box of health, ammunition or explosives", "boxes of health, ammunition or explosives")))
	}
}

// Move moves one entity. A point entity that has no origin is given one.
func Move(m *level.Map, e *level.Entity, by geom.Vec) {
	if origin, has := e.Vector("origin"); !has && len(e.Brushes)+len(e.Patches) == 0 {
		e.Set("origin", level.FormatVector(origin))
	}
	moved := e.Clone()
	if (Transform{Affine: geom.Translation(by), Losses: new(dialect.Losses)}).Apply(m, []*level.Entity{moved}) == nil {
		*e = *moved
	}
}

func (mv *mover) point(p geom.Vec) geom.Vec { return moved(p, mv.Point(p)) }

// moved tidies the coordinates of a result, but for those that have not changed.
func moved(from, to geom.Vec) geom.Vec {
	for k := range to {
		if to[k] == from[k] {
			to[k] = from[k]
		} else {
			to[k] = decimal.Tidy(to[k])
		}
	}
	return to
}

func (mv *mover) entity(e *level.Entity) {
	k, before := keysOf(mv.m, e), e.PlaneOrigin()
	mv.origin(k)
	if !mv.KeepsDirections() {
		mv.turn(k)
	}
	mv.placement(k)
	mv.linkedGroup(k)
	for i := range e.Brushes {
		mv.brush(e, i, before)
	}
	for i := range e.Patches {
		mv.patch(&e.Patches[i])
	}
}

// vector changes a key that holds one.
func (k keys) vector(key string, change func(geom.Vec) geom.Vec) {
	if old, ok := level.ParseVector(k.get(key)); ok {
		if v := moved(old, change(old)); v != old {
			k.numbers(key, v[:]...)
		}
	}
}

// numbers sets a key, and respells only those of its numbers that change. If one overflows, none does.
func (k keys) numbers(key string, numbers ...float64) {
	if areFinite(numbers) {
		k.set(key, decimal.Respell(k.get(key), numbers...))
	}
}

func (mv *mover) origin(k keys) {
	switch offcentre := classes.Offcentre(mv.m.Game, k.Class()); {
	case k.IsWorld():
	case len(k.Brushes) > 0 && !mv.m.OriginIsPivot(k.Entity):
		// It is how far the game shifts the brushes, which move by themselves.
		k.vector("origin", mv.Direction)
	case mv.BoxesByMiddle:
		k.vector("origin", func(p geom.Vec) geom.Vec { return mv.Point(p.Add(offcentre)).Sub(offcentre) })
	default:
		k.vector("origin", mv.Point)
	}
	if mv.m.Game == level.Source {
		k.vector("BasisOrigin", mv.Point)
	}
}

// linkedGroup keeps up TrenchBroom's note of how a copy of a group lies to the others.
func (mv *mover) linkedGroup(k keys) {
	const key, idKey = level.LinkedMatrix, level.LinkedID
	id := k.get(idKey)
	if id != "" && mv.copies == nil {
		mv.copies = map[string]int{}
		for _, e := range mv.m.Entities {
			mv.copies[e.Value(idKey)]++
		}
	}
	old := mgl64.Ident4()
	if rows, _ := decimal.List(k.get(key)); len(rows) == len(old) {
		old = mgl64.Mat4(rows).Transpose()
	} else if id == "" || mv.copies[id] < 2 {
		return
	}
	step := mv.Linear.Mat4()
	step.SetCol(3, mv.Shift.Vec4(1))
	rows, was := step.Mul4(old).Transpose(), old.Transpose()
	for i, x := range rows {
		if x != was[i] {
			rows[i] = decimal.Tidy(x)
		}
	}
	if rows != was {
		k.numbers(key, rows[:]...)
	}
}

func (mv *mover) patch(p *level.Patch) {
	for i := range p.Points {
		at := (*geom.Vec)(p.Points[i][:3])
		*at = mv.point(*at)
	}
	if mv.Mirrors() {
		// A patch has one side, which the order of its points picks.
		for row := range slices.Chunk(p.Points, p.Height) {
			slices.Reverse(row)
		}
	}
}

func areFinite(lists ...[]float64) bool {
	return !slices.ContainsFunc(lists, func(numbers []float64) bool {
		return slices.ContainsFunc(numbers, func(x float64) bool { return math.IsInf(x, 0) || math.IsNaN(x) })
	})
}

func isFinite(e *level.Entity) bool {
	finite := true
	for i := range e.Brushes {
		for k := range e.Brushes[i].Faces {
			f := &e.Brushes[i].Faces[k]
			finite = finite && areFinite(f.Points[0][:], f.Points[1][:], f.Points[2][:], f.Equation[:], f.Axes[0][:], f.Axes[1][:], f.Offset[:], f.Scale[:], []float64{f.Rotation})
			if d := f.Displacement; d != nil {
				finite = finite && areFinite(d.Start[:], []float64{d.Elevation}) && !slices.ContainsFunc(d.Grids, func(g level.Grid) bool { return !areFinite(g.Rows...) })
			}
		}
	}
	for i := range e.Patches {
		finite = finite && !slices.ContainsFunc(e.Patches[i].Points, func(p [5]float64) bool { return !areFinite(p[:]) })
	}
	return finite
}
