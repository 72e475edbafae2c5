package mapfile

import (
	"slices"
	"strings"

	"mappipe/internal/diag"
	"mappipe/internal/level"
)

// This file removes a line from a map, and leaves the comments above it.

// RemovePair removes one of an entity's pairs.
func RemovePair(e *level.Entity, index int) {
	switch pair := e.Pairs[index]; {
	case index > 0 && e.Pairs[index-1].After == pair.After:
		bequeath(&e.Pairs[index-1].Text, pair.Text)
	case pair.After == 0:
		bequeath(&e.Text.Open, pair.Text)
	case pair.After <= len(e.Brushes) && len(e.Patches) == 0:
		bequeath(&e.Brushes[pair.After-1].Text.Close, pair.Text)
	}
	e.Pairs = slices.Delete(e.Pairs, index, index+1)
}

// RemoveFace removes one of a brush's faces.
func RemoveFace(b *level.Brush, index int) {
	heir := &b.Text.Open
	if index > 0 {
		heir = &b.Faces[index-1].Text
	}
	bequeath(heir, b.Faces[index].Text)
	b.Faces = slices.Delete(b.Faces, index, index+1)
}

// bequeath adds to the text before something what that does not take along: the
// lines above its own, and the end of a line that it shared.
func bequeath(heir *string, text string) {
	if *heir == "" || !hasToken(text) {
		return
	}
	above := text[:strings.LastIndexAny(text[:rereader(text, nil).pos], "\r\n")+1]
	// A comment may run on from above into the line itself.
	if p := rereader(above, nil); p.fault != nil {
		above = text[:rereader(text, nil).pos]
	}
	if *heir += above; !isLineEnd((*heir)[len(*heir)-1]) {
		*heir += diag.LineEnd(text)
	}
}
