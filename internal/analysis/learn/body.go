package learn

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// This file measures how the player jumps, and what liquids do to the player.

// body is what holds for the player in every state of the level.
type body struct {
	jumpSpeed, breathTime float64
	// burns has the damage in a second of each liquid, at each water level from 1 on, to a player with no protection.
	burns map[level.Contents][len(sim.WaterProbeHeights)]float64
}

// maxSoakTime is for how many seconds the player is kept in a liquid, and soakStep how long a frame is while
// nothing happens.
const maxSoakTime, soakStep = 120, 0.101

func measureBody(w *sim.World) body {
	const burnTime = 3 // seconds
	b := body{jumpSpeed: measureJump(w), burns: map[level.Contents][len(sim.WaterProbeHeights)]float64{}}
	b.breathTime = timeToHarm(w, level.ContentsWater, len(sim.WaterProbeHeights))
	for _, liquid := range [...]level.Contents{level.ContentsSlime, level.ContentsLava} {
		burns := b.burns[liquid]
		for i := range burns {
			// A game may hurt by the length of each frame, so these frames are real ones.
			_, damage := soak(w, liquid, i+1, sim.TickLength, func(time, _ float64) bool { return time >= burnTime })
			burns[i] = damage / burnTime
		}
		b.burns[liquid] = burns
	}
	return b
}

// measureJump returns the speed that the jump key gives a player who stands.
func measureJump(w *sim.World) float64 {
	w = w.Clone()
	player := w.Player()
	w.PlacePlayerInOpenSpace(0)
	for _, jumps := range [...]bool{false, false, true} {
		w.Client.Cmd.Jump = jumps
		player.Velocity = geom.Vec{}
		player.Flags |= sim.FlagOnGround
		_ = w.Tick() // an error stays in the world
	}
	return max(sim.Round(player.Velocity[2]+w.PlayerGravity()*sim.TickLength), 0)
}

// timeToHarm returns after how many seconds a liquid first hurts the player.
func timeToHarm(w *sim.World, liquid level.Contents, waterLevel int) float64 {
	time, _ := soak(w, liquid, waterLevel, soakStep, func(_, damage float64) bool { return damage > 0 })
	return max(time-2*soakStep, 0)
}

// soak keeps the player in a liquid in a copy of a level until a test is passed, and returns the time and the damage.
func soak(
	w *sim.World, liquid level.Contents, waterLevel int, step float64, isOver func(time, damage float64) bool,
) (time, damage float64) {
	// More health than this might wear off.
	const health = 100
	w = w.Clone()
	w.KeepGoing = true
	w.BringPlayerBack()
	w.Client.Cmd = sim.UserCmd{}
	for ; time < maxSoakTime && !isOver(time, damage) && w.Err() == nil; time += step {
		w.Player().Health = health
		w.Client.WaterLevel = waterLevel
		w.Client.WaterType = liquid
		_ = w.HurryPlayer(step)
		damage += max(health-w.Player().Health, 0)
	}
	return time, damage
}
