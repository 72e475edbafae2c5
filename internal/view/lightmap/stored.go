package lightmap

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// This file reads the lightmaps that a compiled level has stored.

// addStoredStyles lists the styles that the faces of a compiled level have.
func (b *Baker) addStoredStyles(s *scene.Scene) {
	b.storedStyles = []int{0}
	b.startsOff = lightdef.DarkStyles(s.Map)
	for _, body := range s.Bodies {
		if body.Model == nil {
			continue
		}
		// A model may be lit by a floor that the scene has cut away.
		faces := body.Model.Faces()
		for i := range faces {
			for _, number := range faces[i].Light.Styles {
				b.addStoredStyle(number)
			}
		}
	}
}

func (b *Baker) addStoredStyle(number int) {
	if missing := number + 1 - len(b.storedStyles); missing > 0 {
		b.storedStyles = append(b.storedStyles, make([]int, missing)...)
	}
	if number > 0 && b.storedStyles[number] == 0 {
		b.storedStyles[number] = len(b.Styles)
		b.Styles = append(b.Styles, lightdef.Style{Number: number})
	}
}

// IsStored reports whether the light is that of a compiled level, so that nothing is baked.
func (b *Baker) IsStored() bool { return b.storedStyles != nil }

// storedCoordinates returns [Coordinates] for a stored lightmap. They put its samples where [Extent.Grid] has its
// finest luxels.
func storedCoordinates(light *level.Lightmap) (pr level.Projection) {
	for k, axis := range light.Projection.Axes {
		pr.Axes[k] = axis.Mul(minSpacing)
		pr.Offset[k] = (light.Projection.Offset[k] + 0.5) * minSpacing
	}
	return pr
}

// storedStyles returns the styles of a stored lightmap that are drawn.
func storedStyles(light *level.Lightmap) []int {
	return light.Styles[:min(len(light.Styles), maxLayers)]
}

// StoredLayerCount returns how many layers [Sampler.BakeFace] gives for a face that has stored light.
func StoredLayerCount(f *scene.Face) int { return max(len(storedStyles(f.Light)), 1) }

// between returns the two samples that a coordinate lies between along a side of a stored lightmap, and the weight of
// the second. A coordinate beyond the side gets the nearest sample.
func between(coordinate float64, count int) (first, second int, weight float32) {
	x := coordinate*(1.0/minSpacing) - 0.5
	switch {
	case !(x > 0):
		return 0, 0, 0
	case x >= float64(count-1):
		return count - 1, count - 1, 0
	}
	first = int(x)
	return first, first + 1, float32(x - float64(first))
}

// blend is the four samples of a stored lightmap that are nearest to a point.
type blend struct {
	offsets      [4]int // in the bytes of one style's map
	fracX, fracY float32
}

func (b *blend) place(light *level.Lightmap, first, second float64) {
	left, right, fracX := between(first, light.Width)
	top, bottom, fracY := between(second, light.Height)
	b.offsets[0] = (top*light.Width + left) * light.Channels
	b.offsets[1] = (top*light.Width + right) * light.Channels
	b.offsets[2] = (bottom*light.Width + left) * light.Channels
	b.offsets[3] = (bottom*light.Width + right) * light.Channels
	b.fracX = fracX
	b.fracY = fracY
}

// channel blends one channel, whose first sample begins some bytes.
func (b *blend) channel(samples []byte) float32 {
	upper, lower := float32(samples[b.offsets[0]]), float32(samples[b.offsets[2]])
	upper += (float32(samples[b.offsets[1]]) - upper) * b.fracX
	lower += (float32(samples[b.offsets[3]]) - lower) * b.fracX
	return upper + (lower-upper)*b.fracY
}

// colour blends the map at an index among a lightmap's styles.
func (b *blend) colour(light *level.Lightmap, index int) (red, green, blue float32) {
	samples := light.Samples[index*light.Width*light.Height*light.Channels:]
	red = b.channel(samples)
	if light.Channels == 1 {
		return red, red, red
	}
	return red, b.channel(samples[1:]), b.channel(samples[2:])
}

// storedAt is [Sampler.At] for a stored lightmap.
func (s *Sampler) storedAt(light *level.Lightmap, first, second float64) (red, green, blue float32) {
	var nearest blend
	nearest.place(light, first, second)
	for i, number := range storedStyles(light) {
		weight := s.weights[s.worker.storedStyles[number]]
		r, g, b := nearest.colour(light, i)
		red += r * weight
		green += g * weight
		blue += b * weight
	}
	return red, green, blue
}

// storedLayers returns a stored lightmap at some coordinates, as one luxel for each in every layer. A lightmap that has
// no styles gives one black layer.
func (b *Baker) storedLayers(light *level.Lightmap, count int, coordinatesOf func(luxel int) [2]float64) []Layer {
	if len(light.Styles) == 0 {
		return []Layer{{Luxels: make([]RGB, count)}}
	}
	var layers []Layer
	for _, number := range storedStyles(light) {
		layers = append(layers, Layer{b.storedStyles[number], make([]RGB, count)})
	}
	var nearest blend
	for luxel := range count {
		at := coordinatesOf(luxel)
		nearest.place(light, at[0], at[1])
		for i, layer := range layers {
			red, green, blue := nearest.colour(light, i)
			layer.Luxels[luxel] = RGB{red, green, blue}
		}
	}
	return layers
}

// storedFloorLayers is [Sampler.LightPointLayers] in a compiled level. With no lit floor below, the light is neutral.
func (b *Baker) storedFloorLayers(at geom.Vec) []Layer {
	floor, light := b.scene.StoredFloor(at)
	if light == nil || light.IsFullbright {
		return []Layer{{Luxels: []RGB{{Neutral, Neutral, Neutral}}}}
	}
	projection := storedCoordinates(light)
	return b.storedLayers(light, 1, func(int) [2]float64 { return projection.UV(floor) })
}
