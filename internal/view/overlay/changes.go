package overlay

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/changes"
)

// This file draws the changes that have a place.

const (
	// badgeRadius is the radius of a change's symbol, in Units.
	badgeRadius = 7.5
	// minCrowd is the fewest badges, or shapes, of a layer that make it draw them more lightly.
	minCrowd = 80
	// maxChangeLabels is the most changes that are labelled.
	maxChangeLabels = 30
	// maxMoves is the most moves and changes of shape for which a picture shows where things were. More would hide it.
	maxMoves = 300
)

// shownMark is a mark as one picture shows it.
type shownMark struct {
	*changes.Mark
	now silhouette
	// at is the position of the badge, if hasBadge is set.
	at       canvas.Point
	hasBadge bool
	// isHidden is set if the walls of a view hide all of the mark.
	isHidden bool
}

// changeLayer is the marks of a picture that are drawn alike.
type changeLayer struct {
	kind changes.Kind
	// isCarried is set in the layer of what has only moved with a shift, which is the faintest.
	isCarried bool
	marks     []*shownMark
	shapes    int // that are in sight
}

// drawChanges draws the marks and the shifts, and places their labels.
func (o *Overlay) drawChanges(s *Sheet) {
	if o.Changes.IsEmpty() {
		return
	}
	o.listChanges(s)
	layers := s.layOutChanges(o.Changes.Marks)
	showsBefore := o.showsBefore()
	for _, l := range layers {
		s.drawShapes(l, showsBefore)
	}
	for _, shift := range o.Changes.Shifts {
		if s.IsPlan && s.Sees(shift.Bounds) {
			pen := s.outlinePen(changes.Changed, 2.5)
			pen.Colour = canvas.Mix(pen.Colour, black, 0.5)
			s.Group("shift", shift.Description(), func() { s.drawMove(pen, shift.Bounds.Centre(), shift.By, 0) })
		}
	}
	for _, l := range layers {
		s.drawBadges(l, showsBefore)
	}
	s.labelChanges(layers)
}

// showsBefore reports whether a picture shows where things were before they were moved or reshaped.
func (o *Overlay) showsBefore() bool {
	count := 0
	for _, m := range o.Changes.Marks {
		if m.HasMoved() || m.Before != nil {
			count++
		}
	}
	return count > 0 && count <= maxMoves
}

// layOutChanges sorts the marks that are in the picture into layers. The fuller a layer is, the lower it lies, so that
// a few changes show among many. Within a layer the small marks are on top.
func (s *Sheet) layOutChanges(marks []*changes.Mark) []*changeLayer {
	carried := &changeLayer{kind: changes.Changed, isCarried: true}
	layers := []*changeLayer{{kind: changes.Added}, {kind: changes.Removed}, {kind: changes.Changed}}
	for _, m := range marks {
		if !m.IsPlaced() || s.IsPlan && !s.Sees(m.Bounds) && !s.Sees(m.Bounds.Moved(m.By.Mul(-1))) {
			continue
		}
		l := layers[m.Kind]
		if m.IsCarried {
			l = carried
		}
		shown := &shownMark{Mark: m, isHidden: !s.IsPlan && (m.Shapes != nil || !s.Sees(m.Bounds))}
		for i := range m.Shapes {
			if s.Sees(m.Shapes[i].Bounds) || !m.IsCarried && s.seesPartOf(&m.Shapes[i]) {
				shown.now.add(s, &m.Shapes[i])
				shown.isHidden = false
				l.shapes++
			}
		}
		shown.at, shown.hasBadge = s.positionOf(m.Bounds.Centre())
		l.marks = append(l.marks, shown)
	}
	slices.SortStableFunc(layers, func(a, b *changeLayer) int { return len(b.marks) - len(a.marks) })
	layers = slices.Insert(layers, 0, carried)
	for _, l := range layers {
		slices.SortStableFunc(l.marks, func(a, b *shownMark) int {
			return cmp.Compare(b.Bounds.Size().LenSqr(), a.Bounds.Size().LenSqr())
		})
	}
	s.thinOutBadges(layers)
	return layers
}

