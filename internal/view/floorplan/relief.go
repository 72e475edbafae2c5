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

// relief is some bodies as they are drawn, in order.
type relief struct {
	areas []area
	// lines are by their weight.
	lines   [weights][]line
	screens *screens
}

// area is a polygon of one colour, or what is left of it.
type area struct {
	rings  []geom.Winding
	normal geom.Vec
	colour canvas.Colour
	back   float64 // the least z
}

// The weights of lines.
const (
	ledge = iota
	wallFoot
	toolEdge
	weights
)

// edge is a side of a piece, in the map's coordinates.
type edge struct {
	face  *scene.Face
	piece geom.Winding
}

// upward is the least z in the normal of a floor.
const upward = 0.3

// newRelief draws bodies at a moment, on top of another relief, which may be nil.
func (c *Chart) newRelief(bodies []*scene.Body, edges map[line]edge, at *scene.Moment, under *relief) *relief {
	r := &relief{}
	var films []area // which hide nothing
	var lines [weights][]line
	for _, b := range bodies {
		offset := at.Poses[b.Index].Offset
		for i := range b.Faces {
			f := c.lowered(&b.Faces[i], at.Box(b), offset)
			normal := c.toView(f.Normal)
			if normal[2] < 0.02 {
				continue
			}
			isFilm := f.Skin.Surface == level.Liquid || f.Skin.Surface == level.Tool
			for _, piece := range f.Pieces {
				isOverhead := c.overhead[&piece[0]]
				for _, a := range c.areasOf(f, piece, offset) {
					a.normal = normal
					switch {
					case isOverhead && c.Pitch == 90:
						a.colour = ghost
						films = append(films, a)
					case isOverhead:
					case isFilm:
						films = append(films, a)
					default:
						r.areas = append(r.areas, a)
					}
				}
				if !isOverhead {
					c.outline(&lines, edges, edge{f, piece}, offset)
				}
			}
		}
	}
	for _, areas := range [][]area{r.areas, films} {
		slices.SortStableFunc(areas, func(a, b area) int { return cmp.Compare(a.back, b.back) })
	}
	all := make([]screen, len(r.areas))
	for i, a := range r.areas {
		all[i] = newScreen(a.rings[0], a.normal)
	}
	r.screens = newScreens(all)
	r.areas = append(r.areas, films...)
	sets := []*screens{r.screens}
	if under != nil {
		sets = append(sets, under.screens)
	}
	for _, s := range sets {
		s.beginPicture()
	}
	// What comes later is painted over it, so only what came before must be cut out of an area.
	for i := range r.areas {
		if a := &r.areas[i]; under == nil {
			a.rings = r.screens.uncovered(a.rings, i)
		} else {
			a.rings = r.screens.uncovered(under.screens.uncovered(a.rings, math.MaxInt), i)
		}
	}
	for weight := range lines {
		for _, l := range lines[weight] {
			r.lines[weight] = appendSeen(r.lines[weight], l, sets...)
		}
	}
	return r
}

// lowered returns a face as it is, unless it is the top of a door or the like that reaches above the storey. That is brought down to cap it.
func (c *Chart) lowered(f *scene.Face, body geom.Box, offset geom.Vec) *scene.Face {
	top := c.Storey[1] - offset[2]
	if f.Normal[2] <= upward || f.Body.IsWall() || body.Min[2] >= c.Storey[1] || f.Bounds.Min[2] <= top {
		return f
	}
	lid := &scene.Face{Normal: geom.Vec{2: 1}, Skin: f.Skin, Body: f.Body}
	for _, piece := range f.Pieces {
		piece = slices.Clone(piece)
		for i := range piece {
			piece[i][2] = top
		}
		lid.Pieces = append(lid.Pieces, piece)
	}
	return lid
}

// areasOf returns a piece as it is within the storey. A slope is cut into steps, each with the colour of its height.
func (c *Chart) areasOf(f *scene.Face, piece geom.Winding, offset geom.Vec) (areas []area) {
	moved := make(geom.Winding, len(piece))
	for i, corner := range piece {
		moved[i] = corner.Add(offset)
	}
	for rest := c.withinStorey(moved); len(rest) >= 3; {
		step := geom.Plane{Normal: geom.Vec{2: 1}}
		low, high := rest.DistanceRange(step)
		part := rest
		step.Dist = (math.Floor(max(low, c.heights.low)/c.step()+1e-6) + 1) * c.step()
		rest = nil
		if step.Dist < min(high, c.heights.high)-sliver && f.Normal[2] > upward && f.Body.IsWall() {
			part, rest, high = part.AppendClipped(nil, step), part.AppendClipped(nil, step.Flipped()), step.Dist
		}
		a := area{rings: []geom.Winding{make(geom.Winding, len(part))}, colour: c.colourOf(f, (low+high)/2), back: math.Inf(1)}
		for i, corner := range part {
			a.rings[0][i] = c.toView(corner)
			a.back = min(a.back, a.rings[0][i][2])
		}
		if size, perimeter, _ := part.Measure(); size > sliver*perimeter {
			areas = append(areas, a)
		}
	}
	return areas
}

func (c *Chart) withinStorey(piece geom.Winding) geom.Winding {
	for _, plane := range c.storey {
		piece = piece.AppendClipped(nil, plane)
	}
	return piece
}

func edgesOf(bodies []*scene.Body) map[line]edge {
	edges := map[line]edge{}
	for _, b := range bodies {
		for i := range b.Faces {
			f := &b.Faces[i]
			for _, piece := range f.Pieces {
				for k := 0; k < len(piece) && f.Skin.Surface != level.Liquid; k++ {
					edges[line{piece[k], piece[(k+1)%len(piece)]}] = edge{f, piece}
				}
			}
		}
	}
	return edges
}

// outline adds those sides of a piece at which the surface ends or bends, and where the storey cuts it.
func (c *Chart) outline(lines *[weights][]line, edges map[line]edge, e edge, offset geom.Vec) {
	// flat is the cosine up to which a bend shows, and tall the height from which a step is a wall.
	const flat, tall, inset = 0.94, 40, 0.03
	if e.face.Skin.Surface == level.Liquid {
		return
	}
	for k, from := range e.piece {
		to := e.piece[(k+1)%len(e.piece)]
		weight := wallFoot
		other, isJoined := edges[line{to, from}]
		isJoined = isJoined && (other.face.Skin.Surface == level.Tool) == (e.face.Skin.Surface == level.Tool)
		switch {
		case isJoined && other.face.Normal.Dot(e.face.Normal) > flat:
			continue
		case e.face.Skin.Surface == level.Tool:
			weight = toolEdge
		case !isJoined && e.face.Normal[2] > upward && e.face.Body.IsWall():
		case !isJoined, e.face.Normal[2] <= upward, other.face.Normal[2] > upward, !e.face.Body.IsWall():
			weight = ledge
		case other.face.Bounds.Max[2] < max(from[2], to[2])+tall:
			weight = ledge
		}
		// Moved a little onto its own piece, it is hidden just where that is.
		shift := geom.Unit(e.face.Normal.Cross(to.Sub(from))).Mul(inset).Add(offset)
		if a, b, ok := geom.ClipSegment(from.Add(shift), to.Add(shift), c.storey); ok {
			lines[weight] = append(lines[weight], line{c.toView(a), c.toView(b)})
		}
	}
}
