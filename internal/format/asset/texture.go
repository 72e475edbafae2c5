package asset

import (
	"cmp"
	"errors"
	"image"
	"path"
	"strings"

	"mappipe/internal/format/texture"
	"mappipe/internal/level"
)

// Texture is an image that has been found, but not yet decoded.
type Texture struct {
	// Width and Height are the texels that a face's numbers count in. An image
	// that replaces a WAD's or a WAL may have more pixels.
	Width, Height int
	// WALFlags are a WAL's contents and surface flags, as a face's extras would give them.
	WALFlags []float64
	// ShowsAlpha tells that it is a PNG, in which alpha is meant to be seen. In a TGA that is up to a script.
	ShowsAlpha bool

	name    string // as it was asked for
	library *Library
	file    file
	glows   []file
	decode  func() (*texture.Picture, error)
}

// Picture decodes the texture, anew each time. A broken file is reported and gives way
// to the next of that name, though the size in texels stays. With none left the result is nil.
func (t *Texture) Picture() *texture.Picture {
	for l := t.library; ; {
		if !l.broken[t.file.name] {
			picture, err := t.decode()
			if err == nil {
				return picture
			}
			l.broken[t.file.name] = true
			l.report(t.file.fault(err))
		}
		next := l.find(t.name)
		if next == nil {
			return nil
		}
		t.ShowsAlpha = next.ShowsAlpha
		t.file = next.file
		t.glows = next.glows
		t.decode = next.decode
	}
}

// Stamp returns a text that changes when one of the texture's files does.
func (t *Texture) Stamp() (stamp string) {
	for _, f := range append([]file{t.file}, t.glows...) {
		stamp += f.name + " " + stampOf(f.disk)
	}
	return stamp
}

func (l *Library) fromLump(entry lump, name string) (*Texture, error) {
	if entry.isCompressed {
		return nil, errors.New("is compressed, which no Quake tool can read")
	}
	m, err := readMipmaps(entry.file, lumpName, lumpFields)
	if err != nil {
		return nil, err
	}
	decode := func() (*texture.Picture, error) {
		palette := cmp.Or(l.shelf.palette, entry.wad.palette)
		if entry.hasPalette {
			palette, err = m.ownPalette()
			if err != nil {
				return nil, err
			}
		} else if palette == nil {
			palette = l.palette(quakePalette)
		}
		indexed, err := m.largest(palette)
		return texture.FromIndices(indexed, texture.IsMasked(name), !entry.hasPalette && l.m.Game != level.Hexen2), err
	}
	return &Texture{Width: m.width, Height: m.height, library: l, file: entry.file, decode: decode}, nil
}

func (l *Library) fromFile(f *folder, at, name string) (*Texture, error) {
	t := &Texture{library: l, file: f.files[at]}
	if path.Ext(at) == ".wal" {
		m, err := readMipmaps(t.file, walName, walFields)
		if err != nil {
			return nil, err
		}
		t.Width, t.Height, t.WALFlags = m.width, m.height, m.bits()
		t.decode = func() (*texture.Picture, error) {
			indexed, err := m.largest(l.palette(quake2Palette))
			return texture.FromIndices(indexed, texture.IsMasked(name), false), err
		}
		return t, nil
	}
	header, err := readImage(t.file)
	if err != nil {
		return nil, err
	}
	t.Width = header.width
	t.Height = header.height
	t.ShowsAlpha = header.format == texture.PNG
	t.glows = f.glowsFor(withoutExtension(at))
	t.decode = func() (*texture.Picture, error) {
		picture, err := decodeFile(t.file)
		if err != nil {
			return nil, err
		}
		if texture.IsMasked(name) {
			picture.ClearKeyColour()
		}
		picture.Glow = l.glowOf(t.glows, withoutExtension(at), picture.Image)
		return picture, nil
	}
	return t, nil
}

// decodeFile reads the file again, so that textures that are only known hold no memory.
func decodeFile(f file) (*texture.Picture, error) {
	header, err := readImage(f)
	if err != nil {
		return nil, err
	}
	decoded, err := header.decode()
	if err != nil {
		return nil, err
	}
	return &texture.Picture{Image: decoded, Format: header.format, File: header.bare()}, nil
}

// glowsFor returns the second images that Quake's later engines look for beside one, the best first.
func (f *folder) glowsFor(stem string) (glows []file) {
	for _, suffix := range []string{"_glow", "_luma"} {
		for _, extension := range imageExtensions {
			if beside, ok := f.files[stem+suffix+extension]; ok {
				glows = append(glows, beside)
			}
		}
	}
	return glows
}

// glowOf returns what shines by itself in an image file: a second image, or else its fullbright colours.
func (l *Library) glowOf(glows []file, stem string, picture image.Image) image.Image {
	for _, beside := range glows {
		glow, err := decodeFile(beside)
		if err == nil {
			return glow.Image
		}
		l.report(beside.fault(err))
	}
	if !strings.HasSuffix(stem, fullbrightSuffix) {
		return nil
	}
	// The palette only sorts the colours here, for which the approximate one will do.
	return texture.Fullbrights(picture, cmp.Or(l.truePalette(quakePalette), texture.ApproximatePalette()))
}