// seesPartOf reports whether a view has some of a shape's faces in sight, as of a wide floor that runs on under walls.
func (s *Sheet) seesPartOf(shape *changes.Shape) bool {
	const maxPolygons, minSize = 16, 128
	if s.IsPlan || shape.Bounds.Size().Len() < minSize {
		return false
	}
	for _, polygon := range shape.Polygons[:min(len(shape.Polygons), maxPolygons)] {
		_, _, centre := polygon.Measure()
		lift := polygon.Normal()
		for _, corner := range polygon {
			for _, fraction := range [...]float64{0.3, 0.6, 0.9} {
				if !s.Hides(centre.Add(corner.Sub(centre).Mul(fraction)).Add(lift)) {
					return true
				}
			}
		}
	}
	return false
}

// positionOf returns the position of a point, and whether that is in the picture, whatever the storey of a plan.
func (s *Sheet) positionOf(p geom.Vec) (canvas.Point, bool) {
	if points := s.Flatten(geom.Winding{p}); len(points) == 1 {
		return points[0], s.Area.Contains(points[0])
	}
	return canvas.Point{}, false
}

func (l *changeLayer) isCrowded() bool { return l.isCarried || len(l.marks) >= minCrowd }

// badgeRadius returns the radius of the badges in a layer.
func (l *changeLayer) badgeRadius(s *Sheet) float64 {
	radius := min(badgeRadius*s.Unit, float64(min(s.Width, s.Height))/50)
	switch {
	case l.isCarried:
		return 0.4 * radius
	case l.isCrowded():
		return 0.6 * radius
	}
	return radius
}

// thinOutBadges takes the badges from the marks that a crowded layer shows well enough without, or that are out of
// sight in it. In the other layers a badge that would cover another is moved aside, but close brushes share one.
func (s *Sheet) thinOutBadges(layers []*changeLayer) {
	var taken []canvas.Point
	for _, l := range slices.Backward(layers) {
		radius := l.badgeRadius(s)
		var ofParts []canvas.Point
		for _, m := range slices.Backward(l.marks) {
			isClose := func(other canvas.Point) bool { return other.Sub(m.at).Len() < 2.5*radius }
			switch {
			case !m.hasBadge:
			case l.isCrowded():
				m.hasBadge = m.Shapes == nil && !m.isHidden
			case m.Part != "" && m.now.lines != nil && slices.ContainsFunc(ofParts, isClose):
				m.hasBadge = false
			default:
				if m.Part != "" && !m.isHidden {
					ofParts = append(ofParts, m.at)
				}
				m.at = freeSpot(m.at, 1.7*radius, taken)
				taken = append(taken, m.at)
				s.reserveAround(m.at, radius)
			}
		}
	}
}

// drawShapes draws a layer's brushes and patches, and where they were before.
func (s *Sheet) drawShapes(l *changeLayer, showsBefore bool) {
	isCrowded := l.isCarried || l.shapes >= minCrowd
	pen, opacity := s.outlinePen(l.kind, 1), 0.24
	if isCrowded {
		pen = s.outlinePen(l.kind, 0.5)
		opacity = 0.18
	}
	if l.isCarried {
		pen.Colour = canvas.Faded(pen.Colour, 0.4)
		opacity = 0.12
	}
	// One fill for the whole layer stays translucent however many shapes overlap.
	var rings [][]canvas.Point
	for _, m := range l.marks {
		rings = append(rings, m.now.rings...)
	}
	s.Fill(canvas.Faded(s.changeColour(l.kind), opacity), rings...)
	for _, m := range l.marks {
		var before silhouette
		for i := 0; i < len(m.Before) && showsBefore; i++ {
			if s.Sees(m.Before[i].Bounds) {
				before.add(s, &m.Before[i])
			}
		}
		if m.now.lines == nil && before.lines == nil {
			continue
		}
		s.Group(l.kind.String(), m.Description(), func() {
			if !isCrowded {
				// This faint fill shows where shapes overlap, and gives all of a shape its tooltip.
				s.Fill(canvas.Faded(pen.Colour, 0.05), m.now.rings...)
				s.Stroke(s.casing(pen), m.now.lines...)
			}
			s.Stroke(s.beforePen(), before.lines...)
			s.Stroke(pen, m.now.lines...)
		})
	}
}

