package floorplan

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/icon"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/scene"
)

// This file draws one picture of a chart.

// viewport is where the view's coordinates are in one picture.
type viewport struct {
	*Plan
	area   canvas.Rect
	centre geom.Vec
	scale  float64 // pixels to a unit
}

func (f *viewport) pixel(p geom.Vec) canvas.Point {
	return f.area.Centre().Add(canvas.Point{p[0] - f.centre[0], f.centre[1] - p[1]}.Mul(f.scale))
}

// Project leaves out a line that has no end in the storey.
func (f *viewport) Project(a, b geom.Vec) (from, to canvas.Point, ok bool) {
	if !f.inStorey(geom.BoxAround(a)) && !f.inStorey(geom.BoxAround(b)) {
		return from, to, false
	}
	return f.area.ClipLine(f.pixel(f.toView(a)), f.pixel(f.toView(b)))
}

func (f *viewport) Sees(box geom.Box) bool { return f.inStorey(box) }

// Draw returns the chart at a moment. It shows all of the level if the focus is empty, and else that with its surroundings.
func (c *Plan) Draw(at *scene.Frame, focus geom.Box) *canvas.Drawing {
	const largest = 4 // pixels to a unit, for each of the sheet's units
	f := &viewport{Plan: c}
	s := overlay.NewSheet(c.Width, c.Height, f)
	s.Unit = max(math.Sqrt(float64(c.Width)*float64(c.Height))/1050, 0.85)
	key := c.newLegend(s, at)
	s.IsPlan = true
	s.Area.Max[0] = s.Area.Max[0] - key.width
	shown := c.extent
	if !focus.IsEmpty() {
		shown = geom.EmptyBox()
		for _, corner := range scene.Corners(focus) {
			shown = shown.Union(geom.BoxAround(c.toView(corner)))
		}
	} else if shown.IsEmpty() {
		shown = geom.Box{Max: geom.Vec{1024, 1024}}
	}
	room := s.Area.Size().Mul(0.95).Sub(canvas.Point{0, key.footHeight})
	f.area, f.scale = s.Area, min(room[0]/shown.Size()[0], room[1]/shown.Size()[1], largest*s.Unit)
	f.centre = shown.Centre().Sub(geom.Vec{1: key.footHeight / 2 / f.scale})
	s.MarkerRadius = min(max(20*f.scale, min(6*s.Unit, float64(min(c.Width, c.Height))/90)), 10.5*s.Unit)

	s.Fill(backgroundColour, s.Bounds().Ring(0))
	s.Group("level", "", func() {
		if c.Pitch == 90 {
			const thickness = 16 // of a usual wall
			s.Stroke(canvas.Pen{Colour: solidColour, Width: min(2*thickness*f.scale, 14*s.Unit)}, f.paths(c.static.lines[wallLine])...)
		}
		f.drawLayer(s, c.static)
	})
	movers := slices.DeleteFunc(slices.Clone(c.movers), func(b *scene.Body) bool { return at.Poses[b.Index].IsGone })
	s.Group("movers", "", func() { f.drawLayer(s, c.newLayer(movers, c.moverEdges, at, c.static)) })
	f.drawTriggers(s, at)
	c.overlay.Draw(s, at, func() { f.drawMarkers(s, at, key) })
	key.draw(f, at)
	return s.Drawing
}

func (f *viewport) pixels(points []geom.Vec) []canvas.Point {
	path := make([]canvas.Point, len(points))
	for i, p := range points {
		path[i] = f.pixel(p)
	}
	return path
}

func (f *viewport) paths(lines []segment) [][]canvas.Point {
	paths := make([][]canvas.Point, len(lines))
	for i := range lines {
		paths[i] = f.pixels(lines[i][:])
	}
	return paths
}

