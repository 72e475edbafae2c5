package quakec

import "mappipe/internal/script/quakec/progs"

// stateInterval is the time between the frames of an animation, in seconds.
const stateInterval = 0.1

// run is the interpreter. It runs from a statement until the latest call has returned to the host, or a fault stops it.
//
// Statements are counted a stretch at a time: start is where the present stretch of them began. The limit is tested at
// each jump and call, one of which any loop has. Each product is rounded by itself, so that no processor fuses it with
// a sum.
func (m *Machine) run(pc int32) {
	code, g := m.code.instructions, m.Globals
	start := pc
	for {
		in := &code[pc]
		pc++
		var result Word
		switch in.op {
		case opCopy:
			result = g[in.a]
		case opAdd:
			result = FloatWord(g[in.a].Float() + g[in.b].Float())
		case opSubtract:
			result = FloatWord(g[in.a].Float() - g[in.b].Float())
		case opMultiply:
			result = FloatWord(g[in.a].Float() * g[in.b].Float())
		case opDivide:
			result = FloatWord(g[in.a].Float() / g[in.b].Float())
		case opDot:
			a, b := vectorAt(g, in.a), vectorAt(g, in.b)
			result = FloatWord(float32(a[0].Float()*b[0].Float()) + float32(a[1].Float()*b[1].Float()) +
				float32(a[2].Float()*b[2].Float()))
		case opBitAnd:
			result = FloatWord(float32(g[in.a].Int() & g[in.b].Int()))
		case opBitOr:
			result = FloatWord(float32(g[in.a].Int() | g[in.b].Int()))
		case opAnd:
			result = Truth(!isZero(g[in.a]) && !isZero(g[in.b]))
		case opOr:
			result = Truth(!isZero(g[in.a] | g[in.b]))
		case opLess:
			result = Truth(g[in.a].Float() < g[in.b].Float())
		case opLessOrEqual:
			result = Truth(g[in.a].Float() <= g[in.b].Float())
		case opEqual:
			result = Truth(g[in.a].Float() == g[in.b].Float())
		case opUnequal:
			result = Truth(g[in.a].Float() != g[in.b].Float())
		case opEqualWords:
			result = Truth(g[in.a] == g[in.b])
		case opUnequalWords:
			result = Truth(g[in.a] != g[in.b])
		case opEqualVectors:
			result = Truth(vectorAt(g, in.a).equals(vectorAt(g, in.b)))
		case opUnequalVectors:
			result = Truth(!vectorAt(g, in.a).equals(vectorAt(g, in.b)))
		case opEqualStrings:
			result = Truth(g[in.a] == g[in.b] || m.sameText(g[in.a], g[in.b]))
		case opUnequalStrings:
			result = Truth(g[in.a] != g[in.b] && !m.sameText(g[in.a], g[in.b]))
		case opNot:
			result = Truth(isZero(g[in.a]))
		case opNotWord:
			result = Truth(g[in.a] == 0)
		case opNotVector:
			a := vectorAt(g, in.a)
			result = Truth(isZero(a[0] | a[1] | a[2]))
		case opNotString:
			result = Truth(g[in.a] == 0 || m.Text(g[in.a]) == "")
		case opAddress:
			entity, field := g[in.a], g[in.b]
			if !m.has(entity, field) || entity == 0 && m.LocksWorld {
				m.failToReach(entity, field)
				return
			}
			result = entity<<pointerShift | field
		case opLoad:
			entity, field := g[in.a], g[in.b]
			if !m.has(entity, field) {
				m.failToReach(entity, field)
				return
			}
			result = m.Field(int(entity), int(field))
		case opLoadOwn:
			entity := g[in.a]
			if uint(entity) >= uint(len(m.rows)) {
				m.failToReach(entity, 0)
				return
			}
			result = m.rows[entity].words[in.b]
		case opLoadHosted:
			entity := g[in.a]
			if uint(entity) >= uint(len(m.rows)) {
				m.failToReach(entity, 0)
				return
			}
			result = m.host.Load(int(entity), int(in.b))

		case opCopyVector:
			*vectorAt(g, in.c) = *vectorAt(g, in.a)
			continue
		case opAddVectors:
			a, b, c := vectorAt(g, in.a), vectorAt(g, in.b), vectorAt(g, in.c)
			c[0] = FloatWord(a[0].Float() + b[0].Float())
			c[1] = FloatWord(a[1].Float() + b[1].Float())
			c[2] = FloatWord(a[2].Float() + b[2].Float())
			continue
		case opSubtractVectors:
			a, b, c := vectorAt(g, in.a), vectorAt(g, in.b), vectorAt(g, in.c)
			c[0] = FloatWord(a[0].Float() - b[0].Float())
			c[1] = FloatWord(a[1].Float() - b[1].Float())
			c[2] = FloatWord(a[2].Float() - b[2].Float())
			continue
		case opScale:
			// The factor is read again for each part, as in the engine, though it may be a part of the result.
			b, c := vectorAt(g, in.b), vectorAt(g, in.c)
			c[0] = FloatWord(g[in.a].Float() * b[0].Float())
			c[1] = FloatWord(g[in.a].Float() * b[1].Float())
			c[2] = FloatWord(g[in.a].Float() * b[2].Float())
			continue
		case opLoadVector:
			if !m.loadVector(g[in.a], g[in.b], vectorAt(g, in.c)) {
				return
			}
			continue
		case opStore:
			entity, field := splitPointer(g[in.b])
			if !m.has(entity, field) {
				m.failToReach(entity, field)
				return
			}
			m.SetField(int(entity), int(field), g[in.a])
			continue
		case opStoreVector:
			if !m.storeVector(g[in.b], vectorAt(g, in.a)) {
				return
			}
			continue
		case opState:
			if !m.setState(g[in.a], g[in.b]) {
				return
			}
			continue

		case opJump:
			if !m.count(pc - start) {
				return
			}
			pc = in.target
			start = pc
			continue
		case opCall:
			if !m.count(pc - start) {
				return
			}
			pc = m.call(g[in.a], int(in.b), pc)
			start = pc
			if m.fault != nil {
				return
			}
			continue
		case opReturn:
			*vectorAt(g, progs.GlobalReturn) = *vectorAt(g, in.a)
			if !m.count(pc - start) {
				return
			}
			pc = m.leave()
			start = pc
			if pc == toHost {
				return
			}
			continue
		default:
			m.failToRun(pc - 1)
			return
		}

		g[in.c] = result
		switch {
		case in.branch == noBranch:
		case (result != 0) != (in.branch == branchIfSet):
			pc = in.next
		case m.count(in.next - start):
			pc = in.target
			start = pc
		default:
			return
		}
	}
}

