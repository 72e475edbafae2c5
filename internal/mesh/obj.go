package mesh

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"mappipe/internal/decimal"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/stream"
)

// Frame is the coordinate system of an exported mesh.
type Frame struct {
	Units float64 // map units to one of the mesh's
	YUp   bool    // write (x, z, -y), as Blender, Godot and three.js expect
}

func (f Frame) turn(v geom.Vec) geom.Vec {
	if f.YUp {
		return geom.Vec{v[0], v[2], -v[1]}
	}
	return v
}

// OBJWriter writes maps as one Wavefront OBJ file: an object for each entity,
// and a material name for each texture. A brush's faces share its vertices.
type OBJWriter struct {
	out   io.Writer
	frame Frame

	text          []byte
	vertices, uvs int // how many have been written
	normals       map[geom.Vec]int
	materials     map[string]string
	material      string // in use
	vertexNumber  []int  // in the file, of each vertex of the brush
}

// NewOBJWriter returns an OBJWriter to out.
func NewOBJWriter(out io.Writer, frame Frame) *OBJWriter {
	return &OBJWriter{out: out, frame: frame, normals: map[geom.Vec]int{}, materials: map[string]string{}}
}

// Write adds a map's brushes to the file.
func (w *OBJWriter) Write(m *level.Map, options Options) error {
	var object *level.Entity
	for b := range Brushes(m, options) {
		w.text = w.text[:0]
		if b.Entity != object {
			object, w.material = b.Entity, ""
			w.text = fmt.Appendf(w.text, "o %s\n", objectName(object))
		}
		w.writeVertices(b)
		for i := range b.Faces {
			w.writeFace(&b.Faces[i], b.Corners[i])
		}
		if _, err := w.out.Write(w.text); err != nil {
			return err
		}
	}
	return nil
}

// writeVertices writes those that the brush's polygons use, and notes their numbers.
func (w *OBJWriter) writeVertices(b *Brush) {
	w.vertexNumber = append(w.vertexNumber[:0], make([]int, len(b.Solid.Vertices))...)
	for _, corners := range b.Corners {
		for _, corner := range corners {
			if w.vertexNumber[corner] == 0 {
				w.vertices++
				w.vertexNumber[corner] = w.vertices
				v := w.frame.turn(b.Solid.Vertices[corner])
				w.line("v", v[0]/w.frame.Units, v[1]/w.frame.Units, v[2]/w.frame.Units)
			}
		}
	}
}

func (w *OBJWriter) writeFace(f *stream.Polygon, corners []int) {
	material, known := w.materials[f.Texture]
	if !known {
		material = objName(f.Texture)
		w.materials[f.Texture] = material
	}
	if material != w.material {
		w.material = material
		w.text = append(append(append(w.text, "usemtl "...), material...), '\n')
	}
	normal := w.normals[f.Normal]
	if normal == 0 {
		normal = len(w.normals) + 1
		w.normals[f.Normal] = normal
		n := w.frame.turn(f.Normal)
		w.line("vn", n[:]...)
	}
	// OBJ counts in tiles from the image's bottom left. Whole tiles are taken
	// off, so that the numbers stay precise in an importer's 32 bits.
	const size = level.GuessedImageSize
	u0, v0 := math.Floor(f.UV[0][0]/size), math.Floor(f.UV[0][1]/size)
	for _, uv := range f.UV {
		w.line("vt", uv[0]/size-u0, 1-(uv[1]/size-v0))
	}
	w.text = append(w.text, 'f')
	for _, corner := range corners {
		w.uvs++
		w.text = strconv.AppendInt(append(w.text, ' '), int64(w.vertexNumber[corner]), 10)
		w.text = strconv.AppendInt(append(w.text, '/'), int64(w.uvs), 10)
		w.text = strconv.AppendInt(append(w.text, '/'), int64(normal), 10)
	}
	w.text = append(w.text, '\n')
}

func (w *OBJWriter) line(keyword string, numbers ...float64) {
	w.text = append(w.text, keyword...)
	for _, x := range numbers {
		w.text = decimal.AppendRounded(append(w.text, ' '), x)
	}
	w.text = append(w.text, '\n')
}

// objectName ends with the entity's id, which keeps the names apart.
func objectName(e *level.Entity) string {
	name := e.Class()
	if target := e.Value("targetname"); target != "" {
		name += "_" + target
	}
	return objName(name + "_" + strconv.Itoa(e.ID))
}

// objName makes text one word of an OBJ file, which has no quoting. A backslash
// would join lines, and a leading dash would read as an option.
func objName(text string) string {
	name := strings.Map(func(r rune) rune {
		if r == '#' || r == '\\' || r == ' ' || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, text)
	if name == "" || name[0] == '-' {
		return "_" + name
	}
	return name
}
