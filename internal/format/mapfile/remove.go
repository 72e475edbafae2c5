package mapfile

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file removes a line from a map, and leaves the comments above it.

// RemovePairs removes those of an entity's pairs that are picked.
func RemovePairs(e *level.Entity, picks func(level.Pair) bool) {
	var left bequest
	kept := e.Pairs[:0]
	for _, pair := range e.Pairs {
		switch last := len(kept) - 1; {
		case !picks(pair):
			kept = append(kept, pair)
		case pair.Text != "" && !hasToken(pair.Text) && !hasToken(e.Text.Close):
			// The pair has only its comments for text, as when it has come through JSON lines.
			e.Text.Close = pair.Text + "\n" + e.Text.Close
		case last >= 0 && kept[last].After == pair.After:
			left.addPair(&kept[last].Text, pair.Text)
		case pair.After == 0:
			left.addPair(&e.Text.Open, pair.Text)
		case pair.After <= len(e.Brushes) && len(e.Patches) == 0:
			left.addPair(&e.Brushes[pair.After-1].Text.Close, pair.Text)
		}
	}
	left.settle()
	e.SetPairs(kept)
}

// RemoveFaces removes some of a brush's faces, by their places in rising order.
func RemoveFaces(b *level.Brush, places []int) {
	var left bequest
	kept, heir := b.Faces[:0], &b.Text.Open
	for i, face := range b.Faces {
		if len(places) > 0 && places[0] == i {
			left.add(heir, face.Text)
			places = places[1:]
			continue
		}
		kept = append(kept, face)
		heir = &kept[len(kept)-1].Text
	}
	left.settle()
	b.Faces = kept
}

// bequest gathers what removed things do not take along, for the text before them:
// the lines above their own, and the end of a line that they shared.
type bequest struct {
	heir *string
	text []byte // what the heir is to be
}

func (b *bequest) add(heir *string, text string) {
	if *heir == "" || !hasToken(text) {
		return
	}
	if heir != b.heir {
		b.settle()
		b.heir, b.text = heir, []byte(*heir)
	}
	above := text[:strings.LastIndexAny(text[:rereader(text, nil).pos], "\r\n")+1]
	// A comment may run on from above into the line itself.
	if p := rereader(above, nil); p.fault != nil {
		above = text[:rereader(text, nil).pos]
	}
	b.text = append(b.text, above...)
	if !isLineEnd(b.text[len(b.text)-1]) {
		b.text = append(b.text, diag.LineEnd(text)...)
	}
}

// addPair also passes on what the pair was left by others, which follows its line.
func (b *bequest) addPair(heir *string, text string) {
	b.add(heir, text)
	if b.heir == heir && hasToken(text) {
		p := rereader(text, nil)
		p.pair(0)
		b.text = append(b.text, text[p.pos:]...)
	}
}

func (b *bequest) settle() {
	if b.heir != nil {
		*b.heir, b.heir = string(b.text), nil
	}
}