// drawBadges draws a layer's badges, and the arrows from where things were.
func (s *Sheet) drawBadges(l *changeLayer, showsBefore bool) {
	radius := l.badgeRadius(s)
	arrowPen := s.outlinePen(l.kind, radius/(badgeRadius*s.Unit))
	for _, m := range l.marks {
		hasArrow := showsBefore && m.HasMoved() && !m.isHidden
		if !m.hasBadge && !hasArrow {
			continue
		}
		s.Group(l.kind.String(), m.Description(), func() {
			if from, ok := s.positionOf(m.Bounds.Centre().Sub(m.By)); ok && hasArrow && m.Shapes == nil {
				s.Stroke(s.beforePen(), canvas.Closed(canvas.Circle(from, 0.8*radius)))
			}
			if hasArrow {
				s.drawMove(arrowPen, m.Bounds.Centre(), m.By, 1.3*radius)
			}
			switch {
			case !m.hasBadge:
			case l.isCarried:
				s.Fill(canvas.Faded(s.changeColour(l.kind), 0.5), canvas.Circle(m.at, radius))
			case m.isHidden:
				s.drawBadge(l.kind, m.at, 0.7*radius, true)
			default:
				s.drawBadge(l.kind, m.at, radius, false)
			}
		})
	}
}

// drawMove draws the arrow of a move that ends at a point. The arrow stops short of the point by a gap, in pixels.
func (s *Sheet) drawMove(pen canvas.Pen, end, by geom.Vec, gap float64) {
	ends := s.Flatten(geom.Winding{end.Sub(by), end})
	if len(ends) != 2 {
		return
	}
	from, to, ok := s.Area.ClipLine(ends[0], ends[1])
	if step := to.Sub(from); ok && step.Len() > gap+5*s.Unit {
		s.drawArrow(pen, []canvas.Point{from, to.Sub(step.Normalize().Mul(gap))})
		// A label must not cover the tail or the head.
		s.reserveAround(from, gap/2)
		s.reserveAround(to.Sub(step.Normalize().Mul(1.5*gap)), gap/4)
	}
}

// labelChanges names the entities that have changed, and their keys, where there is room. It names brushes and patches
// only if the changes are few.
func (s *Sheet) labelChanges(layers []*changeLayer) {
	const maxForParts, minSheetWidth = 12, 300
	var labelled []*shownMark
	for _, l := range slices.Backward(layers) {
		for _, m := range l.marks {
			if m.hasBadge && !m.isHidden && !l.isCrowded() && s.Width >= minSheetWidth {
				labelled = append(labelled, m)
			}
		}
	}
	if len(labelled) > maxForParts {
		labelled = slices.DeleteFunc(labelled, func(m *shownMark) bool { return m.Part != "" })
	}
	for _, m := range labelled[:min(len(labelled), maxChangeLabels)] {
		text := m.Subject()
		if m.Keys != nil {
			text += ": " + strings.Join(m.Keys, ", ")
		}
		font := canvas.Font{Size: 11 * s.Unit, Colour: s.changeColour(m.Kind), Bold: true}
		s.placeLabelBeside(
			label{diag.Shorten(text, maxLabelLength), font, canvas.Faded(s.paper(), 0.88)}, m.at, badgeRadius*s.Unit)
	}
}
