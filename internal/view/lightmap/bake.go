package lightmap

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// Layer is the light of one style on a part of a face.
type Layer struct {
	Style  int // among the baker's
	Values []RGB
}

// mostLayers is how many styles a part of a face takes. The game has room for four.
const mostLayers = 16

// valuesOf returns those of a style's layer, which is added with so many if it is new. They are nil if there is no room for it.
func valuesOf(layers *[]Layer, style, count int) []RGB {
	if i := slices.IndexFunc(*layers, func(l Layer) bool { return l.Style == style }); i >= 0 {
		return (*layers)[i].Values
	}
	if len(*layers) == mostLayers {
		return nil
	}
	values := make([]RGB, count)
	*layers = append(*layers, Layer{style, values})
	return values
}

// oven bakes for one goroutine.
type oven struct {
	*Baker
	suspects []int32 // for each source
	sites    []site
	width    int // of a row of them
	sight    []sight
	looked   map[site]surroundings
}

// sight is whether a site sees a source.
type sight uint8

const (
	unknown sight = iota
	seen
	hidden
)

func (b *Baker) newOven() *oven {
	return &oven{Baker: b, suspects: make([]int32, len(b.sources)), looked: map[site]surroundings{}}
}

// bake returns the lightmap of a part of a face. Each value is the mean of four
// sites, and lies between them, so it has a row and a column less than the lattice.
func (o *oven) bake(f *scene.Face, l Lattice) []Layer {
	o.sites = o.placeSites(o.sites[:0], f, l)
	o.width = l.Count[0]
	layers := o.gather(f.Plane(0), f.Body)
	for i := range layers {
		sums := layers[i].Values
		means := make([]RGB, 0, (l.Count[0]-1)*(l.Count[1]-1))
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
	sources := o.sourcesFor(plane)
	for _, i := range sources {
		if o.sources[i].Falloff != lightdef.LocalMin {
			o.shine(i, &layers)
		}
	}
	o.addSurroundings(layers, body.Number("_dirt") >= 0)
	for _, i := range sources {
		if o.sources[i].Falloff == lightdef.LocalMin {
			o.shine(i, &layers)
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
		c[k] = max(x, 0) * scale
		if s.gamma != 1 {
			c[k] = float32(Most * math.Pow(float64(min(c[k], 16*Most))/Most, min(1/s.gamma, 16)))
		}
	}
	if most := max(c[0], c[1], c[2]); most > Most {
		c[0], c[1], c[2] = c[0]*Most/most, c[1]*Most/most, c[2]*Most/most
	}
}

// shine adds a source's light to the sites.
func (o *oven) shine(source int, layers *[]Layer) {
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
			values = valuesOf(layers, l.style, len(o.sites))
			if values == nil {
				return
			}
		}
		if l.Falloff == lightdef.LocalMin {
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
