package mapfile

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// divider is the comment that parts two maps in a pipe. Entities that have left their
// worldspawn behind have nothing else to show where one map ends.
const divider = "// mappipe: another map begins"

// Divide makes the next map one by itself for whoever reads the text with [Divided].
func (w *Writer) Divide() { w.needsDivider = true }

// divide writes the divider, and then the comments of a map's header, which tell its game.
func (w *Writer) divide(m *level.Map) {
	w.lines(divider)
	w.writeComments(m.Text.Open)
	w.needsDivider = false
}

// SplitAtDividers cuts a map at its dividers, which it takes out. The first of the maps may have no entity.
func SplitAtDividers(m *level.Map) []*level.Map {
	hasDivider := func(e *level.Entity) bool { return slices.Contains(e.Comments, divider) }
	if !slices.ContainsFunc(m.Entities, hasDivider) {
		return []*level.Map{m}
	}
	maps := []*level.Map{m.With(nil)}
	for _, e := range m.Entities {
		if hasDivider(e) {
			maps[len(maps)-1].Text.Close = ""
			maps = append(maps, m.With(nil))
			maps[len(maps)-1].Text.Open = cutHeader(e)
		}
		latest := maps[len(maps)-1]
		latest.Entities = append(latest.Entities, e)
	}
	for _, part := range maps {
		part.Game = DetectGame(part)
	}
	return maps
}

// cutHeader takes the divider from before an entity, and returns the header that follows it.
func cutHeader(e *level.Entity) (header string) {
	e.Comments = e.Comments[slices.Index(e.Comments, divider)+1:]
	_, text, found := strings.Cut(e.Text.Open, divider)
	if !found {
		// It began the file, and so is in the file's header.
		return CommentLines(e.Comments)
	}
	text = strings.TrimLeft(text[diag.LineLength(text):], "\r\n")
	length := headerLength(text[:newReparser(text, nil).pos])
	e.Text.Open = text[length:]
	return text[:length]
}
