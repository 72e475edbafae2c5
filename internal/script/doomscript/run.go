package doomscript

import (
	"bytes"

	"mappipe/internal/script/doomscript/code"
)

// divideByZeroResult is what a division by zero gives.
const divideByZeroResult = 1e30

// run executes a thread until it waits or ends.
func (m *Machine) run(t *thread) {
	t.generation++
	t.asleep = false
	t.waitedOnNull = false
	// Waking a thread is charged as some instructions, so that a loop of wakeups also reaches the limit.
	const wakeCost = 10
	m.nesting++
	m.Steps += wakeCost
	switch {
	case m.nesting > maxNesting:
		m.fail(t, "threads start or signal each other %d deep, and none waits; that is the limit", maxNesting)
	case m.Steps-m.tickStart > maxTickSteps:
		const format = "threads have run %d instructions in one tick, which is the limit; " +
			"do they start each other without end?"
		m.fail(t, format, maxTickSteps)
	}
	for steps, generation := maxSteps, t.generation; m.err == nil && t.generation == generation && !t.asleep; {
		left := m.interpret(t, steps)
		m.Steps += int64(steps - left + 1)
		if left <= 0 {
			m.failRunaway(t)
			break
		}
		steps = left - 1 - m.slowStep(t)
	}
	m.nesting--
}

func (m *Machine) failRunaway(t *thread) {
	hint := ""
	if t.waitedOnNull {
		hint = "; a wait on an entity that is gone does nothing, so use sys.wait"
	}
	m.fail(t, "the thread has run 5,000,000 instructions without a wait, which is the limit%s", hint)
}

// slowStep executes an instruction that [Machine.interpret] has stopped at. It returns the number of extra steps
// that the instruction is charged.
func (m *Machine) slowStep(t *thread) (extraSteps int) {
	in := &m.program.Code[t.pc]
	r := t.stack[t.base:]
	switch in.Op {
	case code.CallEvent:
		return m.callEvent(t, in)
	case code.Call:
		m.call(t, m.program.FunctionAt(int(in.J)), in.A)
		return 0
	case code.CallMethod:
		f := m.program.Functions[in.J]
		if body := m.resolveMethod(f, r[in.A]); body != nil {
			m.call(t, body, in.A)
			return 0
		}
		clear(r[in.A:][:f.Result.Words()])
	case code.StartThread:
		m.startThread(t, m.program.Functions[in.J], r[in.A:])
		return 0
	case code.Return, code.ReturnWord:
		m.endThread(t)
		return 0
	case code.FindEntity:
		r[in.A] = m.host.Find(m.program.Strings[in.J]).word()
	case code.Cast:
		r[in.A] = m.cast(wordToHandle(r[in.B]), m.program.Objects[in.J]).word()
	case code.GetField:
		clear(r[in.A:][:in.C])
	case code.Divide, code.Remainder, code.DivideVector:
		m.divide(t, in, r)
	case code.EqualVectors:
		r[in.A] = code.FromBool(*vectorAt(r, in.B) == *vectorAt(r, in.C) == in.When)
	case code.EqualStrings:
		r[in.A] = code.FromBool(bytes.Equal(code.StringAt(r[in.B:]).Bytes(), code.StringAt(r[in.C:]).Bytes()) == in.When)
	case code.ConstantString:
		code.StringAt(r[in.A:]).SetString(m.program.Strings[in.J])
	case code.Concat:
		joined := *code.StringAt(r[in.B:])
		joined.Append(code.StringAt(r[in.C:]).Bytes())
		*code.StringAt(r[in.A:]) = joined
	default:
		formatValue(code.StringAt(r[in.A:]), in.Op, r[in.B:])
	}
	t.pc++
	return 0
}

func (m *Machine) divide(t *thread, in *code.Instruction, r []float32) {
	switch by := r[in.C]; {
	case in.Op == code.DivideVector && by != 0:
		v := vectorAt(r, in.B)
		*vectorAt(r, in.A) = [3]float32{v[0] / by, v[1] / by, v[2] / by}
		return
	case in.Op == code.DivideVector:
		*vectorAt(r, in.A) = [3]float32{divideByZeroResult, divideByZeroResult, divideByZeroResult}
	case in.Op == code.Divide:
		r[in.A] = divideByZeroResult
	case in.When:
		r[in.A] = 0
	default:
		r[in.A] = r[in.B]
	}
	m.warnOnce(t, "division by zero")
}

// resolveMethod returns the override of a method that self's own type selects, or nil if self is null.
func (m *Machine) resolveMethod(method *code.Function, self float32) *code.Function {
	if e := m.entity(wordToHandle(self)); e != nil {
		return e.object.VTable[method.Slot]
	}
	return nil
}

// call enters a function from the current instruction. The arguments start at an offset in the caller's frame.
func (m *Machine) call(t *thread, f *code.Function, at uint16) {
	if len(t.frames) == maxCallDepth-1 {
		m.fail(t, "calls nest deeper than the limit of %d", maxCallDepth)
	}
	m.growStack(t, t.base+int(at)+f.FrameSize)
	if m.err == nil {
		t.frames = append(t.frames, frame{int32(t.pc + 1), int32(t.base)})
		t.pc = f.Entry
		t.base += int(at)
	}
}

// startThread creates a thread and runs it up to its first wait. The thread's number replaces the first argument.
func (m *Machine) startThread(parent *thread, f *code.Function, arguments []float32) {
	if f.Object != nil {
		f = m.resolveMethod(f, arguments[0])
	}
	parent.pc++
	if f == nil {
		arguments[0] = 0
		return
	}
	t := m.newThread(f, f.Name)
	copy(t.stack, arguments[:code.Words(f.Parameters)])
	arguments[0] = t.number
	m.run(t)
}
