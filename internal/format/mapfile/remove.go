package mapfile

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file removes a line from a map, and leaves the comments above it.

// RemovePairs removes those of an entity's pairs that are picked.
func RemovePairs(e *level.Entity, picks func(level.Pair) bool) {
	var trivia keptTrivia
	kept := e.Pairs[:0]
	for _, pair := range e.Pairs {
		switch last := len(kept) - 1; {
		case !picks(pair):
			kept = append(kept, pair)
		case pair.Text != "" && !hasToken(pair.Text) && !hasToken(e.Text.Close):
			// The pair has only its comments for text, as when it has come through JSON lines.
			e.Text.Close = pair.Text + "\n" + e.Text.Close
		case last >= 0 && kept[last].After == pair.After:
			trivia.addPair(&kept[last].Text, pair.Text)
		case pair.After == 0:
			trivia.addPair(&e.Text.Open, pair.Text)
		case pair.After <= len(e.Brushes) && len(e.Patches) == 0:
			trivia.addPair(&e.Brushes[pair.After-1].Text.Close, pair.Text)
		}
	}
	trivia.flush()
	e.SetPairs(kept)
}

// RemoveFaces removes some of a brush's faces, by their places in rising order.
func RemoveFaces(b *level.Brush, places []int) {
	var trivia keptTrivia
	kept, target := b.Faces[:0], &b.Text.Open
	for i, face := range b.Faces {
		if len(places) > 0 && places[0] == i {
			trivia.add(target, face.Text)
			places = places[1:]
			continue
		}
		kept = append(kept, face)
		target = &kept[len(kept)-1].Text
	}
	trivia.flush()
	b.Faces = kept
}

// keptTrivia gathers what removed things do not take along, for the text before them:
// the lines above their own, and the end of a line that they shared.
type keptTrivia struct {
	target *string
	text   []byte // what the heir is to be
}

func (k *keptTrivia) add(target *string, text string) {
	if *target == "" || !hasToken(text) {
		return
	}
	if target != k.target {
		k.flush()
		k.target, k.text = target, []byte(*target)
	}
	above := text[:strings.LastIndexAny(text[:newReparser(text, nil).pos], "\r\n")+1]
	// A comment may run on from above into the line itself.
	if p := newReparser(above, nil); p.err != nil {
		above = text[:newReparser(text, nil).pos]
	}
	k.text = append(k.text, above...)
	if !isLineEnd(k.text[len(k.text)-1]) {
		k.text = append(k.text, diag.LineEnd(text)...)
	}
}

// addPair also passes on what the pair was left by others, which follows its line.
func (k *keptTrivia) addPair(target *string, text string) {
	k.add(target, text)
	if k.target == target && hasToken(text) {
		p := newReparser(text, nil)
		p.pair(0)
		k.text = append(k.text, text[p.pos:]...)
	}
}

func (k *keptTrivia) flush() {
	if k.target != nil {
		*k.target, k.target = string(k.text), nil
	}
}
