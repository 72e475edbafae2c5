package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
)

// This file turns the currents in water, which Quake 2 states by bits and Half-Life by textures.

// q2ContentsCurrent is the first of the six bits that make a current, and q2Currents holds the way that each flows.
const q2ContentsCurrent = 0x40000

var q2Currents = [...]geom.Vec{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// TurnCurrents makes the currents of a face's contents or texture flow as near as they can to their turned direction.
func (f *Face) TurnCurrents(game Game, turn func(geom.Vec) geom.Vec) {
	if game.Profile().NamesCurrents {
		f.turnNamedCurrent(turn)
	}
	const all = (1<<len(q2Currents) - 1) * q2ContentsCurrent
	if !f.statesBits(game) || f.contentBits()&all == 0 {
		return
	}
	var flow geom.Vec
	for i, current := range q2Currents {
		if f.contentBits()&(q2ContentsCurrent<<i) != 0 {
			flow = flow.Add(current)
		}
	}
	flow = geom.Unit(turn(flow))
	bits := f.contentBits() &^ all
	for i, current := range q2Currents {
		// Two bits make a diagonal, so a bit is set for flows up to 67.5° from its own.
		const leastCosine = 0.3827
		if flow.Dot(current) > leastCosine {
			bits |= q2ContentsCurrent << i
		}
	}
	// Clones of an entity share their extras.
	f.Extras = slices.Concat([]float64{float64(int32(bits))}, f.Extras[1:])
}

// namedCurrents holds Half-Life's textures for the first four of q2Currents.
var namedCurrents = [...]string{"!cur_0", "!cur_90", "!cur_180", "!cur_270"}

func (f *Face) turnNamedCurrent(turn func(geom.Vec) geom.Vec) {
	old := slices.IndexFunc(namedCurrents[:], func(name string) bool { return strings.EqualFold(name, f.Texture) })
	if old < 0 {
		return
	}
	flow := turn(q2Currents[old])
	nearest := old
	for i := range namedCurrents {
		if flow.Dot(q2Currents[i]) > flow.Dot(q2Currents[nearest]) {
			nearest = i
		}
	}
	if nearest != old {
		f.Texture = namedCurrents[nearest]
	}
}
