package overlay

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/ink"
	"mappipe/internal/scene"
)

// Lens tells where things are in a picture.
type Lens interface {
	// Project returns the part of a line that is in the picture, and whether there is one.
	Project(a, b geom.Vec) (from, to ink.Point, ok bool)
	// Sees reports whether some of a box is in sight.
	Sees(geom.Box) bool
}

// Sheet is one picture that is being drawn on.
type Sheet struct {
	*ink.Drawing
	Lens
	// Area is the part that shows the level.
	Area ink.Rect
	// Unit is the width of a thin line, by which all signs and letters are sized.
	Unit float64
	// MarkRadius is that of an entity's mark.
	MarkRadius float64
	// IsPlan tells that it shows the level from above, and has marks already.
	IsPlan bool

	taken  []ink.Rect
	labels []func()
	seats  map[*scene.Body]ink.Point
	seated []ink.Point // of what stays put
}

// NewSheet returns an empty one, with signs to suit its size.
func NewSheet(width, height int, lens Lens) *Sheet {
	d := &ink.Drawing{Width: width, Height: height}
	unit := max(min(float64(width)/1100, float64(height)/660), 0.78)
	return &Sheet{Drawing: d, Lens: lens, Area: d.Bounds(), Unit: unit, MarkRadius: 8 * unit, seats: map[*scene.Body]ink.Point{}}
}

// Place returns where a point is in the picture, and whether it is.
func (s *Sheet) Place(p geom.Vec) (ink.Point, bool) {
	at, _, ok := s.Project(p, p)
	return at, ok
}

// Seat returns where a body's mark is, and whether that is in the picture. A mark that would cover
// an earlier one steps aside, unless its body walks about or is drawn itself.
func (s *Sheet) Seat(b *scene.Body, at *scene.Moment) (ink.Point, bool) {
	if seat, known := s.seats[b]; known {
		return seat, true
	}
	place, isIn := s.Place(at.Box(b).Centre())
	if !isIn {
		return place, false
	}
	seat, walks := place, b.Family == classes.Players || b.Family == classes.Monsters && at.IsTimed
	if !walks && (s.IsPlan || !b.IsShown) && len(s.seated) < mostTaken {
		const directions = 8
		apart := 1.9 * s.MarkRadius
		for try := range 2*directions + 1 {
			sin, cos := geom.SinCos(float64(try) * 3 * 360 / directions)
			p := place.Add(ink.Point{cos, sin}.Mul(float64((try+directions-1)/directions) * apart / 2))
			if !slices.ContainsFunc(s.seated, func(other ink.Point) bool { return other.Sub(p).LenSqr() < 0.98*apart*apart }) {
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
func (s *Sheet) Reserve(part ink.Rect) {
	if len(s.taken) < mostTaken {
		s.taken = append(s.taken, part)
	}
}

func (s *Sheet) reserve(mark ink.Point, radius float64) {
	s.Reserve(ink.Around(mark, ink.Point{radius, radius}))
}

// label is a line of text on a rounded plate.
type label struct {
	text  string
	font  ink.Font
	plate ink.Colour
}

func (l *label) reach() ink.Point {
	return ink.Point{l.font.Width(l.text)/2 + 0.4*l.font.Size, 0.68 * l.font.Size}
}

// put sets a label at the first of some places that has room, and reports whether one did. Labels are drawn last.
func (s *Sheet) put(l label, places []ink.Point) bool {
	reach := l.reach()
	for _, at := range places {
		box := ink.Around(at, reach)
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
func (s *Sheet) putBeside(l label, mark ink.Point, radius float64) bool {
	var places []ink.Point
	for _, gap := range [...]float64{2, 12} {
		away := l.reach().Add(ink.Point{1, 1}.Mul(radius + gap*s.Unit))
		for _, side := range [...]ink.Point{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0.8, 1}, {-0.8, 1}, {0.8, -1}, {-0.8, -1}} {
			places = append(places, mark.Add(ink.Point{side[0] * away[0], side[1] * away[1]}))
		}
	}
	return s.put(l, places)
}

// line draws a line through some points of the level, with an edge that keeps it clear on any ground.
func (s *Sheet) line(pen ink.Pen, points []geom.Vec) {
	var parts [][]ink.Point
	for i := 1; i < len(points); i++ {
		switch from, to, ok := s.Project(points[i-1], points[i]); {
		case !ok:
		case len(parts) > 0 && parts[len(parts)-1][len(parts[len(parts)-1])-1].Sub(from).Len() < 0.01:
			parts[len(parts)-1] = append(parts[len(parts)-1], to)
		default:
			parts = append(parts, []ink.Point{from, to})
		}
	}
	s.Stroke(s.casing(pen), parts...)
	s.Stroke(pen, parts...)
}

var white, black, dark = ink.RGB(0xffffff), ink.RGB(0), ink.RGB(0x23262b)

func (s *Sheet) casing(pen ink.Pen) ink.Pen {
	if !s.IsPlan {
		return ink.Pen{Colour: ink.Faded(black, 0.55), Width: pen.Width + 1.8*s.Unit}
	}
	return ink.Pen{Colour: ink.Faded(white, 0.7), Width: pen.Width + 1.8*s.Unit}
}
