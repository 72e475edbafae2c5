package mesh

import (
	"cmp"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/curve"
	"mappipe/internal/surface/material"
)

// meshEntity is an [Object] that is being built, with the brushes, curved surfaces and compiled faces of its entity.
type meshEntity struct {
	*Object
	mobility mobility
	brushes  []*brush
	curves   []curvedFace
	// modelFaces are the faces of the entity's compiled model.
	modelFaces []face
}

// mobility decides which other entities' brushes an entity's brushes can hide, and be hidden by.
type mobility uint8

const (
	movable    mobility = iota // neither hides nor is hidden
	stationary                 // is hidden by the world, but hides nothing, since it may be removed
	worldSolid                 // hides everything that does not move
)

func mobilityOf(m *level.Map, e *level.Entity) mobility {
	switch {
	case !classes.IsStationary(e) || m.OriginOffset(e) != geom.Vec{}:
		return movable
	case classes.IsWorldSolid(e.Class()):
		return worldSolid
	}
	return stationary
}

type brush struct {
	level.Solid
	entity *meshEntity
	faces  []face // one for each polygon of the solid
	// isCrowded tells that the brush touches more brushes than it is compared with. Its faces are then kept or
	// dropped whole.
	isCrowded bool
}

type face struct {
	source   *level.Face
	stored   *level.ModelFace // nil for a face of a brush
	material *material.Material
	plane    *geom.Plane
	winding  geom.Winding
	isDrawn  bool
	pieces   []geom.Winding // the visible parts of the face
}

// curvedFace is a patch, or a displaced face.
type curvedFace struct {
	*curve.Grid
	material *material.Material
	isDrawn  bool
	brush    *brush          // nil for a patch
	index    int             // of the face in its brush, or of the patch in its entity
	hidden   map[[3]int]bool // the triangles that are culled
}

// maxPatchTriangles is the maximum number of triangles in all of a map's patches.
const maxPatchTriangles = 2_000_000

func (mr *Mesher) collectEntities(m *level.Map) (entities []*meshEntity, err error) {
	left := maxPatchTriangles
	pivots := level.Pivots{Map: mr.whole}
	for _, e := range m.Entities {
		ent := &meshEntity{Object: &Object{Entity: e, Lights: mr.lights[e]}, mobility: mobilityOf(m, e)}
		// A trigger's shape still gives its pivot.
		shown := mr.options.All || !classes.IsHidden(e.Class())
		bounds := geom.EmptyBox()
		opacity := classes.Opacity(e)
		for solid := range mr.brushBuilder.Solids(m, e) {
			if solid.Brush.Hidden && !mr.options.All {
				continue
			}
			isOrigin := !e.IsWorld() && solid.Brush.IsOrigin(m.Game)
			bounds = bounds.Union(solid.Bounds())
			if shown && (!isOrigin || mr.options.All) {
				mr.addBrush(m, ent, solid, opacity)
			}
		}
		if e.Model != nil {
			bounds = modelBounds(e.Model)
			if shown {
				mr.addModel(m, ent, opacity)
			}
		}
		for i := 0; shown && i < len(e.Patches); i++ {
			patch, err := curve.Plan(&e.Patches[i], mr.options.Subdivide)
			if err != nil {
				mr.options.Broken(diag.Errorf(m.Pos(cmp.Or(patch.Line, e.Line)), "skipped patch %d of %s, which %v", i, e, err))
				continue
			}
			left -= patch.MaxTriangles()
			if left < 0 {
				const format = "the patches make more than the limit of %d triangles; use a lower --subdivide"
				return nil, diag.Errorf(m.Pos(patch.Line), format, maxPatchTriangles)
			}
			mat := mr.materials.Of(&level.Face{Texture: patch.Texture, Extras: patch.Extras[:]}, opacity)
			ent.curves = append(ent.curves, curvedFace{Grid: patch.Grid(), material: mat, isDrawn: mr.draws(mat), index: i})
			for _, v := range ent.curves[len(ent.curves)-1].Vertices {
				bounds = bounds.Union(geom.BoxAround(v.At))
			}
		}
		ent.Bounds = bounds
		ent.setPivot(m, &pivots)
		entities = append(entities, ent)
	}
	return entities, nil
}

// setPivot sets the pivot of an entity that has its bounds.
func (ent *meshEntity) setPivot(m *level.Map, pivots *level.Pivots) {
	const maxOrigin = 1 << 30
	e := ent.Entity
	origin, hasOrigin := e.Vector("origin")
	switch pivot, isGiven := pivots.Of(e); {
	case e.IsWorld(), e.IsLayer():
	case isGiven && pivot.Len() < maxOrigin:
		ent.Pivot = pivot
	case !(origin.Len() < maxOrigin):
	case e.Model != nil && origin != geom.Vec{}:
		// The compiler has moved the model so that its pivot is at 0 0 0.
		ent.Shift = origin
	case ent.Bounds.IsEmpty(), hasOrigin && m.OriginIsPivot(e):
		ent.Pivot = origin
	default:
		ent.Pivot = ent.Bounds.Centre()
		ent.Shift = m.OriginOffset(e)
	}
}

func (mr *Mesher) draws(mat *material.Material) bool {
	return mat.IsDrawn() || mr.options.All && !mat.Skipped
}

func (mr *Mesher) addBrush(m *level.Map, to *meshEntity, solid level.Solid, opacity float64) {
	b := &brush{Solid: solid, entity: to, faces: make([]face, len(solid.Faces))}
	// Of a displaced brush only the displacements are drawn.
	flatFaces := mr.options.All || !solid.Brush.IsDisplaced()
	for i, polygon := range solid.Faces {
		f := &b.faces[i]
		f.source = &solid.Brush.Faces[polygon.Plane]
		f.plane = &solid.Planes[polygon.Plane]
		if i > 0 && f.source.Texture == b.faces[i-1].source.Texture &&
			slices.Equal(f.source.Extras, b.faces[i-1].source.Extras) {
			f.material = b.faces[i-1].material
		} else {
			f.material = mr.materials.Of(f.source, opacity)
		}
		f.isDrawn = flatFaces && mr.draws(f.material)
		if d := f.source.Displacement; d != nil {
			grid, err := curve.Displace(d, solid.Winding(polygon.Plane), f.plane.Normal, f.source.Projection(geom.Vec{}))
			if err != nil {
				mr.options.Broken(diag.Errorf(m.BrushPos(to.Entity, solid.Index),
					"skipped a displacement of brush %d of %s, which %v", solid.Index, to.Entity, err))
				continue
			}
			to.curves = append(to.curves, curvedFace{
				Grid:     grid,
				material: f.material,
				isDrawn:  mr.draws(f.material),
				brush:    b,
				index:    polygon.Plane,
			})
		}
	}
	to.brushes = append(to.brushes, b)
}

// makeWindings gives each face its winding. A face that is drawn also gets that winding as its only piece.
func (b *brush) makeWindings() {
	// The number of corners follows from Euler's formula.
	corners := make(geom.Winding, 0, 2*(len(b.Vertices)+len(b.Faces)-2))
	windings := make([]geom.Winding, len(b.faces))
	for i, polygon := range b.Faces {
		f, first := &b.faces[i], len(corners)
		for _, corner := range polygon.Corners {
			corners = append(corners, b.Vertices[corner])
		}
		windings[i] = slices.Clip(corners[first:])
		if f.isDrawn {
			f.pieces = windings[i : i+1 : i+1]
		}
		f.winding = windings[i]
	}
}
