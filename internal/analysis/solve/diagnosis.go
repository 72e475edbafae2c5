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

// diagnosis finds what stands between the player and a goal, in the state with the most
// progress. It runs the pathfinder from there, and then relaxes one closed gate after another.
type diagnosis struct {
	*relaxedPlan
	// lastOpenLayer is the last layer that relaxes only gates which have been seen to move.
	lastOpenLayer uint16
}

// obstacle is what keeps the player from a goal.
type obstacle struct {
	// entity is the entity that the finding is about.
	entity *wiring.Node
	// path leads from the player's position to the farthest point that the player gets to.
	path   []geom.Vec
	reason string
}

// newDiagnosis diagnoses the search's best state. It returns nil if there is no such state,
// or the player is near no node in it.
func (s *search) newDiagnosis(ctx context.Context) *diagnosis {
	if s.best == nil {
		return nil
	}
	s.useTerrain(s.best.terrain)
	s.navGraph.IsCancelled = func() bool { return ctx.Err() != nil }
	p := s.newPlan(s.best)
	if p == nil {
		return nil
	}
	d, pf := &diagnosis{relaxedPlan: p}, &s.paths
	pf.run(ctx, func(nav.NodeID) bool { return false })
	// Gates are relaxed in tiers. What has moved once could be moved again, so it comes first.
	// Of the rest, movers are the likeliest to blame, then hazards and monsters, and walls last.
	for tier, admits := range [...]func(gate int) bool{
		func(gate int) bool { return d.hasMoved(int32(gate)) },
		func(gate int) bool {
			return gate < len(s.gates) && (len(s.gates[gate].Poses) > 1 || s.gates[gate].NeedsUse)
		},
		func(gate int) bool { return gate >= len(s.gates) },
		func(int) bool { return true },
	} {
		for isNew := true; isNew && !pf.isAborted; {
			isNew = false
			pf.layer++
			for gate := range pf.deferred {
				if len(pf.deferred[gate]) > 0 && admits(gate) {
					isNew = pf.relaxGate(int32(gate), nav.AnyPose) || isNew
				}
			}
			pf.run(ctx, func(nav.NodeID) bool { return false })
		}
		if tier == 0 {
			d.lastOpenLayer = pf.layer
		}
	}
	return d
}

// explain returns the obstacle that keeps the player from a goal.
func (d *diagnosis) explain(g *goal) obstacle {
	if g.action == nil && g.entity.Role == classes.OldOne {
		return obstacle{g.entity, d.pathTo(d.nearestTo(g.entity)), "no teleporter takes him into " + the(g.entity)}
	}
	if g.action == nil || g.action.target(d.state.run.World) == nil {
		return obstacle{g.entity, d.pathTo(d.nearestTo(g.entity)), d.whyNotTriggered(g.entity, nil)}
	}
	gate, last, found := d.firstGate(g.action)
	switch {
	case !found:
		last = d.nearestTo(g.entity)
		if exit := d.exitAt(last, g); exit != nil {
			return obstacle{exit, d.pathTo(last), the(exit) + " is in the way, and ends the level"}
		}
		at := d.navGraph.Node(last).Origin
		gap := d.boxOf(g.entity).Nearest(at).Sub(at).Len()
		reason := fmt.Sprintf("no way leads nearer than %.0f units to %s", gap, the(g.entity))
		return obstacle{g.entity, d.pathTo(last), reason}
	case gate == nav.NoGate && d.bot.IsCancelled():
		return obstacle{g.entity, d.pathTo(d.paths.path(last)[0]), "he has not got to " + the(g.entity)}
	case gate == nav.NoGate:
		return obstacle{g.entity, d.pathTo(d.paths.path(last)[0]), "every try at getting to " + the(g.entity) + " has failed"}
	case int(gate) < len(d.gates):
		return obstacle{d.entityOf(d.gates[gate].Ref), d.pathTo(last), d.whyClosed(gate, nil)}
	}
	return obstacle{g.entity, d.pathTo(last), d.whyClosed(gate, nil)}
}

// exitAt returns an exit that is next to a node and is not the goal g, or nil.
func (d *diagnosis) exitAt(id nav.NodeID, g *goal) *wiring.Node {
	w := d.state.run.World
	at := d.navGraph.Node(id).Origin
	for _, act := range d.exits {
		e := act.target(w)
		if e != nil && act != g.action && act.zone(w, e).Grown(geom.Vec{d.spacing, d.spacing}).Contains(at) {
			return act.entity
		}
	}
	return nil
}

// distance orders goals by how many layers of relaxed gates it takes to reach them. Goals
// that no path leads to come last.
func (d *diagnosis) distance(g *goal) int {
	if g.action != nil {
		if cand := d.bestCandidate(d.state, g.action, nil); cand != nil {
			return int(d.paths.settled[cand.Node])
		}
	}
	return math.MaxInt
}

