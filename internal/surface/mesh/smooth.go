package mesh

import (
	"iter"
	"math"

	"mappipe/internal/base/geom"
)

// maxWedges is the maximum number of polygons that are smoothed at one point, since each is compared with all
// the others.
const maxWedges = 512

// smooth gives each corner the mean normal of the polygons that meet there within the smoothing angle. Each
// polygon is weighted by its angle at the point, so that it makes no difference how a face has been cut up.
func (m *Mesh) smooth(surfaces iter.Seq[*Surface]) {
	type wedge struct {
		corner        *Corner
		normal        geom.Vec
		angle, cosine float64 // cosine is the minimum between normals that are blended
	}
	// Brushes that are kept apart share no points, so the corners are welded anew.
	var wedgesAt [][]wedge
	w := newWelder(new([]geom.Vec))
	for s := range surfaces {
		if s.smoothing == 0 {
			continue
		}
		const rounding = 1e-9
		_, cosine := geom.SinCos(min(s.smoothing, 180))
		for k, corners := range m.cornersOf(s) {
			p := s.Polygons[k]
			for i := range p {
				at := m.Points[p[i]]
				ahead := m.Points[p[(i+1)%len(p)]].Sub(at)
				behind := m.Points[p[(i+len(p)-1)%len(p)]].Sub(at)
				n := w.add(at)
				if int(n) == len(wedgesAt) {
					wedgesAt = append(wedgesAt, nil)
				}
				angle := math.Atan2(ahead.Cross(behind).Len(), ahead.Dot(behind))
				wedgesAt[n] = append(wedgesAt[n], wedge{&corners[i], corners[i].Normal, angle, cosine - rounding})
			}
		}
	}
	for _, wedges := range wedgesAt {
		if len(wedges) > maxWedges {
			continue
		}
		for _, own := range wedges {
			var sum geom.Vec
			x, y, z := own.normal.Elem()
			for i := range wedges {
				other, n := &wedges[i], &wedges[i].normal
				if cosine := x*n[0] + y*n[1] + z*n[2]; cosine >= own.cosine && cosine >= other.cosine {
					sum[0] += n[0] * other.angle
					sum[1] += n[1] * other.angle
					sum[2] += n[2] * other.angle
				}
			}
			// A normal that lay along its face, or pointed behind the face, would light the face wrongly.
			if normal := geom.Unit(sum); normal.Dot(own.normal) > 0.01 {
				own.corner.Normal = normal
			}
		}
	}
}
