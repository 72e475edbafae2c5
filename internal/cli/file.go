package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// standardStream is the file name that means standard input or output.
const standardStream = "-"

// stdinName is the name of standard input in messages and records.
const stdinName = "<stdin>"

// maxTextBytes is the most bytes in a file that a flag names.
const maxTextBytes = 64 << 20

// withFile opens a file or standard input, and calls use with the name that it has in messages.
func withFile(name string, use func(name string, file *os.File) error) error {
	if name == standardStream {
		return use(stdinName, os.Stdin)
	}
	file, err := os.Open(name)
	if err != nil && expandsWildcards && hasWildcard(name) {
		err = errors.New("no file matches")
	}
	if err != nil {
		return FileError(name, "cannot be read", err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	return use(name, file)
}

// ReadText reads a text file that a flag names, and returns where the text
// starts. A byte order mark, as Windows editors write it, is obeyed and dropped.
func ReadText(name string) (start diag.Pos, text string, err error) {
	err = withFile(name, func(name string, file *os.File) error {
		content, err := io.ReadAll(io.LimitReader(level.NewTextReader(file), maxTextBytes+1))
		if err == nil && len(content) > maxTextBytes {
			err = errors.New("larger than the limit of 64 MiB")
		}
		if err != nil {
			return FileError(name, "cannot be read", err)
		}
		start = diag.Pos{File: name, Line: 1}
		text = string(content)
		return nil
	})
	return start, text, err
}

// WithInput opens a file or standard input that is not one of a job's, or that is read more than once.
func WithInput(name string, use func(*stream.Input) error) error {
	return withFile(name, func(name string, file *os.File) error {
		in, err := openInput(name, file, file)
		if err != nil {
			return err
		}
		return use(in)
	})
}

// ReadMap reads a file that holds one map, and that another map names.
func ReadMap(name string) (m *level.Map, err error) {
	err = WithInput(name, func(in *stream.Input) (err error) {
		m, err = in.OnlyMap()
		return err
	})
	return m, err
}

// IsSameFile reports whether an input, which may be standard input, is the regular file at path.
func IsSameFile(input, path string) bool {
	in, err := statInput(input)
	out, errOut := os.Stat(path)
	return err == nil && errOut == nil && out.Mode().IsRegular() && os.SameFile(in, out)
}

func statInput(name string) (os.FileInfo, error) {
	if name == standardStream {
		return os.Stdin.Stat()
	}
	return os.Stat(name)
}

// FileError words a failure to use a file: "name: what: the system's reason".
func FileError(name, what string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return diag.Errorf(diag.Pos{File: name}, "%s: %v", what, err)
}
