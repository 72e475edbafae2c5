// Package vfs is the engine's virtual file system: a search path over game folders and the PAK and ZIP archives in
// them. Folders go in, and files come out by their in-game names, such as "progs/player.mdl". The package knows
// nothing about the files' contents.
//
// A [SearchPath] is an [fs.FS] over several folders. An [Index] lists one folder with its archives, and a [File] is a
// file on the disk or in an archive.
//
// Names are compared as [Fold] returns them, so letter case and the kind of slash do not matter. No file stays open
// between reads. Symbolic links in a game folder are followed wherever they lead, because users link their PAKs and
// textures into place.
package vfs

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

// SearchPath finds files in a list of game folders. It is for one goroutine.
type SearchPath struct {
	indexes  []lazyIndex
	resolver Resolver
}

// lazyIndex is a folder whose index is built when a search first reaches the folder.
type lazyIndex struct {
	folder string
	get    func() *Index
}

var _ fs.FS = (*SearchPath)(nil)

// NewSearchPath returns the search path over folders, of which the first has the highest priority. It calls index at
// most once for each folder, which lets the caller share indexes and report their errors.
func NewSearchPath(folders []string, index func(folder string) *Index) *SearchPath {
	s := &SearchPath{resolver: Resolver{}}
	for _, folder := range folders {
		s.indexes = append(s.indexes, lazyIndex{folder, sync.OnceValue(func() *Index { return index(folder) })})
	}
	return s
}

// Find returns the file with a name. It finds nothing for a name that is absolute or that leads out of the folders.
func (s *SearchPath) Find(name string) (file File, found bool) {
	name = Fold(name)
	if !filepath.IsLocal(name) {
		return File{}, false
	}
	for _, index := range s.indexes {
		file, found := index.get().Files[name]
		if found && !index.get().order.LooseFilesWin {
			return file, true
		}
		// The index may leave out some of the subfolders.
		if loose := s.resolver.Resolve(index.folder, strings.Split(name, "/")...); IsFile(loose) {
			return DiskFile(loose), true
		}
		if found {
			return file, true
		}
	}
	return File{}, false
}

// Spelling returns a file's name as the search path has it, or "". That is the name itself if any folder or archive
// spells it so. The answer is the same on a disk that ignores letter case.
func (s *SearchPath) Spelling(name string) (spelling string) {
	name = path.Clean(name)
	if !filepath.IsLocal(Fold(name)) {
		return ""
	}
	for _, index := range s.indexes {
		for _, found := range []string{s.looseSpelling(index.folder, name), index.get().Files[Fold(name)].Path} {
			if norm.NFC.String(found) == norm.NFC.String(name) {
				return name
			}
			spelling = cmp.Or(spelling, found)
		}
	}
	return spelling
}

// looseSpelling is [SearchPath.Spelling] for the loose files of one folder.
func (s *SearchPath) looseSpelling(folder, name string) string {
	var spelt []string
	for part := range strings.SplitSeq(strings.ReplaceAll(name, `\`, "/"), "/") {
		listed := s.resolver.List(folder)[Fold(part)]
		if listed == "" {
			return ""
		}
		// A disk that heeds letter case may have both spellings, of which the listing keeps one.
		if listed != part && areTwoFiles(filepath.Join(folder, listed), filepath.Join(folder, part)) {
			listed = part
		}
		spelt = append(spelt, listed)
		folder = filepath.Join(folder, listed)
	}
	if !IsFile(folder) {
		return ""
	}
	return path.Join(spelt...)
}

func areTwoFiles(a, b string) bool {
	first, errA := os.Lstat(a)
	second, errB := os.Lstat(b)
	return errA == nil && errB == nil && !os.SameFile(first, second)
}

// List returns the names of the files in a folder of the game, whose own name is folded. The order is not fixed.
func (s *SearchPath) List(folder string) (names []string) {
	for _, index := range s.indexes {
		for name, file := range index.get().Files {
			if path.Dir(name) == folder {
				names = append(names, file.Path)
			}
		}
		if loose := s.resolver.Resolve(index.folder, strings.Split(folder, "/")...); loose != "" && filepath.IsLocal(folder) {
			for _, name := range s.resolver.List(loose) {
				names = append(names, path.Join(folder, name))
			}
		}
	}
	return names
}

// Open implements [fs.FS]. The file that it returns is also an [io.ReaderAt] and an [io.Seeker].
func (s *SearchPath) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	file, found := s.Find(name)
	if !found {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	content, err := file.Open()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return openFile{content, path.Base(name)}, nil
}

// openFile is an [fs.File], and is its own [fs.FileInfo].
type openFile struct {
	*io.SectionReader
	name string
}

func (f openFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f openFile) Name() string               { return f.name }
func (openFile) Close() error                 { return nil }
func (openFile) Mode() fs.FileMode            { return 0o444 }
func (openFile) ModTime() time.Time           { return time.Time{} }
func (openFile) IsDir() bool                  { return false }
func (openFile) Sys() any                     { return nil }
