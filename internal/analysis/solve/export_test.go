package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
)

// IsRuledOut reports whether the proof alone says no.
func IsRuledOut(ctx context.Context, g *wiring.Graph, o Options) (bool, error) {
	l, err := newProblem(ctx, g, o, false)
	if err != nil {
		return false, err
	}
	b := l.newUpperBound(ctx, l.newSearch(ctx, efforts[0], nav.DefaultMaxNodes).navGraph)
	return !slices.ContainsFunc(l.goals, func(g *goal) bool { return !b.rulesOut(g) }), nil
}
