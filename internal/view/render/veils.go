package render

import (
	"bytes"
	"slices"
)

// This file lists the see-through polygons of each pixel.

// veil is a see-through polygon in a pixel.
type veil struct {
	nearness      float64
	polygon, next int32
	rays          uint8 // a bit for each that it covers
}

// isSmothered reports whether all of a polygon's pixels have as many veils as they keep.
func (b *band) isSmothered(p *polygon, counts []uint8) bool {
	for line, lines := b.outline(p); line < lines; line++ {
		first, end, _, _ := b.span(p, line)
		if bytes.Count(counts[line/rays*b.width:][first:end], []byte{mostVeils}) < end-first {
			return false
		}
	}
	return true
}

// addVeils gives each pixel a list of its see-through polygons, from far to near. Those come nearest first.
func (b *band) addVeils(seeThrough []int32) {
	b.veils = b.veils[:0]
	for i := range b.firstVeil {
		b.firstVeil[i] = nothing
	}
	if len(seeThrough) == 0 {
		return
	}
	counts := make([]uint8, len(b.firstVeil))
	latest := slices.Clone(b.firstVeil)
	for _, index := range seeThrough {
		if b.isSmothered(b.polygons[index], counts) {
			continue
		}
		b.eachRay(b.polygons[index], func(line, x int, nearness float64) bool {
			pixel := line/rays*b.width + x
			if latest[pixel] == nothing || b.veils[latest[pixel]].polygon != index {
				if counts[pixel] == mostVeils {
					return true
				}
				b.veils = append(b.veils, veil{nearness: nearness, polygon: index})
				link := &b.firstVeil[pixel]
				for *link != nothing && b.veils[*link].nearness < nearness {
					link = &b.veils[*link].next
				}
				latest[pixel], counts[pixel] = int32(len(b.veils)-1), counts[pixel]+1
				b.veils[latest[pixel]].next, *link = *link, latest[pixel]
			}
			b.veils[latest[pixel]].rays |= 1 << (line % rays)
			return true
		})
	}
}
