package trial

import (
	"maps"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// These constants bound a run in which the player does all that he can, round after round.
const (
	maxRounds = 200
	roundTime = 1 // in seconds
	// maxIdleRounds is after how many rounds with nothing new the player waits for the level's timers. It is long
	// enough for a locked door to be tried again.
	maxIdleRounds = 3
	// Such a wait takes from minTimerWait to maxTimerWait seconds. A timer may poll, and so not show how long it runs.
	minTimerWait, maxTimerWait = 30, 300
	// hurtHealth leaves the player room for any health item.
	hurtHealth = 50
	// maxDeaths is how many deaths count as new. A spawner may have no end.
	maxDeaths = 64
	// deadlyDamage is enough to gib anything.
	deadlyDamage = 100_000
)

// deed is a kind of event of one entity.
type deed struct {
	kind record.EventKind
	id   record.EntityRef
}

// playthrough is a run in which the player touches and kills everything but the exits, wherever it is.
type playthrough struct {
	*run
	// watch is given each event, and reports whether that is a step toward the goal.
	watch  func(record.Event) bool
	isDone func() bool

	known                      map[deed]bool
	rounds, idleRounds, deaths int
}

func newPlaythrough(loaded *sim.World, watch func(record.Event) bool, isDone func() bool) *playthrough {
	return &playthrough{run: newRun(loaded), watch: watch, isDone: isDone, known: map[deed]bool{}}
}

// isCutShort reports whether the run has ended before the player had done all that he could.
func (p *playthrough) isCutShort() bool { return p.Err() != nil || p.rounds >= maxRounds }

func (p *playthrough) isOver() bool { return p.isDone() || p.isCutShort() }

// play plays until the goal is reached, or until not even the level's timers bring anything new.
func (p *playthrough) play() {
	p.playRounds()
	for hasNews := true; hasNews && !p.isOver(); {
		p.waitForTimers()
		hasNews = p.playRounds()
	}
}

// playRounds plays until some rounds in a row have brought nothing new, and reports whether any has.
func (p *playthrough) playRounds() (hasNews bool) {
	first := p.rounds
	p.idleRounds = 0
	for !p.isOver() && p.idleRounds < maxIdleRounds {
		p.rounds++
		p.idleRounds++
		p.Player().Health = hurtHealth
		// The items come first, so that a door need not be tried twice.
		for _, wantsPoints := range []bool{true, false} {
			for e := range p.After(sim.Player) {
				if isPoint := !e.Source.HasBrushModel(); isPoint == wantsPoints && e.Source.Value("map") == "" {
					p.touchAndKill(e)
				}
			}
		}
		p.takeStock()
		if !p.isOver() {
			p.wait(roundTime)
			p.takeStock()
		}
	}
	return p.rounds-first > p.idleRounds
}

// takeStock goes through the events since it was last called.
func (p *playthrough) takeStock() {
	for _, event := range p.events {
		done := deed{event.Event, event.ID}
		isNew := !p.known[done] &&
			(done.kind == record.EventUse || done.kind == record.EventDeath && p.deaths < maxDeaths)
		if isNew {
			p.known[done] = true
		}
		if isNew && done.kind == record.EventDeath {
			p.deaths++
		}
		if p.watch(event) || isNew {
			p.idleRounds = 0
		}
	}
	p.events = nil
}

// waitForTimers waits until all that is pending has had its think.
func (p *playthrough) waitForTimers() {
	longest := float64(minTimerWait)
	for e := range p.After(sim.Player) {
		now := p.Clock()
		if e.MoveType == sim.MovePush {
			now = float64(e.LocalTime)
		}
		if left := float64(e.NextThink) - now; left <= maxTimerWait {
			longest = max(longest, left)
		}
	}
	p.wait(longest)
}

func (r *run) touchAndKill(e *sim.Entity) {
	if _, hasTouch := r.Mod().Field(e, "touch"); hasTouch && e.IsTouchable() {
		r.note(r.Touch(e.Ref))
	}
	if _, takesDamage := r.Mod().Field(e, "takedamage"); takesDamage && !e.Gone {
		r.note(r.Damage(e.Ref, deadlyDamage))
	}
}

// ShutDoors returns those of some doors that stay shut for a player who does all that he can. At last he also uses
// some entities, which he may have set off in ways that are not tried. The trial ends once no more than mayStayShut
// are left.
//
// The result has what each door tells him, by its id. If the trial is cut short, no door is returned.
func ShutDoors(loaded *sim.World, doors []*level.Entity, mayStayShut int, toUse []*level.Entity) map[int]string {
	shut := map[int]string{}
	for _, door := range doors {
		if e, _ := loaded.EntityOf(door); e != nil {
			shut[door.ID] = ""
		}
	}
	watch := func(event record.Event) bool {
		switch words, isShut := shut[int(event.ID)]; {
		case !isShut:
		case event.Event == record.EventMove, event.Event == record.EventRemove:
			delete(shut, int(event.ID))
			return true
		case event.Event == record.EventMessage && words == "":
			shut[int(event.ID)] = *event.Text
		}
		return false
	}
	isDone := func() bool { return len(shut) <= mayStayShut }
	p := newPlaythrough(loaded, watch, isDone)
	p.play()
	if !p.isOver() && len(toUse) > 0 {
		// The first run may have sprung a trap that takes the key away.
		p = newPlaythrough(loaded, watch, isDone)
		for _, source := range toUse {
			p.use(source)
		}
		p.play()
	}
	if p.isCutShort() {
		return nil
	}
	return shut
}

// ShortCounters takes the uses that some counters need, by their ids. It returns the counters that neither get so many
// nor fire, for a player who does all that he can. If the trial is cut short, no counter is returned.
func ShortCounters(loaded *sim.World, needed map[int]int) map[int]int {
	short := maps.Clone(needed)
	watch := func(event record.Event) bool {
		if event.Event != record.EventUse {
			return false
		}
		if event.By != nil {
			delete(short, int(*event.By))
		}
		left, isShort := short[int(event.ID)]
		if left > 1 {
			short[int(event.ID)]--
		} else {
			delete(short, int(event.ID))
		}
		return isShort
	}
	p := newPlaythrough(loaded, watch, func() bool { return len(short) == 0 })
	p.play()
	if p.isCutShort() {
		return nil
	}
	return short
}
