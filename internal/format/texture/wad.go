package texture

import (
	"errors"

	"mappipe/internal/format/binfile"
	"mappipe/internal/format/vfs"
)

// WAD is the directory of a WAD2 or WAD3 file.
type WAD struct {
	File     vfs.File
	Textures map[string]Lump // by folded name
	Palette  *Palette        // nil unless the WAD has a palette lump
}

// Lump is a texture in a WAD.
type Lump struct {
	File vfs.File
	// HasPalette is set for Half-Life's kind of texture, which has its own palette.
	HasPalette bool

	isCompressed bool
}

// The types of a WAD's entries.
const (
	lumpPalette     = 0x40
	lumpWAD3Texture = 0x43
	lumpTexture     = 0x44
)

// ReadWAD reads a WAD's directory and palette, but not its textures.
func ReadWAD(f vfs.File) (*WAD, error) {
	const headerSize, entrySize = 12, 32
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	header, err := binfile.Read(content, 0, headerSize)
	if err != nil || string(header[:4]) != "WAD2" && string(header[:4]) != "WAD3" {
		return nil, errors.New("is not a WAD2 or WAD3 file")
	}
	entries, err := binfile.ReadDirectory(content, binfile.Uint32(header, 8), binfile.Uint32(header, 4), entrySize)
	if err != nil {
		return nil, err
	}
	w := &WAD{File: f, Textures: map[string]Lump{}}
	isWAD3 := header[3] == '3'
	for _, entry := range entries {
		offset := binfile.Uint32(entry, 0)
		switch kind := entry[12]; {
		case kind == lumpTexture, kind == lumpWAD3Texture && isWAD3:
			name := binfile.CString(entry[16:])
			w.Textures[vfs.Fold(name)] = Lump{
				// Some tools state too small a size. The map compilers ignore it, so a lump runs to the WAD's end.
				File:         f.Member(name, content, offset, content.Size()-offset),
				HasPalette:   kind == lumpWAD3Texture,
				isCompressed: entry[13] != 0,
			}
		case kind == lumpPalette && binfile.Uint32(entry, 4) == paletteSize:
			if data, err := binfile.Read(content, offset, paletteSize); err == nil {
				w.Palette = newPalette(data)
			}
		}
	}
	return w, nil
}

// ReadHeader reads the header of the lump's texture.
func (l Lump) ReadHeader() (*MipTexture, error) {
	if l.isCompressed {
		return nil, errors.New("is compressed, which no Quake tool can read")
	}
	return ReadMipTexture(l.File)
}
