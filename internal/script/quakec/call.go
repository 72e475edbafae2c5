package quakec

import "mappipe/internal/script/quakec/progs"

// maxSavedWords bounds the locals of all the calls that are under way.
const maxSavedWords = 1 << 16

// frame is a call that is under way.
type frame struct {
	function int32
	// returnTo is the caller's next statement, or toHost.
	returnTo int32
	serial   uint64
}

const toHost = -1

// Call runs a function to its end. Its parameters, and then its result, are in the globals.
//
// A builtin may call the machine in turn. A fault ends all the calls that are under way, and only the outermost Call
// returns it. The machine can then be called again.
func (m *Machine) Call(function Word) *Fault {
	depth := len(m.frames)
	if depth == 0 {
		m.deadline = min(m.steps+m.Limits.Statements, m.Limits.Steps)
	}
	// Builtins can call each other through the host, with no statement between them.
	m.Charge(1)
	if m.steps > m.deadline {
		m.failAtDeadline()
	}
	if m.fault == nil {
		if first := m.call(function, 0, toHost); first != toHost && m.fault == nil {
			m.run(first)
		}
	}
	for len(m.frames) > depth {
		m.leave()
	}
	if depth > 0 {
		return nil
	}
	return m.TakeFault()
}

// call begins a call, and returns the statement with which the run goes on. A builtin has ended by then.
func (m *Machine) call(number Word, parameters int, returnTo int32) (next int32) {
	functions := m.code.functions
	if number == 0 || number >= Word(len(functions)) {
		m.failToCall(number)
		return returnTo
	}
	f := &functions[number]
	// The deepest function may still call a builtin.
	if len(m.frames) > m.Limits.Depth || len(m.frames) == m.Limits.Depth && f.first > 0 || len(m.saved) > maxSavedWords {
		m.failAtDepth()
		return returnTo
	}
	m.calls++
	m.frames = append(m.frames, frame{function: int32(number), returnTo: returnTo, serial: m.calls})
	if m.Profile != nil {
		m.Profile[number].Calls++
	}
	if f.first <= 0 {
		if m.WatchesAll {
			m.host.Entered(int(number), false)
		}
		m.host.Builtin(int(number), parameters)
		m.frames = m.frames[:len(m.frames)-1]
		return returnTo
	}
	const wordsPerStep = 16
	m.Charge(int(f.localWords / wordsPerStep))
	locals := m.Globals[f.locals:]
	m.saved = append(m.saved, locals[:f.localWords]...)
	for i, from := range f.parameters {
		locals[i] = m.Globals[from]
	}
	if isUse := returnTo != toHost && m.isUseOfSelf(number); isUse || f.isWatched || m.WatchesAll {
		m.host.Entered(int(number), isUse)
	}
	return f.first
}

// isUseOfSelf reports whether a function is in the use field of the entity that is self.
func (m *Machine) isUseOfSelf(function Word) bool {
	self := m.Globals[progs.GlobalSelf]
	return self < Word(len(m.rows)) && m.rows[self].words[progs.FieldUse] == function
}

// leave ends the latest call, and returns its frame's returnTo.
func (m *Machine) leave() (next int32) {
	top := m.frames[len(m.frames)-1]
	m.frames = m.frames[:len(m.frames)-1]
	if f := &m.code.functions[top.function]; f.localWords > 0 {
		kept := len(m.saved) - int(f.localWords)
		copy(m.Globals[f.locals:], m.saved[kept:])
		m.saved = m.saved[:kept]
	}
	return top.returnTo
}

// Scope stands for one call, for as long as that is under way. The zero Scope lasts for ever.
type Scope struct {
	depth  int
	serial uint64
}

// Scope returns the scope of the latest call.
func (m *Machine) Scope() Scope {
	if len(m.frames) == 0 {
		return Scope{}
	}
	return Scope{len(m.frames), m.frames[len(m.frames)-1].serial}
}

// IsUnderWay reports whether the call of a scope has yet to end.
func (m *Machine) IsUnderWay(s Scope) bool {
	return s.depth == 0 || s.depth <= len(m.frames) && m.frames[s.depth-1].serial == s.serial
}

// IsRunning reports whether any call is under way.
func (m *Machine) IsRunning() bool { return len(m.frames) > 0 }

// Caller returns the latest function under way that is no builtin, or function 0.
func (m *Machine) Caller() *progs.Function {
	functions := m.code.program.Functions
	for i := len(m.frames) - 1; i >= 0; i-- {
		if f := &functions[m.frames[i].function]; !f.IsBuiltin() {
			return f
		}
	}
	return &functions[0]
}
