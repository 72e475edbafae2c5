package learn

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// These constants say for how many seconds a trial is watched.
const (
	// The player stays in play for playerTime, since some effects on the player take a think or two.
	playerTime = 0.25
	// While anything is pending, a trial goes on for shortPatience, or for longPatience after a solid's latest new move.
	shortPatience, longPatience = 5, 40
	maxTrialTime                = 300
	// maxCutsceneTime is how long a cutscene is watched, to see whether it ends the level.
	maxCutsceneTime = 60
)

// trial is a copy of a level in which something is done, and what has followed.
type trial struct {
	Effects
	lessons *Lessons
	w       *sim.World
	from    *sim.World
	// isIdle marks the trial in which nothing is done.
	isIdle bool

	isChanged map[sim.Ref]bool
	moved     map[sim.Ref]*motion
	// hasNews tells that a solid has made a move that no trial had shown, last at the tick newsTick.
	hasNews  bool
	newsTick int
	// ender is the map's entity in whose name the level has ended, or the world.
	ender sim.Ref
	// playerOrigin is where the player was put for the deed.
	playerOrigin geom.Vec
}

func (l *Lessons) newTrial(from *sim.World) *trial {
	w := from.Clone()
	w.BringPlayerBack()
	for range w.TakeDirty() { //nolint:revive // taking them is the point
	}
	return &trial{
		lessons: l, w: w, from: from, playerOrigin: w.Player().Origin,
		isChanged: map[sim.Ref]bool{}, moved: map[sim.Ref]*motion{},
	}
}

// do does a deed to an entity, and reports whether the entity has accepted it.
func (t *trial) do(deed Deed, e *sim.Entity) bool {
	if deed == Shoot {
		kill(t.w, e)
		return true
	}
	if e.IsItem() {
		// A player who is well refuses some items.
		t.w.Player().Health = min(t.w.Player().Health, hurtHealth)
	}
	for _, yaw := range compass {
		t.playerOrigin = standAt(t.w, e, yaw)
		if result := touch(t.w, e); result.works {
			t.note(result.events)
			return true
		}
		t.w.SkipTime(debounceTime)
	}
	return false
}

// hurtHealth leaves the player room for any health item.
const hurtHealth = 50

// kill hurts an entity enough to gib it.
func kill(w *sim.World, e *sim.Entity) {
	const overkill = 100
	_ = w.Damage(e.Ref, max(e.Health, 0)+overkill) // an error stays in the world
}

// watch runs the copy until nothing more is to be learnt from it.
func (t *trial) watch() {
	w := t.w
	player := w.Player()
	player.Flags |= sim.FlagGodMode
	t.takeEvents()
	t.MovesPlayer = player.Origin.Sub(t.playerOrigin).Len() > teleportDistance
	if !w.IsInCutscene() {
		// Out there the player sets off nothing else.
		w.PlacePlayerInOpenSpace(0)
	}
	aside := player.Origin
	for tick := 0; tick < ticks(playerTime) || w.IsInCutscene() && tick < ticks(maxCutsceneTime) && !t.LeadsToEnd; tick++ {
		if !t.tick() {
			break
		}
	}
	t.MovesPlayer = t.MovesPlayer || player.Origin.Sub(aside).Vec2().Len() > teleportDistance
	t.ChangesGravity = w.PlayerGravity() != t.from.PlayerGravity()
	t.compare()
	t.clearSpawned()
	w.SetPlayerAside()
	t.newsTick = w.Ticks()
	for t.isWorthWatching() && t.tick() { //nolint:revive // the tick is the body
	}
	t.compare()
	t.clearSpawned()
	for ref, m := range t.moved {
		t.lessons.noteStop(ref, m)
	}
}

// tick runs a tick, and reports whether the trial can go on.
func (t *trial) tick() bool {
	err := t.w.Tick()
	t.takeEvents()
	t.followSolids()
	return err == nil && t.lessons.ctx.Err() == nil
}

func (t *trial) takeEvents() {
	events, _ := t.w.TakeEvents()
	t.note(events)
}

