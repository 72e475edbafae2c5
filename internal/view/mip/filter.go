package mip

import "math"

// Footprint is the derivatives of the texture coordinates u and v along the screen's x and y, per pixel.
type Footprint struct{ Ux, Vx, Uy, Vy float64 }

// Filter samples an image for pixels that have the same footprint.
type Filter struct {
	level *level
	// sharpU and sharpV, in 256ths, narrow the blend between two texels. At 256 the blend is plain bilinear.
	sharpU, sharpV int64
	// For anisotropic filtering, a pixel takes 1 << tapShift samples, which are stepU and stepV apart.
	tapShift     uint8
	stepU, stepV fixedCoord
}

// Prepare sets up a filter for a footprint: it chooses the mip level and the number of taps.
func (m *Image) Prepare(filter *Filter, f *Footprint) {
	const maxTaps = 4
	l := &m.levels[0]
	ux := f.Ux * l.size[0]
	vx := f.Vx * l.size[1]
	uy := f.Uy * l.size[0]
	vy := f.Vy * l.size[1]
	// major and minor are the squared lengths of the footprint's axes, in texels.
	major := ux*ux + vx*vx
	minor := uy*uy + vy*vy
	du, dv := f.Ux, f.Vx
	if minor > major {
		major, minor = minor, major
		du = f.Uy
		dv = f.Vy
	}
	*filter = Filter{level: l, sharpU: 256, sharpV: 256}
	if major < 1.5 {
		if m.Pixelated {
			filter.sharpU = sharpness(ux*ux + uy*uy)
			filter.sharpV = sharpness(vx*vx + vy*vy)
		}
		return
	}
	if minMinor := major / (maxTaps * maxTaps); minor < minMinor {
		minor = minMinor
	}
	// A mip level serves from 0.7 to 1.4 texels per pixel.
	exponent := int(math.Float64bits(minor)>>52&0x7ff) - 1023
	depth := min(max((exponent+1)>>1, 0), len(m.levels)-1)
	filter.level = &m.levels[depth]
	if texel := float64(int(1) << (2 * depth)); major > 12*texel {
		filter.tapShift = 2
		filter.stepU = toFixed(du / 4)
		filter.stepV = toFixed(dv / 4)
	} else if major > 2.5*texel {
		filter.tapShift = 1
		filter.stepU = toFixed(du / 2)
		filter.stepV = toFixed(dv / 2)
	}
}

// sharpness returns the factor, in 256ths, that narrows the blend between two texels to one pixel. It takes the
// square of the pixel's size in texels.
func sharpness(square float64) int64 {
	if square < 1 {
		return int64(256 / float32(math.Sqrt(float64(float32(square)+1e-6))))
	}
	return 256
}

// Sample returns the mean colour under the pixel whose centre is at u, v.
func (f *Filter) Sample(u, v float64) Texel {
	x := toFixed(u)
	y := toFixed(v)
	if f.tapShift == 0 {
		return f.bilinear(x, y)
	}
	taps := int32(1) << f.tapShift
	x -= fixedCoord(int32(f.stepU) / 2 * (taps - 1))
	y -= fixedCoord(int32(f.stepV) / 2 * (taps - 1))
	sum := Texel(taps/2) * 0x0001000100010001
	for range taps {
		sum += f.bilinear(x, y)
		x += f.stepU
		y += f.stepV
	}
	return sum >> f.tapShift & channelMask
}

// RunLength returns how many further steps along v alone stay on the texel at v, and so give the same colour.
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

// bilinear blends the four texels around a point.
func (f *Filter) bilinear(x, y fixedCoord) Texel {
	l := f.level
	x0, x1, weightX := neighbours(x, l.width, f.sharpU)
	y0, y1, weightY := neighbours(y, l.height, f.sharpV)
	y0 *= l.width
	y1 *= l.width
	upper := lerp(unpack(l.texels[y0+x0]), unpack(l.texels[y0+x1]), weightX)
	lower := lerp(unpack(l.texels[y1+x0]), unpack(l.texels[y1+x1]), weightX)
	return lerp(upper, lower, weightY)
}

// neighbours returns the indices of the texels on both sides of a coordinate, and the second texel's weight in
// 256ths.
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

// Bilinear samples the largest mip level with plain bilinear filtering, even if the image is pixelated.
func (m *Image) Bilinear(u, v float64) Texel {
	return (&Filter{level: &m.levels[0], sharpU: 256, sharpV: 256}).bilinear(toFixed(u), toFixed(v))
}
