package export

import (
	"encoding/binary"
	"math"

	"mappipe/internal/geom"
	"mappipe/internal/mesh"
)

// vertex is a corner as it is stored.
type vertex struct {
	at, normal   stored
	uv, lightmap [2]float32
}

// vertices is a primitive under way, in which corners that are alike are one.
type vertices struct {
	list    []vertex
	numbers map[vertex]uint32
	indices []uint32
	corners []vertex // of one polygon
}

func (v *vertices) reset() {
	// A map that has grown large is slow to clear.
	if len(v.numbers) > 64 || v.numbers == nil {
		v.numbers = map[vertex]uint32{}
	}
	clear(v.numbers)
	v.list, v.indices = v.list[:0], v.indices[:0]
}

func (v *vertices) addTriangle(corners ...vertex) {
	if normalOf(corners[0].at, corners[1].at, corners[2].at) == (geom.Vec{}) {
		return
	}
	for _, corner := range corners {
		number, known := v.numbers[corner]
		if !known {
			number = uint32(push(&v.list, corner))
			v.numbers[corner] = number
		}
		v.indices = append(v.indices, number)
	}
}

// addSurfaces adds an object's mesh, with a primitive for each material, and returns its index, or nil if it has none.
func (b *builder) addSurfaces(m *mesh.Mesh, o *mesh.Object) *int {
	var looks []*look
	polygons := map[*look][]mesh.Polygon{}
	for _, s := range o.Surfaces {
		l := b.Gallery.lookOf(s.Material, withImages)
		if polygons[l] == nil {
			looks = append(looks, l)
		}
		polygons[l] = append(polygons[l], s.Polygons...)
	}
	out, cutter, v := meshJSON{Name: objectName(o.Entity)}, mesh.Cutter{Mesh: m}, &b.vertices
	for _, l := range looks {
		v.reset()
		for _, p := range polygons[l] {
			v.corners = v.corners[:0]
			for _, c := range p {
				v.corners = append(v.corners, vertex{
					store(b.point(m.Points[c.Point].Sub(o.Pivot))), store(b.direction(c.Normal)),
					[2]float32{float32(c.UV[0]), float32(c.UV[1])}, [2]float32{float32(c.Lightmap[0]), float32(c.Lightmap[1])},
				})
			}
			for _, t := range cutter.Triangles(p) {
				v.addTriangle(v.corners[t[0]], v.corners[t[1]], v.corners[t[2]])
			}
		}
		if len(v.indices) == 0 {
			continue
		}
		p := b.primitive(l)
		p.Attributes["NORMAL"] = b.attribute("VEC3", func(v *vertex) []float32 { return v.normal[:] })
		p.Attributes["TEXCOORD_0"] = b.attribute("VEC2", func(v *vertex) []float32 { return v.uv[:] })
		if o.LightmapSize > 0 {
			p.Attributes["TEXCOORD_1"] = b.attribute("VEC2", func(v *vertex) []float32 { return v.lightmap[:] })
			out.Extras = map[string]int{"lightmap_size": o.LightmapSize}
		}
		out.Primitives = append(out.Primitives, p)
	}
	if len(out.Primitives) == 0 {
		return nil
	}
	return new(push(&b.doc.Meshes, out))
}

// addCollider is likewise for one of its colliders.
func (b *builder) addCollider(m *mesh.Mesh, o *mesh.Object, index int) *int {
	b.vertices.reset()
	for _, t := range o.Colliders[index].Triangles {
		at := func(k int) vertex { return vertex{at: store(b.point(m.Points[t[k]].Sub(o.Pivot)))} }
		b.vertices.addTriangle(at(0), at(1), at(2))
	}
	if len(b.vertices.indices) == 0 {
		return nil
	}
	return new(push(&b.doc.Meshes, meshJSON{Name: colliderName(o, index), Primitives: []primitive{b.primitive(nil)}}))
}

// primitive stores the positions and indices of the vertices under way.
func (b *builder) primitive(l *look) primitive {
	v, bounds := &b.vertices, geom.EmptyBox()
	for _, corner := range v.list {
		bounds = bounds.Union(geom.BoxAround(geom.Vec{float64(corner.at[0]), float64(corner.at[1]), float64(corner.at[2])}))
	}
	positions := b.attribute("VEC3", func(v *vertex) []float32 { return v.at[:] })
	b.doc.Accessors[positions].Min, b.doc.Accessors[positions].Max = bounds.Min[:], bounds.Max[:]

	// The greatest index of each size is not allowed.
	start, size := len(b.data), glUnsignedInt
	if len(v.list) < math.MaxUint16 {
		size = glUnsignedShort
	}
	for _, index := range v.indices {
		if size == glUnsignedShort {
			b.data = binary.LittleEndian.AppendUint16(b.data, uint16(index))
		} else {
			b.data = binary.LittleEndian.AppendUint32(b.data, index)
		}
	}
	indices := accessor{BufferView: b.endView(start, glIndices), ComponentType: size, Count: len(v.indices), Type: "SCALAR"}
	return primitive{map[string]int{"POSITION": positions}, push(&b.doc.Accessors, indices), b.material(l)}
}

// attribute stores one field of the vertices under way, and returns its accessor.
func (b *builder) attribute(kind string, field func(*vertex) []float32) int {
	start, list := len(b.data), b.vertices.list
	for i := range list {
		b.data = appendFloats(b.data, field(&list[i]))
	}
	return push(&b.doc.Accessors, accessor{BufferView: b.endView(start, glVertices), ComponentType: glFloat, Count: len(list), Type: kind})
}
