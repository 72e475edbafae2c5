package asset

import (
	"cmp"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/format/texture"
	"mappipe/internal/level"
)

// Library finds the textures of one map, for one goroutine.
type Library struct {
	listings
	shelf *Cache
	m     *level.Map
	warn  func(error)

	roots  []string // the map's folder, and some above it
	places []place  // the best first, starting with the shelf's folders
	// given are the shelf's WADs, named the map's, and spare those that lie in the places. In each the best is first.
	given, named, spare func() []*wad
	nearby              func() []string
	lostWADs            []string

	textures map[string]*Texture
	palettes map[string]*texture.Palette
	reported map[string]bool
	broken   map[string]bool // the files that could not be decoded
	// unpacked is the bytes of the WADs that have come out of ZIP archives, and so stay in memory.
	unpacked int64
}

// NewLibrary returns the library of a map. Warn is told of each broken file.
func (s *Cache) NewLibrary(m *level.Map, warn func(error)) *Library {
	l := &Library{
		listings: listings{}, shelf: s, m: m, warn: warn,
		textures: map[string]*Texture{}, palettes: map[string]*texture.Palette{}, reported: map[string]bool{}, broken: map[string]bool{},
	}
	home := filepath.Dir(m.File)
	l.roots = []string{home, filepath.Join(home, "..")}
	for _, path := range slices.Backward(s.Folders) {
		l.places = append(l.places, place{path, false})
	}
	for _, path := range slices.Backward(s.Games) {
		l.places = append(l.places, place{path, true})
	}
	if game := gameAround(home); game != "" {
		// It may be a mod, beside the game's own folder.
		installed := filepath.Join(game, "..")
		l.roots = append(l.roots, game, installed)
		l.places = append(l.places, place{game, true})
		for _, base := range baseGamesIn(installed) {
			if base != game {
				l.places = append(l.places, place{base, true})
			}
		}
	}
	if textures := l.locate(home, "textures"); textures != "" {
		l.places = append(l.places, place{textures, false})
	}
	l.given, l.named, l.spare = sync.OnceValue(l.readGiven), sync.OnceValue(l.readNamed), sync.OnceValue(l.readSpare)
	l.nearby = sync.OnceValue(l.foldersNear)
	return l
}

func (l *Library) report(faults ...error) {
	for _, fault := range faults {
		if !l.reported[fault.Error()] {
			l.reported[fault.Error()] = true
			l.warn(fault)
		}
	}
}

// folders yields the index of each place, which is built only if the loop gets that far.
func (l *Library) folders(places []place) iter.Seq[*folder] {
	return func(yield func(*folder) bool) {
		for _, at := range places {
			f := l.shelf.index(at)
			l.report(f.faults...)
			if !yield(f) {
				return
			}
		}
	}
}

// Shader returns what the game's scripts say of a texture, and whether they have it.
func (l *Library) Shader(name string) (Script, bool) {
	if !l.m.Game.HasShaders() && !strings.Contains(name, "/") {
		return Script{}, false
	}
	name = fold(meantBy(l.m, name))
	for f := range l.folders(l.places) {
		scripts, faults := f.scripts()
		l.report(faults...)
		for _, key := range []string{"textures/" + name, name} {
			if script, ok := scripts[key]; ok {
				return script, true
			}
		}
	}
	return Script{}, false
}

// Find returns the texture of a name, or nil. Only headers are read.
func (l *Library) Find(name string) *Texture {
	name = fold(meantBy(l.m, name))
	t, known := l.textures[name]
	if !known {
		t = l.find(name)
		l.textures[name] = t
	}
	return t
}

// find passes over the files that have turned out to be broken.
func (l *Library) find(name string) *Texture {
	t := l.search(name)
	if t == nil {
		script, _ := l.Shader(name)
		images := slices.Clip(script.images)
		if l.m.Game == level.Doom3 {
			// Its colour images end so by custom.
			images = append(images, name+"_d")
		}
		for i := 0; t == nil && i < len(images); i++ {
			t = l.inFolders(l.places, images[i])
		}
	}
	if t != nil {
		t.name = name
	}
	return t
}

// Size returns the size in texels that a face's numbers are meant for, and whether the texture was found.
func (l *Library) Size(name string) (size [2]float64, found bool) {
	if t := l.Find(name); t != nil {
		return [2]float64{float64(t.Width), float64(t.Height)}, true
	}
	return [2]float64{level.GuessedImageSize, level.GuessedImageSize}, false
}

// search takes what the user has named ahead of what the map names.
func (l *Library) search(name string) *Texture {
	given := len(l.shelf.Folders)
	t := l.inFolders(l.places[:given], name)
	original := l.inWADs(l.given(), name)
	if original == nil {
		original = l.inWADs(l.named(), name)
	}
	if t == nil && original == nil {
		t = l.inFolders(l.places[given:], name)
		if t == nil {
			return l.inWADs(l.spare(), name)
		}
	}
	if original == nil && t.WALFlags == nil && !l.m.Game.HasShaders() {
		original = l.firstImage(l.places, name, ".wal")
	}
	if t != nil && original != nil {
		// The image only replaces the pixels.
		t.Width = original.Width
		t.Height = original.Height
		t.WALFlags = original.WALFlags
	}
	return cmp.Or(t, original)
}

func (l *Library) inWADs(wads []*wad, name string) *Texture {
	const longest = 15 // tools cut a name to this
	for _, w := range wads {
		entry, ok := w.textures[name]
		if !ok && len(name) > longest {
			entry, ok = w.textures[name[:longest]]
		}
		if ok && !l.broken[entry.name] {
			t, err := l.fromLump(entry, name)
			if err == nil {
				return t
			}
			l.report(entry.fault(err))
		}
	}
	return nil
}

func (l *Library) inFolders(places []place, name string) *Texture {
	return l.firstImage(places, name, imageExtensions...)
}

func (l *Library) firstImage(places []place, name string, extensions ...string) *Texture {
	for f := range l.folders(places) {
		for _, at := range f.imagesFor(name) {
			if !slices.Contains(extensions, path.Ext(at)) || l.broken[f.files[at].name] {
				continue
			}
			t, err := l.fromFile(f, at, name)
			if err == nil {
				return t
			}
			l.report(f.files[at].fault(err))
		}
	}
	return nil
}

// gameAround returns the folder whose "maps" folder holds a map's, or "".
func gameAround(home string) string {
	const deepest = 3 // as in maps/src/episode
	for range deepest {
		absolute, _ := filepath.Abs(home)
		home = filepath.Join(home, "..")
		if name := fold(filepath.Base(absolute)); name == "maps" || name == "mapsrc" {
			return home
		}
	}
	return ""
}
