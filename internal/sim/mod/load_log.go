package mod

import (
	"mappipe/internal/level"
	"mappipe/internal/script/quakec"
	"mappipe/internal/sim"
)

// maxRefusals bounds the refusals that are logged, beyond one for each of the map's entities.
const maxRefusals = 1000

// loadLog is a [sim.LoadLog] that is being written. Clones share it, since they are made only once it is closed.
type loadLog struct {
	sim.LoadLog
	// keys has the key that each string comes from, until the game precaches the string.
	keys map[quakec.Word]sim.KeyFile
	// traces counts what an entity may leave behind: refusals, static entities, drops and spawned entities.
	traces   int
	isClosed bool
}

func newLoadLog() *loadLog {
	return &loadLog{
		LoadLog: sim.LoadLog{IsLeftOut: map[*level.Entity]bool{}, HasNoFloor: map[*level.Entity]bool{}},
		keys:    map[quakec.Word]sim.KeyFile{},
	}
}

// LoadLog implements [sim.Mod].
func (g *Game) LoadLog() *sim.LoadLog { return &g.log.LoadLog }

func (l *loadLog) close() {
	l.isClosed = true
	l.keys = nil
}

// noteTrace notes that the entity that is spawning leaves something behind.
func (l *loadLog) noteTrace() {
	if !l.isClosed {
		l.traces++
	}
}

// logPrecache notes that the first parameter of the call under way has been precached.
func (g *Game) logPrecache(isModel bool) {
	l := g.log
	if l.isClosed {
		return
	}
	l.Models = len(g.precache.models) - worldModelIndex
	l.Sounds = len(g.precache.sounds)
	if file, isKey := l.keys[g.parameter(0)]; isKey {
		file.Name = g.textParameter(0)
		file.IsModel = isModel
		l.Files = append(l.Files, file)
		delete(l.keys, g.parameter(0))
	}
}

func (g *Game) logRefusal(e *sim.Entity, what string, quits bool) {
	l := g.log
	if l.isClosed || len(l.Refusals) > len(g.w.Map.Entities)+maxRefusals {
		return
	}
	l.traces++
	source := e.Source
	switch {
	case e.IsPlayer():
		source = nil
	case e.SpawnedAt != nil:
		source = g.makers[e.Ref]
	}
	if last := len(l.Refusals) - 1; last >= 0 && source != nil && l.Refusals[last].Source == source {
		// The code runs on after objerror, and often fails for the same cause.
		if earlier := &l.Refusals[last]; quits && !earlier.Quits {
			earlier.What += ", and then " + what
			earlier.Quits = true
		}
		return
	}
	l.Refusals = append(l.Refusals, sim.Refusal{Source: source, What: what, Quits: quits})
}
