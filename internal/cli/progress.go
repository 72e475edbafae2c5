package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// newBar returns a bar on standard error, which is shown only if that is a terminal.
func newBar(label string, steps int, options ...progressbar.Option) *progressbar.ProgressBar {
	options = append(options,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetDescription(label),
		progressbar.OptionClearOnFinish(),
	)
	return progressbar.NewOptions(steps, options...)
}

// Progress shows on a terminal how far a job is, once the job has taken a while. Goroutines can share it.
type Progress struct {
	label     string
	isShown   bool
	showAfter time.Time
	mutex     sync.Mutex
	done      float64 // from 0 to 1
	bar       *progressbar.ProgressBar
}

// Progress starts the job's progress bar. It is never shown in a batch, which has a bar of its own.
// After this call, an interrupt clears the bar and resets the colour that a picture has left on the terminal.
func (j *Job) Progress() *Progress {
	const delay = 400 * time.Millisecond
	if wantsColour(os.Stderr) {
		j.app.outputs.WriteOnInterrupt("\x1b[0m\r\x1b[K")
	}
	return &Progress{
		label:     j.app.Name,
		isShown:   !j.app.plan.Batch && isTerminal(os.Stderr),
		showAfter: time.Now().Add(delay),
	}
}

// Add tells that a further share of the work is done.
func (p *Progress) Add(share float64) {
	const steps = 1000
	if !p.isShown {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done += share
	if time.Now().After(p.showAfter) {
		if p.bar == nil {
			p.bar = newBar(p.label, steps, progressbar.OptionSetPredictTime(false), progressbar.OptionThrottle(time.Second/20))
		}
		// If standard error fails there is nowhere to say so.
		_ = p.bar.Set(min(int(p.done*steps), steps-1))
	}
}

// SetLabel changes the text ahead of the bar.
func (p *Progress) SetLabel(label string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.label = label
	if p.bar != nil {
		p.bar.Describe(label)
	}
}

// Clear takes the bar off the screen, until more work is done.
func (p *Progress) Clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// Stop takes the bar off the screen for good. No goroutine may still be calling [Progress.Add].
func (p *Progress) Stop() {
	p.Clear()
	p.isShown = false
	p.bar = nil
}
