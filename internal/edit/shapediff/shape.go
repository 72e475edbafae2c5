package shapediff

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Shape is the faces of a compiled model, or of the brushes that would be compiled into one.
type Shape struct {
	faces     []face
	faceIndex *geom.BVH
	// model and its level are nil for a shape of brushes.
	level      *level.Map
	model      *level.Model
	brushes    []*brush
	brushIndex *geom.BVH
}

// face is a convex polygon of a shape, in the model's coordinates.
type face struct {
	*level.Face
	plane   geom.Plane
	winding geom.Winding
	surface level.Surface
	// brush is nil for a model's face, and image for a brush's.
	brush *brush
	image *level.CompiledTexture
	// isDrawn tells that every compiler makes faces of a brush's face, and isMet that one of the model's lies on it.
	isDrawn, isMet bool
}

// brush is a brush of a shape, in the model's coordinates.
type brush struct {
	entity *level.Entity
	index  int
	faces  []face
	box    geom.Box
	// contents is what the brush fills its space with, and blocks tells that it is surely solid to the player.
	contents level.Contents
	blocks   bool
	// hasOwnAlignment tells that the compiler takes the alignment of the faces as it is written.
	hasOwnAlignment bool
	// isMet tells that some face of the model lies on the brush.
	isMet bool
}

// Part is an entity whose brushes go into a model.
type Part struct {
	*level.Entity
	// OwnBrushes counts the brushes before those of external maps. Compilers differ in how they align the latter.
	OwnBrushes int
}

// OfModel returns the shape of one of a compiled level's models.
func OfModel(m *level.Map, model *level.Model) *Shape {
	s := &Shape{level: m, model: model}
	compiled := model.Faces()
	s.faces = make([]face, 0, len(compiled))
	for i := range compiled {
		f := &compiled[i]
		s.faces = append(s.faces,
			face{Face: f.Face, plane: f.Plane, winding: f.Winding, surface: f.Surface(m.Game), image: f.Image})
	}
	s.index()
	return s
}

// OfBrushes returns the shape of some entities' brushes, which the compiler moves so that a pivot is at 0 0 0.
func (c *Comparer) OfBrushes(m *level.Map, parts []Part, pivot geom.Vec) *Shape {
	s := &Shape{}
	for _, part := range parts {
		hasHulls := blocksPlayer(part.Entity)
		isInvisible := part.Number(invisibleKey) != 0
		for solid := range c.builder.Solids(m, part.Entity) {
			b := &brush{entity: part.Entity, index: solid.Index, contents: solid.Brush.Contents(m.Game)}
			b.box = solid.Bounds().Moved(pivot.Mul(-1))
			b.blocks = hasHulls && b.contents&^level.ContentsLiquid != 0 && !mayBeEmpty(m.Game, solid.Brush)
			b.hasOwnAlignment = solid.Index < part.OwnBrushes && pivot == geom.Vec{}
			b.addFaces(m.Game, solid, pivot, isInvisible)
			// A decal may be a brush with a hint's texture on its other sides.
			isDecal := !solid.Brush.IsOrigin(m.Game) && slices.ContainsFunc(b.faces, func(f face) bool { return f.isDrawn })
			if b.contents == 0 && !isDecal {
				continue
			}
			s.brushes = append(s.brushes, b)
			s.faces = append(s.faces, b.faces...)
		}
	}
	s.index()
	return s
}

func (b *brush) addFaces(game level.Game, solid level.Solid, pivot geom.Vec, isInvisible bool) {
	b.faces = make([]face, len(solid.Faces))
	for i, polygon := range solid.Faces {
		written, plane := &solid.Brush.Faces[polygon.Plane], solid.Planes[polygon.Plane]
		plane.Dist -= plane.Normal.Dot(pivot)
		winding := geom.Winding(solid.Winding(polygon.Plane)).Moved(pivot.Mul(-1))
		b.faces[i] = face{Face: written, plane: plane, winding: winding, surface: written.Surface(game), brush: b}
		b.faces[i].isDrawn = !isInvisible && b.contents != level.ContentsClip && b.faces[i].surface != level.Tool &&
			!isDoubtful(written.Texture)
	}
}

func (s *Shape) index() {
	boxes := make([]geom.Box, len(s.faces))
	for i := range s.faces {
		boxes[i] = geom.BoxAround(s.faces[i].winding...)
	}
	s.faceIndex = geom.NewBVH(boxes)
	boxes = make([]geom.Box, len(s.brushes))
	for i, b := range s.brushes {
		boxes[i] = b.box
	}
	s.brushIndex = geom.NewBVH(boxes)
}
