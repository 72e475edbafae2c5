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
	for _, part := range wiring.InMode(p.Nodes, mode) {
		first := targetOf(part)
		switch {
		case first == nil || first.Kind != classes.Path:
		case part.Role == classes.Monster:
			for w := first; w != nil && !r.walked[w]; w = targetOf(w.Name.First(mode)) {
				r.walked[w] = true
			}
		case part.Role == classes.Train && (p.world == nil || p.activity(mode).IsActive(part)):
			r.train[first], r.start[first] = part, true
			// A wait below 0 ends the way for good, except at the start.
			for w := targetOf(first.Name.First(mode)); w != nil && r.train[w] == nil; w = targetOf(w.Name.First(mode)) {
				r.train[w] = part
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
	return !p.onlyHums(teleporter) && (p.world == nil || p.activity(mode).IsActive(teleporter))
}

// The most that such a teleporter measures, which is about half a player.
const humWidth, humHeight = 16, 32

// onlyHums reports whether a teleporter is one of those tiny ones, always on and
// out of the way, that are there to give a slipgate or a pool its sound.
func (p *pass) onlyHums(teleporter *wiring.Node) bool {
	box := p.Builder.GameBounds(p.Map, teleporter.Entity)
	return !teleporter.WaitsForUse && !box.IsEmpty() && max(box.Size()[0], box.Size()[1]) <= humWidth && box.Size()[2] <= humHeight
}

// targetOf returns the wire of a part's target key, or nil. The part may be nil.
func targetOf(part *wiring.Node) *wiring.Wire {
	if part != nil {
		for _, w := range part.Wires {
			if w.Key == "target" && w.IsKeyLink() {
				return w
			}
		}
	}
	return nil
}
