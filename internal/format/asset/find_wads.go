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
	"mappipe/internal/format/binfile"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// maxWADs is the maximum number of WADs that are taken from a map's key, and also from the folders.
const maxWADs = 256

// appendWAD reads a WAD's directory and appends the WAD to a list, or reports why it cannot be read.
func (l *Library) appendWAD(wads []*texture.WAD, file vfs.File) []*texture.WAD {
	if l.unpackedBytes+file.UnpackedSize > binfile.MaxSize {
		err := fmt.Errorf("is not read: the limit for WADs in ZIP archives is %d MiB in all", binfile.MaxSize>>20)
		l.report(file.WrapError(err))
		return wads
	}
	l.unpackedBytes += file.UnpackedSize
	wad, err := texture.ReadWAD(file)
	if err != nil {
		l.report(file.WrapError(err))
		return wads
	}
	return append(wads, wad)
}

func (l *Library) readUserWADs() (wads []*texture.WAD) {
	for _, path := range slices.Backward(l.cache.WADs) {
		file, err := vfs.Locate(path)
		if err != nil {
			l.report(err)
			continue
		}
		var isLevel bool
		wads, isLevel = l.appendLevel(wads, file)
		if !isLevel {
			wads = l.appendWAD(wads, file)
		}
	}
	return wads
}

func (l *Library) readMapWADs() (wads []*texture.WAD) {
	entries := wadPaths(l.m)
	seen := map[string]bool{}
	if len(entries) > maxWADs {
		const format = "the world names %d WADs, and only the last %d are read, which is the limit"
		l.report(diag.Errorf(l.m.Pos(0), format, len(entries), maxWADs))
	}
	for _, entry := range entries[:min(len(entries), maxWADs)] {
		switch file, ok := l.findWAD(entry); {
		case !ok:
			l.missingWADs = slices.Insert(l.missingWADs, 0, path.Base(entry))
		case !seen[file.Name]:
			wads = l.appendWAD(wads, file)
			seen[file.Name] = true
		}
	}
	return wads
}

// readOtherWADs reads the WADs in the indexed folders and, if the map names no WAD, the WADs near the map.
func (l *Library) readOtherWADs() (wads []*texture.WAD) {
	for index := range l.indexes(l.folders) {
		for _, name := range index.withExtension(".wad") {
			if len(wads) < maxWADs {
				wads = l.appendWAD(wads, index.Files[name])
			}
		}
	}
	if len(wadPaths(l.m)) > 0 {
		return wads
	}
	// A filter may have removed the worldspawn, and its "wad" key with it.
	for _, dir := range append(l.roots[:1:1], l.wadFolders()...) {
		for _, name := range slices.Sorted(maps.Values(l.resolver.List(dir))) {
			if path.Ext(vfs.Fold(name)) != ".wad" || len(wads) >= maxWADs {
				continue
			}
			// An error is not reported: nobody has named this WAD, and it may be in another game's format.
			if wad, err := texture.ReadWAD(vfs.DiskFile(filepath.Join(dir, name))); err == nil {
				wads = append(wads, wad)
			}
		}
	}
	return wads
}

// MissingWADs returns the names of the map's WADs that have been looked for and not found.
func (l *Library) MissingWADs() []string { return l.missingWADs }

// wadPaths returns the entries of the worldspawn's "wad" and "_wad" keys, last first, with forward slashes.
func wadPaths(m *level.Map) (paths []string) {
	world := m.World()
	if world == nil {
		return nil
	}
	seen := map[string]bool{"": true}
	for _, entry := range slices.Backward(strings.Split(world.Value("wad")+";"+world.Value("_wad"), ";")) {
		entry = strings.ReplaceAll(strings.Trim(redecode(m, entry), " \t\"'"), `\`, "/")
		if !seen[entry] {
			paths = append(paths, entry)
			seen[entry] = true
		}
	}
	return paths
}

// findWAD looks for a WAD by a path that may come from another machine. It drops the path's leading folders one by
// one, until only the file's name is left.
func (l *Library) findWAD(entry string) (file vfs.File, ok bool) {
	const maxDepth = 32
	if path.Ext(entry) == "" {
		entry += ".wad"
	}
	names := strings.FieldsFunc(entry, func(r rune) bool { return r == '/' || r == ':' })
	names = names[max(len(names)-maxDepth, 0):]
	// A longer volume name is a network share, and a map must not make the tool contact another machine.
	if volume := filepath.VolumeName(entry); filepath.IsAbs(entry) && len(volume) <= len("C:") {
		if diskPath := l.resolver.Resolve(volume+"/", strings.Split(entry[len(volume):], "/")...); vfs.IsFile(diskPath) {
			return vfs.DiskFile(diskPath), true
		}
	}
	for i := range names {
		for _, root := range slices.Concat(l.roots, l.gameFolders, l.cache.Folders, []string{"."}) {
			if diskPath := l.resolver.Resolve(root, names[i:]...); vfs.IsFile(diskPath) {
				return vfs.DiskFile(diskPath), true
			}
		}
	}
	return l.findWADByName(names[len(names)-1])
}

// findWADByName looks for a file name in the folders near the map, and then anywhere in the indexed folders.
func (l *Library) findWADByName(name string) (file vfs.File, ok bool) {
	for _, dir := range l.wadFolders() {
		if diskPath := l.resolver.Resolve(dir, name); vfs.IsFile(diskPath) {
			return vfs.DiskFile(diskPath), true
		}
	}
	name = vfs.Fold(name)
	for index := range l.indexes(l.folders) {
		if paths := index.Match(func(candidate string) bool { return path.Base(candidate) == name }); len(paths) > 0 {
			return index.Files[paths[0]], true
		}
	}
	return vfs.File{}, false
}

// listWADFolders lists the folders in the roots where WADs are usually kept, and the subfolders of the map's folder.
func (l *Library) listWADFolders() (dirs []string) {
	const maxFolders = 64
	for _, root := range l.roots {
		for _, name := range []string{"gfx", "wads", "wad", "textures"} {
			if dir := l.resolver.Resolve(root, name); dir != "" {
				dirs = append(dirs, dir)
			}
		}
	}
	entries, _ := os.ReadDir(l.roots[0]) // a folder that cannot be listed counts as empty
	for _, entry := range entries {
		if entry.IsDir() && len(dirs) < maxFolders {
			dirs = append(dirs, filepath.Join(l.roots[0], entry.Name()))
		}
	}
	return dirs
}
