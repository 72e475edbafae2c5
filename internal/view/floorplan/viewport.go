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

// This file draws one picture of a plan.

// viewport maps view coordinates to the pixels of one picture. It is the [overlay.Projector] of a plan.
type viewport struct {
	*Plan
	area   canvas.Rect
	centre geom.Vec
	scale  float64 // pixels per map unit
}

func (v *viewport) pixel(p geom.Vec) canvas.Point {
	return v.area.Centre().Add(canvas.Point{p[0] - v.centre[0], v.centre[1] - p[1]}.Mul(v.scale))
}

// Project returns the part of a line that is in the picture. It leaves out a line that has no end in the storey.
func (v *viewport) Project(a, b geom.Vec) (from, to canvas.Point, ok bool) {
	if !v.inStorey(geom.BoxAround(a)) && !v.inStorey(geom.BoxAround(b)) {
		return from, to, false
	}
	return v.area.ClipLine(v.pixel(v.toView(a)), v.pixel(v.toView(b)))
}

// Flatten returns the positions of some points, whether they are in the storey or not.
func (v *viewport) Flatten(corners geom.Winding) []canvas.Point {
	points := make([]canvas.Point, len(corners))
	for i, corner := range corners {
		points[i] = v.pixel(v.toView(corner))
	}
	return points
}

func (v *viewport) Sees(box geom.Box) bool { return v.inStorey(box) }

func (v *viewport) Hides(p geom.Vec) bool { return v.static.occluders.hides(v.toView(p)) }

// Draw returns the drawing of the plan in a frame. It shows all of the level if focus is empty, and else the focus
// with its surroundings.
func (p *Plan) Draw(frame *scene.Frame, focus geom.Box) *canvas.Drawing {
	const maxScale = 4 // pixels per map unit, where the sheet's Unit is 1
	v := &viewport{Plan: p}
	s := overlay.NewSheet(p.Width, p.Height, v)
	s.Unit = max(math.Sqrt(float64(p.Width)*float64(p.Height))/1050, 0.85)
	legend := p.newLegend(s, frame)
	s.IsPlan = true
	s.Area.Max[0] -= legend.width
	shown := p.extent
	if !focus.IsEmpty() {
		shown = geom.EmptyBox()
		for _, corner := range scene.Corners(focus) {
			shown = shown.Union(geom.BoxAround(p.toView(corner)))
		}
	} else if shown.IsEmpty() {
		shown = geom.Box{Max: geom.Vec{1024, 1024}}
	}
	// The list in the corner must not cover a change.
	headHeight := p.overlay.ChangeListHeight(s)
	room := s.Area.Size().Mul(0.95).Sub(canvas.Point{0, headHeight + legend.footHeight})
	v.area = s.Area
	v.scale = min(room[0]/shown.Size()[0], room[1]/shown.Size()[1], maxScale*s.Unit)
	v.centre = shown.Centre().Sub(geom.Vec{1: (legend.footHeight - headHeight) / 2 / v.scale})
	s.Scale = v.scale
	s.MarkerRadius = min(max(20*v.scale, min(6*s.Unit, float64(min(p.Width, p.Height))/90)), 10.5*s.Unit)

	s.Fill(backgroundColour, s.Bounds().Ring(0))
	s.Recoloured(p.levelColour, func() { v.drawLevel(s, frame) })
	p.overlay.Draw(s, frame, func() {
		s.Recoloured(p.levelColour, func() { v.drawMarkers(s, frame, legend) })
	})
	legend.draw(v, frame)
	return s.Drawing
}

// drawLevel draws the static bodies, the movers and the triggers.
func (v *viewport) drawLevel(s *overlay.Sheet, frame *scene.Frame) {
	p := v.Plan
	s.Group("level", "", func() {
		if p.Pitch == 90 {
			const thickness = 16 // of a usual wall
			pen := canvas.Pen{Colour: solidColour, Width: min(2*thickness*v.scale, 14*s.Unit)}
			s.Stroke(pen, v.paths(p.static.lines[wallLine])...)
		}
		v.drawLayer(s, p.static)
	})
	movers := slices.DeleteFunc(slices.Clone(p.movers), func(b *scene.Body) bool { return frame.Poses[b.Index].IsGone })
	s.Group("movers", "", func() { v.drawLayer(s, p.newLayer(movers, p.moverEdges, frame, p.static)) })
	v.drawTriggers(s, frame)
}

func (v *viewport) pixels(points []geom.Vec) []canvas.Point {
	path := make([]canvas.Point, len(points))
	for i, p := range points {
		path[i] = v.pixel(p)
	}
	return path
}

func (v *viewport) paths(lines []segment) [][]canvas.Point {
	paths := make([][]canvas.Point, len(lines))
	for i := range lines {
		paths[i] = v.pixels(lines[i][:])
	}
	return paths
}

