package lint

import (
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
)

// routes is where trains and monsters go in one mode.
type routes struct {
	// train holds, for each wire that a train leaves along, that train.
	train map[*wiring.Wire]*wiring.Node
	// start holds the wires that only tell a train where to begin.
	start map[*wiring.Wire]bool
	// walked holds the wires that a monster follows.
	walked map[*wiring.Wire]bool
}

func (p *pass) routesIn(mode classes.Modes) *routes {
	if known := p.routes[mode.Index()]; known != nil {
		return known
	}
	r := &routes{map[*wiring.Wire]*wiring.Node{}, map[*wiring.Wire]bool{}, map[*wiring.Wire]bool{}}
	for _, node := range wiring.InMode(p.Nodes, mode) {
		first := targetOf(node)
		switch {
		case first == nil || first.Kind != classes.Path:
		case node.Role == classes.Monster:
			for w := first; w != nil && !r.walked[w]; w = targetOf(w.Name.First(mode)) {
				r.walked[w] = true
			}
		case node.Role == classes.Train && (p.world == nil || p.activity(mode).IsActive(node)):
			r.train[first], r.start[first] = node, true
			// A wait below 0 ends the way for good, except at the start.
			for w := targetOf(first.Name.First(mode)); w != nil && r.train[w] == nil; w = targetOf(w.Name.First(mode)) {
				r.train[w] = node
				if w.Name.First(mode) != nil && w.Name.First(mode).Number("wait") < 0 {
					break
				}
			}
		}
	}
	p.routes[mode.Index()] = r
	return r
}

// isEntered reports whether anything is meant to pass through a teleporter in a mode.
func (p *pass) isEntered(teleporter *wiring.Node, mode classes.Modes) bool {
	return !p.isSoundOnly(teleporter) && (p.world == nil || p.activity(mode).IsActive(teleporter))
}

// The most that such a teleporter measures, which is about half a player.
const maxSoundOnlyWidth, maxSoundOnlyHeight = 16, 32

// isSoundOnly reports whether a teleporter is one of those tiny ones, always on and
// out of the way, that are there to give a slipgate or a pool its sound.
func (p *pass) isSoundOnly(teleporter *wiring.Node) bool {
	box := p.Builder.GameBounds(p.Map, teleporter.Entity)
	return !teleporter.WaitsForUse && !box.IsEmpty() && max(box.Size()[0], box.Size()[1]) <= maxSoundOnlyWidth && box.Size()[2] <= maxSoundOnlyHeight
}

// targetOf returns the wire of a part's target key, or nil. The part may be nil.
func targetOf(node *wiring.Node) *wiring.Wire {
	if node != nil {
		for _, w := range node.Wires {
			if w.Key == "target" && w.IsKeyLink() {
				return w
			}
		}
	}
	return nil
}
