package mip

import "math"

// Footprint is the steps on an image from a pixel to its neighbours.
type Footprint struct{ Ux, Vx, Uy, Vy float64 }

// Filter samples an image for pixels that have one footprint.
type Filter struct {
	level *level
	// sharpU and sharpV, in 256ths, narrow the blend between two texels.
	sharpU, sharpV int64
	// There are 1 << tapShift samples, a step apart, along a pixel that is seen at a slant.
	tapShift     uint8
	stepU, stepV fixedCoord
}

// Prepare sets a filter for a footprint.
func (m *Image) Prepare(filter *Filter, f *Footprint) {
	const maxTaps = 4
	l := &m.levels[0]
	ux := f.Ux * l.size[0]
	vx := f.Vx * l.size[1]
	uy := f.Uy * l.size[0]
	vy := f.Vy * l.size[1]
	// These are squares of lengths in texels.
	major := ux*ux + vx*vx
	minor := uy*uy + vy*vy
	du := f.Ux
	dv := f.Vx
	if minor > major {
		major, minor, du, dv = minor, major, f.Uy, f.Vy
	}
	*filter = (Filter{level: l, sharpU: 256, sharpV: 256})
	if major < 1.5 {
		if m.Pixelated {
			filter.sharpU, filter.sharpV = sharpness(ux*ux+uy*uy), sharpness(vx*vx+vy*vy)
		}
		return
	}
	if minShort := major / (maxTaps * maxTaps); minor < minShort {
		minor = minShort
	}
	// A level serves from 0.7 to 1.4 texels to a pixel.
	exponent := int(math.Float64bits(minor)>>52&0x7ff) - 1023
	depth := min(max((exponent+1)>>1, 0), len(m.levels)-1)
	filter.level = &m.levels[depth]
	if texel := float64(int(1) << (2 * depth)); major > 12*texel {
		filter.tapShift, filter.stepU, filter.stepV = 2, toFixed(du/4), toFixed(dv/4)
	} else if major > 2.5*texel {
		filter.tapShift, filter.stepU, filter.stepV = 1, toFixed(du/2), toFixed(dv/2)
	}
}

// sharpness narrows a blend to one pixel, given the square of how much of a texel that is.
func sharpness(square float64) int64 {
	if square < 1 {
		return int64(256 / float32(math.Sqrt(float64(float32(square)+1e-6))))
	}
	return 256
}

// Sample returns the mean colour under the pixel whose middle is at a place.
func (f *Filter) Sample(u, v float64) Texel {
	x := toFixed(u)
	y := toFixed(v)
	if f.tapShift == 0 {
		return f.bilinear(x, y)
	}
	taps := int32(1) << f.tapShift
	x = x - fixedCoord(int32(f.stepU)/2*(taps-1))
	y = y - fixedCoord(int32(f.stepV)/2*(taps-1))
	sum := Texel(taps/2) * 0x0001000100010001
	for range taps {
		sum += f.bilinear(x, y)
		x = x + f.stepU
		y = y + f.stepV
	}
	return sum >> f.tapShift & channelMask
}

// RunLength returns how many more steps along v alone give the same colour as a place, because they stay on one texel.
func (f *Filter) RunLength(v, step float64) int {
	within := float64(toFixed(v)*uint32(f.level.height)) / (1 << 32)
	edge := 128 / float64(f.sharpV)
	if step < 0 {
		within = 1 - within
	}
	steps := (1 - edge - within) / math.Abs(step*f.level.size[1])
	if f.tapShift == 0 && within > edge && steps >= 1 && steps < math.MaxInt32 {
		return int(steps)
	}
	return 0
}

// bilinear mixes the four texels around a place.
func (f *Filter) bilinear(x, y fixedCoord) Texel {
	l := f.level
	x0, x1, weightX := neighbours(x, l.width, f.sharpU)
	y0, y1, weightY := neighbours(y, l.height, f.sharpV)
	y0 = y0 * l.width
	y1 = y1 * l.width
	return lerp(lerp(unpack(l.texels[y0+x0]), unpack(l.texels[y0+x1]), weightX), lerp(unpack(l.texels[y1+x0]), unpack(l.texels[y1+x1]), weightX), weightY)
}

// neighbours returns the texels on both sides of a place, and the second one's share in 256ths.
func neighbours(at fixedCoord, count int, sharp int64) (first, second int, weight Texel) {
	texels := uint64(at)*uint64(count) + 1<<31
	second = int(texels >> 32)
	weight = Texel(min(max(int64(int32(uint32(texels)-1<<31))*sharp>>32+128, 0), 256))
	first = second - 1
	if uint(first) >= uint(count-1) {
		return count - 1, 0, weight
	}
	return first, second, weight
}

// Bilinear returns the colour at a place from close by, with no squares.
func (m *Image) Bilinear(u, v float64) Texel {
	return (&Filter{level: &m.levels[0], sharpU: 256, sharpV: 256}).bilinear(toFixed(u), toFixed(v))
}
