package trial

import (
	"slices"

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

// playAll has the player touch and kill everything, wherever it is, until isDone says so. He leaves the exits alone,
// and the entities that are to be spared. It reports whether isDone has said so, or may have if the game had not
// stopped.
func (r *run) playAll(isSpared map[*level.Entity]bool, isDone func() bool) bool {
	type deed struct {
		kind record.EventKind
		id   record.EntityRef
	}
	known := map[deed]bool{}
	idleRounds := 0
	for round := 0; round < maxRounds && idleRounds < maxIdleRounds && r.Err() == nil; round++ {
		// The items come first, so that a door need not be tried twice.
		isItem := func(e *sim.Entity) bool { return len(e.Source.Brushes) == 0 }
		for _, wantsItems := range []bool{true, false} {
			for e := range r.After(sim.Player) {
				if isItem(e) == wantsItems && e.Source.Value("map") == "" && !isSpared[e.Source] {
					r.touchAndKill(e)
				}
			}
		}
		if isDone() {
			return true
		}
		r.wait(roundTime)
		if isDone() {
			return true
		}
		idleRounds++
		for _, event := range r.events {
			isProgress := event.Event == record.EventUse || event.Event == record.EventDeath
			if done := (deed{event.Event, event.ID}); isProgress && !known[done] {
				known[done] = true
				idleRounds = 0
			}
		}
		r.events = slices.DeleteFunc(r.events, func(event record.Event) bool {
			return event.Event != record.EventUse && event.Event != record.EventMessage
		})
	}
	return r.Err() != nil
}

func (r *run) touchAndKill(e *sim.Entity) {
	if e.IsTouchable() {
		r.note(r.Touch(e.Ref))
	}
	if _, takesDamage := r.Mod().Field(e, "takedamage"); takesDamage && !e.Gone {
		r.note(r.Damage(e.Ref, deadlyDamage))
	}
}

// Opens reports whether some doors all open for a player who does all that he can, short of touching the entities that
// are spared. If they do not, words is what the first door tells him.
func Opens(loaded *sim.World, doors []*level.Entity, isSpared map[*level.Entity]bool) (opens bool, words string) {
	r := newRun(loaded)
	shut := slices.Clone(doors)
	opens = r.playAll(isSpared, func() bool {
		shut = slices.DeleteFunc(shut, func(door *level.Entity) bool {
			return r.isGone(door) || r.has(record.EventMove, door)
		})
		return len(shut) == 0
	})
	for _, event := range r.events {
		if event.Event == record.EventMessage && int(event.ID) == doors[0].ID && !opens {
			return false, *event.Text
		}
	}
	return opens, ""
}

// Counts reports whether a counter gets some uses, or fires, for a player who does all that he can.
func Counts(loaded *sim.World, counter *level.Entity, needed int) bool {
	r := newRun(loaded)
	return r.playAll(nil, func() bool {
		uses := 0
		for _, event := range r.events {
			switch {
			case event.Event != record.EventUse:
			case int(event.ID) == counter.ID:
				uses++
			case event.By != nil && int(*event.By) == counter.ID:
				return true
			}
		}
		return uses >= needed
	})
}
