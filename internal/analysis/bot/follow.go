package bot

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// Pilot flies errands in one terrain, one at a time.
type Pilot struct {
	Terrain *nav.Terrain
	// Matters tells the events that a run is to keep: those after which the level may not be as it was planned for.
	Matters func(*record.Event) bool
	// Care is 0, or else has him take other lines, and slower ones.
	Care int
	// IsCutOff tells that the time for the search is up, so that every try is to fail.
	IsCutOff func() bool
	// Crash is the first error of the level's that any try has met.
	Crash error

	errand *Errand
	heard  *link[record.Event] // before it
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
	nav.Way
	// Wait is how long he is expected to wait for it, in seconds.
	Wait float64
}

// Errand is a path, and what he is to do at its end.
type Errand struct {
	From  nav.Place
	Steps []Step
	Site  nav.Site
	// Wait is how long he is expected to wait at the site, and Settles how long the level may take to bring the mark there.
	Wait, Settles float64
	// Mark is what he is to touch or, if Shoots is set, to shoot.
	Mark   sim.Ident
	Shoots bool
	// IsReady tells whether the mark is ready for a touch.
	IsReady func(*sim.World) bool
	// IsDone is asked after each tick, with its events.
	IsDone func(*sim.World, []record.Event) bool
	// IsLast tells that it does not matter what becomes of him once it is done.
	IsLast bool
	// Shuns tells the places that are no short cut.
	Shuns func(nav.Place) bool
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
	p.errand = errand
	p.heard = r.heard
	p.stirred = nil
	r.isDone = false
	r.isStirred = false
	return r
}

// end returns a run once he has come to rest in it, or nil if he does not.
func (p *Pilot) end(r *Run) *Run {
	if r.isAlive() && (r.isDone && (p.errand.IsLast || !r.World.IsPlaying()) || p.settle(r) || r.isDone && r.isAlive() && !r.World.IsPlaying()) {
		return r
	}
	return nil
}

// Follow takes him along an errand's path, and has him do its deed.
func (p *Pilot) Follow(from *Run, errand *Errand) Outcome {
	now := stage{p.begin(from, errand), 0}
	safe, farthest := now, now
	var retry retrial
	for !p.IsCutOff() {
		next, ok := p.advance(now)
		if ok && next.isDone {
			ok = p.end(next.Run) != nil
			if ok {
				next.marks = &link[sim.Ident]{errand.Mark, next.marks}
				return Outcome{Run: next.Run}
			}
		}
		if ok && p.isHurt(now, next) && !retry.isOver {
			ok = false
			if retry.hurt.Run == nil || next.lost < retry.hurt.lost {
				retry.hurt = next
			}
		}
		if !ok {
			if now.at >= farthest.at {
				farthest = now
			}
			next, ok = p.again(&retry, now, &safe)
			if !ok {
				break
			}
		}
		now = next
		if now.at > retry.at {
			retry = retrial{at: now.at}
		}
		if now.at > safe.at && p.isSafe(now) && now.at >= retry.at {
			safe = now
		}
		p.noteStir(now.Run)
	}
	outcome := Outcome{Failed: min(farthest.at, len(errand.Steps)), IsForGood: !retry.isLively, Farthest: farthest.Run, Stirred: p.stirred}
	if p.blocker != sim.Worldspawn {
		outcome.Blocker = new(p.blocked)
		outcome.IsForGood = false
	}
	return outcome
}

// noteStir remembers a run in which something has been set off.
func (p *Pilot) noteStir(r *Run) {
	if r.isStirred && r.isAlive() && r.isHeld() {
		r.isStirred = false
		p.stirred = r
	}
}

// place returns that which he is at before a step.
func (p *Pilot) place(step int) nav.Place {
	if step == 0 {
		return p.errand.From
	}
	return p.errand.Steps[min(step, len(p.errand.Steps))-1].To
}

func (p *Pilot) spot(step int) *nav.Spot { return p.Terrain.At(p.place(step)) }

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
	if step.Move != nav.Fall && !p.isTaken(s) {
		s.Run = p.await(s.Run, step.Needs, p.Terrain.At(step.To), step.Wait, p.lead(step))
		if s.Run == nil {
			return s, false
		} else if s.isDone {
			return s, true
		}
	}
	switch step.Move {
	case nav.Walk, nav.Swim:
		return p.travel(s)
	case nav.Hop, nav.Leap, nav.Dash:
		return p.leap(s)
	case nav.Drop, nav.Fall:
		return p.drop(s)
	case nav.Ride:
		return p.ride(s)
	}
	return p.fly(s)
}
