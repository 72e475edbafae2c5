package page

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// This file lays the lightmaps of all faces out in one texture.

const (
	// maxAtlasSize is a size that phones can draw from.
	maxAtlasSize = 4096
	// luxelBudget is how many values a level may have before they are spaced wider. It bounds the baking and the page's size.
	luxelBudget = 1_500_000
	// maxRectSize is the most values along one face.
	maxRectSize = 512
)

// lightRect is a rectangle of the atlas: a face's light, or the one value that lights a figure.
type lightRect struct {
	x, y int
	grid lightmap.Grid
	face *scene.Face
	body *scene.Body
	// layers has for each the style's number in two bytes, and then its values.
	layers [][]byte
}

// fullbrightRect is the number of the one that shows a texture as it was painted.
const fullbrightRect = 0

var singleLuxel = lightmap.Grid{Count: [2]int{1, 1}}

// atlasCoords returns where in the atlas a point of the face is.
func (r *lightRect) atlasCoords(point geom.Vec) (s, t float32) {
	if r.face == nil {
		return float32(r.x) + 0.5, float32(r.y) + 0.5
	}
	first, second, _ := r.face.Axes()
	along := func(k, corner int, x float64) float32 {
		return float32(x/r.grid.Spacing + float64(corner-r.grid.First[k]))
	}
	return along(0, r.x, point[first]), along(1, r.y, point[second])
}

// packAtlas gives the patches their grids and places, and returns the atlas's size. It reports whether they fit.
// Light that is slow to bake gets the game's own spacing, which is twice the finest, in all but a small level.
func packAtlas(rects []lightRect, isSlow bool) (size [2]int, fits bool) {
	extents := make([]lightmap.Extent, len(rects))
	for i := range rects {
		if f := rects[i].face; f != nil {
			extents[i] = lightmap.ExtentOf(f)
		}
	}
	area := chooseGrids(rects, extents, 0)
	// Each face keeps a rim, so with many faces wider spacing gains little.
	for doublings := 1; area > luxelBudget+9*len(rects) || isSlow && doublings == 1 && area > luxelBudget/8; doublings++ {
		area = chooseGrids(rects, extents, doublings)
	}
	order, widest := make([]*lightRect, len(rects)), 0
	for i := range rects {
		order[i], widest = &rects[i], max(widest, rects[i].grid.Count[0])
	}
	slices.SortStableFunc(order, func(a, b *lightRect) int { return cmp.Compare(b.grid.Count[1], a.grid.Count[1]) })
	size[0] = min(max(int(1.1*math.Sqrt(float64(area))), widest), maxAtlasSize)
	x, y := 0, 0
	for _, p := range order {
		if x+p.grid.Count[0] > size[0] {
			x = 0
			y = size[1]
		}
		p.x, p.y, x, size[1] = x, y, x+p.grid.Count[0], max(size[1], y+p.grid.Count[1])
	}
	return size, size[1] <= maxAtlasSize
}

// isOversized allows far fewer values to a vast face, on which they show no detail anyway, and no two share the work for a bounce.
func isOversized(g lightmap.Grid) bool {
	const vast = 64 // units between values
	length := max(g.Count[0], g.Count[1])
	return length > maxRectSize || g.Spacing >= vast && length > maxRectSize/4
}

// chooseGrids chooses the grids, and returns their area.
func chooseGrids(rects []lightRect, extents []lightmap.Extent, doublings int) (area int) {
	for i := range rects {
		p := &rects[i]
		for more := 0; p.face != nil && (more == 0 || isOversized(p.grid)); more++ {
			p.grid = extents[i].Grid(doublings + more)
		}
		area += p.grid.Count[0] * p.grid.Count[1]
	}
	return area
}
