package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

const (
	// farthestLeap is in map units. Only in a weak gravity or down a deep drop could he get farther.
	farthestLeap = 512
	// runUp is the time, in seconds, that he takes to line up for one.
	runUp = 0.4
)

// AirTime returns how long a leap or a dash has him in the air.
func (w *Way) AirTime() float64 { return float64(w.Time) - runUp }

// leap is one that may be possible. Its way has no time until it has been traced.
type leap struct {
	to  Place
	way Way
}

// Leaps calls take with each running jump from a place to one that is wanted.
// There are many, so each is traced only when it is first wanted.
func (t *Terrain) Leaps(from Place, isWanted func(Place) bool, take func(Way)) {
	a := t.At(from)
	if a.leaps == nil {
		leaps := t.inRange(a)
		if t.IsCutOff() {
			return
		}
		a.leaps, t.links = append(make([]leap, 0, len(leaps)), leaps...), t.links+len(leaps)
	}
	kept := a.leaps[:0]
	for _, l := range a.leaps {
		if isWanted(l.to) && !t.IsCutOff() {
			if l.way.To == 0 {
				l.way = t.leapTo(a, l.to)
			}
			if l.way.To == 0 {
				continue
			}
			take(l.way)
		}
		kept = append(kept, l)
	}
	a.leaps = kept
}

// inRange lists the brinks that face a spot, and the spots in the air, that he may be fast enough for.
func (t *Terrain) inRange(a *Spot) []leap {
	var leaps []leap
	if !t.IsBrink(a) || t.isSpare(a) {
		return leaps
	}
	reach := geom.Vec{farthestLeap, farthestLeap}
	low := t.cellAt(a.At.Sub(reach)).tile()
	high := t.cellAt(a.At.Add(reach))
	for y := low.y; y <= high.y; y += tileSide {
		for x := low.x; x <= high.x; x += tileSide {
			for _, p := range t.landings(cell{x, y}) {
				b := t.At(p)
				dx := b.At[0] - a.At[0]
				dy := b.At[1] - a.At[1]
				rise := b.At[2] - a.At[2]
				if rise > t.rise || a.Gate != NoGate && a.Gate == b.Gate && a.Pose != b.Pose {
					continue
				}
				across := math.Sqrt(dx*dx + dy*dy)
				if across > 1.2*t.Step && across <= min(farthestLeap, sim.TopSpeed*t.AirTime(quake.JumpSpeed, rise)+t.Step) &&
					a.opensToward(dx, dy) && (b.Footing != Floor || b.opensToward(-dx, -dy)) {
					leaps = append(leaps, leap{to: p})
				}
			}
		}
	}
	return leaps
}

// isSpare reports whether a spot is left out of leaps. A gate that goes far has so many that half are enough.
func (t *Terrain) isSpare(s *Spot) bool {
	const far = 6 // poses
	return s.Gate != NoGate && len(t.Gates[s.Gate].Poses) > far && (s.cell.x+s.cell.y)&1 != 0
}

func (t *Terrain) landings(corner cell) []Place {
	found := t.tile(corner)
	for i := int32(0); i < tileSide*tileSide && !found.hasLandings; i++ {
		for _, p := range t.column(cell{corner.x + i%tileSide, corner.y + i/tileSide}).places {
			// Of the many in the air or at a surface, every fourth is enough.
			s := t.At(p)
			isSample := i%2 == 0 && i/tileSide%2 == 0
			if s.Footing == Floor && !t.isSpare(s) && t.IsBrink(s) || isSample && (s.Footing == Air || s.isSurface && !s.IsPerilous() && t.IsTight(s)) {
				found.landings = append(found.landings, p)
			}
		}
	}
	found.hasLandings = true
	return found.landings
}

// AirTime returns how long he takes to come down to a height, from leaving the ground at an upward speed.
func (t *Terrain) AirTime(speed, rise float64) float64 {
	g := t.gravity()
	speed = max(speed-g*sim.TickLength/2, 0)
	return (speed + math.Sqrt(max(speed*speed-2*g*rise, 0))) / g
}

