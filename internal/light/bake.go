package light

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/geom"
	"mappipe/internal/lamp"
	"mappipe/internal/scene"
)

// Layer is the light of one style on a part of a face.
type Layer struct {
	Style  int // among the baker's
	Values []RGB
}

// oven bakes for one goroutine.
type oven struct {
	*Baker
	suspects []int32 // for each source
	sites    []site
	width    int // of a row of them
	sight    []sight
}

// sight is whether a site sees a source.
type sight uint8

const (
	unknown sight = iota
	seen
	hidden
)

func (b *Baker) newOven() *oven { return &oven{Baker: b, suspects: make([]int32, len(b.sources))} }

// bake returns the lightmap of a part of a face. Each value is the mean of four
// sites, and lies between them, so it has a row and a column less than the lattice.
func (o *oven) bake(f *scene.Face, l Lattice) []Layer {
	o.sites, o.width = o.placeSites(o.sites[:0], f, l), l.Count[0]
	layers := o.gather(f.Plane(0), f.Body)
	for i := range layers {
		sums, means := layers[i].Values, make([]RGB, 0, (l.Count[0]-1)*(l.Count[1]-1))
		for at := range len(sums) - o.width {
			if at%o.width == o.width-1 {
				continue
			}
			var sum, mean RGB
			count := float32(0)
			for _, k := range [...]int{at, at + 1, at + o.width, at + o.width + 1} {
				if o.sites[k].isUsed {
					sum.add(&sums[k], 1)
					count++
				}
			}
			mean.add(&sum, 1/max(count, 1))
			means = append(means, mean)
		}
		layers[i].Values = means
	}
	return layers
}

// gather returns the values at the sites, which are on a plane. The steady style is first.
func (o *oven) gather(plane geom.Plane, body *scene.Body) []Layer {
	layers := []Layer{{Values: make([]RGB, len(o.sites))}}
	layerOf := func(style int) []RGB {
		i := slices.IndexFunc(layers, func(l Layer) bool { return l.Style == style })
		if i < 0 {
			i, layers = len(layers), append(layers, Layer{style, make([]RGB, len(o.sites))})
		}
		return layers[i].Values
	}
	sources := o.sourcesFor(plane)
	for _, i := range sources {
		if o.sources[i].Falloff != lamp.Floor {
			o.shine(i, layerOf)
		}
	}
	o.addSurroundings(layers, body.Number("_dirt") >= 0)
	for _, i := range sources {
		if o.sources[i].Falloff == lamp.Floor {
			o.shine(i, layerOf)
		}
	}
	least := o.minimum
	if !body.IsWorld() {
		least.raise(minimumOf(body.Entity))
	}
	for i := range o.sites {
		steady := &layers[0].Values[i]
		if o.fill > 0 {
			steady.add(&RGB{1, 1, 1}, float32(o.fill)*Shade(o.sites[i].normal))
		}
		steady.raise(least)
	}
	for _, layer := range layers {
		for i := range layer.Values {
			o.finish(&layer.Values[i])
		}
	}
	return layers
}

// Shade returns how bright a surface is that no lamp lights, by the way that it faces, so that shapes show.
func Shade(normal geom.Vec) float32 {
	return float32(0.92 + 0.33*normal.Dot(geom.Vec{0.3, -0.6, 0.74}))
}

// finish turns a sum of strengths into a lightmap's value.
func (s *settings) finish(c *RGB) {
	scale := float32(s.scale)
	for k, x := range c {
		if c[k] = max(x, 0) * scale; s.gamma != 1 {
			c[k] = float32(Most * math.Pow(float64(min(c[k], 16*Most))/Most, min(1/s.gamma, 16)))
		}
	}
	if most := max(c[0], c[1], c[2]); most > Most {
		c[0], c[1], c[2] = c[0]*Most/most, c[1]*Most/most, c[2]*Most/most
	}
}

// mostSources is how many may shine on one part of a face. The strongest are taken.
const mostSources = 512

