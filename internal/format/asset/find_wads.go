package asset

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file finds the WADs that are given, that a map names, and that lie near it.

func (l *Library) appendWAD(wads []*wad, f file) []*wad {
	if l.unpacked+f.unpacked > maxFile {
		l.report(f.fault(fmt.Errorf("is not read: the limit for WADs in ZIP archives is %d MiB in all", maxFile>>20)))
		return wads
	}
	l.unpacked += f.unpacked
	w, err := readWAD(f)
	if err != nil {
		l.report(f.fault(err))
		return wads
	}
	return append(wads, w)
}

func (l *Library) readGiven() (wads []*wad) {
	for _, path := range slices.Backward(l.shelf.WADs) {
		wads = l.appendWAD(wads, onDisk(path))
	}
	return wads
}

// maxWADs is the most that are taken from a map's key, or from folders.
const maxWADs = 256

func (l *Library) readNamed() (wads []*wad) {
	entries := wadPaths(l.m)
	seen := map[string]bool{}
	if len(entries) > maxWADs {
		l.report(diag.Errorf(l.m.Pos(0), "the world names %d WADs, and only the last %d are read, which is the limit", len(entries), maxWADs))
	}
	for _, entry := range entries[:min(len(entries), maxWADs)] {
		switch f, ok := l.findWAD(entry); {
		case !ok:
			l.lostWADs = slices.Insert(l.lostWADs, 0, path.Base(entry))
		case !seen[f.name]:
			wads = l.appendWAD(wads, f)
			seen[f.name] = true
		}
	}
	return wads
}

func (l *Library) readSpare() (wads []*wad) {
	for f := range l.folders(l.places) {
		for _, name := range f.having(func(name string) bool { return path.Ext(name) == ".wad" }) {
			if len(wads) < maxWADs {
				wads = l.appendWAD(wads, f.files[name])
			}
		}
	}
	if len(wadPaths(l.m)) > 0 {
		return wads
	}
	// A filter may have taken the world away, and its key with it.
	for _, dir := range append(l.roots[:1:1], l.nearby()...) {
		for _, name := range slices.Sorted(maps.Values(l.of(dir))) {
			if f := onDisk(filepath.Join(dir, name)); path.Ext(fold(name)) == ".wad" && len(wads) < maxWADs {
				// Nobody asked for it, so it may as well be another game's.
				if w, err := readWAD(f); err == nil {
					wads = append(wads, w)
				}
			}
		}
	}
	return wads
}

// MissingWADs returns the names of the map's WADs that have been looked for in vain.
func (l *Library) MissingWADs() []string { return l.lostWADs }

// wadPaths returns the entries of the world's "wad" key, with forward slashes.
func wadPaths(m *level.Map) (paths []string) {
	world := m.World()
	if world == nil {
		return nil
	}
	seen := map[string]bool{"": true}
	for _, entry := range slices.Backward(strings.Split(world.Value("wad")+";"+world.Value("_wad"), ";")) {
		entry = strings.ReplaceAll(strings.Trim(meantBy(m, entry), " \t\"'"), `\`, "/")
		if !seen[entry] {
			paths = append(paths, entry)
			seen[entry] = true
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
