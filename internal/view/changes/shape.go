package changes

import "mappipe/internal/base/geom"

// Shape is the surface of a brush or a patch, or of all those of an entity that was removed.
type Shape struct {
	// Polygons run counter-clockwise seen from outside.
	Polygons []geom.Winding
	Edges    []Edge
	Bounds   geom.Box
	// IsOpen is set if the surface has a border, as a patch's has, so that both of its sides can be seen.
	IsOpen bool
}

// Edge is a line at which a shape's polygons meet or end.
type Edge struct {
	Ends [2]geom.Vec
	// Sides are the indexes of the polygons that meet. On a border both are the same.
	Sides [2]int
	// IsSharp is set if the surface ends or clearly bends at the edge.
	IsSharp bool
}

// newShape returns the shape of those of some polygons that have three corners or more.
func newShape(polygons []geom.Winding) Shape {
	const maxSmoothCos = 0.85
	s := Shape{Bounds: geom.EmptyBox()}
	var normals []geom.Vec
	borders := map[[2]geom.Vec]int{} // the index of each edge that has one polygon so far
	for _, polygon := range polygons {
		if len(polygon) < 3 {
			continue
		}
		index := len(s.Polygons)
		s.Polygons = append(s.Polygons, polygon)
		s.Bounds = s.Bounds.Union(geom.BoxAround(polygon...))
		normals = append(normals, polygon.Normal())
		for i, from := range polygon {
			to := polygon[(i+1)%len(polygon)]
			if k, isShared := borders[[2]geom.Vec{to, from}]; isShared {
				delete(borders, s.Edges[k].Ends)
				s.Edges[k].Sides[1] = index
				s.Edges[k].IsSharp = normals[s.Edges[k].Sides[0]].Dot(normals[index]) < maxSmoothCos
			} else if from != to {
				borders[[2]geom.Vec{from, to}] = len(s.Edges)
				s.Edges = append(s.Edges, Edge{[2]geom.Vec{from, to}, [2]int{index, index}, true})
			}
		}
	}
	s.IsOpen = len(borders) > 0
	return s
}

// moved returns the shape at an offset, and leaves the original as it is.
func (s Shape) moved(by geom.Vec) Shape {
	if by == (geom.Vec{}) {
		return s
	}
	moved := Shape{Bounds: s.Bounds.Moved(by), IsOpen: s.IsOpen}
	for _, polygon := range s.Polygons {
		moved.Polygons = append(moved.Polygons, polygon.Moved(by))
	}
	for _, edge := range s.Edges {
		edge.Ends = [2]geom.Vec{edge.Ends[0].Add(by), edge.Ends[1].Add(by)}
		moved.Edges = append(moved.Edges, edge)
	}
	return moved
}

func boundsOf(shapes []Shape) geom.Box {
	box := geom.EmptyBox()
	for i := range shapes {
		box = box.Union(shapes[i].Bounds)
	}
	return box
}
