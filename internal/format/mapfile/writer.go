package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// Writer writes entities as one .map file. Objects that were read from a .map file keep their text, and the rest are
// laid out as TrenchBroom does.
type Writer struct {
	out          io.Writer
	encodings    encodingTracker
	started      bool
	needsDivider bool // a divider goes before the next map
	entities     int
	midLine      bool       // the output so far does not end with a line end
	last         *level.Map // the map whose closing text is still to be written

	blocks  [][]byte // the encoded text of the current map so far
	size    int      // the total length of blocks
	text    []byte   // the text after blocks, not yet encoded
	newline string   // the line end that the nearby source text uses
	doom3   bool     // texture names are always quoted
	err     error    // why the current entity cannot be written
}

// NewWriter returns a Writer to out. Warn is called when maps do not go together in one file.
func NewWriter(out io.Writer, warn func(error)) *Writer {
	return &Writer{out: out, newline: "\n", encodings: encodingTracker{warn: warn}}
}

// Write adds a map's entities to the file. Only the first map gives the header. If the format cannot hold something in
// the map, Write returns an error and writes none of the map.
func (w *Writer) Write(m *level.Map) error {
	before := *w
	w.last = m
	w.doom3 = m.Version != 0
	switch {
	case !w.started:
		w.header(m)
	case w.needsDivider:
		w.divide(m)
	default:
		w.beginLine()
	}
	err := w.err
	for i := 0; i < len(m.Entities) && err == nil; i++ {
		e := m.Entities[i]
		w.entity(m, e)
		w.entities++
		w.endBlock()
		if w.err != nil {
			err = diag.Errorf(m.Pos(e.Line), "%s cannot be written as .map: %v", e, w.err)
		}
	}
	if err != nil {
		*w = before
		return err
	}
	return w.flush()
}

// Close writes what followed the last entity. It does not close the output.
func (w *Writer) Close() error {
	if w.last == nil {
		return nil
	}
	w.writeSource(w.last.Text.Close)
	w.endBlock()
	if w.err != nil {
		return w.err
	}
	return w.flush()
}

func (w *Writer) header(m *level.Map) {
	w.started = true
	if m.BOM {
		w.blocks = append(w.blocks, []byte(level.ByteOrderMark))
	}
	w.writeSource(m.Text.Open)
	w.endBlock()
}

// blockSize is about how much text is collected before it becomes a block, so that no slice grows to the size of a
// whole worldspawn.
const blockSize = 64 << 10

// endBlock encodes the collected text, and adds it to the blocks that wait for output.
func (w *Writer) endBlock() {
	text, err := w.last.Encode(w.text)
	w.text = w.text[:0]
	w.size += len(text)
	if w.size > limit.MaxText {
		err = fmt.Errorf("the file would be %w", limit.ErrText)
	}
	w.fail(err)
	if w.err != nil || len(text) == 0 {
		return
	}
	w.encodings.addText(w.last, text)
	w.midLine = !isLineEnd(text[len(text)-1])
	w.blocks = append(w.blocks, slices.Clone(text))
}

func (w *Writer) endBlockIfFull() {
	if len(w.text) >= blockSize {
		w.endBlock()
	}
}

