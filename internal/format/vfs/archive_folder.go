package vfs

import (
	"cmp"
	"fmt"
	"io"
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

// This file reads an archive that the user has given. It comes from a stranger, so it is checked whole before it is
// used.

const (
	// uncheckedSize is how many bytes the members of any archive may add up to, however small it is.
	uncheckedSize = 64 << 20
	// maxInnerArchives is the most bytes of the archives within an archive, which stay in memory.
	maxInnerArchives = 1 << 30
	// maxNesting is how many archives may lie round a file, as a jam's zip, an entry's zip and a PAK do.
	maxNesting = 3
)

// innerExtensions are those of the archives that are opened within an archive.
var innerExtensions = []string{".pak", ".pk3", ".zip"}

// denseExtensions are those of the members that never pack very well, unlike a blank image or a silent sound.
var denseExtensions = append([]string{".bsp", ".ent", ".map", ".dat"}, innerExtensions...)

// Archive is a PAK or a zip that has been checked. The archives within it count as its folders. It never changes, so
// goroutines can share it.
type Archive struct {
	file File
	// members holds the files by their paths, and folded has one such path for each folded path.
	members map[string]File
	folded  map[string]string
	names   []memberName // in order
	// sizeLeft is how many more bytes the members may have, and innerLeft the archives among them.
	sizeLeft, innerLeft int64
}

// memberName is the path of a member in its two forms.
type memberName struct{ folded, exact string }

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
		folded:    map[string]string{},
		sizeLeft:  max(uncheckedSize, limit.MaxGzipRatio*content.Size()),
		innerLeft: maxInnerArchives,
	}
	if err := a.addMembers(file, "", 1); err != nil {
		return nil, err
	}
	for exact := range a.members {
		a.names = append(a.names, memberName{Fold(exact), exact})
	}
	slices.SortFunc(a.names, func(x, y memberName) int {
		return cmp.Or(cmp.Compare(x.folded, y.folded), cmp.Compare(x.exact, y.exact))
	})
	return a, nil
}

// addMembers adds the members of the archive itself, or of one within it, below a folder. It adds all or none. Nesting
// counts the archives round them.
func (a *Archive) addMembers(from File, folder string, nesting int) error {
	var members []File
	var refusal error
	sizeLeft := a.sizeLeft
	err := readArchive(from, maxInnerArchives, func(name string, member File) {
		member.Path = strings.ReplaceAll(binfile.DecodeText(name), `\`, "/")
		if refusal == nil {
			refusal = checkMember(member, sizeLeft)
			sizeLeft -= member.size
			members = append(members, member)
		}
	})
	if len(a.members)+len(members) > binfile.MaxEntries {
		refusal = binfile.ErrTooManyEntries
	}
	if err := cmp.Or(err, refusal); err != nil {
		return from.WrapError(err)
	}
	a.sizeLeft = sizeLeft
	for _, member := range members {
		// macOS adds a file of its own attributes for each file that it zips.
		if name := member.Path; name != "" && !strings.HasSuffix(name, "/") && !strings.HasPrefix(path.Base(name), "._") {
			a.add(member, folder, nesting)
		}
	}
	return nil
}

// checkMember returns an error if a member is unsafe, or larger than some number of bytes.
func checkMember(member File, sizeLeft int64) error {
	name := member.Path
	// A drive's letter is looked for on every system, so that an archive is judged alike everywhere.
	climbs := path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), "..") || strings.Index(name, ":") == 1
	isDense := slices.Contains(denseExtensions, path.Ext(Fold(name)))
	switch {
	case climbs:
		return fmt.Errorf("is refused: the path %s climbs out of it", diag.Quote(name))
	case member.flaw != nil:
		return fmt.Errorf("%w: %s lies beyond its end", member.flaw, diag.Quote(name))
	case member.size > sizeLeft,
		isDense && member.size > max(limit.UncheckedGzipSize, limit.MaxGzipRatio*member.packedSize):
		return fmt.Errorf("is refused: with %s %w", diag.Quote(name), limit.ErrGzipRatio)
	}
	return nil
}

func (a *Archive) add(member File, folder string, nesting int) {
	member.Path = path.Join(folder, member.Path)
	member.Name = filepath.Join(a.file.Name, member.Path)
	if slices.Contains(innerExtensions, path.Ext(Fold(member.Path))) {
		member.Refusal = a.addInner(&member, nesting+1)
	}
	a.members[member.Path] = member
	a.folded[Fold(member.Path)] = member.Path
}

// addInner opens a member that is an archive itself, keeps it open, and adds its members.
func (a *Archive) addInner(inner *File, nesting int) error {
	switch {
	case nesting > maxNesting:
		return inner.WrapError(fmt.Errorf("is not read: the limit is %d archives within each other", maxNesting))
	case inner.UnpackedSize > a.innerLeft:
		const format = "is not read: the limit for the archives within an archive is %d MiB in all"
		return inner.WrapError(fmt.Errorf(format, maxInnerArchives>>20))
	}
	a.innerLeft -= inner.UnpackedSize
	content, err := inner.Open()
	if err != nil {
		return inner.WrapError(err)
	}
	inner.open = func() (*io.SectionReader, error) { return io.NewSectionReader(content, 0, content.Size()), nil }
	if inner.UnpackedSize > 0 {
		// The members take the place of the unpacked archive in the sum.
		a.sizeLeft += inner.size
	}
	return a.addMembers(*inner, inner.Path, nesting)
}

// find returns the member with a path, or else one whose path differs only in letter case.
func (a *Archive) find(path string) (member File, found bool) {
	member, found = a.members[path]
	if !found {
		member, found = a.members[a.folded[Fold(path)]]
	}
	return member, found
}

// Members returns the files below one of the archive's folders, or all files for "", in the order of their paths. The
// name of each is a path through the archive.
func (a *Archive) Members(folder string) (members []File) {
	prefix := ""
	if folder != "" {
		prefix = Fold(folder) + "/"
	}
	for _, name := range a.names {
		if strings.HasPrefix(name.folded, prefix) {
			members = append(members, a.members[name.exact])
		}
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
	depth := len(strings.FieldsFunc(folder, func(r rune) bool { return r == '/' }))
	for _, member := range archive.Members(folder) {
		x.add(strings.SplitN(member.Path, "/", depth+1)[depth], member)
	}
}
