package render

import (
	"bytes"
	"slices"
)

// This file keeps a sorted list of translucent fragments for each pixel.

// alphaFragment is the part of a translucent polygon in one pixel.
type alphaFragment struct {
	invDepth float64
	polygon  int32 // an index into band.polygons
	next     int32 // the index of the pixel's next nearer fragment, or noIndex
	coverage uint8 // a bit for each sample that the fragment covers
}

// isSaturated reports whether all of a polygon's pixels have maxFragments fragments already.
func (b *band) isSaturated(p *polygon, counts []uint8) bool {
	for line, lines := b.scanEdges(p); line < lines; line++ {
		first, end, _, _ := b.span(p, line)
		if bytes.Count(counts[line/samplesPerPixel*b.width:][first:end], []byte{maxFragments}) < end-first {
			return false
		}
	}
	return true
}

// collectFragments gives each pixel a list of its translucent fragments, from far to near. The polygons must be given
// nearest first.
func (b *band) collectFragments(translucent []int32) {
	b.fragments = b.fragments[:0]
	for i := range b.firstFragment {
		b.firstFragment[i] = noIndex
	}
	if len(translucent) == 0 {
		return
	}
	counts := make([]uint8, len(b.firstFragment))
	latest := slices.Clone(b.firstFragment)
	for _, index := range translucent {
		if b.isSaturated(b.polygons[index], counts) {
			continue
		}
		b.eachSample(b.polygons[index], func(line, x int, invDepth float64) bool {
			pixel := line/samplesPerPixel*b.width + x
			if latest[pixel] == noIndex || b.fragments[latest[pixel]].polygon != index {
				if counts[pixel] == maxFragments {
					return true
				}
				b.fragments = append(b.fragments, alphaFragment{invDepth: invDepth, polygon: index})
				link := &b.firstFragment[pixel]
				for *link != noIndex && b.fragments[*link].invDepth < invDepth {
					link = &b.fragments[*link].next
				}
				latest[pixel] = int32(len(b.fragments) - 1)
				counts[pixel]++
				b.fragments[latest[pixel]].next = *link
				*link = latest[pixel]
			}
			b.fragments[latest[pixel]].coverage |= 1 << (line % samplesPerPixel)
			return true
		})
	}
}
