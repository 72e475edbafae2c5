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
		due   pqueue.Priority
		order int
	}
	fixture.Check(t, func(t *rapid.T) {
		var queue pqueue.Queue[item]
		var list []item
		time := rapid.Int64Range(0, 8)
		for i := range 200 {
			switch now := pqueue.Priority(time.Draw(t, "time")); rapid.IntRange(0, 20).Draw(t, "step") {
			case 0:
				isOff := func(it item) bool { return it.order%3 == 0 }
				queue.DeleteFunc(isOff)
				list = slices.DeleteFunc(list, isOff)
			case 1:
				original := queue
				queue = queue.Clone()
				original.Push(0, item{order: -1})
			case 2, 3, 4, 5, 6, 7, 8, 9:
				got, due, ok := queue.Pop(now)
				if ok != (len(list) > 0 && list[0].due <= now) || ok && (got != list[0] || due != got.due) {
					t.Fatalf("at %d got %v, %v from %v", now, got, ok, list)
				}
				if ok {
					list = list[1:]
				}
			default:
				queue.Push(now, item{now, i})
				list = append(list, item{now, i})
				slices.SortStableFunc(list, func(a, b item) int { return cmp.Compare(a.due, b.due) })
			}
			if queue.Len() != len(list) || len(slices.Collect(queue.All())) != len(list) {
				t.Fatalf("it has %d, not %d", queue.Len(), len(list))
			}
		}
	})
}

func TestSweepingBoundsWhatIsCalledOff(t *testing.T) {
	var queue pqueue.Queue[int]
	for i := range 10_000 {
		queue.Prune(func(earlier int) bool { return earlier < i-1 })
		queue.Push(pqueue.Priority(i), i)
	}
	if queue.Len() > 100 {
		t.Errorf("it has %d", queue.Len())
	}
}

func TestTicksAreFinite(t *testing.T) {
	if pqueue.FromFloat(math.NaN()) != 0 || pqueue.FromFloat(math.Inf(1)) <= 0 || pqueue.FromFloat(math.Inf(-1)) >= 0 || pqueue.FromFloat(1.5) != 3*pqueue.Unit/2 {
		t.Error("a time is wrong")
	}
}
