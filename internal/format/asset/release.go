package asset

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/base/paths"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// Release is the files that a player of a Quake map will have: those of its project, and Quake's own, whether or not
// they are at hand. It is for one goroutine.
type Release struct {
	*Library
	// levels has the names of the project's sources of levels, by their folded forms.
	levels func() map[string]string
}

// projectMarks lists the files and folders, of which any shows that the folder above "maps" is a project's.
var projectMarks = []string{
	ProgsName, "pak0.pak", "progs", "sound", "gfx", "music", "wads", "textures", "mappipe.toml", ".git", "../id1",
}

// Release returns the files round the library's map. It returns nil if they cannot be known: for a map with no
// project round it, for a map whose mod is not at hand, and for a project with an archive that cannot be read.
func (l *Library) Release() *Release {
	if !l.HasProject() {
		return nil
	}
	hasOwnCode := false
	for _, folder := range l.gameFolders {
		index := l.index(searchFolder{path: folder, isGame: true})
		if len(index.Errors) > 0 {
			return nil
		}
		_, hasCode := index.Files[ProgsName]
		hasOwnCode = hasOwnCode || hasCode && !vfs.IsBaseGame(folder)
	}
	// A clone of a mod need not be in a folder of the mod's name.
	isAbsent := func(mod string) bool { return !vfs.HasMod(l.cache.Games, l.m, mod) }
	if !hasOwnCode && slices.ContainsFunc(l.m.Mods(), isAbsent) {
		return nil
	}
	r := &Release{Library: l}
	r.levels = sync.OnceValue(r.listSources)
	return r
}

// HasProject reports whether the library's map has a game round it, or one that the user has named.
func (l *Library) HasProject() bool {
	return len(l.cache.Games) > 0 || slices.ContainsFunc(l.gameFolders, func(folder string) bool {
		return slices.ContainsFunc(projectMarks, func(mark string) bool {
			return l.resolver.Resolve(folder, strings.Split(mark, "/")...) != ""
		})
	})
}

// HasTextures reports whether the user has named any source of textures, or the map's project has one.
func (l *Library) HasTextures() bool {
	if len(l.cache.WADs)+len(l.cache.Folders) > 0 {
		return true
	}
	if !l.HasProject() {
		return false
	}
	for index := range l.indexes(l.folders) {
		for _, name := range index.withExtension(append([]string{".wad"}, texture.Extensions...)...) {
			// The engine's gfx.wad holds the status bar, and no texture.
			isWAD := path.Ext(name) == ".wad" && name != "gfx.wad"
			if isWAD || len(wadPaths(l.m)) == 0 && (!index.isGame || strings.HasPrefix(name, "textures/")) {
				return true
			}
		}
	}
	return len(l.mapWADs()) > 0
}

// Spelling returns a file's name as the release has it, which may differ in letter case and in its slashes. It returns
// "" if there is no such file.
func (r *Release) Spelling(name string) string {
	name = redecode(r.m, name)
	if quakeFiles()[name] {
		return name
	}
	spelling := r.games.Spelling(name)
	if spelling == "" && quakeFiles()[vfs.Fold(name)] {
		return vfs.Fold(name)
	}
	return spelling
}

// Siblings lists the names that a misspelt file's name may mean: those in the same folder.
func (r *Release) Siblings(name string) []string {
	folder := path.Dir(vfs.Fold(name))
	names := slices.AppendSeq(r.games.List(folder), maps.Keys(quakeFiles()))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(other string) bool { return path.Dir(vfs.Fold(other)) != folder })
}

// LevelSpelling is [Release.Spelling] for the name of a level, which may be compiled or only a source.
func (r *Release) LevelSpelling(name string) string {
	compiled := strings.TrimSuffix(strings.TrimPrefix(r.Spelling("maps/"+name+".bsp"), "maps/"), ".bsp")
	if compiled == name {
		return name
	}
	// A source may be in another folder than its level will be.
	folder, base := path.Split(name)
	if source := r.levels()[vfs.Fold(redecode(r.m, base))]; source != "" {
		return folder + source
	}
	return compiled
}

// LevelNames lists the levels that an exit may name, the project's sources first.
func (r *Release) LevelNames() []string {
	names := slices.Sorted(maps.Values(r.levels()))
	for _, file := range r.Siblings("maps/*") {
		if name, isLevel := strings.CutSuffix(path.Base(file), ".bsp"); isLevel {
			names = append(names, name)
		}
	}
	return names
}

// listSources lists the maps beside the map, and those below the search path's folders for maps. The folder that
// holds the map is one of those, whatever it is called.
func (r *Release) listSources() map[string]string {
	levels := map[string]string{}
	add := func(file string) {
		name := strings.TrimSuffix(file, ".gz")
		if extension := path.Ext(name); strings.EqualFold(extension, ".map") {
			name = strings.TrimSuffix(name, extension)
			levels[vfs.Fold(name)] = name
		}
	}
	own := paths.Real(r.roots[0])
	for _, folder := range r.gameFolders {
		subfolders := []string{"maps", "mapsrc"}
		if below, err := filepath.Rel(paths.Real(folder), own); err == nil && filepath.IsLocal(below) {
			first, _, _ := strings.Cut(vfs.Fold(below), "/")
			subfolders = append(subfolders, first)
		}
		index := r.cache.index(searchFolder{path: folder, isGame: true, subfolders: strings.Join(subfolders, "/")})
		for _, name := range slices.Sorted(maps.Keys(index.Files)) {
			add(path.Base(index.Files[name].Path))
		}
	}
	beside, _ := os.ReadDir(own) // a folder that cannot be listed counts as empty
	for _, entry := range beside {
		add(entry.Name())
	}
	return levels
}
