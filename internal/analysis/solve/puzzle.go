package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// largestLevel is in entities, and is as many as the real game's modern engines hold. The search copies them all for each try.
const largestLevel = 32768

// puzzle is what does not change from one search of a level to the next.
type puzzle struct {
	Options
	graph *wiring.Graph
	mode  classes.Modes
	start *sim.World
	parts map[*level.Entity]*wiring.Node
	byID  map[record.EntityRef]*wiring.Node

	gates  []nav.Gate
	deeds  []*deed
	exits  []*deed
	deedOf map[*wiring.Node]*deed
	keys   map[string][]*wiring.Node
	bolts  []*wiring.Node
	gear   map[string]gear // by class
	// keyBits holds the items that a door needs.
	keyBits uint32

	// wanted lists what has been asked for, and goals those of them that are in the level.
	wanted []*wiring.Node
	goals  []*goal
	goalOf map[record.EntityRef]*goal
	// wantsAll tells that one goal is not enough.
	wantsAll bool
}

func newPuzzle(ctx context.Context, g *wiring.Graph, o Options, wantsAll bool) (*puzzle, error) {
	w, err := sim.Start(g.Map, o.Game, o.Settings)
	_, warnings := w.Take()
	for _, warning := range warnings {
		o.Warn(warning)
	}
	if err != nil {
		return nil, err
	}
	if w.Slots() > largestLevel {
		return nil, diag.Errorf(diag.Pos{File: g.Map.File}, "has %d entities once it has loaded, and the solver's limit is %d", w.Slots(), largestLevel)
	}
	l := &puzzle{
		Options: o, graph: g, wantsAll: wantsAll, mode: classes.ModeFor(o.Settings.Skill, o.Settings.Deathmatch), start: w, gates: nav.FindGates(ctx, w),
		parts: map[*level.Entity]*wiring.Node{}, byID: map[record.EntityRef]*wiring.Node{},
		deedOf: map[*wiring.Node]*deed{}, gear: map[string]gear{}, keys: map[string][]*wiring.Node{}, goalOf: map[record.EntityRef]*goal{},
	}
	for _, part := range slices.Backward(g.Nodes) {
		l.parts[part.Entity], l.byID[record.EntityRef(part.ID)] = part, part
	}
	l.gates = slices.DeleteFunc(l.gates, func(g nav.Gate) bool { return l.partOf(g.Ref) == nil })
	l.findDeeds()
	for _, d := range l.deeds {
		if e := w.Find(d.who); d.manner == bumps {
			l.keyBits |= e.Items
		} else if isExit(d.part) {
			l.exits = append(l.exits, d)
		}
	}
	for _, part := range l.pickGoals() {
		l.addGoal(part)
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
