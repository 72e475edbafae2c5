package bsp

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/binfile"
	"mappipe/internal/level"
)

// faceRecord is a record of the lump of faces.
type faceRecord struct {
	plane, firstEdge, cornerCount, texInfo int
	isFlipped                              bool
	styles                                 []byte
	lightOffset                            int
}

func (f *File) face(i int) faceRecord {
	record := f.record(lumpFaces, i)
	rest := record[2*f.indexSize+4:]
	return faceRecord{
		plane:       f.index(record, 0),
		isFlipped:   f.index(record, 1) != 0,
		firstEdge:   binfile.Int32(record, 2*f.indexSize),
		cornerCount: f.index(rest, 0),
		texInfo:     f.index(rest, 1),
		styles:      record[len(record)-8:][:4],
		lightOffset: binfile.Int32(record, len(record)-4),
	}
}

// checkFaces checks all that leads from a face to its corners and its texture.
func (f *File) checkFaces() error {
	for i := range f.count(lumpFaces) {
		face := f.face(i)
		if !isRange(face.firstEdge, face.cornerCount, f.count(lumpSurfEdges)) {
			return broken("face %d has %d surfedges from surfedge %d, and there are %d",
				i, face.cornerCount, face.firstEdge, f.count(lumpSurfEdges))
		}
		err := cmp.Or(f.checkIndex("face", i, "plane", face.plane, lumpPlanes),
			f.checkIndex("face", i, "texinfo", face.texInfo, lumpTexInfos))
		if err != nil {
			return err
		}
	}
	for i := range f.count(lumpMarks) {
		if err := f.checkIndex("marksurface", i, "face", f.index(f.lumps[lumpMarks], i), lumpFaces); err != nil {
			return err
		}
	}
	if err := f.checkFaceLists(); err != nil {
		return err
	}
	for i := range f.count(lumpSurfEdges) {
		if err := f.checkSurfEdge(i); err != nil {
			return err
		}
	}
	return nil
}

// checkFaceLists checks the faces of each node and the marksurfaces of each leaf. No tool reads them, but an engine
// does.
func (f *File) checkFaceLists() error {
	for _, list := range []struct {
		noun               string
		lump, items, after int // after counts the bytes of a record that follow its list
	}{{"node", lumpNodes, lumpFaces, 0}, {"leaf", lumpLeaves, lumpMarks, 4}} {
		for i := range f.count(list.lump) {
			run := f.record(list.lump, i)[f.sizes[list.lump]-list.after-2*f.indexSize:]
			first, count := f.index(run, 0), f.index(run, 1)
			if count != 0 && !isRange(first, count, f.count(list.items)) {
				return broken("%s %d has %d %s from number %d, and there are %d",
					list.noun, i, count, lumpNames[list.items], first, f.count(list.items))
			}
		}
	}
	return nil
}

func (f *File) checkSurfEdge(i int) error {
	edge, _ := f.edgeOf(i)
	if err := f.checkIndex("surfedge", i, "edge", edge, lumpEdges); err != nil {
		return err
	}
	for end := range 2 {
		vertex := f.index(f.record(lumpEdges, edge), end)
		if err := f.checkIndex("edge", edge, "vertex", vertex, lumpVertices); err != nil {
			return err
		}
		if !isInRange(binfile.Vector(f.record(lumpVertices, vertex), 0)) {
			return broken("vertex %d lies beyond %d units, or is no number", vertex, maxCoordinate)
		}
	}
	return nil
}

// edgeOf returns the edge of a surfedge, and the end of that edge at which the surfedge begins.
func (f *File) edgeOf(surfEdge int) (edge, end int) {
	edge = binfile.Int32(f.lumps[lumpSurfEdges], 4*surfEdge)
	if edge < 0 {
		return -edge, 1
	}
	return edge, 0
}

// buildFaces builds a run of faces that have some number of corners in all. It leaves out those with fewer than three.
func (f *File) buildFaces(first, count, cornerCount int, alignments []alignment, light *lightData) []level.ModelFace {
	faces := make([]level.ModelFace, 0, count)
	corners := make(geom.Winding, 0, cornerCount)
	for i := first; i < first+count; i++ {
		record := f.face(i)
		if record.cornerCount < 3 {
			continue
		}
		start := len(corners)
		// The file's corners run clockwise.
		for k := record.cornerCount - 1; k >= 0; k-- {
			edge, end := f.edgeOf(record.firstEdge + k)
			vertex := f.index(f.record(lumpEdges, edge), end)
			corners = append(corners, binfile.Vector(f.record(lumpVertices, vertex), 0))
		}
		aligned := &alignments[record.texInfo]
		face := level.ModelFace{
			Face:    &aligned.Face,
			Index:   i,
			Image:   aligned.image,
			Plane:   f.planes[record.plane],
			Winding: slices.Clip(corners[start:]),
		}
		if record.isFlipped {
			face.Plane = geom.Plane{Normal: geom.Vec{}.Sub(face.Plane.Normal), Dist: -face.Plane.Dist}
		}
		face.IsSpecial = aligned.isSpecial
		face.Light = light.lightmapOf(&face, &record, aligned.isSpecial)
		faces = append(faces, face)
	}
	return faces
}
