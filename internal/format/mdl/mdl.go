// Package mdl decodes Quake's alias models. The bytes of an MDL file go in, and one frame with one skin comes out as a
// [model.Model]. A broken file gives an error, whose text completes a sentence that starts with the file's name.
package mdl

import (
	"errors"
	"image"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/binfile"
	"mappipe/internal/format/model"
	"mappipe/internal/format/texture"
)

// The sizes of the records in an MDL file, in bytes.
const (
	headerSize     = 84
	texCoordSize   = 12
	triangleSize   = 16
	vertexSize     = 4
	poseHeaderSize = 24
)

// mesh holds the data that all the poses of a model share.
type mesh struct {
	scale, origin geom.Vec // unpack a vertex from its three bytes
	skinSize      image.Point
	texCoords     []byte // for each vertex: whether it is on the seam, s, t
	triangles     []byte // for each triangle: whether it faces the front, and three vertex indices
}

// Decode decodes a frame of an MDL file. As in the engine, the first skin or frame replaces a missing skin or frame.
func Decode(data []byte, skin, frame int, palette *texture.Palette) (*model.Model, error) {
	const version, rotateFlag = 6, 8
	c := &binfile.Cursor{Data: data}
	header := c.Take(1, headerSize)
	if header == nil || string(header[:4]) != "IDPO" || binfile.Int32(header, 4) != version {
		return nil, errors.New("is not one of Quake's MDL files")
	}
	if err := texture.CheckSize(binfile.Uint32(header, 52), binfile.Uint32(header, 56)); err != nil {
		return nil, err
	}
	m := mesh{
		scale:    binfile.Vector(header, 8),
		origin:   binfile.Vector(header, 20),
		skinSize: image.Pt(binfile.Int32(header, 52), binfile.Int32(header, 56)),
	}
	skinCount := binfile.Int32(header, 48)
	vertexCount := binfile.Int32(header, 60)
	triangleCount := binfile.Int32(header, 64)
	frameCount := binfile.Int32(header, 68)
	switch {
	case min(skinCount, vertexCount, triangleCount, frameCount) < 1:
		return nil, errors.New("is empty")
	case !model.InRange(m.origin) || !model.InRange(m.scale.Mul(255)):
		return nil, model.ErrOutOfRange
	}

	skinBytes := m.skinSize.X * m.skinSize.Y
	pixels := readSkin(c, skin, skinCount, skinBytes)
	m.texCoords = c.Take(vertexCount, texCoordSize)
	m.triangles = c.Take(triangleCount, triangleSize)
	poseSize := poseHeaderSize + vertexCount*vertexSize
	poses, endTimes := readFrame(c, frame, frameCount, poseSize)
	if c.Truncated || len(pixels) == 0 || len(poses) == 0 {
		return nil, binfile.ErrTruncated
	}
	if len(poses)/poseSize*triangleCount > model.MaxTriangles {
		return nil, model.ErrTooManyTriangles
	}

	picture := texture.FromIndices(pixels[:skinBytes], m.skinSize, palette, texture.IndexRules{Fullbrights: true})
	result := &model.Model{Skins: []*texture.Picture{picture}, Rotates: binfile.Int32(header, 76)&rotateFlag != 0}
	for packed := range slices.Chunk(poses, poseSize) {
		pose, err := m.decodePose(packed[poseHeaderSize:])
		if err != nil {
			return nil, err
		}
		if endTimes != nil {
			pose.EndTime = binfile.Float32(endTimes, 4*len(result.Poses))
			if !geom.IsFinite(pose.EndTime) {
				return nil, model.ErrNotFinite
			}
		}
		result.Poses = append(result.Poses, pose)
	}
	return result, nil
}

// readSkin reads past all the skins, and returns the pixels of the wanted skin. A skin group gives all its images.
func readSkin(c *binfile.Cursor, wanted, skinCount, skinBytes int) (pixels []byte) {
	for i := 0; i < skinCount && !c.Truncated; i++ {
		count := 1
		if isGroup := c.Int32() != 0; isGroup {
			count = c.Int32()
			c.Take(count, 4) // the images' end times
		}
		group := c.Take(count, skinBytes)
		if i == 0 || i == wanted {
			pixels = group
		}
	}
	return pixels
}

// readFrame reads up to the wanted frame, and returns its poses. Only a frame group has end times.
func readFrame(c *binfile.Cursor, wanted, frameCount, poseSize int) (poses, endTimes []byte) {
	for i := 0; i < frameCount && i <= wanted && !c.Truncated; i++ {
		count := 1
		var times []byte
		if isGroup := c.Int32() != 0; isGroup {
			count = c.Int32()
			c.Take(2, vertexSize) // the group's bounds
			times = c.Take(count, 4)
		}
		group := c.Take(count, poseSize)
		if i == 0 || i == wanted {
			poses = group
			endTimes = times
		}
	}
	return poses, endTimes
}

// decodePose builds the triangles of a pose from its packed vertices.
func (m *mesh) decodePose(packed []byte) (pose model.Pose, err error) {
	// The two sides of a seam may have separate vertices, so normals are summed by position.
	normals := map[geom.Vec]geom.Vec{}
	for record := range slices.Chunk(m.triangles, triangleSize) {
		var t model.Triangle
		facesFront := binfile.Int32(record, 0) != 0
		for k := range t.Vertices {
			// The file lists the vertices clockwise.
			v := binfile.Int32(record, 12-4*k)
			if v < 0 || v >= len(packed)/vertexSize {
				return pose, model.ErrBadIndex
			}
			for axis := range 3 {
				t.Vertices[k][axis] = m.scale[axis]*float64(packed[v*vertexSize+axis]) + m.origin[axis]
			}
			t.UV[k] = m.uv(v, facesFront)
		}
		normal := geom.Winding(t.Vertices[:]).Normal()
		for _, vertex := range t.Vertices {
			normals[vertex] = normals[vertex].Add(normal)
		}
		pose.Triangles = append(pose.Triangles, t)
	}
	for i := range pose.Triangles {
		for k, vertex := range pose.Triangles[i].Vertices {
			pose.Triangles[i].Normals[k] = geom.Unit(normals[vertex])
		}
	}
	return pose, nil
}

// uv returns a vertex's position on the skin. On the seam, a back-facing triangle uses the skin's right half.
func (m *mesh) uv(vertex int, facesFront bool) [2]float64 {
	record := m.texCoords[vertex*texCoordSize:]
	onSeam := binfile.Int32(record, 0) != 0
	s, t := binfile.Int32(record, 4), binfile.Int32(record, 8)
	if onSeam && !facesFront {
		s += m.skinSize.X / 2
	}
	return [2]float64{(float64(s) + 0.5) / float64(m.skinSize.X), (float64(t) + 0.5) / float64(m.skinSize.Y)}
}
