package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/cputime"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// diagnosisTimeout limits the diagnosis of a failure, which runs even after the search's time is up.
const diagnosisTimeout = 5 * time.Second

// solver runs the searches of a problem, and says why they have failed.
type solver struct {
	*problem
	// farthest is the search that has made the most progress.
	farthest *search
	crash    error
	// isPromising says that some search has ended with a plan, or with many failed tries.
	isPromising bool
	// isTooLarge says that even the coarsest navigation graph has outgrown its limit.
	isTooLarge bool
}

// runSearch makes one search. Goals that can be proved unreachable are dropped from it.
func (s *solver) runSearch(ctx context.Context, e effort) {
	// The graph of the farthest search is kept, so it counts toward the memory too.
	maxNodes := maxNodesFor(s.graph.Map)
	if s.farthest != nil {
		maxNodes -= s.farthest.atlas.size()
	}
	attempt := s.newSearch(ctx, e, newAtlas(e.spacing, maxNodes))
	if run := attempt.land(); run != nil {
		attempt.addRun(ctx, run, nil, nil)
	}
	attempt.prove = func() {
		b := s.newUpperBound(ctx, attempt.navGraph)
		for _, g := range s.goals {
			g.isRuledOut = g.isRuledOut || g.run == nil && b.rulesOut(g)
		}
		// With every goal ruled out, all that is left to find is how far the player gets.
		attempt.isGreedy = s.isAllRuledOut()
	}
	attempt.run(ctx)
	s.crash = cmp.Or(s.crash, attempt.bot.Crash)
	if s.farthest == nil ||
		attempt.best != nil && (s.farthest.best == nil || attempt.best.progress > s.farthest.best.progress) {
		s.farthest = attempt
	}
	s.isPromising = s.isPromising || attempt.best != nil && attempt.best.hasPlan || attempt.failures > attempt.maxStalls
	s.isTooLarge = s.isTooLarge || e == efforts[0] && attempt.navGraph.IsFull()
	// Only the search's best state is needed from here on.
	attempt.open = nil
	for _, t := range attempt.atlas.terrains {
		t.paths.release()
	}
}

func (p *problem) isAllRuledOut() bool {
	return !slices.ContainsFunc(p.goals, func(g *goal) bool { return g.run == nil && !g.isRuledOut })
}

// isFinal reports whether another search would be of no use.
func (s *solver) isFinal(ctx context.Context) bool {
	return s.isAllRuledOut() || s.isTooLarge || ctx.Err() != nil
}

// gaveUp returns why the searches have been cut short, or "".
func (s *solver) gaveUp(ctx context.Context) record.GaveUp {
	switch {
	case ctx.Err() != nil:
		return record.OutOfTime
	case s.isTooLarge:
		return record.TooLarge
	}
	return ""
}

// world returns the wiring's node for the worldspawn, which findings about the whole level are given to.
func (p *problem) world() *wiring.Node {
	if world := p.bySource[p.graph.Map.World()]; world != nil {
		return world
	}
	return &wiring.Node{Entity: p.start.At(0).Source}
}

// noGoalFinding returns the finding for a level that has no goal in this mode.
func (p *problem) noGoalFinding() *finding.Finding {
	entity := p.world()
	rule := finding.Unsolvable
	message := "the level has no exit"
	if len(p.wanted) > 0 {
		entity = p.wanted[0]
		message = p.whyAbsent(p.wanted)
	} else if p.Goal != nil {
		message = "nothing in the level matches the goal"
	}
	if p.Goal == nil && !p.isOriginal() {
		rule = finding.Unsolved
		message += ", of the kinds that the original game has; --goal names another"
	}
	return new(finding.New(p.graph, entity, rule, p.mode, message))
}

// whyAbsent says why none of some entities is in the loaded level.
func (p *problem) whyAbsent(entities []*wiring.Node) string {
	switch here := wiring.InMode(entities, p.mode); {
	case len(here) == 0:
		return p.notThere(entities)
	case here[0].Role == classes.Item:
		return the(here[0]) + " is lost as the level loads, as it is stuck in a wall or has no floor"
	default:
		return the(here[0]) + " is gone once the level has loaded"
	}
}

// diagnose starts a diagnosis of the farthest search, which may be nil. The caller has to call the cancel function.
func (s *solver) diagnose() (*diagnosis, context.CancelFunc) {
	limit := cputime.WithLimit(diagnosisTimeout)
	return s.farthest.newDiagnosis(limit), limit.Stop
}

