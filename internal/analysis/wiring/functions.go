package wiring

import (
	"slices"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
)

// FunctionClass is the classname that a script function's node has.
const FunctionClass = "function"

// addFunctions adds a node for each of the script's functions. These nodes have the world's id.
func (g *Graph) addFunctions() {
	id := 0
	if world := g.Map.World(); world != nil {
		id = world.ID
	}
	for _, f := range g.Script.Functions {
		node := &Node{
			Entity:    &level.Entity{ID: id},
			Function:  f,
			ScriptPos: g.Script.Files.Line(f.Pos),
			class:     FunctionClass,
			Index:     len(g.allNodes),
			Modes:     classes.AllModes,
		}
		node.Behaviour = classes.OpenBehaviour(classes.NoAction)
		node.WaitsForUse = true
		if f.Name == "main" {
			node.PlayerAction = classes.StartsLevel
			node.WaitsForUse = false
		}
		g.allNodes = append(g.allNodes, node)
	}
}

func (g *Graph) nodeOf(f *code.Function) *Node { return g.allNodes[len(g.Nodes)+f.Index] }

// functionName returns the alias for a script function. A method's alias includes the methods that override it.
func (g *Graph) functionName(name string) *Name {
	return g.alias(byFunction, name, name, func(n *Name) {
		if g.Script == nil || g.Script.FunctionNamed[name] == nil {
			return
		}
		f := g.Script.FunctionNamed[name]
		n.add(g.nodeOf(f))
		for _, o := range g.Script.Objects {
			if f.Object != nil && o != f.Object && o.DerivesFrom(f.Object) && o.VTable[f.Slot].Object == o {
				n.add(g.nodeOf(o.VTable[f.Slot]))
			}
		}
	})
}

// methodsName returns the alias for all methods that callFunction may mean by a name.
func (g *Graph) methodsName(name string) *Name {
	return g.alias(byMethod, name, name, func(n *Name) {
		for _, o := range g.Script.Objects {
			if f := o.Declared[name]; f != nil {
				n.add(g.nodeOf(f))
			}
		}
	})
}

// objectName returns the alias for the methods that run by themselves for an object type. If the type exists but has
// no such method, the alias is late-bound and does not dangle.
func (g *Graph) objectName(name string) *Name {
	return g.alias(byObject, name, name, func(n *Name) {
		if g.Script == nil {
			return
		}
		for o := g.Script.ObjectNamed[name]; o != nil; o = o.Base {
			for _, method := range [...]string{code.Init, code.Destroy} {
				n.IsLateBound = true
				if o.Declared[method] != nil {
					n.add(g.nodeOf(o.Declared[method]))
				}
			}
		}
	})
}

// wireCalls adds the wires from the map's keys into the script.
func (g *Graph) wireCalls() {
	g.eachKey(func(node *Node, key, value string, _ classes.LinkKind) {
		switch w := (&Wire{From: node, Key: key, Kind: classes.Call}); {
		case g.Script == nil && !g.Classes.Profile.HasQuakeClasses:
		case classes.IsCallKey(node.Class(), key):
			w.Name = g.functionName(value)
			if !node.Fires && !node.IsWorld() {
				w.Dead = ClassNeverFires
			}
			g.addWire(w)
		case key == classes.ObjectKey:
			w.Name = g.objectName(value)
			g.addWire(w)
			if len(w.Name.Entities) == 0 && w.Name.IsLateBound {
				node.Wires = node.Wires[:len(node.Wires)-1]
			}
		}
	})
}

// pruneCalls removes the calls to functions that lead to no entity. A script with a large library has thousands of
// such calls.
func (g *Graph) pruneCalls() {
	functions := g.allNodes[len(g.Nodes):]
	matters := map[*Node]bool{}
	reached := map[*Name]bool{}
	found := slices.DeleteFunc(slices.Clone(functions), func(node *Node) bool {
		return !slices.ContainsFunc(node.Wires, func(w *Wire) bool {
			return w.Kind != classes.Call || len(w.Name.Entities) == 0 && !w.Name.IsLateBound
		})
	})
	for ; len(found) > 0; found = found[1:] {
		node := found[0]
		for _, n := range node.Aliases {
			if matters[node] || reached[n] {
				continue
			}
			reached[n] = true
			for _, w := range n.Wires {
				found = append(found, w.From)
			}
		}
		matters[node] = true
	}
	for _, node := range functions {
		node.Wires = slices.DeleteFunc(node.Wires, func(w *Wire) bool {
			return w.Kind == classes.Call && !reached[w.Name] && (len(w.Name.Entities) > 0 || w.Name.IsLateBound)
		})
	}
}
