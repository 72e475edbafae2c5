package asset

import (
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/model"
	"mappipe/internal/format/texture"
)

// bsp is the lumps of a compiled level that hold its faces. Quake's boxes of health and ammunition are such levels.
type bsp struct {
	textures, vertices, projections, faces, edges, faceEdges []byte

	palette *texture.Palette
	model   model.Model
	skins   map[int]int // by the texture's number
	texels  int         // in all of them
}

// The sizes of the records in the lumps.
const bspVertex, bspProjection, bspFace, bspEdge = 12, 40, 20, 4

func readBSP(data []byte, palette *texture.Palette) (*model.Model, error) {
	const version, lumps = 29, 15
	if len(data) < 4+8*lumps || int32At(data, 0) != version {
		return nil, errors.New("is not one of Quake's compiled levels")
	}
	b := bsp{palette: palette, model: model.Model{Poses: make([]model.Pose, 1)}, skins: map[int]int{}}
	for number, lump := range [...]*[]byte{2: &b.textures, 3: &b.vertices, 6: &b.projections, 7: &b.faces, 12: &b.edges, 13: &b.faceEdges} {
		if lump == nil {
			continue
		}
		c := cursor{data: data}
		c.take(int32At(data, 4+8*number), 1)
		*lump = c.take(int32At(data, 8+8*number), 1)
		if c.isShort {
			return nil, errCutShort
		}
	}
	for i := range len(b.faces) / bspFace {
		if err := b.addFace(record(b.faces, i, bspFace)); err != nil {
			return nil, err
		}
	}
	return &b.model, nil
}

func (b *bsp) addFace(face []byte) error {
	projection := record(b.projections, uint16At(face, 10), bspProjection)
	if projection == nil {
		return errTangled
	}
	skin, err := b.skin(int32At(projection, 32))
	if err != nil {
		return err
	}
	corners, err := b.corners(int32At(face, 4), uint16At(face, 8))
	if err != nil {
		return err
	}
	pose := &b.model.Poses[0]
	size := b.model.Skins[skin].Image.Bounds().Size()
	normal := corners.Normal()
	if len(pose.Triangles)+len(corners) > maxTriangles {
		return errTooManyTriangles
	}
	for i := 2; i < len(corners); i++ {
		t := model.Triangle{Vertices: [3]geom.Vec{corners[0], corners[i-1], corners[i]}, Normals: [3]geom.Vec{normal, normal, normal}, Skin: skin}
		for k, corner := range t.Vertices {
			for axis, texels := range [2]int{size.X, size.Y} {
				t.UV[k][axis] = (vectorAt(projection, 16*axis).Dot(corner) + floatAt(projection, 16*axis+12)) / float64(texels)
				if !isFinite(t.UV[k][axis]) {
					return errNoNumber
				}
			}
		}
		pose.Triangles = append(pose.Triangles, t)
	}
	return nil
}

// corners follows a face's edges. A negative number is an edge taken backward.
func (b *bsp) corners(first, count int) (corners geom.Winding, err error) {
	if count < 3 {
		return nil, errTangled
	}
	for i := range count {
		use := record(b.faceEdges, first+i, 4)
		if use == nil {
			return nil, errTangled
		}
		number := int32At(use, 0)
		end := 0
		if number < 0 {
			number = -number
			end = 2
		}
		var vertex []byte
		if edge := record(b.edges, number, bspEdge); edge != nil {
			vertex = record(b.vertices, uint16At(edge, end), bspVertex)
		}
		if vertex == nil {
			return nil, errTangled
		}
		corners = append(corners, vectorAt(vertex, 0))
		if !isNear(corners[i]) {
			return nil, errFar
		}
	}
	slices.Reverse(corners)
	return corners, nil
}

// skin returns the place among the model's skins of one of the level's textures.
func (b *bsp) skin(number int) (int, error) {
	if skin, known := b.skins[number]; known {
		return skin, nil
	}
	offset := record(b.textures, number+1, 4)
	if len(b.skins) == maxSkins {
		return 0, fmt.Errorf("has more than the limit of %d textures", maxSkins)
	}
	if number < 0 || offset == nil || uint32At(offset, 0) > int64(len(b.textures)) {
		return 0, errTangled
	}
	m, err := readMipmaps(inMemory(b.textures[uint32At(offset, 0):]), lumpName, lumpFields)
	if err != nil {
		return 0, err
	}
	b.texels += m.width * m.height
	if b.texels > maxPixels {
		return 0, fmt.Errorf("has more than the limit of %d pixels in its textures", maxPixels)
	}
	indexed, err := m.largest(b.palette)
	if err != nil {
		return 0, err
	}
	b.skins[number], b.model.Skins = len(b.model.Skins), append(b.model.Skins, texture.FromIndices(indexed, false, true))
	return b.skins[number], nil
}
