package nav

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// AirControl is a rule for steering in the air after a teleporter or a push. With 0 the player holds no
// keys. From 1 to numHeadings the player holds one heading. With the higher rules the player makes for the
// centre of any push that the origin is in, and elsewhere follows the rule that is lower by numHeadings+1.
type AirControl uint8

const (
	// numHeadings is the number of compass directions that the player may steer in.
	numHeadings = 8
	// NumAirControls is one more than the highest AirControl.
	NumAirControls AirControl = 2 + 2*numHeadings
	// MaxFlightTicks is the longest that a flight is followed.
	MaxFlightTicks = 40 * sim.TicksPerSecond
	// launchGrid is the distance, in map units, within which flights from one push count as the same. A large
	// push is cut into at most maxLaunches parts on each axis.
	launchGrid, maxLaunches = 48, 5
	// maxTransports is the most teleporters and pushes that are tried from one node.
	maxTransports = 32
)

// AirControlYaw returns the yaw that a rule steers along at a point, and whether the rule holds the forward key there.
func (g *Graph) AirControlYaw(control AirControl, at geom.Vec) (yaw float64, runs bool) {
	const turn = 360 / numHeadings
	if control > numHeadings {
		if push := g.GateAt(at, GatePush); push != NoGate {
			delta := g.Gates[push].Zone.Centre().Sub(at)
			return math.Round(geom.Bearing(delta[0], delta[1])/turn) * turn, delta.Vec2().Len() > g.Spacing/2
		}
		control -= numHeadings + 1
	}
	return float64(control-1) * turn, control > 0
}

// GateAt returns a gate of some kind whose Range contains a point, or NoGate. It ignores
// teleporters that have to be used first.
func (g *Graph) GateAt(at geom.Vec, kind GateKind) int32 {
	found := NoGate
	g.gateTree.AnyTouching(geom.BoxAround(at), func(item int) bool {
		if gate := &g.Gates[item]; gate.Kind == kind && !gate.NeedsUse {
			found = int32(item)
		}
		return found != NoGate
	})
	return found
}

// HoverDetector notices when a flight gets nowhere new, as when the player bobs at the top of a wind tunnel.
type HoverDetector struct {
	visited   geom.Box
	sinceTick int // when visited last grew
	// pinnedAt is where the player has stayed since pinnedTick, as when a current presses the player against a wall.
	pinnedAt   geom.Vec
	pinnedTick int
}

// IsHovering records the player's position, and reports whether the player has hovered for long enough to give up.
func (h *HoverDetector) IsHovering(w *sim.World) bool {
	const near, timeout = 4, 1.5 // map units, and seconds in the usual gravity
	if at := geom.BoxAround(w.Player().Origin); h.sinceTick == 0 {
		h.visited = at
		h.sinceTick = w.Ticks() + 1
	} else if !h.visited.Grown(geom.Vec{near, near, near}).ContainsBox(at) {
		h.visited = h.visited.Union(at)
		h.sinceTick = w.Ticks()
	}
	if h.pinnedTick == 0 || w.Player().Origin.Sub(h.pinnedAt).Len() > 4*near {
		h.pinnedAt = w.Player().Origin
		h.pinnedTick = w.Ticks() + 1
	}
	limit := timeout * math.Sqrt(sim.DefaultGravity/max(w.PlayerGravity(), 1))
	isSlow := w.Player().Velocity.Vec2().Len() < 2*airControlSpeed
	return sim.Seconds(w.Ticks()-h.sinceTick) > limit && isSlow || sim.Seconds(w.Ticks()-h.pinnedTick) > limit
}

// IsShootingUpRamp reports whether the player is on the ground, but goes up a slope too fast for a flight to end there.
func IsShootingUpRamp(player *sim.Entity) bool {
	const minRise = 100 // map units a second
	return player.OnGround() && player.Velocity[2] > minRise && player.Velocity.Vec2().Len() > sim.MaxSpeed
}

// airControlSpeed is roughly the speed that steering gives the player in the air, in map units a second.
const airControlSpeed = 30

// flightKey is the cache key for the flights from one teleporter, or from one part of a push.
type flightKey struct {
	gate int32
	at   geom.Vec
}