// count adds some statements of the latest call to the run, and reports whether the run may go on.
func (m *Machine) count(statements int32) bool {
	m.steps += int64(statements)
	return m.steps <= m.deadline && m.Profile == nil && m.fault == nil || m.countSlowly(statements)
}

func (m *Machine) countSlowly(statements int32) bool {
	if m.Profile != nil {
		m.Profile[m.frames[len(m.frames)-1].function].Statements += int64(statements)
	}
	if m.steps > m.deadline {
		m.failAtDeadline()
	}
	return m.fault == nil
}

func (m *Machine) failToRun(at int32) {
	if statements := m.code.program.Statements; int(at) < len(statements) {
		m.Fail("has the opcode %d in statement %d, which only other engines, such as FTE, have", statements[at].Op, at)
	} else {
		m.Fail("runs past its last statement")
	}
}

func vectorAt(globals []Word, at uint16) *Vector {
	return (*Vector)(globals[at : int(at)+len(Vector{})])
}

// isZero reports whether a word is the float 0 or -0.
func isZero(w Word) bool { return w<<1 == 0 }

func (v *Vector) equals(other *Vector) bool {
	return v[0].Float() == other[0].Float() && v[1].Float() == other[1].Float() && v[2].Float() == other[2].Float()
}

func splitPointer(pointer Word) (entity, field Word) {
	return pointer >> pointerShift, pointer & (1<<pointerShift - 1)
}

// has reports whether there is such an entity, and such a field.
func (m *Machine) has(entity, field Word) bool {
	return uint(entity) < uint(len(m.rows)) && uint(field) < uint(len(m.code.access))
}

// hasVector is [Machine.has] for three fields. It stops the run if they are not there.
func (m *Machine) hasVector(entity, field Word) bool {
	last := max(field, field+2)
	if !m.has(entity, last) {
		m.failToReach(entity, last)
		return false
	}
	return true
}

func (m *Machine) loadVector(entity, field Word, to *Vector) (ok bool) {
	switch {
	case !m.hasVector(entity, field):
		return false
	case entity < m.code.access[field].loadVector:
		*to = m.host.LoadVector(int(entity), int(field))
	default:
		*to = Vector(m.rows[entity].words[field:])
	}
	return true
}

func (m *Machine) storeVector(pointer Word, from *Vector) (ok bool) {
	switch entity, field := splitPointer(pointer); {
	case !m.hasVector(entity, field):
		return false
	case entity < m.code.access[field].storeVector:
		m.host.StoreVector(int(entity), int(field), *from)
	default:
		r := &m.rows[entity]
		if !r.isOwned {
			m.own(r)
		}
		*(*Vector)(r.words[field:]) = *from
	}
	return true
}

// setState shows a frame of self's animation, and has the next function run a tenth of a second later.
func (m *Machine) setState(frame, think Word) (ok bool) {
	self := m.Globals[progs.GlobalSelf]
	if !m.has(self, 0) {
		m.failToReach(self, 0)
		return false
	}
	due := float64(m.Globals[progs.GlobalTime].Float()) + stateInterval
	m.SetField(int(self), progs.FieldNextThink, FloatWord(float32(due)))
	m.SetField(int(self), progs.FieldFrame, frame)
	m.SetField(int(self), progs.FieldThink, think)
	return true
}
