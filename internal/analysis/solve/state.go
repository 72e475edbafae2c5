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
	// lasting stands for all that has changed for good.
	lasting uint64
	// past holds that of each state on the way here.
	past []uint64
	// progress counts the lasting changes on the way here, and order the states before it.
	progress, order int
	// rank is at least that of what is left to do.
	rank rank
	// hasWay tells that some plan from here has come to a goal.
	hasWay bool
	// bears is the damage that a plan may count on him to live through: at first his health, and then with his armour.
	bears float32
	// shelters counts those that have been tried.
	shelters int

	variants, failures map[*deed]int
	visited            map[*deed][]nav.Place
	failedAt           map[*deed][]geom.Vec
	shunned            []*deed
	// blockers holds the monsters that he has not got past on their patrols.
	blockers []bot.Blocker
	tough    map[string]toughness // by class
	stronger map[string]bool      // likewise
}

func (s *search) newState(ctx context.Context, run *bot.Run, parent *state) *state {
	st := &state{
		run: run, forecast: s.terrain.Forecast(ctx, run.World), order: s.states, bears: float32(run.World.Player().Health),
		variants: map[*deed]int{}, failures: map[*deed]int{}, visited: map[*deed][]nav.Place{}, failedAt: map[*deed][]geom.Vec{}, tough: map[string]toughness{}, stronger: map[string]bool{},
	}
	s.states, st.lasting = s.states+1, s.lastingOf(st)
	if parent != nil {
		st.progress = parent.progress
		if !parent.follows(st.lasting) {
			st.progress++
		}
		st.past = append(slices.Clip(parent.past), parent.lasting)
	}
	for i := range s.moved {
		s.moved[i] = s.moved[i] || st.forecast.Moves(int32(i))
	}
	return st
}

// follows reports whether the level has been so before, on the way to the state.
func (st *state) follows(lasting uint64) bool {
	return st.lasting == lasting || slices.Contains(st.past, lasting)
}

func (s *search) lastingOf(st *state) uint64 {
	end, sum := st.forecast.End, fnv.New64a()
	add := func(x uint64) { sum.Write(binary.LittleEndian.AppendUint64(nil, x)) }
	add(uint64(st.run.World.Player().Items & s.keyBits))
	for i := range s.gates {
		add(uint64(st.forecast.Last(int32(i))))
	}
	for i, d := range s.deeds {
		if d.works() && d.mark(end) != nil {
			add(uint64(i))
		}
	}
	for e := range end.After(sim.Player) {
		part := s.parts[e.Source]
		if part != nil && !e.Helper && (part.Role == classes.Counter || part.Role == classes.Boss) {
			add(math.Float64bits(e.Count + e.Health))
		}
	}
	return sum.Sum64()
}

// hasFailedAt reports whether a deed has gone wrong near a point. Each failure rules out more.
func (st *state) hasFailedAt(d *deed, at geom.Vec) bool {
	const radius = 12
	for i, failed := range st.failedAt[d] {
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