func (f *viewport) drawLayer(s *overlay.Sheet, r *layer) {
	var rings [][]canvas.Point
	for i, a := range r.areas {
		for _, ring := range a.rings {
			rings = append(rings, f.pixels(ring))
		}
		switch {
		case i+1 < len(r.areas) && r.areas[i+1].colour == a.colour:
			continue
		case a.colour.A < 255:
			s.Fill(a.colour, rings...)
		default:
			s.FillSeamless(a.colour, rings...)
		}
		rings = nil
	}
	// Lines grow with the scale, but far more slowly.
	width := min(max(1.9*math.Sqrt(f.scale/s.Unit), 0.6), 1.9) * s.Unit
	pens := [lineKindCount]canvas.Pen{
		ledgeLine: {Colour: canvas.Faded(lineColour, 0.5), Width: 0.55 * width}, wallLine: {Colour: lineColour, Width: width}, toolLine: f.triggerPen(s),
	}
	if f.Pitch < 90 {
		pens[wallLine] = canvas.Pen{Colour: canvas.Faded(lineColour, 0.75), Width: 0.65 * width}
	}
	for weight, lines := range r.lines {
		s.Stroke(pens[weight], f.paths(lines)...)
	}
}

func (f *viewport) triggerPen(s *overlay.Sheet) canvas.Pen {
	return canvas.Pen{Colour: canvas.RGB(0xa8500c), Width: 0.9 * s.Unit, Dash: 3 * s.Unit}
}

// drawTriggers outlines those that links begin or end at, unless they are drawn anyway.
func (f *viewport) drawTriggers(s *overlay.Sheet, at *scene.Frame) {
	for _, b := range f.scene.Bodies {
		box := at.Box(b)
		if f.overlay.IsWired(b) && b.HasGeometry() && len(b.Faces) == 0 && f.inStorey(box) && !at.Poses[b.Index].IsGone {
			var ring []canvas.Point
			for _, i := range [...]int{0, 1, 3, 2} {
				ring = append(ring, f.pixel(f.toView(scene.Corners(box)[i])))
			}
			s.Fill(canvas.Faded(f.triggerPen(s).Colour, 0.12), ring)
			s.Stroke(f.triggerPen(s), canvas.Closed(ring))
		}
	}
}

// drawMarkers draws the entities' marks, the most telling on top.
func (f *viewport) drawMarkers(s *overlay.Sheet, at *scene.Frame, key *legend) {
	const most = 20_000
	bodies := slices.DeleteFunc(slices.Clone(f.scene.Bodies), func(b *scene.Body) bool { return !f.hasMarker(b, at) })
	slices.SortStableFunc(bodies, func(a, b *scene.Body) int { return int(a.Family) - int(b.Family) })
	bodies = slices.DeleteFunc(bodies[:min(len(bodies), most)], func(b *scene.Body) bool {
		_, isIn := s.MarkerPosition(b, at)
		return !isIn
	})
	for _, b := range slices.Backward(bodies) {
		p, _ := s.MarkerPosition(b, at)
		radius := s.MarkerRadius
		if b.Family <= classes.Exits {
			radius *= 1.2
		} else if b.Family >= classes.Flames {
			radius *= 0.85
		}
		s.Group("entity", overlay.Describe(b), func() {
			if b.Family <= classes.Starts || b.Family == classes.Monsters {
				f.drawHeading(s, b, p, radius, at.Poses[b.Index].Yaw)
			}
			top := at.Box(b)
			if b.HasGeometry() || !f.static.occluders.hides(f.toView(top.Centre().Vec2().Vec3(top.Max[2]))) {
				icon.DrawMarker(s.Drawing, b.Family, p, radius)
			} else {
				icon.DrawHollowMarker(s.Drawing, b.Family, p, radius)
				key.hollowFamily = b.Family
			}
		})
	}
}

// drawHeading shows which way a mark faces.
func (f *viewport) drawHeading(s *overlay.Sheet, b *scene.Body, at canvas.Point, radius, yaw float64) {
	forward, _, _ := geom.Axes(yaw, 0)
	way := canvas.Point{forward.Dot(f.right), -forward.Dot(f.up)}
	if !(way.Len() > 0) {
		return
	}
	way = way.Normalize().Mul(radius)
	side := canvas.Point{way[1], -way[0]}.Mul(0.75)
	s.Fill(icon.Colour(b.Family), []canvas.Point{at.Add(way.Mul(1.75)), at.Add(way.Mul(0.7)).Add(side), at.Add(way.Mul(0.7)).Sub(side)})
}
