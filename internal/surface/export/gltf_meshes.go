package export

import (
	"encoding/binary"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/surface/mesh"
)

// vertex is a corner in the form in which glTF stores it.
type vertex struct {
	at, normal   vec32
	uv, lightmap [2]float32
	point        int32 // an index into Mesh.Points
}

// vertexBuffer collects the vertices and indices of a primitive. Identical corners share a vertex.
type vertexBuffer struct {
	list []vertex
	// last and earlier chain the vertices at each point of the mesh: last holds each point's latest vertex, and
	// earlier holds each vertex's predecessor. Both count from 1.
	last, earlier []uint32
	indices       []uint32

	triangulator mesh.Triangulator
	// corners and polygon are working space for the current polygon.
	corners []mesh.Corner
	polygon []vertex
}

func (v *vertexBuffer) reset(m *mesh.Mesh) {
	for i := range v.list {
		v.last[v.list[i].point] = 0
	}
	if len(v.last) < len(m.Points) {
		v.last = make([]uint32, len(m.Points))
	}
	v.triangulator.Mesh = m
	v.list = v.list[:0]
	v.earlier = v.earlier[:0]
	v.indices = v.indices[:0]
}

func (v *vertexBuffer) addSurface(s *mesh.Surface, system CoordinateSystem, pivot geom.Vec) {
	m := v.triangulator.Mesh
	narrow := func(uv [2]float64) [2]float32 { return [2]float32{float32(uv[0]), float32(uv[1])} }
	for i, p := range s.Polygons {
		v.corners = m.AppendCorners(v.corners[:0], s, i)
		v.polygon = v.polygon[:0]
		for k, c := range v.corners {
			v.polygon = append(v.polygon, vertex{
				at:       toVec32(system.point(m.Points[p[k]].Sub(pivot))),
				normal:   toVec32(system.direction(c.Normal)),
				uv:       narrow(c.UV),
				lightmap: narrow(c.Lightmap),
				point:    p[k],
			})
		}
		for _, t := range v.triangulator.Triangles(p) {
			v.addTriangle(&v.polygon[t[0]], &v.polygon[t[1]], &v.polygon[t[2]])
		}
	}
}

// maxCandidates is how many vertices at a point a corner is compared with. At the tip of a cone no two vertices
// are alike.
const maxCandidates = 256

func (v *vertexBuffer) addTriangle(corners ...*vertex) {
	if normalOf(corners[0].at, corners[1].at, corners[2].at) == (geom.Vec{}) {
		return
	}
	for _, corner := range corners {
		number := v.last[corner.point]
		for tried := 1; number != 0 && v.list[number-1] != *corner; tried++ {
			number = v.earlier[number-1]
			if tried == maxCandidates {
				number = 0
			}
		}
		if number == 0 {
			v.list = append(v.list, *corner)
			v.earlier = append(v.earlier, v.last[corner.point])
			number = uint32(len(v.list))
			v.last[corner.point] = uint32(len(v.list))
		}
		v.indices = append(v.indices, number-1)
	}
}

// addSurfaces adds an object's mesh, with a primitive for each material. It returns the mesh's index, or nil if
// the object has no triangles.
func (b *gltfBuilder) addSurfaces(m *mesh.Mesh, o *mesh.Object) *int {
	var materials []*exportedMaterial
	surfaces := map[*exportedMaterial][]*mesh.Surface{}
	for i := range o.Surfaces {
		mat := b.Materials.materialOf(o.Surfaces[i].Material, withImages)
		if surfaces[mat] == nil {
			materials = append(materials, mat)
		}
		surfaces[mat] = append(surfaces[mat], &o.Surfaces[i])
	}
	out := meshJSON{Name: objectName(o.Entity)}
	v := &b.vertices
	for _, mat := range materials {
		v.reset(m)
		for _, s := range surfaces[mat] {
			v.addSurface(s, b.CoordinateSystem, o.Pivot)
		}
		if len(v.indices) == 0 {
			continue
		}
		p := b.primitive(mat)
		p.Attributes.Normal = b.attribute("VEC3", func(v *vertex) []float32 { return v.normal[:] })
		p.Attributes.UV = b.attribute("VEC2", func(v *vertex) []float32 { return v.uv[:] })
		if o.LightmapSize > 0 {
			p.Attributes.Lightmap = b.attribute("VEC2", func(v *vertex) []float32 { return v.lightmap[:] })
			out.Extras = map[string]int{"lightmap_size": o.LightmapSize}
		}
		out.Primitives = append(out.Primitives, p)
	}
	if len(out.Primitives) == 0 {
		return nil
	}
	return new(push(&b.doc.Meshes, out))
}

// addCollider adds a mesh for one of an object's colliders. It returns the mesh's index, or nil if the collider
// has no triangles.
func (b *gltfBuilder) addCollider(m *mesh.Mesh, o *mesh.Object, index int) *int {
	b.vertices.reset(m)
	for _, t := range o.Colliders[index].Triangles {
		at := func(k int) *vertex { return &vertex{at: toVec32(b.point(m.Points[t[k]].Sub(o.Pivot))), point: t[k]} }
		b.vertices.addTriangle(at(0), at(1), at(2))
	}
	if len(b.vertices.indices) == 0 {
		return nil
	}
	return new(push(&b.doc.Meshes, meshJSON{Name: colliderName(o, index), Primitives: []primitive{b.primitive(nil)}}))
}

// primitive stores the positions and indices in the vertex buffer, and returns a primitive that uses them.
func (b *gltfBuilder) primitive(mat *exportedMaterial) primitive {
	v := &b.vertices
	bounds := geom.EmptyBox()
	for i := range v.list {
		for k, x := range v.list[i].at {
			bounds.Min[k] = min(bounds.Min[k], float64(x))
			bounds.Max[k] = max(bounds.Max[k], float64(x))
		}
	}
	positions := b.attribute("VEC3", func(v *vertex) []float32 { return v.at[:] })
	b.doc.Accessors[positions].Min = &bounds.Min
	b.doc.Accessors[positions].Max = &bounds.Max

	// glTF does not allow the greatest value of an index type as an index.
	kind := glUnsignedShort
	data := make([]byte, 0, 2*len(v.indices))
	if len(v.list) >= math.MaxUint16 {
		kind = glUnsignedInt
	}
	for _, index := range v.indices {
		if kind == glUnsignedShort {
			data = binary.LittleEndian.AppendUint16(data, uint16(index))
		} else {
			data = binary.LittleEndian.AppendUint32(data, index)
		}
	}
	indices := accessor{BufferView: b.addView(data, glIndices), ComponentType: kind, Count: len(v.indices), Type: "SCALAR"}
	return primitive{attributes{Position: positions}, push(&b.doc.Accessors, indices), b.material(mat)}
}

// attribute stores one field of each vertex in the vertex buffer, and returns the index of the accessor.
func (b *gltfBuilder) attribute(kind string, field func(*vertex) []float32) int {
	list := b.vertices.list
	data := make([]byte, 0, 4*len(field(&list[0]))*len(list))
	for i := range list {
		data = appendFloats(data, field(&list[i]))
	}
	view := b.addView(data, glVertices)
	return push(&b.doc.Accessors, accessor{BufferView: view, ComponentType: glFloat, Count: len(list), Type: kind})
}