func (v *viewport) drawLayer(s *overlay.Sheet, l *layer) {
	var rings [][]canvas.Point
	for i, a := range l.areas {
		for _, ring := range a.rings {
			rings = append(rings, v.pixels(ring))
		}
		switch {
		case i+1 < len(l.areas) && l.areas[i+1].colour == a.colour:
			continue
		case a.colour.A < 255:
			s.Fill(a.colour, rings...)
		default:
			s.FillSeamless(a.colour, rings...)
		}
		rings = nil
	}
	// Lines grow with the scale, but far more slowly.
	width := min(max(1.9*math.Sqrt(v.scale/s.Unit), 0.6), 1.9) * s.Unit
	pens := [lineKindCount]canvas.Pen{
		ledgeLine: {Colour: canvas.Faded(lineColour, 0.5), Width: 0.55 * width},
		wallLine:  {Colour: lineColour, Width: width},
		toolLine:  v.triggerPen(s),
	}
	if v.Pitch < 90 {
		pens[wallLine] = canvas.Pen{Colour: canvas.Faded(lineColour, 0.75), Width: 0.65 * width}
	}
	for lineKind, lines := range l.lines {
		s.Stroke(pens[lineKind], v.paths(lines)...)
	}
}

func (v *viewport) triggerPen(s *overlay.Sheet) canvas.Pen {
	return canvas.Pen{Colour: canvas.RGB(0xa8500c), Width: 0.9 * s.Unit, Dash: 3 * s.Unit}
}

// drawTriggers outlines the triggers at which links begin or end, unless their faces are drawn anyway.
func (v *viewport) drawTriggers(s *overlay.Sheet, frame *scene.Frame) {
	for _, b := range v.scene.Bodies {
		box := frame.Box(b)
		isTrigger := b.HasGeometry() && len(b.Faces) == 0
		if v.overlay.IsWired(b) && isTrigger && v.inStorey(box) && !frame.Poses[b.Index].IsGone {
			var ring []canvas.Point
			for _, i := range [...]int{0, 1, 3, 2} {
				ring = append(ring, v.pixel(v.toView(scene.Corners(box)[i])))
			}
			s.Fill(canvas.Faded(v.triggerPen(s).Colour, 0.12), ring)
			s.Stroke(v.triggerPen(s), canvas.Closed(ring))
		}
	}
}

// drawMarkers draws the entities' markers, with the most important on top.
func (v *viewport) drawMarkers(s *overlay.Sheet, frame *scene.Frame, legend *legend) {
	const maxMarkers = 20_000
	bodies := slices.DeleteFunc(slices.Clone(v.scene.Bodies), func(b *scene.Body) bool {
		return !v.hasMarker(b, frame)
	})
	slices.SortStableFunc(bodies, func(a, b *scene.Body) int { return int(a.Family) - int(b.Family) })
	bodies = slices.DeleteFunc(bodies[:min(len(bodies), maxMarkers)], func(b *scene.Body) bool {
		_, isIn := s.MarkerPosition(b, frame)
		return !isIn
	})
	for _, b := range slices.Backward(bodies) {
		p, _ := s.MarkerPosition(b, frame)
		radius := s.MarkerRadius
		if b.Family <= classes.Exits {
			radius *= 1.2
		} else if b.Family >= classes.Flames {
			radius *= 0.85
		}
		s.Group("entity", overlay.Describe(b), func() {
			if b.Family <= classes.Starts || b.Family == classes.Monsters {
				v.drawHeading(s, b, p, radius, frame.Poses[b.Index].Yaw)
			}
			top := frame.Box(b)
			if b.HasGeometry() || !v.static.occluders.hides(v.toView(top.Centre().Vec2().Vec3(top.Max[2]))) {
				icon.DrawMarker(s.Drawing, b.Family, p, radius)
			} else {
				icon.DrawHollowMarker(s.Drawing, b.Family, p, radius)
				legend.hollowFamily = b.Family
			}
		})
	}
}

// drawHeading draws a pointer on a marker, which shows the way that the body faces.
func (v *viewport) drawHeading(s *overlay.Sheet, b *scene.Body, at canvas.Point, radius, yaw float64) {
	forward, _, _ := geom.Axes(yaw, 0)
	direction := canvas.Point{forward.Dot(v.right), -forward.Dot(v.up)}
	if !(direction.Len() > 0) {
		return
	}
	direction = direction.Normalize().Mul(radius)
	side := canvas.Point{direction[1], -direction[0]}.Mul(0.75)
	tip := at.Add(direction.Mul(1.75))
	base := at.Add(direction.Mul(0.7))
	s.Fill(icon.Colour(b.Family), []canvas.Point{tip, base.Add(side), base.Sub(side)})
}
