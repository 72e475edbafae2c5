package merge

import (
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// This file merges what an entity has besides its primitives.

// sameSettings reports whether two versions of an entity have the same keys, connections and editor's data.
func sameSettings(a, b *match.Entity) bool {
	if a.Hidden != b.Hidden || fingerprint(a.VMF) != fingerprint(b.VMF) {
		return false
	}
	return a.Fingerprint() == b.Fingerprint() && len(a.Pairs) == len(b.Pairs) ||
		sameKeys(a, b) && len(a.Connections) == len(b.Connections) &&
			len(match.Surplus(a.Connections, b.Connections, match.CanonicalConnection)) == 0
}

// mergeEntity merges the versions of an entity that both sides have. It may have none in the base.
func (m *merger) mergeEntity(e *entity, homes [3]*entity) {
	in := e.in
	if in[base] == nil {
		in[base] = &match.Entity{Entity: &level.Entity{}, Version: m.versions[base]}
	}
	e.merged, e.clashes = mergeSettings(in, ours)
	e.home = homes[ours]
	switch settleValues(homes) {
	case takeTheirs:
		e.home = homes[theirs]
	case clashes:
		reason := fmt.Sprintf("ours put it into %s, and theirs into %s", homes[ours].describe(), homes[theirs].describe())
		e.clashes = append(e.clashes, newClash("entity", reason))
	}
	if len(e.clashes) > 0 {
		e.contested, _ = mergeSettings(in, theirs)
	}
}

// mergeSettings returns the merged entity without primitives, in which the winner's side of each clash stands.
func mergeSettings(in [3]*match.Entity, winner side) (merged *level.Entity, found []*Clash) {
	merged = withoutPrimitives(in[ours].Entity)
	found = mergeKeys(merged, in, winner)
	found = append(found, mergeConnections(merged, in, winner)...)
	if in[ours].Hidden == in[base].Hidden {
		merged.Hidden = in[theirs].Hidden
	}
	if in[theirs].Hidden != in[base].Hidden || fingerprint(in[theirs].VMF) != fingerprint(in[base].VMF) {
		var reasons []string
		merged.VMF, reasons = mergeNodes(bySide(func(s side) *level.Node { return in[s].VMF }), winner)
		for _, reason := range reasons {
			found = append(found, newClash("editor", reason))
		}
	}
	merged.Text.Open = mapfile.MergeComments(in[base].Text.Open, merged.Text.Open, in[theirs].Text.Open)
	merged.Text.Close = mapfile.MergeComments(in[base].Text.Close, merged.Text.Close, in[theirs].Text.Close)
	return merged, found
}

// wire is what a connection joins. Two edits of one wire, such as of its delay, clash.
type wire struct{ output, target, input string }

func wireOf(c level.Connection) wire {
	c = match.CanonicalConnection(c)
	return wire{c.Output, c.Target, c.Input}
}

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

// contestedOutputs returns the set of the outputs that clash. One does if both sides have added the same wire with
// other values, or if both have taken away one of its connections and one side has put something else in its place.
func contestedOutputs(lists [3][]numbered, has [3]map[numbered]bool) map[string]bool {
	isContested := map[string]bool{}
	isGoneFromBoth := map[string]bool{}
	for _, n := range lists[base] {
		isGoneFromBoth[n.Output] = isGoneFromBoth[n.Output] || !has[ours][n] && !has[theirs][n]
	}
	addedBy := map[wire]side{}
	for _, s := range editedSides {
		for _, n := range lists[s] {
			if has[base][n] || has[s.other()][n] {
				continue
			}
			if isGoneFromBoth[n.Output] || addedBy[wireOf(n.Connection)] == s.other() {
				isContested[n.Output] = true
			}
			addedBy[wireOf(n.Connection)] = s
		}
	}
	return isContested
}
