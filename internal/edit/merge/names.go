package merge

import (
	"fmt"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/diff"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file finds what two edits do to each other's wiring, although they touch different entities.

// naming is a name in one version, with the entities that bear it or refer to it.
type naming struct {
	bearers map[*entity]bool
	// users holds the bearers and the entities that refer to the name.
	users        map[*entity]bool
	isReferredTo bool
}

// nameTable holds a version's names, in the form in which the game compares them.
type nameTable map[string]*naming

func (t nameTable) isBorne(name string) bool { return t[name] != nil && len(t[name].bearers) > 0 }

func (t nameTable) isUsedBy(name string, e *entity) bool { return t[name] != nil && t[name].users[e] }

// eachName visits the names that an entity bears or refers to.
func (m *merger) eachName(e *level.Entity, visit func(name string, ref classes.NameRef)) {
	for ref := range m.rules.NameRefs(e) {
		if ref.Role == classes.Defines || ref.Role == classes.Refers {
			visit(m.rules.Profile.FoldName(ref.Name), ref)
		}
	}
}

func (m *merger) readNames() [3]nameTable {
	return bySide(func(s side) nameTable {
		names := nameTable{}
		for _, version := range m.versions[s].Entities {
			e := m.entities.of(s, version)
			m.eachName(version.Entity, func(name string, ref classes.NameRef) {
				if names[name] == nil {
					names[name] = &naming{bearers: map[*entity]bool{}, users: map[*entity]bool{}}
				}
				names[name].users[e] = true
				if ref.Role == classes.Defines {
					names[name].bearers[e] = true
				} else {
					names[name].isReferredTo = true
				}
			})
		}
		return names
	})
}

// findNameClashes finds the names that both sides have newly given to different things. All of their machine clashes:
// the bearers of the name, and what they have wired to it.
func (m *merger) findNameClashes(names [3]nameTable) {
	isContested := map[string]bool{}
	for name, our := range names[ours] {
		isContested[name] = names[ours].isBorne(name) && names[theirs].isBorne(name) && !names[base].isBorne(name)
		for e := range our.bearers {
			isContested[name] = isContested[name] && !names[theirs][name].bearers[e]
		}
	}
	for _, version := range m.versions[theirs].Entities {
		e := m.entities.of(theirs, version)
		isListed := map[string]bool{}
		m.eachName(version.Entity, func(name string, ref classes.NameRef) {
			isNewUse := !names[base].isUsedBy(name, e) && !names[ours].isUsedBy(name, e)
			if !isContested[name] || isListed[name] || !isNewUse && ref.Role != classes.Defines {
				return
			}
			isListed[name] = true
			if m.renumberAutomatic(e, name, names) {
				return
			}
			const format = "both gave the name %s to different things, which would be fired together"
			clash := newClash("name", fmt.Sprintf(format, diag.Quote(ref.Name)))
			clash.Key = ref.Key
			clash.Theirs = &ref.Name
			e.clashes = append(e.clashes, clash)
			e.contested = nil
		})
	}
}

// renumberAutomatic gives one of their new entities the next free name, if it has one that the editor has made of its
// class and a number, as Doom 3's editors do for every entity. It reports whether it has.
func (m *merger) renumberAutomatic(e *entity, name string, names [3]nameTable) bool {
	stem := m.rules.Profile.FoldName(e.any().ClassName) + "_"
	number, err := strconv.Atoi(strings.TrimPrefix(name, stem))
	if !m.rules.Profile.HasScripts || err != nil || !strings.HasPrefix(name, stem) || e.in[base] != nil ||
		e.in[ours] != nil || len(names[theirs][name].users) > 1 {
		return false
	}
	number = max(number, m.lastAutomatic[stem])
	fresh := name
	for names[ours][fresh] != nil || names[theirs][fresh] != nil || number == m.lastAutomatic[stem] {
		number++
		fresh = stem + strconv.Itoa(number)
	}
	m.lastAutomatic[stem] = number
	for i, pair := range e.merged.Pairs {
		// A brush entity's "model" is its own name.
		if m.rules.Profile.FoldName(pair.Value) == name {
			e.merged.Pairs[i].Value = fresh
		}
	}
	m.result.warn(e.merged, "theirs calls it %s, as ours does another entity, so it is now %s; a script may need that too",
		diag.Quote(name), diag.Quote(fresh))
	return true
}

// warnOfLostNames warns of each end of a link that had its other end on the sides that have it, and has none in the
// result.
func (m *merger) warnOfLostNames(names [3]nameTable) {
	isBorne, isReferredTo := map[string]bool{}, map[string]bool{}
	for _, e := range m.result.Map.Entities {
		m.eachName(e, func(name string, ref classes.NameRef) {
			isBorne[name] = isBorne[name] || ref.Role == classes.Defines
			isReferredTo[name] = isReferredTo[name] || ref.Role == classes.Refers
		})
	}
	for _, e := range m.entities.all {
		if !e.exists() {
			continue
		}
		m.eachName(e.merged, func(name string, ref classes.NameRef) {
			isUsed := func(s side) bool { return names[s].isUsedBy(name, e) }
			wasDead := func(s side) bool { return isUsed(s) && (!names[s].isBorne(name) || !names[s][name].isReferredTo) }
			switch {
			case isBorne[name] && isReferredTo[name], wasDead(ours), wasDead(theirs), !isUsed(ours) && !isUsed(theirs):
			case isBorne[name]:
				m.result.warn(e.merged, "the other side has changed or removed what led to its name %s", diag.Quote(ref.Name))
			default:
				m.result.warn(e.merged, "its %s leads to %s, a name that the other side has changed or removed",
					diag.Quote(ref.Key), diag.Quote(ref.Name))
			}
		})
	}
}

// warnOfOrder warns where they have reordered entities in a way that the game would notice. The result has our order,
// since editors reorder entities unasked.
func (m *merger) warnOfOrder() {
	changes := diff.OrderChanges(m.versions[base], m.versions[theirs], m.pairings[theirs], m.rules)
	if len(changes) == 0 {
		return
	}
	byID := map[int]*entity{}
	for _, version := range m.versions[theirs].Entities {
		byID[version.ID] = m.entities.of(theirs, version)
	}
	for _, change := range changes {
		if e := byID[change.ID]; e.exists() {
			_, effect, _ := strings.Cut(change.Message, ": ")
			m.result.warn(e.merged, "it keeps our order, and not theirs, where %s", effect)
		}
	}
}
