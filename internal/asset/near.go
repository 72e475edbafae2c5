package asset

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/level"
)

// This file finds what a map names, or has near it.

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

// wadPaths returns the entries of the world's "wad" key, with forward slashes.
func wadPaths(m *level.Map) (paths []string) {
	world := m.World()
	if world == nil {
		return nil
	}
	seen := map[string]bool{"": true}
	for _, entry := range slices.Backward(strings.Split(world.Value("wad")+";"+world.Value("_wad"), ";")) {
		if entry = strings.ReplaceAll(strings.Trim(entry, " \t\"'"), `\`, "/"); !seen[entry] {
			paths, seen[entry] = append(paths, entry), true
		}
	}
	return paths
}

// findWAD looks for a path that may be from another machine. Ever more of its
// beginning is dropped, until only the file's name is left.
func (l *Library) findWAD(entry string) (found file, ok bool) {
	const deepest = 32
	if path.Ext(entry) == "" {
		entry += ".wad"
	}
	names := strings.FieldsFunc(entry, func(r rune) bool { return r == '/' || r == ':' })
	names = names[max(len(names)-deepest, 0):]
	// Two slashes begin the name of another machine, and no map gets to call one.
	if volume := filepath.VolumeName(entry); filepath.IsAbs(entry) && len(volume) <= len("C:") {
		if at := l.locate(volume+"/", strings.Split(entry[len(volume):], "/")...); isFile(at) {
			return onDisk(at), true
		}
	}
	for i := range names {
		for _, root := range slices.Concat(l.roots, l.shelf.Games, l.shelf.Folders, []string{"."}) {
			if at := l.locate(root, names[i:]...); isFile(at) {
				return onDisk(at), true
			}
		}
	}
	return l.findByName(names[len(names)-1])
}

// findByName looks for a file in the folders beside the map, and then in all that are indexed.
func (l *Library) findByName(name string) (found file, ok bool) {
	for _, dir := range l.nearby() {
		if at := l.locate(dir, name); isFile(at) {
			return onDisk(at), true
		}
	}
	name = fold(name)
	for f := range l.folders(l.places) {
		if paths := f.having(func(at string) bool { return path.Base(at) == name }); len(paths) > 0 {
			return f.files[paths[0]], true
		}
	}
	return file{}, false
}

// foldersNear lists the folders in the map's own, and those above it in which WADs are usually kept.
func (l *Library) foldersNear() (dirs []string) {
	const most = 64
	for _, root := range l.roots {
		for _, name := range []string{"gfx", "wads", "wad", "textures"} {
			if dir := l.locate(root, name); dir != "" {
				dirs = append(dirs, dir)
			}
		}
	}
	entries, _ := os.ReadDir(l.roots[0]) // what cannot be listed has nothing
	for _, entry := range entries {
		if entry.IsDir() && len(dirs) < most {
			dirs = append(dirs, filepath.Join(l.roots[0], entry.Name()))
		}
	}
	return dirs
}

func isFile(path string) bool {
	_, err := onDisk(path).open()
	return err == nil
}

// The files that hold the palettes of Quake and of Quake 2.
const (
	quakePalette  = "gfx/palette.lmp"
	quake2Palette = "pics/colormap.pcx"
)

// findPalette looks for one of those files near the map and its WADs, and in the game. It may return nil.
func (l *Library) findPalette(name string) *Palette {
	try := func(f file) *Palette {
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
