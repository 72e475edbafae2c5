package mesh

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// addColliders gives an entity a convex hull for each brush that blocks movement, and a triangle mesh for each
// curved surface that does, and for its compiled model.
func (m *Mesh) addColliders(ent *meshEntity, game level.Game) {
	for _, brush := range ent.brushes {
		if !brush.blocksMovement(game) {
			continue
		}
		hull := Collider{IsConvex: true}
		first := int32(len(m.Points))
		m.Points = append(m.Points, brush.Vertices...)
		for _, polygon := range brush.Faces {
			corners := polygon.Corners
			for k := 2; k < len(corners); k++ {
				triangle := [3]int32{first + int32(corners[0]), first + int32(corners[k-1]), first + int32(corners[k])}
				hull.Triangles = append(hull.Triangles, triangle)
			}
		}
		ent.Colliders = append(ent.Colliders, hull)
	}
	for _, c := range ent.curves {
		if !c.material.BlocksMovement {
			continue
		}
		var shape Collider
		w := newWelder(&m.Points)
		for t := range c.Triangles() {
			points := [3]int32{w.add(c.Vertices[t[0]].At), w.add(c.Vertices[t[1]].At), w.add(c.Vertices[t[2]].At)}
			if (geom.Winding{m.Points[points[0]], m.Points[points[1]], m.Points[points[2]]}).Normal() != (geom.Vec{}) {
				shape.Triangles = append(shape.Triangles, points)
			}
		}
		if len(shape.Triangles) > 0 {
			ent.Colliders = append(ent.Colliders, shape)
		}
	}
	if ent.Entity.Model != nil {
		m.addModelCollider(ent)
	}
}

// addModelCollider gives an entity a triangle mesh of its compiled faces that have solid or sky behind them.
func (m *Mesh) addModelCollider(ent *meshEntity) {
	const blocking = level.ContentsSolid | level.ContentsSky
	own := &ent.Entity.Model.Hulls[0]
	var shape Collider
	w := newWelder(&m.Points)
	triangulator := Triangulator{Mesh: m}
	for i := range ent.modelFaces {
		f := &ent.modelFaces[i]
		if f.contentsBeside(own, -probeDistance)&blocking == 0 || f.contentsBeside(own, probeDistance) == level.ContentsSky {
			continue
		}
		p := w.addPolygon(f.winding)
		if p == nil {
			continue
		}
		for _, t := range triangulator.Triangles(p) {
			shape.Triangles = append(shape.Triangles, [3]int32{p[t[0]], p[t[1]], p[t[2]]})
		}
	}
	if len(shape.Triangles) > 0 {
		ent.Colliders = append(ent.Colliders, shape)
	}
}

func (b *brush) blocksMovement(game level.Game) bool {
	// In Quake the texture names decide. In the later games shaders and texture files count too.
	contents := b.Brush.Contents(game)
	if contents == 0 || contents&level.ContentsLiquid != 0 && !game.Profile().HasShaders || b.Brush.IsDisplaced() {
		return false
	}
	isLiquid := func(f face) bool {
		return f.material.Surface == level.Liquid && !strings.HasPrefix(f.source.Texture, "*")
	}
	blocks := func(f face) bool { return f.material.BlocksMovement }
	return slices.ContainsFunc(b.faces, blocks) && !slices.ContainsFunc(b.faces, isLiquid)
}
