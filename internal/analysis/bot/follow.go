package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// Bot flies errands in one terrain, one at a time.
type Bot struct {
	Graph *nav.Graph
	// IsRelevant tells the events that a run is to keep: those after which the level may not be as it was planned for.
	IsRelevant func(*record.Event) bool
	// Precision is 0, or else has him take other lines, and slower ones.
	Precision int
	// IsCancelled tells that the time for the search is up, so that every try is to fail.
	IsCancelled func() bool
	// Crash is the first error of the level's that any try has met.
	Crash error

	task         *Task
	eventsBefore *list[record.Event] // before it
	totalTicks   int                 // in all tries
	// blockerRef is the monster that the latest try has run into, or the world.
	blockerRef  sim.Ref
	lastBlocker Blocker
	blockedRun  *Run // in which he has
	// triggeredRun is the latest run in which he has come to rest after something that matters.
	triggeredRun *Run
}

// Step is a way that he is to take.
type Step struct {
	nav.Edge
	// Wait is how long he is expected to wait for it, in seconds.
	Wait float64
}

// Task is a path, and what he is to do at its end.
type Task struct {
	From     nav.NodeID
	Steps    []Step
	UsePoint nav.UsePoint
	// Wait is how long he is expected to wait at the site, and Settles how long the level may take to bring the mark there.
	Wait, SettleTime float64
	// Target is what he is to touch or, if Shoots is set, to shoot.
	Target sim.Handle
	Shoots bool
	// IsReady tells whether the mark is ready for a touch.
	IsReady func(*sim.World) bool
	// IsDone is asked after each tick, with its events.
	IsDone func(*sim.World, []record.Event) bool
	// IsLast tells that it does not matter what becomes of him once it is done.
	IsLast bool
	// Avoids tells the places that are no short cut.
	Avoids func(nav.NodeID) bool
}

// Result is what has become of an errand.
type Result struct {
	// Run is nil if it has failed, at the step Failed, which is one past the last for the deed itself.
	Run        *Run
	FailedStep int
	// IsPermanent tells that nothing which moves or hurts had a part in that.
	IsPermanent bool
	// Farthest is how far he had got. Stirred is the last run in which he had set something off, or nil.
	Farthest, Triggered *Run
	// Blocker is a monster that has stood in his way to the last, or nil.
	Blocker *Blocker
}

// Blocker is a monster, and where it has stood.
type Blocker struct {
	Ident sim.Handle
	Box   geom.Box
}

// cursor is a run that has come to a step.
type cursor struct {
	*Run
	step int
}

// Wait returns a run in which he stays where he is until he has come to rest, and then for as long as the errand
// says or until it is done. It is nil if he does not live through that.
func (p *Bot) Wait(from *Run, errand *Task) *Run {
	r := p.begin(from, errand)
	for ok := p.comeToRest(r); ok && !r.isDone && r.World.Ticks() < from.World.Ticks()+ticks(errand.Wait); {
		ok = p.standStill(r)
	}
	return p.finish(r)
}

func (p *Bot) begin(from *Run, errand *Task) *Run {
	r := from.clone()
	// An errand begins on a line of its own, for a comment to go before.
	r.addCommand(Command{})
	p.task = errand
	p.eventsBefore = r.events
	p.triggeredRun = nil
	r.isDone = false
	r.hasTriggered = false
	return r
}

// finish returns a run once he has come to rest in it, or nil if he does not.
func (p *Bot) finish(r *Run) *Run {
	if r.isAlive() && (r.isDone && (p.task.IsLast || !r.World.IsPlaying()) || p.comeToRest(r) || r.isDone && r.isAlive() && !r.World.IsPlaying()) {
		return r
	}
	return nil
}

// Follow takes him along an errand's path, and has him do its deed.
func (p *Bot) Follow(from *Run, errand *Task) Result {
	now := cursor{p.begin(from, errand), 0}
	safe, farthest := now, now
	var retry retries
	for !p.IsCancelled() {
		next, ok := p.advance(now)
		if ok && next.isDone {
			ok = p.finish(next.Run) != nil
			if ok {
				next.targets = &list[sim.Handle]{errand.Target, next.targets}
				return Result{Run: next.Run}
			}
		}
		if ok && p.hasUnplannedDamage(now, next) && !retry.hasAcceptedDamage {
			ok = false
			if retry.leastHurt.Run == nil || next.healthLost < retry.leastHurt.healthLost {
				retry.leastHurt = next
			}
		}
		if !ok {
			if now.step >= farthest.step {
				farthest = now
			}
			next, ok = p.nextRetry(&retry, now, &safe)
			if !ok {
				break
			}
		}
		now = next
		if now.step > retry.step {
			retry = retries{step: now.step}
		}
		if now.step > safe.step && p.isSafe(now) && now.step >= retry.step {
			safe = now
		}
		p.saveTriggered(now.Run)
	}
	outcome := Result{FailedStep: min(farthest.step, len(errand.Steps)), IsPermanent: !retry.dependsOnTiming, Farthest: farthest.Run, Triggered: p.triggeredRun}
	if p.blockerRef != sim.Worldspawn {
		outcome.Blocker = new(p.lastBlocker)
		outcome.IsPermanent = false
	}
	return outcome
}

// saveTriggered remembers a run in which something has been set off.
func (p *Bot) saveTriggered(r *Run) {
	if r.hasTriggered && r.isAlive() && r.isSupported() {
		r.hasTriggered = false
		p.triggeredRun = r
	}
}

// nodeID returns that which he is at before a step.
func (p *Bot) nodeID(step int) nav.NodeID {
	if step == 0 {
		return p.task.From
	}
	return p.task.Steps[min(step, len(p.task.Steps))-1].To
}

func (p *Bot) node(step int) *nav.Node { return p.Graph.Node(p.nodeID(step)) }

// advance takes him one stretch on.
func (p *Bot) advance(s cursor) (cursor, bool) {
	s.Run = p.clearMonsters(s)
	if s.isDone {
		return s, true
	}
	p.blockerRef = sim.Worldspawn
	next, ok := p.tryStep(s)
	if !ok && p.blockerRef != sim.Worldspawn {
		// It may have come, or be in sight, only once he has set out.
		for _, from := range [...]*Run{s.Run, p.blockedRun} {
			if cleared := p.kill(from, p.lastBlocker.Ident); cleared != nil {
				p.blockerRef = sim.Worldspawn
				return cursor{cleared, s.step}, true
			}
		}
	}
	return next, ok
}

func (p *Bot) tryStep(s cursor) (cursor, bool) {
	if s.step >= len(p.task.Steps) {
		return p.performAction(s)
	}
	step := &p.task.Steps[s.step]
	if step.Kind != nav.Fall && !p.isTransported(s) {
		s.Run = p.waitForGates(s.Run, step.Preconditions, p.Graph.Node(step.To), step.Wait, p.leadTime(step))
		if s.Run == nil {
			return s, false
		} else if s.isDone {
			return s, true
		}
	}
	switch step.Kind {
	case nav.Walk, nav.Swim:
		return p.walk(s)
	case nav.Hop, nav.Jump, nav.RunOff:
		return p.jump(s)
	case nav.Drop, nav.Fall:
		return p.drop(s)
	case nav.Ride:
		return p.ride(s)
	}
	return p.takeTransport(s)
}