// firstGate returns the first closed gate on the path to an action, or NoGate, and the node before
// the gate. It prefers a gate that has never moved, and to which the player has no key. found is false if there is no
// path at all.
func (d *diagnosis) firstGate(act *action) (gate int32, last nav.NodeID, found bool) {
	return d.pickGate(act, func(gate int32) bool { return !d.hasMoved(gate) && !d.holdsKeyTo(gate) })
}

// nearestGate is [diagnosis.firstGate] for the very first gate, whether or not it has ever moved.
func (d *diagnosis) nearestGate(act *action) (gate int32, found bool) {
	gate, _, found = d.pickGate(act, func(int32) bool { return true })
	return gate, found
}

// pickGate is [diagnosis.firstGate] with a test for the gates to prefer.
func (d *diagnosis) pickGate(act *action, isPreferred func(int32) bool) (gate int32, last nav.NodeID, found bool) {
	cand := d.bestCandidate(d.state, act, nil)
	if cand == nil {
		return nav.NoGate, 0, false
	}
	gate = nav.NoGate
	last = cand.Node
	d.eachRelaxedGate(cand, func(relaxed int32, from nav.NodeID) {
		if gate == nav.NoGate || !isPreferred(gate) && isPreferred(relaxed) {
			gate = relaxed
			last = from
		}
	})
	return gate, last, true
}

func (d *diagnosis) hasMoved(gate int32) bool { return int(gate) < len(d.moved) && d.moved[gate] }

// holdsKeyTo reports whether a gate is a lock that the player could open, if he got to it.
func (d *diagnosis) holdsKeyTo(gate int32) bool {
	if int(gate) >= len(d.gates) {
		return false
	}
	act := d.actionOf[d.entityOf(d.gates[gate].Ref)]
	return d.isLock(act) && act.target(d.state.run.World) != nil
}

func (d *diagnosis) boxOf(entity *wiring.Node) geom.Box {
	e, _ := d.start.EntityOf(entity.Entity)
	return e.Bounds()
}

// nearestTo returns the reachable node that is nearest to an entity.
func (d *diagnosis) nearestTo(entity *wiring.Node) (best nav.NodeID) {
	box := d.boxOf(entity)
	minDistance := 0.0
	for id := range nav.NodeID(d.navGraph.Len()) {
		if !d.paths.isSettled(id) || d.paths.settled[id] > d.lastOpenLayer+1 {
			continue
		}
		node := d.navGraph.Node(id)
		distance := box.Nearest(node.Origin).Sub(node.Origin).Len()
		if best == 0 || (node.Kind == nav.Floor || node.Kind == nav.Water) && distance < minDistance {
			best = id
			minDistance = distance
		}
	}
	return best
}

// pathTo returns a sample of the waypoints on the path to a node, with both ends of every
// edge that is not walked or swum.
func (d *diagnosis) pathTo(last nav.NodeID) (points []geom.Vec) {
	const stride = 4
	ids := d.paths.path(last)
	for i, id := range ids {
		if i%stride == 0 || i == len(ids)-1 ||
			d.paths.label(id).edge.Kind > nav.Swim || d.paths.label(ids[i+1]).edge.Kind > nav.Swim {
			points = append(points, roundVec(d.navGraph.Node(id).Origin))
		}
	}
	return points
}

// whyClosed says why a gate does not let the player by. asked lists the gates that the
// explanation has already gone into.
func (d *diagnosis) whyClosed(gate int32, asked []int32) string {
	switch gate {
	case d.paths.protectionGate():
		return "the way on would cost him more health than he has"
	case d.paths.weaponGate():
		return "a monster that none of his weapons kills stands in the way"
	}
	return d.whyNotTriggered(d.entityOf(d.gates[gate].Ref), append(asked, gate))
}

