package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// Water levels.
const (
	waistDeep = 2
	submerged = 3
)

const (
	// BreathTime is how long the player can stay under before he starts to drown.
	BreathTime = 12
	// Drowning grows by a step each second, and from the most falls back to less.
	drownStep, drownMost, drownLess = 2, 15, 10
	// Damage is for each water level.
	lavaDamage, lavaRest   = 10, 0.2
	slimeDamage, slimeRest = 4, 1
	liquidDrag             = 0.8 // for each water level and second
)

// riseSpeeds are how fast the jump key takes a swimmer up.
var riseSpeeds = map[level.Contents]float64{level.ContentsWater: 100, level.ContentsSlime: 80, level.ContentsLava: 50}

func breathe(w *sim.World) { w.Client.AirUntil, w.Client.DrownDamage = w.Now+BreathTime, drownStep }

// soak drowns, burns and slows the player, as deep as he is.
func soak(w *sim.World, player *sim.Entity) {
	c := &w.Client
	suited := isPowered(w, biosuit)
	if c.WaterLevel < submerged || suited {
		breathe(w)
	} else if w.Now > c.AirUntil && w.Now > c.NextDrown {
		c.DrownDamage += drownStep
		if c.DrownDamage > drownMost {
			c.DrownDamage = drownLess
		}
		c.NextDrown = w.Now + 1
		suffer(w, player, record.EventDrown, c.DrownDamage)
	}
	wasWet, depth := c.Wet, float64(c.WaterLevel)
	c.Wet = c.WaterLevel > 0
	if !c.Wet {
		return
	}
	switch {
	case w.Now <= c.NextBurn:
	case c.Liquid == level.ContentsLava:
		c.NextBurn = w.Now + lavaRest
		if suited {
			c.NextBurn = w.Now + slimeRest
		}
		suffer(w, player, record.EventLava, lavaDamage*depth)
	case c.Liquid == level.ContentsSlime && !suited:
		c.NextBurn = w.Now + slimeRest
		suffer(w, player, record.EventSlime, slimeDamage*depth)
	}
	if !wasWet {
		// So it hurts in both of the first two frames.
		c.NextBurn = 0
	}
	if !c.WaterJump {
		player.Velocity = player.Velocity.Mul(1 - liquidDrag*depth*w.FrameLength)
	}
}

// Burn returns the damage that a liquid does in a second at a water level, and for how long the player is proof against it.
func Burn(w *sim.World, liquid level.Contents, depth int) (damage, spared float64) {
	until := w.Client.PowerUntil[pentagram-1]
	switch liquid {
	case level.ContentsLava:
		damage = lavaDamage / lavaRest
	case level.ContentsSlime:
		damage = slimeDamage / slimeRest
		fallthrough
	default:
		until = max(until, w.Client.PowerUntil[biosuit-1])
	}
	return damage * float64(depth), max(until-w.Now, 0)
}

// A water jump needs a wall ahead at the low height, and none at the high one.
const (
	vaultReach          = 24
	vaultLow, vaultHigh = 8, 32
	vaultUp, vaultIn    = 225, 50 // speeds
	vaultTime           = 2
)

// vault throws a swimmer out on to a bank that he faces. No key is needed.
func vault(w *sim.World, player *sim.Entity) {
	forward, _, _ := geom.Axes(player.Angles[1], 0)
	probe := func(height float64) sim.Trace {
		from := player.Origin.Add(geom.Vec{2: height})
		return w.Line(player, from, from.Add(forward.Mul(vaultReach)), sim.BrushesOnly)
	}
	bank := probe(vaultLow)
	c := &w.Client
	if bank.Fraction == 1 {
		return
	}
	c.Vault = bank.Normal.Mul(-vaultIn)
	if probe(vaultHigh).Fraction == 1 {
		c.WaterJump = true
		c.JumpHeld = true
		c.HeldUntil = w.Now + vaultTime
		player.Velocity[2] = vaultUp
	}
}
