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

// diagnosis finds what stands between the player and a goal, in the state with the most progress.
// It floods from there, and then on through one closed gate after another.
type diagnosis struct {
	*relaxedPlan
	// lastOpenLayer is the last layer that counts only on gates which have been seen to move.
	lastOpenLayer uint16
}

// obstacle is what stands in the way.
type obstacle struct {
	// entity is what it is about.
	entity *wiring.Node
	// path leads from where he is to as far as he gets.
	path   []geom.Vec
	reason string
}

// newDiagnosis returns nil if he is nowhere.
func (s *search) newDiagnosis(ctx context.Context) *diagnosis {
	if s.best == nil {
		return nil
	}
	s.navGraph.IsCancelled = func() bool { return ctx.Err() != nil }
	p := s.newPlan(s.best)
	if p == nil {
		return nil
	}
	q, f := &diagnosis{relaxedPlan: p}, &s.paths
	f.run(ctx, func(nav.NodeID) bool { return false })
	// What has moved once he could move again. Of the rest doors are the likeliest to blame, then perils and monsters, and walls the last.
	for tier, admits := range [...]func(gate int) bool{
		func(gate int) bool { return q.hasMoved(int32(gate)) },
		func(gate int) bool {
			return gate < len(s.gates) && (len(s.gates[gate].Poses) > 1 || s.gates[gate].NeedsUse)
		},
		func(gate int) bool { return gate >= len(s.gates) },
		func(int) bool { return true },
	} {
		for isNew := true; isNew && !f.isAborted; {
			isNew = false
			f.layer++
			for gate := range f.deferred {
				if len(f.deferred[gate]) > 0 && admits(gate) {
					isNew = f.relaxGate(int32(gate), nav.AnyPose) || isNew
				}
			}
			f.run(ctx, func(nav.NodeID) bool { return false })
		}
		if tier == 0 {
			q.lastOpenLayer = f.layer
		}
	}
	return q
}

// explain tells what keeps him from a goal.
func (q *diagnosis) explain(g *goal) obstacle {
	if g.action == nil && g.entity.Role == classes.OldOne {
		return obstacle{g.entity, q.pathTo(q.nearestTo(g.entity)), "no teleporter takes him into " + the(g.entity)}
	}
	if g.action == nil || g.action.target(q.state.run.World) == nil {
		return obstacle{g.entity, q.pathTo(q.nearestTo(g.entity)), q.whyNotTriggered(g.entity, nil)}
	}
	gate, last, found := q.firstGate(g.action)
	switch {
	case !found:
		last = q.nearestTo(g.entity)
		if exit := q.exitAt(last, g); exit != nil {
			return obstacle{exit, q.pathTo(last), the(exit) + " is in the way, and ends the level"}
		}
		gap := q.boxOf(g.entity).Nearest(q.navGraph.Node(last).Origin).Sub(q.navGraph.Node(last).Origin).Len()
		return obstacle{g.entity, q.pathTo(last), fmt.Sprintf("no way leads nearer than %.0f units to %s", gap, the(g.entity))}
	case gate == nav.NoGate && q.bot.IsCancelled():
		return obstacle{g.entity, q.pathTo(q.paths.path(last)[0]), "he has not got to " + the(g.entity)}
	case gate == nav.NoGate:
		return obstacle{g.entity, q.pathTo(q.paths.path(last)[0]), "every try at getting to " + the(g.entity) + " has failed"}
	case int(gate) < len(q.gates):
		return obstacle{q.entityOf(q.gates[gate].Ref), q.pathTo(last), q.whyClosed(gate, nil)}
	}
	return obstacle{g.entity, q.pathTo(last), q.whyClosed(gate, nil)}
}

// exitAt returns an exit, other than a goal, that is next to a place, or nil.
func (q *diagnosis) exitAt(place nav.NodeID, g *goal) *wiring.Node {
	for _, d := range q.exits {
		e := d.target(q.state.run.World)
		if e != nil && d != g.action && d.zone(q.state.run.World, e).Grown(geom.Vec{q.spacing, q.spacing}).Contains(q.navGraph.Node(place).Origin) {
			return d.entity
		}
	}
	return nil
}

// distance orders goals: first those that some way leads to, by how many gates it passes.
func (q *diagnosis) distance(g *goal) int {
	if g.action != nil {
		if o := q.bestCandidate(q.state, g.action, nil); o != nil {
			return int(q.paths.settled[o.Node])
		}
	}
	return math.MaxInt
}

// firstGate returns the first that is in the way of a deed, if any is, and the place before it.
func (q *diagnosis) firstGate(d *action) (gate int32, last nav.NodeID, found bool) {
	o := q.bestCandidate(q.state, d, nil)
	if o == nil {
		return nav.NoGate, 0, false
	}
	gate = nav.NoGate
	last = o.Node
	q.eachRelaxedGate(o, func(hoped int32, from nav.NodeID) {
		if gate == nav.NoGate || q.hasMoved(gate) && !q.hasMoved(hoped) {
			gate = hoped
			last = from
		}
	})
	return gate, last, true
}

func (q *diagnosis) hasMoved(gate int32) bool { return int(gate) < len(q.moved) && q.moved[gate] }

