// Package chart draws a level from above, as a plan or at a slant, with no perspective.
//
// A scene whose outside has been taken off goes in, and a drawing comes out, for
// pixels or for SVG. Hidden parts are cut from the polygons themselves: once for
// all that stands still, and at each moment for the rest.
package chart

import (
	"math"
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/icon"
	"mappipe/internal/ink"
	"mappipe/internal/overlay"
	"mappipe/internal/scene"
)

// Options says how a chart looks.
type Options struct {
	Width, Height int
	// Yaw is the direction that is up in the picture, and Pitch is 90 for a plan.
	Yaw, Pitch float64
	// Storey is the least and the greatest height of what is drawn.
	Storey [2]float64
	Title  string
	// NoMarks leaves out the entities' marks.
	NoMarks bool
}

// Chart is a level ready to be drawn at any moment.
type Chart struct {
	Options
	scene   *scene.Scene
	overlay *overlay.Overlay

	right, up, toward geom.Vec
	storey            []geom.Plane
	heights           [2]float64      // of the ends of the ramp
	stuffs            map[*stuff]bool // that it has
	ground            *relief
	movers            []*scene.Body
	extent            geom.Box // in the view's coordinates
}

// New returns the chart of a scene, with an overlay.
func New(s *scene.Scene, o *overlay.Overlay, options Options) *Chart {
	c := &Chart{Options: options, scene: s, overlay: o, extent: geom.EmptyBox(), stuffs: map[*stuff]bool{}}
	c.toward, c.right, c.up = geom.Axes(options.Yaw, options.Pitch)
	c.toward = c.toward.Mul(-1)
	c.storey = []geom.Plane{{Normal: geom.Vec{2: -1}, Dist: sliver - options.Storey[0]}, {Normal: geom.Vec{2: 1}, Dist: options.Storey[1] + sliver}}
	c.heights = c.findHeights()
	var fixed []*scene.Body
	rest := s.AtRest()
	for _, b := range s.Bodies {
		if isFixed(b) {
			fixed = append(fixed, b)
		} else if len(b.Faces) > 0 {
			c.movers = append(c.movers, b)
		}
		if c.isMarked(b, rest) {
			c.include(b.Bounds.Centre())
		}
	}
	c.ground = c.newRelief(fixed, rest, nil)
	for _, r := range []*relief{c.ground, c.newRelief(c.movers, rest, c.ground)} {
		for _, a := range r.areas {
			c.extent = c.extent.Union(geom.BoxAround(slices.Concat(a.rings...)...))
		}
	}
	for p := range o.Extent {
		c.include(p)
	}
	return c
}

func (c *Chart) include(p geom.Vec) {
	const room = 24
	if c.holds(geom.BoxAround(p)) {
		c.extent = c.extent.Union(geom.BoxAround(c.toView(p)).Grown(geom.Vec{room, room}))
	}
}

// IsEmpty reports whether nothing is in the storey.
func (c *Chart) IsEmpty() bool { return c.extent.IsEmpty() }

func (c *Chart) toView(p geom.Vec) geom.Vec {
	return geom.Vec{p.Dot(c.right), p.Dot(c.up), p.Dot(c.toward)}
}

// holds reports whether some of a box is in the storey.
func (c *Chart) holds(box geom.Box) bool {
	return box.Max[2] >= c.Storey[0] && box.Min[2] <= c.Storey[1]
}

// isMarked reports whether a body gets its family's mark.
func (c *Chart) isMarked(b *scene.Body, at *scene.Moment) bool {
	switch {
	case b.Family == classes.NoFamily, b.Bounds.IsEmpty(), !c.holds(at.Box(b)):
		return false
	case c.overlay.IsWired(b):
		return !at.Poses[b.Index].IsGone || !b.Family.IsSeenInGame()
	}
	return !c.NoMarks && !at.Poses[b.Index].IsGone && (b.Family < classes.Flames || c.scene.ShowsTools())
}

// frame is where the view's coordinates are in one picture.
type frame struct {
	*Chart
	area   ink.Rect
	centre geom.Vec
	scale  float64 // pixels to a unit
}

func (f *frame) pixel(p geom.Vec) ink.Point {
	return f.area.Centre().Add(ink.Point{p[0] - f.centre[0], f.centre[1] - p[1]}.Mul(f.scale))
}

// Project leaves out a line that has no end in the storey.
func (f *frame) Project(a, b geom.Vec) (from, to ink.Point, ok bool) {
	if !f.holds(geom.BoxAround(a)) && !f.holds(geom.BoxAround(b)) {
		return from, to, false
	}
	return f.area.Cut(f.pixel(f.toView(a)), f.pixel(f.toView(b)))
}

func (f *frame) Sees(box geom.Box) bool { return f.holds(box) }

