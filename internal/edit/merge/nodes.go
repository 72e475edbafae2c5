package merge

import (
	"hash/maphash"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file merges the parts of a VMF that are not in the model: groups, visgroups, lightmap scales, Hammer's comments
// and unknown blocks.

var seed = maphash.MakeSeed()

// isViewState reports whether a node only says how Hammer shows something. A change to it is no edit.
func isViewState(n *level.Node) bool {
	return !n.IsBlock && (n.Is("color") || n.Is("visgroupshown") || n.Is("visgroupautoshown") || n.Is("logicalpos"))
}

// isMerged reports whether a node is merged here. Ids stay, and a side's vertices follow its plane.
func isMerged(n *level.Node) bool { return !n.InModel && !n.Is("id") && !n.Is(verticesBlock) }

const verticesBlock = "vertices_plus"

// fingerprint returns a hash of the edits that a block can hold outside the model, in any order. The block may be nil.
func fingerprint(block *level.Node) (sum uint64) {
	for i := 0; block != nil && i < len(block.Items); i++ {
		if n := &block.Items[i]; isMerged(n) && !isViewState(n) {
			sum += hashNode(n)
		}
	}
	return sum
}

func hashNode(n *level.Node) uint64 {
	type facts struct {
		slot, value string
		inner       uint64
	}
	inner := fingerprint(n)
	if inner == 0 && n.Is("editor") {
		return 0
	}
	return maphash.Comparable(seed, facts{slotOf(n), n.Value, inner})
}

// slotOf returns what tells a node from the others in its block. An object may be in any number of visgroups.
func slotOf(n *level.Node) string {
	switch name := strings.ToLower(n.Name); name {
	case "group":
		return name + " " + n.ValueOf("id")
	case "visgroup":
		return name + " " + n.ValueOf("visgroupid")
	case "visgroupid":
		return name + " " + n.Value
	default:
		return name
	}
}

// mergeNodes returns our block, changed as they have changed theirs, and the reasons of any clashes. The winner's side
// of each clash stands. Any of the blocks may be nil.
func mergeNodes(in [3]*level.Node, winner side) (merged *level.Node, reasons []string) {
	if in[ours] == nil || in[theirs] == nil {
		return in[ours], nil
	}
	var slots []string
	bySlot := map[string]*[3][]*level.Node{}
	for _, s := range [...]side{ours, theirs, base} {
		for i := 0; in[s] != nil && i < len(in[s].Items); i++ {
			n := &in[s].Items[i]
			if !isMerged(n) {
				continue
			}
			slot := slotOf(n)
			if bySlot[slot] == nil {
				bySlot[slot] = new([3][]*level.Node)
				slots = append(slots, slot)
			}
			bySlot[slot][s] = append(bySlot[slot][s], n)
		}
	}
	replaced := map[string][]*level.Node{}
	for _, slot := range slots {
		nodes, found := mergeSlot(*bySlot[slot], winner)
		replaced[slot] = nodes
		reasons = append(reasons, found...)
	}
	return withSlots(in[ours], slots, replaced), reasons
}

// mergeSlot merges the nodes that have one slot in a block.
func mergeSlot(in [3][]*level.Node, winner side) (merged []*level.Node, reasons []string) {
	isOneBlock := func(s side) bool { return len(in[s]) == 1 && in[s][0].IsBlock }
	if isOneBlock(ours) && isOneBlock(theirs) && len(in[base]) <= 1 {
		block, reasons := mergeNodes([3]*level.Node{append(in[base], nil)[0], in[ours][0], in[theirs][0]}, winner)
		return []*level.Node{block}, reasons
	}
	hashes := bySide(func(s side) (sum uint64) {
		for _, n := range in[s] {
			sum += hashNode(n)
		}
		return sum
	})
	sample := slices.Concat(in[:]...)[0]
	switch result := settleValues(hashes); {
	case result == takeTheirs:
		return in[theirs], nil
	case result != clashes, isViewState(sample):
		return in[ours], nil
	case sample.IsBlock:
		return in[winner], []string{"both changed the block " + diag.Quote(slotOf(sample)) + ", but not alike"}
	}
	values := bySide(func(s side) *string {
		if len(in[s]) == 0 {
			return nil
		}
		return &in[s][0].Value
	})
	return in[winner], []string{valuesClash(sample.Name, values)}
}

// withSlots returns a copy of a block with other nodes in its slots. New pairs come after the block's pairs, and new
// blocks at its end.
func withSlots(block *level.Node, slots []string, replaced map[string][]*level.Node) *level.Node {
	merged := *block
	merged.Items = nil
	afterPairs := 0
	for _, n := range block.Items {
		if isMerged(&n) {
			slot := slotOf(&n)
			if len(replaced[slot]) == 0 {
				continue
			}
			if next := replaced[slot][0]; n.IsBlock || next.IsBlock {
				n = *next
			} else {
				n.Value = next.Value
			}
			replaced[slot] = replaced[slot][1:]
		}
		merged.Items = append(merged.Items, n)
		if !n.IsBlock {
			afterPairs = len(merged.Items)
		}
	}
	var pairs []level.Node
	for _, slot := range slots {
		for _, n := range replaced[slot] {
			if n.IsBlock {
				merged.Items = append(merged.Items, *n)
			} else {
				pairs = append(pairs, *n)
			}
		}
	}
	merged.Items = slices.Insert(merged.Items, afterPairs, pairs...)
	return &merged
}

// mergeFileBlocks merges the blocks at the top of a VMF. Only the visgroups are part of the level. The cameras, the
// cordons and the other settings of the editor stay as we have them.
func mergeFileBlocks(in [3]*level.Node) (merged *level.Node, reasons []string) {
	lists := bySide(func(s side) []*level.Node { return in[s].Blocks("visgroups") })
	list, reasons := mergeSlot(lists, ours)
	if len(list) == 0 {
		return in[ours], reasons
	}
	return withBlock(in[ours], list[0]), reasons
}

// withBlock returns a copy of a block, which may be nil, in which a child takes the place of the first child of its
// name. If there is none, the child comes last, or for the visgroups before the entities.
func withBlock(parent, child *level.Node) *level.Node {
	changed := copyBlock(parent)
	at := slices.IndexFunc(changed.Items, func(n level.Node) bool { return n.IsBlock && n.Is(child.Name) })
	if at >= 0 {
		changed.Items[at] = *child
		return changed
	}
	at = slices.IndexFunc(changed.Items, func(n level.Node) bool { return n.InModel })
	if at < 0 || !child.Is("visgroups") {
		at = len(changed.Items)
	}
	changed.Items = slices.Insert(changed.Items, at, *child)
	return changed
}

// withPair returns a copy of a block, which may be nil, in which a key has a value.
func withPair(block *level.Node, key, value string) *level.Node {
	changed := copyBlock(block)
	if pair := changed.Last(key); pair != nil {
		pair.Value = value
	} else {
		changed.Items = slices.Insert(changed.Items, 0, level.Node{Name: key, Value: value})
	}
	return changed
}

// copyBlock returns a copy of a block whose list of items can be changed, or a new block for nil.
func copyBlock(block *level.Node) *level.Node {
	if block == nil {
		return &level.Node{IsBlock: true}
	}
	c := *block
	c.Items = slices.Clone(c.Items)
	return &c
}

// adopted returns a block that is moved to another place in the file, or into it. The writer knows such a block by its
// lack of a line. The block may be nil.
func adopted(block *level.Node) *level.Node {
	if block == nil {
		return nil
	}
	c := *block
	c.Line = 0
	return &c
}
