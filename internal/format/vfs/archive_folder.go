package vfs

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/format/binfile"
	"mappipe/internal/format/limit"
)

// This file lets a path lead through an archive as if that were a folder: "jam.zip/jam/pak0.pak/maps/start.bsp". Such
// an archive is one that the user has given, and it comes from a stranger. So it is checked whole before it is used.

const (
	// uncheckedSize is how many bytes the members of any archive may add up to, however small it is.
	uncheckedSize = 64 << 20
	// maxInnerArchives is the most bytes of the archives within an archive, which stay in memory.
	maxInnerArchives = 1 << 30
)

// innerExtensions are those of the archives that are opened within an archive.
var innerExtensions = []string{".pak", ".pk3", ".zip"}

// denseExtensions are those of the members that never pack very well, unlike a blank image or a silent sound.
var denseExtensions = append([]string{".bsp", ".ent", ".map", ".dat"}, innerExtensions...)

// SniffArchive reports whether a file's first bytes are those of a PAK or a zip.
func SniffArchive(start []byte) bool {
	return slices.Contains([]string{"PACK", "PK\x03\x04", "PK\x05\x06"}, string(start[:min(len(start), 4)]))
}

// IsArchive reports whether a path leads to a PAK or a zip on the disk.
func IsArchive(path string) bool {
	content, err := DiskFile(path).Open()
	if err != nil {
		return false
	}
	start, _ := binfile.Read(content, 0, 4)
	return SniffArchive(start)
}

// SplitPath splits a path that leads to or through an archive on the disk. Inner has forward slashes.
func SplitPath(whole string) (archive, inner string, isInArchive bool) {
	for archive = filepath.Clean(whole); archive != filepath.Dir(archive); archive = filepath.Dir(archive) {
		if _, err := os.Stat(archive); err == nil {
			return archive, inner, IsArchive(archive)
		}
		inner = path.Join(filepath.Base(archive), inner)
	}
	return "", "", false
}

// DiskPathOf returns the archive that a path leads through, or else the path itself.
func DiskPathOf(path string) string {
	if archive, inner, isInArchive := SplitPath(path); isInArchive && inner != "" {
		return archive
	}
	return path
}

// Locate returns the file at a path, which may lead through an archive. The file's name is that path. An error names
// the path or the archive.
func Locate(path string) (File, error) {
	diskPath, inner, isInArchive := SplitPath(path)
	if !isInArchive || inner == "" {
		return DiskFile(path), nil
	}
	archive, err := OpenArchive(diskPath)
	if err != nil {
		return File{}, err
	}
	member, found := archive.members[Fold(inner)]
	if !found {
		return File{}, diag.Errorf(diag.Pos{File: path}, "cannot be read: the archive has no such file")
	}
	member.Name = path
	return member, nil
}

// Beside returns the file with a name, in any letter case, that is in the same folder or archive as another.
func Beside(other, name string) (file File, found bool) {
	folder := filepath.Dir(other)
	if _, _, isInArchive := SplitPath(folder); isInArchive {
		file, err := Locate(filepath.Join(folder, name))
		return file, err == nil
	}
	path := Resolver{}.Resolve(folder, name)
	return DiskFile(path), IsFile(path)
}

// Archive is a PAK or a zip that has been checked. The archives within it count as its folders. It never changes, so
// goroutines can share it.
type Archive struct {
	file    File
	members map[string]File // by their folded paths
	// sizeLeft is how many more bytes the members may have, and innerLeft the archives among them.
	sizeLeft, innerLeft int64
}

// latestArchives remembers the last two archives that were opened. Each of an archive's levels, and each search path,
// comes to it anew by its path, and the PAKs in a zip take seconds to unpack.
var latestArchives struct {
	sync.Mutex
	keys  [2]string
	opens [2]func() (*Archive, error)
}

// OpenArchive lists and checks the archive at a path on the disk. An error names the archive.
func OpenArchive(path string) (*Archive, error) {
	latest := &latestArchives
	key := path + "\n" + paths.Real(path) + "\n" + Stamp(path)
	latest.Lock()
	if !slices.Contains(latest.keys[:], key) {
		read := sync.OnceValues(func() (*Archive, error) { return checkArchive(DiskFile(path)) })
		latest.keys = [2]string{key, latest.keys[0]}
		latest.opens = [2]func() (*Archive, error){read, latest.opens[0]}
	}
	open := latest.opens[slices.Index(latest.keys[:], key)]
	latest.Unlock()
	return open()
}

