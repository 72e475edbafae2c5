package nav

import (
	"math"
	"math/bits"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// Move is how the player takes a way.
type Move uint8

// The moves.
const (
	Walk     Move = iota
	Swim          // or climb out of the water
	Hop           // jump up to what is next to him, or over him
	Drop          // step off, or slide or fall on
	Leap          // take a running jump
	Dash          // run off a brink
	Ride          // stand on a gate while it moves
	Fall          // stay while it goes from under him
	Teleport      // be taken by the spot's teleporter
	Fly           // be thrown by its push
)

// Way is a move to a place.
type Way struct {
	To Place
	// Needs is what lets him set out, and includes what lets him arrive.
	Needs Needs
	Time  float32 // in seconds
	Move  Move
	// Steering is how he is to steer while he is thrown.
	Steering Steering
	// Carrier is the gate that teleports or throws him, and Hurter one that he leaps through.
	Carrier, Hurter int32
}

// Speeds for estimates, in map units a second.
const (
	swimSpeed = 210
	wadeSpeed = 280
)

const (
	// stairs is the most, in steps of the grid, that two columns can be apart in height with stairs between.
	stairs = 4.5
	// skip is the deepest drop, in map units, that he takes in his stride.
	skip = 40
	// vault is the highest that he gets out of the water, above the spot at its surface.
	vault = 62
)

// sides holds the four along the axes, and then those between them.
var sides = [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

func (c cell) beside(side int) cell { return cell{c.x + sides[side].x, c.y + sides[side].y} }

// Ways returns those that lead from a place, but for the leaps.
func (t *Terrain) Ways(p Place) []Way {
	a := t.At(p)
	if a.ways != nil {
		return a.ways
	}
	var room [32]Way
	ways := t.carried(room[:0], a)
	ways = t.rides(t.upAndDown(ways, p), a)
	for side := range sides {
		if a.Footing != Air {
			ways = t.sideways(ways, a, side)
		}
	}
	if t.IsCutOff() {
		return nil
	}
	a.ways, t.links = append(make([]Way, 0, len(ways)), ways...), t.links+len(ways)
	return a.ways
}

// add appends a way of his own from a spot, unless its needs cannot be met.
func (t *Terrain) add(ways []Way, a *Spot, to Place, move Move, time float64, d demand) []Way {
	d.add(t.List(t.At(to).Needs))
	if move != Fall {
		d.add(t.List(a.Needs))
	}
	if a.Carrier != NoGate {
		d.limit(a.Carrier, 1<<Gone)
	}
	if needs, possible := t.number(d); possible {
		return append(ways, Way{To: to, Needs: needs, Time: float32(time), Move: move, Carrier: NoGate, Hurter: NoGate})
	}
	return ways
}

func (t *Terrain) fallTime(height float64) float64 {
	return math.Sqrt(2 * max(height, 0) / t.gravity())
}

// upAndDown appends the ways within a column.
func (t *Terrain) upAndDown(ways []Way, p Place) []Way {
	a := t.At(p)
	col := t.column(a.cell)
	caught := false
	for _, to := range col.places {
		b := t.At(to)
		if to == p || b.span != a.span || caught || a.Gate != NoGate && a.Gate == b.Gate {
			continue
		}
		rise, d := b.At[2]-a.At[2], make(demand, 0, 8)
		d.vacate(col, min(a.At[2], b.At[2]), max(a.At[2], b.At[2]))
		switch {
		case a.Footing == Water && b.Footing == Water && math.Abs(rise) <= 1.5*layer*math.Ceil((a.span.high-a.span.low)/layer/mostLayers):
			ways = t.add(ways, a, to, Swim, math.Abs(rise)/swimSpeed, d)
		case rise > 0:
			if b.Footing == Air && (a.Footing == Floor && rise <= t.rise || a.isSurface && rise <= 2*treading) {
				ways = t.add(ways, a, to, Hop, t.fallTime(rise), d)
			}
		case a.Gate != NoGate:
			ways = t.add(ways, a, to, Fall, t.fallTime(-rise), d)
		case a.Footing == Air, a.Footing == Water && b.Footing != Water:
			ways = t.add(ways, a, to, Drop, t.fallTime(-rise), d)
		}
		caught = rise < 0 && b.Gate == NoGate
	}
	return ways
}

// rides appends the ways by which a spot's gate takes him to its next poses.
func (t *Terrain) rides(ways []Way, a *Spot) []Way {
	if a.Gate == NoGate || a.Footing == Slope {
		return ways
	}
	g := &t.Gates[a.Gate]
	for next := g.Next[a.Pose] &^ (1 << a.Pose); next != 0; next &= next - 1 {
		pose := uint8(bits.TrailingZeros64(uint64(next)))
		goal := a.At.Add(g.Poses[pose].Sub(g.Poses[a.Pose]))
		best, least := Place(0), math.Inf(1)
		for p := range t.Within(geom.BoxAround(goal).Grown(geom.Vec{t.Step, t.Step, t.Step})) {
			if b := t.At(p); b.Gate == a.Gate && b.Pose == pose && b.At.Sub(goal).Len() < least {
				best = p
				least = b.At.Sub(goal).Len()
			}
		}
		if best != 0 && t.isClear(a.At, t.At(best).At) {
			ways = append(ways, Way{To: best, Move: Ride, Carrier: NoGate, Hurter: NoGate})
		}
	}
	return ways
}

// sideways appends the ways into the column on one side.
func (t *Terrain) sideways(ways []Way, a *Spot, side int) []Way {
	from := t.column(a.cell)
	col := t.column(a.cell.beside(side))
	var caught span // by a spot that is always there, below which he does not get
	for _, to := range col.places {
		b := t.At(to)
		isAlongside := a.Gate != NoGate && b.Gate == a.Gate
		if isAlongside && b.Pose != a.Pose {
			continue
		}
		move, ok := t.moveTo(a, b, side)
		if b.span == caught || !ok && b.At[2] > a.At[2] {
			continue
		}
		if (b.Gate == NoGate || isAlongside) && b.At[2] <= a.At[2] {
			caught = b.span
		}
		if !ok {
			continue
		}
		// He crosses as high as the higher is, if there is room for that.
		crossing := min(max(a.At[2], b.At[2]), a.span.high, b.span.high)
		d := make(demand, 0, 8)
		d.vacate(from, min(a.At[2], crossing), max(a.At[2], crossing))
		d.vacate(col, min(b.At[2], crossing), max(b.At[2], crossing))
		if side >= 4 {
			d.vacate(t.column(a.cell.beside(side-4)), crossing, crossing)
			d.vacate(t.column(a.cell.beside((side-3)%4)), crossing, crossing)
		}
		if a.Gate != NoGate && move == Walk {
			// A gate's own ramps and steps are no obstacle.
			d = append(d[:0], t.List(a.Needs)...)
		}
		ways = t.add(ways, a, to, move, t.timeOf(a, b, move), d)
	}
	return ways
}

func (t *Terrain) timeOf(a, b *Spot, move Move) float64 {
	const pause = 0.2
	switch across := Across(a.At, b.At); {
	case move == Swim:
		return b.At.Sub(a.At).Len() / swimSpeed
	case move != Walk:
		return pause + t.fallTime(math.Abs(b.At[2]-a.At[2]))
	case a.Depth > 0:
		return across / wadeSpeed
	default:
		return across / sim.TopSpeed
	}
}

// moveTo tells how he gets to a spot in the next column, if he does.
func (t *Terrain) moveTo(a, b *Spot, side int) (move Move, ok bool) {
	rise := b.At[2] - a.At[2]
	top := max(a.At[2], b.At[2])
	isRoomy := top <= a.span.high && top <= b.span.high
	switch {
	case a.Footing == Water && b.Footing == Water:
		low := max(a.span.low, b.span.low)
		high := min(a.span.high, b.span.high)
		if low > high || math.Abs(rise) > layer {
			return Swim, math.Abs(rise) <= t.Step*2 && t.isClear(a.At.Add(geom.Vec{2: 1}), b.At.Add(geom.Vec{2: 1}))
		}
		return Swim, side < 4 || t.cutsCorner(a, b, side, min(top, high))
	case a.Footing == Water && rise >= -skip:
		return Swim, isRoomy && side < 4 && b.Footing == Floor && (rise <= sim.StepHeight || a.isSurface && rise <= vault && t.hasBank(a, b))
	case a.Footing == Floor && (b.Footing == Floor || b.Footing == Water) && math.Abs(rise) <= stairs*t.Step:
		if isRoomy && rise <= sim.StepHeight && rise >= -skip {
			return Walk, side < 4 || t.cutsCorner(a, b, side, top)
		}
		if rise >= -skip && t.strides(a, b) {
			return Walk, true
		}
	}
	switch {
	case side < 4 && rise > sim.StepHeight && isRoomy && t.climbs(a, b):
		return Walk, true
	case side >= 4:
		return Drop, a.Footing == Slope && rise < 0 && isRoomy && t.cutsCorner(a, b, side, top)
	case rise > slack:
		return Hop, isRoomy && a.Footing == Floor && (b.Footing == Floor || b.Footing == Water) && rise <= t.rise
	}
	// Under a roof that slopes with a chute there is no room to cross on the level.
	return Drop, isRoomy || a.Footing == Slope && b.Footing != Air && rise > -4*t.Step && t.isClear(a.At.Add(geom.Vec{2: 2}), b.At.Add(geom.Vec{2: 2}))
}
