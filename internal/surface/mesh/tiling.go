package mesh

import "math"

// tiling turns texels into tiles.
type tiling struct{ size, offset [2]float64 }

// newTiling takes off as many whole tiles as keep the coordinates near a place precise in
// 32 bits. That goes in large steps, so that neighbours mostly agree and can share vertices.
func newTiling(size, near [2]float64) (t tiling) {
	const step = 32
	for k := range size {
		t.size[k], t.offset[k] = size[k], step*math.Floor(near[k]/size[k]/step+0.5)
	}
	return t
}

func (t *tiling) at(texels [2]float64) (uv [2]float64) {
	const maxDist = 1e9
	for k := range uv {
		if x := texels[k]/t.size[k] - t.offset[k]; math.Abs(x) < maxDist {
			uv[k] = x
		}
	}
	return uv
}
