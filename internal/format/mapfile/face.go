package mapfile

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// face reads one face of a brush whose keyword calls for the given syntax.
func (p *parser) face(f *level.Face, syntax level.Syntax) {
	start := p.pos
	p.faceFields(f, syntax)
	if p.err != nil {
		p.relocateShortLine(start, "face", func(probe *parser) { probe.faceFields(new(level.Face), syntax) })
	}
	f.Text = p.take()
}

func (p *parser) faceFields(f *level.Face, syntax level.Syntax) {
	f.Syntax = syntax
	if syntax == level.BrushDef3 {
		p.numbers('(', f.Equation[:], ')')
	} else {
		for i := range f.Points {
			p.numbers('(', f.Points[i][:], ')')
		}
	}
	if syntax.HasMatrix() {
		p.expect('(')
		p.numbers('(', f.Axes[0][:], ')')
		p.numbers('(', f.Axes[1][:], ')')
		p.expect(')')
	}
	f.Texture = p.texture()
	if p.err != nil {
		return
	}
	nameEnd := p.last
	if !syntax.HasMatrix() {
		p.alignment(f)
	}
	for p.atWord() {
		if p.extras.len() == limit.MaxItems {
			p.fail(p.pos, "this face has %v", limit.ErrItems)
		}
		*p.extras.add() = p.number()
	}
	f.Extras = p.extras.finish()
	if p.err != nil {
		p.explainBlankInName(nameEnd)
	} else if f.Syntax == level.Standard {
		switch comment, _ := p.restOfLine(); {
		case strings.HasPrefix(comment, "//TX1"):
			f.Syntax = level.QuArK1
		case strings.HasPrefix(comment, "//TX2"):
			f.Syntax = level.QuArK2
		}
	}
}

// alignment reads the numbers that align a standard or Valve face's texture.
func (p *parser) alignment(f *level.Face) {
	if p.peek() == '[' {
		f.Syntax = level.Valve
		for k := range f.Axes {
			var axis [4]float64
			p.numbers('[', axis[:], ']')
			f.Axes[k] = [3]float64(axis[:3])
			f.Offset[k] = axis[3]
		}
	} else {
		p.numberRun(f.Offset[:])
	}
	var rest [3]float64
	p.numberRun(rest[:])
	f.Rotation = rest[0]
	f.Scale = [2]float64(rest[1:])
}

// explainBlankInName adds the likely cause to an error in the word after a texture's name.
func (p *parser) explainBlankInName(nameEnd int) {
	at := p.err.offset
	if at < len(p.src) && !stopsWord[p.src[at]] && strings.Trim(p.src[nameEnd:at], " \t") == "" {
		p.err.message += "; a texture name with a blank in it needs quotes"
	}
}

// relocateShortLine moves the parser's error back to the face or patch row that began at start, if that line stopped
// short and parsing ran on into the next line. That is so if a line that was run into closes the list, or holds a whole
// face or row, which read checks.
func (p *parser) relocateShortLine(start int, what string, read func(*parser)) {
	walk := scanner{src: p.src, pos: start}
	// Parsing runs on for about three lines at most. The bound keeps odd input from being slow.
	for range 32 {
		lineEnd := walk.pos + diag.LineLength(p.src[walk.pos:])
		walk.pos = lineEnd
		next := walk.peek()
		if walk.pos > p.err.offset {
			return
		}
		probe := parser{scanner: scanner{src: p.src, pos: walk.pos}}
		read(&probe)
		if next == eof && walk.err == nil {
			p.err = &syntaxError{lineEnd, "the file ends in the middle of a " + what}
			return
		}
		if next == '}' || probe.err == nil || walk.pos == p.err.offset && stopsWord[next] {
			p.err = &syntaxError{lineEnd, "this " + what + " stops short"}
			return
		}
	}
}
