// Package wiring works out which entities of a level trigger which. A map, its classes and its script go in. Out come
// a [Graph] of nodes and links, an [Activity] that counts how often each node can be triggered, and the connected
// groups of nodes, each a [Machine]. Package present shows machines as trees and diagrams.
//
// A target key refers to a [Name], which any number of entities may have. So the graph stores a [Wire] from each
// sender to a name, and the analysis takes time in proportion to the wires. Only a list of links has a [Link] for each
// pair of sender and receiver.
//
// Source's connections and scripts refer to nodes in other ways than by targetname. Each such reference is a name of
// its own, an alias. A script's functions are nodes too, numbered after the entities.
package wiring

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
	"mappipe/internal/script/doomscript/code"
)

// Graph is a map's wiring in all modes.
type Graph struct {
	// Map is the level as it is exported.
	Map *level.Map
	// FullMap also has the layers that are omitted from export.
	FullMap *level.Map
	Classes *classes.MapClasses
	Script  *code.Program // or nil
	// Builder caches the brushes that have been built so far.
	Builder *level.BrushBuilder
	Nodes   []*Node // a node for each entity
	Names   []*Name // the names that are defined or targeted, in order of first appearance

	// Crossings lists the doors that belong to two groups.
	Crossings []Crossing
	// HasInstances is set if the map has func_instances, whose entities are in other files, and a link may reach them.
	HasInstances bool

	allNodes    []*Node // Nodes, and then the script's functions
	aliases     map[aliasKey]*Name
	analysis    *scriptAnalysis
	resolver    *targetResolver // nil until it is needed
	scriptNames prefixSet       // the names that the script gives to entities as it runs
	byText      map[string]*Name
	implicit    []Link
	electrodes  [4][]*Node
}

// Node is an entity or a script function, with its names and wires.
type Node struct {
	*level.Entity
	classes.Behaviour
	Index   int // in Graph.Nodes; functions are numbered after the entities
	Modes   classes.Modes
	Names   []*Name
	Aliases []*Name
	Wires   []*Wire

	// Function is set if the node is a script function. Its Entity then has only an id, and ScriptPos is where the
	// function is defined.
	Function  *code.Function
	ScriptPos diag.Pos

	class  string
	groups [4]*DoorGroup // the door's group in each mode
	// NameLostIn holds the modes in which the node is a master door that has lost its name to a door of its group.
	NameLostIn classes.Modes
}

// Spawned returns a node that is in no graph, for an entity that a game has made as it ran.
func Spawned(e *level.Entity) *Node {
	return &Node{Entity: e, class: e.Class(), Modes: classes.AllModes}
}

// Class returns the classname.
func (node *Node) Class() string { return node.class }

// String names the node in a message.
func (node *Node) String() string {
	if node.Function != nil {
		return FunctionClass + " " + node.Function.Name
	}
	return node.Entity.String()
}

// Name is a targetname or an alias, with the nodes that have it and the wires that refer to it.
type Name struct {
	Text     string
	Index    int // in Graph.Names
	Entities []*Node
	Wires    []*Wire
	// Modes holds the modes in which some node has the name.
	Modes classes.Modes
	// IsKilled is set if a live kill wire refers to the name.
	IsKilled bool
	// MentionedIn holds the modes in which the name may be used without a link, as when an entity of unknown behaviour
	// has it in some other key.
	MentionedIn classes.Modes

	IsAlias bool
	// IsLateBound is set if the name may refer to something that exists only in the running level.
	IsLateBound bool

	first [4]*Node // the first node with the name in each mode
}

// First returns the first node that has the name in a mode, or nil. A path or a teleporter reaches only that node.
func (n *Name) First(mode classes.Modes) *Node { return n.first[mode.Index()] }

// New works out the wiring of a map that has no script.
func New(m *level.Map, catalog *classes.Catalog) *Graph { return NewWithScript(m, catalog, nil) }

// NewWithScript works out the wiring of a map and its script, which may be nil.
func NewWithScript(whole *level.Map, catalog *classes.Catalog, script *code.Program) *Graph {
	m := whole.Exported()
	g := &Graph{Map: m, FullMap: whole, Classes: catalog.For(m), Script: script, Builder: &level.BrushBuilder{Cache: true}}
	g.build(nil)
	return g
}

