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

	"mappipe/internal/classes"
	"mappipe/internal/game"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/lint"
	"mappipe/internal/query"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
	"mappipe/internal/terrain"
)

// Options say what is asked.
type Options struct {
	Settings sim.Settings
	// Goal picks the entities of which the player is to reach one. If it is nil they are the exits.
	Goal *query.Predicate
	// Warn is told what the level warns of as it loads.
	Warn func(error)
	// Progress, if set, is told now and then how many deeds and seconds long the best run is, and how many goals it has left.
	Progress func(deeds int, seconds float64, left int)
}

// Answer is a route, or else a finding.
type Answer struct {
	// Route is the text of a play file.
	Route   string
	Finding *lint.Finding
}

// effort is how hard one search tries.
type effort struct {
	step float64 // of the terrain
	care int     // of the pilot
}

// efforts are made one after another.
var efforts = []effort{{16, 0}, {12, 1}, {8, 2}}

// puzzle is what does not change from one search of a level to the next.
type puzzle struct {
	Options
	graph *graph.Graph
	mode  classes.Modes
	start *sim.World
	parts map[*level.Entity]*graph.Part
	byID  map[stream.Who]*graph.Part

	gates  []terrain.Gate
	deeds  []*deed
	exits  []*deed
	deedOf map[*graph.Part]*deed
	keys   map[string][]*graph.Part
	bolts  []*graph.Part
	gear   map[string]gear // by class
	// keyBits holds the items that a door needs.
	keyBits uint32

	// wanted lists what has been asked for, and goals those of them that are in the level.
	wanted []*graph.Part
	goals  []*goal
	goalOf map[stream.Who]*goal
	// wantsAll tells that one goal is not enough.
	wantsAll bool
}

func newPuzzle(ctx context.Context, g *graph.Graph, o Options, isWanted func(*graph.Part) bool) (*puzzle, error) {
	w, err := sim.Start(g.Map, game.Quake{Script: g.Script}, o.Settings)
	_, warnings := w.Take()
	for _, warning := range warnings {
		o.Warn(warning)
	}
	if err != nil {
		return nil, err
	}
	l := &puzzle{
		Options: o, graph: g, mode: classes.ModeFor(o.Settings.Skill, o.Settings.Deathmatch), start: w, gates: terrain.FindGates(w),
		parts: map[*level.Entity]*graph.Part{}, byID: map[stream.Who]*graph.Part{},
		deedOf: map[*graph.Part]*deed{}, gear: map[string]gear{}, keys: map[string][]*graph.Part{}, goalOf: map[stream.Who]*goal{},
	}
	for _, part := range slices.Backward(g.Parts) {
		l.parts[part.Entity], l.byID[stream.Who(part.ID)] = part, part
	}
	l.gates = slices.DeleteFunc(l.gates, func(g terrain.Gate) bool { return l.partOf(g.Ref) == nil })
	l.findDeeds()
	for _, d := range l.deeds {
		if e := w.Find(d.who); d.manner == bumps {
			l.keyBits |= e.Items
		} else if isExit(d.part) {
			l.exits = append(l.exits, d)
		}
	}
	matcher := (*query.Matcher)(nil)
	if o.Goal != nil {
		matcher = o.Goal.In(g.Map)
	}
	for _, part := range g.Parts {
		if matcher == nil && isWanted(part) || matcher != nil && matcher.Match(stream.EntityRecord(part.Entity)) {
			l.addGoal(part)
		}
	}
	l.wire(ctx)
	return l, nil
}

func (l *puzzle) left() (count int) {
	for _, g := range l.goals {
		if g.run == nil {
			count++
		}
	}
	return count
}

func (l *puzzle) isSatisfied() bool { return l.left() == 0 || !l.wantsAll && l.left() < len(l.goals) }

func (l *puzzle) tell(best *state) {
	if l.Progress != nil && best != nil {
		l.Progress(best.progress, sim.Seconds(best.run.World.Ticks()), l.left())
	}
}

// Solve looks for a route until the context ends. The error is that of a level which does not load.
func Solve(ctx context.Context, g *graph.Graph, o Options) (Answer, error) {
	l, err := newPuzzle(ctx, g, o, isExit)
	if err != nil {
		return Answer{}, err
	}
	for _, e := range efforts {
		s := l.newSearch(e)
		s.run(ctx)
		for _, g := range l.goals {
			if g.run != nil {
				if route, ok := l.write(g); ok {
					return Answer{Route: route}, nil
				}
				g.run = nil
			}
		}
		break
	}
	return Answer{}, nil
}
