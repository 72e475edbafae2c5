package lightmap

import (
	"math"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// This file is the ambient pass: sky light, bounced light, and dirt (ambient occlusion), which darkens corners. One
// set of rays from each sample serves all three.

// ambientRayCount is the number of ambient rays over the whole sphere.
const ambientRayCount = 80

var ambientRays = sync.OnceValue(func() (rays [ambientRayCount]geom.Vec) {
	for i := range rays {
		rays[i] = scene.SphereDirection(i, ambientRayCount)
	}
	return rays
})

// ambient is the result of the ambient pass at one sample.
type ambient struct {
	light   RGB
	dirt    float32 // the fraction of all light that is lost
	isKnown bool
}

func (b *Baker) hasSky() bool { return b.sky[0].Intensity != 0 || b.sky[1].Intensity != 0 }

// HasAmbientPass reports whether the level has sky light, bounces or dirt, which make it several times as slow to
// bake.
func (b *Baker) HasAmbientPass() bool { return b.hasSky() || b.albedo != 0 || b.dirtDepth != 0 }

// addAmbient traces the ambient rays at the samples of the coarse grid, and interpolates between those samples.
func (w *bakeWorker) addAmbient(layers []Layer, appliesDirt bool) {
	if !w.HasAmbientPass() {
		return
	}
	found := make([]ambient, len(w.samples))
	for i := range w.samples {
		if !w.samples[i].isUsed {
			continue
		}
		var sum ambient
		count := float32(0)
		for _, k := range w.coarseNeighbours(i) {
			if w.samples[k].isUsed {
				if !found[k].isKnown {
					found[k] = w.cachedAmbient(&w.samples[k])
				}
				sum.light.addScaled(&found[k].light, 1)
				sum.dirt += found[k].dirt
				count++
			}
		}
		if count == 0 {
			sum = w.traceAmbient(&w.samples[i])
			count = 1
		}
		layers[0].Luxels[i].addScaled(&sum.light, 1/count)
		for k := 0; k < len(layers) && appliesDirt; k++ {
			value := &layers[k].Luxels[i]
			value.addScaled(value, -sum.dirt/count)
		}
	}
}

// cachedAmbient is traceAmbient with a cache of recent results. Neighbouring tiles and faces share the samples along
// their edges.
func (w *bakeWorker) cachedAmbient(s *sample) ambient {
	const maxEntries = 1 << 15
	found, known := w.ambientCache[*s]
	if !known {
		if len(w.ambientCache) == maxEntries {
			clear(w.ambientCache)
		}
		found = w.traceAmbient(s)
		w.ambientCache[*s] = found
	}
	return found
}

// traceAmbient traces the ambient rays that are in front of a sample.
func (w *bakeWorker) traceAmbient(s *sample) ambient {
	found := ambient{isKnown: true}
	rays := ambientRays()
	limit := math.Inf(1)
	if !w.hasSky() && w.albedo == 0 {
		limit = w.dirtDepth
	}
	closeness, count := 0.0, 0.0
	for i := range rays {
		cos := rays[i].Dot(s.normal)
		if cos <= 0 {
			continue
		}
		count++
		switch hit, isHit := w.solids.Trace(s.pos, rays[i], limit); {
		case hit.IsSky:
			w.addSky(&found.light, &rays[i], cos, ambientRayCount)
		case isHit:
			if w.dirtDepth > 0 {
				closeness += max(1-hit.Distance/w.dirtDepth, 0)
			}
			if w.albedo > 0 {
				// A ray stands for 4π / ambientRayCount of the sphere, and a wall spreads its light over π.
				bounced := w.patchLight(hit, s.pos.Add(rays[i].Mul(hit.Distance)))
				found.light.addScaled(bounced, float32(w.albedo*cos*4/ambientRayCount))
			}
		}
	}
	found.dirt = float32(min(w.dirtScale*closeness/count, 1))
	return found
}

// addSky adds the sky light that arrives along one of rayCount rays.
func (b *Baker) addSky(to *RGB, ray *geom.Vec, cos float64, rayCount int) {
	half := &b.sky[0]
	if ray[2] < 0 {
		half = &b.sky[1]
	}
	colour := rgb(half.Colour, half.Intensity)
	to.addScaled(&colour, float32((1-half.AngleScale+half.AngleScale*cos)*2/float64(rayCount)))
}

// patchSize is the side, in map units, of a patch: a square of a wall that bounces light evenly.
const patchSize = 64

// maxPatches limits the bounce cache. The light of any further patch is computed each time that it is needed.
const maxPatches = 1 << 19

// patchKey identifies a patch by a side of a solid and a cell of a grid in the world.
type patchKey struct {
	solid, side int32
	cell        [3]int32
}

// patchLight returns the steady light that falls on the patch around a hit.
func (w *bakeWorker) patchLight(hit scene.Hit, at geom.Vec) *RGB {
	key := patchKey{solid: hit.Solid, side: hit.Side}
	for k, x := range at {
		// The shift keeps a wall that is on the grid from lying between two cells.
		key.cell[k] = int32(math.Floor(x/patchSize + 0.01))
		at[k] = (float64(key.cell[k]) + 0.5) * patchSize
	}
	if known, ok := w.bounceCache.Load(key); ok {
		return known.(*RGB)
	}
	s := sample{pos: w.solids.ClampToSide(hit, at).Add(hit.Normal.Mul(surfaceOffset)), normal: hit.Normal}
	sum := new(RGB)
	if !w.solids.Contains(s.pos) {
		for _, i := range w.candidates(geom.BoxAround(s.pos), maxCandidates) {
			l := &w.lights[i]
			if l.style != 0 || l.Falloff == lightdef.LocalMin || !l.IsSun && l.Origin.Sub(s.pos).Dot(s.normal) <= 0 {
				continue
			}
			// One point right beside a light must not stand for a whole patch.
			const maxStrength = 2 * lightdef.FullIntensity
			strength := min(l.strengthAt(&s), maxStrength)
			if strength > 4*minStrength && w.traceVisibility(i, &s) == visible {
				sum.addScaled(&l.colour, float32(strength))
			}
		}
		const rayStride = 3
		rays := ambientRays()
		for i := 0; i < len(rays) && w.hasSky(); i += rayStride {
			if cos := rays[i].Dot(s.normal); cos > 0 && w.solids.SeesSky(s.pos, rays[i]) {
				w.addSky(sum, &rays[i], cos, ambientRayCount/rayStride)
			}
		}
	}
	if w.patchCount.Add(1) <= maxPatches {
		w.bounceCache.Store(key, sum)
	}
	return sum
}
