package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mappipe/internal/cli"
	"mappipe/internal/view/imageio"
)

// This file writes the frames.

func (s *renderJob) isForTerminal() bool {
	return s.job.Format == cli.Terminal.Name || s.job.Format == cli.Blocks.Name
}

func (s *renderJob) isInLetters() bool {
	return s.isForTerminal() && !s.terminal().Protocol.HasPixels()
}

func (s *renderJob) terminal() *imageio.Terminal {
	t := &imageio.Terminal{Out: s.job.Out, Protocol: imageio.DetectProtocol(os.Getenv)}
	if s.job.Format == cli.Blocks.Name && t.Protocol != imageio.Blocks256 {
		t.Protocol = imageio.Blocks
	}
	// The prompt needs room too.
	t.Columns, t.Rows = s.job.TerminalSize()
	t.Rows = max(t.Rows-2, 1)
	return t
}

var encoders = map[string]func(io.Writer, *image.RGBA) error{
	cli.PNG.Name: imageio.WritePNG, cli.JPEG.Name: imageio.WriteJPEG, cli.PPM.Name: imageio.WritePPM,
}

func (s *renderJob) write() (err error) {
	frames, one := max(len(s.times), 1), s.writeFrame
	switch {
	case s.job.Format == cli.GIF.Name:
		animation := imageio.NewGIF(s.job.Out, s.fps)
		for i := 0; i < frames && err == nil; i++ {
			err = animation.Add(s.picture(i))
		}
		return errors.Join(err, animation.Close())
	case s.isForTerminal() && s.numbered == nil:
		return s.play(frames)
	case s.numbered != nil:
		s.job.Discard()
		s.retireFramesFrom(frames)
		one = func(_ io.Writer, frame int) error {
			s.job.StageFile(s.numbered.path(frame), func(out io.Writer) error { return s.writeFrame(out, frame) })
			return nil
		}
	}
	for i := 0; i < frames && err == nil && !s.job.Failed(); i++ {
		err = one(s.job.Out, i)
	}
	return err
}

// retireFramesFrom has the rest of an earlier, longer animation removed. That ends at the first number that has no file.
func (s *renderJob) retireFramesFrom(first int) {
	for frame := first; frame < maxFrames; frame++ {
		info, err := os.Lstat(s.numbered.path(frame))
		if err != nil || !info.Mode().IsRegular() {
			return
		}
		s.job.RemoveOnCommit(s.numbered.path(frame))
	}
}

func (s *renderJob) writeFrame(out io.Writer, frame int) error {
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
func (s *renderJob) play(frames int) error {
	t := s.terminal()
	start := time.Now()
	for i := 0; i < frames; i++ {
		pixels := s.picture(i)
		s.progress.Stop()
		if s.job.OnTerminal && i == 0 {
			start = time.Now()
		} else if s.job.OnTerminal {
			time.Sleep(time.Until(start.Add(time.Duration(float64(i) / s.fps * float64(time.Second)))))
			i = max(i, min(int(time.Since(start).Seconds()*s.fps), frames-2))
		}
		if err := t.Show(pixels); err != nil {
			return err
		}
		s.job.Flush()
	}
	return nil
}

// framePattern is a file's name with a place for a number.
type framePattern struct {
	before, after string
	digits        int
}

// parseFramePattern returns nil unless the name has %d, or %04d and the like.
func parseFramePattern(path string) *framePattern {
	folder, name := filepath.Split(path)
	before, rest, _ := strings.Cut(name, "%")
	if after, ok := strings.CutPrefix(rest, "d"); ok {
		return &framePattern{folder + before, after, 0}
	}
	rest = strings.TrimPrefix(rest, "0")
	if len(rest) >= 2 && rest[0] >= '1' && rest[0] <= '9' && rest[1] == 'd' {
		return &framePattern{folder + before, rest[2:], int(rest[0] - '0')}
	}
	return nil
}

func (n *framePattern) path(frame int) string {
	return fmt.Sprintf("%s%0*d%s", n.before, n.digits, frame, n.after)
}
