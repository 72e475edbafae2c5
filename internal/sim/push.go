package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
)

// pusherTurn moves a pusher and runs its clock, but only up to its due time:
// the rest of that frame is lost. A due time that has passed, as after a
// negative wait, never comes. While it is blocked its clock stands still.
func (w *World) pusherTurn(e *Entity) {
	due := e.NextThink
	if due <= e.Clock {
		return
	}
	time := min(float32(w.FrameLength), due-e.Clock)
	if e.Velocity != (geom.Vec{}) {
		var step geom.Vec
		for k, speed := range e.Velocity {
			// The conversion keeps the compiler from fusing this with the sum that
			// follows, which would round differently on some processors.
			step[k] = float64(speed * float64(time))
		}
		if !w.push(e, step) {
			return
		}
	}
	e.Clock += time
	if due <= e.Clock && e.NextThink == due {
		from := e.Origin
		w.think(e)
		if w.Logic != nil {
			w.calm++
		} else if e.Origin != from && e.model != nil {
			// It has jumped to its goal, or to its path.
			w.anyNear(bodyLayers, e.Reach(), func(body *Entity) bool {
				if body.freeIn == w.calm && e.encloses(body) {
					body.freeIn = 0
				}
				return false
			})
		}
	}
}

// encloses reports whether a body is in an entity's brushes.
func (e *Entity) encloses(body *Entity) bool {
	return e.strike(Hull(body.Bounds(), geom.Vec{})).StartSolid
}

// shifted is a body that a pusher has moved, and where it was.
type shifted struct {
	body *Entity
	from geom.Vec
}

// push moves a pusher by a step, with whatever rides on it or is in its way. If
// a solid body will not give, everything goes back and the pusher is blocked.
func (w *World) push(pusher *Entity, step geom.Vec) bool {
	from, swept := pusher.Origin, pusher.Reach()
	w.Put(pusher, from.Add(step))
	if pusher.Solid == NotSolid || pusher.Hidden {
		return true
	}
	var room [16]Ref
	moved := make([]shifted, 0, 4)
	for _, ref := range w.near(room[:0], bodyLayers, swept.Union(pusher.Reach())) {
		body := w.At(ref)
		w.checkEffort(pusher)
		if w.err != nil {
			return false
		}
		if !body.IsBody() || body.Gone || !w.isPushed(body, pusher) {
			continue
		}
		moved = append(moved, shifted{body, body.Origin})
		// It has to land again, but the player finds his ground afresh in every move.
		body.OnGround = body.OnGround && body.Motion == Walker
		solid := pusher.Solid
		pusher.Solid = NotSolid
		w.shove(body, step)
		w.calm++
		if pusher.Gone {
			// A trigger that the body has touched has killed it.
			return false
		}
		pusher.Solid = solid
		switch {
		case body.Gone || body.Box.Min[0] == body.Box.Max[0] || !w.isStuck(body):
		case body.Solid < Block:
			feet := geom.Vec{2: body.Box.Min[2]}
			body.Box = geom.Box{Min: feet, Max: feet}
			w.Put(body, body.Origin)
		default:
			w.Put(pusher, from)
			for _, m := range moved {
				w.Put(m.body, m.from)
			}
			w.block(pusher, body)
			w.calm++
			return false
		}
	}
	return true
}

// isPushed reports whether a body stands on a pusher, or is now stuck beside it.
func (w *World) isPushed(body, pusher *Entity) bool {
	switch reach := body.Reach(); {
	case body.OnGround && body.Ground == pusher.Ref:
		return true
	case !reach.Touches(pusher.Reach()):
		return false
	case body.freeIn == w.calm && pusher.Solid == Brushes && pusher.model != nil:
		// Each pusher that has come near since has been tried, so a heap of them need not all be again.
		return pusher.encloses(body)
	case w.isStuck(body):
		return true
	case reach.ContainsBox(Hull(body.Bounds(), geom.Vec{}).Box):
		body.freeIn = w.calm
	}
	return false
}

func (w *World) block(pusher, body *Entity) {
	w.land(body)
	if pusher.Blocked != nil && !pusher.Gone {
		w.BeginIfNeeded(pusher, record.EventBlock, body)
		pusher.Blocked(w, pusher, body)
		w.End()
	}
	w.notice(pusher, Blocked)
}
