package lightmap

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// Layer is the light of one light style on a part of a face.
type Layer struct {
	Style  int // an index into [Baker.Styles]
	Luxels []RGB
}

// maxLayers limits the light styles on one part of a face. The game has room for four.
const maxLayers = 16

// layerLuxels returns the luxels of a style's layer, and adds a layer of count luxels if the style is new. It returns
// nil if there are maxLayers already.
func layerLuxels(layers *[]Layer, style, count int) []RGB {
	if i := slices.IndexFunc(*layers, func(l Layer) bool { return l.Style == style }); i >= 0 {
		return (*layers)[i].Luxels
	}
	if len(*layers) == maxLayers {
		return nil
	}
	luxels := make([]RGB, count)
	*layers = append(*layers, Layer{style, luxels})
	return luxels
}

// bakeWorker is one goroutine's working space for baking.
type bakeWorker struct {
	*Baker
	lastOccluders []int32      // for each light; see [scene.Solids.IsClear]
	samples       []sample     // of the tile that is being baked
	width         int          // the samples in a row
	visibility    []visibility // of the current light, for each sample
	ambientCache  map[sample]ambient
}

// visibility says whether a sample sees a light. The bitwise or of several is visible or occluded only if they agree.
type visibility uint8

const (
	unknown visibility = iota
	visible
	occluded
)

func (b *Baker) newWorker() *bakeWorker {
	return &bakeWorker{Baker: b, lastOccluders: make([]int32, len(b.lights)), ambientCache: map[sample]ambient{}}
}

// bake returns the lightmap of a part of a face. Each luxel is the mean of four samples and lies between them, so the
// lightmap has one row and one column fewer than the grid.
func (w *bakeWorker) bake(f *scene.Face, grid sampleGrid) []Layer {
	w.samples = w.appendSamples(w.samples[:0], f, grid)
	w.width = grid.Count[0]
	layers := w.lightSamples(f.Plane(0), f.Body)
	for i := range layers {
		sums := layers[i].Luxels
		means := make([]RGB, 0, (grid.Count[0]-1)*(grid.Count[1]-1))
		for at := range len(sums) - w.width {
			if at%w.width == w.width-1 {
				continue
			}
			var sum, mean RGB
			count := float32(0)
			for _, k := range [...]int{at, at + 1, at + w.width, at + w.width + 1} {
				if w.samples[k].isUsed {
					sum.addScaled(&sums[k], 1)
					count++
				}
			}
			mean.addScaled(&sum, 1/max(count, 1))
			means = append(means, mean)
		}
		layers[i].Luxels = means
	}
	return layers
}

// lightSamples returns the light at the worker's samples, which are on one plane. The steady style's layer is first.
func (w *bakeWorker) lightSamples(plane geom.Plane, body *scene.Body) []Layer {
	layers := []Layer{{Luxels: make([]RGB, len(w.samples))}}
	lights := w.selectLights(plane)
	for _, i := range lights {
		if w.lights[i].Falloff != lightdef.LocalMin {
			w.addLight(i, &layers)
		}
	}
	w.addAmbient(layers, body.Number("_dirt") >= 0)
	for _, i := range lights {
		if w.lights[i].Falloff == lightdef.LocalMin {
			w.addLight(i, &layers)
		}
	}
	minimum := w.minLight
	if !body.IsWorld() {
		minimum.raiseTo(minLightOf(body.Entity))
	}
	for i := range w.samples {
		steady := &layers[0].Luxels[i]
		if w.fill > 0 {
			steady.addScaled(&RGB{1, 1, 1}, float32(w.fill)*DirectionalShade(w.samples[i].normal))
		}
		steady.raiseTo(minimum)
	}
	for _, layer := range layers {
		for i := range layer.Luxels {
			w.scaleAndClamp(&layer.Luxels[i])
		}
	}
	return layers
}

// DirectionalShade returns a brightness that depends only on the way that a surface faces, so that shapes show
// without lights.
func DirectionalShade(normal geom.Vec) float32 {
	return float32(0.92 + 0.33*normal.Dot(geom.Vec{0.3, -0.6, 0.74}))
}

// scaleAndClamp turns a sum of light into a luxel: it applies _range and _gamma, and limits the brightness without
// changing the hue.
func (s *settings) scaleAndClamp(c *RGB) {
	scale := float32(s.scale)
	for k, x := range c {
		c[k] = max(x, 0) * scale
		if s.gamma != 1 {
			c[k] = float32(MaxLight * math.Pow(float64(min(c[k], 16*MaxLight))/MaxLight, min(1/s.gamma, 16)))
		}
	}
	if peak := max(c[0], c[1], c[2]); peak > MaxLight {
		for k := range c {
			c[k] = c[k] * MaxLight / peak
		}
	}
}

// addLight adds one light's contribution to the worker's samples.
func (w *bakeWorker) addLight(lightIndex int, layers *[]Layer) {
	w.visibility = append(w.visibility[:0], make([]visibility, len(w.samples))...)
	l := &w.lights[lightIndex]
	var luxels []RGB
	for i := range w.samples {
		if !w.samples[i].isUsed {
			continue
		}
		strength := l.strengthAt(&w.samples[i])
		if strength == 0 || w.estimateVisibility(lightIndex, i) == occluded {
			continue
		}
		if luxels == nil {
			luxels = layerLuxels(layers, l.style, len(w.samples))
			if luxels == nil {
				return
			}
		}
		if l.Falloff == lightdef.LocalMin {
			luxels[i].raiseTo(rgb(l.Colour, strength))
		} else {
			luxels[i].addScaled(&l.colour, float32(strength))
		}
	}
}

// coarseNeighbours returns the indices of the coarse grid's samples that sample i lies between. Some may be the same.
func (w *bakeWorker) coarseNeighbours(i int) [4]int {
	across := i % w.width & 1
	down := i / w.width & 1 * w.width
	return [4]int{i - across - down, i + across - down, i - across + down, i + across + down}
}

// estimateVisibility returns whether sample i sees a light. It traces a ray from the sample only if its neighbours on
// the coarse grid disagree, which is along the edge of a shadow.
func (w *bakeWorker) estimateVisibility(lightIndex, i int) visibility {
	agreed := unknown
	for _, k := range w.coarseNeighbours(i) {
		if !w.samples[k].isUsed {
			continue
		}
		if w.visibility[k] == unknown {
			w.visibility[k] = w.traceVisibility(lightIndex, &w.samples[k])
		}
		agreed |= w.visibility[k]
	}
	if agreed == visible || agreed == occluded {
		return agreed
	}
	return w.traceVisibility(lightIndex, &w.samples[i])
}

// traceVisibility traces a ray from a sample to a light.
func (w *bakeWorker) traceVisibility(lightIndex int, s *sample) visibility {
	l := &w.lights[lightIndex]
	var isVisible bool
	if l.IsSun {
		isVisible = w.solids.SeesSky(s.pos, l.Aim.Mul(-1))
	} else {
		isVisible = w.solids.IsClear(s.pos, l.Origin, &w.lastOccluders[lightIndex])
	}
	if isVisible {
		return visible
	}
	return occluded
}
