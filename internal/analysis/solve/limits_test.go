package solve_test

import (
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/solve"
	"mappipe/internal/testutil/fixture"
)

func TestTheRouteGoesRoundAHeapOfMovers(t *testing.T) {
	heap := slices.Repeat([]string{fixture.Entity("func_plat", block(500, 64, 0, 564, 128, 64))}, 1000)
	s := scene{brushes: []string{ground(0, 2048, 0)}, entities: append(heap, exit(0))}
	m := fixture.Map(t, s.text())
	checkRoute(t, m, s.options(), answer(t, m, s.options()))
}

func TestAHeapThatBarsTheWayIsNamed(t *testing.T) {
	heap := slices.Repeat([]string{slabEntity("trigger_hurt", 200, 800, 0, 64)}, 600)
	s := scene{brushes: []string{ground(0, 2048, 0), slab(0, 2048, 64, 512)}, entities: append(heap, exit(0))}
	a := answer(t, fixture.Map(t, s.text()), s.options())
	if a.Finding == nil || !strings.Contains(a.Finding.Message, "more than the limit of 512 triggers") {
		t.Errorf("got %+v", a)
	}
}

func TestALevelThatIsTooLargeIsRefused(t *testing.T) {
	s := scene{entities: []string{strings.Repeat(fixture.Entity("trigger_relay"), 33_000)}}
	_, err := solve.Solve(t.Context(), graphOf(fixture.Map(t, s.text())), s.options())
	if err == nil || !strings.Contains(err.Error(), "the solver's limit is 32768") {
		t.Errorf("got %v", err)
	}
}