func checkArchive(file File) (*Archive, error) {
	content, err := file.Open()
	if err != nil {
		return nil, file.WrapError(err)
	}
	a := &Archive{
		file:      file,
		members:   map[string]File{},
		sizeLeft:  max(uncheckedSize, limit.MaxGzipRatio*content.Size()),
		innerLeft: maxInnerArchives,
	}
	if err := a.addMembers(file, ""); err != nil {
		return nil, err
	}
	for _, member := range a.Members() {
		if slices.Contains(innerExtensions, path.Ext(Fold(member.Path))) {
			if err := a.addInner(member); err != nil {
				return nil, err
			}
		}
	}
	return a, nil
}

// addMembers adds the members of the archive itself, or of one within it, below a folder.
func (a *Archive) addMembers(from File, folder string) error {
	var refusal error
	err := readArchive(from, maxInnerArchives, func(name string, member File) {
		if refusal == nil {
			refusal = a.add(folder, strings.ReplaceAll(binfile.DecodeText(name), `\`, "/"), member)
		}
	})
	if err := cmp.Or(err, refusal); err != nil {
		return from.WrapError(err)
	}
	return nil
}

func (a *Archive) add(folder, name string, member File) error {
	// A drive's letter is looked for on every system, so that an archive is judged alike everywhere.
	climbs := path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), "..") || strings.Index(name, ":") == 1
	isDense := slices.Contains(denseExtensions, path.Ext(Fold(name)))
	switch {
	case climbs:
		return fmt.Errorf("is refused: the path %s climbs out of it", diag.Quote(name))
	case member.flaw != nil:
		return fmt.Errorf("%w: %s lies beyond its end", member.flaw, diag.Quote(name))
	case member.size > a.sizeLeft,
		isDense && member.size > max(limit.UncheckedGzipSize, limit.MaxGzipRatio*member.packedSize):
		return fmt.Errorf("is refused: with %s %w", diag.Quote(name), limit.ErrGzipRatio)
	case len(a.members) >= binfile.MaxEntries:
		return binfile.ErrTooManyEntries
	}
	a.sizeLeft -= member.size
	// macOS adds a file of its own attributes for each file that it zips.
	if name != "" && !strings.HasSuffix(name, "/") && !strings.HasPrefix(path.Base(name), "._") {
		member.Path = path.Join(folder, name)
		member.Name = filepath.Join(a.file.Name, member.Path)
		a.members[Fold(member.Path)] = member
	}
	return nil
}

// addInner opens a member that is an archive itself, and adds its members.
func (a *Archive) addInner(inner File) error {
	a.innerLeft -= inner.UnpackedSize
	if a.innerLeft < 0 {
		return a.file.WrapError(fmt.Errorf("holds more than the limit of %d MiB of further archives", maxInnerArchives>>20))
	}
	content, err := inner.Open()
	if err != nil {
		return inner.WrapError(err)
	}
	inner.open = func() (*io.SectionReader, error) { return io.NewSectionReader(content, 0, content.Size()), nil }
	a.members[Fold(inner.Path)] = inner
	// The members take the archive's place in the sum.
	a.sizeLeft += inner.size
	return a.addMembers(inner, inner.Path)
}

// Members returns the archive's files in the order of their paths. The name of each is a path through the archive.
func (a *Archive) Members() (members []File) {
	for _, name := range slices.Sorted(maps.Keys(a.members)) {
		members = append(members, a.members[name])
	}
	return members
}

// addFromArchive adds the files below a folder that is an archive, or is in one.
func (x *Index) addFromArchive(diskPath, folder string) {
	x.stamps[diskPath] = Stamp(diskPath)
	archive, err := OpenArchive(diskPath)
	if err != nil {
		x.Errors = append(x.Errors, err)
		return
	}
	prefix, depth := "", 0
	if folder != "" {
		prefix = Fold(folder) + "/"
		depth = strings.Count(prefix, "/")
	}
	for name, member := range archive.members {
		if strings.HasPrefix(name, prefix) {
			x.add(strings.SplitN(member.Path, "/", depth+1)[depth], member)
		}
	}
}
