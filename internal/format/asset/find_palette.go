package asset

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// The files that hold the palettes of Quake and of Quake 2.
const (
	quakePalette  = "gfx/palette.lmp"
	quake2Palette = "pics/colormap.pcx"
)

// palette returns the palette for a texture that has no palette of its own, given the name of the game's palette file.
// If no palette is found, it warns once and returns the approximate palette.
func (l *Library) palette(name string) *texture.Palette {
	if palette := l.exactPalette(name); palette != nil {
		return palette
	}
	const message = "found no %s, so the colours are only approximate; --palette or --game tells where it is"
	l.report(diag.Errorf(l.m.Pos(0), message, path.Base(name)))
	return texture.ApproximatePalette()
}

// exactPalette returns the user's palette, or the named palette file, or Quake's palette, or nil.
func (l *Library) exactPalette(name string) *texture.Palette {
	if l.cache.palette != nil {
		return l.cache.palette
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

// findPalette looks for a palette in the named WADs, near the map and those WADs, and then in the indexed folders. It
// returns nil if there is no such palette.
func (l *Library) findPalette(name string) *texture.Palette {
	read := func(file vfs.File) *texture.Palette {
		palette, err := texture.ReadPalette(file)
		if err != nil {
			l.report(file.WrapError(err))
		}
		return palette
	}
	dirs := slices.Clone(l.roots)
	for _, wad := range slices.Concat(l.userWADs(), l.mapWADs()) {
		if name == quakePalette && wad.Palette != nil {
			return wad.Palette
		}
		dirs = append(dirs, filepath.Dir(wad.File.Name))
	}
	for _, dir := range dirs {
		for _, names := range [][]string{{path.Base(name)}, strings.Split(name, "/")} {
			if diskPath := l.resolver.Resolve(dir, names...); vfs.IsFile(diskPath) {
				if palette := read(vfs.DiskFile(diskPath)); palette != nil {
					return palette
				}
			}
		}
	}
	for index := range l.indexes(l.folders) {
		for _, candidate := range []string{name, path.Base(name)} {
			if file, ok := index.Files[candidate]; ok {
				if palette := read(file); palette != nil {
					return palette
				}
			}
		}
	}
	return nil
}
