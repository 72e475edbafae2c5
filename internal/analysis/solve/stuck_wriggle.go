package solve

import (
	"mappipe/internal/analysis/nav"
	"mappipe/internal/sim"
)

// This file tries what a trapped player would: running and jumping at the walls. The real physics slides him through
// slits and up slopes that the navigation graph lacks.

const (
	// maxWriggleStarts is from how many of a trap's nodes the player sets out, and maxWriggleEnds how many of the
	// places outside that he gets to are searched on from.
	maxWriggleStarts, maxWriggleEnds = 48, 3
	// maxWriggleNodes is the size of the largest trap that is tried so. In a larger one a sample says little.
	maxWriggleNodes = 4000
)

// wriggle returns a few states in which the player has got out of a trap's zones, and stands or swims unhurt.
func (x *explorer) wriggle(t *trap) (ends []*sim.World) {
	const turn = 30 // degrees
	if len(t.nodes) > maxWriggleNodes {
		return nil
	}
	x.useTerrain(t.terrain)
	var borders []*nav.Node
	for _, id := range t.nodes {
		node := x.navGraph.Node(id)
		if x.navGraph.IsBorder(node) && x.navGraph.AreMet(t.run.World, node.Preconditions, nav.NoGate, 0) {
			borders = append(borders, node)
		}
	}
	isFound := map[nav.ZoneID]bool{}
	for i := 0; i < len(borders); i += 1 + len(borders)/maxWriggleStarts {
		for try := 0; try < 2*360/turn && x.ctx.Err() == nil; try++ {
			w := t.run.World.Clone()
			w.PlacePlayer(borders[i].Origin, float64(try/2*turn))
			if !dash(w, try%2 == 1) || w.Player().Health < t.run.World.Player().Health {
				continue
			}
			node := x.navGraph.PlayerNode(w)
			if node == 0 {
				continue
			}
			if zone := x.zonesOf(t.terrain).Of(node); !t.zones[zone] && !isFound[zone] && !x.navGraph.Node(node).IsHazard() {
				isFound[zone] = true
				ends = append(ends, w)
			}
			if len(ends) == maxWriggleEnds {
				return ends
			}
		}
	}
	return ends
}

// dash has the player run straight ahead for a moment, perhaps jumping all the way, and then stop. It reports whether
// he then stands or swims.
func dash(w *sim.World, jumps bool) bool {
	const runTicks, stopTicks, jumpInterval = sim.TicksPerSecond, sim.TicksPerSecond, 4
	for tick := range runTicks + stopTicks {
		w.Client.Cmd = sim.UserCmd{}
		if tick < runTicks {
			w.Client.Cmd = sim.UserCmd{Forward: sim.MaxSpeed, Up: sim.MaxSpeed, Jump: jumps && tick%jumpInterval == 1}
		}
		if w.Tick() != nil {
			return false
		}
		w.TakeEvents()
	}
	return w.IsPlaying() && (w.Player().OnGround() || w.Client.WaterLevel >= sim.SwimLevel)
}
