package render

import (
	"math"

	"mappipe/internal/base/parallel"
	"mappipe/internal/surface/material"
)

// This file is the scanline rasterizer. With a depth buffer it finds the nearest opaque polygon at each sample, which
// gives what casting a ray through each sample would, many times faster.

const (
	// samplesPerPixel is the degree of multisampling. Each sample of a pixel is on a scanline of its own.
	samplesPerPixel = 4
	// bandHeight is how many rows of pixels a goroutine takes at once. Their samples fit in its cache.
	bandHeight = 4
	// blockWidth is the width, in pixels, of the blocks of a band whose farthest depth is kept for early rejection.
	blockWidth = 64
	// maxFragments is how many translucent fragments a pixel keeps. It keeps the nearest.
	maxFragments = 12

	// noIndex stands for no polygon or no fragment.
	noIndex = -1
)

// sampleX is the x of each sample within its pixel. The values differ, so that vertical edges are antialiased too.
var sampleX = [samplesPerPixel]float64{0.375, 0.875, 0.125, 0.625}

// sampleY returns the y of a scanline, in pixels.
func sampleY(line int) float64 { return (float64(line) + 0.5) / samplesPerPixel }

// band is some rows of a picture, and one goroutine's working space for them.
type band struct {
	polygons  []*polygon
	width     int
	top, rows int

	// For each sample, scanline by scanline, these hold the nearest opaque polygon and its inverse depth.
	polygonIDs  []int32
	depthBuffer []float64
	// blockDepth is, for each block, an inverse depth that all its samples have reached. depthTests counts the samples
	// that have been tested since blockDepth was updated.
	blockDepth []float64
	depthTests int

	left, right [bandHeight * samplesPerPixel]float64 // the ends of the current polygon on each scanline

	fragments     []alphaFragment
	firstFragment []int32 // for each pixel, the index of its farthest fragment
}

// eachBand rasterizes the opaque polygons of each band of a picture, on all cores. Each goroutine calls start once,
// and passes each of its bands, with the band's translucent polygons, to the function that start returns.
func eachBand(polygons []*polygon, width, height int, start func() func(b *band, translucent []int32)) {
	bins := make([][2][]int32, (height+bandHeight-1)/bandHeight)
	for i, p := range polygons {
		kind := 0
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
			polygons:      polygons,
			width:         width,
			polygonIDs:    make([]int32, lines*width),
			depthBuffer:   make([]float64, lines*width),
			blockDepth:    make([]float64, (width+blockWidth-1)/blockWidth),
			firstFragment: make([]int32, bandHeight*width),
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

// scanEdges sets left and right to a polygon's ends on each scanline. It returns the range of scanlines that the
// polygon may show on, which is empty if the polygon is behind all the blocks that it touches.
func (b *band) scanEdges(p *polygon) (first, end int) {
	lineAt := func(y float64) int {
		return min(max(int(math.Ceil(y*samplesPerPixel-0.5))-b.top*samplesPerPixel, 0), b.rows*samplesPerPixel)
	}
	first = lineAt(p.top)
	end = lineAt(p.bottom)
	for line := first; line < end; line++ {
		b.left[line] = float64(b.width)
		b.right[line] = 0
	}
	leftmost, rightmost := float64(b.width), 0.0
	previous := &p.corners[len(p.corners)-1]
	for i := range p.corners {
		// Two polygons that share an edge scan it in the same direction, so that no sample falls between them.
		upper, lower := &p.corners[i], previous
		previous = upper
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
	lastBlock := min(int(rightmost)/blockWidth, len(b.blockDepth)-1)
	for block := max(int(leftmost)/blockWidth, 0); block <= lastBlock; block++ {
		if maxInvDepth > b.blockDepth[block] {
			return first, end
		}
	}
	return 0, 0
}

// span returns the range of pixels whose sample on a scanline is inside the polygon that scanEdges was last given. It
// also returns the biased inverse depth at the first pixel, and its step from pixel to pixel.
func (b *band) span(p *polygon, line int) (first, end int, invDepth, step float64) {
	offset := sampleX[line%samplesPerPixel]
	first = min(max(int(math.Ceil(b.left[line]-offset)), 0), b.width)
	end = min(max(int(math.Ceil(b.right[line]-offset)), first), b.width)
	invDepth = p.depthBias * p.invDepth.at(float64(first)+offset, sampleY(b.top*samplesPerPixel+line))
	return first, end, invDepth, p.depthBias * p.invDepth[0]
}

// rasterize draws an opaque or alpha-tested polygon into the depth buffer.
func (b *band) rasterize(index int32) {
	p := b.polygons[index]
	for line, lines := b.scanEdges(p); line < lines; line++ {
		first, end, invDepth, step := b.span(p, line)
		depths := b.depthBuffer[line*b.width:][first:end]
		ids := b.polygonIDs[line*b.width:][first:end][:len(depths)]
		b.depthTests += len(depths)
		if p.face.Skin.Blend == material.Masked {
			for i := range depths {
				if invDepth > depths[i] {
					x := float64(first+i) + sampleX[line%samplesPerPixel]
					y := sampleY(b.top*samplesPerPixel + line)
					u := p.uv[0].at(x, y) * p.depthBias / invDepth
					v := p.uv[1].at(x, y) * p.depthBias / invDepth
					if p.texture.Colour.Nearest(u, v).PassesAlphaTest() {
						depths[i] = invDepth
						ids[i] = index
					}
				}
				invDepth += step
			}
			continue
		}
		for i := range depths {
			if invDepth > depths[i] {
				depths[i] = invDepth
				ids[i] = index
			}
			invDepth += step
		}
	}
	if b.depthTests > len(b.depthBuffer)*3/2 {
		b.updateBlockDepths()
	}
}

// updateBlockDepths finds the farthest sample of each block, so that the polygons behind the block can be skipped.
func (b *band) updateBlockDepths() {
	b.depthTests = 0
	for block := range b.blockDepth {
		left := block * blockWidth
		right := min(left+blockWidth, b.width)
		farthest := math.Inf(1)
		for line := 0; line < b.rows*samplesPerPixel && farthest > 0; line++ {
			for _, invDepth := range b.depthBuffer[line*b.width:][left:right] {
				if invDepth < farthest {
					farthest = invDepth
				}
			}
		}
		b.blockDepth[block] = farthest
	}
}

// eachSample calls do for each sample of a polygon that passes the depth test, until do returns false.
func (b *band) eachSample(p *polygon, do func(line, x int, invDepth float64) bool) {
	for line, lines := b.scanEdges(p); line < lines; line++ {
		first, end, invDepth, step := b.span(p, line)
		for x := first; x < end; x++ {
			if invDepth > b.depthBuffer[line*b.width+x] && !do(line, x, invDepth) {
				return
			}
			invDepth += step
		}
	}
}
