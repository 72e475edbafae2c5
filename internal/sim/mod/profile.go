package mod

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
)

// WriteProfile lists the functions that have been called since the level began to load, by the statements that they
// have run. Builtins run none, and come last, by their calls. The game must have been made with Options.Profile.
func (g *Game) WriteProfile(to io.Writer) error {
	counts := g.m.Profile
	var called []int
	var total int64
	for function, count := range counts {
		total += count.Statements
		if count.Calls > 0 {
			called = append(called, function)
		}
	}
	slices.SortStableFunc(called, func(a, b int) int {
		return cmp.Or(cmp.Compare(counts[b].Statements, counts[a].Statements), cmp.Compare(counts[b].Calls, counts[a].Calls))
	})
	out := bufio.NewWriter(to)
	fmt.Fprintf(out, "%12s %6s %10s  %s\n", "statements", "share", "calls", "function")
	for _, function := range called {
		count := counts[function]
		share := 100 * float64(count.Statements) / float64(max(total, 1))
		fmt.Fprintf(out, "%12d %5.1f%% %10d  %s\n", count.Statements, share, count.Calls, g.Functions[function].Title())
	}
	return out.Flush()
}
