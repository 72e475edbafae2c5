package mapfile

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// divider is the comment that separates two maps in a pipe. Entities that were selected without their worldspawn have
// nothing else to show where a map ends.
const divider = "// mappipe: another map begins"

// Divide puts a divider before the next map, so that [SplitAtDividers] reads it as a separate map.
func (w *Writer) Divide() { w.needsDivider = true }

// divide writes the divider, and then the comments of the map's header, which name its game.
func (w *Writer) divide(m *level.Map) {
	w.lines(divider)
	w.writeComments(m.Text.Open)
	w.needsDivider = false
}

// SplitAtDividers splits a map at its dividers, and removes them. The first of the maps may have no entity.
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

// cutHeader removes the divider from before an entity, and returns the header that follows the divider.
func cutHeader(e *level.Entity) (header string) {
	e.Comments = e.Comments[slices.Index(e.Comments, divider)+1:]
	_, text, found := strings.Cut(e.Text.Open, divider)
	if !found {
		// The divider began the file, so it is in the file's header and not in the entity's text.
		return CommentLines(e.Comments)
	}
	text = strings.TrimLeft(text[diag.LineLength(text):], "\r\n")
	length := headerLength(text[:newReparser(text, nil).pos])
	e.Text.Open = text[length:]
	return text[:length]
}
