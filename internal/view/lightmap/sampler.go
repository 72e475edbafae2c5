package lightmap

import (
	"math"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/scene"
)

const (
	// minSpacing is the spacing of the sites on a face that is near.
	minSpacing = 8
	// tileShift makes a tile 16 spacings wide.
	tileShift = 4
	// minPixelsPerSample is how many lie between two sites at least, so that the work is bounded by the picture's size.
	minPixelsPerSample = 2.5
	// maxLevel is the most times that the spacing doubles.
	maxLevel = 24
)

// faceTiles are the parts of a face that have been asked for.
type faceTiles struct {
	mutex    sync.Mutex
	outlines []outline
	extent   Extent
	tiles    map[tileKey]*tile
}

type tileKey struct{ level, column, row int }

type tile struct {
	baked sync.Once
	sampleGrid
	layers []Layer
}

// Trim forgets the tiles if there are very many, as after a long way through a vast level. No sampler may be in use.
func (b *Baker) Trim() {
	const maxLuxels = 8 << 20
	if b.luxelCount.Load() > maxLuxels {
		clear(b.faces)
		b.luxelCount.Store(0)
	}
}

// Sampler tells the light at one moment, for one goroutine.
type Sampler struct {
	worker  *bakeWorker
	weights []float32
	recent  [256]struct {
		face *scene.Face
		key  tileKey
		tile *tile
	}
}

// Sampler returns one for the [Baker.Weights] of a moment.
func (b *Baker) Sampler(weights []float32) *Sampler {
	return &Sampler{worker: b.newWorker(), weights: weights}
}

// At returns the light at a place on a face, given along its axes, and the area there that a pixel covers.
func (s *Sampler) At(f *scene.Face, first, second, area float64) (red, green, blue float32) {
	exponent := int(math.Float64bits(area*(minPixelsPerSample*minPixelsPerSample/(minSpacing*minSpacing)))>>52&0x7ff) - 1023
	level := min(max(exponent>>1+1, 0), maxLevel)
	// These are 1024ths of a spacing.
	perUnit := math.Float64frombits(uint64(1023-level)<<52) * (1024 / minSpacing)
	x := int(first*perUnit) - 512
	y := int(second*perUnit) - 512
	i, k := x>>10, y>>10
	key := tileKey{level, i >> tileShift, k >> tileShift}
	r := &s.recent[uint8(f.Index+key.column*29+key.row*113+level*61)]
	if r.face != f || r.key != key {
		r.face, r.key, r.tile = f, key, s.tile(f, key)
	}
	t := r.tile
	width := t.Count[0] - 1
	at := min(max(k-t.First[1], 0), t.Count[1]-3)*width + min(max(i-t.First[0], 0), width-2)
	fracX := float32(x&1023) * (1.0 / 1024)
	fracY := float32(y&1023) * (1.0 / 1024)
	for n := range t.layers {
		layer := &t.layers[n]
		lower := s.weights[layer.Style] * fracY
		upper := s.weights[layer.Style] - lower
		a := &layer.Luxels[at]
		b := &layer.Luxels[at+1]
		c := &layer.Luxels[at+width]
		d := &layer.Luxels[at+width+1]
		red += (a[0]+(b[0]-a[0])*fracX)*upper + (c[0]+(d[0]-c[0])*fracX)*lower
		green += (a[1]+(b[1]-a[1])*fracX)*upper + (c[1]+(d[1]-c[1])*fracX)*lower
		blue += (a[2]+(b[2]-a[2])*fracX)*upper + (c[2]+(d[2]-c[2])*fracX)*lower
	}
	return red, green, blue
}

func (s *Sampler) tile(f *scene.Face, key tileKey) *tile {
	known := &s.worker.faces[f.Index]
	known.mutex.Lock()
	if known.tiles == nil {
		known.tiles, known.outlines, known.extent = map[tileKey]*tile{}, outlinesOf(f), ExtentOf(f)
	}
	t := known.tiles[key]
	if t == nil {
		t = &tile{}
		known.tiles[key] = t
	}
	known.mutex.Unlock()
	t.baked.Do(func() {
		t.sampleGrid, t.layers = s.worker.bakeTile(f, key)
		s.worker.luxelCount.Add(int64(len(t.layers) * len(t.layers[0].Luxels)))
	})
	return t
}

func (w *bakeWorker) bakeTile(f *scene.Face, key tileKey) (sampleGrid, []Layer) {
	whole := w.faces[f.Index].extent.Grid(key.level)
	l := sampleGrid{Spacing: whole.Spacing}
	for k, start := range [2]int{key.column << tileShift, key.row << tileShift} {
		// A pixel blends two values, and each of those two sites.
		within := func(i int) int { return min(max(i, start), start+1<<tileShift-1) }
		l.First[k] = within(whole.First[k]) &^ 1
		l.Count[k] = (within(whole.First[k]+whole.Count[k]-2) + 3 - l.First[k]) | 1
	}
	return l, w.bake(f, l)
}

// LightPoint returns the light on the floor below a body that is at some place, by which the game lights its model.
func (s *Sampler) LightPoint(b *scene.Body, at geom.Vec) (sum RGB) {
	for _, layer := range s.LightPointLayers(b, at) {
		sum.addScaled(&layer.Luxels[0], s.weights[layer.Style])
	}
	return sum
}

// LightPointLayers is [Sampler.Under] for each style by itself, with one value in each layer.
func (s *Sampler) LightPointLayers(b *scene.Body, at geom.Vec) []Layer {
	const maxDrop = 2048
	w, up := s.worker, geom.Vec{2: 1}
	floor := sample{pos: at, normal: up, isUsed: true}
	if hit, isHit := w.solids.Trace(at, up.Mul(-1), maxDrop); isHit && !hit.IsSky {
		floor.pos = at.Sub(up.Mul(hit.Distance)).Add(hit.Normal.Mul(surfaceOffset))
		floor.normal = hit.Normal
	}
	w.samples = append(w.samples[:0], floor)
	w.width = 1
	return w.lightSamples(geom.Plane{Normal: floor.normal, Dist: floor.normal.Dot(floor.pos) - surfaceOffset}, b)
}
