package nav

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// AirControl is a rule for the keys while the player is thrown about. With the zero one he holds none.
type AirControl uint8

const (
	// numHeadings is how many ways there are to steer.
	numHeadings = 8
	// NumAirControls is above every steering. From 1 he keeps to one heading, and from
	// 1+headings he does so only outside a push, and within one makes for its middle.
	NumAirControls AirControl = 2 + 2*numHeadings
	// MaxFlightTicks is in ticks.
	MaxFlightTicks = 15 * sim.TicksPerSecond
	// launchGrid is the distance, in map units, within which flights count as the same.
	launchGrid = 48
	// maxTransports bounds the teleporters and pushes that are tried from one spot.
	maxTransports = 32
)

// AirControlYaw returns the yaw along which to run by a steering, and whether to.
func (t *Graph) AirControlYaw(s AirControl, at geom.Vec) (yaw float64, runs bool) {
	const turn = 360 / numHeadings
	if s > numHeadings {
		if push := t.GateAt(at, GatePush); push != NoGate {
			way := t.Gates[push].Zone.Centre().Sub(at)
			return math.Round(geom.Bearing(way[0], way[1])/turn) * turn, way.Vec2().Len() > t.Spacing/2
		}
		s -= numHeadings + 1
	}
	return float64(s-1) * turn, s > 0
}

// GateAt returns a gate of some nature in whose zone a point is, or NoGate.
func (t *Graph) GateAt(at geom.Vec, nature GateKind) int32 {
	found := NoGate
	t.gateTree.AnyTouching(geom.BoxAround(at), func(item int) bool {
		if g := &t.Gates[item]; g.Kind == nature && !g.NeedsUse {
			found = int32(item)
		}
		return found != NoGate
	})
	return found
}

// HoverDetector notices when a flight gets nowhere new, as when he bobs at the top of an updraught.
type HoverDetector struct {
	visited   geom.Box
	sinceTick int // the tick
}

// IsHovering takes in where the player is, and reports whether he has been hovering for long enough to give up.
func (h *HoverDetector) IsHovering(w *sim.World) bool {
	const near, patience = 4, 1.5 // map units, and seconds in the usual gravity
	if at := geom.BoxAround(w.Player().Origin); h.sinceTick == 0 {
		h.visited, h.sinceTick = at, w.Ticks()+1
	} else if !h.visited.Grown(geom.Vec{near, near, near}).ContainsBox(at) {
		h.visited, h.sinceTick = h.visited.Union(at), w.Ticks()
	}
	return float64(w.Ticks()-h.sinceTick)*sim.TickLength > patience*math.Sqrt(sim.DefaultGravity/max(w.Gravity, 1)) && w.Player().Velocity.Vec2().Len() < 2*airControlSpeed
}

// airControlSpeed is about what steering gives him in the air, in map units a second.
const airControlSpeed = 30

// flightKey stands for the flights from one teleporter, or from one part of a push.
type flightKey struct {
	gate int32
	at   geom.Vec
}

// appendTransportEdges appends the ways by which a teleporter or a push takes him from a spot.
// A teleporter may be set so deep in a wall that he has to lean into it.
func (t *Graph) appendTransportEdges(ways []Edge, a *Node) []Edge {
	tried := 0
	t.gateTree.Touching(geom.BoxAround(a.Origin).Grown(geom.Vec{t.Spacing, t.Spacing}), func(item int) {
		g, gate := &t.Gates[item], int32(item)
		d := append(make(preconditionSet, 0, 8), t.Preconditions(a.Preconditions)...)
		switch {
		case t.IsCancelled(), tried == maxTransports:
			return
		case g.Kind == GatePush && a.Transport == gate, g.Kind == GateTeleporter && g.Zone.Contains(a.Origin):
		case g.Kind == GateTeleporter && a.Kind != Air && t.isClear(a.Origin, g.Zone.Inset(0.5).Nearest(a.Origin)):
			t.requireClearSweep(&d, playerSweep(a.Origin, g.Zone.Inset(0.5).Nearest(a.Origin)), NoGate)
			t.requireNoTransport(&d, g.Zone.Inset(0.5).Nearest(a.Origin), gate)
		default:
			return
		}
		tried++
		d.require(gate, 1)
		for _, way := range t.flightEdges(gate, a.Origin) {
			all := slices.Clone(d)
			all.requireAll(t.Preconditions(way.Preconditions))
			if needs, possible := t.intern(all); possible {
				way.Preconditions = needs
				ways = append(ways, way)
			}
		}
	})
	return ways
}

