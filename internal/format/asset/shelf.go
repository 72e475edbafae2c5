// Package asset finds a map's textures as editors do, and reads them: WAD2 and
// WAD3, PNG, TGA, JPEG and WAL files, loose or in PAK and ZIP archives, with
// their palette and their Quake 3 or Doom 3 scripts. It reads Quake's MDL and BSP models too.
//
// A [Shelf] is what the user has named, and a [Library] adds what one map names
// or has near it. Nothing is read until it is asked for, nothing is allocated on
// a header's word alone, and a broken file is named once and passed over.
package asset

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"sync"

	"mappipe/internal/format/texture"
)

// Sources are the places that the user has named. Of several, the later wins.
type Sources struct {
	WADs, Folders, Games []string
	Palette              string
}

// Cache holds the sources, and the folders that have been indexed. Goroutines can share it.
type Cache struct {
	Sources
	palette *texture.Palette

	mutex   sync.Mutex
	indexes map[place]*folder
}

// place is a folder of textures, or of a game.
type place struct {
	path   string
	isGame bool
}

// baseGamesIn returns the folders of a game's own files, given the one in which it may be installed.
func baseGamesIn(installed string) (bases []string) {
	known := listings{}
	for _, name := range []string{"id1", "data1", "valve", "baseq2", "baseq3", "base"} {
		if base := known.locate(installed, name); isFolder(base) {
			bases = append(bases, base)
		}
	}
	return bases
}

// Open checks that the sources are there, and reads the palette.
func (s Sources) Open() (*Cache, error) {
	for _, path := range s.WADs {
		if _, err := onDisk(path).open(); err != nil {
			return nil, onDisk(path).fault(err)
		}
	}
	for _, path := range slices.Concat(s.Folders, s.Games) {
		if _, err := os.Stat(path); !isFolder(path) {
			return nil, onDisk(path).fault(cmp.Or(err, errors.New("is not a folder")))
		}
	}
	shelf := &Cache{Sources: s, indexes: map[place]*folder{}}
	shelf.Games = nil
	for _, path := range s.Games {
		shelf.Games = append(append(shelf.Games, baseGamesIn(path)...), path)
	}
	if s.Palette != "" {
		var err error
		shelf.palette, err = readPalette(onDisk(s.Palette))
		if err != nil {
			return nil, onDisk(s.Palette).fault(err)
		}
	}
	return shelf, nil
}

// Refresh lets the libraries that are made from now on see files that have come or gone, and archives that were rebuilt.
func (s *Cache) Refresh() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.DeleteFunc(s.indexes, func(_ place, f *folder) bool { return f.isStale() })
}

func (s *Cache) index(at place) *folder {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.indexes[at] == nil {
		s.indexes[at] = readFolder(at.path, at.isGame)
	}
	return s.indexes[at]
}
