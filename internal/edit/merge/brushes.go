package merge

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// This file merges a brush that both sides have changed, face by face.

// solid is a version of a brush, with its geometry.
type solid struct {
	content
	match.Geometry
}

func solidOf(p *match.Primitive) solid { return solid{contentOf(p), p.Geometry()} }

// brushMerge holds three versions of a brush that are all in one place.
type brushMerge struct {
	in [3]solid
	// hasMoved and hasReshaped tell what ours and theirs have done to the solid.
	hasMoved, hasReshaped [3]bool
	// origin is the point from which the merged brush's plane equations are measured.
	origin geom.Vec
}

func mergeBrush(in [3]*match.Primitive) (merged content, reason string) {
	var b brushMerge
	var moves [3]geom.Vec
	for _, s := range editedSides {
		by, hasSameShape := in[base].OffsetTo(in[s])
		b.hasReshaped[s] = !hasSameShape
		b.hasMoved[s] = hasSameShape && by != geom.Vec{}
		moves[s] = by
	}
	if b.hasMoved[ours] && b.hasMoved[theirs] && !match.IsNear(moves[ours], moves[theirs]) {
		return merged, movedApart(moves[ours], moves[theirs])
	}
	solids := bySide(func(s side) solid { return solidOf(in[s]) })
	for _, version := range solids {
		if version.IsBroken || len(version.brush.Faces) > geom.MaxPlanes || kindOf(version) != kindOf(solids[base]) {
			return merged, "both changed it, and its faces cannot be compared"
		}
	}
	for _, s := range editedSides {
		if isTurned(&solids[base], &solids[s]) {
			return merged, fmt.Sprintf("%s turned it, and %s changed it", s, s.other())
		}
	}
	b.in = solids
	if mover := slices.Index(b.hasMoved[:], true); mover >= 0 {
		for _, s := range allSides {
			if !b.hasMoved[s] {
				b.in[s] = movedAlong(&solids[s], &solids[base], &solids[mover], moves[mover])
			}
		}
	}
	b.origin = b.in[b.shaper()].origin
	brush, reason := b.merge()
	if reason == "" && b.hasReshaped[ours] && b.hasReshaped[theirs] && !isSound(&brush, b.origin) {
		reason = bothReshaped
	}
	return content{brush: &brush, origin: b.origin}, reason
}

// kindOf tells apart the kinds of brush whose faces cannot be mixed.
func kindOf(s solid) level.Syntax {
	if syntax := s.brush.Faces[0].Syntax; syntax.HasMatrix() {
		return syntax
	}
	return level.Standard
}

// shaper returns the side whose numbers state the planes that neither side has changed.
func (b *brushMerge) shaper() side {
	if (b.hasMoved[theirs] || b.hasReshaped[theirs]) && !b.hasMoved[ours] && !b.hasReshaped[ours] {
		return theirs
	}
	return ours
}

func (b *brushMerge) merge() (brush level.Brush, reason string) {
	brush = *b.in[ours].brush
	was, their := b.in[base].brush, b.in[theirs].brush
	var c choices
	if brush.Hidden == was.Hidden {
		brush.Hidden = their.Hidden
	}
	if c.isTheirs(settle(func(x, y side) bool { return sameNotes(b.in[x].brush.Notes, b.in[y].brush.Notes) }), bothNoted) {
		brush.Notes = their.Notes
	}
	var reasons []string
	brush.VMF, reasons = mergeNodes([3]*level.Node{was.VMF, brush.VMF, their.VMF}, ours)
	if reason := cmp.Or(append(reasons, c.reason)...); reason != "" {
		return brush, reason
	}

	brush.Faces = slices.Clone(brush.Faces)
	isKept := make([]bool, len(brush.Faces))
	var added []level.Face
	for _, row := range b.pairFaces() {
		switch face, exists, reason := b.mergeFace(row); {
		case reason != "":
			return brush, reason
		case exists && row[ours] != nil:
			brush.Faces[row[ours].Face] = face
			isKept[row[ours].Face] = true
		case exists:
			face.VMF = adopted(face.VMF)
			added = append(added, face)
		}
	}
	// A face of ours that bounded nothing stays only while the solid is ours.
	if b.hasMoved[theirs] || b.hasReshaped[theirs] {
		var dropped []int
		for i := range isKept {
			if !isKept[i] {
				dropped = append(dropped, i)
			}
		}
		mapfile.RemoveFaces(&brush, dropped)
	}
	brush.Faces = append(brush.Faces, added...)
	return brush, ""
}

// faceRow holds the versions of one face. A version that lacks the face has nil.
type faceRow [3]*match.Surface

// pairFaces pairs the faces that point the same way. If one face of the base is left over, and one of a side, that side
// has tilted the face.
func (b *brushMerge) pairFaces() (rows []faceRow) {
	for i := range b.in[base].Surfaces {
		rows = append(rows, faceRow{base: &b.in[base].Surfaces[i]})
	}
	baseCount := len(rows)
	for _, s := range editedSides {
		isPaired := map[*match.Surface]bool{}
		var unpaired []int
		for i := range rows {
			surface := b.in[s].Parallel(cmp.Or(rows[i][base], rows[i][ours]))
			if surface != nil && !isPaired[surface] {
				rows[i][s] = surface
				isPaired[surface] = true
			} else if i < baseCount {
				unpaired = append(unpaired, i)
			}
		}
		isTilted := len(unpaired) == 1 && len(b.in[s].Surfaces) == len(isPaired)+1
		for i := range b.in[s].Surfaces {
			switch surface := &b.in[s].Surfaces[i]; {
			case isPaired[surface]:
			case isTilted:
				rows[unpaired[0]][s] = surface
			default:
				rows = append(rows, faceRow{})
				rows[len(rows)-1][s] = surface
			}
		}
	}
	return rows
}

// isSound reports whether a brush encloses a solid that each of its faces bounds.
func isSound(brush *level.Brush, origin geom.Vec) bool {
	var builder level.BrushBuilder
	solid, err := builder.Solid(&level.Entity{Brushes: []level.Brush{*brush}}, 0, origin)
	return err == nil && len(solid.Faces) == len(brush.Faces)
}
