package merge

import (
	"cmp"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// This file merges the connections of a Source entity, one by one.

// numbered tells apart the connections of an entity that mean the same.
type numbered struct {
	level.Connection
	repeat int
}

// mergeConnections gives the merged entity the connections that they have added, and takes away those that they have
// removed. Where both have replaced a connection, and not alike, its output clashes.
func mergeConnections(merged *level.Entity, in [3]*match.Entity, winner side) (found []*Clash) {
	surplus := func(a, b side) []level.Connection {
		return match.Surplus(in[a].Connections, in[b].Connections, match.CanonicalConnection)
	}
	if len(surplus(base, theirs))+len(surplus(theirs, base)) == 0 {
		return nil
	}
	var lists [3][]numbered
	var has [3]map[numbered]bool
	written := map[numbered]level.Connection{}
	for _, s := range [...]side{base, theirs, ours} {
		has[s] = map[numbered]bool{}
		repeats := map[level.Connection]int{}
		for _, c := range in[s].Connections {
			n := numbered{Connection: match.CanonicalConnection(c)}
			n.repeat = repeats[n.Connection]
			repeats[n.Connection]++
			lists[s] = append(lists[s], n)
			has[s][n] = true
			if s != ours {
				c.Line = 0
			}
			written[n] = c
		}
	}
	isContested := contestedOutputs(lists, has)
	merged.Connections = nil
	for _, n := range weave(lists[ours], lists[theirs]) {
		isKept := has[ours][n] && has[theirs][n] || !has[base][n]
		if isContested[n.Output] {
			isKept = has[winner][n]
		}
		if isKept {
			merged.Connections = append(merged.Connections, written[n])
		}
	}
	for _, n := range slices.Concat(lists[base], lists[ours]) {
		if isContested[n.Output] {
			delete(isContested, n.Output)
			output := written[n].Output
			clash := newClash("connection", "both changed the connections of "+diag.Quote(output)+", but not alike")
			clash.Key = output
			found = append(found, clash)
		}
	}
	return found
}

// wire is some of what a connection joins. Connections that agree in it may be versions of each other.
type wire struct{ output, target, input string }

// likenesses returns the wires by which a canonical connection may be known after its target or its input has changed.
func (n numbered) likenesses() [2]wire {
	return [...]wire{{output: n.Output, target: n.Target}, {output: n.Output, input: n.Input}}
}

// contestedOutputs returns the set of the outputs that clash. One does if both sides have added the same wire with
// other values, or if both have taken away a connection and only one side has put a like one in its place.
func contestedOutputs(lists [3][]numbered, has [3]map[numbered]bool) map[string]bool {
	isSharedAddition := map[wire]bool{}
	for _, n := range lists[ours] {
		for _, like := range n.likenesses() {
			isSharedAddition[like] = isSharedAddition[like] || has[theirs][n] && !has[base][n]
		}
	}
	isGone := map[wire]bool{}
	for _, n := range lists[base] {
		likes := n.likenesses()
		if !has[ours][n] && !has[theirs][n] && !isSharedAddition[likes[0]] && !isSharedAddition[likes[1]] {
			isGone[likes[0]] = true
			isGone[likes[1]] = true
		}
	}
	isContested := map[string]bool{}
	addedBy := map[wire]side{}
	for _, s := range editedSides {
		for _, n := range lists[s] {
			if has[base][n] || has[s.other()][n] {
				continue
			}
			likes := n.likenesses()
			whole := wire{n.Output, n.Target, n.Input}
			if isGone[likes[0]] || isGone[likes[1]] || addedBy[whole] == s.other() {
				isContested[n.Output] = true
			}
			addedBy[whole] = cmp.Or(addedBy[whole], s)
		}
	}
	return isContested
}
