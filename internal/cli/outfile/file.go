package outfile

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"

	"mappipe/internal/cli/infile"
)

// File is a buffered output: a regular file, a device, a pipe or standard output.
// After one error it writes nothing more.
type File struct {
	name     string
	isClosed bool
	err      error

	buffer *bufio.Writer
	zip    *gzip.Writer
	file   *os.File  // nil for standard output
	temp   *tempFile // nil unless a regular file is being written
}

// Name returns the output's path, or "standard output".
func (f *File) Name() string { return f.name }

// IsRegular reports whether the output is a regular file, which takes its place only when it is committed.
func (f *File) IsRegular() bool { return f.temp != nil }

// OSFile returns the file that the bytes go to, for asking what kind of file that is.
func (f *File) OSFile() *os.File { return cmp.Or(f.file, os.Stdout) }

// Err returns the error that has stopped the output, or nil.
func (f *File) Err() error { return f.err }

// SetFilter sends the bytes through a filter that writes to [File.OSFile]. Nothing may have been written yet.
// A compressed output is not filtered.
func (f *File) SetFilter(filter io.Writer) {
	if f.zip == nil {
		f.buffer.Reset(filter)
	}
}

// Compress gzips the output. Nothing may have been written yet.
func (f *File) Compress() {
	if f.zip != nil {
		return
	}
	f.zip = gzip.NewWriter(f.file)
	f.buffer.Reset(f.zip)
}

func (f *File) Write(text []byte) (n int, err error) {
	n, f.err = f.buffer.Write(text)
	return n, f.err
}

// Flush writes out the buffer.
func (f *File) Flush() error {
	if !f.isClosed {
		f.err = f.buffer.Flush()
	}
	return f.err
}

// Close ends the output. A regular file must then be given to [Transaction.Stage], or be abandoned.
func (f *File) Close() error {
	err := f.Flush()
	f.isClosed = true
	if f.zip != nil && err == nil {
		err = f.zip.Close()
	}
	if f.file != nil && f.temp == nil && err == nil {
		err = f.file.Close()
	}
	if err == nil || IsClosedPipe(err) {
		return err
	}
	return infile.Error(f.name, "cannot be written", err)
}

// Abandon removes the temporary file, and so leaves the file that the output was to replace as it is.
func (f *File) Abandon() {
	if f.temp != nil {
		f.temp.abandon()
	}
}

// sync puts a closed regular file on the disk, still under its temporary name.
func (f *File) sync() error {
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		return infile.Error(f.name, "cannot be written", err)
	}
	return nil
}

// IsClosedPipe reports whether a write has failed because the reader has gone.
func IsClosedPipe(err error) bool {
	// Windows has its own numbers: ERROR_BROKEN_PIPE and ERROR_NO_DATA.
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, syscall.Errno(109)) || errors.Is(err, syscall.Errno(232)))
}
