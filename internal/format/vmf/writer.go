package vmf

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// Writer writes entities as one VMF file. Objects that were read from a VMF keep their text, and the rest are laid out
// as Hammer does. Faces must have the Valve syntax.
type Writer struct {
	// Tidy lays out everything afresh, except for lines with comments.
	Tidy bool

	out     io.Writer
	ids     *idAllocator
	started bool

	text    []byte
	newline string // the line end that the text so far uses
	m       *level.Map
	current *level.Entity
	err     error
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: out, ids: newIDAllocator(), newline: "\n"}
}

// Write adds a map's entities to the file. Only the first map gives the editor's blocks. If the format cannot hold
// something in the map, Write returns an error and writes none of the map.
func (w *Writer) Write(m *level.Map) error {
	w.m = m
	w.current = nil
	w.err = nil
	w.text = w.text[:0]
	w.checkSize(m)
	if w.err != nil {
		return w.err
	}
	w.ids.highest = max(w.ids.highest, HighestID(m))
	root := m.VMF
	switch {
	case w.started:
		root = &level.Node{}
		w.ids.entities.strict = true
		w.ids.solids.strict = true
		w.ids.sides.strict = true
		w.text = append(w.text, w.newline...)
	case root == nil:
		version := block("versioninfo", pair("editorversion", "400"), pair("formatversion", "100"), pair("prefab", "0"))
		root = &level.Node{Items: []level.Node{version}}
	}
	w.print(mergeChildren(root, isEntity, w.entities(m)), 0)
	if !w.Tidy || hasComment(root.Text.Close) {
		w.writeSource(root.Text.Close)
	}
	text, err := m.Encode(w.text)
	if err != nil {
		w.fail(err)
	}
	if w.err != nil {
		return w.err
	}
	if m.BOM && !w.started && !w.Tidy {
		text = append([]byte(level.ByteOrderMark), text...)
	}
	w.started = true
	_, err = w.out.Write(text)
	return err
}

// checkSize refuses a map that has too many faces to be read back as a VMF. It runs first, because all the blocks are
// built in memory before any text is written.
func (w *Writer) checkSize(m *level.Map) {
	const pairsPerSide = 8
	var counts limit.Counter
	err := counts.AddEntities(m.Entities...)
	err = cmp.Or(err, counts.Add(limit.VMFPairs, counts[limit.Keys]+pairsPerSide*counts[limit.Faces]))
	if err != nil {
		w.fail(fmt.Errorf("it would have %w", err))
	}
}

func (w *Writer) fail(err error) {
	switch {
	case w.err != nil:
	case w.current != nil:
		w.err = diag.Errorf(w.m.Pos(w.current.Line), "%s cannot be written as VMF: %v", w.current, err)
	default:
		w.err = diag.Errorf(w.m.Pos(0), "cannot be written as VMF: %v", err)
	}
}

// checkString fails on new text that a VMF string cannot hold.
func (w *Writer) checkString(name, text string) {
	if strings.ContainsAny(text, "\"\r\n") {
		w.fail(fmt.Errorf("%s has a quote or a line end, and VMF has no escapes", diag.Quote(name)))
	} else if !level.IsASCII(text) {
		if _, err := w.m.Encode([]byte(text)); err != nil {
			w.fail(err)
		}
	}
}

func (w *Writer) setValue(n *level.Node, value string) {
	if n.Value != value {
		w.checkString(n.Name, value)
		n.Value = value
	}
}

func (w *Writer) newPair(name, value string) level.Node {
	w.checkString(name, name+value)
	return pair(name, value)
}

func hasComment(text string) bool { return strings.Contains(text, "//") }

func (w *Writer) print(items []level.Node, depth int) {
	w.current = nil
	if depth > maxDepth {
		w.fail(fmt.Errorf("its blocks are nested more than the limit of %d deep", maxDepth))
		return
	}
	for i := range items {
		if len(w.text) > limit.MaxText {
			w.fail(fmt.Errorf("the file would be %w", limit.ErrText))
			return
		}
		n := &items[i]
		keepsText := n.Text.Open != "" && (!w.Tidy || hasComment(n.Text.Open) || hasComment(n.Text.Close))
		switch {
		case n.IsComment():
			for _, line := range strings.FieldsFunc(n.Value, func(r rune) bool { return r == '\n' || r == '\r' }) {
				w.line(depth, "//", line)
			}
		case keepsText && n.IsBlock:
			w.writeSource(n.Text.Open)
			w.print(n.Items, depth+1)
			w.writeSource(n.Text.Close)
		case keepsText:
			w.writeSource(n.Text.Open)
			w.text = append(w.text, n.Value...)
			w.writeSource(n.Text.Close)
		case n.IsBlock:
			w.line(depth, w.blockName(n.Name))
			w.line(depth, "{")
			w.print(n.Items, depth+1)
			w.line(depth, "}")
		default:
			if n.Text.Open == "" {
				w.checkString(n.Name, n.Name+n.Value)
			}
			w.line(depth, `"`, n.Name, `" "`, n.Value, `"`)
		}
	}
}

func (w *Writer) blockName(name string) string {
	if p := (parser{src: name + " "}); name != "" && name[0] != '"' && p.name() == name {
		return name
	}
	w.checkString(name, name)
	return `"` + name + `"`
}

// writeSource adds source text, and adopts its style of line end.
func (w *Writer) writeSource(text string) {
	w.text = append(w.text, text...)
	if ending := diag.LineEnd(text); ending != "" && !w.Tidy {
		w.newline = ending
	}
}

func (w *Writer) line(depth int, parts ...string) {
	if n := len(w.text); n > 0 && w.text[n-1] != '\n' && w.text[n-1] != '\r' {
		w.text = append(w.text, w.newline...)
	}
	for range depth {
		w.text = append(w.text, '\t')
	}
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
	w.text = append(w.text, w.newline...)
}
