package wiring

import "slices"

// aliasKind is a way to refer to nodes other than by Quake's comparison of targetnames.
type aliasKind uint8

const (
	byConnection aliasKind = iota // the target of a Source connection, in lower case
	byScriptName                  // the name by which a script finds an entity
	byFunction                    // a script function's full name
	byMethod                      // all methods with one unqualified name
	byObject                      // the init and destroy methods of an object type
)

type aliasKey struct {
	kind aliasKind
	text string
}

// alias returns the alias of a kind and key. If the alias is new, it is shown as text, and find adds its nodes.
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

// AllNames returns a node's own names, and then the aliases that refer to it.
func (node *Node) AllNames() []*Name { return slices.Concat(node.Names, node.Aliases) }
