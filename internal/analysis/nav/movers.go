package nav

import (
	"context"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// probeSeconds is how long, in seconds, movers are watched to learn where they go.
const probeSeconds = 300

// segment is a straight move of a mover, between two origins.
type segment struct{ from, to geom.Vec }

// isEndOf reports whether the segment is the last part of another segment.
func (s segment) isEndOf(whole segment) bool {
	return s.to == whole.to && s.from.Sub(whole.from).Len()+s.to.Sub(s.from).Len() < whole.to.Sub(whole.from).Len()+0.5
}

// probeMovers uses every mover in a copy of the level, and lists the moves that each makes.
func probeMovers(ctx context.Context, w *sim.World) map[sim.Ref][]segment {
	const maxMoves = 2 * PoseGone
	w = cloneWithoutPlayer(w)
	var movers []sim.Ref
	for e := range w.After(sim.Player) {
		if e.MoveType == sim.MovePush {
			movers = append(movers, e.Ref)
		} else if e.IsBody() {
			e.Hidden = true
		}
		// An entity that the probe would remove early may last longer in real play.
		w.Inspect().Isolate(e, sim.NoKillTarget)
	}
	for _, ref := range movers {
		if w.UseOne(ref) != nil {
			break
		}
	}
	if !w.Vanilla {
		touchAll(w)
	}
	moves := map[sim.Ref][]segment{}
	stood := make([]geom.Vec, len(movers))
	for i, ref := range movers {
		stood[i] = w.At(ref).Origin
	}
	for tick := 0; tick < probeSeconds*sim.TicksPerSecond && !w.IsAtRest() && ctx.Err() == nil && w.Tick() == nil; tick++ {
		if events, _ := w.TakeEvents(); len(events) == 0 && tick > 0 {
			continue
		}
		for i, ref := range movers {
			if mover := w.Inspect().Mover(w.At(ref)); mover.Moving && mover.FinalDest != stood[i] {
				m := segment{stood[i], mover.FinalDest}
				if len(moves[ref]) < maxMoves && !slices.Contains(moves[ref], m) {
					moves[ref] = append(moves[ref], m)
				}
				stood[i] = mover.FinalDest
			}
		}
	}
	return moves
}

// touchAll has the player touch every entity, since a script or a Source connection can move
// entities that no target names.
func touchAll(w *sim.World) {
	var touched []sim.Ref
	for e := range w.After(sim.Player) {
		if e.Solid != sim.SolidNot && !e.Helper {
			touched = append(touched, e.Ref)
		}
	}
	for _, ref := range touched {
		if w.Touch(ref) != nil {
			return
		}
	}
}

// cloneWithoutPlayer returns a copy of a level with no player, in which monsters stand still and traps are off.
func cloneWithoutPlayer(w *sim.World) *sim.World {
	w = w.Clone()
	w.KeepGoing = true
	w.SetPlayerAside()
	for e := range w.After(sim.Player) {
		isTrap := !e.Helper && e.NextThink > 0 && classes.FamilyOf(e.Source) == classes.Traps &&
			w.Inspect().Reactions(e).DebounceUntil == 0
		isLeavingCloset := e.IsMonster() && w.Inspect().Reactions(e).IsLeavingCloset
		if isTrap || e.IsMonster() && e.TakeDamage && e.IsSolidBox() && !isLeavingCloset {
			e.NextThink = 0
			e.GoalEntity = sim.Worldspawn
		}
	}
	return w
}
