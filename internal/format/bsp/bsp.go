// Package bsp decodes the faces of a compiled Quake level, of BSP version 29. The bytes of the file go in, and a
// [model.Model] with one pose comes out. Quake's boxes of health and ammunition are such levels. A broken file gives
// an error, whose text completes a sentence that starts with the file's name.
package bsp

import (
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/binfile"
	"mappipe/internal/format/model"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// The sizes of the records in the lumps, in bytes.
const (
	vertexSize   = 12
	texInfoSize  = 40
	faceSize     = 20
	edgeSize     = 4
	surfEdgeSize = 4
)

const version, lumpCount = 29, 15

var errNoLevel = errors.New("is not one of Quake's compiled levels")

// maxTextures is the maximum number of textures that a model's faces may use.
const maxTextures = 1 << 10

// decoder holds the lumps that describe a level's faces, and the model that is being built from them.
type decoder struct {
	textures, vertices, texInfos, faces, edges, surfEdges []byte

	palette *texture.Palette
	model   model.Model
	skins   map[int]int // maps a texture's index to its index in the model's skins
	pixels  int         // the total size of the skins
}

// Decode decodes all the faces of a BSP file, with their textures.
func Decode(data []byte, palette *texture.Palette) (*model.Model, error) {
	if len(data) < 4+8*lumpCount || binfile.Int32(data, 0) != version {
		return nil, errNoLevel
	}
	d := decoder{palette: palette, model: model.Model{Poses: make([]model.Pose, 1)}, skins: map[int]int{}}
	lumps := [...]*[]byte{2: &d.textures, 3: &d.vertices, 6: &d.texInfos, 7: &d.faces, 12: &d.edges, 13: &d.surfEdges}
	for number, lump := range lumps {
		if lump == nil {
			continue
		}
		c := binfile.Cursor{Data: data}
		c.Take(binfile.Int32(data, 4+8*number), 1)
		*lump = c.Take(binfile.Int32(data, 8+8*number), 1)
		if c.Truncated {
			return nil, binfile.ErrTruncated
		}
	}
	for i := range len(d.faces) / faceSize {
		if err := d.addFace(binfile.Record(d.faces, i, faceSize)); err != nil {
			return nil, err
		}
	}
	return &d.model, nil
}

// Box returns the box that the engine gives a compiled level as a model, in any of Quake's versions.
func Box(data []byte) (geom.Box, error) {
	const modelLump, boundsSize = 14, 24
	isQuakes := len(data) >= 4+8*lumpCount &&
		(binfile.Int32(data, 0) == version || string(data[:4]) == "BSP2" || string(data[:4]) == "2PSB")
	if !isQuakes {
		return geom.Box{}, errNoLevel
	}
	c := binfile.Cursor{Data: data}
	c.Take(binfile.Int32(data, 4+8*modelLump), 1)
	bounds := c.Take(1, boundsSize)
	if c.Truncated {
		return geom.Box{}, binfile.ErrTruncated
	}
	// The compiler stores the box a unit too small on each side.
	box := geom.Box{Min: binfile.Vector(bounds, 0), Max: binfile.Vector(bounds, 12)}.Grown(geom.Vec{1, 1, 1})
	if !model.InRange(box.Min) || !model.InRange(box.Max) || box.IsEmpty() {
		return geom.Box{}, model.ErrOutOfRange
	}
	return box, nil
}

// addFace adds a face to the model as a fan of triangles.
func (d *decoder) addFace(face []byte) error {
	texInfo := binfile.Record(d.texInfos, binfile.Uint16(face, 10), texInfoSize)
	if texInfo == nil {
		return model.ErrBadIndex
	}
	skin, err := d.skin(binfile.Int32(texInfo, 32))
	if err != nil {
		return err
	}
	winding, err := d.winding(binfile.Int32(face, 4), binfile.Uint16(face, 8))
	if err != nil {
		return err
	}
	pose := &d.model.Poses[0]
	size := d.model.Skins[skin].Image.Bounds().Size()
	normal := winding.Normal()
	if len(pose.Triangles)+len(winding) > model.MaxTriangles {
		return model.ErrTooManyTriangles
	}
	for i := 2; i < len(winding); i++ {
		t := model.Triangle{
			Vertices: [3]geom.Vec{winding[0], winding[i-1], winding[i]},
			Normals:  [3]geom.Vec{normal, normal, normal},
			Skin:     skin,
		}
		for k, vertex := range t.Vertices {
			for axis, texels := range [2]int{size.X, size.Y} {
				offset := binfile.Float32(texInfo, 16*axis+12)
				t.UV[k][axis] = (binfile.Vector(texInfo, 16*axis).Dot(vertex) + offset) / float64(texels)
				if !geom.IsFinite(t.UV[k][axis]) {
					return model.ErrNotFinite
				}
			}
		}
		pose.Triangles = append(pose.Triangles, t)
	}
	return nil
}

// winding returns a face's vertices, counter-clockwise, from a range of surfedges. A negative surfedge stands for an
// edge that is followed backward.
func (d *decoder) winding(first, count int) (winding geom.Winding, err error) {
	if count < 3 {
		return nil, model.ErrBadIndex
	}
	for i := range count {
		surfEdge := binfile.Record(d.surfEdges, first+i, surfEdgeSize)
		if surfEdge == nil {
			return nil, model.ErrBadIndex
		}
		edgeIndex := binfile.Int32(surfEdge, 0)
		vertexOffset := 0
		if edgeIndex < 0 {
			edgeIndex = -edgeIndex
			vertexOffset = 2
		}
		var vertex []byte
		if edge := binfile.Record(d.edges, edgeIndex, edgeSize); edge != nil {
			vertex = binfile.Record(d.vertices, binfile.Uint16(edge, vertexOffset), vertexSize)
		}
		if vertex == nil {
			return nil, model.ErrBadIndex
		}
		winding = append(winding, binfile.Vector(vertex, 0))
		if !model.InRange(winding[i]) {
			return nil, model.ErrOutOfRange
		}
	}
	slices.Reverse(winding)
	return winding, nil
}

// skin returns the index among the model's skins of one of the level's textures, which it decodes on first use.
func (d *decoder) skin(textureIndex int) (int, error) {
	if skin, known := d.skins[textureIndex]; known {
		return skin, nil
	}
	if len(d.skins) == maxTextures {
		return 0, fmt.Errorf("has more than the limit of %d textures", maxTextures)
	}
	// The lump starts with a count, and then has the offset of each texture.
	offset := binfile.Record(d.textures, textureIndex+1, 4)
	if textureIndex < 0 || offset == nil || binfile.Uint32(offset, 0) > int64(len(d.textures)) {
		return 0, model.ErrBadIndex
	}
	header, err := texture.ReadMipTexture(vfs.MemoryFile(d.textures[binfile.Uint32(offset, 0):]))
	if err != nil {
		return 0, err
	}
	d.pixels += header.Width * header.Height
	if d.pixels > texture.MaxPixels {
		return 0, fmt.Errorf("has more than the limit of %d pixels in its textures", texture.MaxPixels)
	}
	picture, err := header.Decode(d.palette, texture.IndexRules{Fullbrights: true})
	if err != nil {
		return 0, err
	}
	d.skins[textureIndex] = len(d.model.Skins)
	d.model.Skins = append(d.model.Skins, picture)
	return d.skins[textureIndex], nil
}
