package asset

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// This file reads the textures in a compiled level as a WAD.

// maxSharedPixels is how many more pixels a level's textures may have than its lump has bytes. Only textures that share
// their pixels have more, and thousands of those would take hours to decode.
const maxSharedPixels = texture.MaxPixels

// wadOf returns the textures whose pixels are in a compiled level. Of several with one name, the first counts.
func (l *Library) wadOf(c *level.Compiled) *texture.WAD {
	wad := &texture.WAD{
		File:     vfs.File{Name: c.File, DiskPath: vfs.DiskPathOf(c.File)},
		Textures: map[string]texture.Lump{},
	}
	lumpSize := 0
	for _, t := range c.Textures {
		lumpSize = max(lumpSize, len(t.Data))
	}
	pixels := 0
	for _, t := range c.Textures {
		name := l.fold(t.Name)
		if _, isKnown := wad.Textures[name]; isKnown || t.Data == nil {
			continue
		}
		pixels += t.Width * t.Height
		if pixels > lumpSize+maxSharedPixels {
			const format = "its textures share more than the limit of %d pixels, so those from %s on are not read"
			l.report(diag.Errorf(diag.Pos{File: c.File}, format, maxSharedPixels, diag.Quote(t.Name)))
			break
		}
		file := vfs.MemoryFile(t.Data)
		file.Name = c.File + "(" + t.Name + ")"
		file.DiskPath = wad.File.DiskPath
		wad.Textures[name] = texture.Lump{File: file, HasPalette: c.HasOwnPalettes}
	}
	return wad
}

// readOwnWADs returns the textures in the library's own level, or nothing if that is not compiled.
func (l *Library) readOwnWADs() []*texture.WAD {
	if l.m.Compiled == nil {
		return nil
	}
	return []*texture.WAD{l.wadOf(l.m.Compiled)}
}

// listOwnTextures returns the entries of the textures in the library's own level, by their folded names. An entry that
// has pixels goes before one that has none.
func (l *Library) listOwnTextures() map[string]*level.CompiledTexture {
	entries := map[string]*level.CompiledTexture{}
	for i := 0; l.m.Compiled != nil && i < len(l.m.Compiled.Textures); i++ {
		t := &l.m.Compiled.Textures[i]
		name := l.fold(t.Name)
		if first := entries[name]; first == nil || first.Data == nil && t.Data != nil {
			entries[name] = t
		}
	}
	return entries
}

// appendLevel appends the textures of a compiled level to a list of WADs, or reports why they cannot be read. It
// reports whether the file is a compiled level.
func (l *Library) appendLevel(wads []*texture.WAD, file vfs.File) (_ []*texture.WAD, isLevel bool) {
	in, err := stream.OpenFile(file)
	if err != nil || in.Format != stream.BSP {
		return wads, false
	}
	m, err := in.OnlyMap()
	if err != nil {
		l.report(err)
		return wads, true
	}
	return append(wads, l.wadOf(m.Compiled)), true
}
