package graph

import (
	"slices"
	"sort"
	"strings"

	"mappipe/internal/classes"
)

// aliasKind is a way to reach parts that is not by their targetname as the game of Quake compares it.
type aliasKind uint8

const (
	byConnection aliasKind = iota // the target of one, in lower case
	byScriptName
	byFunction
	byMethod // all of a short name
	byObject // the init and destroy of a type
)

type aliasKey struct {
	kind aliasKind
	text string
}

// alias returns the name for such a way. The first time, find fills it in.
func (g *Graph) alias(kind aliasKind, key, text string, find func(*Name)) *Name {
	n := g.aliases[aliasKey{kind, key}]
	if n == nil {
		n = g.newAlias(text)
		g.aliases[aliasKey{kind, key}] = n
		find(n)
	}
	return n
}

func (g *Graph) newAlias(text string) *Name {
	g.Names = append(g.Names, &Name{Text: text, Index: len(g.Names), IsAlias: true})
	return g.Names[len(g.Names)-1]
}

func (n *Name) addAll(parts []*Part) {
	for _, p := range parts {
		n.add(p)
	}
}

func (g *Graph) join(w *Wire) {
	w.From.Wires, w.Name.Wires = append(w.From.Wires, w), append(w.Name.Wires, w)
	w.Name.Killed = w.Name.Killed || w.Kind == classes.Kill && w.Dead == Live
}

// AllNames returns the names that a part bears, and then the aliases that reach it.
func (p *Part) AllNames() []*Name { return slices.Concat(p.Names, p.Aliases) }

// directory finds parts by a text, or by how that begins. A text has no more
// stems than letters, so all the answers together are no longer than the texts.
type directory []listing

type listing struct {
	text string
	part *Part
}

func newDirectory(parts []*Part, text func(*Part) string) (d directory) {
	for _, p := range parts {
		if text := text(p); text != "" {
			d = append(d, listing{text, p})
		}
	}
	slices.SortStableFunc(d, func(a, b listing) int { return strings.Compare(a.text, b.text) })
	return d
}

// find returns them in file order.
func (d directory) find(text string, isStem bool) (parts []*Part) {
	for _, l := range d[sort.Search(len(d), func(i int) bool { return d[i].text >= text }):] {
		if l.text != text && (!isStem || !strings.HasPrefix(l.text, text)) {
			break
		}
		parts = append(parts, l.part)
	}
	slices.SortFunc(parts, byIndex)
	return parts
}

// forecast holds the names that are given only as the level runs.
type forecast struct{ names, stems map[string]bool }

func (f *forecast) add(text string, isStem bool) {
	if f.names == nil {
		f.names, f.stems = map[string]bool{}, map[string]bool{}
	}
	// A name also answers to each of its stems.
	for n := range min(len(text), longestStem) + 1 {
		f.names[text[:n]+"*"] = true
	}
	if f.names[text] = true; isStem {
		f.stems[text] = true
	}
}

const longestStem = 127

// has reports whether a name may come to be. One that ends in "*" stands for all with that stem.
func (f *forecast) has(name string) bool {
	for n := range min(len(name), longestStem) + 1 {
		if f.stems[name[:n]] {
			return true
		}
	}
	return f.names[name]
}
