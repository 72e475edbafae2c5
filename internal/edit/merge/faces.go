package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// This file merges one face: its plane, its texture, the texture's alignment, its flags and its displacement.

// The reasons for which the parts of a face or a patch clash.
const (
	bothAligned = "both aligned a texture on it, but not alike"
	bothFlagged = "both changed its flags, but not alike"
	bothNoted   = "both changed the editor's keys in it, but not alike"
)

func settleTextures(names [3]string) outcome {
	return settle(func(a, b side) bool { return strings.EqualFold(names[a], names[b]) })
}

// face returns a version of a face, with its plane equation measured from the merged brush's origin.
func (b *brushMerge) face(row faceRow, s side) level.Face {
	one := level.Brush{Faces: []level.Face{b.in[s].brush.Faces[row[s].Face]}}
	one.ShiftPlaneOrigin(b.origin.Sub(b.in[s].origin))
	return one.Faces[0]
}

// mergeFace returns the merged face and whether the brush has it, or the reason of a clash.
func (b *brushMerge) mergeFace(row faceRow) (_ level.Face, exists bool, reason string) {
	present := ours
	if row[ours] == nil {
		present = theirs
	}
	switch isOnBothSides := row[ours] != nil && row[theirs] != nil; {
	case row[present] == nil:
		return level.Face{}, false, ""
	case row[base] == nil && isOnBothSides && !b.sameFace(row, ours, theirs):
		return level.Face{}, false, bothReshaped
	case row[base] == nil:
		return b.face(row, present), true, ""
	case !isOnBothSides && !b.sameFace(row, base, present):
		return level.Face{}, false, fmt.Sprintf("%s changed a face that %s cut away", present, present.other())
	case !isOnBothSides:
		return level.Face{}, false, ""
	}
	face, reason := b.mergeParts(row)
	return face, true, reason
}

func (b *brushMerge) sameFace(row faceRow, x, y side) bool {
	f, g := b.face(row, x), b.face(row, y)
	return samePlane(row[x], row[y]) && strings.EqualFold(f.Texture, g.Texture) &&
		row[y].IsAlignedAs(row[x], geom.Vec{}) && row[x].Flags == row[y].Flags &&
		sameDisplacement(f.Displacement, g.Displacement) && fingerprint(f.VMF) == fingerprint(g.VMF)
}

// samePlane reports whether the corners of one face lie in the plane of another, which points the same way.
func samePlane(a, b *match.Surface) bool {
	return a.Plane.Normal.Dot(b.Plane.Normal) > 0 && !slices.ContainsFunc(b.Corners, func(corner geom.Vec) bool {
		return !match.IsNear(geom.Vec{a.Plane.Normal.Dot(corner)}, geom.Vec{a.Plane.Dist})
	})
}

func sameDisplacement(a, b *level.Displacement) bool {
	return match.SameDisplacement(a, b) && displacementData(a) == displacementData(b)
}

