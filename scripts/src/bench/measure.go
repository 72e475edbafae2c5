package main

import (
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// cost is the time and memory that one run of a command takes.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64 // the peak resident memory
}

// measure returns the lowest cost of each command over several runs. The commands take turns, so that a noisy machine
// slows all of them alike.
func (b bench) measure(commands ...command) ([]cost, error) {
	const timeLimit = 10 * time.Second
	best := make([]cost, len(commands))
	began := time.Now()
	for run := 0; run == 0 || run < b.runs && time.Since(began) < timeLimit; run++ {
		for i, c := range commands {
			now, err := c.run()
			if err != nil {
				return nil, err
			}
			if run > 0 {
				old := best[i]
				now = cost{min(old.wall, now.wall), min(old.cpu, now.cpu), min(old.peakBytes, now.peakBytes)}
			}
			best[i] = now
		}
	}
	return best, nil
}

func (c command) run() (cost, error) {
	process := exec.Command(c[0], c[1:]...)
	began := time.Now()
	err := process.Run()
	// The tools exit with 1 when they have findings or match nothing, which is not a failure here.
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1 || !isOurs(c[0])) {
		return cost{}, fmt.Errorf("%s fails: %w", c[0], err)
	}
	state := process.ProcessState
	return cost{time.Since(began), state.UserTime() + state.SystemTime(), peakBytes(state)}, nil
}

func isOurs(program string) bool { return program != "gzip" && program != "lua5.4" }

func formatDuration(d time.Duration) string {
	switch {
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
