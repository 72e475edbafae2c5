// Package vmf turns Source's VMF text into the level model and back.
//
//	file  = { block }
//	block = name "{" { block | pair } "}"
//	pair  = string string
//
// Strings have no escapes, and "//" begins a comment. The text is first parsed into a tree of [level.Node], which holds
// every byte of the text. The model is built from that tree and keeps its blocks. The writer puts the model back into
// those blocks, so an unchanged map gives the same bytes and an edit changes only its own values.
package vmf

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// maxDepth is how deep blocks may nest.
const maxDepth = 64

// parser reads the tree of nodes. The first error is kept, and moves the parser to the end of the source.
type parser struct {
	file, src     string
	pos           int
	taken         int // the source up to this offset belongs to a node
	line, counted int // line is the number of the line at the offset counted
	stack         []level.Node
	counts        limit.Counter
	err           error
}

// eof is what peek returns at the end of the source.
const eof = 0

func (p *parser) fail(offset int, format string, args ...any) {
	if p.err == nil {
		p.err = diag.At(p.file, p.src, offset, format, args...)
	}
	p.pos = len(p.src)
	p.taken = len(p.src)
}

// peek skips blanks and comments, and returns the next token's first byte.
func (p *parser) peek() byte {
	for p.pos < len(p.src) {
		switch rest := p.src[p.pos:]; {
		case rest[0] <= ' ':
			p.pos++
		case strings.HasPrefix(rest, "//"):
			p.pos += diag.LineLength(rest)
		default:
			return rest[0]
		}
	}
	return eof
}

func isNameByte(c byte) bool { return c > ' ' && c != '"' && c != '{' && c != '}' && c != '/' }

// name reads a quoted string or a bare word. It returns "" if neither comes next.
func (p *parser) name() string {
	start := p.pos
	if p.src[start] != '"' {
		for p.pos < len(p.src) && isNameByte(p.src[p.pos]) {
			p.pos++
		}
		return p.src[start:p.pos]
	}
	length := strings.IndexByte(p.src[start+1:], '"')
	if length > limit.MaxToken || length < 0 && len(p.src)-start-1 > limit.MaxToken {
		p.fail(start, "%v", limit.ErrToken)
		return ""
	}
	// A word right after the closing quote shows that the quote really opens the next string.
	p.pos += length + 2
	if length < 0 || p.pos < len(p.src) && isNameByte(p.src[p.pos]) {
		p.fail(start, "this string has lost its closing quote, or holds a quote, which VMF does not allow")
		return ""
	}
	return p.src[start+1 : p.pos-1]
}

// take returns the source since the previous take, including the rest of the line if that has no token.
func (p *parser) take() string {
	rest := strings.TrimLeft(p.src[p.pos:], " \t")
	if strings.HasPrefix(rest, "//") {
		rest = rest[diag.LineLength(rest):]
	}
	if rest == "" || rest[0] == '\r' || rest[0] == '\n' {
		p.pos = len(p.src) - len(strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n"))
	}
	text := p.src[p.taken:p.pos]
	p.taken = p.pos
	return text
}

// items reads nodes up to a closing brace or the end of the source.
func (p *parser) items(depth int) []level.Node {
	first := len(p.stack)
	for next := p.peek(); next != eof && next != '}'; next = p.peek() {
		n := p.node(depth)
		kind := limit.VMFPairs
		if n.IsBlock {
			kind = limit.VMFBlocks
		}
		if err := p.counts.Add(kind, 1); err != nil {
			p.fail(p.pos, "by here the map has %v", err)
		} else if len(p.stack)-first == limit.MaxItems {
			p.fail(p.pos, "by here a block has %v", limit.ErrItems)
		}
		if p.err != nil {
			return nil
		}
		p.stack = limit.Append(p.stack, n)
	}
	items := append([]level.Node(nil), p.stack[first:]...)
	p.stack = p.stack[:first]
	return items
}

func (p *parser) node(depth int) (n level.Node) {
	start := p.pos
	p.line += diag.CountLines(p.src[p.counted:start])
	p.counted = start
	n.Line = p.line
	n.Name = p.name()
	nameEnd := p.pos
	switch next := p.peek(); {
	case nameEnd == start:
		p.fail(start, "expected a quoted key or the name of a block, found %s", diag.Quote(p.src[start:start+1]))
	case next == '{':
		p.block(&n, start, depth)
	case p.src[start] != '"':
		p.fail(start, `expected "{" after %s, or quotes around it if it is a key`, diag.Quote(n.Name))
	case next != '"' || strings.ContainsAny(p.src[nameEnd:p.pos], "\r\n"):
		p.fail(start, "the key %s has no quoted value on its line", diag.Quote(n.Name))
	default:
		n.Text.Open = p.src[p.taken : p.pos+1]
		n.Value = p.name()
		if p.err == nil {
			p.taken = p.pos - 1
			n.Text.Close = p.take()
		}
	}
	return n
}

func (p *parser) block(n *level.Node, start, depth int) {
	if depth == maxDepth {
		p.fail(start, "blocks are nested more than the limit of %d deep", maxDepth)
		return
	}
	p.pos++
	n.IsBlock = true
	n.Text.Open = p.take()
	n.Items = p.items(depth + 1)
	if p.peek() != '}' {
		const message = `the file ends inside the block %s that begins on line %d: a "}" is missing`
		p.fail(len(strings.TrimRight(p.src, " \t\r\n")), message, diag.Quote(n.Name), n.Line)
		return
	}
	p.pos++
	n.Text.Close = p.take()
}

// parseTree reads a whole file as one block, which has no name and no braces.
func parseTree(file, text string) (*level.Node, error) {
	p := parser{file: file, src: text, line: 1}
	root := &level.Node{IsBlock: true, Items: p.items(0)}
	if p.peek() != eof {
		p.fail(p.pos, `this "}" closes nothing: there is one too many, or a "{" is missing`)
	}
	root.Text.Close = text[p.taken:]
	return root, p.err
}

// Sniff reports whether text begins as a VMF does, with a name and a brace, and
// whether more text could change the answer.
func Sniff(text string) (is, sure bool) {
	p := parser{src: text}
	if first := p.peek(); first == eof || first == '/' {
		return false, p.pos < len(text)-1
	} else if first == ';' || first == '#' {
		return false, true
	}
	if p.name() == "" && p.err == nil {
		return false, true
	}
	next := p.peek()
	return next == '{', next != eof
}
