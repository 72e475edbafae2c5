package match

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// These are the kinds of primitive, as records name them.
const (
	KindBrush = "brush"
	KindPatch = "patch"
)

// Primitive is a brush or a patch of a version. Either Brush or Patch is set.
type Primitive struct {
	Owner *Entity
	Brush *level.Brush
	Patch *level.Patch
	// Index is the primitive's place among its entity's brushes, or among its patches.
	Index int
	// Number is its place among its version's primitives.
	Number int

	id          int
	planesHash  hash // the numbers that place it, as they are written
	writtenHash hash // all its numbers and names
	lookHash    hash // its shape and the names of its textures, once it is measured
	measures    *measures
}

// measures is what takes a primitive's solid to know.
type measures struct {
	box       geom.Box
	placeHash hash // its shape, at its position
	shapeHash hash // its shape, wherever that is
}

// solids builds the solids of all versions, which share the measures of the primitives whose planes are
// written alike.
type solids struct {
	builder  level.BrushBuilder
	measured map[hash]*measures
	// recent holds the geometry of the versions that are being compared.
	recent [3]keptGeometry
}

func (v *Version) readPrimitives() {
	count := 0
	for _, e := range v.Entities {
		count += len(e.Brushes) + len(e.Patches)
	}
	primitives := make([]Primitive, 0, count)
	v.Primitives = make([]*Primitive, 0, count)
	add := func(p Primitive) {
		p.Number = len(primitives)
		p.Owner.ownHash += p.writtenHash
		primitives = append(primitives, p)
		v.Primitives = append(v.Primitives, &primitives[p.Number])
	}
	for _, e := range v.Entities {
		first := len(primitives)
		for i := range e.Brushes {
			b := &e.Brushes[i]
			p := Primitive{Owner: e, Brush: b, Index: i, id: parseID(b.VMF.ValueOf("id"))}
			p.planesHash, p.writtenHash = e.hashBrush(b)
			add(p)
		}
		for i := range e.Patches {
			h := hashPatch(&e.Patches[i])
			add(Primitive{Owner: e, Patch: &e.Patches[i], Index: i, planesHash: h, writtenHash: h})
		}
		e.Primitives = slices.Clip(v.Primitives[first:])
	}
}

// hashBrush returns a hash of the planes of one of the entity's brushes, and a hash of all its numbers and names. The
// order of the faces plays no part.
func (e *Entity) hashBrush(b *level.Brush) (planes, all hash) {
	all = hashOf(b.Hidden)
	for i := range b.Faces {
		f := &b.Faces[i]
		h := start.then(f.Points[0][:]...).then(f.Points[1][:]...).then(f.Points[2][:]...)
		if f.Syntax == level.BrushDef3 {
			h = h.then(f.Equation[:]...).then(e.planeOrigin[:]...)
		}
		planes += hashOf(h)
		h = (h + hashOf(f.Texture)).then(float64(f.Syntax), f.Offset[0], f.Offset[1], f.Rotation, f.Scale[0], f.Scale[1])
		h = h.then(f.Axes[0][:]...).then(f.Axes[1][:]...).then(f.Extras...)
		if f.Displacement != nil {
			h += hashDisplacement(f.Displacement, geom.Vec{})
		}
		if f.VMF != nil {
			h += hashOf(lightingOf(f.VMF))
		}
		all += hashOf(h)
	}
	return planes, hashOf(all)
}

func hashPatch(patch *level.Patch) hash {
	h := hashOf(patch.Texture).then(float64(patch.Width)).then(patch.Extras[:]...)
	if patch.Steps != nil {
		h = h.then(patch.Steps[:]...)
	}
	for i := range patch.Points {
		h = h.then(patch.Points[i][:]...)
	}
	return hashOf(h)
}

func (p *Primitive) measure() *measures {
	if p.measures != nil {
		return p.measures
	}
	known := p.Owner.solids.measured
	if known[p.planesHash] == nil {
		known[p.planesHash] = p.newMeasures()
	}
	p.measures = known[p.planesHash]
	p.lookHash = p.measures.shapeHash
	if p.Patch != nil {
		p.lookHash += hashOf(strings.ToLower(p.Patch.Texture))
	}
	for i := 0; p.Brush != nil && i < len(p.Brush.Faces); i++ {
		p.lookHash += hashOf(strings.ToLower(p.Brush.Faces[i].Texture))
	}
	return p.measures
}