func (w *Writer) flush() error {
	held := w.blocks
	w.blocks = nil
	w.size = 0
	for _, text := range held {
		if _, err := w.out.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// writeSource adds source text, and adopts its style of line end.
func (w *Writer) writeSource(text string) {
	w.endBlockIfFull()
	w.text = append(w.text, text...)
	w.newline = cmp.Or(diag.LineEnd(text), w.newline)
}

func (w *Writer) beginLine() {
	if n := len(w.text); n == 0 && w.midLine || n > 0 && !isLineEnd(w.text[n-1]) {
		w.endLine()
	}
}

func (w *Writer) endLine() {
	w.text = append(w.text, w.newline...)
	w.endBlockIfFull()
}

// lines adds whole lines, after ending the current line.
func (w *Writer) lines(lines ...string) {
	w.beginLine()
	for _, line := range lines {
		w.text = append(w.text, line...)
		w.endLine()
	}
}

// writeComments adds only the comments of source text that cannot be reused.
func (w *Writer) writeComments(text string) { w.lines(commentsIn(text)...) }

// indentOf returns the blanks before the first token of source text, if that token is the first on its line.
func indentOf(text string) string {
	before := text[:newReparser(text, nil).pos]
	if indent := before[strings.LastIndexAny(before, "\r\n")+1:]; strings.Trim(indent, " \t") == "" {
		return indent
	}
	return ""
}

func (w *Writer) beginIndented(indent string) {
	w.beginLine()
	w.text = append(w.text, indent...)
}

func (w *Writer) entity(m *level.Map, e *level.Entity) {
	if e.Text.Open != "" {
		w.writeSource(e.Text.Open)
	} else {
		w.openEntity(m, e)
	}
	pairs := e.Pairs
	patches := e.Patches
	primitives := 0
	for brush := 0; (brush < len(e.Brushes) || len(patches) > 0) && w.err == nil; primitives++ {
		pairs = w.pairs(pairs, primitives)
		if len(patches) > 0 && (patches[0].After <= brush || brush == len(e.Brushes)) {
			w.patch(&patches[0], primitives)
			patches = patches[1:]
		} else {
			w.brush(&e.Brushes[brush], primitives)
			brush++
		}
	}
	w.pairs(pairs, afterAll)
	if hasToken(e.Text.Close) {
		w.writeSource(e.Text.Close)
	} else {
		w.writeComments(e.Text.Close)
		w.lines("}")
	}
}

func (w *Writer) openEntity(m *level.Map, e *level.Entity) {
	for _, comment := range e.Comments {
		w.lines(formatComment(comment)...)
	}
	if w.entities == 0 && m.Version != 0 && m.Text.Open == "" {
		w.lines("Version " + decimal.String(m.Version))
	}
	w.lines(fmt.Sprintf("// entity %d", w.entities), "{")
}

// afterAll is greater than any [level.Pair.After], so it selects all the remaining pairs.
const afterAll = 1 << 30

// pairs writes the pairs that belong before the next brush, patch or face, and returns the remaining pairs.
func (w *Writer) pairs(pairs []level.Pair, written int) []level.Pair {
	above, indent := "", ""
	for ; len(pairs) > 0 && pairs[0].After <= written; pairs = pairs[1:] {
		if text, ok := updatePairText(pairs[0]); ok {
			w.writeSource(text)
			above = text
			continue
		}
		line, err := formatPair(pairs[0])
		w.fail(err)
		w.writeComments(pairs[0].Text)
		if above != "" {
			indent = indentOf(above)
			above = ""
		}
		w.beginIndented(indent)
		w.text = append(w.text, line...)
		w.endLine()
	}
	return pairs
}

func (w *Writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

var errMixedBrush = errors.New(
	"a brush mixes faces that belong in different kinds of brush, or has notes without texture matrices")

func (w *Writer) brush(b *level.Brush, number int) {
	var syntax level.Syntax
	sourceFits := false
	if hasToken(b.Text.Open) {
		syntax = brushSyntaxOfText(b.Text.Open)
		sourceFits = len(b.Faces) == 0 || brushSyntax(b.Faces[0].Syntax) == syntax
	}
	if sourceFits {
		w.writeSource(b.Text.Open)
	} else {
		w.writeComments(b.Text.Open)
		syntax = w.openBrush(b, number)
	}
	if len(b.Notes) > 0 && !syntax.HasMatrix() {
		w.fail(errMixedBrush)
	}
	notes := b.Notes
	for i := range b.Faces {
		notes = w.pairs(notes, i)
		if brushSyntax(b.Faces[i].Syntax) != syntax {
			w.fail(errMixedBrush)
		}
		w.face(&b.Faces[i])
	}
	w.pairs(notes, afterAll)
	if sourceFits {
		w.writeSource(b.Text.Close)
		return
	}
	w.writeComments(b.Text.Close)
	w.lines("}")
	if syntax.HasMatrix() {
		w.lines("}")
	}
}

// brushSyntax returns the kind of brush that can hold a face of this syntax, as [parser.brushKeyword] does.
func brushSyntax(face level.Syntax) level.Syntax {
	if face.HasMatrix() {
		return face
	}
	return level.Standard
}

func (w *Writer) openBrush(b *level.Brush, number int) (syntax level.Syntax) {
	if len(b.Faces) > 0 {
		syntax = brushSyntax(b.Faces[0].Syntax)
	} else if len(b.Notes) > 0 {
		syntax = level.BrushDef
	}
	w.openPrimitive(number)
	switch syntax {
	case level.BrushDef:
		w.lines("brushDef", "{")
	case level.BrushDef3:
		w.lines("brushDef3", "{")
	}
	return syntax
}

func (w *Writer) openPrimitive(number int) { w.lines(fmt.Sprintf("// brush %d", number), "{") }

func (w *Writer) face(f *level.Face) {
	name, err := formatTexture(f.Texture, w.doom3 || f.Syntax == level.BrushDef3)
	if text, ok := updateFaceText(f, name, err == nil); ok {
		w.writeSource(text)
		return
	}
	w.fail(err)
	w.writeComments(f.Text)
	w.beginIndented(indentOf(f.Text))
	w.text = appendFace(w.text, f, name)
	w.endLine()
}

func (w *Writer) patch(p *level.Patch, number int) {
	name, err := formatTexture(p.Texture, w.doom3)
	if text, ok := updatePatchText(p, name, err == nil); ok {
		w.writeSource(text)
		return
	}
	w.fail(err)
	w.writeComments(p.Text)
	w.openPrimitive(number)
	keyword := "patchDef2"
	if p.Steps != nil {
		keyword = "patchDef3"
	}
	w.lines(keyword, "{", name, string(appendList(nil, '(', patchHeader(p), ')')), "(")
	for row := range slices.Chunk(p.Points, p.Height) {
		w.text = append(w.text, "( "...)
		for i := range row {
			w.text = append(appendList(w.text, '(', row[i][:], ')'), ' ')
		}
		w.text = append(w.text, ')')
		w.endLine()
	}
	w.lines(")")
	w.pairs(p.Notes, afterAll)
	w.lines("}", "}")
}