// Draw returns the chart at a moment. It shows all of the level if the focus is empty, and else that with its surroundings.
func (c *Chart) Draw(at *scene.Moment, focus geom.Box) *ink.Drawing {
	const largest = 4 // pixels to a unit, for each of the sheet's units
	f := &frame{Chart: c}
	s := overlay.NewSheet(c.Width, c.Height, f)
	s.Unit = max(0.86*s.Unit, 0.78)
	key := c.newLegend(s)
	s.IsPlan, s.Area.Max[0] = true, s.Area.Max[0]-key.width
	shown := c.extent
	if !focus.IsEmpty() {
		shown = geom.EmptyBox()
		for _, corner := range scene.Corners(focus) {
			shown = shown.Union(geom.BoxAround(c.toView(corner)))
		}
	} else if shown.IsEmpty() {
		shown = geom.Box{Max: geom.Vec{1024, 1024}}
	}
	room := s.Area.Size().Mul(0.95).Sub(ink.Point{0, key.foot})
	f.area, f.scale = s.Area, min(room[0]/shown.Size()[0], room[1]/shown.Size()[1], largest*s.Unit)
	f.centre = shown.Centre().Sub(geom.Vec{1: key.foot / 2 / f.scale})
	s.MarkRadius = min(max(20*f.scale, min(6*s.Unit, float64(min(c.Width, c.Height))/90)), 10.5*s.Unit)

	s.Fill(paper, s.Bounds().Ring(0))
	s.Group("level", "", func() { f.drawRelief(s, c.ground) })
	movers := slices.DeleteFunc(slices.Clone(c.movers), func(b *scene.Body) bool { return at.Poses[b.Index].IsGone })
	s.Group("movers", "", func() { f.drawRelief(s, c.newRelief(movers, at, c.ground)) })
	f.drawTriggers(s, at)
	c.overlay.Draw(s, at, func() { key.counts = f.drawMarks(s, at) })
	key.draw(f, at)
	return s.Drawing
}

func (f *frame) drawRelief(s *overlay.Sheet, r *relief) {
	pixels := func(points []geom.Vec) []ink.Point {
		path := make([]ink.Point, len(points))
		for i, p := range points {
			path[i] = f.pixel(p)
		}
		return path
	}
	var rings [][]ink.Point
	for i, a := range r.areas {
		for _, ring := range a.rings {
			rings = append(rings, pixels(ring))
		}
		switch {
		case i+1 < len(r.areas) && r.areas[i+1].colour == a.colour:
			continue
		case a.colour.A < 255:
			s.Fill(a.colour, rings...)
		default:
			s.Tile(a.colour, rings...)
		}
		rings = nil
	}
	// Lines grow with the scale, but far more slowly.
	width := min(max(1.9*math.Sqrt(f.scale/s.Unit), 0.6), 1.9) * s.Unit
	pens := [weights]ink.Pen{
		ledge: {Colour: ink.Faded(inkColour, 0.5), Width: 0.55 * width}, wallFoot: {Colour: inkColour, Width: width}, toolEdge: f.triggerPen(s),
	}
	if f.Pitch < 90 {
		pens[wallFoot] = ink.Pen{Colour: ink.Faded(inkColour, 0.75), Width: 0.65 * width}
	}
	for weight, lines := range r.lines {
		paths := make([][]ink.Point, len(lines))
		for i, l := range lines {
			paths[i] = pixels(l[:])
		}
		s.Stroke(pens[weight], paths...)
	}
}

func (f *frame) triggerPen(s *overlay.Sheet) ink.Pen {
	return ink.Pen{Colour: ink.RGB(0xa8500c), Width: 0.9 * s.Unit, Dash: 3 * s.Unit}
}

// drawTriggers outlines those that links begin or end at, unless they are drawn anyway.
func (f *frame) drawTriggers(s *overlay.Sheet, at *scene.Moment) {
	for _, b := range f.scene.Bodies {
		if box := at.Box(b); f.overlay.IsWired(b) && b.HasParts() && len(b.Faces) == 0 && f.holds(box) && !at.Poses[b.Index].IsGone {
			var ring []ink.Point
			for _, i := range [...]int{0, 1, 3, 2} {
				ring = append(ring, f.pixel(f.toView(scene.Corners(box)[i])))
			}
			s.Fill(ink.Faded(f.triggerPen(s).Colour, 0.12), ring)
			s.Stroke(f.triggerPen(s), ink.Closed(ring))
		}
	}
}

// drawMarks draws the entities' marks, the most telling on top, and counts them.
func (f *frame) drawMarks(s *overlay.Sheet, at *scene.Moment) (counts [classes.FamilyCount]int) {
	const most = 20_000
	bodies := slices.DeleteFunc(slices.Clone(f.scene.Bodies), func(b *scene.Body) bool { return !f.isMarked(b, at) })
	slices.SortStableFunc(bodies, func(a, b *scene.Body) int { return int(b.Family) - int(a.Family) })
	for i, b := range bodies {
		counts[b.Family]++
		p, radius := f.pixel(f.toView(at.Box(b).Centre())), s.MarkRadius
		if !s.Area.Contains(p) || len(bodies)-i > most {
			continue
		}
		if b.Family <= classes.Exits {
			radius *= 1.25
		} else if b.Family >= classes.Flames {
			radius *= 0.8
		}
		s.Reserve(p, radius)
		s.Group("entity", overlay.Describe(b), func() {
			if b.Family <= classes.Starts || b.Family == classes.Monsters {
				f.drawNose(s, b, p, radius, at.Poses[b.Index].Yaw)
			}
			icon.Mark(s.Drawing, b.Family, p, radius)
		})
	}
	return counts
}

// drawNose shows which way a mark faces.
func (f *frame) drawNose(s *overlay.Sheet, b *scene.Body, at ink.Point, radius, yaw float64) {
	forward, _, _ := geom.Axes(yaw, 0)
	way := ink.Point{forward.Dot(f.right), -forward.Dot(f.up)}
	if !(way.Len() > 0) {
		return
	}
	way = way.Normalize().Mul(radius)
	side := ink.Point{way[1], -way[0]}.Mul(0.75)
	s.Fill(icon.Colour(b.Family), []ink.Point{at.Add(way.Mul(1.75)), at.Add(way.Mul(0.7)).Add(side), at.Add(way.Mul(0.7)).Sub(side)})
}
