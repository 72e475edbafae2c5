package main

import (
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// cost is what a run takes.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64 // the most that were resident
}

// measure returns the least cost of each command. They take turns, so that a noisy machine slows all alike.
func (b bench) measure(commands ...command) ([]cost, error) {
	const patience = 10 * time.Second
	best := make([]cost, len(commands))
	began := time.Now()
	for run := 0; run == 0 || run < b.runs && time.Since(began) < patience; run++ {
		for i, c := range commands {
			now, err := c.run()
			if err != nil {
				return nil, err
			}
			if old := best[i]; run > 0 {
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
	// Findings, or a count of 0, are no failure.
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
