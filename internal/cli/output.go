package cli

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	"mappipe/internal/base/diag"
)

// output is where a job writes. After one error it writes nothing more.
type output struct {
	name     string
	terminal bool
	colour   bool
	inPlace  bool // it is gzipped if the input was, and an input that does not change is not touched
	isClosed bool
	err      error

	buffer      *bufio.Writer
	zip         *gzip.Writer
	replacement *replacement // nil unless a regular file is being written
	file        *os.File     // nil for standard output
}

func (a *app) openOutput(path string, format Format) (*output, error) {
	out := &output{name: "standard output"}
	file := os.Stdout
	if path != "" && path != standardStream {
		var err error
		file, out.replacement, err = a.pending.create(path)
		if err != nil {
			return nil, FileError(path, "cannot be written", err)
		}
		out.name = path
		out.file = file
		if err := checkFormatMayReplace(path, a.protectionOf(path), format); err != nil {
			out.abandon()
			return nil, err
		}
	}
	out.inPlace = a.plan.InPlace
	var sink io.Writer = file
	out.terminal = isTerminal(file)
	if out.terminal {
		if format.notForTerminal != "" {
			return nil, fmt.Errorf("%s is %s, and will not be written to a terminal; use -o FILE%s or a pipe", format.Name, format.notForTerminal, format.extensions[0])
		}
		out.colour = format.styled && wantsColour(file)
		if !format.styled {
			sink = &terminalEscaper{out: file}
		}
	}
	if format.isForLogs {
		sink = &diag.CommandGuard{Out: sink, AllowsCommands: format.is(GitHub)}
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
	return n, o.err
}

func (o *output) flush() error {
	if !o.isClosed {
		o.err = o.buffer.Flush()
	}
	return o.err
}

// close ends the output. A regular file can then be read back, and must be saved or abandoned.
func (o *output) close() error {
	err := o.flush()
	o.isClosed = true
	if o.zip != nil && err == nil {
		err = o.zip.Close()
	}
	if o.file != nil && o.replacement == nil && err == nil {
		err = o.file.Close()
	}
	if err == nil || isClosedPipe(err) {
		return err
	}
	return FileError(o.name, "cannot be written", err)
}

// save puts a regular file on the disk, but not yet in its place.
func (o *output) save() error {
	if err := cmp.Or(o.file.Sync(), o.file.Close()); err != nil {
		return FileError(o.name, "cannot be written", err)
	}
	return nil
}

// abandon leaves the file that the output was to replace as it is.
func (o *output) abandon() {
	if o.replacement != nil {
		o.replacement.abandon()
	}
}

func isClosedPipe(err error) bool {
	// Windows has its own numbers: ERROR_BROKEN_PIPE and ERROR_NO_DATA.
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, syscall.Errno(109)) || errors.Is(err, syscall.Errno(232)))
}
