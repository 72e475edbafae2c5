package solve

import (
	"unsafe"

	"mappipe/internal/analysis/nav"
)

// shotCache remembers the shots that have been tried at one placement. Nearly all nodes have no line of fire, and
// a level may have many placements, so such a node takes only a bit.
type shotCache struct {
	misses []uint64
	hits   map[nav.NodeID]*nav.UsePoint
}

// wordBits is the number of nodes in one word of shotCache.misses.
const wordBits = 64

// isMiss reports whether a node is known to have no line of fire.
func (c *shotCache) isMiss(id nav.NodeID) bool {
	word := int(id / wordBits)
	return word < len(c.misses) && c.misses[word]&(1<<(id%wordBits)) != 0
}

// point returns the use point for a shot from a node, or nil. It calls try only the first time for each node.
func (c *shotCache) point(id nav.NodeID, try func() (nav.UsePoint, bool)) *nav.UsePoint {
	if c.isMiss(id) || c.hits[id] != nil {
		return c.hits[id]
	}
	if point, isHit := try(); isHit {
		if c.hits == nil {
			c.hits = map[nav.NodeID]*nav.UsePoint{}
		}
		c.hits[id] = new(point)
		return c.hits[id]
	}
	word := int(id / wordBits)
	if word >= len(c.misses) {
		c.misses = append(c.misses, make([]uint64, word+1-len(c.misses))...)
	}
	c.misses[word] |= 1 << (id % wordBits)
	return nil
}

// size returns roughly the cache's memory, in bytes.
func (c *shotCache) size() int {
	const hitBytes = 2 * int(unsafe.Sizeof(nav.UsePoint{})) // with its entry in the map
	return cap(c.misses)*wordBits/8 + len(c.hits)*hitBytes
}
