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

// Need is that a gate is in one of some poses.
type Need struct {
	Gate  int32
	Poses Poses
}

// Needs is the number of a list of needs, which must all be met at once. The empty one has the number 0.
type Needs int32

// List returns the needs of a number.
func (t *Terrain) List(n Needs) []Need { return t.needs[n] }

// Holds reports whether needs will be met after a short time, but for those of one gate.
func (t *Terrain) Holds(w *sim.World, n Needs, but int32, after float64) bool {
	for _, need := range t.needs[n] {
		if need.Gate != but && need.Poses&(1<<t.Gates[need.Gate].PoseIn(w, after)) == 0 {
			return false
		}
	}
	return true
}

// Both returns the needs of two lists together, and whether they can be met at once.
func (t *Terrain) Both(a, b Needs) (Needs, bool) {
	var d demand
	d.add(t.needs[a])
	d.add(t.needs[b])
	return t.number(d)
}

// demand is a list of needs under way.
type demand []Need

// limit adds a need. A demand that has too many cannot be met.
func (d *demand) limit(gate int32, poses Poses) {
	if len(*d) >= MostInColumn {
		(*d)[0].Poses = 0
	} else if i := slices.IndexFunc(*d, func(n Need) bool { return n.Gate == gate }); i >= 0 {
		(*d)[i].Poses &= poses
	} else {
		*d = append(*d, Need{gate, poses})
	}
}

// allows returns the poses of a gate that have not been ruled out.
func (d *demand) allows(gate int32) Poses {
	for _, n := range *d {
		if n.Gate == gate {
			return n.Poses
		}
	}
	return AnyPose
}

func (d *demand) add(needs []Need) {
	for _, n := range needs {
		d.limit(n.Gate, n.Poses)
	}
}

// vacate asks that nothing solid is in a column between two heights.
func (d *demand) vacate(c *column, low, high float64) {
	var poses Poses
	for i := range c.covers {
		cover := &c.covers[i]
		if cover.low < high-slack && cover.high > low+slack {
			poses |= 1 << cover.pose
		}
		// Those of one gate are together.
		if poses != 0 && (i+1 == len(c.covers) || c.covers[i+1].gate != cover.gate) {
			d.limit(cover.gate, ^poses)
			poses = 0
		}
	}
}

// number returns that of a demand, and whether it can be met.
func (t *Terrain) number(d demand) (Needs, bool) {
	if len(d) == 0 {
		return 0, true
	}
	slices.SortFunc(d, func(a, b Need) int { return cmp.Compare(a.Gate, b.Gate) })
	key := make([]byte, 0, 64)
	for _, n := range d {
		if n.Poses == 0 {
			return 0, false
		}
		key = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32(key, uint32(n.Gate)), uint64(n.Poses))
	}
	n, known := t.needsBy[string(key)]
	if !known {
		n = Needs(len(t.needs))
		t.links = t.links + len(d)
		t.needs = append(t.needs, slices.Clone(d))
		t.needsBy[string(key)] = n
	}
	return n, true
}

// dodge asks that no solid gate, but for one, is in the way of a sweep.
func (t *Terrain) dodge(d *demand, s geom.Sweep, but int32) {
	origins := s.Bounds()
	if s.Box.Size()[2] > 1 {
		origins = geom.Box{Min: origins.Min.Sub(classes.PlayerBox.Min), Max: origins.Max.Sub(classes.PlayerBox.Max)}
	}
	t.ranges.Touching(origins, func(item int) {
		g := &t.Gates[item]
		if g.Nature != Solid || int32(item) == but {
			return
		}
		// The poses in which it is near the sweep at all.
		near := geom.Box{Min: origins.Min.Sub(g.Zone.Max), Max: origins.Max.Sub(g.Zone.Min)}
		for left := d.allows(int32(item)) & (1<<len(g.Poses) - 1); left != 0; left &= left - 1 {
			pose := bits.TrailingZeros64(uint64(left))
			origin := &g.Poses[pose]
			if !near.Contains(*origin) {
				continue
			}
			moved := s
			moved.Box = s.Box.Moved(origin.Mul(-1))
			if hit := g.solids.Trace(&moved); hit.Fraction < 1 || hit.StartSolid {
				d.limit(int32(item), ^(1 << pose))
			}
		}
	})
}
