package main

import (
	"errors"
	"image"
	"io"
	"math"
	"os"
	"time"

	"mappipe/internal/cli"
	"mappipe/internal/decimal"
	"mappipe/internal/diag"
	"mappipe/internal/picture"
)

// This file chooses the frames and their size, and writes them.

// mostFrames is the longest animation.
const mostFrames = 20_000

func (s *shoot) isAnimated() bool {
	return s.isSpan || !s.flags.Changed("time") && (s.numbered != nil || s.job.Format == cli.GIF.Name) && s.events != nil
}

// chooseTimes returns those of the frames, or nil for one picture of the level as the map has it.
func (s *shoot) chooseTimes() (times []float64, err error) {
	first, last, place := s.time[0], s.time[1], s.doc.Map.Pos(0)
	if !s.isAnimated() {
		last = first
	}
	switch {
	case !s.isAnimated() && !s.flags.Changed("time") && !s.follow:
		return nil, nil
	case s.events == nil && math.IsInf(last, 1):
		return nil, diag.Errorf(place, "--time needs a number for its end, since the input has no run; mapsim --pass writes one")
	case s.events == nil && !s.follow:
		s.warnf("the input has no run, so only lights and textures change with --time; mapsim --pass writes one")
	case s.events == nil:
	case first > s.events.End && !math.IsInf(first, 1):
		s.warnf("the run ends at %s s, and nothing moves after that", decimal.String(s.events.End))
	}
	if math.IsInf(last, 1) {
		first, last = min(first, s.events.End), s.events.End
	}
	step := s.speed / s.rate
	count := math.Floor((last-first)/step+1e-6) + 1
	if count > mostFrames {
		return nil, diag.Errorf(place, "%.0f frames are more than the limit of %d; use --time FROM:TO, a lower --fps or a higher --speed", count, mostFrames)
	}
	for i := range int(count) {
		times = append(times, first+float64(i)*step)
	}
	return times, nil
}

func (s *shoot) isForTerminal() bool {
	return s.job.Format == cli.Terminal.Name || s.job.Format == cli.Blocks.Name
}

func (s *shoot) isInLetters() bool { return s.isForTerminal() && !s.terminal().Protocol.HasPixels() }

func (s *shoot) terminal() *picture.Terminal {
	t := &picture.Terminal{Out: s.job.Out, Protocol: picture.ProtocolFor(os.Getenv)}
	if s.job.Format == cli.Blocks.Name && t.Protocol != picture.Blocks256 {
		t.Protocol = picture.Blocks
	}
	// The prompt needs room too.
	t.Columns, t.Rows = s.job.TerminalSize()
	t.Rows = max(t.Rows-2, 1)
	return t
}

func (s *shoot) chooseSize() (width, height int) {
	switch {
	case s.camera.Width > 0:
		return s.camera.Width, s.camera.Height
	case s.isInLetters():
		// Letters could not show a legend, so it is a thumbnail.
		return 464, 261
	case s.isChart() && !s.isAnimated():
		return 1440, 1200
	case s.isChart():
		return 900, 720
	case s.job.Format == cli.GIF.Name, s.isForTerminal() && s.isAnimated():
		return 640, 360
	}
	return 960, 540
}

var encoders = map[string]func(io.Writer, *image.RGBA) error{
	cli.PNG.Name: picture.WritePNG, cli.JPEG.Name: picture.WriteJPEG, cli.PPM.Name: picture.WritePPM,
}

func (s *shoot) write() (err error) {
	frames, one := max(len(s.times), 1), s.writeFrame
	switch {
	case s.job.Format == cli.GIF.Name:
		animation := picture.NewGIF(s.job.Out, s.rate)
		for i := 0; i < frames && err == nil; i++ {
			err = animation.Add(s.picture(i))
		}
		return errors.Join(err, animation.Close())
	case s.isForTerminal() && s.numbered == nil:
		return s.play(frames)
	case s.numbered != nil:
		s.job.Discard()
		one = func(_ io.Writer, frame int) error {
			s.job.WriteFile(s.numbered.of(frame), func(out io.Writer) error { return s.writeFrame(out, frame) })
			return nil
		}
	}
	for i := 0; i < frames && err == nil && !s.job.Failed(); i++ {
		err = one(s.job.Out, i)
	}
	return err
}

func (s *shoot) writeFrame(out io.Writer, frame int) error {
	switch {
	case s.job.Format == cli.SVG.Name:
		drawing := s.drawing(frame)
		s.progress.Clear()
		return drawing.WriteSVG(out)
	case s.isForTerminal():
		t := s.terminal()
		t.Out = out
		return t.Show(s.picture(frame))
	}
	return encoders[s.job.Format](out, s.picture(frame))
}

// play shows the frames in one place. On a terminal it keeps to their times, and skips those that it is too late for.
func (s *shoot) play(frames int) error {
	t, start := s.terminal(), time.Now()
	for i := 0; i < frames; i++ {
		pixels := s.picture(i)
		if s.progress.Stop(); s.job.OnTerminal && i == 0 {
			start = time.Now()
		} else if s.job.OnTerminal {
			time.Sleep(time.Until(start.Add(time.Duration(float64(i) / s.rate * float64(time.Second)))))
			i = max(i, min(int(time.Since(start).Seconds()*s.rate), frames-2))
		}
		if err := t.Show(pixels); err != nil {
			return err
		}
		s.job.Flush()
	}
	return nil
}