// note records whether some events end the level.
func (t *trial) note(events []record.Event) {
	for i := range events {
		event := &events[i]
		if t.LeadsToEnd || !EndsLevel(event.Event) {
			continue
		}
		t.LeadsToEnd = true
		for e := range t.lessons.start.After(sim.Player) {
			if e.SpawnedAt == nil && *e.Who() == event.ID {
				t.ender = e.Ref
			}
		}
	}
}

// EndsLevel reports whether a kind of event shows that a mod's level is over.
func EndsLevel(kind record.EventKind) bool {
	return kind == record.EventIntermission || kind == record.EventExit
}

// isWorthWatching reports whether anything is under way that may yet show something new.
func (t *trial) isWorthWatching() bool {
	const checkInterval = sim.TicksPerSecond / 2
	w := t.w
	patience := shortPatience
	if t.hasNews || t.isIdle {
		patience = longPatience
	}
	switch {
	case t.LeadsToEnd, w.Ticks()-t.from.Ticks() > ticks(maxTrialTime), w.Ticks()-t.newsTick > ticks(float64(patience)):
		return false
	case (w.Ticks()-t.newsTick)%checkInterval != 0 || t.hasNews && w.Ticks() == t.newsTick:
		return true
	}
	for e := range w.After(sim.Player) {
		if m := t.moved[e.Ref]; m != nil && w.Ticks()-m.tick <= checkInterval || t.isPending(e) {
			return true
		}
	}
	return false
}

// isPending reports whether an entity waits for a think that the trial has brought about, or has been changed by the
// trial and thinks all the time.
func (t *trial) isPending(e *sim.Entity) bool {
	if !hasThink(e) || e.IsMonster() || e.SpawnedAt != nil && !e.Helper {
		return false
	}
	before := t.from.Resolve(e.Handle())
	return t.isIdle || before == nil || !hasThink(before) || t.moved[e.Ref] != nil || t.isChanged[e.Ref]
}

func hasThink(e *sim.Entity) bool {
	return e.NextThink > 0 && (e.MoveType != sim.MovePush || e.NextThink > e.LocalTime)
}

// compare notes the map's entities that differ from how they were before the trial, and examines them afresh.
func (t *trial) compare() {
	l, w := t.lessons, t.w
	var changed []*sim.Entity
	for before := range t.from.After(sim.Player) {
		if !l.isMapEntity(before) {
			continue
		}
		e := w.Resolve(before.Handle())
		switch {
		case e == nil:
			l.noteVanishing(before.Ref)
		case w.Testbed().Fingerprint(e) == t.from.Testbed().Fingerprint(before) && t.moved[e.Ref] == nil:
			continue
		default:
			changed = append(changed, e)
		}
		t.noteChange(before.Ref)
	}
	if t.LeadsToEnd || w.IsInCutscene() && w.Player().Solid != sim.SolidNot {
		return
	}
	var fields []sim.Ref
	for _, e := range changed {
		l.examine(w, e)
		for _, field := range l.idleFields {
			if e.MoveType == sim.MovePush && !hasThink(e) && w.At(field).AbsBox().Touches(e.AbsBox()) {
				fields = append(fields, field)
			}
		}
	}
	l.tryFields(w, slices.Compact(fields))
}

func (t *trial) noteChange(ref sim.Ref) {
	if !t.isChanged[ref] && !t.lessons.isRestless[ref] {
		t.isChanged[ref] = true
		t.Changed = append(t.Changed, ref)
	}
}

// clearSpawned kills the monsters and takes the items that the trial has made, as the player would go on to do.
func (t *trial) clearSpawned() {
	w := t.w
	for e := range w.SpawnedEntities() {
		switch {
		case t.isIdle, t.from.Resolve(e.Handle()) != nil:
		case isLivingMonster(e):
			w.BringPlayerBack()
			kill(w, e)
		case e.IsItem():
			w.BringPlayerBack()
			_ = w.Touch(e.Ref) // an error stays in the world
		}
	}
}

func ticks(seconds float64) int { return int(seconds * sim.TicksPerSecond) }
