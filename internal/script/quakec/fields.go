package quakec

import "math"

// MaxEntities is the most entities that a machine holds. A pointer has the entity above pointerShift, and the field
// below.
const (
	MaxEntities  = 32000
	pointerShift = 16
)

// Field says that the host takes care of some words of an entity.
type Field struct {
	Offset, Words int
	// IsWatched leaves the words with the machine. The host is only asked to store them, by [Machine.SetOwnField].
	IsWatched bool
	// Entities limits all that to so many of the first entities, unless it is 0.
	Entities int
}

// access tells, for one offset, below which entity a load or a store of a word or a vector is the host's.
type access struct{ load, store, loadVector, storeVector Word }

// accessTable returns the access of each offset in an entity.
func accessTable(entityWords int, fields []Field) []access {
	table := make([]access, entityWords)
	for _, f := range fields {
		below := Word(math.MaxUint32)
		if f.Entities > 0 {
			below = Word(f.Entities)
		}
		for offset := f.Offset; offset < f.Offset+f.Words; offset++ {
			table[offset].store = below
			if !f.IsWatched {
				table[offset].load = below
			}
		}
	}
	for offset := range table {
		for _, word := range table[offset:min(offset+len(Vector{}), entityWords)] {
			table[offset].loadVector = max(table[offset].loadVector, word.load)
			table[offset].storeVector = max(table[offset].storeVector, word.store)
		}
	}
	return table
}

// Entities returns the number of entities, free ones included.
func (m *Machine) Entities() int { return len(m.rows) }

// Clear zeroes an entity's own fields, and adds the entity if it is new.
func (m *Machine) Clear(entity int) {
	for len(m.rows) <= entity {
		m.rows = append(m.rows, row{words: m.code.blankRow})
	}
	if r := &m.rows[entity]; r.isOwned {
		clear(r.words)
	} else {
		*r = row{words: m.code.blankRow}
	}
}

// Field returns a field, whoever keeps it.
func (m *Machine) Field(entity, field int) Word {
	if Word(entity) < m.code.access[field].load {
		return m.host.Load(entity, field)
	}
	return m.rows[entity].words[field]
}

// SetField sets a field as a statement would.
func (m *Machine) SetField(entity, field int, value Word) {
	if Word(entity) < m.code.access[field].store {
		m.host.Store(entity, field, value)
	} else {
		m.SetOwnField(entity, field, value)
	}
}

// FieldVector returns three fields, whoever keeps them.
func (m *Machine) FieldVector(entity, field int) Vector {
	return Vector{m.Field(entity, field), m.Field(entity, field+1), m.Field(entity, field+2)}
}

// SetFieldVector sets three fields, one after another.
func (m *Machine) SetFieldVector(entity, field int, value Vector) {
	for k, word := range value {
		m.SetField(entity, field+k, word)
	}
}

// OwnField returns a field that the machine keeps.
func (m *Machine) OwnField(entity, field int) Word { return m.rows[entity].words[field] }

// SetOwnField sets a field that the machine keeps, without telling the host.
func (m *Machine) SetOwnField(entity, field int, value Word) {
	r := &m.rows[entity]
	if !r.isOwned {
		if r.words[field] == value {
			return
		}
		m.own(r)
	}
	r.words[field] = value
}

// own gives a row words that nothing else has.
func (m *Machine) own(r *row) {
	r.words = append(make([]Word, 0, len(r.words)), r.words...)
	r.isOwned = true
	r.fingerprint = 0
	m.ownsRows = true
}
