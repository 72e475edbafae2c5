package nav

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Steering is a rule for the keys while the player is thrown about. With the zero one he holds none.
type Steering uint8

const (
	// headings is how many ways there are to steer.
	headings = 8
	// Steerings is above every steering. From 1 he keeps to one heading, and from
	// 1+headings he does so only outside a push, and within one makes for its middle.
	Steerings Steering = 2 + 2*headings
	// LongestFlight is in ticks.
	LongestFlight = 15 * sim.TicksPerSecond
	// launchGrid is the distance, in map units, within which flights count as the same.
	launchGrid = 48
	// mostCarriers bounds the teleporters and pushes that are tried from one spot.
	mostCarriers = 32
)

// Steer returns the yaw along which to run by a steering, and whether to.
func (t *Terrain) Steer(s Steering, at geom.Vec) (yaw float64, runs bool) {
	const turn = 360 / headings
	if s > headings {
		if push := t.CarrierAt(at, Push); push != NoGate {
			way := t.Gates[push].Zone.Centre().Sub(at)
			return math.Round(geom.Bearing(way[0], way[1])/turn) * turn, way.Vec2().Len() > t.Step/2
		}
		s -= headings + 1
	}
	return float64(s-1) * turn, s > 0
}

// CarrierAt returns a gate of some nature in whose zone a point is, or NoGate.
func (t *Terrain) CarrierAt(at geom.Vec, nature Nature) int32 {
	found := NoGate
	t.ranges.AnyTouching(geom.BoxAround(at), func(item int) bool {
		if g := &t.Gates[item]; g.Nature == nature && !g.Waits {
			found = int32(item)
		}
		return found != NoGate
	})
	return found
}

// Hover notices when a flight gets nowhere new, as when he bobs at the top of an updraught.
type Hover struct {
	seen  geom.Box
	since int // the tick
}

// Lasts takes in where the player is, and reports whether he has been hovering for long enough to give up.
func (h *Hover) Lasts(w *sim.World) bool {
	const near, patience = 4, 1.5 // map units, and seconds in the usual gravity
	if at := geom.BoxAround(w.Player().Origin); h.since == 0 {
		h.seen, h.since = at, w.Ticks()+1
	} else if !h.seen.Grown(geom.Vec{near, near, near}).ContainsBox(at) {
		h.seen, h.since = h.seen.Union(at), w.Ticks()
	}
	return float64(w.Ticks()-h.since)*sim.TickLength > patience*math.Sqrt(sim.DefaultGravity/max(w.Gravity, 1)) && w.Player().Velocity.Vec2().Len() < 2*stillSpeed
}

// stillSpeed is about what steering gives him in the air, in map units a second.
const stillSpeed = 30

// launch stands for the flights from one teleporter, or from one part of a push.
type launch struct {
	gate int32
	at   geom.Vec
}

// carried appends the ways by which a teleporter or a push takes him from a spot.
// A teleporter may be set so deep in a wall that he has to lean into it.
func (t *Terrain) carried(ways []Way, a *Spot) []Way {
	tried := 0
	t.ranges.Touching(geom.BoxAround(a.At).Grown(geom.Vec{t.Step, t.Step}), func(item int) {
		g, gate := &t.Gates[item], int32(item)
		d := append(make(demand, 0, 8), t.List(a.Needs)...)
		switch {
		case t.IsCutOff(), tried == mostCarriers:
			return
		case g.Nature == Push && a.Carrier == gate, g.Nature == Teleporter && g.Zone.Contains(a.At):
		case g.Nature == Teleporter && a.Footing != Air && t.isClear(a.At, g.Zone.Inset(0.5).Nearest(a.At)):
			t.dodge(&d, sweep(a.At, g.Zone.Inset(0.5).Nearest(a.At)), NoGate)
			t.shunCarriers(&d, g.Zone.Inset(0.5).Nearest(a.At), gate)
		default:
			return
		}
		tried++
		d.limit(gate, 1)
		for _, way := range t.flightsFrom(gate, a.At) {
			all := slices.Clone(d)
			all.add(t.List(way.Needs))
			if needs, possible := t.number(all); possible {
				way.Needs = needs
				ways = append(ways, way)
			}
		}
	})
	return ways
}

