package asset

import (
	"iter"
	"path/filepath"
	"slices"
	"sync"

	"mappipe/internal/format/binfile"
	"mappipe/internal/format/project"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// Library finds the textures, shaders and models of one map. It is for one goroutine.
type Library struct {
	cache    *Cache
	m        *level.Map
	warn     func(error)
	resolver vfs.Resolver

	roots       []string        // the map's folder first, then the folders above it that paths may be relative to
	folders     []searchFolder  // in order of priority, starting with the cache's texture folders
	gameFolders []string        // the map's search path
	games       *vfs.SearchPath // over those

	// userWADs are the WADs that the user has named, mapWADs are the WADs in the map's key, and otherWADs are the WADs
	// that are found in the folders. Each list is read on first use, and is in order of priority.
	userWADs, mapWADs, otherWADs func() []*texture.WAD
	// ownWADs has the pixels that are in the level itself, and ownTextures all its entries, if it is compiled.
	ownWADs     func() []*texture.WAD
	ownTextures func() map[string]*level.CompiledTexture
	wadFolders  func() []string // see listWADFolders
	missingWADs []string
	// unpackedBytes is the total size of the WADs that come from ZIP archives, and so stay in memory.
	unpackedBytes int64

	textures map[string]*Texture         // by folded name; nil for a texture that was not found
	palettes map[string]*texture.Palette // by file name; nil for a palette that was not found
	reported map[string]bool             // the messages that warn has been given
	broken   map[string]bool             // the names of the files that could not be decoded
}

// NewLibrary returns the library of a map. It calls warn once for each broken file.
func (c *Cache) NewLibrary(m *level.Map, warn func(error)) *Library {
	l := &Library{
		cache:    c,
		m:        m,
		warn:     warn,
		resolver: vfs.Resolver{},
		textures: map[string]*Texture{},
		palettes: map[string]*texture.Palette{},
		reported: map[string]bool{},
		broken:   map[string]bool{},
	}
	mapFolder := filepath.Dir(m.Path())
	l.roots = []string{mapFolder, filepath.Join(mapFolder, "..")}
	if game := vfs.EnclosingGame(mapFolder); game != "" {
		// The game folder may be a mod, beside the base game's folder.
		l.roots = append(l.roots, game, filepath.Join(game, ".."))
	}
	for _, folder := range vfs.GameFolders(c.Games, m) {
		l.gameFolders = append(l.gameFolders, folder.Path)
	}
	for _, path := range slices.Backward(c.Folders) {
		l.folders = append(l.folders, searchFolder{path: path})
	}
	for _, path := range l.gameFolders {
		l.folders = append(l.folders, searchFolder{path: path, isGame: true})
	}
	homes := []string{mapFolder}
	if m.Profile().IsOnlyDefined {
		// A game of one's own keeps its maps where it likes.
		homes = append(homes, project.FoldersAbove(mapFolder)...)
	}
	for _, home := range homes {
		if textures := l.resolver.Resolve(home, "textures"); textures != "" {
			l.folders = append(l.folders, searchFolder{path: textures})
		}
	}
	l.games = vfs.NewSearchPath(l.gameFolders, func(path string) *vfs.Index {
		return l.index(searchFolder{path: path, isGame: true}).Index
	})
	l.ownWADs = sync.OnceValue(l.readOwnWADs)
	l.ownTextures = sync.OnceValue(l.listOwnTextures)
	l.userWADs = sync.OnceValue(l.readUserWADs)
	l.mapWADs = sync.OnceValue(l.readMapWADs)
	l.otherWADs = sync.OnceValue(l.readOtherWADs)
	l.wadFolders = sync.OnceValue(l.listWADFolders)
	return l
}

// report passes on the errors that have not been reported yet.
func (l *Library) report(errs ...error) {
	for _, err := range errs {
		if !l.reported[err.Error()] {
			l.reported[err.Error()] = true
			l.warn(err)
		}
	}
}

// index returns a folder's index from the cache, and reports the folder's broken archives.
func (l *Library) index(folder searchFolder) *folderIndex {
	folder.order = vfs.OrderOf(l.m.Game)
	index := l.cache.index(folder)
	l.report(index.Errors...)
	return index
}

// indexes yields the index of each folder. A folder is indexed only if the loop reaches it.
func (l *Library) indexes(folders []searchFolder) iter.Seq[*folderIndex] {
	return func(yield func(*folderIndex) bool) {
		for _, folder := range folders {
			if !yield(l.index(folder)) {
				return
			}
		}
	}
}

// redecode decodes a name from a map again, by itself. One of Quake's gold letters anywhere makes the whole map
// Latin-1, which garbles the map's paths if they are in UTF-8.
func redecode(m *level.Map, name string) string {
	if written, err := m.Encode([]byte(name)); err == nil {
		return binfile.DecodeText(string(written))
	}
	return name
}
