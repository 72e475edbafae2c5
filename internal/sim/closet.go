package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// WayOutOfCloset returns the nearest trigger that passes a test and is in plain view of a monster who cannot see the
// player, or else nil. A hunter that is shut in a closet blunders into its teleporter sooner or later, so a game whose
// monsters do not hunt sends it there.
func (w *World) WayOutOfCloset(monster *Entity, isTeleporter func(*level.Entity) bool) (nearest *Entity) {
	const reach = 1024
	eye := monster.Bounds().Centre()
	if w.TraceLine(monster, eye, w.Player().Origin, TraceNoMonsters).Fraction == 1 {
		return nil
	}
	minDistance := float64(reach)
	for _, ref := range w.EntitiesInBox(geom.BoxAround(eye).Grown(geom.Vec{reach, reach, reach})) {
		e := w.At(ref)
		to := e.Bounds().Nearest(eye)
		if distance := to.Sub(eye).Len(); e.isTrigger() && !e.Helper && distance < minDistance && isTeleporter(e.Source) &&
			w.TraceLine(monster, eye, to, TraceNoMonsters).Fraction == 1 {
			nearest = e
			minDistance = distance
		}
	}
	return nearest
}
