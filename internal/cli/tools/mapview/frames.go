package mapview

import (
	"errors"
	"image"
	"io"
	"os"
	"time"

	"mappipe/internal/cli"
	"mappipe/internal/view/imageio"
	"mappipe/internal/view/shot"
)

var encoders = map[string]func(io.Writer, *image.RGBA) error{
	cli.PNG.Name:  imageio.WritePNG,
	cli.JPEG.Name: imageio.WriteJPEG,
	cli.PPM.Name:  imageio.WritePPM,
}

// frameWriter writes the frames of a shot in the job's format.
type frameWriter struct {
	job      *cli.Job
	shot     *shot.Shot
	progress *cli.Progress
	pattern  *FramePattern // nil unless each frame gets a file
	fps      float64
}

func (w *frameWriter) write() (err error) {
	switch {
	case w.job.Format == cli.GIF.Name:
		return w.writeGIF()
	case w.pattern != nil:
		w.writeNumbered()
		return nil
	case isForTerminal(w.job):
		return w.play()
	}
	for i := 0; i < w.shot.FrameCount() && err == nil; i++ {
		err = w.writeFrame(w.job.Out, i)
	}
	return err
}

func (w *frameWriter) writeGIF() (err error) {
	animation := imageio.NewGIF(w.job.Out, w.fps)
	for i := 0; i < w.shot.FrameCount() && err == nil; i++ {
		err = animation.Add(w.shot.Picture(i))
	}
	return errors.Join(err, animation.Close())
}

// writeNumbered stages a file for each frame, in place of the job's output.
func (w *frameWriter) writeNumbered() {
	w.job.Discard()
	w.removeOldFrames()
	for i := 0; i < w.shot.FrameCount() && !w.job.Failed(); i++ {
		w.job.StageFile(w.pattern.path(i), func(out io.Writer) error { return w.writeFrame(out, i) })
	}
}

// removeOldFrames has the rest of an earlier, longer animation removed, up to the first number that has no file.
func (w *frameWriter) removeOldFrames() {
	for i := w.shot.FrameCount(); i < shot.MaxFrames; i++ {
		path := w.pattern.path(i)
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
			return
		}
		w.job.RemoveOnCommit(path)
	}
}

func (w *frameWriter) writeFrame(out io.Writer, index int) error {
	switch {
	case w.job.Format == cli.SVG.Name:
		drawing := w.shot.Drawing(index)
		w.progress.Clear()
		return drawing.WriteSVG(out)
	case isForTerminal(w.job):
		terminal := newTerminal(w.job)
		terminal.Out = out
		return terminal.Show(w.shot.Picture(index))
	}
	return encoders[w.job.Format](out, w.shot.Picture(index))
}

// play shows each frame over the last. On a terminal it keeps to the frame rate, and skips frames when it is late.
func (w *frameWriter) play() error {
	terminal := newTerminal(w.job)
	count := w.shot.FrameCount()
	start := time.Now()
	for i := 0; i < count; i++ {
		pixels := w.shot.Picture(i)
		w.progress.Stop()
		if w.job.OnTerminal && i == 0 {
			start = time.Now()
		} else if w.job.OnTerminal {
			time.Sleep(time.Until(start.Add(time.Duration(float64(i) / w.fps * float64(time.Second)))))
			// The last frame is never skipped.
			i = max(i, min(int(time.Since(start).Seconds()*w.fps), count-2))
		}
		if err := terminal.Show(pixels); err != nil {
			return err
		}
		w.job.Flush()
	}
	return nil
}

func isForTerminal(job *cli.Job) bool {
	return job.Format == cli.Terminal.Name || job.Format == cli.Blocks.Name
}

func newTerminal(job *cli.Job) *imageio.Terminal {
	const promptRows = 2 // that are left free for the shell
	t := &imageio.Terminal{Out: job.Out, Protocol: imageio.DetectProtocol(os.Getenv)}
	if job.Format == cli.Blocks.Name && t.Protocol != imageio.Blocks256 {
		t.Protocol = imageio.Blocks
	}
	t.Columns, t.Rows = job.TerminalSize()
	t.Rows = max(t.Rows-promptRows, 1)
	return t
}