// Without returns a new graph of the same map, in which some entities are absent from some further modes. The two
// graphs share their Builder.
func (g *Graph) Without(absent map[*level.Entity]classes.Modes) *Graph {
	other := &Graph{Map: g.Map, FullMap: g.FullMap, Classes: g.Classes, Script: g.Script, Builder: g.Builder}
	other.build(absent)
	return other
}

func (g *Graph) build(absent map[*level.Entity]classes.Modes) {
	m, script := g.Map, g.Script
	g.byText = map[string]*Name{}
	g.aliases = map[aliasKey]*Name{}
	nodes := make([]Node, len(m.Entities))
	for i, e := range m.Entities {
		nodes[i] = Node{
			Entity:    e,
			class:     e.Class(),
			Behaviour: g.Classes.BehaviourOf(e),
			Index:     i,
			Modes:     classes.ModesOf(g.Classes.Game, e) &^ absent[e],
		}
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
	// A key that may be either a link or a name can be decided only after all other keys are wired.
	for _, doubtful := range []bool{false, true} {
		g.eachKey(func(node *Node, key, value string, kind classes.LinkKind) {
			if doubtful == (kind == classes.NameOrLink) {
				g.wireKeyValue(node, key, value, kind)
			}
		})
	}
	for _, n := range g.Names {
		n.IsLateBound = n.IsLateBound || g.scriptNames.has(n.Text)
		if g.isFixedName(n.Text) {
			n.MentionedIn = classes.AllModes
		}
	}
	g.findSpawnedNames()
	g.wireConnections()
	g.wireCalls()
	if script != nil {
		g.analysis.wireAll()
		g.pruneCalls()
	}
	g.findImplicitLinks()
}

// findSpawnedNames marks the names that no entity has, but that the game may give to one that it spawns.
func (g *Graph) findSpawnedNames() {
	isMissing := func(n *Name) bool { return n != nil && len(n.Entities) == 0 && !n.IsLateBound }
	if !slices.ContainsFunc(g.Names, isMissing) {
		return
	}
	g.eachKey(func(node *Node, key, value string, kind classes.LinkKind) {
		n := g.FindName(value)
		switch {
		case kind != classes.NotLink, !isMissing(n):
		case g.Classes.Code != nil:
			n.IsLateBound = g.Classes.Code.KeyUse(node.Class(), key).MayBeName
		default:
			n.IsLateBound = g.Classes.Profile.UseOf(node.Class(), key) == profile.SpawnedName
		}
	})
}

// eachKey visits the keys that have a value. The game ignores spaces at the end of a key. A key that is itself a name
// is visited with that name for its value.
func (g *Graph) eachKey(visit func(node *Node, key, value string, kind classes.LinkKind)) {
	for _, node := range g.Nodes {
		class := node.Class()
		for _, prop := range level.Props(node.Pairs) {
			key := strings.TrimRight(prop.Key, " ")
			switch name, isManaged := g.Classes.ManagedName(class, key); {
			case prop.Value == "", key == "classname":
			case isManaged:
				visit(node, key, name, classes.Fire)
			default:
				visit(node, key, prop.Value, g.Classes.KindOf(class, key))
			}
		}
	}
}

// FindName returns the targetname with a text, or nil if nothing defines or targets it.
func (g *Graph) FindName(text string) *Name { return g.byText[g.Classes.Profile.FoldName(text)] }

func (g *Graph) internName(text string) *Name {
	n := g.FindName(text)
	if n == nil {
		n = &Name{Text: text, Index: len(g.Names)}
		g.Names = append(g.Names, n)
		g.byText[g.Classes.Profile.FoldName(text)] = n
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
	n.Modes |= node.Modes
	if n.IsAlias {
		node.Aliases = append(node.Aliases, n)
	} else {
		node.Names = append(node.Names, n)
	}
}

// InMode returns the nodes that exist in a mode.
func InMode(nodes []*Node, mode classes.Modes) []*Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(node *Node) bool { return node.Modes&mode == 0 })
}
