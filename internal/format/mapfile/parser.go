// Package mapfile turns .map text into the level model and back.
//
//	map       = [ "Version" number ] { entity }
//	entity    = "{" { pair | "{" primitive "}" } "}"
//	primitive = { face }
//	          | ( "brushDef" | "brushDef3" ) "{" { pair | face } "}"
//	          | ( "patchDef2" | "patchDef3" ) "{" texture header grid { pair } "}"
//
// One grammar reads every dialect, and the syntax is detected face by face.
//
// Each byte of the source belongs to exactly one pair, face, patch or [level.Trivia] of the model. An object's text
// includes the comments before it and the rest of its line. So writing an unchanged map gives the same bytes, removing
// an object removes whole lines, and changing a value rewrites that value alone.
package mapfile

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// Parse reads a map from the bytes of a file. The model's strings are slices of text. An error is a [*diag.Error].
func Parse(file, text string) (*level.Map, error) {
	m, err := (&Series{File: file}).parse(text)
	if err != nil {
		return nil, err
	}
	m.Game = DetectGame(m)
	return m, nil
}

type parser struct {
	scanner
	taken         int // the source up to this offset belongs to an object of the model
	line, counted int // line is the number of the line at the offset counted

	// These fields are for a map in a [Series].
	firstID                int
	stopsAtWorld, hasWorld bool
	ended                  int // the offset at which the last whole entity's text ended

	faces  arena[level.Face]
	pairs  arena[level.Pair]
	extras arena[float64]
}

// take returns the source from the previous take to the end of the last token's line.
func (p *parser) take() string {
	if p.err != nil {
		return ""
	}
	start := p.taken
	_, p.taken = p.restOfLine()
	p.pos = p.taken
	return p.src[start:p.taken]
}

// lineOfLast returns the line of the last token.
func (p *parser) lineOfLast() int {
	p.line += diag.CountLines(p.src[p.counted:p.last])
	p.counted = p.last
	return p.line
}

func (p *parser) file(m *level.Map) {
	comments := p.readComments(nil)
	if p.firstID == 0 {
		if p.keyword("Version") {
			m.Version = p.number()
			comments = p.readComments(comments)
		}
		p.taken = headerLength(p.src[:p.pos])
		m.Text.Open = p.src[:p.taken]
	}
	for p.accept('{') && p.count(limit.Entities, 1) {
		e := &level.Entity{ID: p.firstID + len(m.Entities), Line: p.lineOfLast(), Comments: comments}
		p.entity(e)
		if p.err != nil {
			return
		}
		m.Entities = append(m.Entities, e)
		p.ended = p.taken
		p.hasWorld = p.hasWorld || p.stopsAtWorld && e.IsWorld()
		comments = p.readComments(nil)
	}
	switch p.peek() {
	case eof:
		m.Text.Close = p.src[p.taken:]
	case '}':
		p.fail(p.pos, `this "}" closes nothing: there is one too many, or a "{" is missing`)
	default:
		p.unexpected(`"{" to begin an entity`)
	}
}

// readComments appends the comments before the next token to a list, except for comments that only number entities.
func (p *parser) readComments(list []string) []string {
	for {
		p.skipBlanks()
		comment := p.comment()
		if comment == "" {
			return list
		}
		if !isNumbering(comment) {
			list = append(list, comment)
		}
	}
}

// entity reads what follows an entity's opening brace.
func (p *parser) entity(e *level.Entity) {
	e.Text.Open = p.take()
	for p.err == nil && !p.accept('}') {
		switch p.peek() {
		case '"':
			pair := p.pair(len(e.Brushes) + len(e.Patches))
			if p.hasWorld && pair.Key == "classname" && pair.Value == "worldspawn" {
				p.err = errNextMap
				return
			}
			*p.pairs.add() = pair
		case '{':
			p.primitive(e)
		case eof:
			p.fail(p.last, `the file ends inside the entity that begins on line %d: a "}" is missing`, e.Line)
		default:
			p.unexpected(`a quoted key, "{" or "}"`)
		}
	}
	e.SetPairs(p.pairs.finish())
	e.Text.Close = p.take()
}

func (p *parser) pair(after int) level.Pair {
	if !p.count(limit.Keys, 1) {
		return level.Pair{}
	}
	start := p.pos
	key := p.quoted()
	keyEnd := p.last
	if p.peek() != '"' || strings.ContainsAny(p.src[keyEnd:p.pos], "\r\n") {
		p.fail(start, "the key %s has no quoted value on its line", diag.Quote(key))
		return level.Pair{}
	}
	return level.Pair{Key: key, Value: p.quoted(), After: after, Text: p.take()}
}

// primitive reads a brush or a patch.
func (p *parser) primitive(e *level.Entity) {
	p.expect('{')
	p.count(limit.Brushes, 1)
	line := p.lineOfLast()
	if steps, isPatch := p.patchKeyword(); isPatch {
		patch := p.patch(steps)
		patch.Line = line
		patch.After = len(e.Brushes)
		e.Patches = append(e.Patches, patch)
		return
	}
	syntax := p.brushKeyword()
	brush := level.Brush{Line: line}
	brush.Text.Open = p.take()
	for p.err == nil && !p.accept('}') {
		switch next := p.peek(); {
		case next == '(':
			if p.count(limit.Faces, 1) {
				p.face(p.faces.add(), syntax)
			}
		case next == '"' && syntax.HasMatrix():
			brush.Notes = append(brush.Notes, p.pair(p.faces.len()))
		case next == '"':
			p.fail(p.pos, `found a key inside a brush: a "}" is missing from the entity that begins on line %d`, e.Line)
		case next == eof:
			p.fail(p.last, `the file ends inside the brush that begins on line %d: a "}" is missing`, line)
		default:
			p.unexpected(`"(" to begin a face or "}" to end the brush`)
		}
	}
	if syntax.HasMatrix() {
		p.expect('}')
	}
	brush.Faces = p.faces.finish()
	brush.Text.Close = p.take()
	e.Brushes = limit.Append(e.Brushes, brush)
}

// brushKeyword reads "brushDef" or "brushDef3" and its brace, if they come next, and returns the syntax of the brush's
// faces. Standard stands for any syntax without a texture matrix.
func (p *parser) brushKeyword() level.Syntax {
	syntax := level.BrushDef
	if p.keyword("brushDef3") {
		syntax = level.BrushDef3
	} else if !p.keyword("brushDef") {
		return level.Standard
	}
	p.expect('{')
	return syntax
}
