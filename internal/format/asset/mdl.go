package asset

import (
	"errors"
	"image"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/model"
	"mappipe/internal/format/texture"
)

// mdl is the parts of one of Quake's model files that all its poses share.
type mdl struct {
	scale, shift  geom.Vec
	width, height int
	texels        []byte // for each vertex: on the seam, s, t
	triangles     []byte // for each: faces the front, three vertices
}

// The sizes of the parts of an MDL file.
const mdlHeader, mdlTexel, mdlTriangle, mdlVertex, mdlPoseHeader = 84, 12, 16, 4, 24

func readMDL(data []byte, skin, frame int, palette *texture.Palette) (*model.Model, error) {
	const version, spinFlag = 6, 8
	c := cursor{data: data}
	header := c.take(1, mdlHeader)
	if header == nil || string(header[:4]) != "IDPO" || int32At(header, 4) != version {
		return nil, errors.New("is not one of Quake's MDL files")
	}
	m := mdl{scale: vectorAt(header, 8), shift: vectorAt(header, 20), width: int32At(header, 52), height: int32At(header, 56)}
	skins := int32At(header, 48)
	vertices := int32At(header, 60)
	triangles := int32At(header, 64)
	frames := int32At(header, 68)
	switch err := checkSize(uint32At(header, 52), uint32At(header, 56)); {
	case err != nil:
		return nil, err
	case min(skins, vertices, triangles, frames) < 1:
		return nil, errors.New("is empty")
	case !isNear(m.shift) || !isNear(m.scale.Mul(255)):
		return nil, errFar
	}
	var pixels, poses, times []byte
	for i := 0; i < skins && !c.isShort; i++ {
		count := 1
		if c.whole() != 0 {
			count = c.whole()
			c.take(count, 4)
		}
		if pictures := c.take(count, m.width*m.height); i == 0 || i == skin {
			pixels = pictures
		}
	}
	m.texels, m.triangles = c.take(vertices, mdlTexel), c.take(triangles, mdlTriangle)
	poseSize := mdlPoseHeader + vertices*mdlVertex
	for i := 0; i < frames && i <= frame && !c.isShort; i++ {
		count, ends := 1, []byte(nil)
		if c.whole() != 0 {
			count = c.whole()
			c.take(2, mdlVertex)
			ends = c.take(count, 4)
		}
		if group := c.take(count, poseSize); i == 0 || i == frame {
			poses = group
			times = ends
		}
	}
	if c.isShort || len(pixels) == 0 || len(poses) == 0 {
		return nil, errCutShort
	}
	if len(poses)/poseSize*triangles > maxTriangles {
		return nil, errTooManyTriangles
	}
	indexed := &image.Paletted{Pix: pixels[:m.width*m.height], Stride: m.width, Rect: image.Rect(0, 0, m.width, m.height), Palette: palette.Colours()}
	result := &model.Model{Skins: []*texture.Picture{texture.FromIndices(indexed, false, true)}, Rotates: int32At(header, 76)&spinFlag != 0}
	for packed := range slices.Chunk(poses, poseSize) {
		pose, err := m.pose(packed[mdlPoseHeader:])
		if err != nil {
			return nil, err
		}
		if times != nil {
			pose.EndTime = floatAt(times, 4*len(result.Poses))
			if !isFinite(pose.EndTime) {
				return nil, errNoNumber
			}
		}
		result.Poses = append(result.Poses, pose)
	}
	return result, nil
}

func (m *mdl) pose(packed []byte) (pose model.Pose, err error) {
	// The two sides of a seam may have vertices of their own, so normals go by place.
	normals := map[geom.Vec]geom.Vec{}
	for record := range slices.Chunk(m.triangles, mdlTriangle) {
		var t model.Triangle
		for k := range t.Vertices {
			// The file has them clockwise.
			v := int32At(record, 12-4*k)
			if v < 0 || v >= len(packed)/mdlVertex {
				return pose, errTangled
			}
			for axis := range 3 {
				t.Vertices[k][axis] = m.scale[axis]*float64(packed[v*mdlVertex+axis]) + m.shift[axis]
			}
			texel := m.texels[v*mdlTexel:]
			s := int32At(texel, 4)
			if int32At(texel, 0) != 0 && int32At(record, 0) == 0 {
				s += m.width / 2
			}
			t.UV[k] = [2]float64{(float64(s) + 0.5) / float64(m.width), (float64(int32At(texel, 8)) + 0.5) / float64(m.height)}
		}
		normal := geom.Winding(t.Vertices[:]).Normal()
		for _, corner := range t.Vertices {
			normals[corner] = normals[corner].Add(normal)
		}
		pose.Triangles = append(pose.Triangles, t)
	}
	for i := range pose.Triangles {
		for k, corner := range pose.Triangles[i].Vertices {
			pose.Triangles[i].Normals[k] = geom.Unit(normals[corner])
		}
	}
	return pose, nil
}
