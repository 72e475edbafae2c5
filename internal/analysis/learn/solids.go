package learn

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// This file follows the entities that are in the player's way.

// Solid is an entity that blocks the player, at the start or later.
type Solid struct {
	// Model holds its brushes, and is nil if only its box is solid. Box is about its origin.
	Model sim.Collider
	Box   geom.Box
	// Stops lists the origins at which it rests, and Steps the short moves of which its tracks are made.
	Stops []geom.Vec
	Steps []Step
	// Vanishes tells that it may be removed, cease to be solid, or be put outside the level.
	Vanishes bool

	knownSteps map[[2]cell]bool
}

// Step is a short move between two origins.
type Step struct{ From, To geom.Vec }

// cell is a cube of cellSize map units. Steps between the same two cells count as one.
type cell [3]int32

const (
	cellSize = 8
	// maxSteps bounds the steps of one solid.
	maxSteps = 8192
	// restTicks is for how many ticks a solid has to stand still for that to be a stop.
	restTicks = 3
)

func cellOf(at geom.Vec) (c cell) {
	for k, x := range at {
		c[k] = int32(math.Floor(x/cellSize + 0.3))
	}
	return c
}

// motion is where a solid has got to in a trial.
type motion struct {
	origin geom.Vec
	// tick is when it has last moved, and stepFrom where its present step has begun.
	tick     int
	stepFrom geom.Vec
	isNoted  bool // its origin has been noted as a stop
}

// noteSolid records an entity that is solid in a copy of the level, or that has ceased to be.
func (l *Lessons) noteSolid(w *sim.World, e *sim.Entity) {
	isBrushes := e.Solid == sim.SolidBSP && w.Solids(e) != nil
	isBox := e.IsSolidBox() && e.Box.Min != e.Box.Max && !e.IsMonster()
	known := l.Of(e.Ref).Solid
	switch {
	case !isBrushes && !isBox, l.isOutside(e.Bounds()):
		l.noteVanishing(e.Ref)
	case known == nil:
		known = &Solid{Box: e.Box, Stops: []geom.Vec{e.Origin}, knownSteps: map[[2]cell]bool{}, Vanishes: w != l.stage}
		if isBrushes {
			known.Model = w.Solids(e)
		}
		l.entity(e.Ref).Solid = known
	}
}

func (l *Lessons) noteVanishing(ref sim.Ref) {
	if known := l.Of(ref).Solid; known != nil {
		known.Vanishes = true
	}
}

// isOutside reports whether a box is far from the level, as where a game hides a wall.
func (l *Lessons) isOutside(box geom.Box) bool {
	const margin = 2048
	return !l.start.Bounds().Union(l.start.Player().Bounds()).Grown(geom.Vec{margin, margin, margin}).Touches(box)
}

// followSolids records the moves that solids have made in the trial's latest tick.
func (t *trial) followSolids() {
	l, w := t.lessons, t.w
	for e := range w.TakeDirty() {
		if !l.isMapEntity(e) || e.Solid < sim.SolidBBox || e.IsMonster() {
			continue
		}
		m := t.moved[e.Ref]
		if before := t.from.At(e.Ref); m == nil && e.Origin != before.Origin {
			l.noteSolid(t.from, before)
			m = &motion{origin: before.Origin, stepFrom: before.Origin, tick: w.Ticks(), isNoted: true}
			t.moved[e.Ref] = m
		}
		if m == nil || e.Origin == m.origin {
			continue
		}
		l.noteSolid(w, e)
		if w.Ticks()-m.tick > restTicks {
			l.noteStop(e.Ref, m)
		}
		if l.noteMove(e, m) {
			t.hasNews = true
			t.newsTick = w.Ticks()
		}
		m.origin = e.Origin
		m.tick = w.Ticks()
		m.isNoted = false
	}
}

// noteMove records a solid's move from where it was a tick ago, and reports whether that completes a new step.
func (l *Lessons) noteMove(e *sim.Entity, m *motion) (isNew bool) {
	const fastest = 10_000 // map units a second
	known := l.Of(e.Ref).Solid
	step := Step{m.stepFrom, e.Origin}
	key := [...]cell{cellOf(step.From), cellOf(step.To)}
	if known == nil || key[0] == key[1] {
		return false
	}
	m.stepFrom = e.Origin
	if known.knownSteps[key] || len(known.knownSteps) >= maxSteps {
		return false
	}
	known.knownSteps[key] = true
	// A solid that is put somewhere else carries nobody.
	if e.Origin.Sub(m.origin).Len() < fastest*sim.TickLength && !l.isOutside(e.Bounds()) {
		known.Steps = append(known.Steps, step)
	}
	return true
}

// noteStop records that a solid rests where it has got to.
func (l *Lessons) noteStop(ref sim.Ref, m *motion) {
	known := l.Of(ref).Solid
	if known == nil || m.isNoted || l.isOutside(known.Box.Moved(m.origin)) {
		return
	}
	m.isNoted = true
	if !slices.ContainsFunc(known.Stops, func(stop geom.Vec) bool { return isSamePlace(stop, m.origin) }) {
		known.Stops = append(known.Stops, m.origin)
	}
	if m.stepFrom != m.origin && len(known.Steps) < maxSteps {
		known.Steps = append(known.Steps, Step{m.stepFrom, m.origin})
	}
}

func isSamePlace(a, b geom.Vec) bool { return a.Sub(b).Len() < 0.5 }
