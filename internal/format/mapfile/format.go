package mapfile

import (
	"fmt"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file formats objects that have no source text. Text that could be misread is checked by scanning it, so that the
// rules for reading exist only in the scanner.

// formatComment returns the lines of a comment, and adds "//" to the lines that lack a comment marker.
func formatComment(comment string) []string {
	if s := (scanner{src: comment}); comment != "" && s.comment() == comment {
		return []string{comment}
	}
	lines := splitLines(comment)
	for i, line := range lines {
		if !isLineComment(line) {
			lines[i] = "// " + line
		}
	}
	return lines
}

func splitLines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

func formatPair(pair level.Pair) (string, error) {
	line := `"` + pair.Key + `" "` + pair.Value + `"`
	if read, ok := readPair(line, nil); !ok || !samePair(read, pair) {
		const message = `the key %s or its value would not read back; write a quote as \", and not at the end of a line`
		return "", fmt.Errorf(message, diag.Quote(pair.Key))
	}
	return line, nil
}

// formatTexture returns a texture's name, in quotes if it needs them.
func formatTexture(name string, quote bool) (string, error) {
	if !quote && name != "" && name[0] != '"' && !isLineComment(name) && !strings.HasPrefix(name, "/*") &&
		!strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' }) {
		return name, nil
	}
	text := `"` + strings.ReplaceAll(strings.ReplaceAll(name, `\`, `\\`), `"`, `\"`) + `"`
	if s := (scanner{src: text}); s.texture() != name {
		return "", fmt.Errorf("the texture name %s has a quote at the end of a line", diag.Quote(name))
	}
	return text, nil
}

func appendNumbers(dst []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		dst = decimal.Append(append(dst, ' '), x)
	}
	return dst
}

func appendList(dst []byte, opening byte, numbers []float64, closing byte) []byte {
	return append(appendNumbers(append(dst, opening), numbers...), ' ', closing)
}

// appendFace appends a face's line. Name is the texture's name, already formatted.
func appendFace(dst []byte, f *level.Face, name string) []byte {
	if f.Syntax == level.BrushDef3 {
		dst = append(appendList(dst, '(', f.Equation[:], ')'), ' ')
	} else {
		for i := range f.Points {
			dst = append(appendList(dst, '(', f.Points[i][:], ')'), ' ')
		}
	}
	if f.Syntax.HasMatrix() {
		dst = appendList(append(dst, "( "...), '(', f.Axes[0][:], ')')
		dst = append(appendList(append(dst, ' '), '(', f.Axes[1][:], ')'), " ) "...)
	}
	dst = append(dst, name...)
	if f.Syntax == level.Valve {
		for k, axis := range f.Axes {
			dst = appendList(append(dst, ' '), '[', []float64{axis[0], axis[1], axis[2], f.Offset[k]}, ']')
		}
	} else if !f.Syntax.HasMatrix() {
		dst = appendNumbers(dst, f.Offset[:]...)
	}
	if !f.Syntax.HasMatrix() {
		dst = appendNumbers(dst, f.Rotation, f.Scale[0], f.Scale[1])
	}
	dst = appendNumbers(dst, f.Extras...)
	switch f.Syntax {
	case level.QuArK1:
		dst = append(dst, " //TX1"...)
	case level.QuArK2:
		dst = append(dst, " //TX2"...)
	}
	return dst
}

func patchHeader(p *level.Patch) []float64 {
	header := []float64{float64(p.Width), float64(p.Height)}
	if p.Steps != nil {
		header = append(header, p.Steps[:]...)
	}
	return append(header, p.Extras[:]...)
}
