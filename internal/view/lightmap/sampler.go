package lightmap

import (
	"math"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/scene"
)

const (
	// minSpacing is the distance between samples on a face that is near, in map units.
	minSpacing = 8
	// tileShift makes a tile 16 luxels wide.
	tileShift = 4
	// minPixelsPerSample is the fewest pixels between two samples, so that the picture's size bounds the work.
	minPixelsPerSample = 2.5
	// maxLevel limits how many times the spacing doubles.
	maxLevel = 24
)

// faceTiles caches the tiles of a face that have been asked for.
type faceTiles struct {
	mutex    sync.Mutex
	outlines []outline
	extent   Extent
	tiles    map[tileKey]*tile
}

// tileKey identifies a tile of a face. Level is how many times minSpacing is doubled.
type tileKey struct{ level, column, row int }

// tile is a square part of a face's lightmap, which is baked when it is first needed.
type tile struct {
	baked sync.Once
	sampleGrid
	layers []Layer
}

// Trim drops the cached tiles if there are very many, as after a long way through a vast level. No sampler may be in
// use.
func (b *Baker) Trim() {
	const maxLuxels = 8 << 20
	if b.luxelCount.Load() > maxLuxels {
		clear(b.faces)
		b.luxelCount.Store(0)
	}
}

// Sampler looks up the light in one frame, for one goroutine.
type Sampler struct {
	worker  *bakeWorker
	weights []float32
	// recent is a direct-mapped cache of tiles, which saves taking a face's lock.
	recent [256]struct {
		face *scene.Face
		key  tileKey
		tile *tile
	}
}

// Sampler returns a sampler for the [Baker.StyleWeights] of a frame.
func (b *Baker) Sampler(weights []float32) *Sampler {
	return &Sampler{worker: b.newWorker(), weights: weights}
}

// At returns the light at some [Coordinates] on a face. Area is how much of the face a pixel covers there, and selects
// the spacing of the luxels that are baked.
func (s *Sampler) At(f *scene.Face, first, second, area float64) (red, green, blue float32) {
	if f.Light != nil {
		return s.storedAt(f.Light, first, second)
	}
	const perArea = minPixelsPerSample * minPixelsPerSample / (minSpacing * minSpacing)
	exponent := int(math.Float64bits(area*perArea)>>52&0x7ff) - 1023
	level := min(max(exponent>>1+1, 0), maxLevel)
	// x and y are in 1024ths of the spacing.
	perUnit := math.Float64frombits(uint64(1023-level)<<52) * (1024 / minSpacing)
	x := int(first*perUnit) - 512
	y := int(second*perUnit) - 512
	i, k := x>>10, y>>10
	key := tileKey{level, i >> tileShift, k >> tileShift}
	r := &s.recent[uint8(f.Index+key.column*29+key.row*113+level*61)]
	if r.face != f || r.key != key {
		r.face = f
		r.key = key
		r.tile = s.tile(f, key)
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

// tile returns a tile of a face, and bakes it if no goroutine has yet.
func (s *Sampler) tile(f *scene.Face, key tileKey) *tile {
	known := &s.worker.faces[f.Index]
	known.mutex.Lock()
	if known.tiles == nil {
		known.tiles = map[tileKey]*tile{}
		known.outlines = outlinesOf(f)
		known.extent = ExtentOf(f)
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

// bakeTile bakes the part of a tile that is within the face's extent.
func (w *bakeWorker) bakeTile(f *scene.Face, key tileKey) (sampleGrid, []Layer) {
	whole := w.faces[f.Index].extent.Grid(key.level)
	grid := sampleGrid{Spacing: whole.Spacing}
	for k, start := range [2]int{key.column << tileShift, key.row << tileShift} {
		// Along each axis a pixel blends two luxels, and each luxel blends two samples.
		within := func(i int) int { return min(max(i, start), start+1<<tileShift-1) }
		grid.First[k] = within(whole.First[k]) &^ 1
		grid.Count[k] = (within(whole.First[k]+whole.Count[k]-2) + 3 - grid.First[k]) | 1
	}
	return grid, w.bake(f, grid)
}

// LightPoint returns the light on the floor below a body at a position. The game lights a model by it, in
// R_LightPoint.
func (s *Sampler) LightPoint(b *scene.Body, at geom.Vec) (sum RGB) {
	for _, layer := range s.LightPointLayers(b, at) {
		sum.addScaled(&layer.Luxels[0], s.weights[layer.Style])
	}
	return sum
}

// LightPointLayers is [Sampler.LightPoint] for each style by itself, with one luxel in each layer.
func (s *Sampler) LightPointLayers(b *scene.Body, at geom.Vec) []Layer {
	const maxDrop = 2048
	w := s.worker
	if w.IsStored() {
		return w.storedFloorLayers(at)
	}
	up := geom.Vec{2: 1}
	floor := sample{pos: at, normal: up, isUsed: true}
	if hit, isHit := w.solids.Trace(at, up.Mul(-1), maxDrop); isHit && !hit.IsSky {
		floor.pos = at.Sub(up.Mul(hit.Distance)).Add(hit.Normal.Mul(surfaceOffset))
		floor.normal = hit.Normal
	}
	w.samples = append(w.samples[:0], floor)
	w.width = 1
	return w.lightSamples(geom.Plane{Normal: floor.normal, Dist: floor.normal.Dot(floor.pos) - surfaceOffset}, b)
}
