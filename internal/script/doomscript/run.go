package doomscript

import (
	"bytes"

	"mappipe/internal/script/doomscript/code"
)

// overflow is what a division by zero gives.
const overflow = 1e30

// run lets a thread go on until it waits or ends.
func (m *Machine) run(t *thread) {
	t.turn = t.turn + 1
	t.asleep = false
	t.missedWait = false
	// To wake costs about as much as some instructions do, and a loop of wakings must end too.
	const waking = 10
	m.nesting = m.nesting + 1
	m.Steps = m.Steps + waking
	switch {
	case m.nesting > maxNesting:
		m.fail(t, "threads start or signal each other %d deep, and none waits; that is the limit", maxNesting)
	case m.Steps-m.tickStart > maxTickSteps:
		m.fail(t, "threads have run %d instructions in one tick, which is the limit; do they start each other without end?", maxTickSteps)
	}
	for steps, turn := maxSteps, t.turn; m.err == nil && t.turn == turn && !t.asleep; {
		left := m.spin(t, steps)
		m.Steps += int64(steps - left + 1)
		if left <= 0 {
			m.runAway(t)
			break
		}
		steps = left - 1 - m.step(t)
	}
	m.nesting--
}

func (m *Machine) runAway(t *thread) {
	hint := ""
	if t.missedWait {
		hint = "; a wait on an entity that is gone does nothing, so use sys.wait"
	}
	m.fail(t, "the thread has run 5,000,000 instructions without a wait, which is the limit%s", hint)
}

// step does an instruction that [Machine.spin] has left, and returns how many more it counts for.
func (m *Machine) step(t *thread) (spent int) {
	in, r := &m.program.Code[t.pc], t.stack[t.base:]
	switch in.Op {
	case code.CallEvent:
		return m.callEvent(t, in)
	case code.Call:
		m.call(t, m.program.FunctionAt(int(in.J)), in.A)
		return 0
	case code.CallMethod:
		f := m.program.Functions[in.J]
		if body := m.override(f, r[in.A]); body != nil {
			m.call(t, body, in.A)
			return 0
		}
		clear(r[in.A:][:f.Result.Words()])
	case code.Start:
		m.start(t, m.program.Functions[in.J], r[in.A:])
		return 0
	case code.Return, code.ReturnWord:
		m.end(t)
		return 0
	case code.Find:
		r[in.A] = m.host.Find(m.program.Strings[in.J]).word()
	case code.Cast:
		r[in.A] = m.cast(handleIn(r[in.B]), m.program.Objects[in.J]).word()
	case code.GetField:
		clear(r[in.A:][:in.C])
	case code.Divide, code.Remainder, code.Shrink:
		m.divide(t, in, r)
	case code.EqualVectors:
		r[in.A] = code.Truth(*vectorAt(r, in.B) == *vectorAt(r, in.C) == in.When)
	case code.EqualTexts:
		r[in.A] = code.Truth(bytes.Equal(code.TextIn(r[in.B:]).Bytes(), code.TextIn(r[in.C:]).Bytes()) == in.When)
	case code.ConstantText:
		code.TextIn(r[in.A:]).SetString(m.program.Strings[in.J])
	case code.Join:
		joined := *code.TextIn(r[in.B:])
		joined.Append(code.TextIn(r[in.C:]).Bytes())
		*code.TextIn(r[in.A:]) = joined
	default:
		spell(code.TextIn(r[in.A:]), in.Op, r[in.B:])
	}
	t.pc++
	return 0
}

func (m *Machine) divide(t *thread, in *code.Instruction, r []float32) {
	switch by := r[in.C]; {
	case in.Op == code.Shrink && by != 0:
		v := vectorAt(r, in.B)
		*vectorAt(r, in.A) = [3]float32{v[0] / by, v[1] / by, v[2] / by}
		return
	case in.Op == code.Shrink:
		*vectorAt(r, in.A) = [3]float32{overflow, overflow, overflow}
	case in.Op == code.Divide:
		r[in.A] = overflow
	case in.When:
		r[in.A] = 0
	default:
		r[in.A] = r[in.B]
	}
	m.warnOnce(t, "division by zero")
}

// override returns the body that an object's own type picks for a method, or nil for null.
func (m *Machine) override(method *code.Function, self float32) *code.Function {
	if e := m.thing(handleIn(self)); e != nil {
		return e.object.Methods[method.Slot]
	}
	return nil
}

// call enters a function from the present instruction, with its arguments at a place in the frame.
func (m *Machine) call(t *thread, f *code.Function, at uint16) {
	if len(t.frames) == maxCalls-1 {
		m.fail(t, "calls nest deeper than the limit of %d", maxCalls)
	}
	m.grow(t, t.base+int(at)+f.Frame)
	if m.err == nil {
		t.frames = append(t.frames, frame{int32(t.pc + 1), int32(t.base)})
		t.pc = f.Entry
		t.base = t.base + int(at)
	}
}

// start makes a thread, and runs it up to its first wait. Its number takes the place of its arguments.
func (m *Machine) start(maker *thread, f *code.Function, arguments []float32) {
	if f.Object != nil {
		f = m.override(f, arguments[0])
	}
	maker.pc++
	if f == nil {
		arguments[0] = 0
		return
	}
	t := m.newThread(f, f.Name)
	copy(t.stack, arguments[:code.Words(f.Parameters)])
	arguments[0] = t.number
	m.run(t)
}
