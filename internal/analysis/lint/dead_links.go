package lint

import (
	"slices"
	"strings"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
)

// This file judges whether play suffers from a link that dangling-target has found.

// isOrphan reports whether a node affects play, and waits for a name that nothing targets.
func (p *pass) isOrphan(node *wiring.Node) bool {
	if len(node.Names) == 0 || len(node.Names[0].Wires)+len(node.Aliases) > 0 || node.Names[0].MentionedIn != 0 {
		return false
	}
	return (node.WaitsForUse || node.Role == classes.Unknown) && p.affectsPlay(node)
}

// meantName returns the name that a link to nothing is plainly a typo for, or nil. A name that differs only in its
// number is likelier to be another of a series, unless nothing points at it.
func (p *pass) meantName(w *wiring.Wire) *wiring.Name {
	written := w.Name.Text
	meant := p.FindName(p.guessName(written))
	if meant == nil || len(w.Name.Entities) > 0 || diag.Suggest(written, []string{meant.Text}) == "" {
		return nil
	}
	const digits = "0123456789"
	if len(meant.Wires) > 0 && strings.TrimRight(written, digits) == strings.TrimRight(meant.Text, digits) {
		return nil
	}
	return meant
}

// spoilsPlay reports whether play suffers from a link to a name that is not there, if its sender has no other.
func (p *pass) spoilsPlay(w *wiring.Wire, mode classes.Modes) bool {
	omitted := p.hiddenNames().omitted[w.Name.Text]
	switch meant := p.meantName(w); {
	case len(w.Name.Entities) > 0:
		// The receiver is only in modes that the sender is not in.
		return p.nameAffectsPlay(w.Name)
	case omitted != nil:
		return len(omitted.Brushes) > 0
	case meant != nil:
		return p.nameAffectsPlay(meant)
	case w.From.Role == classes.Button && w.From.Value("message")+w.From.Value(classes.CallKey) == "":
		// The player presses it, and looks in vain for what it has done.
		return true
	}
	return p.cached(cacheKey{what: "orphan", mode: mode}, func() bool {
		return slices.ContainsFunc(wiring.InMode(p.Nodes, mode), func(node *wiring.Node) bool {
			return node.WaitsForUse && p.isOrphan(node)
		})
	})
}

// strandsOrphan reports whether a dangling link is a typo for a name that an orphan waits for.
func (p *pass) strandsOrphan(w *wiring.Wire) bool {
	meant := p.meantName(w)
	if meant == nil || !w.Uses() || w.From.Original && w.Key != "target" {
		return false
	}
	return p.cached(cacheKey{what: "orphan", name: meant}, func() bool {
		return slices.ContainsFunc(meant.Entities, p.isOrphan)
	})
}

// leavesWall reports whether a dangling kill link is a typo for the name of a wall or a door that nothing else moves.
func (p *pass) leavesWall(w *wiring.Wire) bool {
	meant := p.meantName(w)
	return meant != nil && len(meant.Wires) == 0 && w.Dead == wiring.Live &&
		slices.ContainsFunc(meant.Entities, func(node *wiring.Node) bool {
			return node.Role == classes.Wall || node.Role == classes.Door
		})
}
