package sim

import (
	"mappipe/internal/base/geom"
)

// physicsPusher moves a pusher and runs its LocalTime, but only up to its NextThink: the rest of that frame is lost. A
// NextThink that has passed, as after a negative wait, never comes. While the pusher is blocked its LocalTime stands
// still.
func (w *World) physicsPusher(e *Entity) {
	due := e.NextThink
	if due <= e.LocalTime {
		return
	}
	time := min(float32(w.FrameLength), due-e.LocalTime)
	if e.Velocity != (geom.Vec{}) {
		var step geom.Vec
		for k, speed := range e.Velocity {
			// The conversion keeps the compiler from fusing this with the sum that
			// follows, which would round differently on some processors.
			step[k] = float64(speed * float64(time))
		}
		if !w.pushMove(e, step) {
			return
		}
	}
	e.LocalTime += time
	if due <= e.LocalTime && e.NextThink == due {
		from := e.Origin
		w.callThink(e)
		if !w.Vanilla {
			w.epoch++
		} else if e.Origin != from && e.model != nil {
			// The pusher has jumped to its destination or to its path, where it may enclose a body.
			w.anyInBox(bodyLayers, e.AbsBox(), func(body *Entity) bool {
				if body.unstuckEpoch == w.epoch && e.encloses(body) {
					body.unstuckEpoch = 0
				}
				return false
			})
		}
	}
}

// encloses reports whether a body is in an entity's brushes.
func (e *Entity) encloses(body *Entity) bool {
	return e.traceModel(Hull(body.Bounds(), geom.Vec{})).StartSolid
}

// pushedBody is a body that a pusher has moved, and where it was before.
type pushedBody struct {
	body *Entity
	from geom.Vec
}

// pushMove is Quake's SV_PushMove. It moves a pusher by a step, with whatever rides on it or is in its way. If
// a solid body will not give, everything goes back and the pusher is blocked.
func (w *World) pushMove(pusher *Entity, step geom.Vec) bool {
	from, swept := pusher.Origin, pusher.AbsBox()
	w.Link(pusher, from.Add(step))
	if pusher.Solid == SolidNot || pusher.Hidden || w.isExact && pusher.isTrigger() {
		return true
	}
	var buffer [16]Ref
	moved := make([]pushedBody, 0, 4)
	for _, ref := range w.appendInBox(buffer[:0], bodyLayers, swept.Union(pusher.AbsBox())) {
		body := w.At(ref)
		w.enforceCheckLimit(pusher)
		if w.err != nil {
			return false
		}
		isPushable := body.IsBody() || w.isExact && body.isPushable()
		if !isPushable || body.Gone || !w.isPushed(body, pusher) {
			continue
		}
		moved = append(moved, pushedBody{body, body.Origin})
		// A pushed body has to land again, but the player finds the ground afresh in every move.
		if body.MoveType != MoveWalk {
			body.Flags &^= FlagOnGround
		}
		solid := pusher.Solid
		pusher.Solid = SolidNot
		w.pushEntity(body, step)
		w.epoch++
		if pusher.Gone {
			// A trigger that the body has touched has removed the pusher.
			return false
		}
		pusher.Solid = solid
		switch {
		case body.Gone || !body.hasWidth() || !w.isInSolid(body):
		case body.Solid < SolidBBox:
			feet := geom.Vec{2: body.Box.Min[2]}
			body.Box = geom.Box{Min: feet, Max: feet}
			w.Link(body, body.Origin)
		default:
			w.Link(pusher, from)
			w.putBack(moved)
			w.linkAndTouch(body)
			w.game.Blocked(pusher, body)
			if w.isExact {
				// Quake puts the bodies back last, wherever the game has put them meanwhile.
				w.putBack(moved)
			}
			w.epoch++
			return false
		}
	}
	return true
}

// putBack links the bodies that are still there where they were before they were pushed.
func (w *World) putBack(moved []pushedBody) {
	for _, pushed := range moved {
		if !pushed.body.Gone {
			w.Link(pushed.body, pushed.from)
		}
	}
}

// isPushed reports whether a body stands on a pusher, or is now stuck beside it.
func (w *World) isPushed(body, pusher *Entity) bool {
	switch absBox := body.absBox; {
	case body.OnGround() && body.GroundEntity == pusher.Ref:
		return true
	case !absBox.Touches(pusher.absBox):
		return false
	case body.unstuckEpoch == w.epoch && pusher.Solid == SolidBSP && pusher.model != nil:
		// The body was free in this epoch, and each pusher that has come near since has been tried. So only this pusher needs
		// testing, which keeps a heap of pushers cheap.
		return pusher.encloses(body)
	case w.isInSolid(body):
		return true
	case absBox.ContainsBox(Hull(body.Bounds(), geom.Vec{}).Box):
		body.unstuckEpoch = w.epoch
	}
	return false
}
