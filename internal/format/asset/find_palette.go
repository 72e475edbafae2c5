package asset

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/texture"
)

// The files that hold the palettes of Quake and of Quake 2.
const (
	quakePalette  = "gfx/palette.lmp"
	quake2Palette = "pics/colormap.pcx"
)

// findPalette looks for one of those files near the map and its WADs, and in the game. It may return nil.
func (l *Library) findPalette(name string) *texture.Palette {
	try := func(f file) *texture.Palette {
		palette, err := readPalette(f)
		if err != nil {
			l.report(f.fault(err))
		}
		return palette
	}
	dirs := slices.Clone(l.roots)
	for _, w := range slices.Concat(l.given(), l.named()) {
		if name == quakePalette && w.palette != nil {
			return w.palette
		}
		dirs = append(dirs, filepath.Dir(w.name))
	}
	for _, dir := range dirs {
		for _, at := range []string{l.locate(dir, path.Base(name)), l.locate(dir, strings.Split(name, "/")...)} {
			if isFile(at) {
				if palette := try(onDisk(at)); palette != nil {
					return palette
				}
			}
		}
	}
	for f := range l.folders(l.places) {
		for _, at := range []string{name, path.Base(name)} {
			if found, ok := f.files[at]; ok {
				if palette := try(found); palette != nil {
					return palette
				}
			}
		}
	}
	return nil
}

// palette returns the colours for a texture that has none of its own, given
// the file in which its game keeps them. If there are none, that is said once.
func (l *Library) palette(name string) *texture.Palette {
	if palette := l.truePalette(name); palette != nil {
		return palette
	}
	const message = "found no %s, so the colours are only approximate; --palette or --game tells where it is"
	l.report(diag.Errorf(l.m.Pos(0), message, path.Base(name)))
	return texture.ApproximatePalette()
}

// truePalette is nil where [Library.palette] would approximate.
func (l *Library) truePalette(name string) *texture.Palette {
	if l.shelf.palette != nil {
		return l.shelf.palette
	}
	palette, known := l.palettes[name]
	if !known {
		palette = l.findPalette(name)
		if palette == nil && name != quakePalette {
			palette = l.findPalette(quakePalette)
		}
		l.palettes[name] = palette
	}
	return palette
}

// readPalette reads Quake's palette.lmp, or the end of a PCX picture such as Quake 2's colormap.pcx.
func readPalette(f file) (*texture.Palette, error) {
	const pcxMark, pcxHeaderSize, pcxPaletteMark = 10, 128, 12
	data, err := f.bytes()
	switch start := len(data) - texture.PaletteSize; {
	case err != nil:
		return nil, err
	case start == 0, start > pcxHeaderSize && data[0] == pcxMark && data[start-1] == pcxPaletteMark:
		return texture.NewPalette(data[start:]), nil
	}
	return nil, errors.New("is not a palette: that is a file of 768 bytes, or a PCX picture of 256 colours")
}
