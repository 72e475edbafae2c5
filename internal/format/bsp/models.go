package bsp

import (
	"math"
	"slices"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/binfile"
	"mappipe/internal/level"
	"mappipe/internal/level/hull"
)

// maxCoordinate is how far from the origin a level may reach along each axis. Beyond it a float32 has no fractions.
const maxCoordinate = 1 << 24

// isInRange reports whether a point is near enough to the origin. It is false for NaN.
func isInRange(p geom.Vec) bool {
	return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) <= maxCoordinate
}

// The boxes for which the compilers make the hulls.
var (
	quakeBoxes = [3]geom.Box{
		1: {Min: geom.Vec{-16, -16, -24}, Max: geom.Vec{16, 16, 32}},
		2: {Min: geom.Vec{-32, -32, -24}, Max: geom.Vec{32, 32, 64}},
	}
	halfLifeBoxes = [3]geom.Box{
		1: {Min: geom.Vec{-16, -16, -36}, Max: geom.Vec{16, 16, 36}},
		2: {Min: geom.Vec{-32, -32, -32}, Max: geom.Vec{32, 32, 32}},
	}
)

// faceRange decodes the faces of a model's record, which are its last two numbers.
func faceRange(record []byte) (first, count int) {
	return binfile.Int32(record, len(record)-8), binfile.Int32(record, len(record)-4)
}

func (f *File) readModels() error {
	if f.count(lumpModels) == 0 {
		return broken("it has no models, so not even a world")
	}
	// cornersBefore[i] counts the corners of the faces before face i.
	cornersBefore := make([]int, f.count(lumpFaces)+1)
	for i := range f.count(lumpFaces) {
		cornersBefore[i+1] = cornersBefore[i] + f.face(i).cornerCount
	}
	f.models = make([]level.Model, f.count(lumpModels))
	for i := range f.models {
		m, record := &f.models[i], f.record(lumpModels, i)
		m.Number = i
		first, count := faceRange(record)
		if count != 0 && !isRange(first, count, f.count(lumpFaces)) {
			return broken("model %d has %d faces from face %d, and there are %d", i, count, first, f.count(lumpFaces))
		}
		if count != 0 {
			m.FaceCount = count
			m.CornerCount = cornersBefore[first+count] - cornersBefore[first]
		}
		if err := f.readBox(m, record); err != nil {
			return err
		}
		if err := f.readHulls(m, record); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) readBox(m *level.Model, record []byte) error {
	m.Box = geom.Box{Min: binfile.Vector(record, 0), Max: binfile.Vector(record, 12)}
	if !f.isHalfLife {
		// Quake's compilers store the box a unit too small on each side, and the engine grows it.
		m.Box = m.Box.Grown(geom.Vec{1, 1, 1})
	}
	switch size := m.Box.Size(); {
	case min(size[0], size[1], size[2]) < 0:
		m.Box = geom.EmptyBox()
	case !isInRange(m.Box.Min) || !isInRange(m.Box.Max):
		return broken("the box of model %d reaches beyond %d units, or is no number", m.Number, maxCoordinate)
	}
	return nil
}

func (f *File) readHulls(m *level.Model, record []byte) error {
	const rootsOffset = 36
	for k := range m.Hulls {
		h := hull.Hull{Nodes: f.clipnodes, Root: hull.Leaf(0), Box: quakeBoxes[k]}
		if f.isHalfLife {
			h.Box = halfLifeBoxes[k]
		}
		lump := lumpClipnodes
		if k == 0 {
			lump = lumpNodes
			h.Nodes = f.nodes
		}
		// A compiler that writes no node for an entity's hull, or none at all, leaves the number that the next node would
		// have got.
		number := binfile.Int32(record, rootsOffset+4*k)
		if number != len(h.Nodes) || m.Number == 0 && number > 0 {
			root, exists := f.childOf(lump, number)
			if !exists {
				return broken("hull %d of model %d has the root %d, and there are %d %s",
					k, m.Number, number, len(h.Nodes), lumpNames[lump])
			}
			h.Root = root
		}
		m.Hulls[k] = h
	}
	return nil
}

// modelsWithFaces returns the models, whose faces will have some light.
func (f *File) modelsWithFaces(light *lightData) []level.Model {
	alignments := sync.OnceValue(f.alignments)
	models := slices.Clone(f.models)
	for i := range models {
		first, count := faceRange(f.record(lumpModels, i))
		corners := models[i].CornerCount
		models[i].Faces = sync.OnceValue(func() []level.ModelFace {
			return f.buildFaces(first, count, corners, alignments(), light)
		})
	}
	return models
}
