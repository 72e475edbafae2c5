package census

import "mappipe/internal/sim"

const (
	// maxIdleRounds is how many rounds of thinks may pass with nothing new, before a use is taken to be over.
	maxIdleRounds = 32
	// maxBroughtIn is the number of monsters and items beyond which a spawner is taken to have no end.
	maxBroughtIn = 256
	// maxThinks bounds the thinks of one trial.
	maxThinks = 100_000
)

// trial finds out what one entity brings into a level. The entity and all that it spawns think without waiting, and
// nothing else moves.
type trial struct {
	*counter
	w       *sim.World
	subject sim.Handle
	thinks  int
	// all is what has come so far, and first the first monster or item of that.
	all, first tally
}

// rouse uses an entity in a clone until nothing more comes of it, and returns what has come. Of a spawner that can be
// used for ever it returns one use, and of one that runs on for ever one monster or item.
func (c *counter) rouse(e *sim.Entity) tally {
	t := &trial{counter: c, w: c.stage.Clone(), subject: e.Handle()}
	t.w.Stocktaker().Restore(t.w.At(e.Ref), c.world)
	t.use()
	once := t.all
	for before := 0; t.all.things > before && !t.isEndless(); {
		before = t.all.things
		t.use()
	}
	if hasStockClass(e) || t.all.things > 0 {
		c.warnOfFailure(t.w, e)
	}
	switch {
	case once.things > maxBroughtIn:
		return t.first
	case t.isEndless():
		return once
	case t.all.things == 0 && t.hasRisen(e):
		return tally{things: 1, monsters: 1}
	}
	return t.all
}

func (t *trial) isEndless() bool { return t.all.things > maxBroughtIn || t.thinks > maxThinks }

// hasRisen reports whether the subject has turned into a monster that takes no damage, as Chthon does. One that has
// been there all along, such as a crucified zombie, is scenery.
func (t *trial) hasRisen(before *sim.Entity) bool {
	e := t.w.Resolve(t.subject)
	return e != nil && isMonster(e) && e.Health > 0 && e.IsSolidBox() && !before.IsSolidBox()
}

// use uses the subject once, and collects what comes of that.
func (t *trial) use() {
	subject := t.w.Resolve(t.subject)
	if subject == nil {
		return
	}
	t.w.HurryUse(subject)
	for idle := 0; idle < maxIdleRounds && !t.isEndless(); idle++ {
		things, thinks := t.all.things, t.thinks
		t.runRound()
		if t.all.things > things {
			idle = 0
		}
		if t.thinks == thinks {
			return
		}
	}
}

// runRound collects the subject and what it has spawned, as far as they are ready, and has the others think.
func (t *trial) runRound() {
	for e := range t.w.After(sim.Player) {
		switch {
		case t.isEndless():
			return
		case !t.isNew(e) && e.Handle() != t.subject:
		case isLiveMonster(e):
			t.collect(e, monsterTally(t.w, e))
		case isItem(e):
			t.collect(e, t.takeItem(t.w, e))
		case e.NextThink > 0:
			t.thinks++
			t.w.HurryThink(e)
		}
	}
}

// isNew reports whether an entity has been spawned in the trial. A game may hand out entities from a reserve, so a
// helper that was idle before, or has another class now, counts too.
func (t *trial) isNew(e *sim.Entity) bool {
	if e.SpawnedAt == nil {
		return false
	}
	before := t.stage.Resolve(e.Handle())
	if before == nil {
		return true
	}
	if isMonster(e) && e.IsSolidBox() && !t.world.At(e.Ref).IsSolidBox() {
		// A spawner may have made its monster as the level loaded, and kept it hidden.
		return true
	}
	wasSpare := before.Helper && !isMonster(before) && !isItem(before)
	return wasSpare && (before.NextThink <= 0 || before.ClassName != e.ClassName)
}

// collect counts a monster or an item, and takes it out of the way of the next.
func (t *trial) collect(e *sim.Entity, found tally) {
	if t.all.things == 0 {
		t.first = found
	}
	t.all.add(found)
	t.w.Remove(e)
}
