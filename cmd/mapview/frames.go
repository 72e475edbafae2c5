package main

import (
	"image"
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

// This file chooses the frames and their size, and draws them.

// maxFrames is the longest animation.
const maxFrames = 20_000

func (s *renderJob) isAnimated() bool {
	return s.isSpan || !s.flags.Changed("time") && (s.numbered != nil || s.job.Format == cli.GIF.Name) && s.run != nil
}

// chooseTimes returns those of the frames, or nil for one picture of the level as the map has it.
func (s *renderJob) chooseTimes() (times []float64, err error) {
	first, last, place := s.time[0], s.time[1], s.doc.Map.Pos(0)
	if !s.isAnimated() {
		last = first
	}
	switch {
	case !s.isAnimated() && !s.flags.Changed("time") && !s.follow:
		return nil, nil
	case s.run == nil && math.IsInf(last, 1):
		return nil, diag.Errorf(place, "--time needs a number for its end, since the input has no run; mapsim --pass writes one")
	case s.run == nil && !s.follow:
		s.warnf("the input has no run, so only lights and textures change with --time; mapsim --pass writes one")
	case s.run == nil:
	case first > s.run.End && !math.IsInf(first, 1):
		s.warnf("the run ends at %s s, and nothing moves after that", decimal.String(s.run.End))
	}
	if math.IsInf(last, 1) {
		first = min(first, s.run.End)
		last = s.run.End
	}
	step := s.speed / s.fps
	count := math.Floor((last-first)/step+1e-6) + 1
	if count > maxFrames {
		return nil, diag.Errorf(place, "%.0f frames are more than the limit of %d; use --time FROM:TO, a lower --fps or a higher --speed", count, maxFrames)
	}
	for i := range int(count) {
		times = append(times, first+float64(i)*step)
	}
	return times, nil
}

func (s *renderJob) chooseSize() (width, height int) {
	switch {
	case s.camera.Width > 0:
		return s.camera.Width, s.camera.Height
	case s.isInLetters():
		// Letters could not show a legend, so it is a thumbnail.
		return 464, 261
	case s.isFloorPlan() && !s.isAnimated():
		return 1440, 1200
	case s.isFloorPlan():
		return 900, 720
	case s.job.Format == cli.GIF.Name, s.isForTerminal() && s.isAnimated():
		return 640, 360
	}
	return 960, 540
}

// moment returns that of a frame.
func (s *renderJob) moment(frame int) *scene.Frame {
	if s.run != nil && s.times != nil {
		return s.run.FrameAt(s.scene, s.times[frame])
	}
	at := s.scene.AtRest()
	if s.times != nil {
		at.Time = s.times[frame]
		at.IsTimed = true
	}
	return at
}

// drawing returns a frame of a plan.
func (s *renderJob) drawing(frame int) *canvas.Drawing {
	at := s.moment(frame)
	defer s.progress.Add(1 / float64(max(len(s.times), 1)))
	return s.floorPlan.Draw(at, s.rig.focus(at))
}

// picture returns a frame's pixels, which last until the next.
func (s *renderJob) picture(frame int) *image.RGBA {
	if s.pixels == nil {
		s.pixels = image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	}
	if s.floorPlan != nil {
		s.drawing(frame).Paint(s.pixels)
		return s.pixels
	}
	at := s.moment(frame)
	camera := s.rig.camera(at)
	s.viewer.Draw(s.pixels, camera, at, func(share float64) { s.progress.Add(share / float64(max(len(s.times), 1))) })
	if !s.overlay.IsEmpty() {
		sheet := overlay.NewSheet(s.width, s.height, render.NewProjector(s.scene, camera, at))
		s.overlay.Draw(sheet, at, nil)
		sheet.Paint(s.pixels)
	}
	return s.pixels
}
