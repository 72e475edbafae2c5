package assemble

import (
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// nameTable holds the names that one or more maps define and refer to.
type nameTable struct {
	fold            func(string) string
	list            []classes.NameRef // the first occurrence of each name, in order
	lines           map[string]int    // the first line of every name that is defined or referred to
	defined         map[string]bool
	wildcards       map[string]bool
	wildcardLengths map[int]bool   // the lengths that the wildcards have
	prefixCounts    map[string]int // how many prefixes have been made from each stem
}

func newNameTable(fold func(string) string) *nameTable {
	return &nameTable{
		fold:            fold,
		lines:           map[string]int{},
		defined:         map[string]bool{},
		wildcards:       map[string]bool{},
		wildcardLengths: map[int]bool{},
		prefixCounts:    map[string]int{},
	}
}

func (n *nameTable) add(m *level.Map, rules *classes.MapClasses) *nameTable {
	for _, e := range m.Entities {
		for ref := range rules.NameRefs(e) {
			switch name := n.fold(ref.Name); ref.Role {
			case classes.MayRefer:
			case classes.Wildcard:
				n.wildcards[name] = true
				n.wildcardLengths[len(name)] = true
			default:
				if !n.has(name) {
					n.lines[name] = e.Line
					n.list = append(n.list, ref)
				}
				n.defined[name] = n.defined[name] || ref.Role == classes.Defines
			}
		}
	}
	return n
}

func (n *nameTable) has(name string) bool {
	_, has := n.lines[name]
	return has
}

// wildcardsFor returns the table's wildcards that match a name.
func (n *nameTable) wildcardsFor(name string) (matching []string) {
	for end := 1; end <= len(name) && len(n.wildcards) > 0; end++ {
		if n.wildcardLengths[end] && n.wildcards[name[:end]] {
			matching = append(matching, name[:end])
		}
	}
	return matching
}

// separate gives the chosen names of a map a prefix with which none of them clashes with n, and returns the prefix. A
// wildcard that matches any of the map's own names gets the prefix too, and so do all the names that it matches.
func (n *nameTable) separate(
	m *level.Map, rules *classes.MapClasses, own *nameTable, chosen map[string]bool, numbered bool, warn func(error),
) string {
	wild := map[string]bool{}
	if len(own.wildcards) > 0 {
		for _, ref := range own.list {
			name := n.fold(ref.Name)
			for _, wildcard := range own.wildcardsFor(name) {
				if own.defined[name] {
					chosen[name] = true
					wild[wildcard] = true
				}
			}
		}
	}
	prefix := n.freePrefix(stemOf(m), numbered, func(prefix string) bool {
		return !slices.ContainsFunc(own.list, func(ref classes.NameRef) bool {
			name := n.fold(prefix + ref.Name)
			return n.defined[name] || own.has(name) || !numbered && n.has(name)
		})
	})
	edit.RewriteNames(m, rules, func(ref classes.NameRef) string {
		name := n.fold(ref.Name)
		isWild := ref.Role == classes.Wildcard
		if isWild && wild[name] || !isWild && chosen[name] {
			return prefix + ref.Name
		}
		return ""
	}, warn)
	return prefix
}

// freePrefix returns the next of "stem_", "stem2_" and so on that is free. If numbered, the first is "stem1_".
func (n *nameTable) freePrefix(stem string, numbered bool, isFree func(string) bool) string {
	for {
		n.prefixCounts[stem]++
		prefix := stem
		if count := n.prefixCounts[stem]; numbered || count > 1 {
			if last := stem[len(stem)-1]; last >= '0' && last <= '9' {
				prefix += "_"
			}
			prefix += strconv.Itoa(count)
		}
		prefix += "_"
		if isFree(prefix) {
			return prefix
		}
	}
}

// stemOf returns a map's name in letters, digits and underscores.
func stemOf(m *level.Map) string {
	name := m.Name()
	words := strings.FieldsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	if stem := strings.Join(words, "_"); stem != "" && !strings.HasPrefix(name, "<") {
		return stem[:min(len(stem), 24)]
	}
	return "part"
}
