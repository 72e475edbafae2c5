package solve

import (
	"testing"

	"mappipe/internal/analysis/nav"
)

func TestEachShotIsTriedOnce(t *testing.T) {
	var cache shotCache
	tries := 0
	ids := []nav.NodeID{1, 63, 64, 1000, 66, 3}
	for range 2 {
		for _, id := range ids {
			isHit := id%3 == 0
			point := cache.point(id, func() (nav.UsePoint, bool) {
				tries++
				return nav.UsePoint{Node: id}, isHit
			})
			if (point != nil) != isHit || isHit && point.Node != id || cache.isMiss(id) == isHit {
				t.Errorf("node %d has the point %v", id, point)
			}
		}
	}
	if size := cache.size(); size == 0 || size > 1000 {
		t.Errorf("the cache takes %d bytes", size)
	}
	if tries != len(ids) || cache.isMiss(2) || cache.isMiss(5000) {
		t.Errorf("%d tries for %d nodes, or a node that was not tried is a miss", tries, len(ids))
	}
}
