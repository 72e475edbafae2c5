package shot

import (
	"image"
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

// MaxFrames is the most frames in an animation.
const MaxFrames = 20_000

func (s *Shot) isAnimated() bool {
	if s.options.Time != nil {
		return s.options.Time.IsRange
	}
	return s.run != nil && (s.options.Medium.IsNumbered || s.options.Medium.IsGIF)
}

// chooseTimes returns the times of the frames, or nil for one picture of the level as the map has it.
func (s *Shot) chooseTimes() (times []float64, err error) {
	first, last := 0.0, math.Inf(1)
	if s.options.Time != nil {
		first = s.options.Time.From
		last = s.options.Time.To
	}
	if !s.isAnimated() {
		last = first
	}
	follows := s.options.Camera.Follow
	switch {
	case !s.isAnimated() && s.options.Time == nil && !follows:
		return nil, nil
	case s.run == nil && math.IsInf(last, 1):
		return nil, s.errorf("--time needs a number for its end, since the input has no run; mapsim --pass writes one")
	case s.run == nil && !follows:
		s.warnf("the input has no run, so only lights and textures change with --time; mapsim --pass writes one")
	case s.run == nil:
	case first > s.run.End && !math.IsInf(first, 1):
		s.warnf("the run ends at %s s, and nothing moves after that", decimal.String(s.run.End))
	}
	if math.IsInf(last, 1) {
		first = min(first, s.run.End)
		last = s.run.End
	}
	step := s.options.Speed / s.options.FPS
	count := math.Floor((last-first)/step+1e-6) + 1
	if count > MaxFrames {
		return nil, s.errorf(
			"%.0f frames are more than the limit of %d; use --time FROM:TO, a lower --fps or a higher --speed",
			count, MaxFrames)
	}
	for i := range int(count) {
		times = append(times, first+float64(i)*step)
	}
	return times, nil
}

func (s *Shot) chooseSize() (width, height int) {
	switch medium := s.options.Medium; {
	case s.options.Width > 0:
		return s.options.Width, s.options.Height
	case medium.IsText:
		// Characters are too coarse to show a legend, so the picture is a thumbnail.
		return 464, 261
	case s.options.IsFloorPlan() && !s.isAnimated():
		return 1440, 1200
	case s.options.IsFloorPlan():
		return 900, 720
	case medium.IsGIF, medium.IsTerminal && s.isAnimated():
		return 640, 360
	}
	return 960, 540
}

// FrameCount returns the number of frames, which is at least 1.
func (s *Shot) FrameCount() int { return max(len(s.times), 1) }

// frame returns the state of the scene in the frame with an index.
func (s *Shot) frame(index int) *scene.Frame {
	if s.run != nil && s.times != nil {
		return s.run.FrameAt(s.scene, s.times[index])
	}
	frame := s.scene.AtRest()
	if s.times != nil {
		frame.Time = s.times[index]
		frame.IsTimed = true
	}
	return frame
}

// Drawing returns a frame as vector shapes. The mode must be a floor plan.
func (s *Shot) Drawing(index int) *canvas.Drawing {
	frame := s.frame(index)
	defer s.options.Progress(1 / float64(s.FrameCount()))
	return s.floorPlan.Draw(frame, s.rig.focus(frame))
}

// Picture returns a frame's pixels, which the next call overwrites.
func (s *Shot) Picture(index int) *image.RGBA {
	if s.pixels == nil {
		s.pixels = image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	}
	if s.floorPlan != nil {
		s.Drawing(index).Paint(s.pixels)
		return s.pixels
	}
	frame := s.frame(index)
	camera := s.rig.camera(frame)
	s.renderer.Draw(s.pixels, camera, frame, func(share float64) { s.options.Progress(share / float64(s.FrameCount())) })
	if !s.overlay.Changes.IsEmpty() {
		overlay.Desaturate(s.pixels)
	}
	if !s.overlay.IsEmpty() {
		sheet := overlay.NewSheet(s.width, s.height, render.NewProjector(s.scene, camera, frame))
		s.overlay.Draw(sheet, frame, nil)
		sheet.Paint(s.pixels)
	}
	return s.pixels
}
