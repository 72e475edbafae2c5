package overlay

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

// Lens tells where things are in a picture.
type Lens interface {
	// Project returns the part of a line that is in the picture, and whether there is one.
	Project(a, b geom.Vec) (from, to canvas.Point, ok bool)
	// Sees reports whether some of a box is in sight.
	Sees(geom.Box) bool
}

// Sheet is one picture that is being drawn on.
type Sheet struct {
	*canvas.Drawing
	Lens
	// Area is the part that shows the level.
	Area canvas.Rect
	// Unit is the width of a thin line, by which all signs and letters are sized.
	Unit float64
	// MarkRadius is that of an entity's mark.
	MarkRadius float64
	// IsPlan tells that it shows the level from above, and has marks already.
	IsPlan bool

	taken  []canvas.Rect
	labels []func()
	seats  map[*scene.Body]canvas.Point
	seated []canvas.Point // of what stays put
}

// NewSheet returns an empty one, with signs to suit its size.
func NewSheet(width, height int, lens Lens) *Sheet {
	d := &canvas.Drawing{Width: width, Height: height}
	unit := max(min(float64(width)/1100, float64(height)/660), 0.78)
	return &Sheet{Drawing: d, Lens: lens, Area: d.Bounds(), Unit: unit, MarkRadius: 8 * unit, seats: map[*scene.Body]canvas.Point{}}
}

// Place returns where a point is in the picture, and whether it is.
func (s *Sheet) Place(p geom.Vec) (canvas.Point, bool) {
	at, _, ok := s.Project(p, p)
	return at, ok
}

// Seat returns where a body's mark is, and whether that is in the picture. A mark that would cover
// an earlier one steps aside, unless its body walks about or is drawn itself.
func (s *Sheet) Seat(b *scene.Body, at *scene.Moment) (canvas.Point, bool) {
	if seat, known := s.seats[b]; known {
		return seat, true
	}
	place, isIn := s.Place(at.Box(b).Centre())
	if !isIn {
		return place, false
	}
	seat := place
	walks := b.Family == classes.Players || b.Family == classes.Monsters && at.IsTimed
	if !walks && (s.IsPlan || !b.IsShown) && len(s.seated) < mostTaken {
		const directions = 8
		apart := 1.9 * s.MarkRadius
		for try := range 2*directions + 1 {
			sin, cos := geom.SinCos(float64(try) * 3 * 360 / directions)
			p := place.Add(canvas.Point{cos, sin}.Mul(float64((try+directions-1)/directions) * apart / 2))
			if !slices.ContainsFunc(s.seated, func(other canvas.Point) bool { return other.Sub(p).LenSqr() < 0.98*apart*apart }) {
				seat = p
				break
			}
		}
		s.seated = append(s.seated, seat)
	}
	s.seats[b] = seat
	s.reserve(seat, s.MarkRadius)
	return seat, true
}

// mostTaken bounds the search for room, in a picture that is by then full.
const mostTaken = 2000

// Reserve keeps labels off a part of the picture.
func (s *Sheet) Reserve(part canvas.Rect) {
	if len(s.taken) < mostTaken {
		s.taken = append(s.taken, part)
	}
}

func (s *Sheet) reserve(mark canvas.Point, radius float64) {
	s.Reserve(canvas.Around(mark, canvas.Point{radius, radius}))
}

// label is a line of text on a rounded plate.
type label struct {
	text  string
	font  canvas.Font
	plate canvas.Colour
}

func (l *label) reach() canvas.Point {
	return canvas.Point{l.font.Width(l.text)/2 + 0.4*l.font.Size, 0.68 * l.font.Size}
}

// put sets a label at the first of some places that has room, and reports whether one did. Labels are drawn last.
func (s *Sheet) put(l label, places []canvas.Point) bool {
	reach := l.reach()
	for _, at := range places {
		box := canvas.Around(at, reach)
		if len(s.taken) < 2*mostTaken && s.Area.Contains(box.Min) && s.Area.Contains(box.Max) && !slices.ContainsFunc(s.taken, box.Meets) {
			l.font.Centred = true
			s.taken, s.labels = append(s.taken, box), append(s.labels, func() {
				s.Fill(l.plate, box.Ring(0.35*l.font.Size))
				s.Text(at, l.font, l.text)
			})
			return true
		}
	}
	return false
}

// putBeside sets a label next to a mark.
func (s *Sheet) putBeside(l label, mark canvas.Point, radius float64) bool {
	var places []canvas.Point
	for _, gap := range [...]float64{2, 12} {
		away := l.reach().Add(canvas.Point{1, 1}.Mul(radius + gap*s.Unit))
		for _, side := range [...]canvas.Point{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0.8, 1}, {-0.8, 1}, {0.8, -1}, {-0.8, -1}} {
			places = append(places, mark.Add(canvas.Point{side[0] * away[0], side[1] * away[1]}))
		}
	}
	return s.put(l, places)
}

// line draws a line through some points of the level, with an edge that keeps it clear on any ground.
func (s *Sheet) line(pen canvas.Pen, points []geom.Vec) {
	var parts [][]canvas.Point
	for i := 1; i < len(points); i++ {
		switch from, to, ok := s.Project(points[i-1], points[i]); {
		case !ok:
		case len(parts) > 0 && parts[len(parts)-1][len(parts[len(parts)-1])-1].Sub(from).Len() < 0.01:
			parts[len(parts)-1] = append(parts[len(parts)-1], to)
		default:
			parts = append(parts, []canvas.Point{from, to})
		}
	}
	s.Stroke(s.casing(pen), parts...)
	s.Stroke(pen, parts...)
}

var white, black, dark = canvas.RGB(0xffffff), canvas.RGB(0), canvas.RGB(0x23262b)

func (s *Sheet) casing(pen canvas.Pen) canvas.Pen {
	if !s.IsPlan {
		return canvas.Pen{Colour: canvas.Faded(black, 0.55), Width: pen.Width + 1.8*s.Unit}
	}
	return canvas.Pen{Colour: canvas.Faded(white, 0.7), Width: pen.Width + 1.8*s.Unit}
}
