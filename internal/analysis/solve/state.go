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
	// hash stands for all that has changed for good.
	hash uint64
	// ancestors holds that of each state on the way here.
	ancestors []uint64
	// progress counts the lasting changes on the way here, and order the states before it.
	progress, order int
	// rank is at least that of what is left to do.
	rank rank
	// hasPlan tells that some plan from here has come to a goal.
	hasPlan bool
	// damageBudget is the damage that a plan may count on him to live through: at first his health, and then with his armour.
	damageBudget float32
	// shelters counts those that have been tried.
	shelters int

	variants, failures map[*action]int
	visited            map[*action][]nav.NodeID
	failedAt           map[*action][]geom.Vec
	// avoided holds the actions that a try has set off by accident.
	avoided []*action
	// blockers holds the monsters that he has not got past on their patrols.
	blockers    []bot.Blocker
	toughnessOf map[string]toughness // by class
	isUpgrade   map[string]bool      // likewise
}

func (s *search) newState(ctx context.Context, run *bot.Run, parent *state) *state {
	st := &state{
		run:          run,
		forecast:     s.navGraph.Forecast(ctx, run.World),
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

// hasVisited reports whether the level has been so before, on the way to the state.
func (st *state) hasVisited(hash uint64) bool {
	return st.hash == hash || slices.Contains(st.ancestors, hash)
}

func (s *search) hashOf(st *state) uint64 {
	end, sum := st.forecast.End, fnv.New64a()
	add := func(x uint64) { sum.Write(binary.LittleEndian.AppendUint64(nil, x)) }
	add(uint64(st.run.World.Player().Items & s.keyBits))
	for i := range s.gates {
		add(uint64(st.forecast.FinalPoses(int32(i))))
	}
	for i, act := range s.actions {
		if act.hasEffects() && act.target(end) != nil {
			add(uint64(i))
		}
	}
	for e := range end.After(sim.Player) {
		entity := s.bySource[e.Source]
		if entity != nil && !e.Helper && (entity.Role == classes.Counter || entity.Role == classes.Boss) {
			add(math.Float64bits(e.Count + e.Health))
		}
	}
	return sum.Sum64()
}

// hasFailedAt reports whether a deed has gone wrong near a point. Each failure rules out more.
func (st *state) hasFailedAt(act *action, at geom.Vec) bool {
	const radius = 12
	for i, failed := range st.failedAt[act] {
		if failed.Sub(at).Len() < float64(radius*(i+1)) {
			return true
		}
	}
	return false
}

// compareStates puts first the one that is to be gone on from sooner.
func compareStates(a, b *state) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.progress, a.progress), cmp.Compare(b.order, a.order))
}
