package page

import (
	"encoding/binary"
	"math"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/parallel"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// Lightmap is a level's light. Each face has a layer for each light style that reaches the face, and the page
// adds the layers up.
type Lightmap struct {
	scene *scene.Scene
	baker *lightmap.Baker // nil if the level is shown unlit
	size  [2]int
	rects []lightRect
	// faceRects and modelRects give the index in rects for each face, and for each body's model.
	faceRects, modelRects []int
}

// packedStyle is a light style: the pattern in which the brightness of some lights varies.
type packedStyle struct {
	// Weights are the style's brightnesses, ten to a second. Steady is the brightness when time does not pass.
	Weights   []float64 `json:"weights"`
	Steady    float64   `json:"steady"`
	StartsOff bool      `json:"startsOff"`
}

// constantStyle is the index of the page's first light style, whose weight is always 1. The baker's styles follow it.
const constantStyle = 0

// maxLitModels is how many models are lit by the light at their position. Any further models are fullbright.
const maxLitModels = 10_000

func newLightmap(source Source) *Lightmap {
	s := source.Scene
	m := &Lightmap{
		scene:      s,
		rects:      []lightRect{{grid: singleLuxel}},
		faceRects:  make([]int, s.FaceCount),
		modelRects: make([]int, len(s.Bodies)),
	}
	if (s.HasWorld || s.Map.Compiled != nil) && !source.Fullbright {
		m.baker = lightmap.New(s)
	}
	for i, litModels := 0, 0; i < len(s.Bodies) && m.baker != nil; i++ {
		b := s.Bodies[i]
		for k := range b.Faces {
			if f := &b.Faces[k]; m.baker.Lights(f) {
				m.faceRects[f.Index] = len(m.rects)
				m.rects = append(m.rects, lightRect{face: f, body: b})
			}
		}
		// The player has no position until a run gives one.
		if b.IsShown && b.IsLitByFloor() && b != s.Player && litModels < maxLitModels {
			litModels++
			m.modelRects[i] = len(m.rects)
			m.rects = append(m.rects, lightRect{grid: singleLuxel, body: b})
		}
	}
	budget := luxelBudget
	if m.isStored() {
		budget = storedLuxelBudget
	}
	var fits bool
	m.size, fits = packAtlas(m.rects, budget, m.baker != nil && m.baker.HasAmbientPass())
	if !fits {
		const format = "%d faces are more than fit the limit of a page's lightmap, %d values a side, so it is unlit"
		source.Warn(diag.Errorf(s.Map.Pos(0), format, len(m.rects), maxAtlasSize))
		source.Fullbright = true
		return newLightmap(source)
	}
	if m.isStored() {
		m.readStored(source.Warn)
	}
	return m
}

// isStored reports whether the light is a compiled level's. It is then complete from the start.
func (m *Lightmap) isStored() bool { return m.baker != nil && m.baker.IsStored() }

// readStored gives each rect its part of a compiled level's light.
func (m *Lightmap) readStored(warn func(error)) {
	m.fill(m.litRects(), func(float64) {})
	if slices.ContainsFunc(m.rects, func(r lightRect) bool { return !r.grid.IsFinest() }) {
		const format = "some light is drawn coarser than it is, to keep within a page's limits of %d samples in all " +
			"and %d along a face"
		warn(diag.Errorf(m.scene.Map.Pos(0), format, storedLuxelBudget, maxRectSize))
	}
}

func (m *Lightmap) styles() []packedStyle {
	styles := []packedStyle{constantStyle: {Weights: []float64{1}, Steady: 1}}
	for i := 0; m.baker != nil && i < len(m.baker.Styles); i++ {
		given := m.baker.Styles[i]
		s := packedStyle{Steady: given.Steady(), StartsOff: m.baker.StartsOff(given)}
		for tenth := range given.Period() {
			s.Weights = append(s.Weights, given.At(float64(tenth)/10))
		}
		styles = append(styles, s)
	}
	return styles
}

// styleIndexes returns the page's index for each light style that can be switched.
func (m *Lightmap) styleIndexes() map[lightdef.Style]int {
	indexes := map[lightdef.Style]int{}
	for i := 1; m.baker != nil && i < len(m.baker.Styles); i++ {
		indexes[m.baker.Styles[i]] = i + 1
	}
	return indexes
}

// encodeRects returns the x, y, width and height of each rect.
func (m *Lightmap) encodeRects() (numbers []uint16) {
	for i := range m.rects {
		r := &m.rects[i]
		numbers = append(numbers, uint16(r.x), uint16(r.y), uint16(r.grid.Count[0]), uint16(r.grid.Count[1]))
	}
	return numbers
}

// litRects returns the indexes of the rects that have light, which is all but fullbrightRect.
func (m *Lightmap) litRects() []int {
	indexes := make([]int, len(m.rects)-1)
	for i := range indexes {
		indexes[i] = i + 1
	}
	return indexes
}

// bakedRects returns the indexes of the rects whose light has to be baked.
func (m *Lightmap) bakedRects() []int {
	if m.isStored() {
		return nil
	}
	return m.litRects()
}

// Bake bakes all the light, on every core. It calls progress, from any goroutine, with each fraction of the work that
// is finished.
func (m *Lightmap) Bake(progress func(fraction float64)) { m.fill(m.bakedRects(), progress) }

// fill gives some rects their light.
func (m *Lightmap) fill(indexes []int, progress func(fraction float64)) {
	parallel.Each(len(indexes), func() func(int) {
		bake := m.newBakeWorker()
		return func(i int) {
			bake(&m.rects[indexes[i]])
			progress(1 / float64(len(indexes)))
		}
	})
}

// newBakeWorker returns a function that bakes a rect. Only one goroutine may use the function at a time.
func (m *Lightmap) newBakeWorker() func(*lightRect) {
	var sampler *lightmap.Sampler
	return func(r *lightRect) {
		if sampler == nil {
			sampler = m.baker.Sampler(nil)
		}
		var layers []lightmap.Layer
		if r.face != nil {
			layers = sampler.BakeFace(r.face, r.grid)
		} else {
			layers = sampler.LightPointLayers(r.body, r.body.Bounds.Centre())
		}
		r.layers = nil
		for i, layer := range layers {
			bytes := binary.LittleEndian.AppendUint16(make([]byte, 0, 2+3*len(layer.Luxels)), uint16(layer.Style+1))
			for _, c := range layer.Luxels {
				bytes = append(bytes, uint8(c[0]+0.5), uint8(c[1]+0.5), uint8(c[2]+0.5))
			}
			if i == 0 || layer.Style < math.MaxUint16 && slices.Max(bytes[2:]) > 0 {
				r.layers = append(r.layers, bytes)
			}
		}
	}
}

// encodeLight encodes the light of the given rects, and skips any rect that has no light yet. For each rect it writes
// the index in four bytes, the count of layers in two bytes, and then the layers.
func (m *Lightmap) encodeLight(indexes []int) (bytes []byte) {
	for _, index := range indexes {
		if layers := m.rects[index].layers; layers != nil {
			bytes = binary.LittleEndian.AppendUint32(bytes, uint32(index))
			bytes = binary.LittleEndian.AppendUint16(bytes, uint16(len(layers)))
			for _, layer := range layers {
				bytes = append(bytes, layer...)
			}
		}
	}
	return bytes
}
