package render

import (
	"math"

	"mappipe/internal/base/parallel"
	"mappipe/internal/surface/material"
)

// This file finds the polygons that each pixel's rays meet. It goes polygon
// by polygon, which gives what casting the rays would, many times faster.

const (
	// samplesPerPixel is how many each pixel has. Each has a line of its own through the picture.
	samplesPerPixel = 4
	// bandHeight is how many rows of pixels a goroutine takes at once. Their rays fit in its cache.
	bandHeight = 4
	// blockWidth is the pixels in each part of a band whose farthest ray is known.
	blockWidth = 64
	// maxFragments is how many see-through polygons a pixel keeps, the nearest.
	maxFragments = 12

	noIndex = -1
)

// sampleX is where in its pixel each ray is. They differ, so that upright edges are smooth too.
var sampleX = [samplesPerPixel]float64{0.375, 0.875, 0.125, 0.625}

func sampleY(line int) float64 { return (float64(line) + 0.5) / samplesPerPixel }

// band is some rows of a picture, and one goroutine's working space.
type band struct {
	polygons  []*polygon
	width     int
	top, rows int

	// For each ray, line by line: the opaque polygon that it meets, and how near.
	polygonIDs  []int32
	depthBuffer []float64
	// blockDepth is a nearness that all the rays of a block have reached, and tried how many have been tried since.
	blockDepth []float64
	depthTests int

	left, right [bandHeight * samplesPerPixel]float64 // of a polygon, on each line

	fragments     []alphaFragment
	firstFragment []int32 // for each pixel: the farthest
}

// eachBand finds the opaque polygons of each band of a picture, on all cores, and hands
// on the band and its see-through polygons. Start is called once for each goroutine.
func eachBand(polygons []*polygon, width, height int, start func() func(b *band, translucent []int32)) {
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
		const lines = bandHeight * samplesPerPixel
		use := start()
		b := &band{
			polygons: polygons, width: width, polygonIDs: make([]int32, lines*width), depthBuffer: make([]float64, lines*width),
			blockDepth: make([]float64, (width+blockWidth-1)/blockWidth), firstFragment: make([]int32, bandHeight*width),
		}
		return func(k int) {
			b.top = k * bandHeight
			b.rows = min(bandHeight, height-k*bandHeight)
			b.depthTests = 0
			clear(b.depthBuffer)
			clear(b.blockDepth)
			for i := range b.polygonIDs {
				b.polygonIDs[i] = noIndex
			}
			for _, i := range bins[k][0] {
				b.rasterize(i)
			}
			use(b, bins[k][1])
		}
	})
}

// scanEdges finds the ends of a polygon on each line, and returns the lines that it may show on.
func (b *band) scanEdges(p *polygon) (first, end int) {
	lineAt := func(y float64) int {
		return min(max(int(math.Ceil(y*samplesPerPixel-0.5))-b.top*samplesPerPixel, 0), b.rows*samplesPerPixel)
	}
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
			x := upper[0] + (sampleY(b.top*samplesPerPixel+line)-upper[1])*slope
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
	maxInvDepth := p.maxInvDepth * p.depthBias
	for block := max(int(leftmost)/blockWidth, 0); block <= min(int(rightmost)/blockWidth, len(b.blockDepth)-1); block++ {
		if maxInvDepth > b.blockDepth[block] {
			return first, end
		}
	}
	return 0, 0
}

// span returns the pixels whose ray on a line is in the outlined polygon, its nearness at the first, and the step to the next.
func (b *band) span(p *polygon, line int) (first, end int, invDepth, step float64) {
	offset := sampleX[line%samplesPerPixel]
	first = min(max(int(math.Ceil(b.left[line]-offset)), 0), b.width)
	end = min(max(int(math.Ceil(b.right[line]-offset)), first), b.width)
	return first, end, p.depthBias * p.invDepth.at(float64(first)+offset, sampleY(b.top*samplesPerPixel+line)), p.depthBias * p.invDepth[0]
}

// rasterize enters an opaque or masked polygon.
func (b *band) rasterize(index int32) {
	p := b.polygons[index]
	for line, lines := b.scanEdges(p); line < lines; line++ {
		first, end, invDepth, step := b.span(p, line)
		depths := b.depthBuffer[line*b.width:][first:end]
		ids := b.polygonIDs[line*b.width:][first:end][:len(depths)]
		b.depthTests += len(depths)
		if p.face.Skin.Blend == material.Masked {
			for i := range depths {
				x, y := float64(first+i)+sampleX[line%samplesPerPixel], sampleY(b.top*samplesPerPixel+line)
				if invDepth > depths[i] && p.texture.Colour.Nearest(p.uv[0].at(x, y)*p.depthBias/invDepth, p.uv[1].at(x, y)*p.depthBias/invDepth).PassesAlphaTest() {
					depths[i], ids[i] = invDepth, index
				}
				invDepth += step
			}
			continue
		}
		for i := range depths {
			if invDepth > depths[i] {
				depths[i], ids[i] = invDepth, index
			}
			invDepth += step
		}
	}
	if b.depthTests > len(b.depthBuffer)*3/2 {
		b.updateBlockDepths()
	}
}

// updateBlockDepths notes how near each block is, so that the polygons behind it can be passed over.
func (b *band) updateBlockDepths() {
	b.depthTests = 0
	for block := range b.blockDepth {
		least := math.Inf(1)
		for line := 0; line < b.rows*samplesPerPixel && least > 0; line++ {
			for _, invDepth := range b.depthBuffer[line*b.width:][block*blockWidth : min((block+1)*blockWidth, b.width)] {
				if invDepth < least {
					least = invDepth
				}
			}
		}
		b.blockDepth[block] = least
	}
}

// eachSample calls do for the rays that meet a polygon before they meet an opaque one, until it returns false.
func (b *band) eachSample(p *polygon, do func(line, x int, invDepth float64) bool) {
	for line, lines := b.scanEdges(p); line < lines; line++ {
		first, end, invDepth, step := b.span(p, line)
		for x := first; x < end; x, invDepth = x+1, invDepth+step {
			if invDepth > b.depthBuffer[line*b.width+x] && !do(line, x, invDepth) {
				return
			}
		}
	}
}
