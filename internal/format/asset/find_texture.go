package asset

import (
	"cmp"
	"path"
	"slices"

	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// Find returns the texture with a name, or nil. It decodes only headers.
func (l *Library) Find(name string) *Texture {
	name = l.fold(name)
	t, known := l.textures[name]
	if !known {
		t = l.findUncached(name)
		l.textures[name] = t
	}
	return t
}

// fold returns a texture's name as it is looked up.
func (l *Library) fold(name string) string { return vfs.Fold(redecode(l.m, name)) }

// Size returns the size in texels that a face's texture coordinates assume, and whether the texture was found. A
// compiled level states the size even of a texture that is not found.
func (l *Library) Size(name string) (size [2]float64, found bool) {
	if t := l.Find(name); t != nil {
		return [2]float64{float64(t.Width), float64(t.Height)}, true
	}
	if own := l.ownTextures()[l.fold(name)]; own != nil {
		return [2]float64{float64(own.Width), float64(own.Height)}, false
	}
	return [2]float64{level.GuessedImageSize, level.GuessedImageSize}, false
}

// findUncached looks for a texture by its own name, and then by the images that its shader names. It skips the files
// that are known to be broken.
func (l *Library) findUncached(name string) *Texture {
	t := l.findByOwnName(name)
	if t == nil {
		definition, _ := l.Shader(name)
		images := slices.Clip(definition.Images)
		if suffix := l.m.Profile().DiffuseSuffix; suffix != "" {
			images = append(images, name+suffix)
		}
		for i := 0; t == nil && i < len(images); i++ {
			t = l.findImage(l.folders, images[i], texture.Extensions...)
		}
	}
	if t != nil {
		t.name = name
	}
	if own := l.ownTextures()[name]; t != nil && own != nil {
		t.Width = own.Width
		t.Height = own.Height
	}
	return t
}

// findByOwnName searches the user's texture folders, the compiled level itself, the user's WADs, the map's WADs, the
// remaining folders, and then the WADs that nobody has named.
func (l *Library) findByOwnName(name string) *Texture {
	userFolders := len(l.cache.Folders)
	t := l.findImage(l.folders[:userFolders], name, texture.Extensions...)
	original := l.findInWADs(l.ownWADs(), name)
	if original == nil {
		original = l.findInWADs(l.userWADs(), name)
	}
	if original == nil {
		original = l.findInWADs(l.mapWADs(), name)
	}
	if t == nil && original == nil {
		t = l.findImage(l.folders[userFolders:], name, texture.Extensions...)
		if t == nil {
			return l.findInWADs(l.otherWADs(), name)
		}
	}
	if original == nil && t.WALFlags == nil && !l.m.Profile().HasShaders {
		original = l.findImage(l.folders, name, ".wal")
	}
	if t != nil && original != nil {
		// A replacement image changes only the pixels.
		t.Width = original.Width
		t.Height = original.Height
		t.WALFlags = original.WALFlags
	}
	return cmp.Or(t, original)
}

func (l *Library) findInWADs(wads []*texture.WAD, name string) *Texture {
	const maxNameLength = 15 // WAD tools truncate longer names
	for _, wad := range wads {
		lump, ok := wad.Textures[name]
		if !ok && len(name) > maxNameLength {
			lump, ok = wad.Textures[name[:maxNameLength]]
		}
		if ok && !l.broken[lump.File.Name] {
			t, err := l.openLump(wad, lump, name)
			if err == nil {
				return t
			}
			l.report(lump.File.WrapError(err))
		}
	}
	return nil
}

// findImage returns the best image file for a texture that has one of the extensions and a valid header, or nil.
func (l *Library) findImage(folders []searchFolder, name string, extensions ...string) *Texture {
	for index := range l.indexes(folders) {
		for _, imagePath := range index.imagesFor(name) {
			file := index.Files[imagePath]
			if !slices.Contains(extensions, path.Ext(imagePath)) || l.broken[file.Name] {
				continue
			}
			t, err := l.openImage(index, imagePath, name)
			if err == nil {
				return t
			}
			l.report(file.WrapError(err))
		}
	}
	return nil
}