// mergeParts merges a face that all three versions have.
func (b *brushMerge) mergeParts(row faceRow) (face level.Face, reason string) {
	faces := bySide(func(s side) level.Face { return b.face(row, s) })
	face = faces[ours]
	their := faces[theirs]
	var c choices

	plane := settle(func(x, y side) bool { return samePlane(row[x], row[y]) })
	hasTheirPlane := c.isTheirs(plane, bothReshaped) || plane == unchanged && b.shaper() == theirs
	alignment := settle(func(x, y side) bool { return row[y].IsAlignedAs(row[x], geom.Vec{}) })
	// The numbers that the mover's editor has written are taken as they are.
	hasTheirAlignment := c.isTheirs(alignment, bothAligned) ||
		alignment == unchanged && b.hasMoved[theirs] && !b.hasMoved[ours]
	if isQuArK(face) || isQuArK(their) {
		// The same three points state the plane and lay the texture.
		c.isTheirs(together(plane, alignment), bothAligned)
		hasTheirPlane = together(plane, alignment) == takeTheirs || alignment == unchanged && hasTheirPlane
		hasTheirAlignment = hasTheirPlane
	}
	if hasTheirPlane {
		face.Points = their.Points
		face.Equation = their.Equation
	}
	if hasTheirAlignment {
		copyAlignment(&face, &their)
	}

	names := bySide(func(s side) string { return faces[s].Texture })
	if c.isTheirs(settleTextures(names), texturesClash(names)) {
		face.Texture = their.Texture
	}
	flags := bySide(func(s side) string { return match.CanonicalFlags(faces[s].Extras) })
	if result := settleValues(flags); result == takeTheirs {
		face.Extras = their.Extras
	} else if result == clashes {
		face.Extras = c.mergeExtras(bySide(func(s side) []float64 { return faces[s].Extras }))
	}
	displacement := settle(func(x, y side) bool { return sameDisplacement(faces[x].Displacement, faces[y].Displacement) })
	if c.isTheirs(displacement, "both changed its displacement, but not alike") {
		face.Displacement = their.Displacement
	}
	if displacement != unchanged && b.isReshapedBesideDisplacement(displacement) {
		c.reason = cmp.Or(c.reason, "one side changed its displacement, and the other its shape")
	}
	var reasons []string
	face.VMF, reasons = mergeNodes(bySide(func(s side) *level.Node { return faces[s].VMF }), ours)
	face.VMF = b.withVertices(face.VMF, their.VMF)
	return face, cmp.Or(append(reasons, c.reason)...)
}

// mergeExtras merges a face's contents, flags and value, each by itself.
func (c *choices) mergeExtras(extras [3][]float64) []float64 {
	if len(extras[ours]) != len(extras[theirs]) {
		c.isTheirs(clashes, bothFlagged)
		return nil
	}
	merged := slices.Clone(extras[ours])
	old := append(slices.Clone(extras[base]), make([]float64, len(merged))...)
	for i, their := range extras[theirs] {
		if c.isTheirs(settleValues([3]float64{old[i], merged[i], their}), bothFlagged) {
			merged[i] = their
		}
	}
	return merged
}

// isReshapedBesideDisplacement reports whether the side that has left a displacement alone has reshaped the brush. The
// face may then no longer have the four corners that the displacement was made for.
func (b *brushMerge) isReshapedBesideDisplacement(displacement outcome) bool {
	if b.hasReshaped[ours] && b.hasReshaped[theirs] {
		return true
	}
	return displacement == takeTheirs && b.hasReshaped[ours] || displacement == takeOurs && b.hasReshaped[theirs]
}

func isQuArK(f level.Face) bool { return f.Syntax == level.QuArK1 || f.Syntax == level.QuArK2 }

// together returns the outcome for two parts that must come from one side.
func together(a, b outcome) outcome {
	if a != unchanged && b != unchanged && a != b {
		return clashes
	}
	return max(a, b)
}

func copyAlignment(to, from *level.Face) {
	to.Syntax = from.Syntax
	to.Axes = from.Axes
	to.Offset = from.Offset
	to.Rotation = from.Rotation
	to.Scale = from.Scale
}

// withVertices returns a VMF side whose list of vertices fits the merged solid. If both sides have reshaped the solid
// neither list does, and Hammer++ makes a missing list anew.
func (b *brushMerge) withVertices(merged, their *level.Node) *level.Node {
	isStale := b.hasReshaped[theirs] && (b.hasReshaped[ours] || b.hasMoved[ours])
	if merged == nil || !isStale && b.shaper() == ours {
		return merged
	}
	if lists := their.Blocks(verticesBlock); len(lists) > 0 && !b.hasReshaped[ours] {
		return withBlock(merged, lists[0])
	}
	merged = copyBlock(merged)
	merged.Items = slices.DeleteFunc(merged.Items, func(n level.Node) bool { return n.Is(verticesBlock) })
	return merged
}
