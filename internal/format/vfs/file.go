package vfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/binfile"
)

// File is a file on the disk, in an archive or in memory.
type File struct {
	// Name is for messages. For a file in an archive it has the form "pak0.pak(gfx/palette.lmp)".
	Name string
	// Path is the file's name in the game, as its folder or archive spells it. Only a file of an [Index] has one.
	Path string
	// DiskPath is the file's own path, or the path of its archive.
	DiskPath string
	// UnpackedSize is the memory that the file takes while it is open. It is 0 unless the file is in a ZIP archive.
	UnpackedSize int64
	// Refusal, if set, says why an archive within an [Archive] is not read. It names that archive.
	Refusal error

	open func() (*io.SectionReader, error)
	// These fields are for a member of an archive: its stated sizes, and what is wrong with its range.
	size, packedSize int64
	flaw             error
}

// DiskFile returns the file at a path. A map can name any path, so opening a pipe or a device fails.
func DiskFile(path string) File {
	return File{Name: path, DiskPath: path, open: func() (*io.SectionReader, error) {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular():
			return nil, errors.New("is not a regular file")
		}
		return io.NewSectionReader(diskReader(path), 0, info.Size()), nil
	}}
}

// MemoryFile returns a file that has the given content and no name.
func MemoryFile(data []byte) File {
	return File{open: func() (*io.SectionReader, error) {
		return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), nil
	}}
}

// Open returns the file's content, which need not be closed.
func (f File) Open() (*io.SectionReader, error) { return f.open() }

// ReadAll returns all the file's bytes, unless there are more than [binfile.MaxSize].
func (f File) ReadAll() ([]byte, error) {
	content, err := f.open()
	if err != nil {
		return nil, err
	}
	return binfile.Read(content, 0, content.Size())
}

// Member returns a range of an archive's open content as a file. The range is checked when that file is opened.
func (f File) Member(name string, content *io.SectionReader, offset, size int64) File {
	member := File{Name: f.memberName(name), DiskPath: f.DiskPath, size: size, packedSize: size}
	if !binfile.InBounds(content, offset, size) {
		member.flaw = binfile.ErrTruncated
	}
	member.open = func() (*io.SectionReader, error) {
		if member.flaw != nil {
			return nil, member.flaw
		}
		return io.NewSectionReader(content, offset, size), nil
	}
	return member
}

func (f File) memberName(name string) string { return f.Name + "(" + name + ")" }

// WrapError turns an error from reading or decoding the file into a message that starts with the file's name.
func (f File) WrapError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot be read: %w", pathErr.Err)
	}
	return diag.Errorf(diag.Pos{File: f.Name}, "%v", err)
}

// diskReader opens its file for each read, so that nothing has to be closed.
type diskReader string

func (path diskReader) ReadAt(data []byte, offset int64) (int, error) {
	f, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	return f.ReadAt(data, offset)
}

// Stamp returns a text that changes when a file changes, or when a folder gains or loses a file.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
