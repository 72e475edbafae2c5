package asset

import (
	"cmp"
	"image"
	"path"
	"strings"

	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// Texture is a texture that has been found, but whose pixels have not been decoded.
type Texture struct {
	// Width and Height are the size in texels that a face's texture coordinates assume. An image that replaces a WAD
	// texture or a WAL may have more pixels.
	Width, Height int
	// WALFlags holds a WAL's contents and surface flags, in the order of a face's extra numbers. It is nil otherwise.
	WALFlags []float64
	// ShowsAlpha tells that the image's alpha is meant as transparency, as a PNG's is. Otherwise a shader decides.
	ShowsAlpha bool

	name    string // the folded name that was asked for
	library *Library
	file    vfs.File
	glows   []vfs.File
	decode  func() (*texture.Picture, error)
}

// Picture decodes the texture; the result is not cached. If the file is broken, that is reported and the next file
// for the name is tried, though the size in texels stays the same. If all the files are broken the result is nil.
func (t *Texture) Picture() *texture.Picture {
	l := t.library
	for {
		if !l.broken[t.file.Name] {
			picture, err := t.decode()
			if err == nil {
				return picture
			}
			l.broken[t.file.Name] = true
			l.report(t.file.WrapError(err))
		}
		next := l.findUncached(t.name)
		if next == nil {
			return nil
		}
		t.ShowsAlpha = next.ShowsAlpha
		t.file = next.file
		t.glows = next.glows
		t.decode = next.decode
	}
}

// Stamp returns a text that changes when any of the texture's files changes.
func (t *Texture) Stamp() (stamp string) {
	for _, file := range append([]vfs.File{t.file}, t.glows...) {
		stamp += file.Name + " " + vfs.Stamp(file.DiskPath)
	}
	return stamp
}

// openLump reads the header of a texture in a WAD.
func (l *Library) openLump(wad *texture.WAD, lump texture.Lump, name string) (*Texture, error) {
	header, err := lump.ReadHeader()
	if err != nil {
		return nil, err
	}
	decode := func() (*texture.Picture, error) {
		palette := cmp.Or(l.cache.palette, wad.Palette)
		if lump.HasPalette {
			own, err := header.ReadPalette()
			if err != nil {
				return nil, err
			}
			palette = own
		} else if palette == nil {
			palette = l.palette(quakePalette)
		}
		return header.Decode(palette, texture.IndexRules{
			Masked:      texture.IsMasked(name),
			Fullbrights: !lump.HasPalette && !l.m.Profile().LacksFullbrights,
		})
	}
	return &Texture{Width: header.Width, Height: header.Height, library: l, file: lump.File, decode: decode}, nil
}

// openWAL reads the header of a WAL file.
func (l *Library) openWAL(file vfs.File, name string) (*Texture, error) {
	header, err := texture.ReadWAL(file)
	if err != nil {
		return nil, err
	}
	t := &Texture{Width: header.Width, Height: header.Height, WALFlags: header.WALFlags, library: l, file: file}
	t.decode = func() (*texture.Picture, error) {
		return header.Decode(l.palette(quake2Palette), texture.IndexRules{Masked: texture.IsMasked(name)})
	}
	return t, nil
}

// openImage reads the header of an image file in an indexed folder.
func (l *Library) openImage(index *folderIndex, imagePath, name string) (*Texture, error) {
	file := index.Files[imagePath]
	if path.Ext(imagePath) == ".wal" {
		return l.openWAL(file, name)
	}
	header, err := texture.ReadImage(file)
	if err != nil {
		return nil, err
	}
	stem := texture.TrimExtension(imagePath)
	t := &Texture{
		Width:      header.Width,
		Height:     header.Height,
		ShowsAlpha: header.ShowsAlpha,
		library:    l,
		file:       file,
		glows:      index.glowsFor(stem),
	}
	t.decode = func() (*texture.Picture, error) {
		picture, err := decodeImage(t.file)
		if err != nil {
			return nil, err
		}
		if texture.IsMasked(name) {
			picture.ClearKeyColour()
		}
		picture.Glow = l.glowOf(t.glows, stem, picture.Image)
		return picture, nil
	}
	return t, nil
}

// decodeImage reads and decodes an image file. The file is read again, so that a [Texture] need not keep its bytes.
func decodeImage(file vfs.File) (*texture.Picture, error) {
	header, err := texture.ReadImage(file)
	if err != nil {
		return nil, err
	}
	return header.Decode()
}

// glowOf returns the glow for an image file, or nil. That is the first glow image that can be decoded, or otherwise
// the image's own fullbright colours if the file's name says that it has them.
func (l *Library) glowOf(glows []vfs.File, stem string, picture image.Image) image.Image {
	for _, file := range glows {
		glow, err := decodeImage(file)
		if err == nil {
			return glow.Image
		}
		l.report(file.WrapError(err))
	}
	if !strings.HasSuffix(stem, fullbrightSuffix) {
		return nil
	}
	// The palette only classifies the colours here, so the approximate palette needs no warning.
	return texture.Fullbrights(picture, cmp.Or(l.exactPalette(quakePalette), texture.ApproximatePalette()))
}