// obstacle returns what keeps the player from a goal. The diagnosis may be nil.
func (s *solver) obstacle(d *diagnosis, g *goal) obstacle {
	if d != nil && !d.paths.isAborted && !d.navGraph.IsCancelled() {
		return d.explain(g)
	}
	obstacle := obstacle{entity: g.entity, reason: "he has not got to " + the(g.entity)}
	player := s.start.Player()
	switch best := s.farthest.best; {
	case best != nil:
		player = best.run.World.Player()
	case s.farthest.bot.IsCancelled():
	case !s.start.Client.InLevel:
		obstacle.reason = "the level has no start"
	case s.start.PlayerTrappedIn() != nil:
		obstacle.reason = fmt.Sprintf("he starts stuck in %s", s.start.PlayerTrappedIn())
	case s.start.IsOverVoid(player.Origin):
		obstacle.reason = "he starts over the void, and falls for ever"
	default:
		obstacle.reason = "he never comes to rest after his start, or dies first"
	}
	obstacle.path = []geom.Vec{roundVec(player.Origin)}
	return obstacle
}

// finding says how far the player gets toward the nearest goal, and what is in the way.
func (s *solver) finding(ctx context.Context) *finding.Finding {
	d, end := s.diagnose()
	defer end()
	g := s.goals[0]
	if d != nil {
		g = slices.MinFunc(s.goals, func(a, b *goal) int { return cmp.Compare(d.distance(a), d.distance(b)) })
	}
	obstacle := s.obstacle(d, g)
	rule := finding.Unsolvable
	at := obstacle.path[len(obstacle.path)-1]
	message := fmt.Sprintf("%s, the player gets as far as %s: %s", s.mode, formatPoint(at), obstacle.reason)
	if !s.isAllRuledOut() {
		rule = finding.Unsolved
		if ctx.Err() != nil {
			message += "; the search ran out of time, and --timeout gives it more"
		} else if s.isTooLarge {
			message += fmt.Sprintf("; the level has more than the limit of %d places to stand or swim",
				maxNodesFor(s.graph.Map))
		}
		if crowd := s.farthest.navGraph.Overcrowded; crowd != nil {
			message += fmt.Sprintf("; he was kept away from x=%.0f y=%.0f, "+
				"where more than the limit of %d triggers or stops of movers lie over each other",
				crowd[0], crowd[1], nav.MaxGatesPerColumn)
		}
		if s.crash != nil {
			message += fmt.Sprintf("; one try ended with this: %v", s.crash)
		}
	}
	f := finding.New(s.graph, obstacle.entity, rule, s.mode, message)
	f.At = &at
	if rule == finding.Unsolved {
		f.GaveUp = s.gaveUp(ctx)
	}
	if len(obstacle.path) > 1 {
		f.Path = obstacle.path
	}
	return &f
}

// reaches returns a record for every entity that was asked for and is in this mode.
func (s *solver) reaches(ctx context.Context) (reaches []record.Reach) {
	var d *diagnosis
	if s.goalsLeft() > 0 {
		var end context.CancelFunc
		d, end = s.diagnose()
		defer end()
	}
	for _, entity := range wiring.InMode(s.wanted, s.mode) {
		r := record.Reach{
			File:      s.graph.Map.File,
			Line:      entity.Line,
			ID:        entity.ID,
			Classname: entity.Class(),
			Kind:      cmp.Or(s.reachKind(entity), "goal"),
		}
		if e, _ := s.start.EntityOf(entity.Entity); e != nil {
			r.At = new(roundVec(e.Bounds().Centre()))
		}
		switch g := s.goalOf[record.EntityRef(entity.ID)]; {
		case g == nil:
			r.Rule = finding.Unsolvable.Name
			r.Message = s.whyAbsent([]*wiring.Node{entity})
		case g.run != nil:
			r.Reached = true
		case g.isRuledOut:
			r.Rule = finding.Unsolvable.Name
			r.Message = s.obstacle(d, g).reason
		default:
			r.Rule = finding.Unsolved.Name
			r.GaveUp = s.gaveUp(ctx)
			r.Message = s.obstacle(d, g).reason
		}
		reaches = append(reaches, r)
	}
	return reaches
}
