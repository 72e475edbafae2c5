package quake

import (
	"iter"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// This file has the engine's services that the classes call most, in terms of the game's own entities.

// Player is [sim.World.Player].
func (w *World) Player() *Entity { return w.At(sim.Player) }

// Resolve is [sim.World.Resolve].
func (w *World) Resolve(h sim.Handle) *Entity { return w.Wrap(w.World.Resolve(h)) }

// After is [sim.World.After].
func (w *World) After(ref sim.Ref) iter.Seq[*Entity] { return w.WrapAll(w.World.After(ref)) }

// SearchAfter is [sim.World.SearchAfter].
func (w *World) SearchAfter(ref sim.Ref) iter.Seq[*Entity] {
	return w.WrapAll(w.World.SearchAfter(ref))
}

// FindByName is [sim.World.FindByName].
func (w *World) FindByName(name string) iter.Seq[*Entity] { return w.WrapAll(w.World.FindByName(name)) }

// FirstByName is [sim.World.FirstByName].
func (w *World) FirstByName(name string) *Entity { return w.Wrap(w.World.FirstByName(name)) }

// SpawnHelper is [sim.World.SpawnHelper].
func (w *World) SpawnHelper(owner *Entity) *Entity { return w.adopt(w.World.SpawnHelper(owner.Entity)) }

// Rename is [sim.World.Rename].
func (w *World) Rename(e *Entity, name sim.Name) { w.World.Rename(e.Entity, name) }

// Link is [sim.World.Link].
func (w *World) Link(e *Entity, origin geom.Vec) { w.World.Link(e.Entity, origin) }

// Launch is [sim.World.Launch].
func (w *World) Launch(e *Entity, velocity geom.Vec) { w.World.Launch(e.Entity, velocity) }

// WalkMove is [sim.World.WalkMove].
func (w *World) WalkMove(e *Entity, delta geom.Vec) bool {
	return w.World.WalkMove(e.Entity, delta, nil)
}

// TraceLine is [sim.World.TraceLine].
func (w *World) TraceLine(e *Entity, from, to geom.Vec, traceType sim.TraceType) sim.Trace {
	return w.World.TraceLine(e.Entity, from, to, traceType)
}

// MarkDirty is [sim.World.MarkDirty].
func (w *World) MarkDirty(e *Entity) { w.World.MarkDirty(e.Entity) }

// CountChecks is [sim.World.CountChecks].
func (w *World) CountChecks(e *Entity, count int) { w.World.CountChecks(e.Entity, count) }

// Emit is [sim.World.Emit].
func (w *World) Emit(e *Entity, kind record.EventKind) *record.Event {
	return w.World.Emit(e.Entity, kind)
}

// BeginCause is [sim.World.BeginCause].
func (w *World) BeginCause(e *Entity, kind record.EventKind) *record.Event {
	return w.World.BeginCause(e.Entity, kind)
}

// BeginLazyCause is [sim.World.BeginLazyCause].
func (w *World) BeginLazyCause(e *Entity, kind record.EventKind, by *Entity) {
	var engineBy *sim.Entity
	if by != nil {
		engineBy = by.Entity
	}
	w.World.BeginLazyCause(e.Entity, kind, engineBy)
}

// Warn is [sim.World.Warn].
func (w *World) Warn(e *Entity, format string, args ...any) { w.World.Warn(e.Entity, format, args...) }

// Fail is [sim.World.Fail].
func (w *World) Fail(e *Entity, format string, args ...any) { w.World.Fail(e.Entity, format, args...) }

// Crash is [sim.World.Crash].
func (w *World) Crash(e *Entity, what string) { w.World.Crash(e.Entity, what) }
