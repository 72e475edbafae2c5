// Package export writes meshes for other programs: as OBJ with its MTL, glTF, GLB or STL.
//
// Meshes go in, in map coordinates, and come out in a [CoordinateSystem]. Text from a map is escaped for the
// format that it goes into, and no name from a map is ever used in a path unchanged.
package export

import (
	"encoding/binary"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/surface/mesh"
)

// CoordinateSystem is the axes and units of the exported file.
type CoordinateSystem struct {
	Units      float64 // map units to a metre
	YUp        bool    // write (x, z, -y), as Blender, Godot and three.js expect
	Brightness float64 // multiplies the intensity of lights
}

func (c CoordinateSystem) direction(v geom.Vec) geom.Vec {
	if c.YUp {
		return geom.Vec{v[0], v[2], 0 - v[1]}
	}
	return v
}

func (c CoordinateSystem) point(p geom.Vec) geom.Vec {
	p = c.direction(p)
	return geom.Vec{p[0] / c.Units, p[1] / c.Units, p[2] / c.Units}
}

// Scene is what goes into one file.
type Scene struct {
	Meshes []*mesh.Mesh
	CoordinateSystem
	Materials *MaterialCache
	// Sidecars is nil if the file goes into a pipe, and so must stand alone.
	Sidecars *Sidecars
	// Consume lets a writer empty the meshes as it goes, to free their memory.
	Consume bool
	// Mark is the [PartMark] if the file is one of a map's parts.
	Mark string
}

// Sidecars tells where to write the files that the main file refers to.
type Sidecars struct {
	// Stem begins the names of the sidecar files. Shared begins the name of the folder of images, which other
	// exported files may use too.
	Stem, Shared string
	// Write takes a path from the main file's folder, with forward slashes.
	Write func(path string, content []byte) error
}

// These functions name the sidecar files.
func libraryName(stem string) string   { return uriSafe(stem) + ".mtl" }
func bufferName(stem string) string    { return uriSafe(stem) + ".bin" }
func imageFolder(shared string) string { return uriSafe(shared) + "_textures/" }

// vec32 is a vector as binary formats hold it.
type vec32 = [3]float32

func toVec32(v geom.Vec) vec32 {
	// Adding 0 turns -0 into 0.
	return vec32{float32(v[0]) + 0, float32(v[1]) + 0, float32(v[2]) + 0}
}

// normalOf returns the normal of a triangle in 32-bit coordinates, at any length. Far from the origin, rounding
// can make the normal zero.
func normalOf(a, b, c vec32) geom.Vec {
	from := func(p vec32) geom.Vec {
		return geom.Vec{float64(p[0]) - float64(a[0]), float64(p[1]) - float64(a[1]), float64(p[2]) - float64(a[2])}
	}
	return from(b).Cross(from(c))
}

func appendFloats(data []byte, lists ...[]float32) []byte {
	for _, list := range lists {
		for _, x := range list {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
		}
	}
	return data
}
