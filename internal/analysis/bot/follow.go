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
func (b *Bot) Wait(from *Run, task *Task) *Run {
	r := b.begin(from, task)
	for ok := b.comeToRest(r); ok && !r.isDone && r.World.Ticks() < from.World.Ticks()+ticks(task.Wait); {
		ok = b.standStill(r)
	}
	return b.finish(r)
}

func (b *Bot) begin(from *Run, task *Task) *Run {
	r := from.clone()
	// An errand begins on a line of its own, for a comment to go before.
	r.addCommand(Command{})
	b.task = task
	b.eventsBefore = r.events
	b.triggeredRun = nil
	r.isDone = false
	r.hasTriggered = false
	return r
}

// finish returns a run once he has come to rest in it, or nil if he does not.
func (b *Bot) finish(r *Run) *Run {
	switch {
	case !r.isAlive():
		return nil
	case r.isDone && (b.task.IsLast || !r.World.IsPlaying()), b.comeToRest(r):
		return r
	case r.isDone && r.isAlive() && !r.World.IsPlaying():
		// The level has ended while the player was coming to rest.
		return r
	}
	return nil
}

// Follow takes him along an errand's path, and has him do its deed.
func (b *Bot) Follow(from *Run, task *Task) Result {
	now := cursor{b.begin(from, task), 0}
	safe, farthest := now, now
	var retry retries
	for !b.IsCancelled() {
		next, ok := b.advance(now)
		if ok && next.isDone {
			ok = b.finish(next.Run) != nil
			if ok {
				next.targets = &list[sim.Handle]{task.Target, next.targets}
				return Result{Run: next.Run}
			}
		}
		if ok && b.hasUnplannedDamage(now, next) && !retry.hasAcceptedDamage {
			ok = false
			if retry.leastHurt.Run == nil || next.healthLost < retry.leastHurt.healthLost {
				retry.leastHurt = next
			}
		}
		if !ok {
			if now.step >= farthest.step {
				farthest = now
			}
			next, ok = b.nextRetry(&retry, now, &safe)
			if !ok {
				break
			}
		}
		now = next
		if now.step > retry.step {
			retry = retries{step: now.step}
		}
		if now.step > safe.step && b.isSafe(now) && now.step >= retry.step {
			safe = now
		}
		b.saveTriggered(now.Run)
	}
	result := Result{
		FailedStep:  min(farthest.step, len(task.Steps)),
		IsPermanent: !retry.dependsOnTiming,
		Farthest:    farthest.Run,
		Triggered:   b.triggeredRun,
	}
	if b.blockerRef != sim.Worldspawn {
		result.Blocker = new(b.lastBlocker)
		result.IsPermanent = false
	}
	return result
}

// saveTriggered remembers a run in which something has been set off.
func (b *Bot) saveTriggered(r *Run) {
	if r.hasTriggered && r.isAlive() && r.isSupported() {
		r.hasTriggered = false
		b.triggeredRun = r
	}
}

// nodeID returns that which he is at before a step.
func (b *Bot) nodeID(step int) nav.NodeID {
	if step == 0 {
		return b.task.From
	}
	return b.task.Steps[min(step, len(b.task.Steps))-1].To
}

func (b *Bot) node(step int) *nav.Node { return b.Graph.Node(b.nodeID(step)) }

// advance takes him one stretch on.
func (b *Bot) advance(cur cursor) (cursor, bool) {
	cur.Run = b.clearMonsters(cur)
	if cur.isDone {
		return cur, true
	}
	b.blockerRef = sim.Worldspawn
	next, ok := b.tryStep(cur)
	if !ok && b.blockerRef != sim.Worldspawn {
		// It may have come, or be in sight, only once he has set out.
		for _, from := range [...]*Run{cur.Run, b.blockedRun} {
			if cleared := b.kill(from, b.lastBlocker.Ident); cleared != nil {
				b.blockerRef = sim.Worldspawn
				return cursor{cleared, cur.step}, true
			}
		}
	}
	return next, ok
}

func (b *Bot) tryStep(cur cursor) (cursor, bool) {
	if cur.step >= len(b.task.Steps) {
		return b.performAction(cur)
	}
	step := &b.task.Steps[cur.step]
	if step.Kind != nav.Fall && !b.isTransported(cur) {
		cur.Run = b.waitForGates(cur.Run, step.Preconditions, b.Graph.Node(step.To), step.Wait, b.leadTime(step))
		if cur.Run == nil {
			return cur, false
		} else if cur.isDone {
			return cur, true
		}
	}
	switch step.Kind {
	case nav.Walk, nav.Swim:
		return b.walk(cur)
	case nav.Hop, nav.Jump, nav.RunOff:
		return b.jump(cur)
	case nav.Drop, nav.Fall:
		return b.drop(cur)
	case nav.Ride:
		return b.ride(cur)
	}
	return b.takeTransport(cur)
}
