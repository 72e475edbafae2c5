package floorplan

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

// This file turns the faces of bodies into areas and lines in view coordinates.

// layer is the visible areas and lines of some bodies. The areas are in the order in which they are drawn.
type layer struct {
	areas []area
	// lines are indexed by their kind, such as wallLine.
	lines     [lineKindCount][]segment
	occluders *occluderSet
}

// area is the visible parts of a polygon of one colour.
type area struct {
	rings  []geom.Winding
	normal geom.Vec
	colour canvas.Colour
	minZ   float64 // of the corner that is farthest from the eye
}

// The kinds of line, each of which is drawn with its own pen.
const (
	ledgeLine = iota
	wallLine
	toolLine
	lineKindCount
)

// faceWinding is one winding of a face, in map coordinates.
type faceWinding struct {
	face    *scene.Face
	winding geom.Winding
}

// minFloorNormalZ is the z of a face's normal above which the face counts as a floor.
const minFloorNormalZ = 0.3

// newLayer builds the layer of some bodies in a frame, to be drawn on top of another layer, which may be nil.
func (p *Plan) newLayer(bodies []*scene.Body, edges map[segment]faceWinding, frame *scene.Frame, under *layer) *layer {
	result := &layer{}
	var translucent []area // these areas hide nothing
	var lines [lineKindCount][]segment
	for _, b := range bodies {
		offset := frame.Poses[b.Index].Offset
		for i := range b.Faces {
			f := p.capped(&b.Faces[i], frame.Box(b), offset)
			normal := p.toView(f.Normal)
			if normal[2] < 0.02 {
				continue
			}
			isTranslucent := f.Skin.Surface == level.Liquid || f.Skin.Surface == level.Tool
			for _, winding := range f.Windings {
				isOverhead := p.overhead[&winding[0]]
				for _, a := range p.areasOf(f, winding, offset) {
					a.normal = normal
					switch {
					case isOverhead && p.Pitch == 90:
						a.colour = overheadColour
						translucent = append(translucent, a)
					case isOverhead:
					case isTranslucent:
						translucent = append(translucent, a)
					default:
						result.areas = append(result.areas, a)
					}
				}
				if !isOverhead {
					p.addOutline(&lines, edges, faceWinding{f, winding}, offset)
				}
			}
		}
	}
	for _, areas := range [][]area{result.areas, translucent} {
		slices.SortStableFunc(areas, func(a, b area) int { return cmp.Compare(a.minZ, b.minZ) })
	}
	all := make([]occluder, len(result.areas))
	for i, a := range result.areas {
		all[i] = newOccluder(a.rings[0], a.normal)
	}
	result.occluders = newOccluderSet(all)
	result.areas = append(result.areas, translucent...)
	sets := []*occluderSet{result.occluders}
	if under != nil {
		sets = append(sets, under.occluders)
	}
	for _, s := range sets {
		s.resetBudget()
	}
	// Later areas are painted over an area, so only the earlier areas must be cut out of it.
	for i := range result.areas {
		a := &result.areas[i]
		if under != nil {
			a.rings = under.occluders.visibleParts(a.rings, math.MaxInt)
		}
		a.rings = result.occluders.visibleParts(a.rings, i)
	}
	for lineKind := range lines {
		for _, l := range lines[lineKind] {
			result.lines[lineKind] = appendVisibleSegments(result.lines[lineKind], l, sets...)
		}
	}
	return result
}

// capped returns a face unchanged, unless it is the top of a brush entity, such as a door, that reaches above the
// storey. Such a face is lowered to the top of the storey, to cap the entity.
func (p *Plan) capped(f *scene.Face, body geom.Box, offset geom.Vec) *scene.Face {
	top := p.Storey[1] - offset[2]
	isEntityTop := f.Normal[2] > minFloorNormalZ && !f.Body.IsWorldGeometry()
	if !isEntityTop || body.Min[2] >= p.Storey[1] || f.Bounds.Min[2] <= top {
		return f
	}
	capFace := &scene.Face{Normal: geom.Vec{2: 1}, Skin: f.Skin, Body: f.Body}
	for _, winding := range f.Windings {
		winding = slices.Clone(winding)
		for i := range winding {
			winding[i][2] = top
		}
		capFace.Windings = append(capFace.Windings, winding)
	}
	return capFace
}

