package page

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// This file packs the lightmaps of all faces into one texture, the atlas.

const (
	// maxAtlasSize is the longest side of the atlas, in luxels. Phones can draw from a texture of this size.
	maxAtlasSize = 4096
	// luxelBudget is how many luxels a level may have before they are spaced wider. It bounds the time of baking and the
	// page's size.
	luxelBudget = 1_500_000
	// storedLuxelBudget is luxelBudget for a compiled level, in which the luxels of every style count.
	storedLuxelBudget = 12_000_000
	// maxRectSize is the most luxels along one side of a face.
	maxRectSize = 512
)

// lightRect is a rectangle of the atlas. It holds a face's lightmap, or the single luxel that lights a model.
type lightRect struct {
	x, y int
	grid lightmap.Grid
	face *scene.Face
	body *scene.Body
	// Each of the layers is a light style's index in two bytes, followed by the style's luxels as RGB.
	layers [][]byte
}

// fullbrightRect is the index of the rect that leaves a texture's colours unchanged.
const fullbrightRect = 0

var singleLuxel = lightmap.Grid{Count: [2]int{1, 1}}

// atlasCoords returns the position in the atlas, in luxels, of a point on the rect's face.
func (r *lightRect) atlasCoords(point geom.Vec) (s, t float32) {
	if r.face == nil {
		return float32(r.x) + 0.5, float32(r.y) + 0.5
	}
	projection := lightmap.Coordinates(r.face)
	at := projection.UV(point)
	along := func(k, corner int) float32 { return float32(at[k]/r.grid.Spacing + float64(corner-r.grid.First[k])) }
	return along(0, r.x), along(1, r.y)
}

// cost returns how much each luxel of the rect counts toward a budget. The layers of baked light are not known yet.
func (r *lightRect) cost() int {
	if r.face == nil || r.face.Light == nil {
		return 1
	}
	return lightmap.StoredLayerCount(r.face)
}

// packAtlas gives each rect its grid and position. It returns the atlas's size, and reports whether the rects fit. If
// the light is slow to bake, all but a small level get the game's own luxel spacing, which is twice the finest.
func packAtlas(rects []lightRect, budget int, isSlow bool) (size [2]int, fits bool) {
	extents := make([]lightmap.Extent, len(rects))
	for i := range rects {
		if f := rects[i].face; f != nil {
			extents[i] = lightmap.ExtentOf(f)
		}
	}
	area, cost := chooseGrids(rects, extents, 0)
	// Each face keeps a border of luxels, so with many faces a wider spacing gains little.
	for i := range rects {
		budget += 9 * rects[i].cost()
	}
	for doublings := 1; cost > budget || isSlow && doublings == 1 && area > luxelBudget/8; doublings++ {
		area, cost = chooseGrids(rects, extents, doublings)
	}
	order := make([]*lightRect, len(rects))
	widest := 0
	for i := range rects {
		order[i] = &rects[i]
		widest = max(widest, rects[i].grid.Count[0])
	}
	slices.SortStableFunc(order, func(a, b *lightRect) int { return cmp.Compare(b.grid.Count[1], a.grid.Count[1]) })
	size[0] = min(max(int(1.1*math.Sqrt(float64(area))), widest), maxAtlasSize)
	x, y := 0, 0
	for _, r := range order {
		if x+r.grid.Count[0] > size[0] {
			x = 0
			y = size[1]
		}
		r.x = x
		r.y = y
		x += r.grid.Count[0]
		size[1] = max(size[1], y+r.grid.Count[1])
	}
	return size, size[1] <= maxAtlasSize
}

// isOversized reports whether a grid has too many luxels along a side. A coarse grid is allowed far fewer: its luxels
// show no detail anyway, and no two of them share the work for a bounce.
func isOversized(g lightmap.Grid) bool {
	const coarseSpacing = 64 // units between luxels
	length := max(g.Count[0], g.Count[1])
	return length > maxRectSize || g.Spacing >= coarseSpacing && length > maxRectSize/4
}

// chooseGrids gives each face a grid whose spacing is the finest one doubled some number of times, or more often if
// the grid would be oversized. It returns the total number of luxels, and their cost.
func chooseGrids(rects []lightRect, extents []lightmap.Extent, doublings int) (area, cost int) {
	for i := range rects {
		r := &rects[i]
		for more := 0; r.face != nil && (more == 0 || isOversized(r.grid)); more++ {
			r.grid = extents[i].Grid(doublings + more)
		}
		area += r.grid.Count[0] * r.grid.Count[1]
		cost += r.grid.Count[0] * r.grid.Count[1] * r.cost()
	}
	return area, cost
}
