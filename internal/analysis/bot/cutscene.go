package bot

import "mappipe/internal/sim"

// maxCutsceneTime is how many seconds a cutscene may last.
const maxCutsceneTime = 600

// waitOutCutscene lets time pass until the player can move again, or the level is over. It reports whether the try can
// go on. A cutscene that puts the player back where it found the player counts as no teleport.
func (b *Bot) waitOutCutscene(r *Run, teleportsBefore int) bool {
	// keyInterval is how many seconds pass between two presses of the attack key, for a scene that waits for one.
	const keyInterval, near = 45, 64
	canGoOn := true
	for tick := 1; canGoOn && r.World.IsInCutscene(); tick++ {
		keys := sim.UserCmd{Attack: tick%ticks(keyInterval) == 0}
		canGoOn = b.runTick(r, *r.World.View(), keys) && tick < ticks(maxCutsceneTime)
	}
	if canGoOn {
		r.addNote(NoteCutscene, sim.Worldspawn)
	}
	if r.player().Origin.Sub(r.lastOrigin).Len() < near {
		r.teleports = teleportsBefore
	}
	return canGoOn
}
