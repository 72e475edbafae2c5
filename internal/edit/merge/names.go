package merge

import (
	"fmt"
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
	users map[*entity]bool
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
					names[name] = &naming{map[*entity]bool{}, map[*entity]bool{}}
				}
				names[name].users[e] = true
				if ref.Role == classes.Defines {
					names[name].bearers[e] = true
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
			const format = "both gave the name %s to different things, which would be fired together"
			clash := newClash("name", fmt.Sprintf(format, diag.Quote(ref.Name)))
			clash.Key = ref.Key
			clash.Theirs = &ref.Name
			e.clashes = append(e.clashes, clash)
			e.contested = nil
		})
	}
}

// warnOfLostNames warns of each link that led somewhere on the sides that have it, and leads nowhere in the result.
func (m *merger) warnOfLostNames(result *Result, names [3]nameTable) {
	isBorne := map[string]bool{}
	for _, e := range result.Map.Entities {
		m.eachName(e, func(name string, ref classes.NameRef) { isBorne[name] = isBorne[name] || ref.Role == classes.Defines })
	}
	for _, e := range m.entities.all {
		if !e.exists() {
			continue
		}
		m.eachName(e.merged, func(name string, ref classes.NameRef) {
			wasDead := func(s side) bool { return names[s].isUsedBy(name, e) && !names[s].isBorne(name) }
			if !isBorne[name] && !wasDead(ours) && !wasDead(theirs) {
				result.warn(e.merged, "its %s leads to %s, a name that the other side has changed or removed",
					diag.Quote(ref.Key), diag.Quote(ref.Name))
			}
		})
	}
}

// warnOfOrder warns where they have reordered entities in a way that the game would notice. The result has our order,
// since editors reorder entities unasked.
func (m *merger) warnOfOrder(result *Result) {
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
			result.warn(e.merged, "it keeps our order, and not theirs, where %s", effect)
		}
	}
}