func (t *Graph) flightEdges(gate int32, at geom.Vec) []Edge {
	g, key := &t.Gates[gate], flightKey{gate: gate}
	if g.Kind == GatePush {
		key.at = geom.Vec{math.Floor(at[0] / launchGrid), math.Floor(at[1] / launchGrid), math.Floor(at[2] / launchGrid / 2)}
	}
	ways, known := t.flights[key]
	if known {
		return ways
	}
	f := flightProbe{Graph: t, edge: Edge{Kind: Fly, Transport: gate, HurtGate: NoGate}}
	if g.Kind == GateTeleporter {
		at = g.destination
		f.velocity = g.exitVelocity
		f.edge.Kind = Teleport
	}
	for f.edge.AirControl = range NumAirControls {
		if wasPushed := f.run(at); !wasPushed && f.edge.AirControl == numHeadings {
			break
		}
	}
	t.flights[key] = f.edges
	return f.edges
}

// flightProbe finds where he comes down, by the real physics in a level with only its pushes.
type flightProbe struct {
	*Graph
	edge          Edge
	velocity      geom.Vec
	edges         []Edge
	preconditions preconditionSet
}

func (t *Graph) pushOnlyWorld() *sim.World {
	if t.pushOnly != nil {
		return t.pushOnly
	}
	w := t.world.Clone()
	w.God = true
	w.Logic = nil
	for e := range w.After(sim.Player) {
		if gate := t.GateOf(e.Ref); gate == NoGate || t.Gates[gate].Kind != GatePush {
			w.Remove(e)
		} else {
			// One that works once is to stay.
			e.SpawnFlags = 0
		}
	}
	t.pushOnly = w
	return w
}

// run makes one flight, and reports whether a push had a part in it.
func (f *flightProbe) run(from geom.Vec) (wasPushed bool) {
	w := f.pushOnlyWorld()
	w.PlacePlayer(from, 0)
	w.Launch(w.Player(), f.velocity)
	w.Client.WaterLevel = 0
	f.preconditions = f.preconditions[:0]
	const stride = 3 // ticks between looks
	var hover HoverDetector
	for tick := 0; tick < MaxFlightTicks && f.bounds.Contains(from) && !hover.IsHovering(w); tick += stride {
		yaw, runs := f.AirControlYaw(f.edge.AirControl, from)
		w.Player().Angles[1] = yaw
		w.Client.Cmd = (sim.UserCmd{})
		if runs {
			w.Client.Cmd.Forward = sim.MaxSpeed
		}
		for range stride {
			if w.Tick() != nil {
				return wasPushed
			}
		}
		w.TakeEvents()
		at := w.Player().Origin
		isPushed := f.GateAt(at, GatePush) != NoGate
		hasLanded := !isPushed && (w.Player().OnGround || w.Client.WaterLevel >= sim.SwimLevel)
		f.edge.Time = float32(float64(tick+stride) * sim.TickLength)
		wasPushed = wasPushed || isPushed
		if f.visitSegment(from, at, hasLanded) || hasLanded {
			break
		}
		from = at
	}
	return wasPushed
}

// visitSegment adds the ways to what he meets between two points, and reports whether a teleporter has taken him.
func (f *flightProbe) visitSegment(from, to geom.Vec, hasLanded bool) (isTaken bool) {
	teleporter := f.GateAt(to, GateTeleporter)
	isTaken = teleporter != NoGate && f.edge.Time > 0.1
	best, least := NodeID(0), math.Inf(1)
	for p := range f.NodesIn(geom.BoxAround(from, to).Grown(geom.Vec{f.Spacing, f.Spacing, layerHeight})) {
		s := f.Node(p)
		isUnder := s.cell == f.cellAt(to) && s.Origin[2] <= from[2]+heightEpsilon && s.Origin[2] >= to[2]-heightEpsilon
		switch distance := s.Origin.Sub(to).Len(); {
		case s.Gate != NoGate:
			if isUnder && s.Kind == Floor {
				f.addEdgeTo(p)
			}
		case isTaken && s.Transport == teleporter, !isTaken && hasLanded && s.Kind != Air && s.Kind != Slope:
			if distance < least && f.isClear(to.Vec2().Vec3(max(to[2], s.Origin[2])), s.Origin.Vec2().Vec3(max(to[2], s.Origin[2]))) {
				best = p
				least = distance
			}
		case s.Kind == Air && s.cell == f.cellAt(to) && distance < layerHeight/2 && f.isInTargetZone(s.Origin):
			f.addEdgeTo(p)
		}
	}
	f.requireClearSweep(&f.preconditions, geom.Sweep{Box: classes.PlayerBox.Moved(from), Delta: to.Sub(from)}, NoGate)
	if best != 0 {
		f.addEdgeTo(best)
	}
	return isTaken
}

func (t *Graph) isInTargetZone(at geom.Vec) bool {
	return t.targetTree.AnyTouching(geom.BoxAround(at), func(int) bool { return true })
}

func (f *flightProbe) addEdgeTo(p NodeID) {
	d := slices.Clone(f.preconditions)
	d.requireAll(f.Preconditions(f.Node(p).Preconditions))
	needs, possible := f.intern(d)
	if possible && !slices.ContainsFunc(f.edges, func(w Edge) bool { return w.To == p }) {
		f.edge.To = p
		f.edge.Preconditions = needs
		f.edges = append(f.edges, f.edge)
	}
}
