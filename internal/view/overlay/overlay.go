// Package overlay annotates a picture of a level, whether a plan or a view in perspective.
//
// Links, findings, changes and a run go in. Out come arrows, markers, outlines, hatches, labels, messages and the
// player's route, as shapes on a [Sheet]. Labels never overlap: a label that finds no room is left out.
package overlay

import (
	"mappipe/internal/format/record"
	"mappipe/internal/view/changes"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// Overlay holds the annotations of one scene.
type Overlay struct {
	// Run may be nil.
	Run *replay.Run
	// ShowsLinks draws the links all the time, and not only as they fire.
	ShowsLinks bool
	Changes    changes.Set

	scene    *scene.Scene
	links    []link
	ends     map[*scene.Body]bool // the bodies at which links begin or end
	findings []finding
	regions  []region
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

// placedBody returns the body with an id, or nil if there is none or it has no single position.
func (o *Overlay) placedBody(id int) *scene.Body {
	if b := o.scene.BodyByID(id); b != nil && !b.Bounds.IsEmpty() && !b.IsWorld() {
		return b
	}
	return nil
}

// IsEmpty reports whether there is never anything to draw.
func (o *Overlay) IsEmpty() bool {
	return o.Run == nil && len(o.links)+len(o.findings) == 0 && o.Changes.IsEmpty()
}

// IsWired reports whether a body is at an end of a link that is always shown.
func (o *Overlay) IsWired(b *scene.Body) bool { return o.ShowsLinks && o.ends[b] }

// Draw adds the overlay of a frame to a sheet. On a plan, it calls drawMarkers after drawing the route and before the
// rest.
func (o *Overlay) Draw(s *Sheet, frame *scene.Frame, drawMarkers func()) {
	o.drawRegions(s)
	if s.IsPlan {
		o.drawRoute(s, frame)
		o.drawWays(s)
		drawMarkers()
	} else {
		// In a view, a run shows the way in by itself.
		if o.Run == nil || !frame.IsTimed {
			o.drawWays(s)
		}
		s.drawKey(o.keyEntries())
	}
	o.placeFindingLabels(s)
	o.drawChanges(s)
	o.drawLinks(s, frame)
	o.drawFindings(s)
	for _, draw := range s.labels {
		draw()
	}
	if o.Run != nil && frame.IsTimed {
		s.drawMessage(o.Run.MessageAt(frame.Time))
	}
}
