package learn

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// This file tries the trigger fields that doors and lifts make for themselves.

// fieldTime is for how many seconds the player stands in a field. A lift may wait a little before it starts.
const fieldTime = 1

// fieldMover is a door or a lift that goes from home to away when the player is in a field.
type fieldMover struct {
	field      sim.Ref
	home, away geom.Vec
}

// tryFields has the player stand in each of some fields in a copy of a level, and records the movers that this starts.
func (l *Lessons) tryFields(w *sim.World, fields []sim.Ref) {
	for _, field := range fields {
		if !slices.Contains(l.idleFields, field) || w.Resolve(l.stage.At(field).Handle()) == nil || l.ctx.Err() != nil {
			continue
		}
		t := l.newTrial(w)
		started := t.standIn(field)
		if len(started) == 0 {
			continue
		}
		l.idleFields = slices.DeleteFunc(l.idleFields, func(other sim.Ref) bool { return other == field })
		t.watch()
		for _, ref := range started {
			mover := fieldMover{field: field, home: w.At(ref).Origin, away: w.At(ref).Origin}
			if solid := l.Of(ref).Solid; solid != nil {
				mover.away = slices.MaxFunc(solid.Stops, func(a, b geom.Vec) int {
					return int(a.Sub(mover.home).Len() - b.Sub(mover.home).Len())
				})
			}
			l.fields[ref] = mover
			l.record(ref, t)
		}
	}
}

// standIn has the player stand in a field for a while, and returns the movers in it that this sets going.
func (t *trial) standIn(field sim.Ref) (started []sim.Ref) {
	w := t.w
	box := w.At(field).AbsBox()
	var movers []*sim.Entity
	for _, ref := range w.EntitiesInBox(box) {
		if e := w.At(ref); e.MoveType == sim.MovePush && e.Velocity == (geom.Vec{}) && t.lessons.isMapEntity(e) {
			movers = append(movers, e)
		}
	}
	w.Player().Flags |= sim.FlagGodMode
	for tick := 0; tick < ticks(fieldTime) && len(started) == 0 && len(movers) > 0; tick++ {
		standAt(w, w.At(field), 0)
		// A lift may want the player on top of it.
		for _, e := range movers {
			if top := e.Bounds().Centre().Vec2().Vec3(e.Bounds().Max[2] + sim.StepHeight); box.Contains(top) {
				standAt(w, e, 0)
			}
		}
		_ = w.Touch(field) // an error stays in the world
		w.SetPlayerAside()
		canGoOn := t.tick()
		w.BringPlayerBack()
		for _, e := range movers {
			if e.Velocity != (geom.Vec{}) {
				started = append(started, e.Ref)
			}
		}
		if !canGoOn {
			break
		}
	}
	t.playerOrigin = w.Player().Origin
	slices.Sort(started)
	return started
}

// startsMover reports whether a mover that is at home in some state of the level would answer its field.
func (l *Lessons) startsMover(w *sim.World, e *sim.Entity, field sim.Ref) bool {
	game := w.Testbed()
	key := touchKey{entity: w.At(field).Handle(), fingerprint: game.Fingerprint(e), owner: game.Fingerprint(w.At(field))}
	result, known := l.touches[key]
	if !known {
		later := cleared(w)
		later.SkipTime(debounceTime)
		result.works = slices.Contains(l.newTrial(later).standIn(field), e.Ref)
		l.touches[key] = result
	}
	return result.works
}
