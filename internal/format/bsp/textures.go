package bsp

import (
	"fmt"
	"math"

	"mappipe/internal/format/binfile"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
)

// This file reads the textures, and the texinfo that lays them on the faces.

// maxTextures is the most textures in a level.
const maxTextures = 1 << 16

// lostTexture stands for a texture of which the level has nothing.
var lostTexture = level.CompiledTexture{
	Name: level.LostTexture, Width: level.GuessedImageSize, Height: level.GuessedImageSize, IsLost: true,
}

func (f *File) readTextures() error {
	lump := f.lumps[lumpTextures]
	c := binfile.Cursor{Data: lump}
	count := c.Int32()
	offsets := c.Take(count, 4)
	switch {
	case len(lump) > 0 && c.Truncated:
		return broken("it claims %d textures, which its lump of %d bytes cannot hold", count, len(lump))
	case count > maxTextures:
		return fmt.Errorf("has more than the limit of %d textures", maxTextures)
	}
	f.textures = make([]level.CompiledTexture, count)
	for i := range f.textures {
		read, err := readTexture(lump, binfile.Int32(offsets, 4*i))
		if err != nil {
			return broken("texture %d %v", i, err)
		}
		f.textures[i] = read
	}
	for i := range f.count(lumpTexInfos) {
		if number := textureNumber(f.record(lumpTexInfos, i)); count > 0 && !isRange(number, 1, count) {
			return broken("texinfo %d refers to texture %d, and there are %d", i, number, count)
		}
	}
	return nil
}

func readTexture(lump []byte, offset int) (level.CompiledTexture, error) {
	const nameSize, headerSize = 16, 40
	if offset == -1 {
		return lostTexture, nil
	}
	if !isRange(offset, headerSize, len(lump)) {
		return lostTexture, fmt.Errorf("is at byte %d of a lump of %d", offset, len(lump))
	}
	data := lump[offset:]
	read := level.CompiledTexture{Name: binfile.CString(data[:nameSize])}
	width, height := binfile.Uint32(data, nameSize), binfile.Uint32(data, nameSize+4)
	if width == 0 || height == 0 {
		// Some compilers keep the name of a texture that they lack.
		read.Width = level.GuessedImageSize
		read.Height = level.GuessedImageSize
		return read, nil
	}
	if err := texture.CheckSize(width, height); err != nil {
		return lostTexture, err
	}
	read.Width = int(width)
	read.Height = int(height)
	if pixels := binfile.Uint32(data, nameSize+8); pixels != 0 && pixels+width*height <= int64(len(data)) {
		read.Data = data
	}
	return read, nil
}

func textureNumber(texInfo []byte) int { return binfile.Int32(texInfo, 32) }

// alignment is a record of the texinfo lump.
type alignment struct {
	level.Face
	image *level.CompiledTexture
	// isSpecial tells that the faces have no lightmap.
	isSpecial bool
}

func (f *File) alignments() []alignment {
	const specialFlag = 1
	all := make([]alignment, f.count(lumpTexInfos))
	for i := range all {
		record := f.record(lumpTexInfos, i)
		a := &all[i]
		a.image = &lostTexture
		if len(f.textures) > 0 {
			a.image = &f.textures[textureNumber(record)]
		}
		a.isSpecial = binfile.Int32(record, 36)&specialFlag != 0
		projection := readProjection(record)
		a.Face = level.Face{
			Syntax:  level.Valve,
			Texture: a.image.Name,
			Axes:    projection.Axes,
			Offset:  projection.Offset,
			Scale:   [2]float64{1, 1},
		}
	}
	return all
}

// readProjection decodes two rows of an axis and an offset. A row that is out of range is left zero: compilers write
// such rows for faces whose texture has no size.
func readProjection(data []byte) (p level.Projection) {
	for k := range p.Axes {
		axis, offset := binfile.Vector(data, 16*k), binfile.Float32(data, 16*k+12)
		if isInRange(axis) && math.Abs(offset) <= math.MaxInt32 {
			p.Axes[k] = axis
			p.Offset[k] = offset
		}
	}
	return p
}
