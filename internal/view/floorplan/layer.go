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

// This file turns the faces of bodies into areas and lines in the view's coordinates.

// layer is some bodies as they are drawn, in order.
type layer struct {
	areas []area
	// lines are by their weight.
	lines     [lineKindCount][]segment
	occluders *occluderSet
}

// area is a polygon of one colour, or what is left of it.
type area struct {
	rings  []geom.Winding
	normal geom.Vec
	colour canvas.Colour
	minZ   float64 // the least z
}

// The weights of lines.
const (
	ledgeLine = iota
	wallLine
	toolLine
	lineKindCount
)

// faceWinding is a side of a piece, in the map's coordinates.
type faceWinding struct {
	face    *scene.Face
	winding geom.Winding
}

// minFloorNormalZ is the least z in the normal of a floor.
const minFloorNormalZ = 0.3

// newLayer draws bodies at a moment, on top of another relief, which may be nil.
func (c *Plan) newLayer(bodies []*scene.Body, edges map[segment]faceWinding, frame *scene.Frame, under *layer) *layer {
	result := &layer{}
	var translucent []area // which hide nothing
	var lines [lineKindCount][]segment
	for _, b := range bodies {
		offset := frame.Poses[b.Index].Offset
		for i := range b.Faces {
			f := c.capped(&b.Faces[i], frame.Box(b), offset)
			normal := c.toView(f.Normal)
			if normal[2] < 0.02 {
				continue
			}
			isTranslucent := f.Skin.Surface == level.Liquid || f.Skin.Surface == level.Tool
			for _, winding := range f.Windings {
				isOverhead := c.overhead[&winding[0]]
				for _, a := range c.areasOf(f, winding, offset) {
					a.normal = normal
					switch {
					case isOverhead && c.Pitch == 90:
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
					c.addOutline(&lines, edges, faceWinding{f, winding}, offset)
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
	// What comes later is painted over it, so only what came before must be cut out of an area.
	for i := range result.areas {
		if a := &result.areas[i]; under == nil {
			a.rings = result.occluders.visibleParts(a.rings, i)
		} else {
			a.rings = result.occluders.visibleParts(under.occluders.visibleParts(a.rings, math.MaxInt), i)
		}
	}
	for lineKind := range lines {
		for _, l := range lines[lineKind] {
			result.lines[lineKind] = appendVisibleSegments(result.lines[lineKind], l, sets...)
		}
	}
	return result
}

// capped returns a face as it is, unless it is the top of a door or the like that reaches above the storey. That is brought down to cap it.
func (c *Plan) capped(f *scene.Face, body geom.Box, offset geom.Vec) *scene.Face {
	top := c.Storey[1] - offset[2]
	if f.Normal[2] <= minFloorNormalZ || f.Body.IsWorldGeometry() || body.Min[2] >= c.Storey[1] || f.Bounds.Min[2] <= top {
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

// areasOf returns a piece as it is within the storey. A slope is cut into steps, each with the colour of its height.
func (c *Plan) areasOf(f *scene.Face, winding geom.Winding, offset geom.Vec) (areas []area) {
	moved := make(geom.Winding, len(winding))
	for i, corner := range winding {
		moved[i] = corner.Add(offset)
	}
	for rest := c.clipToStorey(moved); len(rest) >= 3; {
		step := geom.Plane{Normal: geom.Vec{2: 1}}
		low, high := rest.DistanceRange(step)
		part := rest
		step.Dist = (math.Floor(max(low, c.heights.low)/c.contourInterval()+1e-6) + 1) * c.contourInterval()
		rest = nil
		if step.Dist < min(high, c.heights.high)-epsilon && f.Normal[2] > minFloorNormalZ && f.Body.IsWorldGeometry() {
			part, rest, high = part.AppendClipped(nil, step), part.AppendClipped(nil, step.Flipped()), step.Dist
		}
		a := area{rings: []geom.Winding{make(geom.Winding, len(part))}, colour: c.colourOf(f, (low+high)/2), minZ: math.Inf(1)}
		for i, corner := range part {
			a.rings[0][i] = c.toView(corner)
			a.minZ = min(a.minZ, a.rings[0][i][2])
		}
		if size, perimeter, _ := part.Measure(); size > epsilon*perimeter {
			areas = append(areas, a)
		}
	}
	return areas
}

func (c *Plan) clipToStorey(winding geom.Winding) geom.Winding {
	for _, plane := range c.storey {
		winding = winding.AppendClipped(nil, plane)
	}
	return winding
}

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

// addOutline adds those sides of a piece at which the surface ends or bends, and where the storey cuts it.
func (c *Plan) addOutline(lines *[lineKindCount][]segment, edges map[segment]faceWinding, e faceWinding, offset geom.Vec) {
	// flat is the cosine up to which a bend shows, and tall the height from which a step is a wall.
	const flat, tall, inset = 0.94, 40, 0.03
	if e.face.Skin.Surface == level.Liquid {
		return
	}
	for k, from := range e.winding {
		to := e.winding[(k+1)%len(e.winding)]
		lineKind := wallLine
		other, isJoined := edges[segment{to, from}]
		isJoined = isJoined && (other.face.Skin.Surface == level.Tool) == (e.face.Skin.Surface == level.Tool)
		switch {
		case isJoined && other.face.Normal.Dot(e.face.Normal) > flat:
			continue
		case e.face.Skin.Surface == level.Tool:
			lineKind = toolLine
		case !isJoined && e.face.Normal[2] > minFloorNormalZ && e.face.Body.IsWorldGeometry():
		case !isJoined, e.face.Normal[2] <= minFloorNormalZ, other.face.Normal[2] > minFloorNormalZ, !e.face.Body.IsWorldGeometry():
			lineKind = ledgeLine
		case other.face.Bounds.Max[2] < max(from[2], to[2])+tall:
			lineKind = ledgeLine
		}
		// Moved a little onto its own piece, it is hidden just where that is.
		shift := geom.Unit(e.face.Normal.Cross(to.Sub(from))).Mul(inset).Add(offset)
		if a, b, ok := geom.ClipSegment(from.Add(shift), to.Add(shift), c.storey); ok {
			lines[lineKind] = append(lines[lineKind], segment{c.toView(a), c.toView(b)})
		}
	}
}
