package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
)

// IsRuledOut reports whether the proof alone rules out every goal.
func IsRuledOut(ctx context.Context, g *wiring.Graph, o Options) (bool, error) {
	p, err := newProblem(ctx, g, o, false)
	if err != nil {
		return false, err
	}
	b := p.newUpperBound(ctx, p.newSearch(ctx, efforts[0], newAtlas(efforts[0].spacing, nav.DefaultMaxNodes)).navGraph)
	return !slices.ContainsFunc(p.goals, func(g *goal) bool { return !b.rulesOut(g) }), nil
}
