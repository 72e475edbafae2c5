// Package bsp reads compiled levels: BSP 29, BSP2, 2PSB and Half-Life's 30. The bytes of a file go in, and a
// [level.Compiled] and the text of its entities come out. Quake's boxes of health and ammunition are such levels too,
// and come out as a [model.Model].
//
// [Read] checks every count and index against its lump, and every tree for loops, so nothing that it returns can lead
// out of range. It allocates only in proportion to the file. Faces are built when they are first asked for, and slice
// the file's bytes. An error's text completes a sentence that starts with the file's name.
package bsp

import (
	"bytes"
	"fmt"
	"hash/crc32"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/binfile"
	"mappipe/internal/level"
	"mappipe/internal/level/hull"
)

// File is a compiled level that has been checked.
type File struct {
	*layout
	lumps [lumpCount][]byte
	// extras holds the BSPX lumps by their names.
	extras map[string][]byte

	planes           []geom.Plane
	nodes, clipnodes []hull.Node
	textures         []level.CompiledTexture
	models           []level.Model // without their faces
}

// Read checks a compiled level. The result keeps the data.
func Read(data []byte) (*File, error) {
	f := &File{}
	if err := f.readHeader(data); err != nil {
		return nil, err
	}
	for _, read := range []func() error{f.readPlanes, f.readTextures, f.readTrees, f.checkFaces, f.readModels} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// Game returns the game whose format the level has.
func (f *File) Game() level.Game { return f.game }

// Entities returns the text of the level's entities.
func (f *File) Entities() string {
	text, _, _ := bytes.Cut(f.lumps[lumpEntities], []byte{0})
	return string(text)
}

// EntitiesTag returns the four digits by which QuakeSpasm tells one release's entities from another's, as in
// "e1m1@c49d.ent". They are the lump's CRC-16/CCITT, without its last byte.
func (f *File) EntitiesTag() string {
	const polynomial = 0x1021
	lump := f.lumps[lumpEntities]
	var table [256]uint16
	for i := range table {
		table[i] = uint16(i) << 8
		for range 8 {
			table[i] = table[i]<<1 ^ table[i]>>15*polynomial
		}
	}
	sum := uint16(0xffff)
	for _, b := range lump[:max(len(lump)-1, 0)] {
		sum = sum<<8 ^ table[byte(sum>>8)^b]
	}
	return fmt.Sprintf("%04x", sum)
}

// Level returns the level. Lit is nil, or a .lit file that has passed [File.CheckLit].
func (f *File) Level(lit []byte) *level.Compiled {
	light := f.lightOf(lit)
	sum := crc32.Update(crc32.ChecksumIEEE(f.lumps[lumpPlanes]), crc32.IEEETable, f.lumps[lumpModels])
	c := &level.Compiled{
		Checksum:       fmt.Sprintf("%08x", sum),
		Version:        f.version,
		Models:         f.modelsWithFaces(light),
		Textures:       f.textures,
		HasOwnPalettes: f.isHalfLife,
		HasLight:       len(light.samples) > 0,
		HasFineLight:   len(light.samples) > 0 && len(f.extras) > 0 && !f.hasPlainLight(),
		HasVisibility:  len(f.lumps[lumpVisibility]) > 0,
		HasClipnodes:   len(f.clipnodes) > 0,
	}
	c.Counts = level.Counts{
		Vertices:      f.count(lumpVertices),
		Nodes:         f.count(lumpNodes),
		Faces:         f.count(lumpFaces),
		Clipnodes:     f.count(lumpClipnodes),
		Leaves:        f.count(lumpLeaves),
		Marks:         f.count(lumpMarks),
		Edges:         f.count(lumpEdges),
		VisibleLeaves: binfile.Int32(f.record(lumpModels, 0), f.sizes[lumpModels]-12),
	}
	return c
}
