package vmf

import (
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/level"
)

// idAllocator numbers the entities, solids and sides of a file.
type idAllocator struct {
	entities, solids, sides idSpace
	highest                 int
}

// idSpace holds the ids that are taken by the blocks of one kind.
type idSpace struct {
	taken   idSet
	highest *int
	// strict makes assign add a missing id or replace a duplicate even in a block that has source text.
	strict bool
}

func newIDAllocator() *idAllocator {
	all := &idAllocator{}
	for _, r := range [...]*idSpace{&all.entities, &all.solids, &all.sides} {
		r.taken = idSet{}
		r.highest = &all.highest
	}
	return all
}

// assign makes sure that a block has a unique id.
func (r *idSpace) assign(n *level.Node) {
	id := n.Last("id")
	if id == nil && n.Text.Open != "" && !r.strict {
		return
	}
	if id == nil {
		n.Items = slices.Insert(n.Items, 0, pair("id", ""))
		id = &n.Items[0]
	}
	if id.Text.Open == "" && id.Value == "" || r.taken.has(id.Value) && (r.strict || id.Text.Open == "") {
		*r.highest++
		id.Value = strconv.Itoa(*r.highest)
	}
	r.taken.add(id.Value)
}

// idSet is a set of ids. It needs only a bit for each numeric id, since any number of maps may pass through a writer.
type idSet map[idRun]uint64

// idRun identifies 64 consecutive numeric ids, or else a single id that is not a plain number.
type idRun struct {
	number int
	text   string
}

func runOf(id string) (run idRun, bit uint64) {
	if number, err := strconv.Atoi(id); err == nil && id[0] >= '1' {
		return idRun{number: 1 + number/64}, 1 << (number % 64)
	}
	return idRun{text: strings.Clone(id)}, 1
}

func (s idSet) has(id string) bool {
	run, bit := runOf(id)
	return s[run]&bit != 0
}

func (s idSet) add(id string) {
	run, bit := runOf(id)
	s[run] |= bit
}

// HighestID returns the highest id that a map gives to an entity, solid, side, group or visgroup.
func HighestID(m *level.Map) (highest int) {
	note := func(text string) {
		if id, err := strconv.ParseInt(text, 10, 32); err == nil {
			highest = max(highest, int(id))
		}
	}
	var walk func(n *level.Node)
	walk = func(n *level.Node) {
		if n == nil {
			return
		}
		for i := range n.Items {
			if item := &n.Items[i]; item.IsBlock && !item.InModel {
				walk(item)
			} else if isID(item) {
				note(item.Value)
			}
		}
	}
	EachBlock(m, func(n **level.Node) { walk(*n) })
	for _, e := range m.Entities {
		note(e.Value("id"))
	}
	return highest
}

func isID(n *level.Node) bool { return n.Is("id") || n.Is("groupid") || n.Is("visgroupid") }

// ShiftIDs adds an offset to each id in a map, and to each reference to an id, so that the map can join another map.
func ShiftIDs(m *level.Map, by int) {
	shift := func(text string) string {
		words := strings.Fields(text)
		for i, word := range words {
			if id, err := strconv.ParseInt(word, 10, 32); err == nil {
				words[i] = strconv.Itoa(int(id) + by)
			}
		}
		return strings.Join(words, " ")
	}
	EachBlock(m, func(n **level.Node) {
		*n = (*n).Rewrite(func(item *level.Node) {
			if isID(item) {
				item.Value = shift(item.Value)
			}
		})
	})
	for _, e := range m.Entities {
		for i, p := range e.Pairs {
			if strings.EqualFold(p.Key, "id") || ListsSides(p.Key) {
				e.Pairs[i].Value = shift(p.Value)
			}
		}
	}
}

// ListsSides reports whether an entity's key holds the ids of sides. Overlays and cubemaps list those that they are on.
func ListsSides(key string) bool {
	return strings.EqualFold(key, "sides") || strings.EqualFold(key, "sides2")
}

// EachBlock visits the blocks of the map and of each entity, brush and face. Any of the blocks may be nil.
func EachBlock(m *level.Map, visit func(**level.Node)) {
	visit(&m.VMF)
	for _, e := range m.Entities {
		visit(&e.VMF)
		for i := range e.Brushes {
			b := &e.Brushes[i]
			visit(&b.VMF)
			for k := range b.Faces {
				visit(&b.Faces[k].VMF)
			}
		}
	}
}
