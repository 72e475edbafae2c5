package merge

import (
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
	home, reason := settleHome(homes)
	e.home = home
	if reason != "" {
		e.clashes = append(e.clashes, newClash("entity", reason))
	}
	if len(e.clashes) > 0 {
		e.contested, _ = mergeSettings(in, theirs)
	}
}

// mergeSettings returns the merged entity without primitives, in which the winner's side of each clash stands.
func mergeSettings(in [3]*match.Entity, winner side) (merged *level.Entity, found []*Clash) {
	merged = in[ours].WithoutGeometry()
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
