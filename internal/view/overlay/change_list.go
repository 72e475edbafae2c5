package overlay

import (
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/changes"
)

// This file puts changes into words: in the legend, and in the list in the picture's corner.

// ChangeEntries returns the legend's entries for the changes, with their counts.
func (o *Overlay) ChangeEntries() (entries []LegendEntry) {
	if o.Changes.IsEmpty() {
		return nil
	}
	for kind := range changes.KindCount {
		entries = append(entries, LegendEntry{
			Name: fmt.Sprint(o.Changes.Counts[kind], " ", kind),
			Draw: func(s *Sheet, at canvas.Point) { s.drawBadge(kind, at, badgeRadius*s.Unit, false) },
		})
	}
	if o.showsBefore() {
		entries = append(entries, LegendEntry{"Where it was", func(s *Sheet, at canvas.Point) {
			s.Stroke(s.beforePen(), canvas.Closed(canvas.RectAround(at, canvas.Point{8, 6}.Mul(s.Unit)).Ring(0)))
		}})
	}
	if o.Changes.Omitted > 0 {
		entries = append(entries, LegendEntry{fmt.Sprint(o.Changes.Omitted, " not exported"), func(*Sheet, canvas.Point) {}})
	}
	return entries
}

// listRow is a line of the list in the corner.
type listRow struct {
	kind changes.Kind
	text string
}

// changeRows returns the rows for the shifts and for the changes that have no place, as many as a sheet has room for.
func (o *Overlay) changeRows(s *Sheet) (rows []listRow) {
	for _, shift := range o.Changes.Shifts {
		rows = append(rows, listRow{changes.Changed, shift.Description()})
	}
	for _, m := range o.Changes.Marks {
		if !m.IsPlaced() {
			rows = append(rows, listRow{m.Kind, m.Description()})
		}
	}
	room := maxListed
	for room > 0 && s.listPosition(o.listedFindings() + room)[1] > s.Area.Size()[1]/3 {
		room--
	}
	if len(rows) <= room {
		return rows
	}
	if room == 0 {
		return nil
	}
	return append(rows[:room-1], listRow{changes.Changed, fmt.Sprint(len(rows)-room+1, " more with no place")})
}

// ChangeListHeight returns how far down the list in the corner reaches, or 0 if it has no changes.
func (o *Overlay) ChangeListHeight(s *Sheet) float64 {
	rows := len(o.changeRows(s))
	if rows == 0 {
		return 0
	}
	return s.listPosition(o.listedFindings() + rows - 1)[1]
}

// listChanges adds the changes to the list in the corner, below the findings.
func (o *Overlay) listChanges(s *Sheet) {
	const maxLength = 120
	font := canvas.Font{Size: 12 * s.Unit, Colour: white}
	width := 0.6 * s.Area.Size()[0]
	if s.IsPlan {
		font.Colour = dark
		width = s.Area.Size()[0] - 48*s.Unit
	}
	first := o.listedFindings()
	for i, row := range o.changeRows(s) {
		text := PlainText(row.text)
		for length := maxLength; length > 0 && (length == maxLength || font.Width(text) > width); length -= 4 {
			text = diag.Shorten(text, length)
		}
		at := s.listPosition(first + i)
		start := at.Add(canvas.Point{14 * s.Unit})
		box := canvas.Rect{Min: at, Max: start.Add(canvas.Point{font.Width(text)})}.Grown(11 * s.Unit)
		s.Reserve(box)
		s.labels = append(s.labels, func() {
			s.Group(row.kind.String(), row.text, func() {
				s.Fill(canvas.Faded(s.paper(), 0.85), box.Ring(4*s.Unit))
				s.drawBadge(row.kind, at, badgeRadius*s.Unit, false)
				s.Text(start, font, text)
			})
		})
	}
}
