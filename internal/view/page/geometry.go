package page

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// geometry is convex polygons, whose corners run anticlockwise.
type geometry struct {
	// vertices has for each: x, y, z; its place in the texture, in tiles; that in the atlas; its body, skin and shade.
	vertices []float32
	// polygons has for each its number of corners and its patch. Those of the figures are last.
	polygons []uint32
}

// figure is the polygons of a model or a sprite, about its origin. The page gives each body a copy.
type figure struct {
	First    int  `json:"first"`
	Count    int  `json:"count"`
	IsSprite bool `json:"isSprite"`
}

func (l *Level) addGeometry(source Source) {
	s := source.Scene
	for _, b := range s.Bodies {
		for i := range b.Faces {
			f, shade := &b.Faces[i], float32(1)
			patch := l.Light.ofFace[f.Index]
			if patch == evenPatch && !source.Fullbright && (f.Skin.Surface == level.Opaque || f.Skin.Surface == level.Tool) {
				shade = lightmap.Shade(f.Normal)
			}
			l.addFace(f, b.Index, patch, func(int, int) float32 { return shade })
		}
	}
	numbers := map[*scene.Figure]int{}
	for _, b := range s.Bodies {
		if !b.IsShown {
			continue
		}
		look := s.FigureOf(b)
		if _, known := numbers[look]; !known {
			numbers[look], l.header.Figures = len(numbers), append(l.header.Figures, l.addFigure(look, source.Fullbright))
		}
		shown := l.header.Bodies[b.Index]
		shown.Figure = new(numbers[look])
		shown.Patch = l.Light.ofFigure[b.Index]
		shown.Pivot = b.Origin
		if look.Sprite != nil {
			shown.Size, shown.Pivot = b.SpriteSize(), b.Bounds.Centre()
			shown.Pivot[2] = b.Bounds.Min[2] + shown.Size/2
		}
	}
}

func (l *Level) addFigure(look *scene.Figure, isFullbright bool) figure {
	added := figure{First: len(l.geometry.polygons) / 2, IsSprite: look.Sprite != nil}
	// A sprite's x is to the right on the screen, and its y up.
	faces := []scene.Face{{
		Pieces: []geom.Winding{{{-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}}}, Skin: look.Sprite,
		UV: level.Projection{Axes: [2]geom.Vec{{1}, {1: -1}}, Offset: [2]float64{0.5, 0.5}},
	}}
	if !added.IsSprite {
		faces, _ = look.At(0, 0)
	}
	for i := range faces {
		f := &faces[i]
		l.addFace(f, 0, evenPatch, func(piece, corner int) float32 {
			if f.Normals == nil || isFullbright {
				return 1
			}
			// The game lights a model from one side.
			return 1 + float32(max(f.Normals[piece][corner][0], 0))/2
		})
	}
	added.Count = len(l.geometry.polygons)/2 - added.First
	return added
}

func (l *Level) addFace(f *scene.Face, body, patch int, shade func(piece, corner int) float32) {
	g := &l.geometry
	skin := l.wardrobe.number(f.Skin)
	lit := &l.Light.patches[patch]
	for i, piece := range f.Pieces {
		g.polygons = append(g.polygons, uint32(len(piece)), uint32(patch))
		for k, p := range piece {
			s, t := lit.place(p)
			u := f.UV.Axes[0].Dot(p) + f.UV.Offset[0]
			v := f.UV.Axes[1].Dot(p) + f.UV.Offset[1]
			g.vertices = append(g.vertices, float32(p[0]), float32(p[1]), float32(p[2]), float32(u), float32(v), s, t, float32(body), float32(skin), shade(i, k))
		}
	}
}
