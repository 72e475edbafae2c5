package lightmap

import (
	"math"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/scene"
)

const (
	// finest is the spacing of the sites on a face that is near.
	finest = 8
	// tileShift makes a tile 16 spacings wide.
	tileShift = 4
	// leastPixels is how many lie between two sites at least, so that the work is bounded by the picture's size.
	leastPixels = 2.5
	// coarsest is the most times that the spacing doubles.
	coarsest = 24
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
	Lattice
	layers []Layer
}

// Trim forgets the tiles if there are very many, as after a long way through a vast level. No sampler may be in use.
func (b *Baker) Trim() {
	const mostValues = 8 << 20
	if b.tileValues.Load() > mostValues {
		clear(b.faces)
		b.tileValues.Store(0)
	}
}

// Sampler tells the light at one moment, for one goroutine.
type Sampler struct {
	oven    *oven
	weights []float32
	recent  [256]struct {
		face *scene.Face
		key  tileKey
		tile *tile
	}
}

// Sampler returns one for the [Baker.Weights] of a moment.
func (b *Baker) Sampler(weights []float32) *Sampler {
	return &Sampler{oven: b.newOven(), weights: weights}
}

// At returns the light at a place on a face, given along its axes, and the area there that a pixel covers.
func (s *Sampler) At(f *scene.Face, first, second, area float64) (red, green, blue float32) {
	exponent := int(math.Float64bits(area*(leastPixels*leastPixels/(finest*finest)))>>52&0x7ff) - 1023
	level := min(max(exponent>>1+1, 0), coarsest)
	// These are 1024ths of a spacing.
	perUnit := math.Float64frombits(uint64(1023-level)<<52) * (1024 / finest)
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
	across := float32(x&1023) * (1.0 / 1024)
	down := float32(y&1023) * (1.0 / 1024)
	for n := range t.layers {
		layer := &t.layers[n]
		lower := s.weights[layer.Style] * down
		upper := s.weights[layer.Style] - lower
		a := &layer.Values[at]
		b := &layer.Values[at+1]
		c := &layer.Values[at+width]
		d := &layer.Values[at+width+1]
		red += (a[0]+(b[0]-a[0])*across)*upper + (c[0]+(d[0]-c[0])*across)*lower
		green += (a[1]+(b[1]-a[1])*across)*upper + (c[1]+(d[1]-c[1])*across)*lower
		blue += (a[2]+(b[2]-a[2])*across)*upper + (c[2]+(d[2]-c[2])*across)*lower
	}
	return red, green, blue
}

func (s *Sampler) tile(f *scene.Face, key tileKey) *tile {
	known := &s.oven.faces[f.Index]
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
		t.Lattice, t.layers = s.oven.bakeTile(f, key)
		s.oven.tileValues.Add(int64(len(t.layers) * len(t.layers[0].Values)))
	})
	return t
}

func (o *oven) bakeTile(f *scene.Face, key tileKey) (Lattice, []Layer) {
	whole := o.faces[f.Index].extent.Grid(key.level)
	l := Lattice{Spacing: whole.Spacing}
	for k, start := range [2]int{key.column << tileShift, key.row << tileShift} {
		// A pixel blends two values, and each of those two sites.
		within := func(i int) int { return min(max(i, start), start+1<<tileShift-1) }
		l.First[k] = within(whole.First[k]) &^ 1
		l.Count[k] = (within(whole.First[k]+whole.Count[k]-2) + 3 - l.First[k]) | 1
	}
	return l, o.bake(f, l)
}

// Under returns the light on the floor below a body that is at some place, by which the game lights its model.
func (s *Sampler) Under(b *scene.Body, at geom.Vec) (sum RGB) {
	for _, layer := range s.LayersUnder(b, at) {
		sum.add(&layer.Values[0], s.weights[layer.Style])
	}
	return sum
}

// LayersUnder is [Sampler.Under] for each style by itself, with one value in each layer.
func (s *Sampler) LayersUnder(b *scene.Body, at geom.Vec) []Layer {
	const deepest = 2048
	o, up := s.oven, geom.Vec{2: 1}
	floor := site{at: at, normal: up, isUsed: true}
	if hit, met := o.solids.Trace(at, up.Mul(-1), deepest); met && !hit.IsSky {
		floor.at = at.Sub(up.Mul(hit.Distance)).Add(hit.Normal.Mul(lift))
		floor.normal = hit.Normal
	}
	o.sites = append(o.sites[:0], floor)
	o.width = 1
	return o.gather(geom.Plane{Normal: floor.normal, Dist: floor.normal.Dot(floor.at) - lift}, b)
}
