package bot

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// Speeds are in map units a second.
const (
	// runSpeed is the wish speed of a movement key that is held in full.
	runSpeed = 400
	// creepSpeed is so slow that the player stops within a unit or two.
	creepSpeed = 40
	// The speed that the player can lose in a second: on the ground, in the air and in water.
	groundBrake, airBrake, waterBrake = 3900, 3200, 2400
)

// steering picks the keys that take the player to a waypoint. It seldom changes them, which keeps a play file short.
type steering struct {
	// maxSpeed limits the speed on the way, and endSpeed the speed at the waypoint.
	maxSpeed, endSpeed float64

	yaw                float64
	isAimed, isBraking bool
}

// steer returns the keys for this tick, and whether the player has reached the goal. It
// leaves the yaw to face in s.yaw.
func (s *steering) steer(r *Run, goal geom.Vec) (keys sim.UserCmd, isThere bool) {
	const onCourse, near = 3, 1.5 // map units
	player := r.player()
	delta := goal.Sub(player.Origin).Vec2()
	distance := delta.Len()
	forward, right, _ := geom.Axes(s.yaw, 0)
	// There is no use in aiming again while the player drifts sideways.
	isDrifting := math.Abs(player.Velocity.Dot(right)) > creepSpeed && distance > 4*onCourse
	isOffCourse := math.Abs(delta.Dot(right.Vec2())) > max(onCourse+s.endSpeed/100, distance/25)
	hasOvershot := delta.Dot(forward.Vec2()) < -onCourse-s.endSpeed/20
	if !s.isAimed || isOffCourse && !isDrifting || hasOvershot {
		s.yaw = r.yaw()
		s.isAimed = true
		if distance > near {
			s.yaw = geom.WholeYaw(delta[0], delta[1])
		}
		forward, right, _ = geom.Axes(s.yaw, 0)
	}
	ahead := delta.Dot(forward.Vec2())
	along := player.Velocity.Dot(forward)
	aside := player.Velocity.Dot(right)
	brake := float64(groundBrake)
	if r.isSwimming() {
		brake = waterBrake
	} else if !player.OnGround() {
		brake = airBrake
	}
	if math.Abs(aside) > creepSpeed {
		keys.Side = -math.Copysign(runSpeed, aside)
	}
	slack := creepSpeed + s.endSpeed/4
	brakingDistance := (along*along-s.endSpeed*s.endSpeed)/(2*brake) + along*sim.TickLength/2
	switch {
	case along > s.endSpeed+slack && (s.isBraking || ahead <= brakingDistance):
		keys.Forward = -runSpeed
		s.isBraking = true
	case along > s.maxSpeed+creepSpeed && s.maxSpeed < sim.MaxSpeed:
		keys.Forward = -runSpeed
	case ahead <= near+max(along, 0)*sim.TickLength, s.isBraking && ahead <= onCourse+s.endSpeed/30:
		isThere = (keys.Side == 0 || s.endSpeed > 0) && along > -creepSpeed
		if along <= -creepSpeed {
			keys.Forward = runSpeed
		}
	case s.maxSpeed >= sim.MaxSpeed || keys.Side != 0:
		keys.Forward = runSpeed
		s.isBraking = false
	default:
		keys.Forward = math.Round(s.maxSpeed)
		s.isBraking = false
	}
	if r.isSwimming() {
		keys.Up = upMove(keys, goal[2]-player.Origin[2], distance)
		isThere = isThere && math.Abs(goal[2]-player.Origin[2]) < swimTolerance
	}
	return keys, isThere
}

// swimTolerance is how far above or below a waypoint a swimmer may be and still have reached it, in map units.
const swimTolerance = 6

// upMove returns a swimmer's up key for a goal at some height and horizontal distance. It
// uses only a few strengths, so that the key seldom changes.
func upMove(keys sim.UserCmd, height, distance float64) float64 {
	switch slope := math.Abs(height) / max(distance, 1); {
	case math.Abs(height) < swimTolerance/2 && keys.Forward == 0:
		return treadWater
	case math.Abs(height) < swimTolerance/2:
		return 0
	case slope > 2:
		return math.Copysign(4*runSpeed, height)
	case slope > 0.6:
		return math.Copysign(runSpeed, height)
	}
	return math.Copysign(runSpeed/2, height)
}

// treadWater is an up key that only keeps a swimmer from sinking.
const treadWater = 1

// standStill runs a tick in which the player brakes, or stays in place.
func (b *Bot) standStill(r *Run) bool {
	player := r.player()
	var keys sim.UserCmd
	if v := player.Velocity.Vec2(); v.Len() > creepSpeed {
		forward, right, _ := geom.Axes(r.yaw(), 0)
		against := func(speed float64) float64 {
			if math.Abs(speed) < v.Len()/3 {
				return 0
			}
			return -math.Copysign(runSpeed, speed)
		}
		keys.Forward = against(v.Dot(forward.Vec2()))
		keys.Side = against(v.Dot(right.Vec2()))
		if keys.Forward < 0 && r.World.Now < r.World.Client.TeleportTime {
			// Just after a teleport the player cannot move backwards, and so has to turn round to brake.
			return b.tick(r, geom.WholeYaw(-v[0], -v[1]), sim.UserCmd{Forward: runSpeed})
		}
	} else if r.isSwimming() {
		keys.Up = treadWater
	}
	return b.tick(r, r.yaw(), keys)
}

// standFor has the player stand still for some ticks.
func (b *Bot) standFor(r *Run, ticks int) bool {
	for range ticks {
		if !b.standStill(r) {
			return false
		}
	}
	return true
}

// comeToRest brings the player to a stop, on the ground or in water, and reports whether that has worked.
func (b *Bot) comeToRest(r *Run) bool {
	for range 2 * b.maxFallTicks() {
		isLaunched := r.player().OnGround() && r.player().Velocity[2] > sim.MaxSpeed/2
		if r.isSupported() && !isLaunched && r.player().Velocity.Vec2().Len() <= creepSpeed {
			return true
		}
		if !b.standStill(r) {
			break
		}
	}
	return false
}

// maxFallTicks returns how many ticks the longest fall is allowed to take.
func (b *Bot) maxFallTicks() int {
	const deepest = 4096
	return ticks(min(b.Graph.AirTime(0, -deepest)+1, 30))
}

func ticks(seconds float64) int { return int(seconds * sim.TicksPerSecond) }

// stuckDetector notices when the player gets no nearer to a goal.
type stuckDetector struct {
	minDistance float64
	idleTicks   int
}

// isStuck records a tick's distance to the goal, and reports whether the distance has not
// shrunk for more than timeout ticks.
func (d *stuckDetector) isStuck(distance float64, timeout int) bool {
	d.idleTicks++
	if d.minDistance == 0 || distance < d.minDistance-1 {
		d.minDistance = distance + geom.StopDistance
		d.idleTicks = 0
	}
	return d.idleTicks > timeout
}
