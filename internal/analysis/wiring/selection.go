package wiring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
)

// Selection is the part of the wiring to keep. Each name is a targetname, "#ID" or a script's function.
// At most one of the lists is set, and if none is, all of the wiring is kept.
type Selection struct {
	Around  []string // keep the machines that these belong to
	Why     []string // keep what can set these off
	Effects []string // keep what follows when these are set off
}

// Names lists the names that are selected.
func (s *Selection) Names() []string { return slices.Concat(s.Around, s.Why, s.Effects) }

// IsSet reports whether anything is selected.
func (s *Selection) IsSet() bool { return len(s.Names()) > 0 }

// MachineFinder looks for a selection in one map after another, and remembers which names it has found.
type MachineFinder struct {
	selection  Selection
	modes      classes.Modes
	found      map[string]bool
	knownNames []string // to suggest from
}

// NewMachineFinder returns a finder for a selection in some modes.
func NewMachineFinder(selection Selection, modes classes.Modes) *MachineFinder {
	return &MachineFinder{selection: selection, modes: modes, found: map[string]bool{}}
}

// Find returns the selected machines of a map, or nil if there is no selection.
func (f *MachineFinder) Find(g *Graph) ([]Machine, error) {
	if !f.selection.IsSet() {
		return nil, nil
	}
	index, err := g.Index(f.modes)
	if err != nil {
		return nil, err
	}
	var nodes []*Node
	for _, name := range f.selection.Names() {
		// A target that no entity has as its name still has a machine, but no causes or effects.
		if matches, isDefined := index.Find(name); len(matches) > 0 && (isDefined || f.selection.Around != nil) {
			nodes = append(nodes, matches...)
			f.found[name] = true
		}
	}
	f.knownNames = append(f.knownNames, g.DefinedNames()...)
	switch {
	case len(nodes) == 0:
		return nil, nil
	case f.selection.Why != nil:
		return []Machine{index.Why(nodes)}, nil
	case f.selection.Effects != nil:
		return []Machine{index.Effects(nodes)}, nil
	}
	return index.MachinesAround(nodes), nil
}

// HasFound reports whether a selected name has been in any map so far.
func (f *MachineFinder) HasFound(name string) bool { return f.found[name] }

// NotFoundError says that a name is in none of the maps, and suggests a similar name.
func (f *MachineFinder) NotFoundError(name string) error {
	where := ""
	if f.modes != classes.AllModes {
		where = " " + f.modes.String()
	}
	switch hint := diag.Suggest(name, f.knownNames); {
	case strings.HasPrefix(name, "#"):
		return fmt.Errorf("there is no entity %s%s", name, where)
	case strings.Contains(hint, diag.Quote(name)):
		return fmt.Errorf("nothing is named %s%s", diag.Quote(name), where)
	default:
		return fmt.Errorf("nothing is named %s%s%s", diag.Quote(name), where, hint)
	}
}

// NodesOf returns the nodes of some machines in file order.
func NodesOf(machines []Machine) (nodes []*Node) {
	for _, m := range machines {
		nodes = append(nodes, m.Nodes...)
	}
	slices.SortFunc(nodes, func(a, b *Node) int { return cmp.Compare(a.Index, b.Index) })
	return nodes
}
