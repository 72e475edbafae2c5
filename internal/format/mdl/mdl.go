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

// file is an MDL file that has been read up to its frames.
type file struct {
	mesh
	frames                  *binfile.Cursor
	frameCount, vertexCount int
	rotates                 bool
	pixels                  []byte // of the wanted skin
}

// readToFrames reads all that comes before the frames. The cursor tells whether the file is cut short.
func readToFrames(data []byte, skin int) (*file, error) {
	const version, rotateFlag = 6, 8
	c := &binfile.Cursor{Data: data}
	header := c.Take(1, headerSize)
	if header == nil || string(header[:4]) != "IDPO" || binfile.Int32(header, 4) != version {
		return nil, errors.New("is not one of Quake's MDL files")
	}
	if err := texture.CheckSize(binfile.Uint32(header, 52), binfile.Uint32(header, 56)); err != nil {
		return nil, err
	}
	f := &file{
		mesh: mesh{
			scale:    binfile.Vector(header, 8),
			origin:   binfile.Vector(header, 20),
			skinSize: image.Pt(binfile.Int32(header, 52), binfile.Int32(header, 56)),
		},
		frames:      c,
		vertexCount: binfile.Int32(header, 60),
		frameCount:  binfile.Int32(header, 68),
		rotates:     binfile.Int32(header, 76)&rotateFlag != 0,
	}
	skinCount := binfile.Int32(header, 48)
	triangleCount := binfile.Int32(header, 64)
	switch {
	case min(skinCount, f.vertexCount, triangleCount, f.frameCount) < 1:
		return nil, errors.New("is empty")
	case !model.InRange(f.origin) || !model.InRange(f.scale.Mul(255)):
		return nil, model.ErrOutOfRange
	}
	f.pixels = readSkin(c, skin, skinCount, f.skinSize.X*f.skinSize.Y)
	f.texCoords = c.Take(f.vertexCount, texCoordSize)
	f.triangles = c.Take(triangleCount, triangleSize)
	return f, nil
}

func (f *file) poseSize() int { return poseHeaderSize + f.vertexCount*vertexSize }

// Box returns the box round all the poses of all the frames, which QuakeSpasm gives the model.
func Box(data []byte) (geom.Box, error) {
	f, err := readToFrames(data, 0)
	if err != nil {
		return geom.Box{}, err
	}
	low, high := [3]byte{255, 255, 255}, [3]byte{}
	for range f.frameCount {
		poses, _ := readFrame(f.frames, 0, 1, f.poseSize())
		if len(poses) == 0 {
			return geom.Box{}, binfile.ErrTruncated
		}
		for pose := range slices.Chunk(poses, f.poseSize()) {
			for vertex := range slices.Chunk(pose[poseHeaderSize:], vertexSize) {
				for axis := range low {
					low[axis] = min(low[axis], vertex[axis])
					high[axis] = max(high[axis], vertex[axis])
				}
			}
		}
	}
	return geom.BoxAround(f.unpack(low[:]), f.unpack(high[:])), nil
}

// unpack returns the place of a packed vertex.
func (m *mesh) unpack(vertex []byte) (place geom.Vec) {
	for axis := range place {
		place[axis] = m.scale[axis]*float64(vertex[axis]) + m.origin[axis]
	}
	return place
}

// Decode decodes a frame of an MDL file. As in the engine, the first skin or frame replaces a missing skin or frame.
func Decode(data []byte, skin, frame int, palette *texture.Palette) (*model.Model, error) {
	m, err := readToFrames(data, skin)
	if err != nil {
		return nil, err
	}
	poseSize := m.poseSize()
	poses, endTimes := readFrame(m.frames, frame, m.frameCount, poseSize)
	if m.frames.Truncated || len(m.pixels) == 0 || len(poses) == 0 {
		return nil, binfile.ErrTruncated
	}
	if len(poses)/poseSize*(len(m.triangles)/triangleSize) > model.MaxTriangles {
		return nil, model.ErrTooManyTriangles
	}

	pixels := m.pixels[:m.skinSize.X*m.skinSize.Y]
	picture := texture.FromIndices(pixels, m.skinSize, palette, texture.IndexRules{Fullbrights: true})
	result := &model.Model{Skins: []*texture.Picture{picture}, Rotates: m.rotates}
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
			t.Vertices[k] = m.unpack(packed[v*vertexSize:])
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
