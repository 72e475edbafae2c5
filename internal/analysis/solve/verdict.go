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
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// diagnosisTimeout bounds the search for what to blame, which goes on after the time is up.
const diagnosisTimeout = 5 * time.Second

// solver makes the searches of a puzzle, and says why they have failed.
type solver struct {
	*problem
	// farthest is the search that has made the most progress.
	farthest *search
	crash    error
	// isPromising tells that some search has ended with a way in sight.
	isPromising bool
	// isTooLarge tells that even the coarsest terrain is.
	isTooLarge bool
}

// runSearch makes one search. What can be proved impossible is left out of it.
func (v *solver) runSearch(ctx context.Context, e effort) {
	// The search that is kept counts toward the memory too.
	mostSpots := nav.DefaultMaxNodes
	if v.farthest != nil {
		mostSpots -= v.farthest.navGraph.Size()
	}
	s := v.newSearch(ctx, e, mostSpots)
	s.prove = func() {
		b := v.newUpperBound(ctx, s.navGraph)
		for _, g := range v.goals {
			g.isRuledOut = g.isRuledOut || g.run == nil && b.rulesOut(g)
		}
		// All that is left to find out is how far he gets.
		s.isGreedy = v.isAllRuledOut()
	}
	s.run(ctx)
	v.crash = cmp.Or(v.crash, s.bot.Crash)
	if v.farthest == nil || s.best != nil && (v.farthest.best == nil || s.best.progress > v.farthest.best.progress) {
		v.farthest = s
	}
	v.isPromising = v.isPromising || s.best != nil && s.best.hasPlan || s.failures > s.maxStalls
	v.isTooLarge = v.isTooLarge || e == efforts[0] && s.navGraph.IsFull()
	// Only its best state is needed from here on.
	s.open = nil
}

func (l *problem) isAllRuledOut() bool {
	return !slices.ContainsFunc(l.goals, func(g *goal) bool { return g.run == nil && !g.isRuledOut })
}

// isFinal reports whether another search would be of no use.
func (v *solver) isFinal(ctx context.Context) bool {
	return v.isAllRuledOut() || v.isTooLarge || ctx.Err() != nil
}

func (l *problem) world() *wiring.Node {
	if world := l.bySource[l.graph.Map.World()]; world != nil {
		return world
	}
	return &wiring.Node{Entity: l.start.At(0).Source}
}

// noGoalFinding returns the finding for a level that has no goal in this mode.
func (l *problem) noGoalFinding() *finding.Finding {
	part := l.world()
	rule := finding.Unsolvable
	message := "the level has no exit"
	if len(l.wanted) > 0 {
		part, message = l.wanted[0], l.whyAbsent(l.wanted)
	} else if l.Goal != nil {
		message = "nothing in the level matches the goal"
	}
	if l.Goal == nil && !l.isOriginal() {
		rule = finding.Unsolved
		message = message + ", of the kinds that the original game has; --goal names another"
	}
	return new(finding.New(l.graph, part, rule, l.mode, message))
}

func (l *problem) whyAbsent(parts []*wiring.Node) string {
	switch here := wiring.InMode(parts, l.mode); {
	case len(here) == 0:
		return l.notThere(parts)
	case here[0].Role == classes.Item:
		return the(here[0]) + " is lost as the level loads, as it is stuck in a wall or has no floor"
	default:
		return the(here[0]) + " is gone once the level has loaded"
	}
}

// diagnose starts one, which has to be ended.
func (v *solver) diagnose(ctx context.Context) (*diagnosis, context.CancelFunc) {
	ctx, end := context.WithTimeout(context.WithoutCancel(ctx), diagnosisTimeout)
	return v.farthest.newDiagnosis(ctx), end
}

// obstacle returns what keeps him from a goal. The inquest may be nil.
func (v *solver) obstacle(q *diagnosis, g *goal) obstacle {
	if q != nil && !q.paths.isAborted && !q.navGraph.IsCancelled() {
		return q.explain(g)
	}
	o := obstacle{entity: g.entity, reason: "he has not got to " + the(g.entity)}
	player := v.start.Player()
	switch best := v.farthest.best; {
	case best != nil:
		player = best.run.World.Player()
	case v.farthest.bot.IsCancelled():
	case !v.start.Client.InLevel:
		o.reason = "the level has no start"
	case v.start.PlayerTrappedIn() != nil:
		o.reason = fmt.Sprintf("he starts stuck in %s", v.start.PlayerTrappedIn())
	case v.start.IsOverVoid(player.Origin):
		o.reason = "he starts over the void, and falls for ever"
	default:
		o.reason = "he never comes to rest after his start, or dies first"
	}
	o.path = []geom.Vec{roundVec(player.Origin)}
	return o
}

// finding says how far he gets toward the nearest goal, and what stands in the way.
func (v *solver) finding(ctx context.Context) *finding.Finding {
	q, end := v.diagnose(ctx)
	defer end()
	g := v.goals[0]
	if q != nil {
		g = slices.MinFunc(v.goals, func(a, b *goal) int { return cmp.Compare(q.distance(a), q.distance(b)) })
	}
	o := v.obstacle(q, g)
	rule := finding.Unsolvable
	at := o.path[len(o.path)-1]
	message := fmt.Sprintf("%s, the player gets as far as %s: %s", v.mode, formatPoint(at), o.reason)
	if !v.isAllRuledOut() {
		rule = finding.Unsolved
		if ctx.Err() != nil {
			message += "; the search ran out of time, and --timeout gives it more"
		} else if v.isTooLarge {
			message += fmt.Sprintf("; the level has more than the limit of %d places to stand or swim", nav.DefaultMaxNodes)
		}
		if crowd := v.farthest.navGraph.Overcrowded; crowd != nil {
			message += fmt.Sprintf("; he was kept away from x=%.0f y=%.0f, where more than the limit of %d triggers or stops of movers lie over each other", crowd[0], crowd[1], nav.MaxGatesPerColumn)
		}
		if v.crash != nil {
			message += fmt.Sprintf("; one try ended with this: %v", v.crash)
		}
	}
	f := finding.New(v.graph, o.entity, rule, v.mode, message)
	f.At = &at
	if len(o.path) > 1 {
		f.Path = o.path
	}
	return &f
}

// reaches returns a record for everything that was asked for and is in this mode.
func (v *solver) reaches(ctx context.Context) (reaches []record.Reach) {
	var q *diagnosis
	if v.goalsLeft() > 0 {
		var end context.CancelFunc
		q, end = v.diagnose(ctx)
		defer end()
	}
	for _, part := range wiring.InMode(v.wanted, v.mode) {
		r := record.Reach{File: v.graph.Map.File, Line: part.Line, ID: part.ID, Classname: part.Class(), Kind: cmp.Or(reachKind(part), "goal")}
		if e, _ := v.start.EntityOf(part.Entity); e != nil {
			r.At = new(roundVec(e.Bounds().Centre()))
		}
		switch g := v.goalOf[record.EntityRef(part.ID)]; {
		case g == nil:
			r.Rule, r.Message = finding.Unsolvable.Name, v.whyAbsent([]*wiring.Node{part})
		case g.run != nil:
			r.Reached = true
		case g.isRuledOut:
			r.Rule, r.Message = finding.Unsolvable.Name, v.obstacle(q, g).reason
		default:
			r.Rule, r.Message = finding.Unsolved.Name, v.obstacle(q, g).reason
		}
		reaches = append(reaches, r)
	}
	return reaches
}
