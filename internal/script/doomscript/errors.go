package doomscript

import (
	"errors"
	"fmt"

	"mappipe/internal/base/diag"
)

// errorAt returns an error at the position of a thread's current instruction.
func (m *Machine) errorAt(t *thread, format string, args ...any) *diag.Error {
	return m.program.Files.Errorf(m.program.Positions[t.pc], format, args...)
}

func (m *Machine) fail(t *thread, format string, args ...any) {
	if m.err == nil {
		m.failWith(t, m.errorAt(t, format, args...))
	}
}

// failWith ends the run with an error. An error that has a position gets the thread's stack trace as its notes.
func (m *Machine) failWith(t *thread, err error) {
	if m.err != nil {
		return
	}
	if fault, placed := errors.AsType[*diag.Error](err); placed {
		fault.Notes = m.stackTrace(t)
	}
	m.err = err
}

// warnOnce reports a warning at a thread's current instruction, unless that instruction has already given one.
func (m *Machine) warnOnce(t *thread, format string, args ...any) {
	if !m.warned[t.pc] {
		m.warned[t.pc] = true
		m.host.Warn(m.errorAt(t, format, args...))
	}
}

// stackTrace lists a thread's calls, innermost first. Consecutive calls from one place share a line, with a count.
func (m *Machine) stackTrace(t *thread) (lines []string) {
	pcs := []int{t.pc}
	for i := len(t.frames) - 1; i >= 0; i-- {
		pcs = append(pcs, int(t.frames[i].pc)-1)
	}
	for i := 0; i < len(pcs); {
		pc, times := pcs[i], 0
		for ; i < len(pcs) && pcs[i] == pc; i++ {
			times++
		}
		pos := m.program.Files.Line(m.program.Positions[pc])
		line := fmt.Sprintf("in %s, at %s", m.program.FunctionAt(pc).Name, pos.Brief())
		if times > 1 {
			line += fmt.Sprintf(", %d times", times)
		}
		lines = append(lines, line)
	}
	seconds := float64(m.host.CurrentTick()) / m.frameRate
	return append(lines, fmt.Sprintf("in the thread %s, at t=%.3f", diag.Quote(t.name), seconds))
}
