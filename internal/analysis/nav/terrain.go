// Package nav knows where a player can be in a level, and by which moves he
// may get from one such spot to another. A running level goes in, and is not changed.
//
// The level is sampled in columns on a grid. In each, the player's box is swept
// from top to bottom, and the spots are where it rests, swims or hangs in a trigger.
// Whatever can move, go or be switched is a [Gate] with some poses. Spots and ways
// are worked out against the world alone, and list the poses that they need, so one
// terrain serves for every state of the level. A [Forecast] tells when needs are met.
//
// All is worked out when it is first asked for, and is a hopeful guess: it is up
// to the caller to try a way in the real physics. A terrain is for one goroutine.
package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// Place is the number of a spot. None has the number 0.
type Place int32

// MostSpots bounds the memory that a terrain takes.
const MostSpots = 750_000

// Terrain is a level's spots and ways.
type Terrain struct {
	Gates []Gate
	// Step is the distance between columns, in map units.
	Step float64
	// Most is how many spots it may have.
	Most int
	// IsCutOff tells that nothing more is to be worked out for now, as the time is up.
	IsCutOff func() bool
	// Crowd is a point in a column that has no spots because too much can be there, or nil.
	Crowd *geom.Vec

	world   *sim.World
	solids  *geom.CollisionModel
	bounds  geom.Box // of everywhere that he can be
	gateOf  map[sim.Ref]int32
	ranges  *geom.BVH // of the gates, for his origin
	marks   []geom.Box
	markers *geom.BVH
	// rise is the height of a jump.
	rise float64

	spots     []*Spot
	tiles     map[cell]*tile
	needs     [][]Need
	needsBy   map[string]Needs
	flights   map[launch][]Way
	bare      *sim.World
	links     int // ways, leaps, covers and needs
	stretches []geom.Span
}

// New returns the terrain of a level. The marks are boxes in which it matters to
// have the player's origin, even where he cannot stand.
func New(w *sim.World, gates []Gate, marks []geom.Box, step float64) *Terrain {
	t := &Terrain{
		Gates: gates, Step: step, Most: MostSpots, IsCutOff: func() bool { return false },
		world: w, solids: w.Solids(w.At(sim.Worldspawn)), bounds: w.Bounds().Union(w.Player().Bounds()),
		gateOf: map[sim.Ref]int32{}, marks: marks, markers: geom.NewBVH(marks),
		spots: []*Spot{nil}, tiles: map[cell]*tile{}, needs: [][]Need{nil}, needsBy: map[string]Needs{"": 0}, flights: map[launch][]Way{},
	}
	ranges := make([]geom.Box, len(gates))
	for i := range gates {
		ranges[i], t.gateOf[gates[i].Ref] = gates[i].Range(), int32(i)
		t.bounds = t.bounds.Union(ranges[i])
	}
	for _, mark := range marks {
		t.bounds = t.bounds.Union(mark)
	}
	const margin = 64
	t.ranges, t.bounds = geom.NewBVH(ranges), t.bounds.Grown(geom.Vec{margin, margin, margin})
	t.rise = min(quake.JumpSpeed*quake.JumpSpeed/(2*t.gravity())-quake.JumpSpeed*sim.TickLength/2, t.bounds.Size()[2])
	return t
}

// gravity is never so weak that a fall has no end.
func (t *Terrain) gravity() float64 { return max(t.world.Gravity, 1) }

// At returns the spot of a place.
func (t *Terrain) At(p Place) *Spot { return t.spots[p] }

// Len returns a number above that of any place so far.
func (t *Terrain) Len() int { return len(t.spots) }

// IsFull reports whether the terrain has grown as large as it may. From then on it has no more spots.
func (t *Terrain) IsFull() bool {
	return t.Size() > t.Most
}

// Size returns how many spots it has, or for how many it takes the memory, if that is more.
func (t *Terrain) Size() int {
	const columnsPerSpot, linksPerSpot = 2, 12
	return max(len(t.spots), len(t.tiles)*tileSide*tileSide/columnsPerSpot, t.links/linksPerSpot)
}

// GateOf returns an entity's gate, or NoGate.
func (t *Terrain) GateOf(ref sim.Ref) int32 {
	if gate, ok := t.gateOf[ref]; ok {
		return gate
	}
	return NoGate
}

// GatesIn lists those that the player may ever meet with his origin in a box.
func (t *Terrain) GatesIn(box geom.Box) (gates []int32) {
	t.ranges.Touching(box, func(item int) { gates = append(gates, int32(item)) })
	return gates
}

// Around returns the origins at which the player's box meets another.
func Around(box geom.Box) geom.Box {
	return geom.Box{Min: box.Min.Sub(classes.PlayerBox.Max), Max: box.Max.Sub(classes.PlayerBox.Min)}
}

// Zone returns the origins at which the player touches a trigger.
func Zone(trigger *sim.Entity) geom.Box { return Around(trigger.Reach().Grown(geom.Vec{1, 1, 1})) }

func sweep(from, to geom.Vec) geom.Sweep {
	return geom.Sweep{Box: classes.PlayerBox.Moved(from), Delta: to.Sub(from)}
}

// trace moves the player's box through the world alone.
func (t *Terrain) trace(from, to geom.Vec) (end geom.Vec, hit geom.Hit) {
	s := sweep(from, to)
	hit = t.solids.Trace(&s)
	return from.Add(s.Delta.Mul(hit.Fraction)), hit
}

func (t *Terrain) isClear(from, to geom.Vec) bool {
	_, hit := t.trace(from, to)
	return hit.Fraction == 1 && !hit.StartSolid
}

// Across returns the distance between two points as seen from above.
func Across(a, b geom.Vec) float64 {
	x, y := a[0]-b[0], a[1]-b[1]
	return math.Sqrt(x*x + y*y)
}

// Where returns the place that the player is at in some state of the level, or 0.
func (t *Terrain) Where(w *sim.World) (best Place) {
	const sideways, upright = 2.5, 72 // in steps, and in map units
	player := w.Player()
	least := math.Inf(1)
	ground := NoGate
	if player.OnGround {
		ground = t.GateOf(player.Ground)
	}
	for p := range t.Within(geom.BoxAround(player.Origin).Grown(geom.Vec{sideways * t.Step, sideways * t.Step, upright})) {
		s := t.At(p)
		at := t.Now(w, s)
		distance := Across(at, player.Origin) + 2*math.Abs(at[2]-player.Origin[2])
		if s.Gate != ground {
			distance += t.Step
		}
		if s.Footing == Air || s.Footing == Slope {
			distance += 2 * t.Step
		}
		if distance >= least || !t.Holds(w, s.Needs, NoGate, 0) {
			continue
		}
		level := geom.Vec{2: max(at[2]-player.Origin[2], 0)}
		if w.Sweep(player.Origin.Add(level), at.Sub(player.Origin).Vec2().Vec3(0)).Fraction < 1 {
			distance += 4 * t.Step
		}
		if distance < least {
			best = p
			least = distance
		}
	}
	return best
}

// Now returns where a spot is in some state of the level. One on a gate goes with it.
func (t *Terrain) Now(w *sim.World, s *Spot) geom.Vec {
	if s.Gate == NoGate {
		return s.At
	}
	g := &t.Gates[s.Gate]
	return s.At.Add(w.At(g.Ref).Origin.Sub(g.Poses[s.Pose]))
}
