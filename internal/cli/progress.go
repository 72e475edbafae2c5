package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

func newBar(name string, steps int, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps, append(options, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetDescription(name), progressbar.OptionClearOnFinish())...)
}

// Progress shows how far a job is, on a terminal, once it has taken a while. Goroutines can share it.
type Progress struct {
	label     string
	isShown   bool
	showAfter time.Time
	mutex     sync.Mutex
	done      float64
	bar       *progressbar.ProgressBar
}

// Progress starts one. A batch has its own. From now on an interrupt takes the bar, and a picture's colour, off the terminal.
func (j *Job) Progress() *Progress {
	const patience = 400 * time.Millisecond
	if pending := &j.app.pending; wantsColour(os.Stderr) {
		pending.interruptText.Store("\x1b[0m\r\x1b[K")
		pending.watchSignals.Do(pending.removeOnInterrupt)
	}
	return &Progress{label: j.app.Name, isShown: !j.app.plan.Batch && isTerminal(os.Stderr), showAfter: time.Now().Add(patience)}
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

// SetLabel puts some words ahead of the bar.
func (p *Progress) SetLabel(words string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.label = words
	if p.bar != nil {
		p.bar.Describe(words)
	}
}

// Clear takes the bar off the screen, until more is done.
func (p *Progress) Clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// Stop takes it off for good, once no goroutine adds to it.
func (p *Progress) Stop() {
	p.Clear()
	p.isShown = false
	p.bar = nil
}