// sourcesFor returns those that may reach the sites, in order.
func (o *oven) sourcesFor(plane geom.Plane) (sources []int) {
	box := geom.EmptyBox()
	for i := range o.sites {
		if s := &o.sites[i]; s.isUsed {
			box = box.Union(geom.Box{Min: s.at, Max: s.at})
		}
	}
	strength := func(i int) float64 {
		l, distance := &o.sources[i], 0.0
		for k, x := range l.Origin {
			gap := max(box.Min[k]-x, x-box.Max[k], 0)
			distance += gap * gap
		}
		if l.IsSun {
			return math.Inf(1)
		}
		return math.Abs(l.At(math.Sqrt(distance) + 1e-3))
	}
	o.index.Touching(box, func(i int) {
		if l := &o.sources[i]; l.IsSun || plane.Distance(l.Origin) > 0.01 && strength(i) >= faintest {
			sources = append(sources, i)
		}
	})
	if len(sources) > mostSources {
		slices.SortFunc(sources, func(a, b int) int { return cmp.Compare(strength(b), strength(a)) })
		sources = sources[:mostSources]
	}
	slices.Sort(sources)
	return sources
}

// strengthAt returns what a source gives a site if nothing is in the way.
func (l *source) strengthAt(s *site) float64 {
	n := &s.normal
	if l.IsSun {
		if cos := -(l.Aim[0]*n[0] + l.Aim[1]*n[1] + l.Aim[2]*n[2]); cos > 1e-3 {
			return l.Strength * (1 - l.AngleScale + l.AngleScale*cos)
		}
		return 0
	}
	x, y, z := l.Origin[0]-s.at[0], l.Origin[1]-s.at[1], l.Origin[2]-s.at[2]
	distance := math.Sqrt(x*x+y*y+z*z) + 1e-3
	strength := l.At(distance)
	if strength == 0 || l.Falloff == lamp.Floor {
		return strength
	}
	if cos := (x*n[0] + y*n[1] + z*n[2]) / distance; cos > 0 {
		strength *= 1 - l.AngleScale + l.AngleScale*cos
	} else {
		strength *= 1 - l.AngleScale
	}
	if !l.IsSpot() {
		return strength
	}
	switch cos := -(x*l.Aim[0] + y*l.Aim[1] + z*l.Aim[2]) / distance; {
	case cos < l.cone:
		return 0
	case cos < l.core:
		return strength * (cos - l.cone) / (l.core - l.cone)
	}
	return strength
}

// shine adds a source's light to the sites.
func (o *oven) shine(source int, layerOf func(style int) []RGB) {
	o.sight = append(o.sight[:0], make([]sight, len(o.sites))...)
	l, values := &o.sources[source], []RGB(nil)
	for i := range o.sites {
		if !o.sites[i].isUsed {
			continue
		}
		strength := l.strengthAt(&o.sites[i])
		if strength == 0 || o.guessSight(source, i) == hidden {
			continue
		}
		if values == nil {
			values = layerOf(l.style)
		}
		if l.Falloff == lamp.Floor {
			values[i].raise(rgb(l.Colour, strength))
		} else {
			values[i].add(&l.colour, float32(strength))
		}
	}
}

// coarse returns the sites of the coarser lattice that a site lies between. Some may be the same.
func (o *oven) coarse(i int) [4]int {
	across, down := i%o.width&1, i/o.width&1*o.width
	return [4]int{i - across - down, i + across - down, i - across + down, i + across + down}
}

// guessSight casts a ray only where the coarser lattice disagrees, which is along the edge of a shadow.
func (o *oven) guessSight(source, i int) sight {
	agreed := unknown
	for _, k := range o.coarse(i) {
		if !o.sites[k].isUsed {
			continue
		}
		if o.sight[k] == unknown {
			o.sight[k] = o.look(source, &o.sites[k])
		}
		agreed |= o.sight[k]
	}
	if agreed == seen || agreed == hidden {
		return agreed
	}
	return o.look(source, &o.sites[i])
}

func (o *oven) look(source int, s *site) sight {
	l := &o.sources[source]
	if l.IsSun && o.solids.SeesSky(s.at, l.Aim.Mul(-1)) || !l.IsSun && o.solids.IsClear(s.at, l.Origin, &o.suspects[source]) {
		return seen
	}
	return hidden
}
