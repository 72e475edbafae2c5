package cli

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"
)

// output is where a job writes. After one error it writes nothing more.
type output struct {
	name     string
	terminal bool
	colour   bool
	inPlace  bool // it is gzipped if the input was, and an input that does not change is not touched
	used     bool // something has been written
	err      error

	buffer      *bufio.Writer
	zip         *gzip.Writer
	replacement *replacement // nil unless a regular file is being written
	file        *os.File     // nil for standard output
}

func (a *app) openOutput(path string, format Format) (*output, error) {
	out, file := &output{name: "standard output"}, os.Stdout
	if path != "" && path != standardStream {
		var err error
		if file, out.replacement, err = a.pending.create(path); err != nil {
			return nil, FileError(path, "cannot be written", err)
		}
		out.name, out.file = path, file
	}
	out.inPlace = a.plan.InPlace
	var sink io.Writer = file
	if out.terminal = isTerminal(file); out.terminal {
		if format.unreadable != "" {
			return nil, fmt.Errorf("%s is %s, and will not be written to a terminal; use -o FILE%s or a pipe", format.Name, format.unreadable, format.extensions[0])
		}
		if out.colour = format.styled && wantsColour(file); !format.styled {
			sink = &terminalGuard{out: file}
		}
	}
	out.buffer = bufio.NewWriterSize(sink, 64<<10)
	if _, zipped := cutGzip(path); zipped && !out.inPlace {
		out.compress()
	}
	return out, nil
}

// compress gzips a file, to which nothing has been written yet.
func (o *output) compress() {
	o.zip = gzip.NewWriter(o.file)
	o.buffer.Reset(o.zip)
}

func (o *output) Write(text []byte) (n int, err error) {
	n, o.err = o.buffer.Write(text)
	o.used = o.used || n > 0
	return n, o.err
}

func (o *output) flush() error {
	o.err = o.buffer.Flush()
	return o.err
}

// finish ends the output. A file takes the place of the old one only if it is whole.
func (o *output) finish(whole bool) error {
	err := o.flush()
	if o.zip != nil && err == nil {
		err = o.zip.Close()
	}
	switch {
	case o.replacement != nil && (err != nil || !whole || o.inPlace && o.replacement.changesNothing()):
		o.replacement.abandon()
	case o.replacement != nil:
		err = o.replacement.commit()
	case o.file != nil && err == nil:
		err = o.file.Close()
	}
	if err == nil || isClosedPipe(err) {
		return err
	}
	return FileError(o.name, "cannot be written", err)
}

func isClosedPipe(err error) bool {
	// Windows has its own numbers: ERROR_BROKEN_PIPE and ERROR_NO_DATA.
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, syscall.Errno(109)) || errors.Is(err, syscall.Errno(232)))
}
