package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
	"mappipe/internal/level"
)

// Prompt reads standard input a line at a time, so that each line can be answered before the next is asked for.
type Prompt struct {
	// OnTerminal tells that somebody is typing.
	OnTerminal bool

	lines *bufio.Scanner
	pos   diag.Pos
}

// NewPrompt starts to read standard input. A byte order mark is obeyed and dropped.
func NewPrompt() *Prompt {
	p := &Prompt{OnTerminal: isTerminal(os.Stdin), pos: diag.Pos{File: infile.StdinName}}
	var input io.Reader = os.Stdin
	if !p.OnTerminal {
		input = level.NewTextReader(input)
	}
	p.lines = bufio.NewScanner(input)
	p.lines.Buffer(nil, infile.MaxTextBytes)
	p.lines.Split(splitLines())
	return p
}

// splitLines ends a line at LF, CRLF or a lone CR, and never waits to see whether an LF follows a CR.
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
func (p *Prompt) Show(text string) {
	if p.OnTerminal {
		fmt.Fprint(os.Stderr, text)
	}
}

// ReadLine flushes the job's output, shows a prompt, and returns the next line with its position.
// After the last line the error is [io.EOF].
func (p *Prompt) ReadLine(job *Job, prompt string) (diag.Pos, string, error) {
	if err := job.output.Flush(); err != nil {
		return p.pos, "", err
	}
	p.Show(prompt)
	p.pos.Line++
	if p.lines.Scan() {
		return p.pos, p.lines.Text(), nil
	}
	p.Show("\n")
	switch err := p.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return p.pos, "", diag.Errorf(p.pos, "the line is longer than the limit of 64 MiB")
	case err != nil:
		return p.pos, "", infile.Error(infile.StdinName, "cannot be read", err)
	}
	return p.pos, "", io.EOF
}
