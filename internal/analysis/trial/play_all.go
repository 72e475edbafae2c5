package trial

import (
	"maps"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// These constants bound a run in which the player does all that he can, round after round.
const (
	maxRounds = 40
	// maxIdleRounds is after how many rounds with nothing new the player gives up.
	maxIdleRounds = 6
	roundTime     = 1 // in seconds
	// deadlyDamage is enough to gib anything.
	deadlyDamage = 100_000
)

// deed is a kind of event of one entity.
type deed struct {
	kind record.EventKind
	id   record.EntityRef
}

// playAll has the player touch and kill everything, wherever it is, until isDone says so. He leaves the exits alone,
// and the entities that are to be spared. isDone is given the events since it was last called.
func (r *run) playAll(isSpared map[*level.Entity]bool, isDone func([]record.Event) bool) {
	known := map[deed]bool{}
	idleRounds := 0
	check := func() bool {
		events := r.events
		r.events = nil
		for _, event := range events {
			isProgress := event.Event == record.EventUse || event.Event == record.EventDeath
			if done := (deed{event.Event, event.ID}); isProgress && !known[done] {
				known[done] = true
				idleRounds = 0
			}
		}
		return isDone(events) || r.Err() != nil
	}
	for round := 0; round < maxRounds && idleRounds < maxIdleRounds; round++ {
		idleRounds++
		// The items come first, so that a door need not be tried twice.
		for _, wantsPoints := range []bool{true, false} {
			for e := range r.After(sim.Player) {
				isPoint := len(e.Source.Brushes) == 0
				if isPoint == wantsPoints && e.Source.Value("map") == "" && !isSpared[e.Source] {
					r.touchAndKill(e)
				}
			}
		}
		if check() {
			return
		}
		r.wait(roundTime)
		if check() {
			return
		}
	}
}

func (r *run) touchAndKill(e *sim.Entity) {
	if _, hasTouch := r.Mod().Field(e, "touch"); hasTouch && e.IsTouchable() {
		r.note(r.Touch(e.Ref))
	}
	if _, takesDamage := r.Mod().Field(e, "takedamage"); takesDamage && !e.Gone {
		r.note(r.Damage(e.Ref, deadlyDamage))
	}
}

// ShutDoors returns those of some doors that stay shut for a player who does all that he can, short of touching the
// entities that are spared. The result has what each door tells him, by its id. If the game stops, nothing is known,
// and no door is returned.
func ShutDoors(loaded *sim.World, doors []*level.Entity, isSpared map[*level.Entity]bool) map[int]string {
	r := newRun(loaded)
	shut := map[int]string{}
	for _, door := range doors {
		if !r.isGone(door) {
			shut[door.ID] = ""
		}
	}
	r.playAll(isSpared, func(events []record.Event) bool {
		for _, event := range events {
			switch words, isShut := shut[int(event.ID)]; {
			case event.Event == record.EventMove, event.Event == record.EventRemove:
				delete(shut, int(event.ID))
			case event.Event == record.EventMessage && isShut && words == "":
				shut[int(event.ID)] = *event.Text
			}
		}
		return len(shut) == 0
	})
	if r.Err() != nil {
		return nil
	}
	return shut
}

// ShortCounters takes the uses that some counters need, by their ids. It returns the counters that neither get so many
// nor fire, for a player who does all that he can. If the game stops, nothing is known, and no counter is returned.
func ShortCounters(loaded *sim.World, needed map[int]int) map[int]int {
	r := newRun(loaded)
	short := maps.Clone(needed)
	r.playAll(nil, func(events []record.Event) bool {
		for _, event := range events {
			if event.Event != record.EventUse {
				continue
			}
			short[int(event.ID)]--
			if short[int(event.ID)] <= 0 {
				delete(short, int(event.ID))
			}
			if event.By != nil {
				delete(short, int(*event.By))
			}
		}
		return len(short) == 0
	})
	if r.Err() != nil {
		return nil
	}
	return short
}
