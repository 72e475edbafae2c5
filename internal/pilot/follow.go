package pilot

import (
	"context"
	"slices"

	"mappipe/internal/geom"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
	"mappipe/internal/terrain"
)

// Pilot flies errands in one terrain, one at a time.
type Pilot struct {
	Terrain *terrain.Terrain
	// Matters tells the events that a run is to keep: those after which the level may not be as it was planned for.
	Matters func(*stream.Event) bool
	// Care is 0, or else has him take other lines, and slower ones.
	Care int
	// Crash is the first error of the level's that any try has met.
	Crash error

	errand *Errand
	heard  *link[stream.Event] // before it
	ticks  int                 // in all tries
	// blocker is the monster that the latest try has run into, or the world.
	blocker sim.Ref
	blocked Blocker
	bumped  *Run // in which he has
	// stirred is the latest run in which he has come to rest after something that matters.
	stirred *Run
}

// Step is a way that he is to take.
type Step struct {
	terrain.Way
	// Wait is how long he is expected to wait for it, in seconds.
	Wait float64
}

// Errand is a path, and what he is to do at its end.
type Errand struct {
	From  terrain.Place
	Steps []Step
	Site  terrain.Site
	// Wait is how long he is expected to wait at the site, and Settles how long the level may take to bring the mark there.
	Wait, Settles float64
	// Mark is what he is to touch or, if Shoots is set, to shoot.
	Mark   sim.Ident
	Shoots bool
	// IsReady tells whether the mark is ready for a touch.
	IsReady func(*sim.World) bool
	// IsDone is asked after each tick, with its events.
	IsDone func(*sim.World, []stream.Event) bool
	// IsLast tells that it does not matter what becomes of him once it is done.
	IsLast bool
	// Shuns tells the places that are no short cut.
	Shuns func(terrain.Place) bool
}

// Outcome is what has become of an errand.
type Outcome struct {
	// Run is nil if it has failed, at the step Failed, which is one past the last for the deed itself.
	Run    *Run
	Failed int
	// IsForGood tells that nothing which moves or hurts had a part in that.
	IsForGood bool
	// Farthest is how far he had got. Stirred is the last run in which he had set something off, or nil.
	Farthest, Stirred *Run
	// Blocker is a monster that has stood in his way to the last, or nil.
	Blocker *Blocker
}

// Blocker is a monster, and where it has stood.
type Blocker struct {
	Who sim.Ident
	Box geom.Box
}

// stage is a run that has come to a step.
type stage struct {
	*Run
	at int
}

const (
	// How often a stretch that has failed is tried again a little later: from where it begins, and from the last safe place.
	nearRetries, farRetries = 6, 30
	// How much later, in ticks.
	nearDelay, farDelay = 8, 23
	// retryTicks bounds the work on one failure.
	retryTicks = 20_000
)

// Wait returns a run in which he stays where he is until he has come to rest, and then for as long as the errand
// says or until it is done. It is nil if he does not live through that.
func (p *Pilot) Wait(from *Run, errand *Errand) *Run {
	r := p.begin(from, errand)
	for ok := p.settle(r); ok && !r.isDone && r.World.Ticks() < from.World.Ticks()+ticks(errand.Wait); {
		ok = p.rest(r)
	}
	return p.end(r)
}

func (p *Pilot) begin(from *Run, errand *Errand) *Run {
	r := from.fork()
	// An errand begins on a line of its own, for a comment to go before.
	r.add(Order{})
	p.errand, p.heard, p.stirred, r.isDone, r.isStirred = errand, r.heard, nil, false, false
	return r
}

// end returns a run once he has come to rest in it, or nil if he does not.
func (p *Pilot) end(r *Run) *Run {
	if r.IsAlive() && (r.isDone && (p.errand.IsLast || !r.World.IsPlaying()) || p.settle(r) || r.isDone && r.IsAlive() && !r.World.IsPlaying()) {
		return r
	}
	return nil
}

