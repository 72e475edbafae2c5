package overlay

import (
	"cmp"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/replay"
)

// finding is the part of a finding record that is drawn.
type finding struct {
	rule, message string
	severity      record.Severity
	// at is nil if the finding is about the whole level.
	at   *geom.Vec
	path []geom.Vec
	// isSoftLock is set if the path is the player's way in, and not a leak.
	isSoftLock bool
	// isFromSolver is set if the path leads as far as the player gets.
	isFromSolver bool
}

// region is where a soft-lock confines the player.
type region struct {
	title  string
	floors []geom.Winding
}

var (
	leakPen         = canvas.Pen{Colour: canvas.RGB(0xe0141e), Width: 2.6}
	severityColours = map[record.Severity]canvas.Colour{
		record.Error:   leakPen.Colour,
		record.Warning: canvas.RGB(0xf5b800),
	}
)

func (o *Overlay) addFinding(fields record.Value) {
	const maxMessageLength = 400
	f := finding{
		rule:         diag.Shorten(cmp.Or(fields.Get("rule").Text, "finding"), maxLabelLength),
		message:      diag.Shorten(fields.Get("message").Text, maxMessageLength),
		severity:     record.Warning,
		isSoftLock:   fields.Get("rule").Text == "soft-lock",
		isFromSolver: slices.Contains([]string{"unsolvable", "unsolved"}, fields.Get("rule").Text),
	}
	if fields.Get("severity").Text == string(record.Error) {
		f.severity = record.Error
	}
	if at, ok := replay.ParsePoint(fields.Get("at")); ok {
		f.at = &at
	} else if b := o.placedBody(int(replay.ParseID(fields.Get("id")))); b != nil {
		f.at = new(b.Bounds.Centre())
	}
	for _, item := range fields.Get("path").Items {
		if p, ok := replay.ParsePoint(item); ok {
			f.path = append(f.path, p)
		}
	}
	o.findings = append(o.findings, f)
	if boxes, _ := ParseRegion(fields.Get("region")); boxes != nil && len(o.regions) < MaxRegions {
		o.regions = append(o.regions, region{f.rule + ": " + f.message, RegionFloors(o.scene, boxes)})
	}
}

// SoftLock returns the place of the first soft-lock, and whether there is one.
func (o *Overlay) SoftLock() (geom.Vec, bool) {
	for _, f := range o.findings {
		if f.isSoftLock && f.at != nil {
			return *f.at, true
		}
	}
	return geom.Vec{}, false
}

func (o *Overlay) count(severity record.Severity) (count int) {
	for _, f := range o.findings {
		if f.severity == severity {
			count++
		}
	}
	return count
}

// Extent yields the positions of the findings and the corners of the changes, which may be outside the level.
func (o *Overlay) Extent(yield func(geom.Vec) bool) {
	for _, f := range o.findings {
		if f.at != nil && !yield(*f.at) {
			return
		}
	}
	o.Changes.Extent(yield)
}

// maxListed is the most findings that are listed in the picture's corner, and also the most changes.
const maxListed = 6

// listPosition returns the position of the symbol in a row of the list in the picture's corner.
func (s *Sheet) listPosition(row int) canvas.Point {
	return canvas.Point{18, 18 + 26*float64(row)}.Mul(s.Unit)
}

// listedFindings returns how many rows the findings take of the list in the corner.
func (o *Overlay) listedFindings() (rows int) {
	for _, f := range o.findings[:min(len(o.findings), MaxLinks)] {
		if f.at == nil {
			rows++
		}
	}
	return min(rows, maxListed)
}

// eachFinding calls do for each of the first MaxLinks findings that is in the picture. The first few findings without
// a position are listed in the picture's corner.
func (o *Overlay) eachFinding(s *Sheet, do func(f *finding, at canvas.Point)) {
	listed := 0
	for i := range o.findings[:min(len(o.findings), MaxLinks)] {
		switch f := &o.findings[i]; {
		case f.at != nil:
			if at, ok := s.ProjectPoint(*f.at); ok {
				do(f, at)
			}
		case listed < maxListed:
			do(f, s.listPosition(listed))
			listed++
		}
	}
}

// placeFindingLabels places the findings' labels, errors first. It is called before other labels take the room.
func (o *Overlay) placeFindingLabels(s *Sheet) {
	radius := 11 * s.Unit
	o.eachFinding(s, func(_ *finding, at canvas.Point) { s.reserveAround(at, radius) })
	for _, severity := range []record.Severity{record.Error, record.Warning} {
		o.eachFinding(s, func(f *finding, at canvas.Point) {
			if f.severity != severity {
				return
			}
			font := canvas.Font{Size: 11.5 * s.Unit, Colour: textColourOn(severity), Bold: true}
			text := label{f.rule, font, severityColours[severity]}
			onTheRight := at.Add(canvas.Point{radius + text.halfSize()[0] + 2*s.Unit})
			if f.at != nil || !s.placeLabel(text, []canvas.Point{onTheRight}) {
				s.placeLabelBeside(text, at, radius)
			}
		})
	}
}

func textColourOn(severity record.Severity) canvas.Colour {
	if severity == record.Error {
		return white
	}
	return dark
}

func (o *Overlay) drawFindings(s *Sheet) {
	for _, f := range o.findings {
		if len(f.path) < 2 || f.isSoftLock {
			continue
		}
		s.Group("leak", f.message, func() {
			s.drawPolyline(canvas.Pen{Colour: leakPen.Colour, Width: leakPen.Width * s.Unit}, f.path)
			if f.at != nil {
				// A leak's path need not pass through the middle of a wide hole, so a dashed line joins the two.
				nearest := slices.MinFunc(f.path, func(a, b geom.Vec) int {
					return cmp.Compare(a.Sub(*f.at).LenSqr(), b.Sub(*f.at).LenSqr())
				})
				dashed := canvas.Pen{Colour: leakPen.Colour, Width: s.Unit, Dash: 3 * s.Unit}
				s.drawPolyline(dashed, []geom.Vec{nearest, *f.at})
			}
		})
	}
	o.eachFinding(s, func(f *finding, at canvas.Point) {
		s.Group("finding", f.rule+": "+f.message, func() { s.drawWarningSign(at, f.severity, 1) })
	})
}

// drawWarningSign draws a triangle with an exclamation mark, in a severity's colour.
func (s *Sheet) drawWarningSign(at canvas.Point, severity record.Severity, scale float64) {
	shapes := canvas.Transformed([][]canvas.Point{
		{{0, -9}, {9, 6.5}, {-9, 6.5}},
		{{-1.3, -4.5}, {1.3, -4.5}, {0.8, 1.8}, {-0.8, 1.8}},
		canvas.Circle(canvas.Point{0, 4.2}, 1.25),
	}, at, scale*s.Unit)
	s.Stroke(canvas.Pen{Colour: white, Width: 4.5 * s.Unit}, canvas.Closed(shapes[0]))
	s.Stroke(canvas.Pen{Colour: severityColours[severity], Width: 2 * s.Unit}, canvas.Closed(shapes[0]))
	s.Fill(severityColours[severity], shapes[0])
	s.Fill(textColourOn(severity), shapes[1:]...)
}
