package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"mappipe/internal/base/diag"
)

// maxFile is the most bytes of a file that is read whole.
const maxFile = 128 << 20

var (
	errTooLarge = fmt.Errorf("is larger than the limit of %d MiB", maxFile>>20)
	errCutShort = errors.New("is cut short")
)

// file is a file on disk or in an archive.
type file struct {
	name string // for messages
	disk string // its own path, or its archive's
	open func() (*io.SectionReader, error)
	// unpacked is the memory that it takes while it is open. That is 0 unless it is in a ZIP archive.
	unpacked int64
}

// fault words what is wrong with the file.
func (f file) fault(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot be read: %w", pathErr.Err)
	}
	return diag.Errorf(diag.Pos{File: f.name}, "%v", err)
}

func (f file) bytes() ([]byte, error) {
	content, err := f.open()
	if err != nil {
		return nil, err
	}
	return read(content, 0, content.Size())
}

// member returns a stretch of the file's content as a file by itself.
func (f file) member(name string, content *io.SectionReader, offset, size int64) file {
	return file{name: f.name + "(" + name + ")", disk: f.disk, open: func() (*io.SectionReader, error) {
		if !holds(content, offset, size) {
			return nil, errCutShort
		}
		return io.NewSectionReader(content, offset, size), nil
	}}
}

func holds(content *io.SectionReader, offset, size int64) bool {
	return offset >= 0 && size >= 0 && offset+size <= content.Size()
}

// read returns some bytes. It allocates nothing for bytes that a header only claims to be there.
func read(content *io.SectionReader, offset, size int64) ([]byte, error) {
	switch {
	case !holds(content, offset, size):
		return nil, errCutShort
	case size > maxFile:
		return nil, errTooLarge
	}
	data := make([]byte, size)
	if n, err := content.ReadAt(data, offset); n < len(data) {
		return nil, err
	}
	return data, nil
}

// onDisk returns the file at a path. A map can name any path, so pipes and devices are refused.
func onDisk(path string) file {
	return file{name: path, disk: path, open: func() (*io.SectionReader, error) {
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

// inMemory returns some bytes as a file with no name.
func inMemory(data []byte) file {
	return file{open: func() (*io.SectionReader, error) {
		return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), nil
	}}
}

// diskReader opens its file for each read, so that nothing need be closed.
type diskReader string

func (path diskReader) ReadAt(data []byte, offset int64) (int, error) {
	f, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	return f.ReadAt(data, offset)
}

// stampOf returns a text that changes when a file, or the list of a folder's files, does.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	_, err := onDisk(path).open()
	return err == nil
}
