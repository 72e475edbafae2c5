package solve

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// inquest finds what stands between the player and a goal, in the state with the most progress.
// It floods from there, and then on through one closed gate after another.
type inquest struct {
	*plan
	// open is the last layer that counts only on gates which have been seen to move.
	open uint16
}

// obstacle is what stands in the way.
type obstacle struct {
	// part is what it is about.
	part *wiring.Node
	// path leads from where he is to as far as he gets.
	path []geom.Vec
	why  string
}

// newInquest returns nil if he is nowhere.
func (s *search) newInquest(ctx context.Context) *inquest {
	if s.best == nil {
		return nil
	}
	s.terrain.IsCutOff = func() bool { return ctx.Err() != nil }
	p := s.newPlan(s.best)
	if p == nil {
		return nil
	}
	q, f := &inquest{plan: p}, &s.flood
	f.spread(ctx, func(nav.Place) bool { return false })
	// What has moved once he could move again. Of the rest doors are the likeliest to blame, then perils and monsters, and walls the last.
	for tier, admits := range [...]func(gate int) bool{
		func(gate int) bool { return q.hasMoved(int32(gate)) },
		func(gate int) bool {
			return gate < len(s.gates) && (len(s.gates[gate].Poses) > 1 || s.gates[gate].Waits)
		},
		func(gate int) bool { return gate >= len(s.gates) },
		func(int) bool { return true },
	} {
		for isNew := true; isNew && !f.isShort; {
			isNew = false
			f.layer++
			for gate := range f.parked {
				if len(f.parked[gate]) > 0 && admits(gate) {
					isNew = f.release(int32(gate), nav.AnyPose) || isNew
				}
			}
			f.spread(ctx, func(nav.Place) bool { return false })
		}
		if tier == 0 {
			q.open = f.layer
		}
	}
	return q
}

// explain tells what keeps him from a goal.
func (q *inquest) explain(g *goal) obstacle {
	if g.deed == nil && g.part.Role == classes.OldOne {
		return obstacle{g.part, q.pathTo(q.nearestTo(g.part)), "no teleporter takes him into " + the(g.part)}
	}
	if g.deed == nil || g.deed.mark(q.st.run.World) == nil {
		return obstacle{g.part, q.pathTo(q.nearestTo(g.part)), q.whyIdle(g.part, nil)}
	}
	gate, last, found := q.firstGate(g.deed)
	switch {
	case !found:
		last = q.nearestTo(g.part)
		if exit := q.exitAt(last, g); exit != nil {
			return obstacle{exit, q.pathTo(last), the(exit) + " is in the way, and ends the level"}
		}
		gap := q.boxOf(g.part).Nearest(q.terrain.At(last).At).Sub(q.terrain.At(last).At).Len()
		return obstacle{g.part, q.pathTo(last), fmt.Sprintf("no way leads nearer than %.0f units to %s", gap, the(g.part))}
	case gate == nav.NoGate && q.pilot.IsCutOff():
		return obstacle{g.part, q.pathTo(q.flood.path(last)[0]), "he has not got to " + the(g.part)}
	case gate == nav.NoGate:
		return obstacle{g.part, q.pathTo(q.flood.path(last)[0]), "every try at getting to " + the(g.part) + " has failed"}
	case int(gate) < len(q.gates):
		return obstacle{q.partOf(q.gates[gate].Ref), q.pathTo(last), q.whyShut(gate, nil)}
	}
	return obstacle{g.part, q.pathTo(last), q.whyShut(gate, nil)}
}

// exitAt returns an exit, other than a goal, that is next to a place, or nil.
func (q *inquest) exitAt(place nav.Place, g *goal) *wiring.Node {
	for _, d := range q.exits {
		e := d.mark(q.st.run.World)
		if e != nil && d != g.deed && d.zone(q.st.run.World, e).Grown(geom.Vec{q.step, q.step}).Contains(q.terrain.At(place).At) {
			return d.part
		}
	}
	return nil
}

// distance orders goals: first those that some way leads to, by how many gates it passes.
func (q *inquest) distance(g *goal) int {
	if g.deed != nil {
		if o := q.bestOffer(q.st, g.deed, nil); o != nil {
			return int(q.flood.settled[o.Place])
		}
	}
	return math.MaxInt
}

