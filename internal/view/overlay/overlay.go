// Package overlay draws what explains a picture of a level, whatever its mode:
// the wiring as arrows, findings, and a run's signals, messages and route.
package overlay

import (
	"mappipe/internal/format/record"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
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
func New(s *scene.Scene, records []record.Record) *Overlay {
	o := &Overlay{scene: s, ends: map[*scene.Body]bool{}}
	for _, rec := range records {
		if rec.Type == "finding" {
			o.addFinding(rec.Fields)
		}
	}
	return o
}

// placedBody returns the body with an id if that is in some one place, and else nil.
func (o *Overlay) placedBody(id int) *scene.Body {
	if b := o.scene.BodyByID(id); b != nil && !b.Bounds.IsEmpty() && !b.IsWorld() {
		return b
	}
	return nil
}

// IsEmpty reports whether there is never anything to draw.
func (o *Overlay) IsEmpty() bool { return o.Run == nil && len(o.links)+len(o.findings) == 0 }

// IsWired reports whether a body is at an end of a link that is always shown.
func (o *Overlay) IsWired(b *scene.Body) bool { return o.ShowsLinks && o.ends[b] }

// Draw adds the overlay at a moment to a sheet. A plan's marks are drawn between the route and the rest.
func (o *Overlay) Draw(s *Sheet, frame *scene.Frame, drawMarkers func()) {
	if s.IsPlan {
		o.drawRoute(s, frame)
		drawMarkers()
	}
	o.placeFindingLabels(s)
	o.drawLinks(s, frame)
	o.drawFindings(s)
	for _, draw := range s.labels {
		draw()
	}
	if o.Run != nil && frame.IsTimed {
		s.drawMessage(o.Run.MessageAt(frame.Time))
	}
}
