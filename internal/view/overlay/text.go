package overlay

import (
	"cmp"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/view/scene"
)

// This file makes a map's text fit to be shown.

// Describe returns an entity's id, classname and targetname, for a tooltip.
func Describe(b *scene.Body) string {
	text := diag.Shorten(b.String(), maxLabelLength)
	if name := b.Value("targetname"); name != "" {
		text += " " + diag.Quote(name)
	}
	return text
}

// maxLabelLength limits the characters of a map's text in a label.
const maxLabelLength = 36

// Title returns the name that a level gives itself, or "".
func Title(m *level.Map) string {
	message := cmp.Or(m.World(), &level.Entity{}).Value("message")
	return strings.TrimSpace(PlainText(strings.ReplaceAll(message, `\n`, " ")))
}

// PlainText turns Quake's gold letters, which are ASCII plus 128, into ASCII. A text in which a word mixes them with
// ASCII letters is taken to have accents instead, and is left alone.
func PlainText(text string) string {
	isHigh := func(r rune) bool { return r >= 0xa0 && r < 0xff }
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, isHigh) && strings.ContainsAny(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz") {
			return text
		}
	}
	return strings.Map(func(r rune) rune {
		if isHigh(r) {
			return r - 0x80
		}
		return r
	}, text)
}