func (p *Primitive) newMeasures() *measures {
	points := p.points()
	m := &measures{box: geom.BoxAround(points...), placeHash: hashOf(p.Kind()), shapeHash: hashOf(p.Kind())}
	for _, point := range points {
		m.placeHash += hashPoint(point)
		m.shapeHash += hashPoint(point.Sub(m.box.Min))
	}
	return m
}

// points returns the points of the primitive's [Geometry], without the rest where that is possible.
func (p *Primitive) points() []geom.Vec {
	if p.Brush != nil {
		if solid, isSolid := p.solid(); isSolid {
			return solid.Vertices
		}
	}
	return p.Geometry().Points
}

func (p *Primitive) solid() (solid level.Solid, isSolid bool) {
	e := p.Owner
	solid, err := e.solids.builder.Solid(e.Entity, p.Index, e.planeOrigin)
	return solid, err == nil
}

// Kind returns [KindBrush] or [KindPatch].
func (p *Primitive) Kind() string {
	if p.Patch != nil {
		return KindPatch
	}
	return KindBrush
}

// Line returns the line on which the primitive begins, or 0.
func (p *Primitive) Line() int {
	if p.Patch != nil {
		return p.Patch.Line
	}
	return p.Brush.Line
}

// IsHidden reports whether the primitive is hidden in Hammer.
func (p *Primitive) IsHidden() bool { return p.Brush != nil && p.Brush.Hidden }

// IsWrittenAs reports whether two primitives have the same numbers and names.
func (p *Primitive) IsWrittenAs(other *Primitive) bool { return p.writtenHash == other.writtenHash }

// Bounds returns the box around the primitive.
func (p *Primitive) Bounds() geom.Box { return p.measure().box }

// Position returns the centre of the primitive's bounds.
func (p *Primitive) Position() geom.Vec {
	box := p.Bounds()
	if box.IsEmpty() {
		return geom.Vec{}
	}
	return box.Centre()
}

// OffsetTo returns how far another primitive is from this one, and whether it has the same shape.
func (p *Primitive) OffsetTo(other *Primitive) (by geom.Vec, hasSameShape bool) {
	if p.planesHash == other.planesHash {
		return by, true
	}
	by = other.Position().Sub(p.Position())
	if IsNear(by, geom.Vec{}) {
		by = geom.Vec{}
	}
	if p.measure().shapeHash == other.measure().shapeHash {
		return by, true
	}
	covers := func(points, others []geom.Vec, by geom.Vec) bool {
		return !slices.ContainsFunc(points, func(a geom.Vec) bool {
			return !slices.ContainsFunc(others, func(b geom.Vec) bool { return IsNear(a.Add(by), b) })
		})
	}
	own := p.Geometry().Points
	others := other.Geometry().Points
	return by, max(len(own), len(others)) <= geom.MaxPlanes && covers(own, others, by) && covers(others, own, by.Mul(-1))
}

// HasOnlyMoved reports, without building a solid, whether a brush of the same shape has plainly only moved by an
// offset, with its textures locked. It is false wherever that would take a closer look.
func (p *Primitive) HasOnlyMoved(moved *Primitive, by geom.Vec) bool {
	if p.Brush == nil || moved.Brush == nil || len(p.Brush.Faces) != len(moved.Brush.Faces) ||
		p.IsHidden() != moved.IsHidden() {
		return false
	}
	for i := range p.Brush.Faces {
		old, now := &p.Brush.Faces[i], &moved.Brush.Faces[i]
		was, is := old.Projection(p.Owner.planeOrigin), now.Projection(moved.Owner.planeOrigin)
		from, to := was.UV(by.Mul(-1)), is.UV(geom.Vec{})
		isLocked := was.Axes == is.Axes && math.Hypot(from[0]-to[0], from[1]-to[1]) <= TexelTolerance
		isSame := old.Texture == now.Texture && slices.Equal(old.Extras, now.Extras) &&
			lightingOf(old.VMF) == lightingOf(now.VMF) && old.Displacement == nil && now.Displacement == nil
		if !isLocked || !isSame || !IsNear(p.Plane(i).Normal, moved.Plane(i).Normal) {
			return false
		}
	}
	return true
}

func (p *Primitive) serial() int   { return p.Number }
func (p *Primitive) editorID() int { return p.id }
func (p *Primitive) written() hash { return p.writtenHash }

func (p *Primitive) look() hash {
	p.measure()
	return p.lookHash
}
