package asset

import (
	"errors"
	"image"
	"io"

	"mappipe/internal/format/texture"
)

// wad is the directory of a WAD2 or WAD3 file.
type wad struct {
	file
	textures map[string]lump  // by folded name
	palette  *texture.Palette // nil unless it has one
}

// lump is a texture in a WAD.
type lump struct {
	file
	wad *wad
	// hasPalette tells that it is Half-Life's kind, with its own colours.
	hasPalette   bool
	isCompressed bool
}

// The types of a WAD's entries.
const (
	lumpPalette     = 0x40
	lumpWAD3Texture = 0x43
	lumpTexture     = 0x44
)

func readWAD(f file) (*wad, error) {
	const headerSize, entrySize = 12, 32
	content, err := f.open()
	if err != nil {
		return nil, err
	}
	header, err := read(content, 0, headerSize)
	if err != nil || string(header[:4]) != "WAD2" && string(header[:4]) != "WAD3" {
		return nil, errors.New("is not a WAD2 or WAD3 file")
	}
	entries, err := readDirectory(content, uint32At(header, 8), uint32At(header, 4), entrySize)
	if err != nil {
		return nil, err
	}
	w := &wad{file: f, textures: map[string]lump{}}
	isWAD3 := header[3] == '3'
	for _, entry := range entries {
		offset, kind, name := uint32At(entry, 0), entry[12], cString(entry[16:])
		switch {
		case kind == lumpTexture, kind == lumpWAD3Texture && isWAD3:
			// Some tools state too small a size, which the compilers overlook.
			w.textures[fold(name)] = lump{f.member(name, content, offset, content.Size()-offset), w, kind == lumpWAD3Texture, entry[13] != 0}
		case kind == lumpPalette && uint32At(entry, 4) == texture.PaletteSize:
			if data, err := read(content, offset, texture.PaletteSize); err == nil {
				w.palette = texture.NewPalette(data)
			}
		}
	}
	return w, nil
}

// mipmaps is the header of an image that is stored as palette indices, in four sizes.
type mipmaps struct {
	content       *io.SectionReader
	width, height int
	// fields are what follows the name: the size, the four offsets, and whatever else the format has.
	fields []byte
}

// The sizes of the name, and of the fields after it, in the two formats that have such a header.
const (
	lumpName, lumpFields = 16, 24
	walName, walFields   = 32, 68
)

func readMipmaps(f file, nameSize, fieldsSize int64) (m mipmaps, err error) {
	m.content, err = f.open()
	if err != nil {
		return m, err
	}
	m.fields, err = read(m.content, nameSize, fieldsSize)
	if err != nil {
		return m, err
	}
	width := uint32At(m.fields, 0)
	height := uint32At(m.fields, 4)
	if err := checkSize(width, height); err != nil {
		return m, err
	}
	m.width = int(width)
	m.height = int(height)
	if m.offset(0) < nameSize+fieldsSize {
		return m, errors.New("has no pixels")
	}
	if !holds(m.content, m.offset(0), width*height) {
		return m, errCutShort
	}
	return m, nil
}

func (m mipmaps) offset(level int) int64 { return uint32At(m.fields, 8+4*level) }

// largest returns the image at its full size.
func (m mipmaps) largest(palette *texture.Palette) (*image.Paletted, error) {
	indices, err := read(m.content, m.offset(0), int64(m.width*m.height))
	return &image.Paletted{Pix: indices, Stride: m.width, Rect: image.Rect(0, 0, m.width, m.height), Palette: palette.Colours()}, err
}

// ownPalette returns the palette that follows the smallest image in a WAD3, after a count.
func (m mipmaps) ownPalette() (*texture.Palette, error) {
	data, err := read(m.content, m.offset(3)+int64(m.width/8*(m.height/8))+2, texture.PaletteSize)
	if err != nil {
		return nil, err
	}
	return texture.NewPalette(data), nil
}

// bits returns the contents and the surface flags of a WAL file, which follow the name of its next frame.
func (m mipmaps) bits() []float64 {
	const flagsAt = lumpFields + walName
	return []float64{float64(uint32At(m.fields, flagsAt+4)), float64(uint32At(m.fields, flagsAt))}
}
