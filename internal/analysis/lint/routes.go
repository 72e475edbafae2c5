package lint

import (
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
)

// routes holds the paths that trains and monsters follow in one mode.
type routes struct {
	// train maps each wire that a train travels along to that train.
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
			r.train[first] = node
			r.start[first] = true
			// A negative wait stops the train for good, except at its first corner.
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

// The largest size of a teleporter that is only there for its sound, which is about half a player.
const (
	maxSoundOnlyWidth  = 16
	maxSoundOnlyHeight = 32
)

// isSoundOnly reports whether a teleporter is tiny and always on. Mappers put such a teleporter out of the way, to
// give a slipgate or a pool its hum.
func (p *pass) isSoundOnly(teleporter *wiring.Node) bool {
	if teleporter.LacksModel() {
		// Such a teleporter often leads to a marker that the game removes.
		target := targetOf(teleporter)
		isGone := func(node *wiring.Node) bool { return !node.Persists }
		return !teleporter.WaitsForUse && target != nil && slices.ContainsFunc(target.Name.Entities, isGone)
	}
	box := p.Builder.GameBounds(p.Map, teleporter.Entity)
	size := box.Size()
	isTiny := max(size[0], size[1]) <= maxSoundOnlyWidth && size[2] <= maxSoundOnlyHeight
	return !teleporter.WaitsForUse && !box.IsEmpty() && isTiny
}

// targetOf returns the wire of a node's target key, or nil. The node may be nil.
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
