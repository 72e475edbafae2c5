package export

import (
	"fmt"
	"io"
	"math"
	"math/bits"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/surface/mesh"
)

// recentBits is the log2 of the size of the hash table that catches repeated texture coordinates.
const recentBits = 10

// objWriter holds the state of an OBJ file that is being written.
type objWriter struct {
	Scene
	out  io.Writer
	text []byte
	err  error

	triangulator  mesh.Triangulator
	shift         geom.Vec
	vertices, uvs int // how many have been written
	// numbers holds each point's vertex number in the file. Only the numbers above firstOwn belong to the current
	// object.
	numbers  []int32
	firstOwn int32
	normals  map[geom.Vec]int
	recent   [1 << recentBits]struct {
		uv     [2]float64
		number int
	}
	// corners holds the corners of the current polygon, and indices holds their numbers in the file.
	corners []mesh.Corner
	indices [][3]int

	used    []*exportedMaterial
	isUsed  map[*exportedMaterial]bool
	current *exportedMaterial
}

// WriteOBJ writes a Wavefront OBJ file, with an object for each entity that has a surface.
// Materials and their images are written only if the scene has Sidecars.
func WriteOBJ(out io.Writer, scene Scene) error {
	w := objWriter{Scene: scene, out: out, normals: map[geom.Vec]int{}, isUsed: map[*exportedMaterial]bool{}}
	detail, library := nameOnly, ""
	if w.Sidecars != nil {
		detail = withMask
		library = libraryName(w.Sidecars.Stem)
	}
	if scene.Mark != "" {
		w.text = fmt.Appendf(w.text, "# %s\n", scene.Mark)
	}
	unseen := &exportedMaterial{name: collisionMaterial}
	for _, m := range scene.Meshes {
		if library != "" && w.vertices == 0 && !m.IsEmpty() {
			w.text = fmt.Appendf(w.text, "mtllib %s\n", library)
		}
		w.triangulator.Mesh = m
		w.numbers = make([]int32, len(m.Points))
		for _, o := range m.Objects {
			if len(o.Surfaces) > 0 {
				w.begin(objectName(o.Entity), o)
			}
			for i := range o.Surfaces {
				s := &o.Surfaces[i]
				w.use(w.Materials.materialOf(s.Material, detail))
				for k, p := range s.Polygons {
					w.corners = m.AppendCorners(w.corners[:0], s, k)
					w.polygon(p)
				}
			}
			for i, c := range o.Colliders {
				w.begin(colliderName(o, i), o)
				w.use(unseen)
				w.collider(c)
			}
		}
	}
	w.flush(0)
	if w.err != nil || library == "" || len(w.used) == 0 {
		return w.err
	}
	return writeMTL(w.Sidecars, library, w.used)
}

// flush writes out the buffered text if it is longer than threshold.
func (w *objWriter) flush(threshold int) {
	if len(w.text) > threshold {
		if w.err == nil {
			_, w.err = w.out.Write(w.text)
		}
		w.text = w.text[:0]
	}
}

func (w *objWriter) begin(name string, o *mesh.Object) {
	w.text = fmt.Appendf(w.text, "o %s\n", objWord(name))
	w.current = nil
	w.firstOwn = int32(w.vertices)
	w.shift = o.Shift
}

func (w *objWriter) use(mat *exportedMaterial) {
	if mat == w.current {
		return
	}
	w.current = mat
	if !w.isUsed[mat] {
		w.used = append(w.used, mat)
		w.isUsed[mat] = true
	}
	w.text = append(append(append(w.text, "usemtl "...), mat.name...), '\n')
}

func (w *objWriter) position(point int32) geom.Vec {
	return w.point(w.triangulator.Mesh.Points[point].Add(w.shift))
}

// vertex returns a point's vertex number, and first writes the vertex if the object has not used the point yet.
func (w *objWriter) vertex(point int32) int {
	if w.numbers[point] <= w.firstOwn {
		w.vertices++
		w.numbers[point] = int32(w.vertices)
		at := w.position(point)
		w.line("v", at[:]...)
	}
	return int(w.numbers[point])
}

func (w *objWriter) normal(n geom.Vec) int {
	number := w.normals[n]
	if number == 0 {
		number = len(w.normals) + 1
		w.normals[n] = number
		n = w.direction(n)
		w.line("vn", n[:]...)
	}
	return number
}

// uv returns the number of a pair of texture coordinates, and first writes the pair unless it was written recently.
func (w *objWriter) uv(uv [2]float64) int {
	const golden = 0x9e3779b97f4a7c15
	hash := (math.Float64bits(uv[0]) + bits.RotateLeft64(math.Float64bits(uv[1]), -24)) * golden
	slot := &w.recent[hash>>(64-recentBits)]
	if slot.number == 0 || slot.uv != uv {
		w.uvs++
		slot.uv = uv
		slot.number = w.uvs
		// OBJ counts from the image's bottom left.
		w.line("vt", uv[0], 1-uv[1])
	}
	return slot.number
}

// polygon writes a polygon whole if a reader can triangulate it in any way, and else writes its triangles.
func (w *objWriter) polygon(p mesh.Polygon) {
	w.indices = w.indices[:0]
	normal := 0
	for i := range w.corners {
		c := &w.corners[i]
		if i == 0 || c.Normal != w.corners[i-1].Normal {
			normal = w.normal(c.Normal)
		}
		w.indices = append(w.indices, [3]int{w.vertex(p[i]), w.uv(c.UV), normal})
	}
	if w.triangulator.IsStrictlyConvex(p) {
		w.face(w.indices...)
		return
	}
	for _, t := range w.triangulator.Triangles(p) {
		if w.hasArea(p[t[0]], p[t[1]], p[t[2]]) {
			w.face(w.indices[t[0]], w.indices[t[1]], w.indices[t[2]])
		}
	}
}

// hasArea reports whether a triangle still has area after its coordinates have been rounded and read back.
func (w *objWriter) hasArea(a, b, c int32) bool {
	read := func(point int32) vec32 {
		at := w.position(point)
		return toVec32(geom.Vec{decimal.Round(at[0]), decimal.Round(at[1]), decimal.Round(at[2])})
	}
	return normalOf(read(a), read(b), read(c)) != geom.Vec{}
}

func (w *objWriter) collider(c mesh.Collider) {
	for _, t := range c.Triangles {
		if w.hasArea(t[0], t[1], t[2]) {
			w.face([3]int{w.vertex(t[0])}, [3]int{w.vertex(t[1])}, [3]int{w.vertex(t[2])})
		}
	}
}

// face writes a face: for each corner the number of its vertex, and the numbers of its texture coordinates and
// normal if it has them.
func (w *objWriter) face(corners ...[3]int) {
	w.text = append(w.text, 'f')
	for _, corner := range corners {
		w.text = decimal.AppendInt(append(w.text, ' '), corner[0])
		if corner[1] != 0 {
			w.text = decimal.AppendInt(append(w.text, '/'), corner[1])
			w.text = decimal.AppendInt(append(w.text, '/'), corner[2])
		}
	}
	w.text = append(w.text, '\n')
	w.flush(chunkSize)
}

func (w *objWriter) line(keyword string, numbers ...float64) {
	w.text = append(w.text, keyword...)
	for _, x := range numbers {
		w.text = decimal.AppendRounded(append(w.text, ' '), x)
	}
	w.text = append(w.text, '\n')
}
