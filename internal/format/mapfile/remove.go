package mapfile

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file removes pairs and faces from a map, and keeps the comments above them.

// RemovePairs removes the entity's pairs for which picks returns true.
func RemovePairs(e *level.Entity, picks func(level.Pair) bool) {
	var trivia keptTrivia
	kept := e.Pairs[:0]
	for _, pair := range e.Pairs {
		switch last := len(kept) - 1; {
		case !picks(pair):
			kept = append(kept, pair)
		case pair.Text != "" && !hasToken(pair.Text) && !hasToken(e.Text.Close):
			// The pair's text is only comments, as it is after the pair has come through JSON lines.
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

// RemoveFaces removes some of a brush's faces, given their indexes in ascending order.
func RemoveFaces(b *level.Brush, indexes []int) {
	var trivia keptTrivia
	kept := b.Faces[:0]
	target := &b.Text.Open
	for i, face := range b.Faces {
		if len(indexes) > 0 && indexes[0] == i {
			trivia.add(target, face.Text)
			indexes = indexes[1:]
			continue
		}
		kept = append(kept, face)
		target = &kept[len(kept)-1].Text
	}
	trivia.flush()
	b.Faces = kept
}

// keptTrivia collects the source text that outlives removed objects, and appends it to the text of the object before
// them. That text is the lines above a removed object, and the end of a line that it shared.
type keptTrivia struct {
	target *string
	text   []byte // the new value for target
}

func (k *keptTrivia) add(target *string, text string) {
	if *target == "" || !hasToken(text) {
		return
	}
	if target != k.target {
		k.flush()
		k.target = target
		k.text = []byte(*target)
	}
	above := text[:strings.LastIndexAny(text[:newReparser(text, nil).pos], "\r\n")+1]
	// A block comment may run on from above into the removed line.
	if p := newReparser(above, nil); p.err != nil {
		above = text[:newReparser(text, nil).pos]
	}
	k.text = append(k.text, above...)
	if !isLineEnd(k.text[len(k.text)-1]) {
		k.text = append(k.text, diag.LineEnd(text)...)
	}
}

// addPair is add for a pair. It also keeps the text after the pair's line, which earlier removals have left there.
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
		*k.target = string(k.text)
		k.target = nil
	}
}
