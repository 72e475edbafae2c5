package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// Bot carries out tasks on one navigation graph, one task at a time.
type Bot struct {
	Graph *nav.Graph
	// IsRelevant picks the events that a run keeps. They are the events after which the level may differ from the plan.
	IsRelevant func(*record.Event) bool
	// Precision is 0 for the fastest lines. Higher values give different and slower lines.
	Precision int
	// IsCancelled reports that the search's time is up, which makes every try fail.
	IsCancelled func() bool
	// Crash is the first error that the level has raised in any try.
	Crash error

	task         *Task
	eventsBefore *list[record.Event] // the run's events before the task began
	totalTicks   int                 // simulated in all tries
	// blockerRef is the monster that the latest try ran into, or the world.
	blockerRef  sim.Ref
	lastBlocker Blocker
	blockedRun  *Run // the run in which the player ran into lastBlocker
	// triggeredRun is the latest run in which the player stood or swam after a relevant event.
	triggeredRun *Run
	// clearedRun is the latest run in which the player has shot a monster out of the way.
	clearedRun *Run
}

// Step is an edge of a path.
type Step struct {
	nav.Edge
	// Wait is how long the player is expected to wait for the edge's preconditions, in seconds.
	Wait float64
}

// Task is a path, and an action to perform at its end.
type Task struct {
	From     nav.NodeID
	Steps    []Step
	UsePoint nav.UsePoint
	// Wait is how long the player is expected to wait at the use point, and SettleTime how long
	// the level may take to bring the target there. Both are in seconds.
	Wait, SettleTime float64
	// Target is the entity to touch or, if Shoots is set, to shoot.
	Target sim.Handle
	Shoots bool
	// IsReady reports whether the target is ready to be touched.
	IsReady func(*sim.World) bool
	// IsDone reports whether the task is done. It is called after each tick, with that tick's events.
	IsDone func(*sim.World, []record.Event) bool
	// IsLast says that it does not matter what happens to the player once the task is done.
	IsLast bool
	// Avoids picks the nodes that no shortcut may cross.
	Avoids func(nav.NodeID) bool
}

// Result is the outcome of a task.
type Result struct {
	// Run is nil if the task has failed. FailedStep is then the index of the step that failed,
	// or len(Steps) if the action did.
	Run        *Run
	FailedStep int
	// IsPermanent says that nothing which moves or hurts had a part in the failure, so it would happen at any time.
	IsPermanent bool
	// After a failure, Farthest is the run that got farthest along the path, and Triggered is
	// the last run in which the player set something off, or nil.
	Farthest, Triggered *Run
	// Cleared is the last run of a failed task in which the player has just shot a monster out of the way, or nil.
	Cleared *Run
	// Blocker is a monster that was still in the way in the last try, or nil.
	Blocker *Blocker
}

// Blocker is a monster in the player's way, and the box in which it stood.
type Blocker struct {
	Handle sim.Handle
	Box    geom.Box
}

// cursor is a run, and the index of the next step for it to take.
type cursor struct {
	*Run
	step int
}

// Wait returns a run in which the player comes to rest, and stays there until the task's
// Wait has passed or the task is done. It returns nil if the player does not survive.
func (b *Bot) Wait(from *Run, task *Task) *Run {
	r := b.begin(from, task)
	for ok := b.comeToRest(r); ok && !r.isDone && r.World.Ticks() < from.World.Ticks()+ticks(task.Wait); {
		ok = b.standStill(r)
	}
	return b.finish(r)
}

func (b *Bot) begin(from *Run, task *Task) *Run {
	r := from.clone()
	// A task starts a new line of the play file, so that a comment can go before it.
	r.addCommand(Command{})
	b.task = task
	b.eventsBefore = r.events
	b.triggeredRun = nil
	b.clearedRun = nil
	r.isDone = false
	r.hasTriggered = false
	return r
}

// finish brings the player to rest after a task, unless the route or the level has ended. It
// returns r, or nil if the player dies or does not come to rest.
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

// Follow takes the player along a task's path, and performs the task's action.
func (b *Bot) Follow(from *Run, task *Task) Result {
	now := cursor{b.begin(from, task), 0}
	safe, farthest := now, now
	var retry retries
	for !b.IsCancelled() {
		next, ok := b.advance(now, &retry)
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
		Cleared:     b.clearedRun,
	}
	if b.blockerRef != sim.Worldspawn {
		result.Blocker = new(b.lastBlocker)
		result.IsPermanent = false
	}
	return result
}

// saveTriggered remembers a run for Result.Triggered, if the player has set something off and now stands or swims.
func (b *Bot) saveTriggered(r *Run) {
	if r.hasTriggered && r.isAlive() && r.isSupported() {
		r.hasTriggered = false
		b.triggeredRun = r
	}
}

// nodeID returns the node that a step starts from. For a step past the end it returns the path's last node.
func (b *Bot) nodeID(step int) nav.NodeID {
	if step == 0 {
		return b.task.From
	}
	return b.task.Steps[min(step, len(b.task.Steps))-1].To
}

func (b *Bot) node(step int) *nav.Node { return b.Graph.Node(b.nodeID(step)) }

// advance takes the player along the next segment of the path, and shoots monsters that are in the way.
func (b *Bot) advance(cur cursor, retry *retries) (cursor, bool) {
	cur.Run = b.clearMonsters(cur)
	if cur.isDone {
		return cur, true
	}
	b.blockerRef = sim.Worldspawn
	next, ok := b.tryStep(cur)
	if !ok && b.blockerRef != sim.Worldspawn && retry.clears < maxClears {
		// The monster may have arrived, or come into sight, only after the player set out.
		for _, from := range [...]*Run{cur.Run, b.blockedRun} {
			if cleared := b.kill(from, b.lastBlocker.Handle); cleared != nil {
				b.blockerRef = sim.Worldspawn
				b.clearedRun = cleared
				retry.clears++
				return cursor{cleared, cur.step}, true
			}
		}
	}
	return next, ok
}

// tryStep waits for the next step's preconditions, and then makes the move that the step's kind calls for.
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
	case nav.Climb:
		return b.climb(cur)
	}
	return b.takeTransport(cur)
}
