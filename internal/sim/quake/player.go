package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

const fullHealth, startShells = 100, 25

// Connect puts the player at the start. A fragment of a level has no start, and there the player waits outside,
// touching nothing, until placed.
func (g *Game) Connect(*sim.Entity) {
	w := &g.w
	player := w.Player()
	player.Box = classes.PlayerBox
	player.Solid = sim.SolidBBox
	player.Health = fullHealth
	player.TakeDamage = true
	player.Die = killPlayer
	w.Client.Ammo[classes.Shells] = startShells
	refillAir(w)
	if start := findStart(w); start != nil {
		w.PlacePlayer(start.Origin.Add(classes.StartLift).Add(w.FeetToOrigin()), start.Angles[1])
		player.Angles[0] = start.Angles[0]
		telefrag(w, player)
	}
	for _, extension := range w.extensions {
		extension.Start(w)
	}
}

// PlayerPlaced forgets the fall that the player was in.
func (g *Game) PlayerPlaced() { g.w.Client.FallSpeed = 0 }

// findStart returns the entity at which the player appears, or nil. It reports a level on which the real game would
// crash for want of a start.
func findStart(w *World) (start *Entity) {
	if source := classes.PlayerStart(w.Map, playedMode(w)); source != nil {
		e, _ := w.EntityOf(source)
		start = w.Wrap(e)
	}
	returning := firstOfClass(w, "info_player_start2")
	if returning != nil && w.Runes != 0 && (start == nil || start.ClassName == "info_player_start") {
		return returning
	}
	switch world := w.At(sim.Worldspawn); {
	case start == nil && !w.Fragment && w.Map.Profile().HasConnections:
		w.Warn(world, "the level has no start, so the player waits outside until he is placed")
	case w.Fragment || !w.Map.Profile().HasQuakeClasses:
	case start == nil, start.ClassName == "info_player_coop", start.ClassName == "info_player_start2":
		w.Crash(world, "has no info_player_start")
	case start.ClassName == "info_player_deathmatch" && !w.Deathmatch:
		w.Crash(world, "has no info_player_start, only those for --deathmatch")
	}
	return start
}

func killPlayer(w *World, player, _ *Entity) {
	player.TakeDamage = false
	player.Solid = sim.SolidNot
	player.MoveType = sim.MoveToss
	w.Launch(player, player.Velocity)
}

// leaveLevel freezes the player. The level runs on, but the player touches nothing and cannot be hurt.
func leaveLevel(w *World) {
	player := w.Player()
	player.TakeDamage = false
	player.Solid = sim.SolidNot
	player.MoveType = sim.MoveNone
	player.Velocity = geom.Vec{}
	w.Client.Finished = true
}

const (
	// jumpSpeed is what a jump adds to the player's upward speed.
	jumpSpeed = 270
	// To land faster than maxSafeFallSpeed hurts, whatever the height.
	maxSafeFallSpeed = 650
	landingDamage    = 5
)

// PlayerPreThink deals with liquids and jumps.
func (g *Game) PlayerPreThink(*sim.Entity) {
	w := &g.w
	player := w.Player()
	if player.Health <= 0 {
		return
	}
	applyLiquid(w, player)
	if w.Client.WaterLevel == waistDeep {
		checkWaterJump(w, player)
	}
	switch c := &w.Client; {
	case !c.Cmd.Jump:
		c.JumpHeld = false
	case player.IsWaterJumping():
	case c.WaterLevel >= waistDeep:
		player.Velocity[2] = swimUpSpeeds[c.WaterType]
	case player.OnGround() && !c.JumpHeld:
		c.JumpHeld = true
		w.Launch(player, player.Velocity.Add(geom.Vec{2: jumpSpeed}))
	}
}

// PlayerPostThink deals with weapons and landings.
func (g *Game) PlayerPostThink(*sim.Entity) {
	w := &g.w
	player := w.Player()
	c := &w.Client
	takeImpulse(w)
	if c.Cmd.Attack {
		fireWeapon(w, &weaponDefs[c.Weapon], player.Angles[1], player.Angles[0])
	}
	if !player.OnGround() {
		c.FallSpeed = -player.Velocity[2]
		return
	}
	if c.FallSpeed > maxSafeFallSpeed && c.WaterType != level.ContentsWater {
		damageByWorld(w, player, record.EventFall, landingDamage)
	}
	c.FallSpeed = 0
}

// damageByWorld hurts the player in the world's name. The cause, such as a fall, is emitted only if the damage has an
// effect.
func damageByWorld(w *World, player *Entity, cause record.EventKind, amount float64) {
	w.BeginLazyCause(player, cause, nil)
	Damage(w, player, w.At(sim.Worldspawn), nil, amount)
	w.EndCause()
}
