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

// maxLevelEntities is in entities, and is as many as the real game's modern engines hold. The search copies them all for each try.
const maxLevelEntities = 32768

// problem is what does not change from one search of a level to the next.
type problem struct {
	Options
	graph    *wiring.Graph
	mode     classes.Modes
	start    *sim.World
	bySource map[*level.Entity]*wiring.Node
	byID     map[record.EntityRef]*wiring.Node

	gates      []nav.Gate
	actions    []*action
	exits      []*action
	actionOf   map[*wiring.Node]*action
	keys       map[string][]*wiring.Node
	lightnings []*wiring.Node
	itemKinds  map[string]itemKind // by class
	// keyBits holds the items that a door needs.
	keyBits uint32

	// wanted lists what has been asked for, and goals those of them that are in the level.
	wanted []*wiring.Node
	goals  []*goal
	goalOf map[record.EntityRef]*goal
	// wantsAll tells that one goal is not enough.
	wantsAll bool
}

func newProblem(ctx context.Context, g *wiring.Graph, o Options, wantsAll bool) (*problem, error) {
	w, err := sim.Start(g.Map, o.Game, o.Settings)
	_, warnings := w.TakeEvents()
	for _, warning := range warnings {
		o.Warn(warning)
	}
	if err != nil {
		return nil, err
	}
	if w.Slots() > maxLevelEntities {
		return nil, diag.Errorf(diag.Pos{File: g.Map.File}, "has %d entities once it has loaded, and the solver's limit is %d", w.Slots(), maxLevelEntities)
	}
	l := &problem{
		Options: o, graph: g, wantsAll: wantsAll, mode: classes.ModeFor(o.Settings.Skill, o.Settings.Deathmatch), start: w, gates: nav.FindGates(ctx, w),
		bySource: map[*level.Entity]*wiring.Node{}, byID: map[record.EntityRef]*wiring.Node{},
		actionOf: map[*wiring.Node]*action{}, itemKinds: map[string]itemKind{}, keys: map[string][]*wiring.Node{}, goalOf: map[record.EntityRef]*goal{},
	}
	for _, part := range slices.Backward(g.Nodes) {
		l.bySource[part.Entity], l.byID[record.EntityRef(part.ID)] = part, part
	}
	l.gates = slices.DeleteFunc(l.gates, func(g nav.Gate) bool { return l.entityOf(g.Ref) == nil })
	l.findActions()
	for _, d := range l.actions {
		if e := w.Resolve(d.ident); d.kind == actionBump {
			l.keyBits |= e.Items
		} else if isExit(d.entity) {
			l.exits = append(l.exits, d)
		}
	}
	for _, part := range l.pickGoals() {
		l.addGoal(part)
	}
	l.linkEffects(ctx)
	return l, nil
}

func (l *problem) goalsLeft() (count int) {
	for _, g := range l.goals {
		if g.run == nil {
			count++
		}
	}
	return count
}

func (l *problem) isSatisfied() bool {
	return l.goalsLeft() == 0 || !l.wantsAll && l.goalsLeft() < len(l.goals)
}

func (l *problem) reportProgress(best *state) {
	if l.Progress != nil && best != nil {
		l.Progress(best.progress, sim.Seconds(best.run.World.Ticks()), l.goalsLeft())
	}
}
