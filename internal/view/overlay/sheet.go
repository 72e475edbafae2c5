package overlay

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

// Projector tells where the points of a level are in a picture.
type Projector interface {
	// Project returns the part of a line that is in the picture, and whether any part is.
	Project(a, b geom.Vec) (from, to canvas.Point, ok bool)
	// Flatten returns the positions of the corners of a convex polygon, or of the ends of a line. It cuts off only what is
	// behind the eye, so the positions may be outside the picture.
	Flatten(corners geom.Winding) []canvas.Point
	// Sees reports whether some of a box is in sight.
	Sees(geom.Box) bool
	// Hides reports whether the level is between a point and the eye.
	Hides(geom.Vec) bool
}

// Sheet is the drawing of one picture, with the layout of its markers and labels.
type Sheet struct {
	*canvas.Drawing
	Projector
	// Area is the part of the drawing that shows the level.
	Area canvas.Rect
	// Unit is the width of a thin line, in pixels. All symbols and text are sized by it.
	Unit float64
	// MarkerRadius is the radius of an entity's marker.
	MarkerRadius float64
	// IsPlan is set if the picture shows the level from above, and draws its own markers.
	IsPlan bool
	// Scale is a plan's pixels per map unit.
	Scale float64

	occupied      []canvas.Rect // where no further label may go
	labels        []func()      // each draws a label that has been placed
	markers       map[*scene.Body]canvas.Point
	staticMarkers []canvas.Point // the markers that later markers must avoid
}

// NewSheet returns an empty sheet, whose Unit suits its size.
func NewSheet(width, height int, projector Projector) *Sheet {
	d := &canvas.Drawing{Width: width, Height: height}
	unit := max(min(float64(width)/1100, float64(height)/660), 0.78)
	return &Sheet{
		Drawing:      d,
		Projector:    projector,
		Area:         d.Bounds(),
		Unit:         unit,
		MarkerRadius: 8 * unit,
		markers:      map[*scene.Body]canvas.Point{},
	}
}

// ProjectPoint returns the position of a point in the picture, and whether the point is in the picture.
func (s *Sheet) ProjectPoint(p geom.Vec) (canvas.Point, bool) {
	at, _, ok := s.Project(p, p)
	return at, ok
}

// MarkerPosition returns the position of a body's marker, and whether it is in the picture. A marker that would cover
// an earlier marker is moved aside, unless its body walks about or is itself drawn.
func (s *Sheet) MarkerPosition(b *scene.Body, frame *scene.Frame) (canvas.Point, bool) {
	if marker, known := s.markers[b]; known {
		return marker, true
	}
	place, isIn := s.ProjectPoint(frame.Box(b).Centre())
	if !isIn {
		return place, false
	}
	marker := place
	walks := b.Family == classes.Players || b.Family == classes.Monsters && frame.IsTimed
	if !walks && (s.IsPlan || !b.IsShown) && len(s.staticMarkers) < maxOccupied {
		marker = freeSpot(place, 1.9*s.MarkerRadius, s.staticMarkers)
		s.staticMarkers = append(s.staticMarkers, marker)
	}
	s.markers[b] = marker
	s.reserveAround(marker, s.MarkerRadius)
	return marker, true
}

// freeSpot returns a position near a place that is some distance apart from others, or the place if there is none.
func freeSpot(place canvas.Point, apart float64, others []canvas.Point) canvas.Point {
	const directions = 8
	for try := range 2*directions + 1 {
		sin, cos := geom.SinCos(float64(try) * 3 * 360 / directions)
		p := place.Add(canvas.Point{cos, sin}.Mul(float64((try+directions-1)/directions) * apart / 2))
		isTooClose := func(other canvas.Point) bool { return other.Sub(p).LenSqr() < 0.98*apart*apart }
		if !slices.ContainsFunc(others, isTooClose) {
			return p
		}
	}
	return place
}

// maxOccupied limits the rectangles and markers that a search for room must check. A picture with so many is full.
const maxOccupied = 2000

// Reserve keeps labels off a part of the picture.
func (s *Sheet) Reserve(part canvas.Rect) {
	if len(s.occupied) < maxOccupied {
		s.occupied = append(s.occupied, part)
	}
}

func (s *Sheet) reserveAround(marker canvas.Point, radius float64) {
	s.Reserve(canvas.RectAround(marker, canvas.Point{radius, radius}))
}

// label is a line of text on a rounded background.
type label struct {
	text       string
	font       canvas.Font
	background canvas.Colour
}

func (l *label) halfSize() canvas.Point {
	return canvas.Point{l.font.Width(l.text)/2 + 0.4*l.font.Size, 0.68 * l.font.Size}
}

// placeLabel places a label at the first of some positions that has room, and reports whether any had. Labels are
// drawn after the other annotations.
func (s *Sheet) placeLabel(l label, positions []canvas.Point) bool {
	halfSize := l.halfSize()
	for _, at := range positions {
		box := canvas.RectAround(at, halfSize)
		isInArea := s.Area.Contains(box.Min) && s.Area.Contains(box.Max)
		if len(s.occupied) < 2*maxOccupied && isInArea && !slices.ContainsFunc(s.occupied, box.Overlaps) {
			l.font.Centred = true
			s.occupied = append(s.occupied, box)
			s.labels = append(s.labels, func() {
				s.Fill(l.background, box.Ring(0.35*l.font.Size))
				s.Text(at, l.font, l.text)
			})
			return true
		}
	}
	return false
}

// placeLabelBeside places a label next to a marker, and reports whether there was room.
func (s *Sheet) placeLabelBeside(l label, marker canvas.Point, radius float64) bool {
	sides := [...]canvas.Point{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0.8, 1}, {-0.8, 1}, {0.8, -1}, {-0.8, -1}}
	var positions []canvas.Point
	for _, gap := range [...]float64{2, 12} {
		away := l.halfSize().Add(canvas.Point{1, 1}.Mul(radius + gap*s.Unit))
		for _, side := range sides {
			positions = append(positions, marker.Add(canvas.Point{side[0] * away[0], side[1] * away[1]}))
		}
	}
	return s.placeLabel(l, positions)
}

// drawPolyline draws a line through some points of the level, with a casing.
func (s *Sheet) drawPolyline(pen canvas.Pen, points []geom.Vec) {
	parts := s.projectPolyline(points)
	s.Stroke(s.casing(pen), parts...)
	s.Stroke(pen, parts...)
}

// projectPolyline returns the parts of a line through some points of the level that are in the picture.
func (s *Sheet) projectPolyline(points []geom.Vec) (parts [][]canvas.Point) {
	for i := 1; i < len(points); i++ {
		switch from, to, ok := s.Project(points[i-1], points[i]); {
		case !ok:
		case len(parts) > 0 && parts[len(parts)-1][len(parts[len(parts)-1])-1].Sub(from).Len() < 0.01:
			parts[len(parts)-1] = append(parts[len(parts)-1], to)
		default:
			parts = append(parts, []canvas.Point{from, to})
		}
	}
	return parts
}

var white, black, dark = canvas.RGB(0xffffff), canvas.RGB(0), canvas.RGB(0x23262b)

// casing returns the pen for a contrasting edge under a line, which keeps the line clear on any background.
func (s *Sheet) casing(pen canvas.Pen) canvas.Pen {
	if !s.IsPlan {
		return canvas.Pen{Colour: canvas.Faded(black, 0.55), Width: pen.Width + 1.8*s.Unit}
	}
	return canvas.Pen{Colour: canvas.Faded(white, 0.7), Width: pen.Width + 1.8*s.Unit}
}
