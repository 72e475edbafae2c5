package overlay

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

var routePen = canvas.Pen{Colour: canvas.RGB(0xe8347a), Width: 2.2}

// drawRoute draws the player's route up to the frame's time, or the whole route if the frame is not timed.
func (o *Overlay) drawRoute(s *Sheet, frame *scene.Frame) {
	if o.Run == nil {
		return
	}
	until := o.Run.End
	if frame.IsTimed {
		until = frame.Time
	}
	pen := canvas.Pen{Colour: routePen.Colour, Width: routePen.Width * s.Unit}
	for _, leg := range o.Run.Route(until) {
		s.Group("route", "", func() { s.drawPolyline(pen, leg) })
	}
}

// drawMessage draws a message on the screen, as the game's centerprint does.
func (s *Sheet) drawMessage(text string) {
	const maxLines, maxLength = 12, 1000
	font := canvas.Font{Size: 22 * s.Unit, Colour: canvas.RGB(0xffeec8), Bold: true, Centred: true}
	lines := font.Wrap(PlainText(diag.Shorten(text, maxLength)), 0.85*s.Area.Size()[0])
	widest := 0.0
	for _, line := range lines {
		widest = max(widest, font.Width(line))
	}
	if widest == 0 {
		return
	}
	lines = lines[:min(len(lines), maxLines)]
	step := 1.3 * font.Size
	halfSize := canvas.Point{widest/2 + 0.7*font.Size, float64(len(lines))*step/2 + 0.25*font.Size}
	centre := canvas.Point{s.Area.Centre()[0], s.Area.Max[1] - 0.07*s.Area.Size()[1] - halfSize[1]}
	s.Group("message", "", func() {
		s.Fill(canvas.Faded(canvas.RGB(0x101014), 0.72), canvas.RectAround(centre, halfSize).Ring(0.4*font.Size))
		for i, line := range lines {
			s.Text(centre.Add(canvas.Point{0, (float64(i) - float64(len(lines)-1)/2) * step}), font, line)
		}
	})
}
