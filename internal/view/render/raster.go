package render

import (
	"math"

	"mappipe/internal/base/parallel"
	"mappipe/internal/surface/material"
)

// This file finds the polygons that each pixel's rays meet. It goes polygon
// by polygon, which gives what casting the rays would, many times faster.

const (
	// rays is how many each pixel has. Each has a line of its own through the picture.
	rays = 4
	// bandHeight is how many rows of pixels a goroutine takes at once. Their rays fit in its cache.
	bandHeight = 4
	// blockWidth is the pixels in each part of a band whose farthest ray is known.
	blockWidth = 64
	// mostVeils is how many see-through polygons a pixel keeps, the nearest.
	mostVeils = 12

	nothing = -1
)

// rayX is where in its pixel each ray is. They differ, so that upright edges are smooth too.
var rayX = [rays]float64{0.375, 0.875, 0.125, 0.625}

func rayY(line int) float64 { return (float64(line) + 0.5) / rays }

// band is some rows of a picture, and one goroutine's working space.
type band struct {
	polygons  []*polygon
	width     int
	top, rows int

	// For each ray, line by line: the opaque polygon that it meets, and how near.
	met      []int32
	nearness []float64
	// farthest is a nearness that all the rays of a block have reached, and tried how many have been tried since.
	farthest []float64
	tried    int

	left, right [bandHeight * rays]float64 // of a polygon, on each line

	veils     []veil
	firstVeil []int32 // for each pixel: the farthest
}

// eachBand finds the opaque polygons of each band of a picture, on all cores, and hands
// on the band and its see-through polygons. Start is called once for each goroutine.
func eachBand(polygons []*polygon, width, height int, start func() func(b *band, seeThrough []int32)) {
	bins := make([][2][]int32, (height+bandHeight-1)/bandHeight)
	for i := range polygons {
		p, kind := polygons[i], 0
		if p.face.Skin.Blend == material.Translucent {
			kind = 1
		}
		for k := max(int(p.top)/bandHeight, 0); k <= min(int(p.bottom)/bandHeight, len(bins)-1); k++ {
			bins[k][kind] = append(bins[k][kind], int32(i))
		}
	}
	parallel.Each(len(bins), func() func(int) {
		const lines = bandHeight * rays
		use := start()
		b := &band{
			polygons: polygons, width: width, met: make([]int32, lines*width), nearness: make([]float64, lines*width),
			farthest: make([]float64, (width+blockWidth-1)/blockWidth), firstVeil: make([]int32, bandHeight*width),
		}
		return func(k int) {
			b.top = k * bandHeight
			b.rows = min(bandHeight, height-k*bandHeight)
			b.tried = 0
			clear(b.nearness)
			clear(b.farthest)
			for i := range b.met {
				b.met[i] = nothing
			}
			for _, i := range bins[k][0] {
				b.fill(i)
			}
			use(b, bins[k][1])
		}
	})
}

// outline finds the ends of a polygon on each line, and returns the lines that it may show on.
func (b *band) outline(p *polygon) (first, end int) {
	lineAt := func(y float64) int { return min(max(int(math.Ceil(y*rays-0.5))-b.top*rays, 0), b.rows*rays) }
	first, end = lineAt(p.top), lineAt(p.bottom)
	for line := first; line < end; line++ {
		b.left[line], b.right[line] = float64(b.width), 0
	}
	leftmost, rightmost := float64(b.width), 0.0
	for i, last := 0, len(p.corners)-1; i < len(p.corners); i, last = i+1, i {
		// Two polygons that share an edge take it the same way, so that no ray slips between them.
		upper, lower := &p.corners[i], &p.corners[last]
		if upper[1] > lower[1] {
			upper, lower = lower, upper
		}
		slope := (lower[0] - upper[0]) / (lower[1] - upper[1])
		for line, end := lineAt(upper[1]), lineAt(lower[1]); line < end; line++ {
			x := upper[0] + (rayY(b.top*rays+line)-upper[1])*slope
			if x < b.left[line] {
				b.left[line] = x
				if x < leftmost {
					leftmost = x
				}
			}
			if x > b.right[line] {
				b.right[line] = x
				if x > rightmost {
					rightmost = x
				}
			}
		}
	}
	greatest := p.greatest * p.rank
	for block := max(int(leftmost)/blockWidth, 0); block <= min(int(rightmost)/blockWidth, len(b.farthest)-1); block++ {
		if greatest > b.farthest[block] {
			return first, end
		}
	}
	return 0, 0
}

// span returns the pixels whose ray on a line is in the outlined polygon, its nearness at the first, and the step to the next.
func (b *band) span(p *polygon, line int) (first, end int, nearness, step float64) {
	offset := rayX[line%rays]
	first = min(max(int(math.Ceil(b.left[line]-offset)), 0), b.width)
	end = min(max(int(math.Ceil(b.right[line]-offset)), first), b.width)
	return first, end, p.rank * p.nearness.at(float64(first)+offset, rayY(b.top*rays+line)), p.rank * p.nearness[0]
}

// fill enters an opaque or masked polygon.
func (b *band) fill(index int32) {
	p := b.polygons[index]
	for line, lines := b.outline(p); line < lines; line++ {
		first, end, nearness, step := b.span(p, line)
		known := b.nearness[line*b.width:][first:end]
		met := b.met[line*b.width:][first:end][:len(known)]
		b.tried += len(known)
		if p.face.Skin.Blend == material.Masked {
			for i := range known {
				x, y := float64(first+i)+rayX[line%rays], rayY(b.top*rays+line)
				if nearness > known[i] && p.texture.Colour.Nearest(p.uv[0].at(x, y)*p.rank/nearness, p.uv[1].at(x, y)*p.rank/nearness).IsSeen() {
					known[i], met[i] = nearness, index
				}
				nearness += step
			}
			continue
		}
		for i := range known {
			if nearness > known[i] {
				known[i], met[i] = nearness, index
			}
			nearness += step
		}
	}
	if b.tried > len(b.nearness)*3/2 {
		b.survey()
	}
}

// survey notes how near each block is, so that the polygons behind it can be passed over.
func (b *band) survey() {
	b.tried = 0
	for block := range b.farthest {
		least := math.Inf(1)
		for line := 0; line < b.rows*rays && least > 0; line++ {
			for _, nearness := range b.nearness[line*b.width:][block*blockWidth : min((block+1)*blockWidth, b.width)] {
				if nearness < least {
					least = nearness
				}
			}
		}
		b.farthest[block] = least
	}
}

// eachRay calls do for the rays that meet a polygon before they meet an opaque one, until it returns false.
func (b *band) eachRay(p *polygon, do func(line, x int, nearness float64) bool) {
	for line, lines := b.outline(p); line < lines; line++ {
		first, end, nearness, step := b.span(p, line)
		for x := first; x < end; x, nearness = x+1, nearness+step {
			if nearness > b.nearness[line*b.width+x] && !do(line, x, nearness) {
				return
			}
		}
	}
}
