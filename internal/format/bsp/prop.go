package bsp

import (
	"errors"
	"fmt"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/model"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// This file reads a compiled level that is some entity's model, such as a box of ammunition.

// Box returns the box that the engine gives a compiled level as a model.
func Box(data []byte) (geom.Box, error) {
	f, err := Read(data)
	if err != nil {
		return geom.Box{}, err
	}
	box := f.models[0].Box
	if !model.InRange(box.Min) || !model.InRange(box.Max) {
		return geom.Box{}, model.ErrOutOfRange
	}
	return box, nil
}

// propDecoder holds a model that is being built from a level's faces.
type propDecoder struct {
	level   *level.Compiled
	palette *texture.Palette
	model   model.Model
	skins   map[*level.CompiledTexture]int // the index of each texture in the model's skins
	pixels  int                            // the total size of the skins
}

// Decode returns the world of a compiled level as a model with one pose.
func Decode(data []byte, palette *texture.Palette) (*model.Model, error) {
	f, err := Read(data)
	if err != nil {
		return nil, err
	}
	d := propDecoder{level: f.Level(nil), palette: palette, skins: map[*level.CompiledTexture]int{}}
	d.model.Poses = make([]model.Pose, 1)
	world := &d.level.Models[0]
	if world.CornerCount-2*world.FaceCount > model.MaxTriangles {
		return nil, model.ErrTooManyTriangles
	}
	for _, face := range world.Faces() {
		if err := d.addFace(&face); err != nil {
			return nil, err
		}
	}
	return &d.model, nil
}

// addFace adds a face to the model as a fan of triangles.
func (d *propDecoder) addFace(face *level.ModelFace) error {
	skin, err := d.skinOf(face.Image)
	if err != nil {
		return err
	}
	pose := &d.model.Poses[0]
	normal := face.Plane.Normal
	projection := face.Projection(geom.Vec{})
	for i := 2; i < len(face.Winding); i++ {
		t := model.Triangle{
			Vertices: [3]geom.Vec{face.Winding[0], face.Winding[i-1], face.Winding[i]},
			Normals:  [3]geom.Vec{normal, normal, normal},
			Skin:     skin,
		}
		for k, vertex := range t.Vertices {
			if !model.InRange(vertex) {
				return model.ErrOutOfRange
			}
			texel := projection.UV(vertex)
			t.UV[k] = [2]float64{texel[0] / float64(face.Image.Width), texel[1] / float64(face.Image.Height)}
		}
		pose.Triangles = append(pose.Triangles, t)
	}
	return nil
}

// skinOf returns the index among the model's skins of one of the level's textures, which it decodes on first use.
func (d *propDecoder) skinOf(image *level.CompiledTexture) (int, error) {
	if skin, known := d.skins[image]; known {
		return skin, nil
	}
	if image.Data == nil {
		return 0, errors.New("lacks one of its textures")
	}
	d.pixels += image.Width * image.Height
	if d.pixels > texture.MaxPixels {
		return 0, fmt.Errorf("has more than the limit of %d pixels in its textures", texture.MaxPixels)
	}
	header, err := texture.ReadMipTexture(vfs.MemoryFile(image.Data))
	palette := d.palette
	if err == nil && d.level.HasOwnPalettes {
		palette, err = header.ReadPalette()
	}
	if err != nil {
		return 0, err
	}
	rules := texture.IndexRules{Masked: texture.IsMasked(image.Name), Fullbrights: !d.level.HasOwnPalettes}
	picture, err := header.Decode(palette, rules)
	if err != nil {
		return 0, err
	}
	d.skins[image] = len(d.model.Skins)
	d.model.Skins = append(d.model.Skins, picture)
	return d.skins[image], nil
}
