package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
)

// This file searches for soft-locks: states from which a living player can no longer finish.
//
// The explorer goes from one station, a state at rest that can still be finished, to the next. A step is an action, or
// a way to a place from which no way leads back. After each the player waits until the level has come to rest. If the
// relaxed plan then shows that nothing needed has been lost, the state is another station. If not, the solver has to
// find a way out, and where it finds none the state is a soft-lock.
//
// There are too many orders of steps to try them all. So the explorer plays as several players would: one who does as
// little as possible before each step, one who follows the solver's route, one who does everything, and one for each
// step of the route who overlooks that step.

// Survey is what a search for soft-locks has found, and how far it has looked.
type Survey struct {
	// Findings holds the soft-locks, those that a player would meet soonest first. For a level that cannot be finished
	// at all, it holds the solver's finding.
	Findings []finding.Finding
	// IsSearched tells that the level can be finished, and so has been searched.
	IsSearched bool
	// States counts the states that have been judged, and Places the places with no way back among them.
	States, Places int
	// Undecided counts the states that have lost nothing, but from which the bot has failed to finish.
	Undecided int
	// Actions counts what the player can set off, and Tried how many of those have been set off.
	Actions, Tried int
	// IsExhaustive tells that every order of steps has been tried.
	IsExhaustive bool
}

const (
	// optionalWork is the work after which no further line of play is begun. See [explorer.work].
	optionalWork = 30_000_000
	// In a level with up to maxShuffledActions actions every order is tried, for up to maxShuffledStates states.
	maxShuffledActions, maxShuffledStates = 12, 400
)

// explorer searches a level that can be finished for soft-locks.
type explorer struct {
	// search makes the states and the paths. It never runs by itself.
	*search
	ctx    context.Context
	survey Survey
	// atlases has an atlas for each of the efforts that has been needed.
	atlases []*atlas
	zones   map[*terrain]*nav.Zones
	// causes lists, for each gate, the entities that may move or remove it.
	causes [][]*wiring.Node

	// verdicts tells, for each state that has been judged, whether it can be finished.
	verdicts map[stateKey]bool
	// offered marks the actions of steps that have been in prospect, and tried those that have been performed.
	offered, tried map[*action]bool
	// isRisky marks the actions after which something was out of reach that had been within it.
	isRisky map[*action]bool
	traps   []*trap
	// misses counts the stations from which the bot has failed at each errand.
	misses map[errandKey]int
	// searchWork is the work of all but the explorer's own bot. See [explorer.work].
	searchWork int
}

// stateKey tells states at rest apart.
type stateKey struct {
	hash uint64
	zone nav.ZoneID
	// protections counts the items of protection that are left.
	protections int
}

// work returns what has been done so far, in units of about the time that the pathfinder takes for a node. Unlike time,
// it is the same on every machine.
func (x *explorer) work() int { return x.searchWork + x.workOf(&x.bot) }

// workOf returns the work of the ticks that a bot has simulated.
func (x *explorer) workOf(b *bot.Bot) int {
	const tickWork, modTickWork = 20, 60
	if x.lessons != nil {
		return b.Ticks() * modTickWork
	}
	return b.Ticks() * tickWork
}

// Stuck looks for soft-locks until the context ends. It returns an error as [Solve] does.
func Stuck(ctx context.Context, g *wiring.Graph, options Options) (Survey, error) {
	p, err := newProblem(ctx, g, options, false)
	if err != nil {
		return Survey{}, err
	}
	s := solver{problem: p}
	reached, answer := s.solve(ctx)
	if reached == nil {
		return Survey{Findings: []finding.Finding{*answer.Finding}}, nil
	}
	x := s.newExplorer(ctx)
	x.explore(reached.run)
	return x.finish(), nil
}

func (s *solver) newExplorer(ctx context.Context) *explorer {
	coarsest := s.farthest.atlas
	if coarsest.spacing != efforts[0].spacing {
		coarsest = newAtlas(efforts[0].spacing, maxNodesFor(s.graph.Map))
	}
	s.farthest = nil
	s.markSpoilers()
	x := &explorer{
		search:   s.newSearch(ctx, efforts[0], coarsest),
		ctx:      ctx,
		survey:   Survey{IsSearched: true},
		atlases:  []*atlas{coarsest},
		zones:    map[*terrain]*nav.Zones{},
		causes:   make([][]*wiring.Node, len(s.gates)),
		verdicts: map[stateKey]bool{},
		offered:  map[*action]bool{},
		tried:    map[*action]bool{},
		misses:   map[errandKey]int{},
		isRisky:  map[*action]bool{},
	}
	for _, entity := range s.graph.Nodes {
		if found := s.downstream[entity]; found != nil {
			for _, gate := range slices.Concat(found.moves, found.removes) {
				x.causes[gate] = append(x.causes[gate], entity)
			}
		}
	}
	return x
}