// appendTransportEdges appends the edges by which a teleporter or a push takes the player from a node. A
// teleporter may be set so deep in a wall that no node is in it, so those within a column's width count too.
// In a wide zone a sample of the nodes is enough.
func (g *Graph) appendTransportEdges(edges []Edge, a *Node) []Edge {
	tried := 0
	g.gateTree.Touching(geom.BoxAround(a.Origin).Grown(geom.Vec{g.Spacing, g.Spacing}), func(item int) {
		gate, gateID := &g.Gates[item], int32(item)
		required := append(make(preconditionSet, 0, 8), g.Preconditions(a.Preconditions)...)
		switch {
		case g.IsCancelled(), tried == maxTransports, isWide(gate.Zone) && a.Kind != Air && (a.cell.x+a.cell.y)%8 != 0:
			return
		case gate.Kind == GatePush && a.Transport == gateID, gate.Kind == GateTeleporter && gate.Zone.Contains(a.Origin):
		case gate.Kind == GateTeleporter && a.Kind != Air && g.isClear(a.Origin, gate.Zone.Inset(0.5).Nearest(a.Origin)):
			g.requireClearSweep(&required, playerSweep(a.Origin, gate.Zone.Inset(0.5).Nearest(a.Origin)), NoGate)
			g.requireNoTransport(&required, gate.Zone.Inset(0.5).Nearest(a.Origin), gateID)
		default:
			return
		}
		tried++
		for _, edge := range g.flightEdges(gateID, a.Origin) {
			all := slices.Clone(required)
			all.requireAll(g.Preconditions(edge.Preconditions))
			if preconditions, possible := g.intern(all); possible {
				edge.Preconditions = preconditions
				edges = append(edges, edge)
			}
		}
	})
	return edges
}

// flightEdges returns the edges for all that the player can reach, by each AirControl, after
// entering a teleporter or a push at a point.
func (g *Graph) flightEdges(gateID int32, at geom.Vec) []Edge {
	gate, key := &g.Gates[gateID], flightKey{gate: gateID}
	if gate.Kind == GatePush {
		for k, grid := range [...]float64{launchGrid, launchGrid, 2 * launchGrid} {
			key.at[k] = math.Floor(at[k] / max(grid, gate.Zone.Size()[k]/maxLaunches))
		}
	}
	edges, known := g.flights[key]
	if known {
		return edges
	}
	edges = g.probeFlights(gateID, at, false)
	if gate.Kind == GatePush && g.gateTree.AnyTouching(gate.Zone, func(item int) bool { return g.isRamp(int32(item)) }) {
		edges = append(edges, g.probeFlights(gateID, at, true)...)
	}
	g.flights[key] = edges
	return edges
}

// isRamp reports whether a gate is a wall that never moves and reaches into a push, and so may turn a flight aside.
func (g *Graph) isRamp(gateID int32) bool {
	gate := &g.Gates[gateID]
	return gate.Kind == GateSolid && !gate.isBox && len(gate.Poses) == 1 &&
		g.gateTree.AnyTouching(gate.Range(), func(item int) bool { return g.Gates[item].Kind == GatePush })
}

// probeFlights is [Graph.flightEdges] with no cache, in a level that has its ramps or has lost them.
func (g *Graph) probeFlights(gateID int32, at geom.Vec, hasRamps bool) []Edge {
	gate := &g.Gates[gateID]
	f := flightProbe{Graph: g, edge: Edge{Kind: Fly, Transport: gateID, HurtGate: NoGate}, hasRamps: hasRamps}
	for pose := range gate.Poses {
		f.pose = uint8(pose)
		if gate.Kind == GateTeleporter {
			at = gate.Exits[pose].Origin
			f.velocity = gate.Exits[pose].Velocity
			f.edge.Kind = Teleport
		}
		for control := range NumAirControls {
			f.edge.AirControl = control
			if wasPushed := f.run(at); !wasPushed && control == numHeadings {
				break
			}
		}
	}
	return f.edges
}

// flightProbe finds where the player lands, by running the real physics in a level that has only its pushes.
type flightProbe struct {
	*Graph
	edge          Edge
	pose          uint8 // of the teleporter or the push
	hasRamps      bool
	velocity      geom.Vec
	edges         []Edge
	preconditions preconditionSet
}

// pushOnlyWorld returns the copy of the level in which flights are probed. It has no
// entities but the player, the pushes and perhaps the ramps.
func (g *Graph) pushOnlyWorld(hasRamps bool) *sim.World {
	cached := &g.pushOnly[0]
	if hasRamps {
		cached = &g.pushOnly[1]
	}
	if *cached != nil {
		return *cached
	}
	w := g.world.Clone()
	w.God = true
	w.KeepGoing = true
	w.Player().Flags |= sim.FlagGodMode
	w.Inspect().DropScripts()
	for e := range w.After(sim.Player) {
		switch gate := g.GateOf(e.Ref); {
		case gate != NoGate && g.Gates[gate].Kind == GatePush && w.Mod() != nil:
			w.Inspect().Isolate(e, sim.Enable)
		case gate != NoGate && g.Gates[gate].Kind == GatePush:
			// A push that works only once has to survive many flights.
			w.Inspect().Isolate(e, sim.Repeat)
		case gate != NoGate && hasRamps && g.isRamp(gate):
			e.NextThink = 0
		case w.Mod() != nil:
			// A mod's push may look for the entity that it aims at.
			e.NextThink = 0
			w.SetKind(e, sim.MoveNone, sim.SolidNot)
		default:
			w.Remove(e)
		}
	}
	*cached = w
	return w
}

