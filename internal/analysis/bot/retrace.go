package bot

import (
	"iter"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// Moments plays again what a run has added to an earlier one. It yields the run as it is after each relevant event, as
// soon as the player stands or swims. The caller may use the bot in between.
func (b *Bot) Moments(earlier, run *Run) iter.Seq[*Run] {
	return func(yield func(*Run) bool) {
		task := &Task{IsDone: func(*sim.World, []record.Event) bool { return false }}
		r := b.begin(earlier, task)
		for _, command := range run.Commands()[len(earlier.Commands()):] {
			for range max(command.Ticks, 1) {
				if !b.repeat(r, &command) {
					return
				}
				if r.hasTriggered && r.isSupported() && r.World.IsPlaying() {
					if !yield(r) {
						return
					}
					r = b.begin(r, task)
				}
			}
		}
	}
}

// repeat runs a shot, an impulse, or one tick of a move, and reports whether the run can go on.
func (b *Bot) repeat(r *Run, command *Command) bool {
	switch {
	case command.IsShot:
		return b.shoot(r, command.Weapon, *command.Yaw, *command.Pitch)
	case command.Impulse != 0:
		r.addCommand(*command)
		return command.Do(r.World) == nil
	}
	return b.runTick(r, command.AnglesAfter(*r.World.View()), command.Cmd)
}

// Ticks returns how many ticks the bot has simulated, in all its tries.
func (b *Bot) Ticks() int { return b.totalTicks }
