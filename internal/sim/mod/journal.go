package mod

import (
	"slices"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file puts what a program does in order of cause and effect.
//
// Some events are known only once a tick is over: a door that has turned round has neither stopped nor started. So all
// that may be an event is first a note, under the note that has caused it. At the end of the tick the notes that hold
// are emitted, and the effects of the others move up to the next cause.

// maxNotes bounds the notes of one tick or command.
const maxNotes = 100_000

// stepsToWarn makes a warning count as so much work that a tick cannot have many.
const stepsToWarn = 10_000

// standing says when a note becomes an event.
type standing uint8

const (
	holds standing = iota
	// unproved is the standing of a note that is dropped unless it is found to hold.
	unproved
	// ifEffects keeps a cause of anything, and ifEffectsOnOthers a cause of anything that is about another entity.
	ifEffects
	ifEffectsOnOthers
	// ifRunMatters keeps a call, if the engine's call that it is a part of has an event.
	ifRunMatters
)

// note is something that has happened, or may have. An entity is known by its Source, and the player by nil.
type note struct {
	// event has the kind, and the fields that go with the kind.
	event    record.Event
	who      *level.Entity
	standing standing
	parent   int // the index of its cause, or noNote
	run      int // which of the engine's calls it is a part of
	depth    int // how many events its effects are under, once that is known
}

const noNote = -1

// cause is something whose effects are under way. Most causes have none, so a cause gets its note only with its first
// effect.
type cause struct {
	// kind is empty for a call of T_Damage, which is no event and only tells who attacks.
	kind     record.EventKind
	who, by  *level.Entity
	function quakec.Word // a think
	isChange bool        // see [Game.addChange]
	note     int
	// scope is the call of the program's with which the cause ends, unless [Game.endCauses] ends it first.
	scope quakec.Scope
}

// journal holds what has happened in the present tick or command.
type journal struct {
	// isQuiet drops all that happens.
	isQuiet bool
	notes   []note
	causes  []cause // outermost first
	run     int
	// effects counts what has happened, but for calls and sounds.
	effects int
	// onlyCalls tells that the latest run has had no other notes than calls and their causes.
	onlyCalls bool
	changes   changes
	// scratch takes the fields of an event that is dropped.
	scratch record.Event
}

// beginRun begins one of the engine's calls, and returns how many notes there are.
func (j *journal) beginRun() int {
	j.run++
	j.onlyCalls = true
	return len(j.notes)
}

// endRun drops the notes of a run that has done nothing but call.
func (j *journal) endRun(notesBefore int) {
	if j.onlyCalls && len(j.notes) > notesBefore {
		j.notes = j.notes[:notesBefore]
		j.causes = slices.DeleteFunc(j.causes, func(c cause) bool { return c.kind == record.EventCall })
		for i := range j.causes {
			if j.causes[i].note >= notesBefore {
				j.causes[i].note = noNote
			}
		}
	}
}

// actor returns the entity in whose name an entity acts. What the game has spawned and given no model, such as a timer
// or a trigger field, acts in the name of its maker.
func (g *Game) actor(e *sim.Entity) *level.Entity {
	if e.Helper {
		return g.makers[e.Ref]
	}
	return e.Source
}

// beginCause makes all that follows an effect of a cause. It returns the argument for [Game.endCauses].
func (g *Game) beginCause(c cause) (causesBefore int) {
	j := &g.journal
	g.dropEndedCauses()
	c.note = noNote
	j.causes = append(j.causes, c)
	return len(j.causes) - 1
}

// endCauses ends a cause, and all that have begun since.
func (g *Game) endCauses(causesBefore int) {
	j := &g.journal
	j.causes = j.causes[:min(causesBefore, len(j.causes))]
}

func (g *Game) dropEndedCauses() {
	j := &g.journal
	for len(j.causes) > 0 && !g.m.IsUnderWay(j.causes[len(j.causes)-1].scope) {
		j.causes = j.causes[:len(j.causes)-1]
	}
}

// addNote adds a note under the present cause, and returns its index. That is noNote if the note is dropped at once.
func (g *Game) addNote(kind record.EventKind, who *level.Entity, s standing) int {
	j := &g.journal
	if kind != record.EventCall && kind != record.EventSound {
		j.effects++
	}
	if j.isQuiet {
		return noNote
	}
	if len(j.notes) >= maxNotes {
		g.m.FailAtLimit("does too much at once: over the limit of %d events in one tick", maxNotes)
		return noNote
	}
	g.dropEndedCauses()
	parent := noNote
	for i := range j.causes {
		c := &j.causes[i]
		if c.note == noNote && c.kind != "" {
			c.note = len(j.notes)
			j.notes = append(j.notes, g.noteOfCause(c, parent))
		}
		parent = max(parent, c.note)
	}
	j.onlyCalls = j.onlyCalls && s == ifRunMatters
	j.notes = append(j.notes, note{event: record.Event{Event: kind}, who: who, standing: s, parent: parent, run: j.run})
	return len(j.notes) - 1
}

func (g *Game) noteOfCause(c *cause, parent int) note {
	n := note{event: record.Event{Event: c.kind}, who: c.who, standing: ifEffects, parent: parent, run: g.journal.run}
	switch c.kind {
	case record.EventThink:
		n.standing = ifEffectsOnOthers
		n.event.Function = g.functionName(c.function)
	case record.EventDelay:
		n.event.Function = g.functionName(c.function)
	default:
		n.event.By = sim.WhoOf(c.by)
	}
	return n
}

// functionName returns the name of a function, or "".
func (g *Game) functionName(function quakec.Word) string {
	if function >= quakec.Word(len(g.Functions)) {
		return ""
	}
	return progs.Plain(g.Functions[function].Name)
}

// eventAt returns the event of a note, for its fields to be filled in at once.
func (j *journal) eventAt(index int) *record.Event {
	if index == noNote {
		return &j.scratch
	}
	return &j.notes[index].event
}

// prove makes a note hold, and returns its event.
func (j *journal) prove(index int) *record.Event {
	if index != noNote {
		j.notes[index].standing = holds
	}
	return j.eventAt(index)
}

// addCause is [Game.addNote] for a note that is the cause of all that the latest call goes on to do.
func (g *Game) addCause(kind record.EventKind, who *level.Entity, s standing) int {
	index := g.addNote(kind, who, s)
	if index != noNote {
		g.journal.causes = append(g.journal.causes, cause{kind: kind, who: who, note: index, scope: g.m.Scope()})
	}
	return index
}

// addChange is [Game.addCause] for a change to an entity that is yet to be proved. If one call changes several
// entities, each change ends the effects of the last entity's.
func (g *Game) addChange(kind record.EventKind, who *level.Entity) int {
	j := &g.journal
	g.dropEndedCauses()
	for len(j.causes) > 0 {
		if last := &j.causes[len(j.causes)-1]; !last.isChange || last.scope != g.m.Scope() || last.who == who {
			break
		}
		j.causes = j.causes[:len(j.causes)-1]
	}
	index := g.addCause(kind, who, unproved)
	if index != noNote {
		j.causes[len(j.causes)-1].isChange = true
	}
	return index
}

// emit notes an event that holds, and returns it for its other fields to be filled in at once.
func (g *Game) emit(kind record.EventKind, who *level.Entity) *record.Event {
	return g.journal.eventAt(g.addNote(kind, who, holds))
}

// emitCause is [Game.emit] for the cause of all that the latest call goes on to do.
func (g *Game) emitCause(kind record.EventKind, who *level.Entity) *record.Event {
	return g.journal.eventAt(g.addCause(kind, who, holds))
}

// settle emits the notes that hold, and empties the journal.
func (g *Game) settle() {
	j := &g.journal
	g.proveChanges()
	j.proveCalls()
	j.proveCauses()
	for i := range j.notes {
		n := &j.notes[i]
		if n.parent != noNote {
			n.depth = j.notes[n.parent].depth
		}
		if n.standing == holds {
			g.w.Record(n.who, &n.event, n.depth)
			n.depth++
		}
	}
	j.notes = j.notes[:0]
	j.causes = j.causes[:0]
}

// proveCalls keeps the calls of the runs that have an event.
func (j *journal) proveCalls() {
	for start, end := 0, 0; start < len(j.notes); start = end {
		matters := false
		for ; end < len(j.notes) && j.notes[end].run == j.notes[start].run; end++ {
			matters = matters || j.notes[end].standing == holds
		}
		for i := start; i < end && matters; i++ {
			if j.notes[i].standing == ifRunMatters {
				j.notes[i].standing = holds
			}
		}
	}
}

// proveCauses keeps the causes that have had effects. Each effect proves at most one cause, which then counts as an
// effect itself.
func (j *journal) proveCauses() {
	for i := len(j.notes) - 1; i >= 0; i-- {
		effect := &j.notes[i]
		for at := effect.parent; at != noNote && effect.standing == holds; at = j.notes[at].parent {
			c := &j.notes[at]
			if c.standing == ifEffects || c.standing == ifEffectsOnOthers && c.who != effect.who {
				c.standing = holds
			}
			if c.standing == holds {
				break
			}
		}
	}
}
