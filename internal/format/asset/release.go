package asset

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/base/paths"
	"mappipe/internal/format/project"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// Release is the files that a player of a Quake map will have: those of its project, and Quake's own, whether or not
// they are at hand. It is for one goroutine.
type Release struct {
	*Library
	// sources has the paths of the project's maps, without their extensions, by their folded names.
	sources func() map[string][]string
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
	if !hasOwnCode && vfs.LacksMod(l.cache.Games, l.m) {
		return nil
	}
	r := &Release{Library: l}
	r.sources = sync.OnceValue(r.listSources)
	return r
}

// HasProject reports whether the library's map has a game round it, or one that the user has named. An archive is
// the project of the levels in it.
func (l *Library) HasProject() bool {
	return len(l.cache.Games) > 0 || l.isArchived() || slices.ContainsFunc(l.gameFolders, func(folder string) bool {
		return slices.ContainsFunc(projectMarks, func(mark string) bool {
			return l.resolver.Resolve(folder, strings.Split(mark, "/")...) != ""
		})
	})
}

// isArchived reports whether the library's map is a compiled level in an archive.
func (l *Library) isArchived() bool {
	_, _, isInArchive := vfs.SplitPath(l.m.Path())
	return isInArchive
}

// HoldsMap reports whether the map is a part of the project, so that its fellow levels are too. A lone map may only
// have been told of its game.
func (r *Release) HoldsMap() bool {
	own := paths.Real(r.roots[0])
	isRoundMap := func(folder string) bool { return paths.Contains(paths.Real(folder), own) }
	return r.isArchived() || slices.ContainsFunc(r.gameFolders, isRoundMap) || r.isInRepository()
}

// isInRepository reports whether the map's project is marked as one by git, or by its settings.
func (r *Release) isInRepository() bool {
	root := project.Root(r.roots[0])
	return r.resolver.Resolve(root, ".git") != "" || r.resolver.Resolve(root, "mappipe.toml") != ""
}

// HasTextures reports whether the user has named any source of textures, or the map's project has one.
func (l *Library) HasTextures() bool {
	if len(l.cache.WADs)+len(l.cache.Folders) > 0 {
		return true
	}
	if !l.HasProject() {
		return false
	}
	namesNoWAD := len(wadPaths(l.m)) == 0
	for index := range l.indexes(l.folders) {
		for _, name := range index.withExtension(append([]string{".wad"}, texture.Extensions...)...) {
			// The engine's gfx.wad holds the status bar, and no texture.
			isWAD := path.Ext(name) == ".wad" && name != "gfx.wad"
			if isWAD || namesNoWAD && (!index.isGame || strings.HasPrefix(name, "textures/")) {
				return true
			}
		}
	}
	return len(l.mapWADs()) > 0
}

// Spelling returns a file's name as the release has it, which may differ in letter case and in its slashes. It returns
// "" if there is no such file.
func (r *Release) Spelling(name string) string {
	name = path.Clean(redecode(r.m, name))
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
	if compiled := r.Spelling("maps/" + name + ".bsp"); compiled != "" {
		return strings.TrimSuffix(strings.TrimPrefix(compiled, "maps/"), ".bsp")
	}
	name = redecode(r.m, name)
	if spelling := r.spellingBeside(name); spelling != "" {
		return spelling
	}
	// A source may be in a further folder than its level will be.
	spelling := ""
	for _, source := range r.sources()[vfs.Fold(path.Base(name))] {
		parts := strings.Split(source, "/")
		tail := path.Join(parts[max(len(parts)-strings.Count(name, "/")-1, 0):]...)
		if tail == name {
			return name
		}
		if vfs.Fold(tail) == vfs.Fold(name) {
			spelling = tail
		}
	}
	return spelling
}

// spellingBeside returns the name of a level that lies beside a compiled one outside any game, as in an archive whose
// levels the player is to copy into a "maps" folder. It returns "" if there is none.
func (r *Release) spellingBeside(name string) string {
	if r.m.Compiled == nil || strings.ContainsAny(name, `/\`) || vfs.EnclosingGame(r.roots[0]) != "" {
		return ""
	}
	file, found := vfs.Beside(r.m.Path())(name + ".bsp")
	if !found {
		return ""
	}
	base := filepath.Base(cmp.Or(file.Path, file.Name))
	return strings.TrimSuffix(base, filepath.Ext(base))
}

// HasSource reports whether the project has a map of a name, in any folder.
func (r *Release) HasSource(name string) bool { return r.sources()[vfs.Fold(name)] != nil }

// LevelNames lists the levels that an exit may name, the project's sources first.
func (r *Release) LevelNames() (names []string) {
	for _, sources := range r.sources() {
		names = append(names, path.Base(sources[0]))
	}
	slices.Sort(names)
	for _, file := range r.Siblings("maps/*") {
		if name, isLevel := strings.CutSuffix(path.Base(file), ".bsp"); isLevel {
			names = append(names, name)
		}
	}
	return names
}

// listSources lists the maps below the search path's folders for maps, and those in the map's repository or else beside
// the map. An editor's autosaves do not count. Nor does any source for an archive, which nobody will compile.
func (r *Release) listSources() map[string][]string {
	sources := map[string][]string{}
	if r.isArchived() {
		return sources
	}
	add := func(file string) {
		name := strings.TrimSuffix(file, ".gz")
		if extension := path.Ext(name); strings.EqualFold(extension, ".map") && path.Base(path.Dir(name)) != "autosave" {
			name = strings.TrimSuffix(name, extension)
			sources[vfs.Fold(path.Base(name))] = append(sources[vfs.Fold(path.Base(name))], name)
		}
	}
	var folders []searchFolder
	for _, folder := range r.gameFolders {
		folders = append(folders, searchFolder{path: folder, isGame: true, subfolders: "maps/mapsrc"})
	}
	if r.isInRepository() {
		folders = append(folders, searchFolder{path: project.Root(r.roots[0])})
	}
	for _, folder := range folders {
		index := r.cache.index(folder)
		for _, name := range index.withExtension(".map", ".gz") {
			add(index.Files[name].Path)
		}
	}
	for _, name := range slices.Sorted(maps.Values(r.resolver.List(r.roots[0]))) {
		add(name)
	}
	return sources
}
