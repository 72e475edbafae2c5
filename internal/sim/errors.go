package sim

import (
	"cmp"

	"mappipe/internal/base/diag"
)

// Warn notes something about an entity that does not stop the level.
func (w *World) Warn(e *Entity, format string, args ...any) {
	w.AddWarning(w.ErrorAt(e, format, args...))
}

// AddWarning is [World.Warn] for a warning that has its file position already.
func (w *World) AddWarning(warning error) {
	w.warnings = append(w.warnings, warning)
	w.emitted++
}

// Crash stops the level where the real game would quit, or only warns if KeepGoing is set. The text completes a
// sentence that begins with the entity.
func (w *World) Crash(e *Entity, what string) {
	if w.KeepGoing {
		w.Warn(e, "%s %s, which would crash the game", e, what)
		return
	}
	w.Fail(e, "%s %s, which would crash the game; --keep-going runs on regardless", e, what)
}

// ObjError is QuakeC's objerror, and reports whether the entity is to be removed. Today's engines remove it and play
// on, where id's engine quits. The text completes a sentence that begins with the entity.
func (w *World) ObjError(e *Entity, what string) (removes bool) {
	if w.Engine == Original {
		w.Crash(e, what)
		return false
	}
	w.Warn(e, "%s %s, so the game removes it", e, what)
	return true
}

// Fail stops the level with an error about an entity, unless the level has stopped already.
func (w *World) Fail(e *Entity, format string, args ...any) {
	if w.err == nil {
		w.err = w.ErrorAt(e, format, args...)
	}
}

// Stop is [World.Fail] for an error that has its file position already. The error may be nil.
func (w *World) Stop(err error) { w.err = cmp.Or(w.err, err) }

// Err returns the error that has stopped the level, if any.
func (w *World) Err() error { return w.err }

// ErrorAt returns an error at the line of the map or script that an entity comes from.
func (w *World) ErrorAt(e *Entity, format string, args ...any) *diag.Error {
	return diag.Errorf(w.PosOf(e), format, args...)
}

// PosOf returns the line of the map or script that an entity comes from.
func (w *World) PosOf(e *Entity) diag.Pos {
	switch {
	case e.SpawnedAt != nil:
		return *e.SpawnedAt
	case e.Source != nil:
		return w.Map.Pos(e.Source.Line)
	}
	return w.Map.Pos(0)
}
