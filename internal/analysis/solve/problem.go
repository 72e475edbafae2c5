package solve

import (
	"cmp"
	"context"
	"slices"

	"mappipe/internal/analysis/learn"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

// maxLevelEntities is as many entities as modern Quake engines hold. The search copies them all for each try.
const maxLevelEntities = 32768

// problem is a level and its goals: what all searches of the level share.
type problem struct {
	Options
	graph    *wiring.Graph
	mode     classes.Modes
	start    *sim.World
	bySource map[*level.Entity]*wiring.Node
	byID     map[record.EntityRef]*wiring.Node

	// lessons is nil under the built-in rules. unwiredCauses lists, for an entity, those that have been seen to change it
	// or to unlock it, and the parts of a logic gate that shoots it.
	lessons       *learn.Lessons
	unwiredCauses map[*wiring.Node][]*wiring.Node
	// downstream holds the reach of each entity that has one, and triedSpawned what a mod has spawned so far.
	downstream   map[*wiring.Node]*reach
	triedSpawned map[spawnedKey]bool

	gates      []nav.Gate
	actions    []*action
	exits      []*action
	actionOf   map[*wiring.Node]*action
	keys       map[string][]*wiring.Node
	lightnings []*wiring.Node
	itemKinds  map[string]itemKind // by class
	// knownFootholds caches [problem.footholds].
	knownFootholds []foothold
	// keyBits holds the item bits that any locked door needs.
	keyBits uint32

	// wanted lists the entities that have been asked for. Those that are in the loaded level are goals.
	wanted []*wiring.Node
	goals  []*goal
	goalOf map[record.EntityRef]*goal
	// wantsAll says that every goal is to be reached, and not just one.
	wantsAll bool
}

func newProblem(ctx context.Context, g *wiring.Graph, options Options, wantsAll bool) (*problem, error) {
	if err := cmp.Or(g.Map.RequireLevel(), checkMapSize(g.Map)); err != nil {
		return nil, err
	}
	w, err := sim.Start(g.Map, brushmodel.New(g.Map), options.Game, options.Settings)
	_, warnings := w.TakeEvents()
	for _, warning := range warnings {
		options.Warn(warning)
	}
	if err != nil {
		return nil, err
	}
	if w.Slots() > maxLevelEntities {
		return nil, diag.Errorf(diag.Pos{File: g.Map.File},
			"has %d entities once it has loaded, and the solver's limit is %d", w.Slots(), maxLevelEntities)
	}
	p := &problem{
		Options:       options,
		graph:         g,
		wantsAll:      wantsAll,
		mode:          classes.ModeFor(options.Settings.Skill, options.Settings.Deathmatch),
		start:         w,
		unwiredCauses: map[*wiring.Node][]*wiring.Node{},
		downstream:    map[*wiring.Node]*reach{},
		triedSpawned:  map[spawnedKey]bool{},
		bySource:      map[*level.Entity]*wiring.Node{},
		byID:          map[record.EntityRef]*wiring.Node{},
		actionOf:      map[*wiring.Node]*action{},
		itemKinds:     map[string]itemKind{},
		keys:          map[string][]*wiring.Node{},
		goalOf:        map[record.EntityRef]*goal{},
	}
	for _, entity := range slices.Backward(g.Nodes) {
		p.bySource[entity.Entity] = entity
		p.byID[record.EntityRef(entity.ID)] = entity
	}
	if w.Testbed() != nil {
		p.lessons = learn.Study(ctx, w)
		p.gates = nav.LearntGates(w, p.lessons)
		p.findLearntActions()
	} else {
		p.gates = slices.DeleteFunc(nav.FindGates(ctx, w), func(g nav.Gate) bool { return p.entityOf(g.Ref) == nil })
		p.findActions()
	}
	for _, act := range p.actions {
		if e := w.Resolve(act.handle); act.kind == actionBump {
			p.keyBits |= w.Inspect().Reactions(e).KeysNeeded
		} else if act.endsLevel && act.kind == actionTouch {
			p.exits = append(p.exits, act)
		}
	}
	for _, entity := range p.pickGoals() {
		p.addGoal(entity)
	}
	p.linkLogicGates()
	p.linkEffects(ctx)
	return p, nil
}

func (p *problem) goalsLeft() (count int) {
	for _, g := range p.goals {
		if g.run == nil {
			count++
		}
	}
	return count
}

func (p *problem) isSatisfied() bool {
	return p.goalsLeft() == 0 || !p.wantsAll && p.goalsLeft() < len(p.goals)
}

func (p *problem) reportProgress(best *state) {
	if p.Progress != nil && best != nil {
		p.Progress(best.progress, sim.Seconds(best.run.World.Ticks()), p.goalsLeft())
	}
}