// firstGate returns the first that is in the way of a deed, if any is, and the place before it.
func (q *inquest) firstGate(d *deed) (gate int32, last nav.Place, found bool) {
	o := q.bestOffer(q.st, d, nil)
	if o == nil {
		return nav.NoGate, 0, false
	}
	gate = nav.NoGate
	last = o.Place
	q.eachHope(o, func(hoped int32, from nav.Place) {
		if gate == nav.NoGate || q.hasMoved(gate) && !q.hasMoved(hoped) {
			gate = hoped
			last = from
		}
	})
	return gate, last, true
}

func (q *inquest) hasMoved(gate int32) bool { return int(gate) < len(q.moved) && q.moved[gate] }

func (q *inquest) boxOf(part *wiring.Node) geom.Box {
	e, _ := q.start.Of(part.Entity)
	return e.Bounds()
}

// nearestTo returns the place that he can get to which is nearest to a part.
func (q *inquest) nearestTo(part *wiring.Node) (best nav.Place) {
	box := q.boxOf(part)
	least := 0.0
	for p := range nav.Place(q.terrain.Len()) {
		if q.flood.isSettled(p) && q.flood.settled[p] <= q.open+1 && (q.terrain.At(p).Footing == nav.Floor || q.terrain.At(p).Footing == nav.Water || best == 0) {
			if at := q.terrain.At(p).At; best == 0 || box.Nearest(at).Sub(at).Len() < least {
				best, least = p, box.Nearest(at).Sub(at).Len()
			}
		}
	}
	return best
}

// pathTo returns the corners of the path to a place.
func (q *inquest) pathTo(last nav.Place) (points []geom.Vec) {
	const stride = 4
	places := q.flood.path(last)
	for i, p := range places {
		if i%stride == 0 || i == len(places)-1 || q.flood.at(p).way.Move > nav.Swim || q.flood.at(places[i+1]).way.Move > nav.Swim {
			points = append(points, rounded(q.terrain.At(p).At))
		}
	}
	return points
}

// whyShut tells why a gate does not let him by. Those that have been asked about on the way here are not gone into again.
func (q *inquest) whyShut(gate int32, asked []int32) string {
	switch gate {
	case q.flood.protection():
		return "the way on would cost him more health than he has"
	case q.flood.armament():
		return "a monster that none of his weapons kills stands in the way"
	}
	return q.whyIdle(q.partOf(q.gates[gate].Ref), append(asked, gate))
}

// whyIdle tells why a part has not been set off, or not so that it helps.
func (q *inquest) whyIdle(part *wiring.Node, asked []int32) string {
	now, _ := q.st.run.World.Of(part.Entity)
	if now == nil {
		return the(part) + " has been removed"
	}
	if group := part.Group(q.mode); group != nil && group.KeyDoor != nil && now.Phase == sim.Home {
		return q.whyLocked(group.KeyDoor, asked)
	}
	parts := q.origins(append(q.senders(part, isKill, classes.AllModes), part), classes.AllModes)
	if !part.Relays && !part.WaitsForUse && now.Field == sim.Worldspawn && !now.Vulnerable {
		parts = q.origins(q.senders(part, isKill, classes.AllModes), classes.AllModes)
	}
	subject := the(part)
	counted := ""
	for _, p := range parts {
		if e, _ := q.st.forecast.End.Of(p.Entity); e != nil && p.Role == classes.Counter && p != part && e.Count > 0 {
			counted = fmt.Sprintf(" waits for %s, which has had %v of its %d uses", the(p), float64(p.UsesNeeded)-e.Count, p.UsesNeeded)
			break
		}
	}
	if i := slices.IndexFunc(parts, func(p *wiring.Node) bool {
		return p.Role == classes.Boss && p.Modes&q.mode != 0 && len(q.senders(p, isUse, q.mode)) == 0
	}); i >= 0 && parts[i] != part {
		return fmt.Sprintf("%s waits for %s, which nothing raises", subject, the(parts[i]))
	}
	parts = slices.DeleteFunc(parts, func(p *wiring.Node) bool {
		return p.Modes&q.mode != 0 && q.deedOf[p] == nil || p.PlayerActionIn(classes.AllModes) == ""
	})
	absent, left := q.sort(parts)
	switch {
	case len(left) > 0 && counted != "":
		return subject + counted + "; " + q.whyOutOfReach(left, asked)
	case len(absent) > 0 && counted != "":
		return subject + counted + "; " + q.notThere(absent)
	case counted != "":
		return subject + counted + ", and nothing is left to use it"
	case len(left) > 0 && left[0] == part:
		return q.whyOutOfReach(left, asked)
	case len(left) > 0:
		return fmt.Sprintf("%s waits for %s; %s", subject, strings.ReplaceAll(the(left...), " and ", " or "), q.whyOutOfReach(left, asked))
	case len(absent) > 0:
		return fmt.Sprintf("%s waits for what is missing: %s", subject, q.notThere(absent))
	case len(parts) > 0:
		return fmt.Sprintf("%s is in the way, though %s %s been set off", subject, the(parts...), agree(parts, "has", "have"))
	case part.WaitsForUse || part.Relays:
		return subject + " waits to be used, and nothing that he can set off leads to it"
	}
	return subject + " is in the way, and nothing moves or removes it"
}

