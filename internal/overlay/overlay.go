// Package overlay draws what explains a picture of a level, whatever its mode:
// the wiring as arrows, findings, and a run's signals, messages and route.
package overlay

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/ink"
	"mappipe/internal/replay"
	"mappipe/internal/scene"
	"mappipe/internal/stream"
)

// Overlay is what there is to draw over one scene.
type Overlay struct {
	// Run may be nil.
	Run *replay.Run
	// ShowsLinks draws them all the time, and not only as they fire.
	ShowsLinks bool

	scene    *scene.Scene
	links    []link
	ends     map[*scene.Body]bool // of links
	findings []finding
}

// New returns an overlay with the findings among some records, and no links.
func New(s *scene.Scene, records []stream.Record) *Overlay {
	o := &Overlay{scene: s, ends: map[*scene.Body]bool{}}
	for _, record := range records {
		if record.Type == "finding" {
			o.addFinding(record.Fields)
		}
	}
	return o
}

// placed returns the body with an id if that is in some one place, and else nil.
func (o *Overlay) placed(id int) *scene.Body {
	if b := o.scene.WithID(id); b != nil && !b.Bounds.IsEmpty() && !b.IsWorld() {
		return b
	}
	return nil
}

// IsEmpty reports whether there is never anything to draw.
func (o *Overlay) IsEmpty() bool { return o.Run == nil && len(o.links)+len(o.findings) == 0 }

// IsWired reports whether a body is at an end of a link that is always shown.
func (o *Overlay) IsWired(b *scene.Body) bool { return o.ShowsLinks && o.ends[b] }

// Draw adds the overlay at a moment to a sheet. A plan's marks are drawn between the route and the rest.
func (o *Overlay) Draw(s *Sheet, at *scene.Moment, drawMarks func()) {
	if s.IsPlan {
		o.drawRoute(s, at)
		drawMarks()
	}
	o.placeFindings(s)
	o.drawLinks(s, at)
	o.drawFindings(s)
	for _, draw := range s.labels {
		draw()
	}
	if o.Run != nil && at.IsTimed {
		s.showMessage(o.Run.Message(at.Clock))
	}
}

// Key is an entry in a legend.
type Key struct {
	Name string
	// Draw adds its sign about a point.
	Draw func(s *Sheet, at ink.Point)
}

// Keys explains what the overlay draws on a plan.
func (o *Overlay) Keys() (keys []Key) {
	sample := func(pen ink.Pen, hasHead bool) func(*Sheet, ink.Point) {
		return func(s *Sheet, at ink.Point) {
			reach, scaled := ink.Point{9 * s.Unit}, pen
			scaled.Width, scaled.Dash = pen.Width*s.Unit, pen.Dash*s.Unit*0.7
			if line := []ink.Point{at.Sub(reach), at.Add(reach)}; hasHead {
				s.arrow(scaled, line)
			} else {
				s.Stroke(scaled, line)
			}
		}
	}
	for i := range styles {
		if style := &styles[i]; o.ShowsLinks && slices.ContainsFunc(o.links, func(l link) bool { return l.style == style }) {
			keys = append(keys, Key{style.name, sample(style.pen(), style.kind != classes.Group)})
		}
	}
	if o.Run != nil && len(o.Run.Route(o.Run.End)) > 0 {
		keys = append(keys, Key{"Player's route", sample(routePen, false)})
	}
	for _, severity := range []stream.Severity{stream.Error, stream.Warning} {
		if count := o.count(severity); count > 0 {
			keys = append(keys, Key{diag.Count(count, string(severity), string(severity)+"s"), func(s *Sheet, at ink.Point) { s.pin(at, severity, 0.85) }})
		}
	}
	if slices.ContainsFunc(o.findings, func(f finding) bool { return len(f.path) > 1 }) {
		keys = append(keys, Key{"Leak", sample(leakPen, false)})
	}
	return keys
}

// Describe names an entity, for a tooltip.
func Describe(b *scene.Body) string {
	text := diag.Shorten(b.String(), longestLabel)
	if name := b.Value("targetname"); name != "" {
		text += " " + diag.Quote(name)
	}
	return text
}

// longestLabel is the most characters of a map's text in a label.
const longestLabel = 36
