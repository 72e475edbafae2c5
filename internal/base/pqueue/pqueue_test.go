package pqueue_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/testutil/fixture"
)

func TestAQueueIsAStablySortedList(t *testing.T) {
	type item struct {
		priority pqueue.Priority
		order    int
	}
	fixture.Check(t, func(t *rapid.T) {
		var queue pqueue.Queue[item]
		var list []item
		priorities := rapid.Int64Range(0, 8)
		for i := range 200 {
			switch drawn := pqueue.Priority(priorities.Draw(t, "priority")); rapid.IntRange(0, 20).Draw(t, "step") {
			case 0:
				isCancelled := func(it item) bool { return it.order%3 == 0 }
				queue.DeleteFunc(isCancelled)
				list = slices.DeleteFunc(list, isCancelled)
			case 1:
				original := queue
				queue = queue.Clone()
				original.Push(0, item{order: -1})
			case 2, 3, 4, 5, 6, 7, 8, 9:
				got, priority, ok := queue.Pop(drawn)
				if ok != (len(list) > 0 && list[0].priority <= drawn) || ok && (got != list[0] || priority != got.priority) {
					t.Fatalf("at %d got %v, %v from %v", drawn, got, ok, list)
				}
				if ok {
					list = list[1:]
				}
			default:
				queue.Push(drawn, item{drawn, i})
				list = append(list, item{drawn, i})
				slices.SortStableFunc(list, func(a, b item) int { return cmp.Compare(a.priority, b.priority) })
			}
			if queue.Len() != len(list) || len(slices.Collect(queue.All())) != len(list) {
				t.Fatalf("it has %d, not %d", queue.Len(), len(list))
			}
		}
	})
}

func TestPruneBoundsTheCancelledItems(t *testing.T) {
	var queue pqueue.Queue[int]
	for i := range 10_000 {
		queue.Prune(func(earlier int) bool { return earlier < i-1 })
		queue.Push(pqueue.Priority(i), i)
	}
	if queue.Len() > 100 {
		t.Errorf("it has %d", queue.Len())
	}
}

func TestFromFloatIsFinite(t *testing.T) {
	if pqueue.FromFloat(math.NaN()) != 0 || pqueue.FromFloat(1.5) != 3*pqueue.Unit/2 ||
		pqueue.FromFloat(math.Inf(1)) <= 0 || pqueue.FromFloat(math.Inf(-1)) >= 0 {
		t.Error("a priority is wrong")
	}
}
