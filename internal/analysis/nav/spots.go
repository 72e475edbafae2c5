package nav

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// filler gives one free span its spots.
type filler struct {
	*Terrain
	column   *column
	blank    Spot
	triggers []int32
	isWet    bool
	first    int // of the column's places
}

func footing(upright float64) Footing {
	if upright > sim.FloorNormal {
		return Floor
	}
	return Slope
}

func (f *filler) addFloors() {
	free := f.blank.span
	if !math.IsInf(free.low, -1) {
		f.add(free.low, footing(free.upright), nil)
	}
	for i := range f.column.covers {
		if c := &f.column.covers[i]; free.holds(c.rest()) && !f.Gates[c.gate].isBox {
			f.add(c.rest(), footing(c.upright), c)
		}
	}
}

func (f *filler) addSwims(pools []span) {
	free := f.blank.span
	for _, pool := range pools {
		low := max(free.low, pool.low)
		high := min(free.high-1, pool.high-treading)
		if high < low+treading {
			continue
		}
		f.add(high, Water, nil)
		step := layer * math.Ceil((high-low)/layer/mostLayers)
		for z := math.Floor((high-layer/4)/step) * step; z > low+layer/4; z -= step {
			f.add(z, Water, nil)
		}
	}
}

// addMarks adds spots in the air for the triggers that he would else not be known to pass.
func (f *filler) addMarks(marks []geom.Box) {
	const inset, most = 2, 4
	free := f.blank.span
	for _, mark := range marks {
		low := max(free.low, mark.Min[2]+inset)
		high := min(free.high-1, mark.Max[2]-inset)
		if low > high || slices.ContainsFunc(f.column.places[f.first:], func(p Place) bool { return f.At(p).Gate == NoGate && mark.Contains(f.At(p).At) }) {
			continue
		}
		parts := min(math.Ceil((high-low)/layer), most-1)
		for part := 0.0; part <= parts; part++ {
			f.add(low+(high-low)*part/max(parts, 1), Air, nil)
		}
	}
}

func (f *filler) add(z float64, footing Footing, on *cover) {
	s := f.blank
	s.At[2] = z
	s.Footing = footing
	d := make(demand, 0, 8)
	if on != nil {
		s.Gate = on.gate
		s.Pose = on.pose
		d.limit(on.gate, 1<<on.pose)
	}
	d.vacate(f.column, z, z)
	var possible bool
	s.Needs, possible = f.number(d)
	if !possible {
		return
	}
	if f.isWet {
		f.soak(&s)
	}
	for _, gate := range f.triggers {
		switch g := &f.Gates[gate]; {
		case !g.Zone.Contains(s.At):
		case g.Nature == Hurt:
			s.Hurter = gate
		case s.Carrier == NoGate || f.Gates[s.Carrier].Nature == Push || f.Gates[s.Carrier].Waits && !g.Waits:
			s.Carrier = gate
		}
	}
	f.column.places = append(f.column.places, Place(len(f.spots)))
	f.spots = append(f.spots, &s)
}

// soak finds how deep a spot is in liquid.
func (t *Terrain) soak(s *Spot) {
	for _, depth := range sim.Depths {
		liquid := t.world.Liquid(s.At.Add(geom.Vec{2: depth}))
		if liquid == 0 {
			break
		}
		s.Liquid = cmp.Or(s.Liquid, liquid)
		s.Depth = s.Depth + 1
	}
	s.isSurface = s.Depth == sim.SwimLevel
	if s.Depth >= sim.SwimLevel {
		s.Footing = Water
	} else if s.Footing == Water {
		s.Footing = Air
	}
}

// IsPerilous reports whether the spot may hurt.
func (s *Spot) IsPerilous() bool {
	return s.Liquid&(level.ContentsLava|level.ContentsSlime) != 0 || s.Hurter != NoGate
}

// Footing is what holds the player at a spot.
type Footing uint8

// The footings.
const (
	Floor Footing = iota
	Slope         // too steep to stand on
	Water         // or any liquid that is deep enough to swim in
	Air           // nothing: he can only pass
)

// Spot is a place for the player's origin.
type Spot struct {
	At geom.Vec
	// Gate is the one that he stands on, in one Pose, or NoGate.
	Gate int32
	Pose uint8

	Footing Footing
	Liquid  level.Contents
	Depth   int8 // his water level
	// Needs is what lets him be here.
	Needs Needs
	// Carrier is the teleporter or the push that he is in, and Hurter the trigger that hurts him, or NoGate.
	Carrier, Hurter int32

	cell cell
	span span
	// isSurface marks the highest spot at which he swims.
	isSurface bool
	// Once it has been looked round, open has a bit for each side with a brink or a
	// ledge, and blocked for each side that he cannot simply go to.
	isLookedRound bool
	open, blocked uint8
	ways          []Way
	leaps         []leap
}