func (q *diagnosis) boxOf(part *wiring.Node) geom.Box {
	e, _ := q.start.EntityOf(part.Entity)
	return e.Bounds()
}

// nearestTo returns the place that he can get to which is nearest to a part.
func (q *diagnosis) nearestTo(part *wiring.Node) (best nav.NodeID) {
	box := q.boxOf(part)
	least := 0.0
	for p := range nav.NodeID(q.navGraph.Len()) {
		if q.paths.isSettled(p) && q.paths.settled[p] <= q.lastOpenLayer+1 && (q.navGraph.Node(p).Kind == nav.Floor || q.navGraph.Node(p).Kind == nav.Water || best == 0) {
			if at := q.navGraph.Node(p).Origin; best == 0 || box.Nearest(at).Sub(at).Len() < least {
				best, least = p, box.Nearest(at).Sub(at).Len()
			}
		}
	}
	return best
}

// pathTo returns the corners of the path to a place.
func (q *diagnosis) pathTo(last nav.NodeID) (points []geom.Vec) {
	const stride = 4
	places := q.paths.path(last)
	for i, p := range places {
		if i%stride == 0 || i == len(places)-1 || q.paths.label(p).edge.Kind > nav.Swim || q.paths.label(places[i+1]).edge.Kind > nav.Swim {
			points = append(points, roundVec(q.navGraph.Node(p).Origin))
		}
	}
	return points
}

// whyClosed tells why a gate does not let him by. Those that have been asked about on the way here are not gone into again.
func (q *diagnosis) whyClosed(gate int32, asked []int32) string {
	switch gate {
	case q.paths.protectionGate():
		return "the way on would cost him more health than he has"
	case q.paths.weaponGate():
		return "a monster that none of his weapons kills stands in the way"
	}
	return q.whyNotTriggered(q.entityOf(q.gates[gate].Ref), append(asked, gate))
}

// whyNotTriggered tells why a part has not been set off, or not so that it helps.
func (q *diagnosis) whyNotTriggered(part *wiring.Node, asked []int32) string {
	now, _ := q.state.run.World.EntityOf(part.Entity)
	if now == nil {
		return the(part) + " has been removed"
	}
	if group := part.Group(q.mode); group != nil && group.KeyDoor != nil && now.Phase == sim.Home {
		return q.whyLocked(group.KeyDoor, asked)
	}
	parts := q.upstream(append(q.senders(part, isKill, classes.AllModes), part), classes.AllModes)
	if !part.Relays && !part.WaitsForUse && now.TriggerField == sim.Worldspawn && !now.TakeDamage {
		parts = q.upstream(q.senders(part, isKill, classes.AllModes), classes.AllModes)
	}
	subject := the(part)
	counted := ""
	for _, p := range parts {
		if e, _ := q.state.forecast.End.EntityOf(p.Entity); e != nil && p.Role == classes.Counter && p != part && e.Count > 0 {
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
		return p.Modes&q.mode != 0 && q.actionOf[p] == nil || p.PlayerActionIn(classes.AllModes) == ""
	})
	absent, left := q.splitAbsent(parts)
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

// splitAbsent splits off the parts that this mode lacks, and those that he has yet to set off.
func (q *diagnosis) splitAbsent(parts []*wiring.Node) (absent, left []*wiring.Node) {
	for _, p := range parts {
		if d := q.actionOf[p]; d == nil {
			absent = append(absent, p)
		} else if d.target(q.state.forecast.End) != nil {
			left = append(left, d.entity)
		}
	}
	return absent, left
}

func (l *problem) notThere(parts []*wiring.Node) string {
	return fmt.Sprintf("%s %s not there %s", the(parts...), agree(parts, "is", "are"), l.mode)
}

func (q *diagnosis) whyLocked(door *wiring.Node, asked []int32) string {
	class := classes.KeyOf(door.Entity)
	keys := slices.DeleteFunc(slices.Clone(q.graph.Nodes), func(p *wiring.Node) bool { return p.Class() != class })
	needs := fmt.Sprintf("%s needs the %s; ", the(door), classes.KeyName(class))
	absent, left := q.splitAbsent(keys)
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
func (q *diagnosis) whyOutOfReach(parts []*wiring.Node, asked []int32) string {
	const deepest = 3
	best := ""
	for _, part := range parts {
		switch gate, _, found := q.firstGate(q.actionOf[part]); {
		case !found && q.isTooTough(q.state, q.actionOf[part]):
			best = cmp.Or(best, "none of his weapons kills "+the(part))
		case !found:
			best = cmp.Or(best, "no way leads to "+the(part))
		case gate == nav.NoGate:
		case int(gate) >= len(q.gates) || len(asked) < deepest && !slices.Contains(asked, gate):
			return fmt.Sprintf("on the way to %s, %s", the(part), q.whyClosed(gate, asked))
		default:
			return fmt.Sprintf("%s is behind %s", the(part), the(q.entityOf(q.gates[gate].Ref)))
		}
	}
	if len(asked) == 0 || !q.hasMoved(asked[len(asked)-1]) {
		return cmp.Or(best, "he gets to "+the(parts[0])+", but no try at that has helped")
	}
	return cmp.Or(best, "he gets to "+the(parts[0])+", but not from there past it in time")
}