// leapTo returns the way, or the zero one: by a jump, by one that a roof cuts short, or by running off.
func (t *Terrain) leapTo(a *Spot, to Place) Way {
	b := t.At(to)
	if !t.mayPass(a, b) {
		return Way{}
	}
	way, roof := t.arc(a, to, quake.JumpSpeed, math.Inf(1))
	if way.To == 0 && roof > max(a.At[2]+1, b.At[2]) {
		way, _ = t.arc(a, to, quake.JumpSpeed, roof-a.At[2]-1)
	}
	if way.To == 0 && b.At[2] < a.At[2] {
		way, _ = t.arc(a, to, 0, 0)
	}
	return way
}

// mayPass rules out at little cost most leaps that go through a wall.
func (t *Terrain) mayPass(a, b *Spot) bool {
	parts := math.Ceil(Across(a.At, b.At) / (2 * t.Step))
	for part := 1.0; part < parts; part++ {
		at := a.At.Add(b.At.Sub(a.At).Mul(part / parts))
		if !t.column(t.cellAt(at)).hasRoom(at[2]-t.Step, a.At[2]+t.rise) {
			return false
		}
	}
	return true
}

// arc traces a flight at the even speed that brings him down on a place. It rises
// no higher than it is told. If a roof stops it, the height of that is returned.
func (t *Terrain) arc(a *Spot, to Place, up, highest float64) (way Way, roof float64) {
	const parts, hair = 6, 0.5
	b := t.At(to)
	g := t.gravity()
	move := Leap
	start, rise := a.At, b.At[2]-a.At[2]
	up = max(up-g*sim.TickLength/2, 0)
	apex := min(up*up/(2*g), highest)
	rising := (up - math.Sqrt(max(up*up-2*g*apex, 0))) / g
	time, across := rising+t.fallTime(apex-rise), Across(a.At, b.At)
	if across > sim.TopSpeed*time+t.Step {
		return Way{}, math.Inf(-1)
	}
	points := append(make([]geom.Vec, 0, parts+2), start)
	if up == 0 {
		// He starts to fall at the brink itself, which is up to a step on.
		start = start.Add(b.At.Sub(a.At).Vec2().Mul(min(t.Step*1.2/across, 1)).Vec3(0))
		move = Dash
		points = append(points, start)
	}
	for part := 1.0; part <= parts; part++ {
		at := time * part / parts
		z := up*at - g*at*at/2
		if at > rising {
			z = apex - g*(at-rising)*(at-rising)/2
		}
		points = append(points, start.Add(b.At.Sub(start).Vec2().Mul(part/parts).Vec3(z+hair)))
	}
	for i := range len(points) - 1 {
		if end, hit := t.trace(points[i], points[i+1]); hit.Normal[2] < -sim.FloorNormal {
			return Way{}, end[2]
		} else if hit.Fraction < 1 {
			return Way{}, math.Inf(-1)
		}
	}
	d := append(make(demand, 0, 16), t.List(a.Needs)...)
	d.add(t.List(b.Needs))
	for i := range len(points) - 1 {
		t.dodge(&d, sweep(points[i], points[i+1]), NoGate)
		t.shunCarriers(&d, points[i+1], b.Carrier)
	}
	var room [1]Way
	if ways := t.add(room[:0], a, to, move, runUp+time, d); len(ways) > 0 {
		way = ways[0]
		way.Hurter = t.hurterAlong(points)
	}
	return way, math.Inf(-1)
}

// hurterAlong returns a trigger that would hurt him on a path, or NoGate.
func (t *Terrain) hurterAlong(points []geom.Vec) int32 {
	hurter := NoGate
	t.ranges.Touching(geom.BoxAround(points...), func(item int) {
		if t.Gates[item].Nature != Hurt {
			return
		}
		planes := t.Gates[item].Zone.Inset(2).Planes()
		for i := 1; i < len(points); i++ {
			ray := geom.NewRay(points[i-1], points[i].Sub(points[i-1]))
			if _, plane := ray.Enters(planes, 1); plane >= 0 {
				hurter = int32(item)
			}
		}
	})
	return hurter
}

// shunCarriers asks that no teleporter or push, but for one, takes him at a point.
func (t *Terrain) shunCarriers(d *demand, at geom.Vec, but int32) {
	t.ranges.Touching(geom.BoxAround(at), func(item int) {
		if nature := t.Gates[item].Nature; int32(item) != but && (nature == Teleporter || nature == Push) {
			d.limit(int32(item), 1<<Gone)
		}
	})
}
