package page

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// geometry holds a level's convex polygons, whose vertices run anticlockwise.
type geometry struct {
	// vertices has ten floats for each vertex: x, y and z, two texture coordinates in repeats of the texture, two atlas
	// coordinates, the body's index, the texture's index and the shade.
	vertices []float32
	// polygons has two numbers for each polygon: its count of vertices and the index of its lightmap rect. The polygons of
	// models come last.
	polygons []uint32
}

// packedModel is the range of polygons of a model or a sprite, which lie about the model's origin. The page gives each
// body a copy.
type packedModel struct {
	First    int  `json:"first"`
	Count    int  `json:"count"`
	IsSprite bool `json:"isSprite"`
}

func (l *Level) addGeometry(source Source) {
	s := source.Scene
	for _, b := range s.Bodies {
		for i := range b.Faces {
			f := &b.Faces[i]
			rect := l.Light.faceRects[f.Index]
			shade := float32(1)
			if rect == fullbrightRect && !source.Fullbright && !f.IsFullbright() {
				shade = lightmap.DirectionalShade(f.Normal)
			}
			l.addFace(f, b.Index, rect, func(int, int) float32 { return shade })
		}
	}
	modelIndexes := map[*scene.Model]int{}
	for _, b := range s.Bodies {
		if !b.IsShown {
			continue
		}
		model := s.ModelOf(b)
		if _, known := modelIndexes[model]; !known {
			modelIndexes[model] = len(l.header.Models)
			l.header.Models = append(l.header.Models, l.addModel(model, source.Fullbright))
		}
		packed := l.header.Bodies[b.Index]
		packed.Model = new(modelIndexes[model])
		packed.LightRect = l.Light.modelRects[b.Index]
		packed.Pivot = b.Origin
		if model.Sprite != nil {
			packed.Size = b.SpriteSize()
			packed.Pivot = b.Bounds.Centre()
			packed.Pivot[2] = b.Bounds.Min[2] + packed.Size/2
		}
	}
}

func (l *Level) addModel(model *scene.Model, isFullbright bool) packedModel {
	added := packedModel{First: len(l.geometry.polygons) / 2, IsSprite: model.Sprite != nil}
	// A sprite's x axis points right on the screen, and its y axis points up.
	faces := []scene.Face{{
		Windings: []geom.Winding{{{-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}}},
		Skin:     model.Sprite,
		UV:       level.Projection{Axes: [2]geom.Vec{{1}, {1: -1}}, Offset: [2]float64{0.5, 0.5}},
	}}
	if !added.IsSprite {
		faces, _ = model.At(0, 0)
	}
	for i := range faces {
		f := &faces[i]
		l.addFace(f, 0, fullbrightRect, func(winding, corner int) float32 {
			if f.Normals == nil || isFullbright {
				return 1
			}
			// The game lights a model from one side.
			return 1 + float32(max(f.Normals[winding][corner][0], 0))/2
		})
	}
	added.Count = len(l.geometry.polygons)/2 - added.First
	return added
}

func (l *Level) addFace(f *scene.Face, body, rectIndex int, shade func(winding, corner int) float32) {
	g := &l.geometry
	texture := l.textures.indexOf(f.Skin)
	rect := &l.Light.rects[rectIndex]
	for i, winding := range f.Windings {
		g.polygons = append(g.polygons, uint32(len(winding)), uint32(rectIndex))
		for k, p := range winding {
			s, t := rect.atlasCoords(p)
			u := f.UV.Axes[0].Dot(p) + f.UV.Offset[0]
			v := f.UV.Axes[1].Dot(p) + f.UV.Offset[1]
			g.vertices = append(g.vertices,
				float32(p[0]), float32(p[1]), float32(p[2]),
				float32(u), float32(v), s, t,
				float32(body), float32(texture), shade(i, k))
		}
	}
}
