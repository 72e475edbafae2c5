package doomscript

import (
	"errors"
	"fmt"

	"mappipe/internal/base/diag"
)

// errorAt returns an error at a thread's present instruction.
func (m *Machine) errorAt(t *thread, format string, args ...any) *diag.Error {
	return m.program.Files.Errorf(m.program.Positions[t.pc], format, args...)
}

func (m *Machine) fail(t *thread, format string, args ...any) {
	if m.err == nil {
		m.failWith(t, m.errorAt(t, format, args...))
	}
}

// failWith ends the run with an error, and shows where a thread was at the time.
func (m *Machine) failWith(t *thread, err error) {
	if m.err != nil {
		return
	}
	if fault, placed := errors.AsType[*diag.Error](err); placed {
		fault.Notes = m.stackTrace(t)
	}
	m.err = err
}

// warnOnce warns the first time that an instruction gives cause.
func (m *Machine) warnOnce(t *thread, format string, args ...any) {
	if !m.warned[t.pc] {
		m.warned[t.pc] = true
		m.host.Warn(m.errorAt(t, format, args...))
	}
}

// stackTrace lists a thread's calls from the innermost out. Those that repeat are counted.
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
		line := fmt.Sprintf("in %s, at %s", m.program.FunctionAt(pc).Name, m.program.Files.Line(m.program.Positions[pc]).Brief())
		if times > 1 {
			line += fmt.Sprintf(", %d times", times)
		}
		lines = append(lines, line)
	}
	return append(lines, fmt.Sprintf("in the thread %s, at t=%.3f", diag.Quote(t.name), float64(m.host.CurrentTick())/m.frameRate))
}
