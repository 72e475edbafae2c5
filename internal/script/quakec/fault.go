package quakec

import (
	"fmt"

	"mappipe/internal/script/quakec/progs"
)

// Fault is what has stopped a run.
type Fault struct {
	// What completes a sentence that begins with the program, as in "calls a null function".
	What string
	// Stack lists the calls that were under way, the innermost first.
	Stack []string
	// Self is the global self at that time, and may be no entity.
	Self Word
	// IsLimit tells that the run has passed a limit, and may have done nothing else wrong.
	IsLimit bool
}

// Fail stops the run, unless it has stopped already. The text is a fault's What.
func (m *Machine) Fail(format string, args ...any) {
	if m.fault == nil {
		m.fault = &Fault{What: fmt.Sprintf(format, args...), Stack: m.Stack(), Self: m.Globals[progs.GlobalSelf]}
	}
}

// FailAtLimit is [Machine.Fail] for a run that has passed a limit.
func (m *Machine) FailAtLimit(format string, args ...any) {
	if m.fault == nil {
		m.Fail(format, args...)
		m.fault.IsLimit = true
	}
}

// HasFailed reports whether the run has stopped.
func (m *Machine) HasFailed() bool { return m.fault != nil }

// TakeFault returns what has stopped the run, or nil, and lets the machine be called again.
func (m *Machine) TakeFault() *Fault {
	fault := m.fault
	m.fault = nil
	return fault
}

// Stack lists the calls that are under way, the innermost first. Calls that repeat share their lines.
func (m *Machine) Stack() (lines []string) {
	const longestCycle = 8
	titles := make([]string, len(m.frames))
	for i, frame := range m.frames {
		titles[len(titles)-1-i] = "in " + m.code.program.Functions[frame.function].Title()
	}
	for len(titles) > 0 {
		length, rounds := 1, 1
		for try := 1; try <= longestCycle && rounds == 1; try++ {
			if count := countRounds(titles, try); count > 2 {
				length = try
				rounds = count
			}
		}
		lines = append(lines, titles[:length]...)
		if rounds > 1 {
			lines = append(lines, fmt.Sprintf("and so on, %d times in all", rounds))
		}
		titles = titles[length*rounds:]
	}
	return lines
}

// countRounds returns how many times the first few of some titles come, one round after another.
func countRounds(titles []string, length int) int {
	same := length
	for same < len(titles) && titles[same] == titles[same-length] {
		same++
	}
	return same / length
}

func (m *Machine) failToCall(function Word) {
	if function == 0 {
		m.Fail("calls a null function")
	} else {
		m.Fail("calls function %d, and there are %d", function, len(m.code.functions))
	}
}

func (m *Machine) failAtDepth() {
	if len(m.saved) > maxSavedWords {
		m.FailAtLimit("has over the limit of %d words of locals in use", maxSavedWords)
	} else {
		m.FailAtLimit("overflows its stack: over the limit of %d calls are under way", m.Limits.Depth)
	}
}

func (m *Machine) failAtDeadline() {
	if m.steps > m.Limits.Steps {
		m.FailAtLimit("does too much at once: over the limit of %d steps without time passing", m.Limits.Steps)
	} else {
		m.FailAtLimit("is in a runaway loop: over the limit of %d statements in one call", m.Limits.Statements)
	}
}

// failToReach stops a run that has used an entity or a field that does not exist.
func (m *Machine) failToReach(entity, field Word) {
	switch {
	case entity >= Word(len(m.rows)):
		m.Fail("uses entity %d, and there are %d", entity, len(m.rows))
	case field >= Word(len(m.code.access)) || entity != 0 || !m.LocksWorld:
		m.Fail("uses field %d, and an entity has %d words", field, len(m.code.access))
	default:
		m.Fail("assigns to the world's field %s", m.fieldName(int(field)))
	}
}

func (m *Machine) fieldName(offset int) string {
	for _, def := range m.code.program.FieldDefs {
		if def.Offset == offset && def.Name != "" {
			return progs.Plain(def.Name)
		}
	}
	return fmt.Sprint(offset)
}
