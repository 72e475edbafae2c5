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
	// widestAtlas is a size that phones can draw from.
	widestAtlas = 4096
	// usualArea is how many values a level may have before they are spaced wider. It bounds the baking and the page's size.
	usualArea = 1_500_000
	// longestPatch is the most values along one face.
	longestPatch = 512
)

// patch is a rectangle of the atlas: a face's light, or the one value that lights a figure.
type patch struct {
	x, y int
	grid lightmap.Grid
	face *scene.Face
	body *scene.Body
	// layers has for each the style's number in two bytes, and then its values.
	layers [][]byte
}

// evenPatch is the number of the one that shows a texture as it was painted.
const evenPatch = 0

var oneValue = lightmap.Grid{Count: [2]int{1, 1}}

// place returns where in the atlas a point of the face is.
func (p *patch) place(point geom.Vec) (s, t float32) {
	if p.face == nil {
		return float32(p.x) + 0.5, float32(p.y) + 0.5
	}
	first, second, _ := p.face.Axes()
	along := func(k, corner int, x float64) float32 {
		return float32(x/p.grid.Spacing + float64(corner-p.grid.First[k]))
	}
	return along(0, p.x, point[first]), along(1, p.y, point[second])
}

// layOut gives the patches their grids and places, and returns the atlas's size. It reports whether they fit.
// Light that is slow to bake gets the game's own spacing, which is twice the finest, in all but a small level.
func layOut(patches []patch, isSlow bool) (size [2]int, fits bool) {
	extents := make([]lightmap.Extent, len(patches))
	for i := range patches {
		if f := patches[i].face; f != nil {
			extents[i] = lightmap.ExtentOf(f)
		}
	}
	area := space(patches, extents, 0)
	// Each face keeps a rim, so with many faces wider spacing gains little.
	for doublings := 1; area > usualArea+9*len(patches) || isSlow && doublings == 1 && area > usualArea/8; doublings++ {
		area = space(patches, extents, doublings)
	}
	order, widest := make([]*patch, len(patches)), 0
	for i := range patches {
		order[i], widest = &patches[i], max(widest, patches[i].grid.Count[0])
	}
	slices.SortStableFunc(order, func(a, b *patch) int { return cmp.Compare(b.grid.Count[1], a.grid.Count[1]) })
	size[0] = min(max(int(1.1*math.Sqrt(float64(area))), widest), widestAtlas)
	x, y := 0, 0
	for _, p := range order {
		if x+p.grid.Count[0] > size[0] {
			x = 0
			y = size[1]
		}
		p.x, p.y, x, size[1] = x, y, x+p.grid.Count[0], max(size[1], y+p.grid.Count[1])
	}
	return size, size[1] <= widestAtlas
}

// isTooLong allows far fewer values to a vast face, on which they show no detail anyway, and no two share the work for a bounce.
func isTooLong(g lightmap.Grid) bool {
	const vast = 64 // units between values
	length := max(g.Count[0], g.Count[1])
	return length > longestPatch || g.Spacing >= vast && length > longestPatch/4
}

// space chooses the grids, and returns their area.
func space(patches []patch, extents []lightmap.Extent, doublings int) (area int) {
	for i := range patches {
		p := &patches[i]
		for more := 0; p.face != nil && (more == 0 || isTooLong(p.grid)); more++ {
			p.grid = extents[i].Grid(doublings + more)
		}
		area += p.grid.Count[0] * p.grid.Count[1]
	}
	return area
}