// whyNotTriggered says why an entity has not been set off, or not in a way that helps.
func (d *diagnosis) whyNotTriggered(entity *wiring.Node, asked []int32) string {
	now, _ := d.state.run.World.EntityOf(entity.Entity)
	if now == nil {
		return the(entity) + " has been removed"
	}
	mover := d.state.run.World.Inspect().Mover(now)
	if group := entity.Group(d.mode); group != nil && group.KeyDoor != nil && mover.Phase == sim.Home {
		return d.whyLocked(group.KeyDoor, asked)
	}
	entities := d.upstream(append(d.senders(entity, isKill, classes.AllModes), entity), classes.AllModes)
	if !entity.Relays && !entity.WaitsForUse && mover.TriggerField == sim.Worldspawn && !now.TakeDamage {
		entities = d.upstream(d.senders(entity, isKill, classes.AllModes), classes.AllModes)
	}
	subject := the(entity)
	game := d.state.forecast.End.Inspect()
	counted := ""
	for _, other := range entities {
		e, _ := d.state.forecast.End.EntityOf(other.Entity)
		if e != nil && other.Role == classes.Counter && other != entity && game.Reactions(e).UsesLeft > 0 {
			counted = fmt.Sprintf(" waits for %s, which has had %v of its %d uses",
				the(other), float64(other.UsesNeeded)-game.Reactions(e).UsesLeft, other.UsesNeeded)
			break
		}
	}
	if i := slices.IndexFunc(entities, func(other *wiring.Node) bool {
		return other.Role == classes.Boss && other.Modes&d.mode != 0 && len(d.senders(other, isUse, d.mode)) == 0
	}); i >= 0 && entities[i] != entity {
		return fmt.Sprintf("%s waits for %s, which nothing raises", subject, the(entities[i]))
	}
	entities = slices.DeleteFunc(entities, func(other *wiring.Node) bool {
		return other.Modes&d.mode != 0 && d.actionOf[other] == nil ||
			other.PlayerActionIn(classes.AllModes) == classes.NoAction
	})
	absent, left := d.splitAbsent(entities)
	switch {
	case len(left) > 0 && counted != "":
		return subject + counted + "; " + d.whyOutOfReach(left, asked)
	case len(absent) > 0 && counted != "":
		return subject + counted + "; " + d.notThere(absent)
	case counted != "":
		return subject + counted + ", and nothing is left to use it"
	case len(left) > 0 && left[0] == entity:
		return d.whyOutOfReach(left, asked)
	case len(left) > 0:
		openers := strings.ReplaceAll(the(left...), " and ", " or ")
		return fmt.Sprintf("%s waits for %s; %s", subject, openers, d.whyOutOfReach(left, asked))
	case len(absent) > 0:
		return fmt.Sprintf("%s waits for what is missing: %s", subject, d.notThere(absent))
	case len(entities) == 1 && entities[0] == entity:
		return subject + " is in the way, and does not give way to him"
	case len(entities) > 0:
		return fmt.Sprintf("%s is in the way, though %s %s been set off",
			subject, the(entities...), agree(entities, "has", "have"))
	case entity.WaitsForUse || entity.Relays:
		return subject + " waits to be used, and nothing that he can set off leads to it"
	}
	return subject + " is in the way, and nothing moves or removes it"
}

// splitAbsent picks from some entities the absent ones, which this mode lacks, and those
// that the player has yet to set off.
func (d *diagnosis) splitAbsent(entities []*wiring.Node) (absent, left []*wiring.Node) {
	for _, other := range entities {
		if act := d.actionOf[other]; act == nil {
			absent = append(absent, other)
		} else if act.target(d.state.forecast.End) != nil {
			left = append(left, act.entity)
		}
	}
	return absent, left
}

func (p *problem) notThere(entities []*wiring.Node) string {
	return fmt.Sprintf("%s %s not there %s", the(entities...), agree(entities, "is", "are"), p.mode)
}

// whyLocked says why the player has no key for a door.
func (d *diagnosis) whyLocked(door *wiring.Node, asked []int32) string {
	class := classes.KeyOf(door.Entity)
	keys := slices.DeleteFunc(slices.Clone(d.graph.Nodes), func(other *wiring.Node) bool { return other.Class() != class })
	needs := fmt.Sprintf("%s needs the %s; ", the(door), classes.KeyName(class))
	absent, left := d.splitAbsent(keys)
	taken := d.actionsIn(d.state.run)
	switch {
	case len(keys) == 0:
		return needs + "the level has none"
	case len(left) > 0:
		return needs + d.whyOutOfReach(left, asked)
	case slices.ContainsFunc(keys, func(key *wiring.Node) bool { return taken[d.actionOf[key]] > 0 }):
		return needs + "he has used it up on another door"
	case len(absent) < len(keys):
		return needs + "it has been removed"
	case keys[0].Modes&d.mode != 0:
		return needs + the(keys[0]) + " is lost as the level loads, as it is stuck in a wall or has no floor"
	case len(keys) == 1:
		return needs + fmt.Sprintf("the only one, #%d, is not there %s", keys[0].ID, d.mode)
	}
	return needs + d.notThere(keys)
}

// whyOutOfReach says what keeps the player from the first of some entities that is out of reach.
func (d *diagnosis) whyOutOfReach(entities []*wiring.Node, asked []int32) string {
	const maxDepth = 3
	best := ""
	for _, entity := range entities {
		switch gate, _, found := d.firstGate(d.actionOf[entity]); {
		case !found && d.isTooTough(d.state, d.actionOf[entity]):
			best = cmp.Or(best, "none of his weapons kills "+the(entity))
		case !found:
			best = cmp.Or(best, "no way leads to "+the(entity))
		case gate == nav.NoGate:
		case int(gate) >= len(d.gates) || len(asked) < maxDepth && !slices.Contains(asked, gate):
			return fmt.Sprintf("on the way to %s, %s", the(entity), d.whyClosed(gate, asked))
		default:
			return fmt.Sprintf("%s is behind %s", the(entity), the(d.entityOf(d.gates[gate].Ref)))
		}
	}
	if len(asked) == 0 || !d.hasMoved(asked[len(asked)-1]) {
		return cmp.Or(best, "he gets to "+the(entities[0])+", but no try at that has helped")
	}
	return cmp.Or(best, "he gets to "+the(entities[0])+", but not from there past it in time")
}
