package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// These are values of the player's WaterLevel.
const (
	waistDeep = 2
	submerged = 3
)

const (
	// breathTime is how long the player can stay under without drowning.
	breathTime = 12
	// Drowning damage grows by a step each second, and past its maximum falls back.
	drownStep, maxDrownDamage, drownDamageAfterMax = 2, 15, 10
	// The damage of lava and slime is for each water level.
	lavaDamage, lavaInterval   = 10, 0.2
	slimeDamage, slimeInterval = 4, 1
	liquidDrag                 = 0.8 // for each water level and second
)

// swimUpSpeeds are how fast the jump key takes a swimmer up.
var swimUpSpeeds = map[level.Contents]float64{level.ContentsWater: 100, level.ContentsSlime: 80, level.ContentsLava: 50}

func refillAir(w *World) {
	w.Client.AirFinished = w.Now + breathTime
	w.Client.DrownDamage = drownStep
}

// applyLiquid drowns, burns and slows the player, according to the water level.
func applyLiquid(w *World, player *Entity) {
	c := &w.Client
	suited := hasPowerup(w, classes.Biosuit)
	if c.WaterLevel < submerged || suited {
		refillAir(w)
	} else if w.Now > c.AirFinished && w.Now > c.NextDrown {
		c.DrownDamage += drownStep
		if c.DrownDamage > maxDrownDamage {
			c.DrownDamage = drownDamageAfterMax
		}
		c.NextDrown = w.Now + 1
		damageByWorld(w, player, record.EventDrown, c.DrownDamage)
	}
	wasWet, depth := c.InWater, float64(c.WaterLevel)
	c.InWater = c.WaterLevel > 0
	if !c.InWater {
		return
	}
	switch {
	case w.Now <= c.NextBurn:
	case c.WaterType == level.ContentsLava:
		c.NextBurn = w.Now + lavaInterval
		if suited {
			c.NextBurn = w.Now + slimeInterval
		}
		damageByWorld(w, player, record.EventLava, lavaDamage*depth)
	case c.WaterType == level.ContentsSlime && !suited:
		c.NextBurn = w.Now + slimeInterval
		damageByWorld(w, player, record.EventSlime, slimeDamage*depth)
	}
	if !wasWet {
		// So lava and slime hurt in both of the first two frames.
		c.NextBurn = 0
	}
	if !player.IsWaterJumping() {
		player.Velocity = player.Velocity.Mul(1 - liquidDrag*depth*w.FrameLength)
	}
}

// LiquidDamage returns the damage that a liquid does in a second at a water level, and for how long the player is
// protected from it.
func (g *Game) LiquidDamage(liquid level.Contents, waterLevel int) (damage, protectedFor float64) {
	w := &g.w
	until := w.Client.PowerupFinished[classes.Pentagram-1]
	switch liquid {
	case level.ContentsLava:
		damage = lavaDamage / lavaInterval
	case level.ContentsSlime:
		damage = slimeDamage / slimeInterval
		fallthrough
	default:
		until = max(until, w.Client.PowerupFinished[classes.Biosuit-1])
	}
	return damage * float64(waterLevel), max(until-w.Now, 0)
}

// A water jump needs a wall ahead at the low height, and no wall at the high height.
const (
	waterJumpReach                          = 24
	waterJumpLow, waterJumpHigh             = 8, 32
	waterJumpUpSpeed, waterJumpForwardSpeed = 225, 50 // in map units a second
	waterJumpTime                           = 2
)

// checkWaterJump throws a swimmer out on to a bank that is straight ahead. No key is needed.
func checkWaterJump(w *World, player *Entity) {
	forward, _, _ := geom.Axes(player.Angles[1], 0)
	probe := func(height float64) sim.Trace {
		from := player.Origin.Add(geom.Vec{2: height})
		return w.TraceLine(player, from, from.Add(forward.Mul(waterJumpReach)), sim.TraceNoMonsters)
	}
	wall := probe(waterJumpLow)
	c := &w.Client
	if wall.Fraction == 1 {
		return
	}
	c.WaterJumpVelocity = wall.Normal.Mul(-waterJumpForwardSpeed)
	if probe(waterJumpHigh).Fraction == 1 {
		player.Flags |= sim.FlagWaterJump
		c.JumpHeld = true
		c.TeleportTime = w.Now + waterJumpTime
		player.Velocity[2] = waterJumpUpSpeed
	}
}
