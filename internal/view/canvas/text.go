package canvas

import (
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"mappipe/internal/base/diag"
)

// Font is the size, colour, weight and alignment of text.
type Font struct {
	Size    float64
	Colour  Colour
	Bold    bool
	Centred bool // whether the text's position is its centre, and not its left end
}

// middleHeight is how far the middle of a line of text is above its baseline, as a fraction of the font's size.
const middleHeight = 0.35

// Text adds one line of text. The position is half way up the letters.
func (d *Drawing) Text(at Point, f Font, line string) {
	at[1] += middleHeight * f.Size
	d.add(shape{
		shapeKind: textShape,
		Pen:       Pen{Colour: f.Colour},
		paths:     [][]Point{{at}},
		font:      f,
		text:      diag.EscapeXML(line),
	})
}

// Width returns the width of a line of text in the font.
func (f Font) Width(line string) (width float64) {
	for _, r := range diag.EscapeXML(line) {
		width += f.face().glyph(r).advance * f.Size
	}
	return width
}

// glyph is the outline of a character at font size 1.
type glyph struct {
	rings   [][]Point
	advance float64
}

type typeface struct {
	*sfnt.Font
	glyphs sync.Map // from a glyph's index to its *glyph
}

var regular, bold = loadTypeface(goregular.TTF), loadTypeface(gobold.TTF)

func loadTypeface(file []byte) func() *typeface {
	return sync.OnceValue(func() *typeface {
		parsed, _ := sfnt.Parse(file) // the file is built in, and valid
		return &typeface{Font: parsed}
	})
}

func (f Font) face() *typeface {
	if f.Bold {
		return bold()
	}
	return regular()
}

// glyph returns the glyph of a character, or the font's empty box if the font lacks the character.
func (t *typeface) glyph(r rune) *glyph {
	const size, curveSteps = 256 * 64, 4
	index, _ := t.GlyphIndex(nil, r)
	if known, ok := t.glyphs.Load(index); ok {
		return known.(*glyph)
	}
	segments, _ := t.LoadGlyph(nil, index, size, nil)
	advance, _ := t.GlyphAdvance(nil, index, size, font.HintingNone)
	g := &glyph{advance: float64(advance) / size}
	point := func(p fixed.Point26_6) Point { return Point{float64(p.X) / size, float64(p.Y) / size} }
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			g.rings = append(g.rings, nil)
		}
		ring := &g.rings[len(g.rings)-1]
		if s.Op == sfnt.SegmentOpQuadTo {
			curve := QuadraticBezier((*ring)[len(*ring)-1], point(s.Args[0]), point(s.Args[1]), curveSteps)
			*ring = append(*ring, curve[1:]...)
		} else {
			*ring = append(*ring, point(s.Args[0]))
		}
	}
	t.glyphs.Store(index, g)
	return g
}

// QuadraticBezier returns a quadratic Bézier curve as a polyline of some number of steps.
func QuadraticBezier(from, control, to Point, steps int) []Point {
	line := make([]Point, steps+1)
	for i := range line {
		t := float64(i) / float64(steps)
		line[i] = from.Mul((1 - t) * (1 - t)).Add(control.Mul(2 * t * (1 - t))).Add(to.Mul(t * t))
	}
	return line
}

// glyphRings returns the outlines of a text shape.
func (s *shape) glyphRings() (rings [][]Point) {
	at := s.paths[0][0]
	if s.font.Centred {
		at[0] -= s.font.Width(s.text) / 2
	}
	for _, r := range s.text {
		g := s.font.face().glyph(r)
		rings = append(rings, Transformed(g.rings, at, s.font.Size)...)
		at[0] += g.advance * s.font.Size
	}
	return rings
}

// Transformed returns copies of paths that are scaled about the origin and then moved to a point.
func Transformed(paths [][]Point, at Point, scale float64) [][]Point {
	placed := make([][]Point, len(paths))
	for i, path := range paths {
		placed[i] = make([]Point, len(path))
		for k, p := range path {
			placed[i][k] = at.Add(p.Mul(scale))
		}
	}
	return placed
}

// Wrap breaks text into lines, at its own line ends and between words. No line is wider than the width, unless a
// single word is.
func (f Font) Wrap(text string, width float64) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, "")
		for word := range strings.FieldsSeq(line) {
			if last := &lines[len(lines)-1]; *last == "" || f.Width(*last+" "+word) <= width {
				*last = strings.TrimSpace(*last + " " + word)
			} else {
				lines = append(lines, word)
			}
		}
	}
	return lines
}
