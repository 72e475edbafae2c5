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

// Precondition is that a gate is in one of some poses.
type Precondition struct {
	Gate  int32
	Poses PoseSet
}

// PreconditionsID is the number of a list of needs, which must all be met at once. The empty one has the number 0.
type PreconditionsID int32

// Preconditions returns the needs of a number.
func (t *Graph) Preconditions(n PreconditionsID) []Precondition { return t.preconditions[n] }

// AreMet reports whether needs will be met after a short time, but for those of one gate.
func (t *Graph) AreMet(w *sim.World, n PreconditionsID, but int32, after float64) bool {
	for _, need := range t.preconditions[n] {
		if need.Gate != but && need.Poses&(1<<t.Gates[need.Gate].PoseIn(w, after)) == 0 {
			return false
		}
	}
	return true
}

// Combine returns the needs of two lists together, and whether they can be met at once.
func (t *Graph) Combine(a, b PreconditionsID) (PreconditionsID, bool) {
	var d preconditionSet
	d.requireAll(t.preconditions[a])
	d.requireAll(t.preconditions[b])
	return t.intern(d)
}

// preconditionSet is a list of needs under way.
type preconditionSet []Precondition

// require adds a need. A demand that has too many cannot be met.
func (d *preconditionSet) require(gate int32, poses PoseSet) {
	if len(*d) >= MaxGatesPerColumn {
		(*d)[0].Poses = 0
	} else if i := slices.IndexFunc(*d, func(n Precondition) bool { return n.Gate == gate }); i >= 0 {
		(*d)[i].Poses &= poses
	} else {
		*d = append(*d, Precondition{gate, poses})
	}
}

// allowedPoses returns the poses of a gate that have not been ruled out.
func (d *preconditionSet) allowedPoses(gate int32) PoseSet {
	for _, n := range *d {
		if n.Gate == gate {
			return n.Poses
		}
	}
	return AnyPose
}

func (d *preconditionSet) requireAll(needs []Precondition) {
	for _, n := range needs {
		d.require(n.Gate, n.Poses)
	}
}

// requireFree asks that nothing solid is in a column between two heights.
func (d *preconditionSet) requireFree(c *column, low, high float64) {
	var poses PoseSet
	for i := range c.gateSpans {
		cover := &c.gateSpans[i]
		if cover.low < high-heightEpsilon && cover.high > low+heightEpsilon {
			poses |= 1 << cover.pose
		}
		// Those of one gate are together.
		if poses != 0 && (i+1 == len(c.gateSpans) || c.gateSpans[i+1].gate != cover.gate) {
			d.require(cover.gate, ^poses)
			poses = 0
		}
	}
}

// intern returns that of a demand, and whether it can be met.
func (t *Graph) intern(d preconditionSet) (PreconditionsID, bool) {
	if len(d) == 0 {
		return 0, true
	}
	slices.SortFunc(d, func(a, b Precondition) int { return cmp.Compare(a.Gate, b.Gate) })
	key := make([]byte, 0, 64)
	for _, n := range d {
		if n.Poses == 0 {
			return 0, false
		}
		key = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32(key, uint32(n.Gate)), uint64(n.Poses))
	}
	n, known := t.preconditionIDs[string(key)]
	if !known {
		n = PreconditionsID(len(t.preconditions))
		t.numLinks = t.numLinks + len(d)
		t.preconditions = append(t.preconditions, slices.Clone(d))
		t.preconditionIDs[string(key)] = n
	}
	return n, true
}

// requireClearSweep asks that no solid gate, but for one, is in the way of a sweep.
func (t *Graph) requireClearSweep(d *preconditionSet, s geom.Sweep, but int32) {
	origins := s.Bounds()
	if s.Box.Size()[2] > 1 {
		origins = geom.Box{Min: origins.Min.Sub(classes.PlayerBox.Min), Max: origins.Max.Sub(classes.PlayerBox.Max)}
	}
	t.gateTree.Touching(origins, func(item int) {
		g := &t.Gates[item]
		if g.Kind != GateSolid || int32(item) == but {
			return
		}
		// The poses in which it is near the sweep at all.
		near := geom.Box{Min: origins.Min.Sub(g.Zone.Max), Max: origins.Max.Sub(g.Zone.Min)}
		for left := d.allowedPoses(int32(item)) & (1<<len(g.Poses) - 1); left != 0; left &= left - 1 {
			pose := bits.TrailingZeros64(uint64(left))
			origin := &g.Poses[pose]
			if !near.Contains(*origin) {
				continue
			}
			moved := s
			moved.Box = s.Box.Moved(origin.Mul(-1))
			if hit := g.model.Trace(&moved); hit.Fraction < 1 || hit.StartSolid {
				d.require(int32(item), ^(1 << pose))
			}
		}
	})
}
