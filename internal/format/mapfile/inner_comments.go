package mapfile

import (
	"slices"
	"strings"

	"mappipe/internal/level"
)

// This file extracts the comments from an entity's source text and restores them, for formats that do not keep source
// text.

// InnerComment is a comment inside an entity, with the key, brush, face or patch that it stands above or beside. A
// comment that has none of these stands at the end of the entity.
type InnerComment struct {
	Text  string  `json:"text"`
	Key   *string `json:"key,omitzero"`
	Brush *int    `json:"brush,omitzero"`
	Face  *int    `json:"face,omitzero"` // an index among the faces of Brush
	Patch *int    `json:"patch,omitzero"`
}

// InnerComments returns the comments between an entity's braces, except for comments that only number its brushes.
func InnerComments(e *level.Entity) (all []InnerComment) {
	collect := func(text string, anchor func() InnerComment) {
		for _, comment := range commentsIn(text) {
			all = append(all, anchor())
			all[len(all)-1].Text = comment
		}
	}
	atEnd := func() InnerComment { return InnerComment{} }
	if opening := afterBrace(e.Text.Open); len(e.Pairs) > 0 {
		collect(opening, func() InnerComment { return InnerComment{Key: &e.Pairs[0].Key} })
	} else {
		collect(opening, atEnd)
	}
	for i := range e.Pairs {
		collect(e.Pairs[i].Text, func() InnerComment { return InnerComment{Key: &e.Pairs[i].Key} })
	}
	for i := range e.Brushes {
		b := &e.Brushes[i]
		atBrush := func() InnerComment { return InnerComment{Brush: new(i)} }
		collect(cutBrushNumber(b.Text.Open), atBrush)
		collect(b.Text.Close, atBrush)
		for _, note := range b.Notes {
			collect(note.Text, atBrush)
		}
		for k := range b.Faces {
			collect(b.Faces[k].Text, func() InnerComment { return InnerComment{Brush: new(i), Face: new(k)} })
		}
	}
	for i := range e.Patches {
		collect(cutBrushNumber(e.Patches[i].Text), func() InnerComment { return InnerComment{Patch: new(i)} })
	}
	collect(e.Text.Close, atEnd)
	return all
}

// afterBrace returns what follows the brace in the text that opens an entity.
func afterBrace(text string) string { return text[min(newReparser(text, nil).pos+1, len(text)):] }

// cutBrushNumber removes the "// brush 12" line that editors put before every brush. That saves most brushes a search
// for comments.
func cutBrushNumber(text string) string {
	number, isNumbered := strings.CutPrefix(text, "// brush ")
	rest := strings.TrimLeft(number, "0123456789")
	if isNumbered && rest != number && rest != "" && isLineEnd(rest[0]) {
		return rest
	}
	return text
}

// SetInnerComments gives comments to an entity that has no source text. A comment whose key, brush or patch is gone is
// put at the end of the entity.
func SetInnerComments(e *level.Entity, comments []InnerComment) {
	if len(comments) == 0 {
		return
	}
	pairOf := map[string]*level.Pair{}
	for i := range slices.Backward(e.Pairs) {
		pairOf[e.Pairs[i].Key] = &e.Pairs[i]
	}
	isAmong := func(index *int, count int) bool { return index != nil && *index >= 0 && *index < count }
	collected := map[*string][]string{}
	for _, c := range comments {
		text := &e.Text.Close
		switch {
		case c.Key != nil && pairOf[*c.Key] != nil:
			text = &pairOf[*c.Key].Text
		case isAmong(c.Brush, len(e.Brushes)) && isAmong(c.Face, len(e.Brushes[*c.Brush].Faces)):
			text = &e.Brushes[*c.Brush].Faces[*c.Face].Text
		case isAmong(c.Brush, len(e.Brushes)):
			text = &e.Brushes[*c.Brush].Text.Open
		case isAmong(c.Patch, len(e.Patches)):
			text = &e.Patches[*c.Patch].Text
		}
		collected[text] = append(collected[text], c.Text)
	}
	for text, list := range collected {
		*text = CommentLines(list)
	}
}

// CommentLines returns source text that holds these comments and no tokens, whatever the comments contain.
func CommentLines(comments []string) string {
	var text strings.Builder
	for _, comment := range comments {
		for _, line := range formatComment(comment) {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

// ClosingComments returns the comments after an entity, if it is the map's last entity.
func ClosingComments(m *level.Map, e *level.Entity) []string {
	if len(m.Entities) == 0 || m.Entities[len(m.Entities)-1] != e {
		return nil
	}
	return commentsIn(m.Text.Close)
}

// AllComments returns all the comments of a map's entity as lines that begin with "//", without the editor's header.
func AllComments(m *level.Map, e *level.Entity) []string {
	comments := slices.DeleteFunc(slices.Clone(e.Comments), isHeaderLine)
	for _, c := range InnerComments(e) {
		comments = append(comments, c.Text)
	}
	return asLineComments(append(comments, ClosingComments(m, e)...))
}
