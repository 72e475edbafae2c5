package learn

import (
	"slices"

	"mappipe/internal/sim"
)

// This file finds out which things that the player can get are the keys to which locks.

// maxGains bounds the different gains that are tried as keys.
const maxGains = 128

// gain is something that the player can get, and the entities that give it.
type gain struct {
	belongings uint64
	// holder is a copy of the level in which the player has got it.
	holder *sim.World
	givers []sim.Ref
}

// noteGain records what the player has got from an entity in a copy of the level, if anything.
func (l *Lessons) noteGain(giver sim.Ref, w *sim.World) {
	belongings := w.Testbed().Belongings()
	i := slices.IndexFunc(l.gains, func(g gain) bool { return g.belongings == belongings })
	switch {
	case i >= 0 && !slices.Contains(l.gains[i].givers, giver):
		l.gains[i].givers = append(l.gains[i].givers, giver)
	case i < 0 && len(l.gains) < maxGains:
		l.gains = append(l.gains, gain{belongings, w, []sim.Ref{giver}})
	}
}

// findKeys tries each touch with all that the player can get. If that makes a difference, the entity is a lock.
func (l *Lessons) findKeys() {
	allGains := slices.Clone(l.gains)
	isUntouched := func(giver sim.Ref) bool { return l.Of(giver).Deed != Touch }
	touchGains := slices.DeleteFunc(slices.Clone(l.gains), func(g gain) bool {
		return slices.ContainsFunc(g.givers, isUntouched)
	})
	for e := range l.stage.After(sim.Player) {
		deed := deedFor(l.stage, e)
		mayBeLock := !e.IsItem() && (deed == Touch || deed == Bump)
		if !l.isMapEntity(e) || !mayBeLock || l.Of(e.Ref).Trigger != nil || l.ctx.Err() != nil {
			continue
		}
		gains := allGains
		unlocked := respond(l.stage, e.Ref, holders(gains)...)
		if unlocked == 0 {
			// Some other change to the player may have made the lock refuse its key.
			gains = touchGains
			unlocked = respond(l.stage, e.Ref, holders(gains)...)
		}
		locked := respond(l.stage, e.Ref)
		if unlocked == 0 || unlocked == locked {
			continue
		}
		l.entity(e.Ref).lockedResponse = locked
		keys := l.neededGains(e.Ref, gains, unlocked)
		for _, key := range keys {
			l.entity(e.Ref).Keys = append(l.entity(e.Ref).Keys, key.givers...)
		}
		l.locks = append(l.locks, e.Ref)
		w := l.stage.Clone()
		for _, key := range keys {
			w.Testbed().AddBelongings(key.holder)
		}
		l.tryDeed(w, w.At(e.Ref), deed)
	}
	l.gains = nil
}

// neededGains returns a few of some gains that are enough for a lock to give a response.
func (l *Lessons) neededGains(lock sim.Ref, gains []gain, unlocked uint64) (needed []gain) {
	opens := func(more []gain) bool {
		return respond(l.stage, lock, holders(slices.Concat(needed, more))...) == unlocked
	}
	for len(gains) > 0 && !opens(nil) {
		// The last of the fewest gains that open the lock is needed.
		last := 0
		for last < len(gains)-1 && !opens(gains[:last+1]) {
			last++
		}
		needed = append(needed, gains[last])
		gains = gains[:last]
	}
	return needed
}

func holders(gains []gain) (worlds []*sim.World) {
	for _, g := range gains {
		worlds = append(worlds, g.holder)
	}
	return worlds
}
