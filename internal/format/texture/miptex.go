package texture

import (
	"errors"
	"image"
	"io"

	"mappipe/internal/format/binfile"
	"mappipe/internal/format/vfs"
)

// MipTexture is the header of a texture that is stored as palette indices in four mip levels: a texture in a WAD or
// a BSP file, or a WAL file.
type MipTexture struct {
	Width, Height int
	// WALFlags holds a WAL's contents and surface flags, in the order of a face's extra numbers. It is nil otherwise.
	WALFlags []float64

	content *io.SectionReader
	// fields is the header after the name: the width, the height, the four offsets, and a WAL's further fields.
	fields []byte
}

// The sizes in bytes of the name, and of the fields after the name, in the two kinds of header.
const (
	mipNameSize, mipFieldsSize = 16, 24
	walNameSize, walFieldsSize = 32, 68
)

// ReadMipTexture reads the header of a texture in the format that WAD and BSP files use.
func ReadMipTexture(f vfs.File) (*MipTexture, error) {
	return readMipHeader(f, mipNameSize, mipFieldsSize)
}

// ReadWAL reads the header of a Quake 2 WAL file.
func ReadWAL(f vfs.File) (*MipTexture, error) {
	// The surface flags, and then the contents, follow the name of the animation's next frame.
	const flagsOffset = mipFieldsSize + walNameSize
	m, err := readMipHeader(f, walNameSize, walFieldsSize)
	if err != nil {
		return nil, err
	}
	contents := binfile.Uint32(m.fields, flagsOffset+4)
	surface := binfile.Uint32(m.fields, flagsOffset)
	m.WALFlags = []float64{float64(contents), float64(surface)}
	return m, nil
}

func readMipHeader(f vfs.File, nameSize, fieldsSize int64) (*MipTexture, error) {
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	fields, err := binfile.Read(content, nameSize, fieldsSize)
	if err != nil {
		return nil, err
	}
	width := binfile.Uint32(fields, 0)
	height := binfile.Uint32(fields, 4)
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	m := &MipTexture{Width: int(width), Height: int(height), content: content, fields: fields}
	if m.offset(0) < nameSize+fieldsSize {
		return nil, errors.New("has no pixels")
	}
	if !binfile.InBounds(content, m.offset(0), width*height) {
		return nil, binfile.ErrTruncated
	}
	return m, nil
}

// offset returns where the pixels of a mip level start.
func (m *MipTexture) offset(level int) int64 { return binfile.Uint32(m.fields, 8+4*level) }

// Decode reads the largest mip level.
func (m *MipTexture) Decode(palette *Palette, rules IndexRules) (*Picture, error) {
	indices, err := binfile.Read(m.content, m.offset(0), int64(m.Width*m.Height))
	if err != nil {
		return nil, err
	}
	return FromIndices(indices, image.Pt(m.Width, m.Height), palette, rules), nil
}

// ReadPalette reads the palette of a WAD3 texture, which follows the smallest mip level and a 16-bit count.
func (m *MipTexture) ReadPalette() (*Palette, error) {
	data, err := binfile.Read(m.content, m.offset(3)+int64(m.Width/8*(m.Height/8))+2, paletteSize)
	if err != nil {
		return nil, err
	}
	return newPalette(data), nil
}