// Follow takes him along an errand's path, and has him do its deed.
func (p *Pilot) Follow(ctx context.Context, from *Run, errand *Errand) Outcome {
	now := stage{p.begin(from, errand), 0}
	safe, farthest := now, now
	var retry retrial
	for ctx.Err() == nil {
		next, ok := p.advance(now)
		if ok && next.isDone {
			if ok = p.end(next.Run) != nil; ok {
				return Outcome{Run: next.Run}
			}
		}
		if ok && p.isHurt(now, next) && !retry.isOver {
			if ok = false; retry.hurt.Run == nil || next.lost < retry.hurt.lost {
				retry.hurt = next
			}
		}
		if !ok {
			if now.at >= farthest.at {
				farthest = now
			}
			if next, ok = p.again(&retry, now, &safe); !ok {
				break
			}
		}
		if now = next; now.at > retry.at {
			retry = retrial{at: now.at}
		}
		if now.at > safe.at && p.isSafe(now) && now.at >= retry.at {
			safe = now
		}
		p.noteStir(now.Run)
	}
	outcome := Outcome{Failed: min(farthest.at, len(errand.Steps)), IsForGood: !retry.isLively, Farthest: farthest.Run, Stirred: p.stirred}
	if p.blocker != sim.Worldspawn {
		outcome.Blocker, outcome.IsForGood = new(p.blocked), false
	}
	return outcome
}

// noteStir remembers a run in which something has been set off.
func (p *Pilot) noteStir(r *Run) {
	if r.isStirred && r.IsAlive() && r.isHeld() {
		r.isStirred = false
		p.stirred = r
	}
}

// retrial is the tries at getting past one step.
type retrial struct {
	at          int
	near, far   int
	since       int // the pilot's ticks
	isLively    bool
	isOver      bool
	hurt, start stage
}

// again returns where to try once more after a failure, if anywhere.
func (p *Pilot) again(retry *retrial, failed stage, safe *stage) (stage, bool) {
	if retry.start.Run == nil {
		retry.start, retry.since = failed, p.ticks
	}
	retry.isLively = retry.isLively || retry.hurt.Run != nil || p.isLively(failed)
	for retry.isLively && p.ticks-retry.since < retryTicks && retry.far < farRetries {
		from, delay := safe, farDelay
		if retry.near < nearRetries && retry.start.at > safe.at {
			from, delay, retry.near = &retry.start, nearDelay, retry.near+1
		} else {
			retry.far++
		}
		r := from.fork()
		if p.settle(r) && p.pause(r, delay) && r.lost == from.lost {
			from.Run = r
			return *from, true
		}
		if from == safe {
			break
		}
	}
	if retry.hurt.Run != nil && !retry.isOver {
		retry.isOver = true
		return retry.hurt, true
	}
	return stage{}, false
}

// place returns that which he is at before a step.
func (p *Pilot) place(step int) terrain.Place {
	if step == 0 {
		return p.errand.From
	}
	return p.errand.Steps[min(step, len(p.errand.Steps))-1].To
}

func (p *Pilot) spot(step int) *terrain.Spot { return p.Terrain.At(p.place(step)) }

// isSafe reports whether he could wait where he is.
func (p *Pilot) isSafe(s stage) bool {
	spot := p.spot(s.at)
	return s.isHeld() && spot.Needs == 0 && spot.Carrier == terrain.NoGate && !spot.IsPerilous() && s.World.Client.WaterLevel < len(sim.Depths) && !p.isUnderFire(s.Run)
}

// isUnderFire reports whether a spike or a fireball is near him.
func (p *Pilot) isUnderFire(r *Run) bool {
	const near = 160
	for e := range r.World.After(sim.Player) {
		if e.Helper && e.Damage > 0 && e.Origin.Sub(r.player().Origin).Len() < near {
			return true
		}
	}
	return false
}

// isHurt reports whether a stretch has cost him health that the path does not account for.
func (p *Pilot) isHurt(from, to stage) bool {
	if to.lost == from.lost || from.World.Client.WaterLevel == len(sim.Depths) {
		return false
	}
	for step := from.at; step <= to.at; step++ {
		if p.spot(step).IsPerilous() {
			return false
		}
	}
	return true
}

