package mapfile

import (
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/level"
)

// This file brings source text up to date. The text is parsed again and compared with the model, and only the values
// that differ are replaced. Each update function reports false if there is no text, or if the text has the wrong form
// for the model.

// newReparser returns a parser at the first token of text.
func newReparser(text string, spans *[]span) parser {
	p := parser{scanner: scanner{src: text, spans: spans}}
	p.peek()
	return p
}

// hasToken reports whether text is more than blanks and comments.
func hasToken(text string) bool { return newReparser(text, nil).pos < len(text) }

func readPair(text string, spans *[]span) (level.Pair, bool) {
	p := newReparser(text, spans)
	if p.peek() != '"' {
		return level.Pair{}, false
	}
	pair := p.pair(0)
	return pair, p.err == nil
}

func samePair(a, b level.Pair) bool { return a.Key == b.Key && a.Value == b.Value }

func updatePairText(pair level.Pair) (string, bool) {
	var spans []span
	old, ok := readPair(pair.Text, &spans)
	if !ok || samePair(old, pair) {
		return pair.Text, ok
	}
	key := spans[0]
	value := spans[1]
	text := pair.Text
	text = text[:key.start+1] + pair.Key + text[key.end-1:value.start+1] + pair.Value + text[value.end-1:]
	// A final backslash and quote close the value only if nothing else follows on the line.
	read, ok := readPair(text+`"`, nil)
	return text, ok && samePair(read, pair)
}

// brushSyntaxOfText returns the kind of brush that a brush's opening text begins, as [parser.brushKeyword] does.
func brushSyntaxOfText(text string) level.Syntax {
	p := newReparser(text, nil)
	p.expect('{')
	return p.brushKeyword()
}

// updateFaceText returns a face's source text with the model's values. Name is the formatted texture name, and nameOK
// tells whether the name could be formatted.
func updateFaceText(f *level.Face, name string, nameOK bool) (string, bool) {
	if !hasToken(f.Text) {
		return "", false
	}
	var old level.Face
	spans := make([]span, 0, 24)
	p := newReparser(f.Text, &spans)
	p.faceFields(&old, brushSyntax(f.Syntax))
	if p.err != nil || old.Syntax != f.Syntax || len(old.Extras) != len(f.Extras) {
		return "", false
	}
	var was, is [32]float64
	oldNumbers, nameAt := faceNumbers(was[:0], &old)
	numbers, _ := faceNumbers(is[:0], f)
	if old.Texture == f.Texture {
		name = ""
		nameOK = true
	}
	return splice(f.Text, spans, oldNumbers, numbers, nameAt, name), nameOK
}

// faceNumbers appends a face's numbers to list in file order, with a 0 in place of the texture's name. It also returns
// the index of that 0.
func faceNumbers(list []float64, f *level.Face) (numbers []float64, nameAt int) {
	if f.Syntax == level.BrushDef3 {
		list = append(list, f.Equation[:]...)
	} else {
		for i := range f.Points {
			list = append(list, f.Points[i][:]...)
		}
	}
	if f.Syntax.HasMatrix() {
		list = append(append(list, f.Axes[0][:]...), f.Axes[1][:]...)
		return append(append(list, 0), f.Extras...), len(list)
	}
	nameAt = len(list)
	list = append(list, 0)
	for k := range f.Axes {
		if f.Syntax == level.Valve {
			list = append(list, f.Axes[k][:]...)
		}
		list = append(list, f.Offset[k])
	}
	return append(append(list, f.Rotation, f.Scale[0], f.Scale[1]), f.Extras...), nameAt
}

func updatePatchText(patch *level.Patch, name string, nameOK bool) (string, bool) {
	var spans []span
	p := newReparser(patch.Text, &spans)
	old := p.patchWithBraces()
	if p.err != nil || (old.Steps != nil) != (patch.Steps != nil) || len(old.Points) != len(patch.Points) ||
		old.Width != patch.Width || !slices.EqualFunc(old.Notes, patch.Notes, samePair) {
		return "", false
	}
	if old.Texture == patch.Texture {
		name = ""
		nameOK = true
	}
	return splice(patch.Text, spans, patchNumbers(&old), patchNumbers(patch), 0, name), nameOK
}

// patchNumbers is like [faceNumbers] for a patch, whose texture name is at index 0.
func patchNumbers(p *level.Patch) []float64 {
	list := append([]float64{0}, patchHeader(p)...)
	for i := range p.Points {
		list = append(list, p.Points[i][:]...)
	}
	return list
}

// splice replaces the span of each number that has changed, and the span at index nameAt if a name is given.
func splice(text string, spans []span, was, is []float64, nameAt int, name string) string {
	var out []byte
	done := 0
	for i := range is {
		switch {
		case i == nameAt && name != "":
			out = append(append(out, text[done:spans[i].start]...), name...)
			// A quoted name may have had no blank after it, but an unquoted name needs a blank.
			if after := spans[i].end; after == len(text) || !isBlank(text[after]) {
				out = append(out, ' ')
			}
		case was[i] != is[i]:
			out = decimal.Append(append(out, text[done:spans[i].start]...), is[i])
		default:
			continue
		}
		done = spans[i].end
	}
	if out == nil {
		return text
	}
	return string(append(out, text[done:]...))
}
