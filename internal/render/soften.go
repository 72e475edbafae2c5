package render

import (
	"image"
	"image/color"
	"slices"
)

// subpixels are the places in a pixel at which an edge's share of it is measured.
var subpixels = [...][2]float64{{-0.375, -0.125}, {0.125, -0.375}, {0.375, 0.125}, {-0.125, 0.375}}

// neighbours are the offsets of a pixel itself and of those around it, nearest first.
var neighbours = [...]image.Point{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

// softened returns the picture without jagged edges. A pixel next to another
// face takes more rays, and each borrows its colour from a pixel nearby that
// shows the face it hit, which saves lighting it.
func (d *drawing) softened() *image.RGBA {
	soft := *d.picture
	soft.Pix = slices.Clone(soft.Pix)
	inBands(soft.Rect.Dy(), func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for x := range soft.Rect.Dx() {
				if p := image.Pt(x, y); d.isEdge(p) {
					soft.SetRGBA(x, y, d.average(p))
				}
			}
		}
	})
	return &soft
}

func (d *drawing) faceAt(p image.Point) (face int32, ok bool) {
	if !p.In(d.picture.Rect) {
		return noFace, false
	}
	return d.seen[p.Y*d.picture.Rect.Dx()+p.X], true
}

func (d *drawing) isEdge(p image.Point) bool {
	own, _ := d.faceAt(p)
	return slices.ContainsFunc(neighbours[1:5], func(offset image.Point) bool {
		other, ok := d.faceAt(p.Add(offset))
		return ok && other != own
	})
}

func (d *drawing) average(p image.Point) color.RGBA {
	var r, g, b int
	for _, sub := range subpixels {
		_, h := d.see(float64(p.X)+sub[0], float64(p.Y)+sub[1])
		nearest := slices.IndexFunc(neighbours[:], func(offset image.Point) bool {
			face, ok := d.faceAt(p.Add(offset))
			return ok && face == h.face
		})
		from := p.Add(neighbours[max(nearest, 0)])
		c := d.picture.RGBAAt(from.X, from.Y)
		r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
	}
	const n = len(subpixels)
	return color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), 255}
}