// areasOf returns the part of a winding that is within the storey. A slope is cut into bands, each with the colour of
// its height.
func (p *Plan) areasOf(f *scene.Face, winding geom.Winding, offset geom.Vec) (areas []area) {
	for rest := p.clipToStorey(winding.Moved(offset)); len(rest) >= 3; {
		step := geom.Plane{Normal: geom.Vec{2: 1}}
		low, high := rest.DistanceRange(step)
		part := rest
		step.Dist = (math.Floor(max(low, p.heights.low)/p.contourInterval()+1e-6) + 1) * p.contourInterval()
		rest = nil
		if step.Dist < min(high, p.heights.high)-epsilon && f.Normal[2] > minFloorNormalZ && f.Body.IsWorldGeometry() {
			rest = part.AppendClipped(nil, step.Flipped())
			part = part.AppendClipped(nil, step)
			high = step.Dist
		}
		a := area{
			rings:  []geom.Winding{make(geom.Winding, len(part))},
			colour: p.colourOf(f, (low+high)/2),
			minZ:   math.Inf(1),
		}
		for i, corner := range part {
			a.rings[0][i] = p.toView(corner)
			a.minZ = min(a.minZ, a.rings[0][i][2])
		}
		if size, perimeter, _ := part.Measure(); size > epsilon*perimeter {
			areas = append(areas, a)
		}
	}
	return areas
}

func (p *Plan) clipToStorey(winding geom.Winding) geom.Winding {
	for _, plane := range p.storey {
		winding = winding.AppendClipped(nil, plane)
	}
	return winding
}

// edgesOf maps each directed edge of some bodies to its winding. Liquids are left out.
func edgesOf(bodies []*scene.Body) map[segment]faceWinding {
	edges := map[segment]faceWinding{}
	for _, b := range bodies {
		for i := range b.Faces {
			f := &b.Faces[i]
			for _, winding := range f.Windings {
				for k := 0; k < len(winding) && f.Skin.Surface != level.Liquid; k++ {
					edges[segment{winding[k], winding[(k+1)%len(winding)]}] = faceWinding{f, winding}
				}
			}
		}
	}
	return edges
}

// addOutline adds the edges of a winding at which the surface ends or bends, clipped to the storey.
func (p *Plan) addOutline(
	lines *[lineKindCount][]segment, edges map[segment]faceWinding, e faceWinding, offset geom.Vec,
) {
	const (
		maxBendCos    = 0.94 // a bend with a greater cosine is not drawn
		minWallHeight = 40   // a lower step is a ledge
		inset         = 0.03
	)
	if e.face.Skin.Surface == level.Liquid {
		return
	}
	isFloor := e.face.Normal[2] > minFloorNormalZ
	isWorld := e.face.Body.IsWorldGeometry()
	for k, from := range e.winding {
		to := e.winding[(k+1)%len(e.winding)]
		lineKind := wallLine
		other, isJoined := edges[segment{to, from}]
		isJoined = isJoined && (other.face.Skin.Surface == level.Tool) == (e.face.Skin.Surface == level.Tool)
		switch {
		case isJoined && other.face.Normal.Dot(e.face.Normal) > maxBendCos:
			continue
		case e.face.Skin.Surface == level.Tool:
			lineKind = toolLine
		case !isJoined && isFloor && isWorld:
		case !isJoined, !isFloor, other.face.Normal[2] > minFloorNormalZ, !isWorld:
			lineKind = ledgeLine
		case other.face.Bounds.Max[2] < max(from[2], to[2])+minWallHeight:
			lineKind = ledgeLine
		}
		// Moved a little onto its own winding, the line is hidden just where the winding is.
		shift := geom.Unit(e.face.Normal.Cross(to.Sub(from))).Mul(inset).Add(offset)
		if a, b, ok := geom.ClipSegment(from.Add(shift), to.Add(shift), p.storey); ok {
			lines[lineKind] = append(lines[lineKind], segment{p.toView(a), p.toView(b)})
		}
	}
}
