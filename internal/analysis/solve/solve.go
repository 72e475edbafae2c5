// Package solve finds a route through a level by playing it. A level's wiring and settings go in. Out
// comes a route as a play file, or a finding that says how far the player gets and what is in the way.
//
// The search is best-first, and its states are copies of the running level. From each state it runs
// Dijkstra's algorithm on the navigation graph, and then goes on as if every action in reach had
// worked, until it comes to a goal. The bot first tries the actions that this relaxed plan starts with,
// and each action that succeeds gives a new state to plan from. So a route rests on the simulator
// alone. That there is no route is either proved apart from the search, or reported as not proved.
//
// Only the moment at which the search is cut off depends on the clock, so the same level gives the same route.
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

// Options say what to solve.
type Options struct {
	// Game is the game that is played.
	Game     sim.Game
	Settings sim.Settings
	// Goal picks the entities of which the player is to reach one. If it is nil, the goals are the exits.
	Goal *query.Predicate
	// Warn is called with each warning that the level gives as it loads.
	Warn func(error)
	// Progress, if set, is called now and then with the length of the best run, in actions and
	// in seconds, and the number of goals left.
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
	spacing   float64 // of the navigation graph's columns
	precision int     // of the bot's steering
	// maxStalls is how many tries in a row may bring no progress.
	maxStalls int
	// explore has the search try actions even where it has no plan. A finer graph does no better at that.
	explore bool
	// checkEachStep replays each action with rounding noise, and not only the whole route.
	checkEachStep bool
}

// efforts lists the searches in the order in which they are made. The last is made only if
// an earlier search suggests that more tries would help.
var efforts = []effort{
	{spacing: 16, maxStalls: 60, explore: true},
	{spacing: 12, precision: 1, maxStalls: 40},
	{spacing: 8, maxStalls: 30},
	{spacing: 16, precision: 2, maxStalls: 500, explore: true},
}

// Solve looks for a route until the context ends. It returns an error if the level does not
// load, or has too many entities.
func Solve(ctx context.Context, g *wiring.Graph, options Options) (Answer, error) {
	p, err := newProblem(ctx, g, options, false)
	if err != nil {
		return Answer{}, err
	}
	_, answer := (&solver{problem: p}).solve(ctx)
	return answer, nil
}

// solve makes one search after another, and returns the answer, and the goal that its route reaches or nil.
func (s *solver) solve(ctx context.Context) (*goal, Answer) {
	if len(s.goals) == 0 {
		return nil, Answer{Finding: s.noGoalFinding()}
	}
	for i, e := range efforts {
		if i == len(efforts)-1 && !s.isPromising {
			break
		}
		for _, checkEachStep := range [...]bool{false, true} {
			e.checkEachStep = checkEachStep
			s.runSearch(ctx, e)
			reached := slices.IndexFunc(s.goals, func(g *goal) bool { return g.run != nil })
			if reached < 0 {
				break
			}
			if route, ok := s.writeRoute(s.goals[reached]); ok {
				return s.goals[reached], Answer{Route: route}
			}
			for _, g := range s.goals {
				g.run = nil
			}
		}
		if s.isFinal(ctx) {
			break
		}
	}
	return nil, Answer{Finding: s.finding(ctx)}
}

// Reach plays for every item, secret, button and exit, or else for every entity that
// Options.Goal picks, and reports which of them the player gets to.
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
