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

// idSpace holds the ids that the blocks of one kind have so far.
type idSpace struct {
	taken   idSet
	highest *int
	// strict adds or renews an id even in a block that stands as it was read.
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

// assign sees to it that a block has an id of its own.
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

// idSet takes a bit for each id that is a plain number, since any number of maps may pass through a writer.
type idSet map[idRun]uint64

// idRun is 64 numbers in a row, or else one id that is no plain number.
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

// HighestID returns the highest number that a map gives to a thing or a group.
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
	eachBlock(m, func(n **level.Node) { walk(*n) })
	for _, e := range m.Entities {
		note(e.Value("id"))
	}
	return highest
}

func isID(n *level.Node) bool { return n.Is("id") || n.Is("groupid") || n.Is("visgroupid") }

// ShiftIDs adds to each id of a map, and to each mention of one, so that it can join another.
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
	eachBlock(m, func(n **level.Node) {
		*n = (*n).Rewrite(func(item *level.Node) {
			if isID(item) {
				item.Value = shift(item.Value)
			}
		})
	})
	for _, e := range m.Entities {
		for i, p := range e.Pairs {
			// Overlays and cubemaps list the sides that they are on.
			if slices.Contains([]string{"id", "sides", "sides2"}, strings.ToLower(p.Key)) {
				e.Pairs[i].Value = shift(p.Value)
			}
		}
	}
}

// eachBlock visits the block of the map, and that of each entity, brush and face. Any may be nil.
func eachBlock(m *level.Map, visit func(**level.Node)) {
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