// isCutShort reports whether the search has run out of time or of room.
func (x *explorer) isCutShort() bool { return x.ctx.Err() != nil || x.navGraph.IsFull() }

// explore plays as each kind of player does. The route is a run that finishes the level.
func (x *explorer) explore(route *bot.Run) {
	x.forgetGoals()
	landed := x.land()
	if landed == nil || !landed.World.IsPlaying() {
		x.survey.IsExhaustive = true
		return
	}
	// The start is judged by how it looks before the player has waited at all.
	arrival := x.newStation(landed)
	if arrival == nil {
		return
	}
	lazy := newClaims(nil)
	first := cmp.Or(x.arrive(arrival, landed, step{}, lazy), arrival)

	stations := []*station{first}
	var order []*action
	var earlier *bot.Run
	for moment := range x.bot.Moments(bot.Start(x.start), route) {
		last := stations[len(stations)-1]
		done := x.lastStepIn(moment, earlier)
		earlier = moment
		if done == nil || moment.World.Ticks() <= landed.World.Ticks() || x.isCutShort() {
			continue
		}
		order = append(order, done)
		stations = append(stations, cmp.Or(x.arrive(last, moment, step{action: done}, lazy), last))
		if len(stations)*x.start.Slots() > maxStoredEntities {
			// The lines that start later start from the latest station that is kept.
			stations[len(stations)-2] = stations[max(len(stations)-3, 0)]
		}
	}

	x.playLine(first, x.actions, lazy)
	for i := 0; i < len(order) && x.work() < optionalWork; i++ {
		overlooked := order[i]
		rest := slices.DeleteFunc(slices.Clone(order), func(act *action) bool { return act == overlooked })
		x.playLine(stations[i], rest, newClaims(lazy))
	}
	if len(x.tried) <= maxShuffledActions {
		x.shuffle(first)
	}
}

// playLine performs one action after another, each time the first of a list that is within reach and has not been
// performed. At each station it also takes the steps that its claims allow.
func (x *explorer) playLine(from *station, order []*action, c *claims) {
	left := slices.DeleteFunc(slices.Clone(order), func(act *action) bool { return !isStep(act) })
	for !x.isCutShort() {
		x.visit(from, c)
		i := slices.IndexFunc(left, func(act *action) bool { return from.isAtHand[act] })
		if i < 0 {
			return
		}
		act := left[i]
		left = slices.Delete(left, i, i+1)
		if run := x.perform(from, act, nil); run != nil {
			from = cmp.Or(x.arrive(from, run, step{action: act}, c), from)
		}
	}
}

// shuffle takes every step from every station, if there are few enough.
func (x *explorer) shuffle(first *station) {
	c := newClaims(nil)
	c.visited = map[stateKey]bool{}
	c.lastState = x.survey.States + maxShuffledStates
	failures := x.failures
	x.visit(first, c)
	x.survey.IsExhaustive = x.failures == failures && x.survey.Undecided == 0 && !x.isSpent(c) && !x.isCutShort()
}

// finish returns the survey, with its findings in order.
func (x *explorer) finish() Survey {
	slices.SortStableFunc(x.traps, compareTraps)
	for _, t := range x.traps {
		if !t.isIgnored {
			x.survey.Findings = append(x.survey.Findings, t.finding)
		}
	}
	x.survey.Actions = len(x.offered)
	x.survey.Tried = len(x.tried)
	if x.isCutShort() {
		x.survey.Findings = append(x.survey.Findings, x.cutShortFinding())
	}
	return x.survey
}

func (x *explorer) cutShortFinding() finding.Finding {
	why, gaveUp := "the level has more places to stand or swim than the limit", record.TooLarge
	if x.ctx.Err() != nil {
		why, gaveUp = "it ran out of time, and --timeout gives it more", record.OutOfTime
	}
	message := x.mode.String() + ", the search for soft-locks has stopped after " + x.survey.Extent() + ": " + why
	f := finding.New(x.graph, x.world(), finding.Unsearched, x.mode, message)
	f.GaveUp = gaveUp
	return f
}

// Extent says how much has been searched.
func (s *Survey) Extent() string {
	extent := diag.Count(s.States, "state", "states") + " at rest, after " +
		diag.Count(s.Places, "one-way step", "one-way steps")
	if s.Actions > 0 {
		extent += fmt.Sprintf(" and %d of %s to set off", s.Tried, diag.Count(s.Actions, "thing", "things"))
	}
	if s.IsExhaustive {
		extent += ", in every order"
	}
	if s.Undecided > 0 {
		extent += fmt.Sprintf("; from %d of the states a way seems open, but was not played to its end", s.Undecided)
	}
	return extent
}

// forgetGoals makes every goal pending again, after a search.
func (p *problem) forgetGoals() {
	for _, g := range p.goals {
		g.run = nil
		g.isRuledOut = false
	}
}
