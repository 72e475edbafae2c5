// Package solve finds a way through a level by playing it. A level's wiring and
// settings go in, and out comes a route as a play file, or a finding that says
// how far the player gets and what stands in his way.
//
// The search is over copies of the running level. From each it floods the
// terrain, and then floods on as if every deed in reach had worked, until it
// comes to a goal. The deeds that this way begins with are tried first, by the
// pilot, and each that is done gives a new state to plan from. So a yes rests on
// the simulator alone. A no is proved apart from the search, or said not to be.
//
// Nothing depends on the clock but when the search is cut off, so the same level
// gives the same route.
package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// Options say what is asked.
type Options struct {
	// Game is the game that is played.
	Game     sim.Game
	Settings sim.Settings
	// Goal picks the entities of which the player is to reach one. If it is nil they are the exits.
	Goal *query.Predicate
	// Warn is told what the level warns of as it loads.
	Warn func(error)
	// Progress, if set, is told now and then how many deeds and seconds long the best run is, and how many goals it has left.
	Progress func(actions int, seconds float64, left int)
}

// Answer is a route, or else a finding.
type Answer struct {
	// Route is the text of a play file.
	Route   string
	Finding *finding.Finding
}

// effort is how hard one search tries.
type effort struct {
	spacing   float64 // of the terrain
	precision int     // of the pilot
	// maxStalls is how many tries in a row may bring no progress.
	maxStalls int
	// explore has it try what it can even where no way is in sight. A finer terrain does no better at that.
	explore bool
	// checkEachStep has each deed checked for a hair's breadth, and not only the whole route.
	checkEachStep bool
}

// efforts are made one after another. The last is made only if more tries look likelier to help than a finer terrain has.
var efforts = []effort{
	{spacing: 16, maxStalls: 60, explore: true},
	{spacing: 12, precision: 1, maxStalls: 40},
	{spacing: 8, maxStalls: 30},
	{spacing: 16, precision: 2, maxStalls: 500, explore: true},
}

// Solve looks for a route until the context ends. The error is that of a level which does not load.
func Solve(ctx context.Context, g *wiring.Graph, options Options) (Answer, error) {
	p, err := newProblem(ctx, g, options, false)
	if err != nil {
		return Answer{}, err
	}
	if len(p.goals) == 0 {
		return Answer{Finding: p.noGoalFinding()}, nil
	}
	s := solver{problem: p}
	for i, e := range efforts {
		if i == len(efforts)-1 && !s.isPromising {
			break
		}
		for _, checkEachStep := range [...]bool{false, true} {
			e.checkEachStep = checkEachStep
			s.runSearch(ctx, e)
			reached := slices.IndexFunc(p.goals, func(g *goal) bool { return g.run != nil })
			if reached < 0 {
				break
			}
			if route, ok := p.writeRoute(p.goals[reached]); ok {
				return Answer{Route: route}, nil
			}
			for _, g := range p.goals {
				g.run = nil
			}
		}
		if s.isFinal(ctx) {
			break
		}
	}
	return Answer{Finding: s.finding(ctx)}, nil
}

// Reach plays for every item, secret, button and exit, or else for all that the goal picks, and tells which he gets to.
func Reach(ctx context.Context, g *wiring.Graph, options Options) ([]record.Reach, error) {
	p, err := newProblem(ctx, g, options, true)
	if err != nil {
		return nil, err
	}
	s := solver{problem: p}
	for _, e := range efforts[:2] {
		s.runSearch(ctx, e)
		if p.isSatisfied() || s.isFinal(ctx) {
			break
		}
	}
	return s.reaches(ctx), nil
}
