package mesh

import "math"

// tiling converts texture coordinates from texels to tiles.
type tiling struct{ size, offset [2]float64 }

// newTiling returns a tiling that subtracts enough whole tiles to keep the coordinates around near precise in 32
// bits. The offset changes in large steps, so that neighbouring faces mostly agree and can share vertices.
func newTiling(size, near [2]float64) (t tiling) {
	const step = 32
	for k := range size {
		t.size[k] = size[k]
		t.offset[k] = step * math.Floor(near[k]/size[k]/step+0.5)
	}
	return t
}

func (t *tiling) at(texels [2]float64) (uv [2]float64) {
	const maxUV = 1e9
	for k := range uv {
		if x := texels[k]/t.size[k] - t.offset[k]; math.Abs(x) < maxUV {
			uv[k] = x
		}
	}
	return uv
}
