package changes

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/curve"
	"mappipe/internal/view/scene"
)

// This file finds the shapes of the new map's entities, brushes and patches.

// newMap is the map that change records point into: with all its layers, and with no external map put into it.
type newMap struct {
	m     *level.Map
	scene *scene.Scene
	// entities and exported are by id. An exported entity that has lost its brushes is a copy.
	entities, exported map[int]*level.Entity
	// included has what external maps and instances have brought in, by the line of the entity that names them.
	included map[int][]primitive
	offsets  map[*level.Entity]geom.Vec
	builder  level.BrushBuilder
}

// primitive is a brush or a patch of an entity.
type primitive struct {
	entity *level.Entity
	part   string
	index  int
}

func indexMap(doc *record.Document, s *scene.Scene) *newMap {
	m := cmp.Or(doc.Unexpanded, doc.Map)
	n := &newMap{
		m:        m,
		scene:    s,
		entities: entitiesByID(m),
		exported: entitiesByID(m.Exported()),
		included: map[int][]primitive{},
		offsets:  map[*level.Entity]geom.Vec{},
	}
	if doc.Unexpanded == nil {
		return n
	}
	for _, e := range doc.Map.Entities {
		for i, b := range e.Brushes {
			n.included[b.Line] = append(n.included[b.Line], primitive{e, "brush", i})
		}
		for i, p := range e.Patches {
			n.included[p.Line] = append(n.included[p.Line], primitive{e, "patch", i})
		}
	}
	return n
}

// entitiesByID returns the first entity that has each id.
func entitiesByID(m *level.Map) map[int]*level.Entity {
	byID := map[int]*level.Entity{}
	for _, e := range m.Entities {
		byID[e.ID] = cmp.Or(byID[e.ID], e)
	}
	return byID
}

// entityShapes returns the shapes of an entity's brushes and patches, or of those of the map that it names, or the
// shape of its compiled model.
func (n *newMap) entityShapes(e *level.Entity) (shapes []Shape) {
	if e.Model != nil {
		return shapesOf(modelPolygons(e.Model), n.m.OriginOffset(e))
	}
	for i := range e.Brushes {
		shapes = append(shapes, n.partShapes(e, "brush", i)...)
	}
	for i := range e.Patches {
		shapes = append(shapes, n.partShapes(e, "patch", i)...)
	}
	if e.IsIncluder() && e.Line > 0 {
		for _, p := range n.included[e.Line] {
			shapes = append(shapes, n.partShapes(p.entity, p.part, p.index)...)
		}
	}
	return shapes
}

// partShapes returns the shape of a brush or a patch, or nothing if it is broken or the entity has no such part.
func (n *newMap) partShapes(e *level.Entity, part string, index int) []Shape {
	var polygons []geom.Winding
	switch {
	case index < 0:
	case part == "patch" && index < len(e.Patches):
		polygons = patchPolygons(e.Patches[index])
	case part == "brush" && index < len(e.Brushes):
		solid, err := n.builder.Solid(e, index, e.PlaneOrigin())
		for i := 0; i < len(solid.Faces) && err == nil; i++ {
			polygons = append(polygons, solid.Winding(solid.Faces[i].Plane))
		}
	}
	if _, isKnown := n.offsets[e]; !isKnown && len(e.Brushes) > 0 {
		n.offsets[e] = n.m.OriginOffset(e)
	}
	return shapesOf(polygons, n.offsets[e])
}

// modelPolygons returns the faces of a compiled model, or the sides of its box if it has none.
func modelPolygons(model *level.Model) (polygons []geom.Winding) {
	for _, f := range model.Faces() {
		polygons = append(polygons, f.Winding)
	}
	if polygons == nil && !model.Box.IsEmpty() {
		return scene.BoxSides(model.Box)
	}
	return polygons
}

// patchPolygons returns the cells of a coarse grid on a patch.
func patchPolygons(patch level.Patch) (polygons []geom.Winding) {
	const steps = 4 // along each side of a block
	patch.Steps = nil
	plan, err := curve.Plan(&patch, steps)
	if err != nil {
		return nil
	}
	grid := plan.Grid()
	at := func(row, column int) geom.Vec { return grid.Vertices[row*grid.Columns+column].At }
	for row := range grid.Rows - 1 {
		for column := range grid.Columns - 1 {
			cell := geom.Winding{at(row, column), at(row+1, column), at(row+1, column+1), at(row, column+1)}
			// The cells between two blocks have no area.
			if cell.Normal() != (geom.Vec{}) {
				polygons = append(polygons, cell)
			}
		}
	}
	return polygons
}

// shapesOf returns the shape of some polygons at an offset, or nothing if they cannot be drawn.
func shapesOf(polygons []geom.Winding, offset geom.Vec) []Shape {
	shape := newShape(polygons)
	if len(shape.Polygons) == 0 {
		return nil
	}
	shape = shape.moved(offset)
	if !isNear(shape.Bounds.Min) || !isNear(shape.Bounds.Max) {
		return nil
	}
	return []Shape{shape}
}

// pointBox returns the box of a point entity, which is empty if the entity has no origin.
func (n *newMap) pointBox(e *level.Entity) geom.Box {
	origin, ok := e.Vector("origin")
	if !ok || !isNear(origin) || e.IsWorld() {
		return geom.EmptyBox()
	}
	if b := n.scene.BodyByID(e.ID); b != nil && !b.Bounds.IsEmpty() {
		return b.Bounds
	}
	return boxAbout(origin)
}

// boxAbout returns the box of something whose size is not known.
func boxAbout(p geom.Vec) geom.Box {
	const halfSize = 8
	return geom.BoxAround(p).Grown(geom.Vec{halfSize, halfSize, halfSize})
}

// isNear reports whether a point is near enough to be drawn.
func isNear(p geom.Vec) bool { return p.Len() < scene.MaxCoord }
