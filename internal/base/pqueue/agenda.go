// Package pqueue is a queue of things that fall due. They come out in order of
// due time, and first in, first out among equals. A queue is plain data.
package pqueue

import (
	"iter"
	"math"
	"slices"
)

// Time counts parts of a tick, so that sums are exact and ties are real ones.
type Time int64

// Tick is the length of one tick.
const Tick Time = 10_000

// farthest is in ticks, and is longer than any run.
const farthest = 1e12

// Ticks returns the nearest Time to a number of ticks. What is no number counts as 0.
func Ticks(ticks float64) Time {
	if math.IsNaN(ticks) {
		return 0
	}
	return Time(math.Round(min(max(ticks, -farthest), farthest) * float64(Tick)))
}

type entry[T any] struct {
	due   Time
	order uint64
	item  T
}

func (e *entry[T]) before(other *entry[T]) bool {
	return e.due < other.due || e.due == other.due && e.order < other.order
}

// Queue is ready for use as it is. Most items come in order of due time, and
// those stand in a line at no cost. The ones that they overtake go to a heap.
type Queue[T any] struct {
	line  []entry[T]
	front int // of the line
	heap  []entry[T]
	order uint64
	swept int // how many the last sweep left
}

// Len returns how many items there are.
func (q *Queue[T]) Len() int { return len(q.line) - q.front + len(q.heap) }

// Push adds an item.
func (q *Queue[T]) Push(due Time, item T) {
	for last := len(q.line) - 1; last >= q.front && q.line[last].due > due; last-- {
		q.lift(q.line[last])
		q.line = q.line[:last]
	}
	if len(q.line) == cap(q.line) && q.front > len(q.line)/2 {
		q.line = q.line[:copy(q.line, q.line[q.front:])]
		q.front = 0
	}
	q.order++
	q.line = append(q.line, entry[T]{due, q.order, item})
}

// Pop takes the first item, if it is due by now.
func (q *Queue[T]) Pop(now Time) (item T, due Time, ok bool) {
	var first entry[T]
	switch inLine := q.front < len(q.line); {
	case inLine && (len(q.heap) == 0 || q.line[q.front].before(&q.heap[0])):
		first = q.line[q.front]
		if first.due > now {
			return item, 0, false
		}
		q.front++
	case len(q.heap) > 0 && q.heap[0].due <= now:
		first = q.heap[0]
		last := len(q.heap) - 1
		q.heap[0], q.heap = q.heap[last], q.heap[:last]
		q.sink(0)
	default:
		return item, 0, false
	}
	return first.item, first.due, true
}

func (q *Queue[T]) lift(e entry[T]) {
	q.heap = append(q.heap, e)
	for i := len(q.heap) - 1; i > 0 && q.heap[i].before(&q.heap[(i-1)/2]); i = (i - 1) / 2 {
		q.heap[i], q.heap[(i-1)/2] = q.heap[(i-1)/2], q.heap[i]
	}
}

func (q *Queue[T]) sink(i int) {
	for child := 2*i + 1; child < len(q.heap); i, child = child, 2*child+1 {
		if child+1 < len(q.heap) && q.heap[child+1].before(&q.heap[child]) {
			child++
		}
		if !q.heap[child].before(&q.heap[i]) {
			return
		}
		q.heap[i], q.heap[child] = q.heap[child], q.heap[i]
	}
}

// All yields the items in no set order.
func (q *Queue[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, entries := range [...][]entry[T]{q.line[q.front:], q.heap} {
			for i := range entries {
				if !yield(entries[i].item) {
					return
				}
			}
		}
	}
}

// Sweep drops the items that have been called off. It looks only once the queue
// has doubled, so it is cheap enough to go with every Push.
func (q *Queue[T]) Sweep(isOff func(T) bool) {
	const slack = 64
	if q.Len() > 2*q.swept+slack {
		q.Drop(isOff)
	}
}

// Drop is Sweep at once.
func (q *Queue[T]) Drop(isOff func(T) bool) {
	drop := func(e entry[T]) bool { return isOff(e.item) }
	q.line = q.line[:q.front+len(slices.DeleteFunc(q.line[q.front:], drop))]
	q.heap = slices.DeleteFunc(q.heap, drop)
	for i := len(q.heap) / 2; i >= 0; i-- {
		q.sink(i)
	}
	q.swept = q.Len()
}

// Clone returns a copy that shares nothing with the queue.
func (q *Queue[T]) Clone() Queue[T] {
	return Queue[T]{line: slices.Clone(q.line[q.front:]), heap: slices.Clone(q.heap), order: q.order, swept: q.swept}
}
