package quakec

import "mappipe/internal/script/quakec/progs"

// temporaryStrings is how many results of builtins such as ftos are kept.
const temporaryStrings = 16

// bytesPerStep is how much text can be compared in the time of a statement.
const bytesPerStep = 64

// runStrings holds the strings that are not the program's. The handles of the program's strings are their offsets.
// The handles of the temporary strings follow those, and then the handles of the made strings.
type runStrings struct {
	temporary [temporaryStrings]string
	next      int      // the temporary string that is replaced next
	made      []string // only added to
}

// lengthsOf returns the length of the string at each offset.
func lengthsOf(strings string) []uint16 {
	lengths := make([]uint16, len(strings))
	for i := len(strings) - 2; i >= 0; i-- {
		if strings[i] != 0 {
			lengths[i] = lengths[i+1] + 1
		}
	}
	return lengths
}

// Lookup returns the string of a handle, and whether there is one.
func (m *Machine) Lookup(handle Word) (text string, ok bool) {
	lengths := m.code.lengths
	if handle < Word(len(lengths)) {
		return m.code.program.Strings[handle:][:lengths[handle]], true
	}
	switch i := handle - Word(len(lengths)); {
	case i < temporaryStrings:
		return m.strings.temporary[i], true
	case i-temporaryStrings < Word(len(m.strings.made)):
		return m.strings.made[i-temporaryStrings], true
	}
	return "", false
}

// Text returns the string of a handle. If there is none, the run stops.
func (m *Machine) Text(handle Word) string {
	text, ok := m.Lookup(handle)
	if !ok {
		m.Fail("uses a string that does not exist (%#x)", uint32(handle))
	}
	return text
}

// NewString returns a handle that stands for a text from now on. Even that of the empty text is not 0.
func (m *Machine) NewString(text string) Word {
	m.strings.made = append(m.strings.made, text[:min(len(text), progs.MaxTextBytes)])
	return Word(len(m.code.lengths) + temporaryStrings + len(m.strings.made) - 1)
}

// TemporaryString returns a handle that stands for a text until 16 more have been asked for.
func (m *Machine) TemporaryString(text string) Word {
	s := &m.strings
	s.next = (s.next + 1) % temporaryStrings
	s.temporary[s.next] = text
	return Word(len(m.code.lengths) + s.next)
}

// sameText reports whether two handles stand for the same text.
func (m *Machine) sameText(a, b Word) bool {
	if lengths := m.code.lengths; a < Word(len(lengths)) && b < Word(len(lengths)) && lengths[a] != lengths[b] {
		return false
	}
	text := m.Text(a)
	m.Charge(len(text) / bytesPerStep)
	return text == m.Text(b)
}

// FindText returns the first entity after another whose field holds a text, or 0. The field is one that the machine
// keeps. A word that is no string matches nothing.
func (m *Machine) FindText(after, field int, text string) int {
	const entitiesPerStep = 2
	found := 0
	scanned := 0
	for entity := after + 1; entity < len(m.rows) && found == 0; entity++ {
		scanned++
		handle := m.rows[entity].words[field]
		if handle == 0 && text != "" {
			continue
		}
		if held, ok := m.Lookup(handle); ok && held == text {
			found = entity
		}
	}
	m.Charge(scanned/entitiesPerStep + scanned*(len(text)/bytesPerStep))
	return found
}
