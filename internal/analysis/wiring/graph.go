// Package wiring works out a level's wiring. A map and its rulebook go in, and out
// come its parts, the links between them, how often each part can be set off, and
// the machines that they make up, as trees and as pictures.
//
// A key does not hold an entity but a name, which any number of entities may
// bear. So the graph keeps wires to names, and all that it works out takes time
// in proportion to those. Only a list of links has one for each pair.
//
// Source's connections and a script reach parts in other ways, each of which is
// a name of its own, an alias. A script's functions are parts too, after the entities.
package wiring

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
)

// Graph is a map's wiring in all modes.
type Graph struct {
	// Map is the level that ships, and Whole has the layers that are omitted from export too.
	Map, FullMap *level.Map
	Classes      *classes.MapClasses
	Script       *code.Program // or nil
	// Builder has the shapes that were needed so far.
	Builder *level.BrushBuilder
	Nodes   []*Node // one for each entity
	Names   []*Name // that are borne or pointed at, as they first come in the file

	// Crossings lists the doors that two groups lay claim to.
	Crossings []Crossing
	// HasInstances tells that the map has connections, and parts of it are in other files.
	HasInstances bool

	allNodes    []*Node // the parts, and then the script's functions
	aliases     map[aliasKey]*Name
	analysis    *scriptAnalysis
	scriptNames prefixSet // the names that the script gives
	byText      map[string]*Name
	implicit    []Link
	electrodes  [4][]*Node
}

// Node is an entity with its place in the wiring.
type Node struct {
	*level.Entity
	classes.Behaviour
	Index   int // in the graph's parts, or after them for a function
	Modes   classes.Modes
	Names   []*Name
	Aliases []*Name
	Wires   []*Wire

	// Function is set if it is one of the script's, whose entity has only an id. Place is where that is.
	Function  *code.Function
	ScriptPos diag.Pos

	class  string
	groups [4]*DoorGroup // in each mode
	// NameLostIn holds the modes in which it is a master that has lost its name to a door of its group.
	NameLostIn classes.Modes
}

// Class returns the classname.
func (node *Node) Class() string { return node.class }

// String names the part in a message.
func (node *Node) String() string {
	if node.Function != nil {
		return FunctionClass + " " + node.Function.Name
	}
	return node.Entity.String()
}

// Name is a name, with both its ends.
type Name struct {
	Text     string
	Index    int // in the graph's names
	Entities []*Node
	Wires    []*Wire
	// Modes holds the modes in which something bears it.
	Modes classes.Modes
	// IsKilled tells that a kill link to it is sent.
	IsKilled bool
	// MentionedIn holds those in which a part of unknown behaviour has it in some other key.
	MentionedIn classes.Modes

	IsAlias bool
	// IsLateBound tells that it may stand for something that only the running level has.
	IsLateBound bool

	first [4]*Node // bearer in each mode
}

// First returns the first bearer in a mode, which is all that a path or a teleporter reaches.
func (n *Name) First(mode classes.Modes) *Node { return n.first[mode.Index()] }

// New works out the wiring of a map that has no script.
func New(m *level.Map, catalog *classes.Catalog) *Graph { return NewWithScript(m, catalog, nil) }

// NewWithScript works out the wiring of a map and its script, which may be nil.
func NewWithScript(whole *level.Map, catalog *classes.Catalog, script *code.Program) *Graph {
	m := whole.Exported()
	g := &Graph{Map: m, FullMap: whole, Classes: catalog.For(m), Script: script, Builder: &level.BrushBuilder{Cache: true}, byText: map[string]*Name{}, aliases: map[aliasKey]*Name{}}
	nodes := make([]Node, len(m.Entities))
	for i, e := range m.Entities {
		nodes[i] = Node{Entity: e, class: e.Class(), Behaviour: g.Classes.BehaviourOf(e), Index: i, Modes: classes.ModesOf(g.Classes.Game, e)}
		g.Nodes = append(g.Nodes, &nodes[i])
	}
	g.allNodes = slices.Clip(g.Nodes)
	if script != nil {
		g.addFunctions()
		g.analysis = g.analyseScript()
	}
	g.eachKey(func(node *Node, _, value string, kind classes.LinkKind) {
		if kind == classes.NameOnly {
			g.internName(value).add(node)
		}
	})
	// What may be a link or a name can be told only once the rest is known.
	for _, doubtful := range []bool{false, true} {
		g.eachKey(func(node *Node, key, value string, kind classes.LinkKind) {
			if doubtful == (kind == classes.NameOrLink) {
				g.wireKeyValue(node, key, value, kind)
			}
		})
	}
	for _, n := range g.Names {
		n.IsLateBound = g.scriptNames.has(n.Text)
	}
	g.wireConnections()
	g.wireCalls()
	if script != nil {
		g.analysis.wireAll()
		g.pruneCalls()
	}
	g.findImplicitLinks()
	return g
}

// eachKey visits the keys that have a value. The game ignores spaces at the end of a key.
func (g *Graph) eachKey(visit func(node *Node, key, value string, kind classes.LinkKind)) {
	for _, node := range g.Nodes {
		class := node.Class()
		for _, prop := range level.Props(node.Pairs) {
			if key := strings.TrimRight(prop.Key, " "); prop.Value != "" && key != "classname" {
				visit(node, key, prop.Value, g.Classes.KindOf(class, key))
			}
		}
	}
}

// FindName returns a name that is in use, or nil.
func (g *Graph) FindName(text string) *Name {
	if g.Map.Game.FoldsKeys() {
		text = strings.ToLower(text)
	}
	return g.byText[text]
}

func (g *Graph) internName(text string) *Name {
	n := g.FindName(text)
	if n == nil {
		n = &Name{Text: text, Index: len(g.Names)}
		g.Names = append(g.Names, n)
		if g.Map.Game.FoldsKeys() {
			text = strings.ToLower(text)
		}
		g.byText[text] = n
	}
	return n
}

// DefinedNames lists the names that entities and functions have, in file order.
func (g *Graph) DefinedNames() (names []string) {
	for _, n := range g.Names {
		if len(n.Entities) > 0 && (!n.IsAlias || n.Entities[0].Function != nil) {
			names = append(names, n.Text)
		}
	}
	return names
}

func (n *Name) add(node *Node) {
	if len(n.Entities) > 0 && n.Entities[len(n.Entities)-1] == node {
		return
	}
	for mode := range (node.Modes &^ n.Modes).Each() {
		n.first[mode.Index()] = node
	}
	n.Entities = append(n.Entities, node)
	n.Modes = n.Modes | node.Modes
	if n.IsAlias {
		node.Aliases = append(node.Aliases, n)
	} else {
		node.Names = append(node.Names, n)
	}
}

// InMode returns those of the parts that exist in a mode.
func InMode(nodes []*Node, mode classes.Modes) []*Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(node *Node) bool { return node.Modes&mode == 0 })
}
