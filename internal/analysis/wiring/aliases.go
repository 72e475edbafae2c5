package wiring

import "slices"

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

func (n *Name) addAll(nodes []*Node) {
	for _, node := range nodes {
		n.add(node)
	}
}

// AllNames returns the names that a part bears, and then the aliases that reach it.
func (node *Node) AllNames() []*Name { return slices.Concat(node.Names, node.Aliases) }