// isLively reports whether a step might go otherwise at another time.
func (p *Pilot) isLively(s stage) bool {
	if p.blocker != sim.Worldspawn && s.World.At(p.blocker).Seeks != sim.Worldspawn {
		return true
	}
	needs := p.Terrain.List(p.errand.Site.Needs)
	if s.at < len(p.errand.Steps) {
		needs = nil
		for _, step := range p.errand.Steps[max(s.at-1, 0):min(s.at+2, len(p.errand.Steps))] {
			needs = append(needs, p.Terrain.List(step.Needs)...)
		}
	} else if mark := s.World.Find(p.errand.Mark); mark != nil && (mark.Seeks != sim.Worldspawn || mark.Moving) {
		return true
	}
	return slices.ContainsFunc(needs, func(need terrain.Need) bool {
		e := s.World.Find(p.Terrain.Gates[need.Gate].Who)
		return e != nil && (e.NextThink > e.Clock || e.Field != sim.Worldspawn)
	})
}

// advance takes him one stretch on.
func (p *Pilot) advance(s stage) (stage, bool) {
	s.Run = p.clearWay(s)
	if s.isDone {
		return s, true
	}
	p.blocker = sim.Worldspawn
	next, ok := p.try(s)
	if !ok && p.blocker != sim.Worldspawn {
		// It may have come, or be in sight, only once he has set out.
		for _, from := range [...]*Run{s.Run, p.bumped} {
			if cleared := p.kill(from, p.blocked.Who); cleared != nil {
				p.blocker = sim.Worldspawn
				return stage{cleared, s.at}, true
			}
		}
	}
	return next, ok
}

func (p *Pilot) try(s stage) (stage, bool) {
	if s.at >= len(p.errand.Steps) {
		return p.perform(s)
	}
	step := &p.errand.Steps[s.at]
	if step.Move != terrain.Fall && !p.isTaken(s) {
		if s.Run = p.await(s.Run, step.Needs, p.Terrain.At(step.To), step.Wait, p.lead(step)); s.Run == nil {
			return s, false
		} else if s.isDone {
			return s, true
		}
	}
	switch step.Move {
	case terrain.Walk, terrain.Swim:
		return p.travel(s)
	case terrain.Hop, terrain.Leap, terrain.Dash:
		return p.leap(s)
	case terrain.Drop, terrain.Fall:
		return p.drop(s)
	case terrain.Ride:
		return p.ride(s)
	}
	return p.fly(s)
}

// lead returns how long before a step's needs are met he has to set out.
func (p *Pilot) lead(step *Step) float64 {
	if gate := p.Terrain.At(step.To).Gate; gate != terrain.NoGate && step.Move != terrain.Walk && step.Move != terrain.Swim && step.Move != terrain.Ride {
		return float64(step.Time)
	}
	return 0
}

// isComing reports whether a spot is on a gate that is to stop there, and will not have after a short time.
func (p *Pilot) isComing(r *Run, spot *terrain.Spot, after float64) bool {
	if spot.Gate == terrain.NoGate {
		return false
	}
	g := &p.Terrain.Gates[spot.Gate]
	e := r.World.At(g.Ref)
	return e.Moving && r.ground() != g.Ref && e.Goal.Sub(g.Poses[spot.Pose]).Len() < 1 && float64(e.NextThink-e.Clock) > after+0.05
}

// await returns a run in which some needs are met and a spot is there, or nil if they are not about when they were expected to be.
func (p *Pilot) await(from *Run, needs terrain.Needs, to *terrain.Spot, expected, lead float64) *Run {
	const patience, longest, worthTelling = 1.5, 60, 2 // seconds
	holds := func(r *Run) bool {
		return p.Terrain.Holds(r.World, needs, p.Terrain.GateOf(r.ground()), lead) && !p.isComing(r, to, lead)
	}
	if holds(from) {
		return from
	}
	r, cause := from.fork(), sim.Worldspawn
	for tick, idle := 0, 0; !holds(r) && !r.isDone; tick++ {
		if idle++; p.isComing(r, to, lead) {
			idle, cause = 0, p.Terrain.Gates[to.Gate].Ref
		}
		for _, need := range p.Terrain.List(needs) {
			g := &p.Terrain.Gates[need.Gate]
			if e := r.World.At(g.Ref); need.Poses&(1<<g.PoseIn(r.World, lead)) == 0 && e.NextThink > e.Clock {
				idle, cause = 0, g.Ref
			}
		}
		if !p.rest(r) && !r.isDone || tick > ticks(expected+longest) || idle > ticks(patience) && tick > ticks(expected+patience) {
			return nil
		}
	}
	if r.World.Ticks()-from.World.Ticks() > ticks(worthTelling) {
		r.note(Waited, cause)
	}
	return r
}
