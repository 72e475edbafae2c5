package lightmap

import (
	"math"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// This file has the light that comes from all round: the sky's and what walls
// give back, and the dirt that takes it away in corners. One fan of rays serves all three.

// fanSize is how many rays there are over the whole sphere.
const fanSize = 80

var fan = sync.OnceValue(func() (rays [fanSize]geom.Vec) {
	for i := range rays {
		rays[i] = scene.Spread(i, fanSize)
	}
	return rays
})

// surroundings is what a fan of rays finds.
type surroundings struct {
	light   RGB
	dirt    float32 // the share of all light that is lost
	isKnown bool
}

func (b *Baker) hasSky() bool { return b.sky[0].Intensity != 0 || b.sky[1].Intensity != 0 }

// LooksRound reports whether the level has any of the three, which makes it several times as slow to bake.
func (b *Baker) LooksRound() bool { return b.hasSky() || b.albedo != 0 || b.dirtDepth != 0 }

// addSurroundings looks round from the sites of the coarser lattice, and blends between them.
func (o *oven) addSurroundings(layers []Layer, getsDirty bool) {
	if !o.LooksRound() {
		return
	}
	found := make([]surroundings, len(o.sites))
	for i := range o.sites {
		if !o.sites[i].isUsed {
			continue
		}
		var sum surroundings
		count := float32(0)
		for _, k := range o.coarse(i) {
			if o.sites[k].isUsed {
				if !found[k].isKnown {
					found[k] = o.recall(&o.sites[k])
				}
				sum.light.add(&found[k].light, 1)
				sum.dirt = sum.dirt + found[k].dirt
				count = count + 1
			}
		}
		if count == 0 {
			sum = o.lookRound(&o.sites[i])
			count = 1
		}
		layers[0].Values[i].add(&sum.light, 1/count)
		for k := 0; k < len(layers) && getsDirty; k++ {
			value := &layers[k].Values[i]
			value.add(value, -sum.dirt/count)
		}
	}
}

// recall looks round, unless that was done at this very site not long ago. Neighbouring tiles and faces share those along their edges.
func (o *oven) recall(s *site) surroundings {
	const most = 1 << 15
	found, known := o.looked[*s]
	if !known {
		if len(o.looked) == most {
			clear(o.looked)
		}
		found = o.lookRound(s)
		o.looked[*s] = found
	}
	return found
}

func (o *oven) lookRound(s *site) surroundings {
	found := surroundings{isKnown: true}
	rays := fan()
	limit := math.Inf(1)
	if !o.hasSky() && o.albedo == 0 {
		limit = o.dirtDepth
	}
	closeness, count := 0.0, 0.0
	for i := range rays {
		cos := rays[i].Dot(s.normal)
		if cos <= 0 {
			continue
		}
		count++
		switch hit, met := o.solids.Trace(s.at, rays[i], limit); {
		case hit.IsSky:
			o.addSky(&found.light, &rays[i], cos, fanSize)
		case met:
			if o.dirtDepth > 0 {
				closeness += max(1-hit.Distance/o.dirtDepth, 0)
			}
			if o.albedo > 0 {
				// A ray stands for 4π / fanSize of the sphere, and a wall spreads its light over π.
				found.light.add(o.givenBack(hit, s.at.Add(rays[i].Mul(hit.Distance))), float32(o.albedo*cos*4/fanSize))
			}
		}
	}
	found.dirt = float32(min(o.dirtScale*closeness/count, 1))
	return found
}

// addSky adds what the sky gives along one of so many rays.
func (b *Baker) addSky(to *RGB, ray *geom.Vec, cos float64, rays int) {
	half := &b.sky[0]
	if ray[2] < 0 {
		half = &b.sky[1]
	}
	colour := rgb(half.Colour, half.Intensity)
	to.add(&colour, float32((1-half.AngleScale+half.AngleScale*cos)*2/float64(rays)))
}

// patchSize is the side of the squares in which walls give light back.
const patchSize = 64

// mostPatches is how many are remembered. Any others are worked out each time.
const mostPatches = 1 << 19

// patch is one of those.
type patch struct {
	solid, side int32
	cell        [3]int32
}

// givenBack returns the steady light that falls on the patch around a hit.
func (o *oven) givenBack(hit scene.Hit, at geom.Vec) *RGB {
	key := patch{solid: hit.Solid, side: hit.Side}
	for k, x := range at {
		// The shift keeps a wall that is on the grid from lying between two cells.
		key.cell[k] = int32(math.Floor(x/patchSize + 0.01))
		at[k] = (float64(key.cell[k]) + 0.5) * patchSize
	}
	if known, ok := o.patches.Load(key); ok {
		return known.(*RGB)
	}
	s := site{at: o.solids.OnSide(hit, at).Add(hit.Normal.Mul(lift)), normal: hit.Normal}
	sum := new(RGB)
	if !o.solids.Hold(s.at) {
		for _, i := range o.candidates(geom.BoxAround(s.at), mostWeighed) {
			l := &o.sources[i]
			if l.style != 0 || l.Falloff == lightdef.LocalMin || !l.IsSun && l.Origin.Sub(s.at).Dot(s.normal) <= 0 {
				continue
			}
			// One spot right beside a lamp must not stand for a whole patch.
			const brightest = 2 * lightdef.FullIntensity
			if strength := min(l.strengthAt(&s), brightest); strength > 4*faintest && o.look(i, &s) == seen {
				sum.add(&l.colour, float32(strength))
			}
		}
		const thinning = 3
		for i, rays := 0, fan(); i < len(rays) && o.hasSky(); i += thinning {
			if cos := rays[i].Dot(s.normal); cos > 0 && o.solids.SeesSky(s.at, rays[i]) {
				o.addSky(sum, &rays[i], cos, fanSize/thinning)
			}
		}
	}
	if o.patchCount.Add(1) <= mostPatches {
		o.patches.Store(key, sum)
	}
	return sum
}
