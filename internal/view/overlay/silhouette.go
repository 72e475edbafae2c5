package overlay

import (
	"math"
	"slices"

	"mappipe/internal/view/canvas"
	"mappipe/internal/view/changes"
)

// silhouette is the picture of some shapes: the rings that cover them, and the edges that face the eye.
type silhouette struct {
	rings, lines [][]canvas.Point
	// hasLine keeps a line from being drawn twice, which would fill the gaps of a dashed line.
	hasLine map[[2]canvas.Point]bool
}

// add adds a shape as a sheet shows it.
func (h *silhouette) add(s *Sheet, shape *changes.Shape) {
	const minArea = 1e-3 // in square pixels
	isFront := make([]bool, len(shape.Polygons))
	for i, polygon := range shape.Polygons {
		ring := s.Flatten(polygon)
		area := clockwiseArea(ring)
		isFront[i] = area < -minArea
		if area > minArea && shape.IsOpen {
			slices.Reverse(ring)
			h.rings = append(h.rings, ring)
		} else if isFront[i] {
			h.rings = append(h.rings, ring)
		}
	}
	for i := range shape.Edges {
		edge := &shape.Edges[i]
		first, second := isFront[edge.Sides[0]], isFront[edge.Sides[1]]
		if first != second || edge.IsSharp && (first || shape.IsOpen) {
			h.addLine(s, s.Flatten(edge.Ends[:]))
		}
	}
}

func (h *silhouette) addLine(s *Sheet, ends []canvas.Point) {
	if len(ends) != 2 {
		return
	}
	from, to, ok := s.Area.ClipLine(ends[0], ends[1])
	key := [2]canvas.Point{{math.Round(from[0]), math.Round(from[1])}, {math.Round(to[0]), math.Round(to[1])}}
	if !ok || from == to || h.hasLine[key] || h.hasLine[[2]canvas.Point{key[1], key[0]}] {
		return
	}
	if h.hasLine == nil {
		h.hasLine = map[[2]canvas.Point]bool{}
	}
	h.hasLine[key] = true
	h.lines = append(h.lines, []canvas.Point{from, to})
}

// clockwiseArea returns the area of a ring, which is negative if the ring runs counter-clockwise in the picture.
func clockwiseArea(ring []canvas.Point) (area float64) {
	for i := 2; i < len(ring); i++ {
		a, b := ring[i-1].Sub(ring[0]), ring[i].Sub(ring[0])
		area += (a[0]*b[1] - a[1]*b[0]) / 2
	}
	return area
}
