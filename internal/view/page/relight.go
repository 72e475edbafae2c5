package page

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"mappipe/internal/base/geom"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// This file lights a level that has just been edited. The level first inherits its old light, and is then baked again.

// rectKey identifies a face or a model across revisions. The key stays the same if an edit leaves the face or model
// alone.
type rectKey struct {
	normal, corner geom.Vec
	grid           lightmap.Grid
}

func (r *lightRect) key() rectKey {
	if r.face == nil {
		return rectKey{corner: r.body.Origin}
	}
	return rectKey{r.face.Normal, geom.BoxAround(r.face.Windings[0]...).Min, r.grid}
}

func (r *lightRect) bounds() geom.Box {
	if r.face == nil {
		return r.body.Bounds
	}
	return r.face.Bounds
}

// Inherit copies the light of every unchanged face and model from the lightmap of an earlier revision, which must not
// be baking. It returns positions at which the two revisions differ.
func (m *Lightmap) Inherit(earlier *Lightmap) (changes []geom.Vec) {
	known := map[rectKey]*lightRect{}
	for _, i := range earlier.bakedRects() {
		known[earlier.rects[i].key()] = &earlier.rects[i]
	}
	newStyleIndexes := map[uint16]uint16{1: 1}
	indexes := m.styleIndexes()
	for style, index := range earlier.styleIndexes() {
		newStyleIndexes[uint16(index)] = uint16(indexes[style])
	}
	changes = append(entitiesOnlyIn(m.scene, earlier.scene), entitiesOnlyIn(earlier.scene, m.scene)...)
	for _, i := range m.bakedRects() {
		r := &m.rects[i]
		old := known[r.key()]
		if old == nil {
			changes = append(changes, r.bounds().Centre())
			continue
		}
		for _, layer := range old.layers {
			if index := newStyleIndexes[binary.LittleEndian.Uint16(layer)]; index != constantStyle {
				r.layers = append(r.layers, append(binary.LittleEndian.AppendUint16(nil, index), layer[2:]...))
			}
		}
	}
	return changes
}

// entitiesOnlyIn returns the origins of the point entities in one scene for which the other scene has no entity with
// the same keys and values.
func entitiesOnlyIn(one, other *scene.Scene) (origins []geom.Vec) {
	keysOf := func(b *scene.Body) string {
		var text []byte
		for _, pair := range b.Pairs {
			text = fmt.Append(text, pair.Key, "\n", pair.Value, "\n")
		}
		return string(text)
	}
	inOther := map[string]bool{}
	for _, b := range other.Bodies {
		inOther[keysOf(b)] = true
	}
	for _, b := range one.Bodies {
		if !b.HasGeometry() && !inOther[keysOf(b)] {
			origins = append(origins, b.Origin)
		}
	}
	return origins
}

// Rebake bakes all the light, beginning nearest to some positions, until it is done or cancelled. A few times a second
// it sends a pack that holds only the new light. It leaves one core to the browser.
func (m *Lightmap) Rebake(ctx context.Context, near []geom.Vec, send func(pack []byte)) {
	const interval = 150 * time.Millisecond
	indexes := m.nearestFirst(near)
	bakeWorkers := make([]func(*lightRect), max(runtime.GOMAXPROCS(0)-1, 1))
	for i := range bakeWorkers {
		bakeWorkers[i] = m.newBakeWorker()
	}
	for len(indexes) > 0 && ctx.Err() == nil {
		var taken atomic.Int64
		var workers sync.WaitGroup
		until := time.Now().Add(interval)
		for _, bake := range bakeWorkers {
			workers.Go(func() {
				for ctx.Err() == nil && time.Now().Before(until) {
					i := int(taken.Add(1)) - 1
					if i >= len(indexes) {
						return
					}
					bake(&m.rects[indexes[i]])
				}
			})
		}
		workers.Wait()
		done := min(int(taken.Load()), len(indexes))
		send(appendSection(nil, m.encodeLight(indexes[:done])))
		indexes = indexes[done:]
	}
}

// nearestFirst returns the indexes of the lit rects, sorted by their distance from the nearest of some positions.
func (m *Lightmap) nearestFirst(positions []geom.Vec) []int {
	const maxPositions = 32
	indexes := m.bakedRects()
	distances := make([]float64, len(m.rects))
	for _, i := range indexes {
		box := m.rects[i].bounds()
		distances[i] = math.Inf(1)
		for k := 0; k < len(positions); k += 1 + len(positions)/maxPositions {
			distances[i] = min(distances[i], box.Centre().Sub(positions[k]).Len()-box.Size().Len()/2)
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	return indexes
}
