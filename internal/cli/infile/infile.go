// Package infile opens the files that the tools read, and works with their names.
//
// A name from the command line goes in, where "-" means standard input. An open [stream.Input] or a text comes out.
// Every error names the file, as "name: what failed: the system's reason".
package infile

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// Stdio is the file name that means standard input or standard output.
const Stdio = "-"

// StdinName is the name of standard input in messages and records.
const StdinName = "<stdin>"

// MaxTextBytes is the size of the largest text file that a flag may name.
const MaxTextBytes = 64 << 20

// WithFile opens a file or standard input, and calls use with the name that the file has in messages.
func WithFile(name string, use func(name string, file *os.File) error) error {
	if name == Stdio {
		return use(StdinName, os.Stdin)
	}
	file, err := os.Open(name)
	if err != nil && NeedsWildcardExpansion && hasWildcard(name) {
		err = errors.New("no file matches")
	}
	if err != nil {
		return Error(name, "cannot be read", err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	return use(name, file)
}

// WithInput opens a level that is not among a job's inputs, or that is read more than once.
func WithInput(name string, use func(*stream.Input) error) error {
	direct := func(file *os.File) io.Reader { return file }
	return WithPipedInput(name, direct, func(in *stream.Input, _ bool) error { return use(in) })
}

// WithPipedInput opens a level, whose path may lead through an archive. An archive by itself must hold one level. What
// is neither a regular file nor in one is read through the reader that pipe returns.
func WithPipedInput(name string, pipe func(*os.File) io.Reader, use func(in *stream.Input, isPiped bool) error) error {
	if archive, inner, isInArchive := vfs.SplitPath(name); isInArchive && name != Stdio {
		in, err := openInArchive(name, archive, inner)
		if err != nil {
			return err
		}
		return use(in, false)
	}
	return WithFile(name, func(name string, file *os.File) error {
		var reader io.Reader = file
		size := int64(0)
		info, err := file.Stat()
		isPiped := err != nil || !info.Mode().IsRegular()
		if isPiped {
			reader = pipe(file)
		} else {
			size = info.Size()
		}
		in, err := stream.Open(name, reader, size)
		if err != nil {
			return err
		}
		return use(in, isPiped)
	})
}

// ReadText reads a text file that a flag names, and returns the position at which the text starts.
// A byte order mark, as Windows editors write it, is obeyed and dropped. A pipe gives the same text each time.
func ReadText(name string) (start diag.Pos, text string, err error) {
	start = diag.Pos{File: name, Line: 1}
	if name == Stdio {
		start.File = StdinName
	}
	text, err = readOnce(name, func() (string, error) { return readText(name) })
	return start, text, err
}

func readText(name string) (text string, err error) {
	err = WithFile(name, func(name string, file *os.File) error {
		content, err := io.ReadAll(io.LimitReader(level.NewTextReader(file), MaxTextBytes+1))
		if err == nil && len(content) > MaxTextBytes {
			err = errors.New("larger than the limit of 64 MiB")
		}
		if err != nil {
			return Error(name, "cannot be read", err)
		}
		text = string(content)
		return nil
	})
	return text, err
}

// Stat describes a file, the archive that it is in, or standard input.
func Stat(name string) (os.FileInfo, error) {
	if name == Stdio {
		return os.Stdin.Stat()
	}
	return os.Stat(vfs.DiskPathOf(name))
}

// IsSameFile reports whether an input, which may be standard input, is the regular file at path.
func IsSameFile(input, path string) bool {
	in, err := Stat(input)
	out, errOut := os.Stat(path)
	return err == nil && errOut == nil && out.Mode().IsRegular() && os.SameFile(in, out)
}

// Error describes a failure to read or write a file, as "name: what: the system's reason".
func Error(name, what string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return diag.Errorf(diag.Pos{File: name}, "%s: %v", what, err)
}

// ReadMap reads a file that holds one map, such as a file that another map names.
func ReadMap(name string) (m *level.Map, err error) {
	err = WithInput(name, func(in *stream.Input) (err error) {
		m, err = in.OnlyMap()
		return err
	})
	return m, err
}
