// Package quakec is the machine that runs compiled QuakeC. A [progs.Program] and a [Host] go in, and the host calls
// the program's functions. The machine knows nothing of levels: the builtins are the host's.
//
// Memory is 32-bit words with no type: the globals, and a row of fields for each entity. There is no operand stack. An
// entity is its number, a function its index, and a string a handle. The host may keep some fields itself, and the
// machine then has no copy of those; see [Field].
//
// All state is plain data. Clones share the decoded [Code], and each row until one of them writes to it.
package quakec

import (
	"math"
	"slices"
)

// Word is a value of any type but a vector.
type Word uint32

// Vector is three floats.
type Vector [3]Word

// FloatWord returns a float as a word.
func FloatWord(x float32) Word { return Word(math.Float32bits(x)) }

// Float returns the word as a float.
func (w Word) Float() float32 { return math.Float32frombits(uint32(w)) }

// Int cuts a float toward zero. A float that is out of range gives the lowest integer, on every processor.
func (w Word) Int() int32 {
	// The float 2^31, less its sign bit, is the least that is out of range.
	const outOfRange = 0x4f000000 << 1
	if w<<1 < outOfRange {
		return int32(w.Float())
	}
	return math.MinInt32
}

// Truth returns the float 1 or 0.
func Truth(holds bool) Word {
	const one = 0x3f800000
	if holds {
		return one
	}
	return 0
}

// Host is the engine round a machine. Its methods may call the machine in turn.
type Host interface {
	// Load returns a field that the host keeps, and Store sets one that it keeps or watches.
	Load(entity, field int) Word
	Store(entity, field int, value Word)
	// LoadVector and StoreVector do that for three fields, of which at least one is such a field.
	LoadVector(entity, field int) Vector
	StoreVector(entity, field int, value Vector)
	// Builtin runs a function that has no statements. Its parameters are in the globals.
	Builtin(function, parameters int)
	// Entered is told of a call that has just begun, if the function is watched or the call is a use: the program
	// has called the function that is in the use field of self.
	Entered(function int, isUse bool)
}

// Limits bound a run.
type Limits struct {
	// Statements and Depth bound one call from the host.
	Statements int64
	Depth      int
	// Steps bounds the statements and the work of builtins since [Machine.RenewSteps].
	Steps int64
}

// Machine is a running program.
type Machine struct {
	Globals []Word
	Limits  Limits
	// LocksWorld makes it an error to take a pointer into entity 0.
	LocksWorld bool
	// WatchesAll has [Host.Entered] told of every call.
	WatchesAll bool
	// Profile, if set, counts what each function does. Clones do not count.
	Profile []Count

	code *Code
	host Host
	rows []row
	// ownsRows tells that at least one row is not shared.
	ownsRows bool
	strings  runStrings

	// steps counts the statements that have run, and the work of builtins. The run stops once it passes deadline,
	// which is where the first of the limits is reached.
	steps, deadline int64
	// calls counts the calls that have begun.
	calls uint64

	// These fields are empty between the host's calls.
	frames []frame
	saved  []Word // the locals of the functions that are under way, as they were before each call
	fault  *Fault
}

// Count is one function's share of a run.
type Count struct{ Calls, Statements int64 }

// row is the fields of an entity.
type row struct {
	words []Word
	// isOwned tells that no other machine and no other entity has the same words.
	isOwned bool
	// fingerprint caches [Machine.Fingerprint] while the words are shared, and so cannot change. It is 0 until then.
	fingerprint uint64
}

// New returns a machine that has no entity yet.
func New(code *Code, host Host, limits Limits) *Machine {
	return &Machine{Globals: slices.Clone(code.globals), Limits: limits, code: code, host: host}
}

// Clone returns a copy of the machine for another host. It must not be called while the machine runs. The original
// gives up its own rows, so goroutines may clone it at the same time only if it has not run since it was last cloned.
func (m *Machine) Clone(host Host) *Machine {
	if m.ownsRows {
		m.ownsRows = false
		for i := range m.rows {
			m.rows[i].isOwned = false
		}
	}
	c := *m
	c.host = host
	c.Globals = slices.Clone(m.Globals)
	c.rows = slices.Clone(m.rows)
	c.strings.made = slices.Clip(m.strings.made)
	c.Profile = nil
	c.frames = nil
	c.saved = nil
	return &c
}

// RenewSteps starts the count toward the limit of Steps again.
func (m *Machine) RenewSteps() { m.steps = 0 }

// Charge counts other work than that of statements toward the limit of Steps.
func (m *Machine) Charge(steps int) {
	m.steps += int64(steps)
	m.deadline = min(m.deadline+int64(steps), m.Limits.Steps)
}

// Vector returns three of the globals.
func (m *Machine) Vector(global int) Vector { return Vector(m.Globals[global:]) }

// SetVector sets three of the globals.
func (m *Machine) SetVector(global int, value Vector) { *(*Vector)(m.Globals[global:]) = value }
