package diagram

import (
	"math"
	"slices"
)

// clusterGap is the room between clusters, in pixels.
const clusterGap = 16

// segment is a piece of the skyline, the lower edge of the boxes placed so far. It runs at y from x to the next
// segment.
type segment struct{ x, y float64 }

// maxSegments bounds the search for a position. A skyline with more segments is levelled.
const maxSegments = 64

// pack places boxes in order, each as high as it goes, on a page somewhat wider
// than tall. It returns their top left corners and the page's size.
func pack(sizes []point) (corners []point, page point) {
	area, width := 0.0, 0.0
	for _, size := range sizes {
		area += (size[0] + clusterGap) * (size[1] + clusterGap)
		width = max(width, size[0]+clusterGap)
	}
	width = max(width, math.Ceil(math.Sqrt(1.6*area)))
	skyline := []segment{{}}
	for _, size := range sizes {
		if len(skyline) > maxSegments {
			skyline = []segment{{0, page[1] + clusterGap}}
		}
		// The box covers skyline[first:last].
		first := 0
		last := 0
		top := math.Inf(1)
		for i := 0; i < len(skyline) && skyline[i].x+size[0]+clusterGap <= width; i++ {
			end, y := i, 0.0
			for ; end < len(skyline) && skyline[end].x < skyline[i].x+size[0]+clusterGap; end++ {
				y = max(y, skyline[end].y)
			}
			if y < top {
				first = i
				last = end
				top = y
			}
		}
		left := skyline[first].x
		added := []segment{{left, top + size[1] + clusterGap}}
		if right := left + size[0] + clusterGap; last == len(skyline) || skyline[last].x > right {
			added = append(added, segment{right, skyline[last-1].y})
		}
		skyline = slices.Replace(skyline, first, last, added...)
		corners = append(corners, point{left, top})
		page = point{max(page[0], left+size[0]), max(page[1], top+size[1])}
	}
	return corners, page
}
