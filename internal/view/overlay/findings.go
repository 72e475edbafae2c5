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

type finding struct {
	rule, message string
	severity      record.Severity
	// at is nil if it is about the whole level.
	at   *geom.Vec
	path []geom.Vec
}

var (
	leakPen         = canvas.Pen{Colour: canvas.RGB(0xe0141e), Width: 2.6}
	severityColours = map[record.Severity]canvas.Colour{record.Error: leakPen.Colour, record.Warning: canvas.RGB(0xf5b800)}
)

func (o *Overlay) addFinding(fields record.Value) {
	const maxMessageLength = 400
	f := finding{
		rule: diag.Shorten(cmp.Or(fields.Get("rule").Text, "finding"), maxLabelLength), message: diag.Shorten(fields.Get("message").Text, maxMessageLength),
		severity: record.Warning,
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
}

func (o *Overlay) count(severity record.Severity) (count int) {
	for _, f := range o.findings {
		if f.severity == severity {
			count++
		}
	}
	return count
}

// Extent yields the places of the findings, which may be outside the level.
func (o *Overlay) Extent(yield func(geom.Vec) bool) {
	for _, f := range o.findings {
		if f.at != nil && !yield(*f.at) {
			return
		}
	}
}

// eachFinding calls do for those that are in the picture, up to as many as links. Some that have no place are listed in its corner.
func (o *Overlay) eachFinding(s *Sheet, do func(f *finding, at canvas.Point)) {
	const maxListed = 6
	listed := 0.0
	for i := range o.findings[:min(len(o.findings), MaxLinks)] {
		switch f := &o.findings[i]; {
		case f.at != nil:
			if at, ok := s.ProjectPoint(*f.at); ok {
				do(f, at)
			}
		case listed < maxListed:
			do(f, canvas.Point{18, 18 + 26*listed}.Mul(s.Unit))
			listed++
		}
	}
}

// placeFindingLabels gives their labels the first choice of room.
func (o *Overlay) placeFindingLabels(s *Sheet) {
	radius := 11 * s.Unit
	o.eachFinding(s, func(_ *finding, at canvas.Point) { s.reserveAround(at, radius) })
	for _, severity := range []record.Severity{record.Error, record.Warning} {
		o.eachFinding(s, func(f *finding, at canvas.Point) {
			if f.severity == severity {
				text := label{f.rule, canvas.Font{Size: 11.5 * s.Unit, Colour: textColourOn(severity), Bold: true}, severityColours[severity]}
				if f.at != nil || !s.placeLabel(text, []canvas.Point{at.Add(canvas.Point{radius + text.halfSize()[0] + 2*s.Unit})}) {
					s.placeLabelBeside(text, at, radius)
				}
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
		if len(f.path) < 2 {
			continue
		}
		s.Group("leak", f.message, func() {
			s.drawPolyline(canvas.Pen{Colour: leakPen.Colour, Width: leakPen.Width * s.Unit}, f.path)
			if f.at != nil {
				// The line need not pass through the middle of a wide hole.
				nearest := slices.MinFunc(f.path, func(a, b geom.Vec) int { return cmp.Compare(a.Sub(*f.at).LenSqr(), b.Sub(*f.at).LenSqr()) })
				s.drawPolyline(canvas.Pen{Colour: leakPen.Colour, Width: s.Unit, Dash: 3 * s.Unit}, []geom.Vec{nearest, *f.at})
			}
		})
	}
	o.eachFinding(s, func(f *finding, at canvas.Point) {
		s.Group("finding", f.rule+": "+f.message, func() { s.drawWarningSign(at, f.severity, 1) })
	})
}

// drawWarningSign draws a warning sign.
func (s *Sheet) drawWarningSign(at canvas.Point, severity record.Severity, scale float64) {
	shapes := canvas.Transformed([][]canvas.Point{
		{{0, -9}, {9, 6.5}, {-9, 6.5}}, {{-1.3, -4.5}, {1.3, -4.5}, {0.8, 1.8}, {-0.8, 1.8}}, canvas.Circle(canvas.Point{0, 4.2}, 1.25),
	}, at, scale*s.Unit)
	s.Stroke(canvas.Pen{Colour: white, Width: 4.5 * s.Unit}, canvas.Closed(shapes[0]))
	s.Stroke(canvas.Pen{Colour: severityColours[severity], Width: 2 * s.Unit}, canvas.Closed(shapes[0]))
	s.Fill(severityColours[severity], shapes[0])
	s.Fill(textColourOn(severity), shapes[1:]...)
}
