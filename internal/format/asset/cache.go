// Package asset finds a map's textures, shaders and models as level editors do, and caches them. The folders and WADs
// that the user names go in, with a map; textures and models come out by the names that the map uses. Package vfs
// reads the folders and archives, and packages texture, shader, mdl and bsp decode the files.
//
// A [Cache] holds what the user has named, and a [Library] adds what one map names or has near it. Nothing is read
// until it is asked for. A broken file is reported once and then skipped.
package asset

import (
	"maps"
	"slices"
	"sync"

	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// Sources are the files and folders that the user has named. Within each list, a later entry has priority. A
// compiled level may stand for a WAD, and the path of either may lead through an archive.
type Sources struct {
	WADs, Folders, Games []string
	Palette              string
}

// Cache holds the sources, and the folders that have been indexed so far. Goroutines can share it.
type Cache struct {
	Sources
	palette *texture.Palette // from Sources.Palette, or nil

	mutex   sync.Mutex
	indexes map[searchFolder]*folderIndex
}

// searchFolder is a folder that is searched: either a folder of textures or a game's folder.
type searchFolder struct {
	path   string
	isGame bool
	// subfolders names, between slashes, the subfolders of a game that are indexed in place of those for textures.
	subfolders string
	order      vfs.Order
}

// Open checks that the sources exist, reads the palette, and returns an empty cache.
func (s Sources) Open() (*Cache, error) {
	for _, path := range s.WADs {
		file, err := vfs.Locate(path)
		if err != nil {
			return nil, err
		}
		if _, err := file.Open(); err != nil {
			return nil, file.WrapError(err)
		}
	}
	if err := vfs.CheckFolders(slices.Concat(s.Folders, s.Games)); err != nil {
		return nil, err
	}
	c := &Cache{Sources: s, indexes: map[searchFolder]*folderIndex{}}
	if s.Palette != "" {
		file := vfs.DiskFile(s.Palette)
		palette, err := texture.ReadPalette(file)
		if err != nil {
			return nil, file.WrapError(err)
		}
		c.palette = palette
	}
	return c, nil
}

// Refresh drops the stale indexes, so that new libraries see added or removed files and rebuilt archives.
func (c *Cache) Refresh() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	maps.DeleteFunc(c.indexes, func(_ searchFolder, index *folderIndex) bool { return index.IsStale() })
}

func (c *Cache) index(folder searchFolder) *folderIndex {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.indexes[folder] == nil {
		c.indexes[folder] = newFolderIndex(folder)
	}
	return c.indexes[folder]
}
