package record

import (
	"cmp"
	"io"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/decimal"
)

// Encoder writes records as JSON lines. Entity and brush records are nearly all of a stream, and nearly all numbers, so
// they are built by appending text. The other records are marshalled from their structs.
type Encoder struct {
	out  io.Writer
	line []byte
	err  error
}

// NewEncoder returns an Encoder to out. After an error from out, every call
// returns that error.
func NewEncoder(out io.Writer) *Encoder { return &Encoder{out: out} }

// Copy writes a record of a document as it was read. An entity that has no record text is encoded.
func (w *Encoder) Copy(doc *Document, r Record) error {
	if r.Text == nil {
		return w.Entity(cmp.Or(doc.Unexpanded, doc.Map), r.Entity)
	}
	w.line = append(w.line, r.Text...)
	return w.endLine()
}

// CopyAll writes all the records of a document. Entities are encoded afresh, which fills in the fields that a
// handwritten record leaves out.
func (w *Encoder) CopyAll(doc *Document) error {
	for _, r := range doc.Records {
		if r.Entity != nil {
			r.Text = nil
		}
		if err := w.Copy(doc, r); err != nil {
			return err
		}
	}
	return nil
}

// marshal writes a struct as a record of the given type.
func (w *Encoder) marshal(recordType string, record any) error {
	fields, err := json.Marshal(record, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if err != nil {
		return err
	}
	w.text(`{"type":`, recordType)
	w.line = append(append(w.line, ','), fields[1:]...)
	return w.endLine()
}

func (w *Encoder) endLine() error {
	w.line = append(w.line, '\n')
	w.flushOver(0)
	return w.err
}

// flushOver writes out the line so far if it is longer than limit, so that a worldspawn of many megabytes is never held
// twice.
func (w *Encoder) flushOver(limit int) {
	if len(w.line) <= limit {
		return
	}
	if w.err == nil {
		_, w.err = w.out.Write(w.line)
	}
	w.line = w.line[:0]
}

func (w *Encoder) raw(text string) { w.line = append(w.line, text...) }

// Each of the following methods writes a prefix, which is the punctuation and name before a value, and then the value.

func (w *Encoder) text(prefix, value string) {
	// The only error is for a file name that is not UTF-8, whose bad bytes are replaced.
	w.line, _ = jsontext.AppendQuote(append(w.line, prefix...), value)
}

func (w *Encoder) number(prefix string, x float64) {
	w.line = appendNumber(append(w.line, prefix...), x)
}

func (w *Encoder) numbers(prefix string, list []float64) {
	w.line = appendNumbers(append(w.line, prefix...), list)
}

func appendNumber(line []byte, x float64) []byte {
	if size := math.Abs(x); size != 0 && size < 1e-6 || size >= 1e21 {
		return jsontext.AppendFloat(line, x, 64)
	}
	return decimal.Append(line, x)
}

func appendNumbers(line []byte, list []float64) []byte {
	line = append(line, '[')
	for i, x := range list {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendNumber(line, x)
	}
	return append(line, ']')
}

func (w *Encoder) rounded(prefix string, list []float64) {
	w.raw(prefix)
	w.array(len(list), func(i int) { w.line = decimal.AppendRounded(w.line, list[i]) })
}

func (w *Encoder) texts(prefix string, list []string) {
	w.raw(prefix)
	w.array(len(list), func(i int) { w.text("", list[i]) })
}

func (w *Encoder) array(length int, item func(i int)) {
	w.line = append(w.line, '[')
	w.each(length, item)
	w.line = append(w.line, ']')
}

func (w *Encoder) each(length int, item func(i int)) {
	for i := range length {
		if i > 0 {
			w.line = append(w.line, ',')
		}
		item(i)
	}
}

// flushSize is how many bytes of a long line are gathered before they are written.
const flushSize = 64 << 10
