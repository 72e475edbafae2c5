package vfs

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/format/binfile"
)

// maxDepth is the number of levels of subfolders that are indexed.
const maxDepth = 16

// Index lists the files below a folder and in the archives and packs at its top. It does not change once it is
// built, so goroutines can share it.
type Index struct {
	// Files holds the files by their folded paths.
	Files map[string]File
	// Errors names the archives that could not be read, and the folder if it has too many files.
	Errors []error

	order  Order
	stamps map[string]string // by the path of each folder and archive that was listed
}

// NewIndex indexes a folder, which may be in an archive. Unless subfolders is nil, only the top-level subfolders with
// those folded names are walked; archives and packs are always indexed whole. The order decides between files of one
// name.
func NewIndex(folder string, subfolders []string, order Order) *Index {
	x := &Index{Files: map[string]File{}, order: order, stamps: map[string]string{}}
	w := walker{
		index:       x,
		subfolders:  subfolders,
		packs:       map[string]string{},
		followed:    map[string]bool{},
		entriesLeft: binfile.MaxEntries,
	}
	if archive, inner, isInArchive := SplitPath(folder); isInArchive {
		x.addFromArchive(archive, inner)
	} else {
		w.walk(folder, "", 0)
	}
	names := slices.AppendSeq(x.Match(isTopLevelArchive), maps.Keys(w.packs))
	order.sort(names)
	loose := maps.Clone(x.Files)
	w.subfolders = nil
	for _, name := range names {
		if pack, isPack := w.packs[name]; isPack {
			w.walk(pack, "", 1)
		} else {
			x.addArchive(loose[name])
		}
		if len(x.Files) > binfile.MaxEntries {
			break
		}
	}
	if w.entriesLeft < 0 || len(x.Files) > binfile.MaxEntries {
		x.Errors = append(x.Errors, DiskFile(folder).WrapError(binfile.ErrTooManyEntries))
	}
	if order.LooseFilesWin {
		maps.Copy(x.Files, loose)
	}
	return x
}

func (x *Index) addArchive(archive File) {
	x.stamps[archive.DiskPath] = Stamp(archive.DiskPath)
	if err := readArchive(archive, binfile.MaxSize, x.add); err != nil {
		x.Errors = append(x.Errors, archive.WrapError(err))
	}
}

func (x *Index) add(path string, file File) {
	file.Path = path
	x.Files[Fold(path)] = file
}

func isTopLevelArchive(name string) bool {
	return !strings.Contains(name, "/") && slices.Contains(archiveExtensions, path.Ext(name))
}

// IsStale reports whether a folder or an archive has changed since it was indexed.
func (x *Index) IsStale() bool {
	for path, stamp := range x.stamps {
		if Stamp(path) != stamp {
			return true
		}
	}
	return false
}

// Match returns the folded paths that satisfy a predicate, in sorted order.
func (x *Index) Match(matches func(name string) bool) (names []string) {
	for name := range x.Files {
		if matches(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// walker adds a folder's loose files to an index.
type walker struct {
	index       *Index
	subfolders  []string          // the top-level subfolders to walk, or nil for all
	packs       map[string]string // the paths of the packs at the top, which are walked later, by their folded names
	followed    map[string]bool   // the targets of the links to folders that have been followed
	entriesLeft int
}

func (w *walker) walk(dir, prefix string, depth int) {
	w.index.stamps[dir] = Stamp(dir)
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed counts as empty
	for _, entry := range entries {
		w.entriesLeft--
		if w.entriesLeft < 0 {
			return
		}
		diskPath := filepath.Join(dir, entry.Name())
		name := Fold(entry.Name())
		isLink := entry.Type()&fs.ModeSymlink != 0
		switch {
		case !entry.IsDir() && (!isLink || !IsFolder(diskPath)):
			w.index.add(prefix+entry.Name(), DiskFile(diskPath))
		case depth == maxDepth, name[0] == '.', isLink && !w.follow(diskPath):
		case depth == 0 && isPack(name):
			w.packs[name] = diskPath
		case prefix != "" || w.subfolders == nil || slices.Contains(w.subfolders, name):
			w.walk(diskPath, prefix+entry.Name()+"/", depth+1)
		}
	}
}

// follow records a link's target, and reports whether no earlier link had the same target. This ends cycles.
func (w *walker) follow(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	isNew := err == nil && !w.followed[target]
	w.followed[target] = true
	return isNew
}
