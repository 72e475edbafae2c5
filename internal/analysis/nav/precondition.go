package nav

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Precondition requires a gate to be in one of a set of poses.
type Precondition struct {
	Gate  int32
	Poses PoseSet
}

// PreconditionsID identifies an interned list of preconditions, which must all be met at
// once. The empty list has the ID 0.
type PreconditionsID int32

// Preconditions returns the list that an ID stands for.
func (g *Graph) Preconditions(id PreconditionsID) []Precondition { return g.preconditions[id] }

// AreMet reports whether a list of preconditions will be met in a world after a few seconds.
// It ignores the precondition on the gate except.
func (g *Graph) AreMet(w *sim.World, id PreconditionsID, except int32, after float64) bool {
	for _, pre := range g.preconditions[id] {
		if pre.Gate != except && pre.Poses&(1<<g.Gates[pre.Gate].PoseIn(w, after)) == 0 {
			return false
		}
	}
	return true
}

// Combine returns the union of two lists of preconditions, and whether they can be met at once.
func (g *Graph) Combine(a, b PreconditionsID) (PreconditionsID, bool) {
	var required preconditionSet
	required.requireAll(g.preconditions[a])
	required.requireAll(g.preconditions[b])
	return g.intern(required)
}

// preconditionSet is a list of preconditions that is being built. It has at most one for each gate.
type preconditionSet []Precondition

// require restricts a gate to some poses. A set that grows too long is made impossible to meet.
func (s *preconditionSet) require(gate int32, poses PoseSet) {
	if len(*s) >= MaxGatesPerColumn {
		(*s)[0].Poses = 0
	} else if i := slices.IndexFunc(*s, func(p Precondition) bool { return p.Gate == gate }); i >= 0 {
		(*s)[i].Poses &= poses
	} else {
		*s = append(*s, Precondition{gate, poses})
	}
}

// allowedPoses returns the poses of a gate that have not been ruled out.
func (s *preconditionSet) allowedPoses(gate int32) PoseSet {
	for _, p := range *s {
		if p.Gate == gate {
			return p.Poses
		}
	}
	return AnyPose
}

func (s *preconditionSet) requireAll(preconditions []Precondition) {
	for _, p := range preconditions {
		s.require(p.Gate, p.Poses)
	}
}

// requireFree rules out the poses in which a solid gate blocks a column between two heights.
func (s *preconditionSet) requireFree(c *column, low, high float64) {
	var poses PoseSet
	for i := range c.gateSpans {
		solid := &c.gateSpans[i]
		if solid.low < high-heightEpsilon && solid.high > low+heightEpsilon {
			poses |= 1 << solid.pose
		}
		// The spans of one gate are consecutive.
		if poses != 0 && (i+1 == len(c.gateSpans) || c.gateSpans[i+1].gate != solid.gate) {
			s.require(solid.gate, ^poses)
			poses = 0
		}
	}
}

// intern returns the ID of a set of preconditions, and whether the set can be met.
func (g *Graph) intern(required preconditionSet) (PreconditionsID, bool) {
	if len(required) == 0 {
		return 0, true
	}
	slices.SortFunc(required, func(a, b Precondition) int { return cmp.Compare(a.Gate, b.Gate) })
	key := make([]byte, 0, 64)
	for _, pre := range required {
		if pre.Poses == 0 {
			return 0, false
		}
		key = binary.LittleEndian.AppendUint32(key, uint32(pre.Gate))
		key = binary.LittleEndian.AppendUint64(key, uint64(pre.Poses))
	}
	id, known := g.preconditionIDs[string(key)]
	if !known {
		id = PreconditionsID(len(g.preconditions))
		g.numBytes += 2*mapEntryBytes + len(key) + len(required)*preconditionBytes
		g.preconditions = append(g.preconditions, slices.Clone(required))
		g.preconditionIDs[string(key)] = id
	}
	return id, true
}

// requireClearSweep rules out the poses in which a solid gate, other than the gate except, blocks a sweep.
func (g *Graph) requireClearSweep(required *preconditionSet, s geom.Sweep, except int32) {
	origins := s.Bounds()
	if s.Box.Size()[2] > 1 {
		origins = geom.Box{Min: origins.Min.Sub(classes.PlayerBox.Min), Max: origins.Max.Sub(classes.PlayerBox.Max)}
	}
	g.gateTree.Touching(origins, func(item int) {
		gate := &g.Gates[item]
		if gate.Kind != GateSolid || int32(item) == except {
			return
		}
		// near holds the gate's origins at which it can touch the sweep at all.
		near := geom.Box{Min: origins.Min.Sub(gate.Zone.Max), Max: origins.Max.Sub(gate.Zone.Min)}
		for left := required.allowedPoses(int32(item)) & (1<<len(gate.Poses) - 1); left != 0; left &= left - 1 {
			pose := bits.TrailingZeros64(uint64(left))
			origin := &gate.Poses[pose]
			if !near.Contains(*origin) {
				continue
			}
			moved := s
			moved.Box = s.Box.Moved(origin.Mul(-1))
			if hit := gate.model.Trace(moved); hit.Fraction < 1 || hit.StartSolid {
				required.require(int32(item), ^(1 << pose))
			}
		}
	})
}
