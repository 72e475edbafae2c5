package export

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/surface/mesh"
)

// WriteSTL writes the triangles of all the surfaces as a binary STL file.
func WriteSTL(out io.Writer, scene Scene) error {
	// The header must not begin with "solid", which marks the text form. The count follows it.
	const headerSize = 80
	head := make([]byte, headerSize+4)
	count := uint32(0)
	copy(head, cmp.Or(scene.Mark, generator))
	file := chunks{pieces: [][]byte{head}}
	var data []byte
	for _, m := range scene.Meshes {
		triangulator := mesh.Triangulator{Mesh: m}
		for _, o := range m.Objects {
			for _, s := range o.Surfaces {
				for _, p := range s.Polygons {
					for _, t := range triangulator.Triangles(p) {
						at := func(k int) vec32 { return toVec32(scene.point(m.Points[p[t[k]]].Add(o.Shift))) }
						a := at(0)
						b := at(1)
						c := at(2)
						if normal := toVec32(geom.Unit(normalOf(a, b, c))); normal != (vec32{}) {
							data = append(appendFloats(data, normal[:], a[:], b[:], c[:]), 0, 0)
							count++
						}
					}
				}
				if len(data) > chunkSize {
					file.add(slices.Clone(data))
					data = data[:0]
				}
			}
		}
	}
	file.add(data)
	binary.LittleEndian.PutUint32(head[headerSize:], count)
	return file.writeTo(out)
}
