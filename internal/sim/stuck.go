package sim

import "mappipe/internal/base/geom"

// unstickInterval is the time in seconds between searches for a way out of solid.
const unstickInterval = 1

// checkStuck takes the player out of solid: back to the last free position, or else a little up.
func (w *World) checkStuck(player *Entity) {
	c := &w.Client
	if !w.isInSolid(player) {
		c.OldOrigin = player.Origin
		c.nextUnstick = 0
	} else if w.Now >= c.nextUnstick {
		var found bool
		player.Origin, found = w.findFreePosition(player)
		if !found {
			c.nextUnstick = w.Now + unstickInterval
		}
	}
}

// findFreePosition returns where a stuck player can be put: the last free position, or else a position near the player.
func (w *World) findFreePosition(player *Entity) (position geom.Vec, found bool) {
	if !w.trace(player, player.Box, w.Client.OldOrigin, geom.Vec{}, TraceNormal|stopIfAllSolid).StartSolid {
		return w.Client.OldOrigin, true
	}
	return w.findFreeNear(player, player.Box, player.Origin, TraceNormal)
}

// findFreeNear returns the first free position a little beside or above a given position.
func (w *World) findFreeNear(e *Entity, box geom.Box, from geom.Vec, traceType TraceType) (free geom.Vec, found bool) {
	for i := range 9 * StepHeight {
		free = from.Add(geom.Vec{float64(i/3%3 - 1), float64(i%3 - 1), float64(i / 9)})
		if !w.trace(e, box, free, geom.Vec{}, traceType|stopIfAllSolid).StartSolid {
			return free, true
		}
	}
	return from, false
}

// PlayerTrappedIn returns the entity that the player is stuck in with no way out, or nil.
func (w *World) PlayerTrappedIn() *Entity {
	player := w.Player()
	if t := w.traceEntity(player, geom.Vec{}); t.StartSolid && player.MoveType == MoveWalk {
		if _, found := w.findFreePosition(player); !found {
			return t.Entity
		}
	}
	return nil
}

// BrushModelAt returns the world or the brush entity that a body with this box would be in at a place, or nil.
func (w *World) BrushModelAt(box geom.Box, at geom.Vec) *Entity {
	return w.trace(nil, box, at, geom.Vec{}, TraceNoMonsters).Entity
}

// CanGetFree reports whether a player who is stuck in brushes at a place would work loose.
func (w *World) CanGetFree(box geom.Box, at geom.Vec) bool {
	_, found := w.findFreeNear(nil, box, at, TraceNoMonsters)
	return found
}