// run simulates one flight, and reports whether a push acted on the player.
func (f *flightProbe) run(from geom.Vec) (wasPushed bool) {
	w := f.pushOnlyWorld(f.hasRamps)
	if w.Mod() != nil {
		// A mod's push cannot be kept from removing itself.
		w = w.Clone()
	}
	w.PlacePlayer(from, 0)
	w.Launch(w.Player(), f.velocity)
	w.Client.WaterLevel = 0
	f.preconditions = append(f.preconditions[:0], Precondition{f.edge.Transport, 1 << f.pose})
	const stride = 3 // ticks between samples
	var hover HoverDetector
	for tick := 0; tick < MaxFlightTicks && f.bounds.Contains(from) && !hover.IsHovering(w); tick += stride {
		yaw, runs := f.AirControlYaw(f.edge.AirControl, from)
		w.View()[1] = yaw
		w.Client.Cmd = sim.UserCmd{}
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
		isSupported := w.Player().OnGround() || w.Client.WaterLevel >= sim.SwimLevel
		hasLanded := isSupported && !isPushed && !IsShootingUpRamp(w.Player())
		f.edge.Time = float32(float64(tick+stride) * sim.TickLength)
		wasPushed = wasPushed || isPushed
		if f.visitSegment(from, at, hasLanded) || hasLanded {
			break
		}
		from = at
	}
	return wasPushed
}

// visitSegment adds edges to the nodes that the player meets between two points of a flight,
// and reports whether a teleporter has taken the player.
func (f *flightProbe) visitSegment(from, to geom.Vec, hasLanded bool) (isTaken bool) {
	teleporter := f.GateAt(to, GateTeleporter)
	isTaken = teleporter != NoGate && f.edge.Time > 0.1
	best, minDistance := NodeID(0), math.Inf(1)
	for id := range f.NodesIn(geom.BoxAround(from, to).Grown(geom.Vec{f.Spacing, f.Spacing, layerHeight})) {
		n := f.Node(id)
		isUnder := n.cell == f.cellAt(to) && n.Origin[2] <= from[2]+heightEpsilon && n.Origin[2] >= to[2]-heightEpsilon
		switch distance := n.Origin.Sub(to).Len(); {
		case n.Gate != NoGate:
			if isUnder && n.Kind == Floor {
				f.addEdgeTo(id)
			}
		case isTaken && n.Transport == teleporter, !isTaken && hasLanded && n.Kind != Air && n.Kind != Slope:
			z := max(to[2], n.Origin[2])
			if distance < minDistance && f.isClear(to.Vec2().Vec3(z), n.Origin.Vec2().Vec3(z)) {
				best = id
				minDistance = distance
			}
		case n.Kind == Air && n.cell == f.cellAt(to) && distance < layerHeight/2 && f.isInTargetZone(n.Origin):
			f.addEdgeTo(id)
		}
	}
	f.requireClearSweep(&f.preconditions, geom.Sweep{Box: classes.PlayerBox.Moved(from), Delta: to.Sub(from)}, NoGate)
	if best != 0 {
		f.addEdgeTo(best)
	}
	return isTaken
}

func (g *Graph) isInTargetZone(at geom.Vec) bool {
	return g.targetTree.AnyTouching(geom.BoxAround(at), func(int) bool { return true })
}

func (f *flightProbe) addEdgeTo(id NodeID) {
	required := slices.Clone(f.preconditions)
	for i, pre := range required {
		if f.hasRamps && f.isRamp(pre.Gate) {
			// The flight has grazed the ramp, and so counts on it.
			required[i].Poses = 1
		}
	}
	required.requireAll(f.Preconditions(f.Node(id).Preconditions))
	preconditions, possible := f.intern(required)
	if possible && !slices.ContainsFunc(f.edges, func(edge Edge) bool { return edge.To == id }) {
		f.edge.To = id
		f.edge.Preconditions = preconditions
		f.edges = append(f.edges, f.edge)
	}
}
