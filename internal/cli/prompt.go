package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// Prompt reads standard input a line at a time, so that each can be answered
// before the next is asked for.
type Prompt struct {
	// OnTerminal tells that somebody is typing.
	OnTerminal bool

	lines *bufio.Scanner
	pos   diag.Pos
}

// NewPrompt starts one. A byte order mark is obeyed and dropped.
func NewPrompt() *Prompt {
	d := &Prompt{OnTerminal: isTerminal(os.Stdin), pos: diag.Pos{File: stdinName}}
	var input io.Reader = os.Stdin
	if !d.OnTerminal {
		input = level.NewTextReader(input)
	}
	d.lines = bufio.NewScanner(input)
	d.lines.Buffer(nil, maxTextBytes)
	d.lines.Split(splitLines())
	return d
}

// splitLines ends a line at LF, CRLF or a lone CR, and never waits to see which.
func splitLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		if afterCR && len(data) > 0 && data[0] == '\n' {
			advance = 1
			data = data[1:]
		}
		switch end := bytes.IndexAny(data, "\r\n"); {
		case end >= 0:
			afterCR = data[end] == '\r'
			return advance + end + 1, data[:end], nil
		case atEOF && len(data) > 0:
			return advance + len(data), data, nil
		}
		return 0, nil, nil
	}
}

// Show shows text to whoever is typing.
func (d *Prompt) Show(text string) {
	if d.OnTerminal {
		fmt.Fprint(os.Stderr, text)
	}
}

// ReadLine sends on the job's output, prompts, and returns the next line with its
// place. After the last the error is [io.EOF].
func (d *Prompt) ReadLine(job *Job, prompt string) (diag.Pos, string, error) {
	if err := job.output.flush(); err != nil {
		return d.pos, "", err
	}
	d.Show(prompt)
	d.pos.Line++
	if d.lines.Scan() {
		return d.pos, d.lines.Text(), nil
	}
	d.Show("\n")
	switch err := d.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return d.pos, "", diag.Errorf(d.pos, "the line is longer than the limit of 64 MiB")
	case err != nil:
		return d.pos, "", FileError(stdinName, "cannot be read", err)
	}
	return d.pos, "", io.EOF
}
