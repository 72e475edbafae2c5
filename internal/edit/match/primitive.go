package match

import (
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
	writtenHash hash
	measures    *measures
}

// measures is what takes a primitive's solid to know.
type measures struct {
	box       geom.Box
	placeHash hash // its shape, at its position
	shapeHash hash // its shape, wherever that is
	lookHash  hash // its shape and the names of its textures
}

// solids builds the solids of all versions, which share the measures of the primitives that are written alike.
type solids struct {
	builder  level.BrushBuilder
	measured map[hash]*measures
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
			add(Primitive{Owner: e, Brush: b, Index: i, id: parseID(b.VMF.ValueOf("id")), writtenHash: e.hashBrush(b)})
		}
		for i := range e.Patches {
			add(Primitive{Owner: e, Patch: &e.Patches[i], Index: i, writtenHash: hashPatch(&e.Patches[i])})
		}
		e.Primitives = slices.Clip(v.Primitives[first:])
	}
}

// hashBrush returns a hash of the numbers and names of one of the entity's brushes, whatever the order of its faces.
func (e *Entity) hashBrush(b *level.Brush) hash {
	sum := hashOf(b.Hidden)
	for i := range b.Faces {
		f := &b.Faces[i]
		h := hashOf(f.Texture).then(float64(f.Syntax), f.Offset[0], f.Offset[1], f.Rotation, f.Scale[0], f.Scale[1])
		h = h.then(f.Points[0][:]...).then(f.Points[1][:]...).then(f.Points[2][:]...)
		h = h.then(f.Axes[0][:]...).then(f.Axes[1][:]...).then(f.Extras...)
		if f.Syntax == level.BrushDef3 {
			h = h.then(f.Equation[:]...).then(e.planeOrigin[:]...)
		}
		if f.Displacement != nil {
			h += hashDisplacement(f.Displacement, geom.Vec{})
		}
		if f.VMF != nil {
			h += hashOf(lightingOf(f.VMF))
		}
		sum += hashOf(h)
	}
	return hashOf(sum)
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
	p.measures = known[p.writtenHash]
	if p.measures != nil {
		return p.measures
	}
	points, textures := p.outline()
	m := &measures{box: geom.BoxAround(points...)}
	for _, point := range points {
		m.placeHash += hashPoint(point)
		m.shapeHash += hashPoint(point.Sub(m.box.Min))
	}
	m.placeHash += hashOf(p.Kind())
	m.shapeHash += hashOf(p.Kind())
	m.lookHash = m.shapeHash + textures
	p.measures = m
	known[p.writtenHash] = m
	return m
}

// outline returns the points of the primitive's [Geometry], and a hash of the names of the textures that show.
func (p *Primitive) outline() (points []geom.Vec, textures hash) {
	if p.Brush != nil {
		if solid, isSolid := p.solid(); isSolid {
			for _, face := range solid.Faces {
				textures += hashOf(strings.ToLower(p.Brush.Faces[face.Plane].Texture))
			}
			return solid.Vertices, textures
		}
	}
	geo := p.Geometry()
	for i := range geo.Surfaces {
		textures += hashOf(strings.ToLower(geo.Surfaces[i].Texture))
	}
	return geo.Points, textures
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
	if p.IsWrittenAs(other) {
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
	own, _ := p.outline()
	others, _ := other.outline()
	return by, max(len(own), len(others)) <= geom.MaxPlanes && covers(own, others, by) && covers(others, own, by.Mul(-1))
}

func (p *Primitive) serial() int   { return p.Number }
func (p *Primitive) editorID() int { return p.id }
func (p *Primitive) written() hash { return p.writtenHash }
func (p *Primitive) look() hash    { return p.measure().lookHash }