// sort splits off the parts that this mode lacks, and those that he has yet to set off.
func (q *inquest) sort(parts []*wiring.Node) (absent, left []*wiring.Node) {
	for _, p := range parts {
		if d := q.deedOf[p]; d == nil {
			absent = append(absent, p)
		} else if d.mark(q.st.forecast.End) != nil {
			left = append(left, d.part)
		}
	}
	return absent, left
}

func (l *puzzle) notThere(parts []*wiring.Node) string {
	return fmt.Sprintf("%s %s not there %s", the(parts...), agree(parts, "is", "are"), l.mode)
}

func (q *inquest) whyLocked(door *wiring.Node, asked []int32) string {
	class := classes.KeyOf(door.Entity)
	keys := slices.DeleteFunc(slices.Clone(q.graph.Nodes), func(p *wiring.Node) bool { return p.Class() != class })
	needs := fmt.Sprintf("%s needs the %s; ", the(door), classes.KeyName(class))
	absent, left := q.sort(keys)
	switch {
	case len(keys) == 0:
		return needs + "the level has none"
	case len(left) > 0:
		return needs + q.whyOutOfReach(left, asked)
	case len(absent) < len(keys):
		return needs + "he has used it up on another door"
	case keys[0].Modes&q.mode != 0:
		return needs + the(keys[0]) + " is lost as the level loads, as it is stuck in a wall or has no floor"
	case len(keys) == 1:
		return needs + fmt.Sprintf("the only one, #%d, is not there %s", keys[0].ID, q.mode)
	}
	return needs + q.notThere(keys)
}

// whyOutOfReach tells what keeps him from the first of some parts that he has not got to.
func (q *inquest) whyOutOfReach(parts []*wiring.Node, asked []int32) string {
	const deepest = 3
	best := ""
	for _, part := range parts {
		switch gate, _, found := q.firstGate(q.deedOf[part]); {
		case !found && q.isTooTough(q.st, q.deedOf[part]):
			best = cmp.Or(best, "none of his weapons kills "+the(part))
		case !found:
			best = cmp.Or(best, "no way leads to "+the(part))
		case gate == nav.NoGate:
		case int(gate) >= len(q.gates) || len(asked) < deepest && !slices.Contains(asked, gate):
			return fmt.Sprintf("on the way to %s, %s", the(part), q.whyShut(gate, asked))
		default:
			return fmt.Sprintf("%s is behind %s", the(part), the(q.partOf(q.gates[gate].Ref)))
		}
	}
	if len(asked) == 0 || !q.hasMoved(asked[len(asked)-1]) {
		return cmp.Or(best, "he gets to "+the(parts[0])+", but no try at that has helped")
	}
	return cmp.Or(best, "he gets to "+the(parts[0])+", but not from there past it in time")
}
