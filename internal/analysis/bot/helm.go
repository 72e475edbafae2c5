package bot

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// Speeds are in map units a second.
const (
	// running is what the keys wish for when they are held in full.
	running = 400
	// creeping is so slow that he stops within a unit or two.
	creeping = 40
	// How hard he can brake, a second: on the ground, in the air and in water.
	groundBrake, airBrake, waterBrake = 3900, 3200, 2400
)

// helm picks the keys that take the player to a point. It changes them seldom, which keeps a play file short.
type helm struct {
	// top is the most speed on the way, and end that at the point.
	top, end float64

	yaw                float64
	isAimed, isBraking bool
}

// steer returns the keys for this tick, and whether he is there.
func (h *helm) steer(r *Run, goal geom.Vec) (keys sim.Keys, isThere bool) {
	const onCourse, near = 3, 1.5 // map units
	player := r.player()
	way := goal.Sub(player.Origin).Vec2()
	distance := way.Len()
	forward, right, _ := geom.Axes(h.yaw, 0)
	// While he drifts there is no use in aiming.
	isDrifting := math.Abs(player.Velocity.Dot(right)) > creeping && distance > 4*onCourse
	if !h.isAimed || math.Abs(way.Dot(right.Vec2())) > max(onCourse+h.end/100, distance/25) && !isDrifting || way.Dot(forward.Vec2()) < -onCourse-h.end/20 {
		h.yaw = player.Angles[1]
		h.isAimed = true
		if distance > near {
			h.yaw = math.Round(geom.Bearing(way[0], way[1])) + 0 // adding 0 turns -0 into 0
		}
		forward, right, _ = geom.Axes(h.yaw, 0)
	}
	ahead := way.Dot(forward.Vec2())
	along := player.Velocity.Dot(forward)
	aside := player.Velocity.Dot(right)
	brake := float64(groundBrake)
	if r.isSwimming() {
		brake = waterBrake
	} else if !player.OnGround {
		brake = airBrake
	}
	if math.Abs(aside) > creeping {
		keys.Side = -math.Copysign(running, aside)
	}
	slack := creeping + h.end/4
	switch {
	case along > h.end+slack && (h.isBraking || ahead <= (along*along-h.end*h.end)/(2*brake)+along*sim.TickLength/2):
		keys.Forward = -running
		h.isBraking = true
	case along > h.top+creeping && h.top < sim.TopSpeed:
		keys.Forward = -running
	case ahead <= near+max(along, 0)*sim.TickLength, h.isBraking && ahead <= onCourse+h.end/30:
		isThere = (keys.Side == 0 || h.end > 0) && along > -creeping
		if along <= -creeping {
			keys.Forward = running
		}
	case h.top >= sim.TopSpeed || keys.Side != 0:
		keys.Forward = running
		h.isBraking = false
	default:
		keys.Forward = math.Round(h.top)
		h.isBraking = false
	}
	if r.isSwimming() {
		keys.Up = rise(keys, goal[2]-player.Origin[2], distance)
		isThere = isThere && math.Abs(goal[2]-player.Origin[2]) < afloat
	}
	return keys, isThere
}

// afloat is how far above or below a point a swimmer counts as at it.
const afloat = 6

// rise returns the up key of a swimmer, in a few strengths.
func rise(keys sim.Keys, height, distance float64) float64 {
	switch slope := math.Abs(height) / max(distance, 1); {
	case math.Abs(height) < afloat/2 && keys.Forward == 0:
		return treading
	case math.Abs(height) < afloat/2:
		return 0
	case slope > 2:
		return math.Copysign(4*running, height)
	case slope > 0.6:
		return math.Copysign(running, height)
	}
	return math.Copysign(running/2, height)
}

// treading is an up key that only keeps a swimmer from sinking.
const treading = 1

// rest runs a tick in which he goes nowhere.
func (p *Pilot) rest(r *Run) bool {
	player := r.player()
	var keys sim.Keys
	if v := player.Velocity.Vec2(); v.Len() > creeping {
		forward, right, _ := geom.Axes(player.Angles[1], 0)
		against := func(speed float64) float64 {
			if math.Abs(speed) < v.Len()/3 {
				return 0
			}
			return -math.Copysign(running, speed)
		}
		keys.Forward, keys.Side = against(v.Dot(forward.Vec2())), against(v.Dot(right.Vec2()))
		if keys.Forward < 0 && r.World.Now < r.World.Client.HeldUntil {
			// Just after a teleport he cannot go backwards.
			return p.hold(r, math.Round(geom.Bearing(-v[0], -v[1]))+0, sim.Keys{Forward: running})
		}
	} else if r.isSwimming() {
		keys.Up = treading
	}
	return p.hold(r, player.Angles[1], keys)
}

// pause rests for some ticks.
func (p *Pilot) pause(r *Run, ticks int) bool {
	for range ticks {
		if !p.rest(r) {
			return false
		}
	}
	return true
}

// settle brings him to a stop, on the ground or in water.
func (p *Pilot) settle(r *Run) bool {
	for range 2 * p.longestFall() {
		if r.isHeld() && r.player().Velocity.Vec2().Len() <= creeping {
			return true
		}
		if !p.rest(r) {
			break
		}
	}
	return false
}

// longestFall is in ticks.
func (p *Pilot) longestFall() int {
	const deepest = 4096
	return ticks(min(p.Terrain.AirTime(0, -deepest)+1, 30))
}

func ticks(seconds float64) int { return int(seconds * sim.TicksPerSecond) }

// headway notices when he gets no nearer.
type headway struct {
	least float64
	idle  int
}

// stalls takes in a tick's distance, and reports whether that has not shrunk for some ticks.
func (h *headway) stalls(distance float64, patience int) bool {
	h.idle++
	if h.least == 0 || distance < h.least-1 {
		h.least = distance + geom.StopDistance
		h.idle = 0
	}
	return h.idle > patience
}
