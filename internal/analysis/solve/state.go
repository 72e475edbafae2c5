package solve

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// state is a run that the search may go on from, and what has been tried from there.
type state struct {
	run      *bot.Run
	forecast *nav.Forecast
	terrain  *terrain
	// hash identifies the lasting changes to the level, so that states which differ only in passing ways compare equal.
	hash uint64
	// ancestors holds the hash of each state on the way to this state.
	ancestors []uint64
	// progress counts the lasting changes on the way here, and order counts the states that were made before this state.
	progress, order int
	// rank is a lower bound on the rank of the best action that is left to try here.
	rank rank
	// hasPlan says that some relaxed plan from here has reached a goal.
	hasPlan bool
	// damageBudget is the damage that a path may count on the player to survive: at first the
	// health, and then the health and armour.
	damageBudget float32
	// shelters counts the shelters that have been tried from this state.
	shelters int
	// hasWaited says that the player has waited here for the level to change.
	hasWaited bool
	// hasCleared says that a failed try from here has given a state with fewer monsters in the way.
	hasCleared bool

	// For each action, these hold the variants that are used up, the failed tries, the nodes
	// from which it has worked, and the points from which it has failed.
	variants, failures map[*action]int
	visited            map[*action][]nav.NodeID
	failedAt           map[*action][]geom.Vec
	// avoided holds the actions that a try has set off by accident.
	avoided []*action
	// blockers holds the patrolling monsters that the player has not got past.
	blockers    []bot.Blocker
	toughnessOf map[string]toughness // by class
	isUpgrade   map[string]bool      // caches improvesWeapon, by class
}

func (s *search) newState(ctx context.Context, run *bot.Run, parent *state) *state {
	st := &state{
		run:          run,
		forecast:     s.navGraph.Forecast(ctx, run.World),
		terrain:      cmp.Or(s.atlas.terrainFor(ctx, s.problem, run.World), s.terrain),
		order:        s.numStates,
		damageBudget: float32(run.World.Player().Health),
		variants:     map[*action]int{},
		failures:     map[*action]int{},
		visited:      map[*action][]nav.NodeID{},
		failedAt:     map[*action][]geom.Vec{},
		toughnessOf:  map[string]toughness{},
		isUpgrade:    map[string]bool{},
	}
	s.numStates++
	st.hash = s.hashOf(st)
	if parent != nil {
		st.progress = parent.progress
		if !parent.hasVisited(st.hash) {
			st.progress++
		}
		st.ancestors = append(slices.Clip(parent.ancestors), parent.hash)
	}
	for i := range s.moved {
		s.moved[i] = s.moved[i] || st.forecast.Moves(int32(i))
	}
	return st
}

// hasVisited reports whether the state or any of its ancestors has a hash.
func (st *state) hasVisited(hash uint64) bool {
	return st.hash == hash || slices.Contains(st.ancestors, hash)
}

// hashOf hashes the keys held, the gates' final poses, the actions that are still possible,
// the monsters that have left their closets, and what is left of counters and bosses.
func (s *search) hashOf(st *state) uint64 {
	end, sum := st.forecast.End, fnv.New64a()
	add := func(x uint64) { sum.Write(binary.LittleEndian.AppendUint64(nil, x)) }
	add(uint64(st.run.World.Inspect().PlayerInfo().Items & s.keyBits))
	add(uint64(slices.Index(s.atlas.terrains, st.terrain)))
	for i := range s.gates {
		add(uint64(st.forecast.FinalPoses(int32(i))))
	}
	for i, act := range s.actions {
		if !act.hasEffects() || act.target(end) == nil {
			continue
		}
		add(uint64(i))
		if act.isInCloset && !act.target(end).Bounds().Touches(s.start.Resolve(act.handle).Bounds()) {
			add(uint64(i))
		}
	}
	for e := range end.After(sim.Player) {
		entity := s.bySource[e.Source]
		switch {
		case entity == nil || e.Helper:
		case s.lessons != nil && s.downstream[entity] != nil && e.Solid == sim.SolidNot && e.NextThink <= 0:
			add(end.Testbed().Fingerprint(e))
		case entity.Role == classes.Counter || entity.Role == classes.Boss:
			add(math.Float64bits(end.Inspect().Reactions(e).UsesLeft + e.Health))
		}
	}
	return sum.Sum64()
}

// hasFailedAt reports whether an action has failed near a point. Each further failure rules out a larger radius.
func (st *state) hasFailedAt(act *action, at geom.Vec) bool {
	const radius = 12
	for i, failed := range st.failedAt[act] {
		if failed.Sub(at).Len() < float64(radius*(i+1)) {
			return true
		}
	}
	return false
}

// compareStates puts first the state that is to be expanded sooner: by rank, then by progress, and then the newest.
func compareStates(a, b *state) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.progress, a.progress), cmp.Compare(b.order, a.order))
}