func (t *Terrain) flightsFrom(gate int32, at geom.Vec) []Way {
	g, key := &t.Gates[gate], launch{gate: gate}
	if g.Nature == Push {
		key.at = geom.Vec{math.Floor(at[0] / launchGrid), math.Floor(at[1] / launchGrid), math.Floor(at[2] / launchGrid / 2)}
	}
	ways, known := t.flights[key]
	if known {
		return ways
	}
	f := flight{Terrain: t, way: Way{Move: Fly, Carrier: gate, Hurter: NoGate}}
	if g.Nature == Teleporter {
		at = g.arrival
		f.velocity = g.velocity
		f.way.Move = Teleport
	}
	for f.way.Steering = range Steerings {
		if wasPushed := f.run(at); !wasPushed && f.way.Steering == headings {
			break
		}
	}
	t.flights[key] = f.ways
	return f.ways
}

// flight finds where he comes down, by the real physics in a level with only its pushes.
type flight struct {
	*Terrain
	way      Way
	velocity geom.Vec
	ways     []Way
	needs    demand
}

func (t *Terrain) bareWorld() *sim.World {
	if t.bare != nil {
		return t.bare
	}
	w := t.world.Clone()
	w.God = true
	w.Logic = nil
	for e := range w.After(sim.Player) {
		if gate := t.GateOf(e.Ref); gate == NoGate || t.Gates[gate].Nature != Push {
			w.Remove(e)
		} else {
			// One that works once is to stay.
			e.Flags = 0
		}
	}
	t.bare = w
	return w
}

// run makes one flight, and reports whether a push had a part in it.
func (f *flight) run(from geom.Vec) (wasPushed bool) {
	w := f.bareWorld()
	w.Place(from, 0)
	w.Launch(w.Player(), f.velocity)
	w.Client.WaterLevel = 0
	f.needs = f.needs[:0]
	const stride = 3 // ticks between looks
	var hover Hover
	for tick := 0; tick < LongestFlight && f.bounds.Contains(from) && !hover.Lasts(w); tick += stride {
		yaw, runs := f.Steer(f.way.Steering, from)
		w.Player().Angles[1] = yaw
		w.Client.Keys = (sim.Keys{})
		if runs {
			w.Client.Keys.Forward = sim.TopSpeed
		}
		for range stride {
			if w.Tick() != nil {
				return wasPushed
			}
		}
		w.Take()
		at := w.Player().Origin
		isPushed := f.CarrierAt(at, Push) != NoGate
		hasLanded := !isPushed && (w.Player().OnGround || w.Client.WaterLevel >= sim.SwimLevel)
		f.way.Time = float32(float64(tick+stride) * sim.TickLength)
		wasPushed = wasPushed || isPushed
		if f.pass(from, at, hasLanded) || hasLanded {
			break
		}
		from = at
	}
	return wasPushed
}

// pass adds the ways to what he meets between two points, and reports whether a teleporter has taken him.
func (f *flight) pass(from, to geom.Vec, hasLanded bool) (isTaken bool) {
	teleporter := f.CarrierAt(to, Teleporter)
	isTaken = teleporter != NoGate && f.way.Time > 0.1
	best, least := Place(0), math.Inf(1)
	for p := range f.Within(geom.BoxAround(from, to).Grown(geom.Vec{f.Step, f.Step, layer})) {
		s := f.At(p)
		isUnder := s.cell == f.cellAt(to) && s.At[2] <= from[2]+slack && s.At[2] >= to[2]-slack
		switch distance := s.At.Sub(to).Len(); {
		case s.Gate != NoGate:
			if isUnder && s.Footing == Floor {
				f.land(p)
			}
		case isTaken && s.Carrier == teleporter, !isTaken && hasLanded && s.Footing != Air && s.Footing != Slope:
			if distance < least && f.isClear(to.Vec2().Vec3(max(to[2], s.At[2])), s.At.Vec2().Vec3(max(to[2], s.At[2]))) {
				best = p
				least = distance
			}
		case s.Footing == Air && s.cell == f.cellAt(to) && distance < layer/2 && f.isMarked(s.At):
			f.land(p)
		}
	}
	f.dodge(&f.needs, geom.Sweep{Box: classes.PlayerBox.Moved(from), Delta: to.Sub(from)}, NoGate)
	if best != 0 {
		f.land(best)
	}
	return isTaken
}

func (t *Terrain) isMarked(at geom.Vec) bool {
	return t.markers.AnyTouching(geom.BoxAround(at), func(int) bool { return true })
}

func (f *flight) land(p Place) {
	d := slices.Clone(f.needs)
	d.add(f.List(f.At(p).Needs))
	needs, possible := f.number(d)
	if possible && !slices.ContainsFunc(f.ways, func(w Way) bool { return w.To == p }) {
		f.way.To = p
		f.way.Needs = needs
		f.ways = append(f.ways, f.way)
	}
}
