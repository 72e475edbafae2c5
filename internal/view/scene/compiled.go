package scene

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/hull"
	"mappipe/internal/surface/material"
	"mappipe/internal/surface/mesh"
)

// This file gives a body what a compiled model has in place of brushes. Its faces stop rays, and its hull tells what is
// at a point.

// volume is the hull of a body's compiled model, in its place.
type volume struct {
	hull   *hull.Hull // nil if the body has no such model, or if the game hides it
	origin geom.Vec
	// isTransparent is set if sight passes through what is solid in the hull.
	isTransparent bool
}

func (v *volume) contentsAt(p geom.Vec) level.Contents {
	if v.hull == nil {
		return 0
	}
	return v.hull.Contents(p.Sub(v.origin))
}

// isWall reports whether some contents of the volume block sight.
func (v *volume) isWall(contents level.Contents) bool {
	return !v.isTransparent && contents&(level.ContentsSolid|level.ContentsSky) != 0
}

// storedLightOf returns a compiled face's lightmap for where the face is shifted to, or nil if stored is nil.
func storedLightOf(stored *level.Lightmap, skin *Skin, shift geom.Vec) *level.Lightmap {
	if stored == nil {
		return nil
	}
	// Only Quake's liquids can be lit, and one that has no lightmap is not black.
	isLitLiquid := skin.Surface == level.Liquid && strings.HasPrefix(skin.Name, "*") && len(stored.Styles) > 0
	if skin.Surface != level.Opaque && !isLitLiquid {
		return &level.Lightmap{IsFullbright: true}
	}
	if shift == (geom.Vec{}) {
		return stored
	}
	shifted := *stored
	shifted.Projection = normalizeProjection(stored.Projection, [2]float64{1, 1}, shift)
	return &shifted
}

// addCompiledModel gives a body that has its faces the bounds, the solids and the tool faces of its compiled model.
func (s *Scene) addCompiledModel(b *Body, object *mesh.Object) {
	if b.Model == nil || object.Bounds.IsEmpty() {
		return
	}
	b.Bounds = object.Bounds.Moved(object.Shift)
	isTrigger := classes.IsHidden(b.Class())
	if !isTrigger {
		isOpaque := func(f Face) bool { return f.Skin.Blend == material.Opaque }
		isTransparent := !b.IsWorld() && !slices.ContainsFunc(b.Faces, isOpaque)
		b.volume = volume{hull: &b.Model.Hulls[0], origin: object.Shift, isTransparent: isTransparent}
	}
	b.solids = slices.Grow(b.solids, len(b.Faces))
	for i := range b.Faces {
		if f := &b.Faces[i]; f.Skin.Blend == material.Opaque && f.Skin.Surface != level.Liquid {
			for k := range f.Windings {
				b.addSlab(f, k)
			}
		}
	}
	if b.IsRevealed && !b.IsWorld() {
		s.addModelToolFaces(b, object.Shift, isTrigger)
	}
}

// addModelToolFaces draws a compiled model of which the game draws nothing. A model with no faces is drawn as its box.
func (s *Scene) addModelToolFaces(b *Body, shift geom.Vec, isTrigger bool) {
	faces := b.Model.Faces()
	isDrawn := func(f level.ModelFace) bool { return f.Surface(s.Map.Game) != level.Tool }
	if !isTrigger && slices.ContainsFunc(faces, isDrawn) {
		return
	}
	skin := s.toolSkin(clipTint)
	if isTrigger {
		skin = s.toolSkin(triggerTint)
	}
	for i := range faces {
		if normal := faces[i].Winding.Normal(); normal != (geom.Vec{}) {
			b.addToolFace(slices.Clone(faces[i].Winding), normal, shift, skin)
		}
	}
	if len(b.Faces) > 0 {
		return
	}
	for _, side := range BoxSides(b.Bounds) {
		if normal := side.Normal(); normal != (geom.Vec{}) {
			b.addToolFace(side, normal, geom.Vec{}, skin)
		}
	}
}

// collectStoredFloors indexes the slabs of the compiled world's faces that look upward.
func (s *Scene) collectStoredFloors() *Solids {
	var floors Solids
	var boxes []geom.Box
	if i := slices.IndexFunc(s.Bodies, func(b *Body) bool { return b.IsWorld() }); i >= 0 {
		for _, slab := range s.Bodies[i].solids {
			if slab.light != nil && slab.planes[0].Normal[2] > 0 {
				floors.all = append(floors.all, slab)
				boxes = append(boxes, slab.box)
			}
		}
	}
	floors.index = geom.NewBVH(boxes)
	return &floors
}

// StoredFloor returns the point of a compiled world's floor that is below another point, and the floor's lightmap. That
// is nil if there is no floor.
func (s *Scene) StoredFloor(above geom.Vec) (at geom.Vec, light *level.Lightmap) {
	floors := s.storedFloors()
	hit, isHit := floors.Trace(above, geom.Vec{2: -1}, MaxCoord)
	if !isHit {
		return at, nil
	}
	return above.Sub(geom.Vec{2: hit.Distance}), floors.all[hit.Solid].light
}
