// Package pqueue is a queue of things that fall due. They come out in order of
// due time, and first in, first out among equals. A queue is plain data.
package pqueue

import (
	"iter"
	"math"
	"slices"
)

// Priority counts parts of a tick, so that sums are exact and ties are real ones.
type Priority int64

// Unit is the length of one tick.
const Unit Priority = 10_000

// maxUnits is in ticks, and is longer than any run.
const maxUnits = 1e12

// FromFloat returns the nearest Time to a number of ticks. What is no number counts as 0.
func FromFloat(units float64) Priority {
	if math.IsNaN(units) {
		return 0
	}
	return Priority(math.Round(min(max(units, -maxUnits), maxUnits) * float64(Unit)))
}

type entry[T any] struct {
	priority Priority
	sequence uint64
	item     T
}

func (e *entry[T]) before(other *entry[T]) bool {
	return e.priority < other.priority || e.priority == other.priority && e.sequence < other.sequence
}

// Queue is ready for use as it is. Most items come in order of due time, and
// those stand in a line at no cost. The ones that they overtake go to a heap.
type Queue[T any] struct {
	sorted         []entry[T]
	front          int // of the line
	heap           []entry[T]
	sequence       uint64
	lenAfterDelete int // how many the last sweep left
}

// Len returns how many items there are.
func (q *Queue[T]) Len() int { return len(q.sorted) - q.front + len(q.heap) }

// Push adds an item.
func (q *Queue[T]) Push(priority Priority, item T) {
	for last := len(q.sorted) - 1; last >= q.front && q.sorted[last].priority > priority; last-- {
		q.pushHeap(q.sorted[last])
		q.sorted = q.sorted[:last]
	}
	if len(q.sorted) == cap(q.sorted) && q.front > len(q.sorted)/2 {
		q.sorted = q.sorted[:copy(q.sorted, q.sorted[q.front:])]
		q.front = 0
	}
	q.sequence++
	q.sorted = append(q.sorted, entry[T]{priority, q.sequence, item})
}

// Pop takes the first item, if it is due by now.
func (q *Queue[T]) Pop(maxPriority Priority) (item T, priority Priority, ok bool) {
	var first entry[T]
	switch hasSorted := q.front < len(q.sorted); {
	case hasSorted && (len(q.heap) == 0 || q.sorted[q.front].before(&q.heap[0])):
		first = q.sorted[q.front]
		if first.priority > maxPriority {
			return item, 0, false
		}
		q.front++
	case len(q.heap) > 0 && q.heap[0].priority <= maxPriority:
		first = q.heap[0]
		last := len(q.heap) - 1
		q.heap[0], q.heap = q.heap[last], q.heap[:last]
		q.siftDown(0)
	default:
		return item, 0, false
	}
	return first.item, first.priority, true
}

func (q *Queue[T]) pushHeap(e entry[T]) {
	q.heap = append(q.heap, e)
	for i := len(q.heap) - 1; i > 0 && q.heap[i].before(&q.heap[(i-1)/2]); i = (i - 1) / 2 {
		q.heap[i], q.heap[(i-1)/2] = q.heap[(i-1)/2], q.heap[i]
	}
}

func (q *Queue[T]) siftDown(i int) {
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
		for _, entries := range [...][]entry[T]{q.sorted[q.front:], q.heap} {
			for i := range entries {
				if !yield(entries[i].item) {
					return
				}
			}
		}
	}
}

// Prune drops the items that have been called off. It looks only once the queue
// has doubled, so it is cheap enough to go with every Push.
func (q *Queue[T]) Prune(isCancelled func(T) bool) {
	const slack = 64
	if q.Len() > 2*q.lenAfterDelete+slack {
		q.DeleteFunc(isCancelled)
	}
}

// DeleteFunc is Sweep at once.
func (q *Queue[T]) DeleteFunc(isCancelled func(T) bool) {
	drop := func(e entry[T]) bool { return isCancelled(e.item) }
	q.sorted = q.sorted[:q.front+len(slices.DeleteFunc(q.sorted[q.front:], drop))]
	q.heap = slices.DeleteFunc(q.heap, drop)
	for i := len(q.heap) / 2; i >= 0; i-- {
		q.siftDown(i)
	}
	q.lenAfterDelete = q.Len()
}

// Clone returns a copy that shares nothing with the queue.
func (q *Queue[T]) Clone() Queue[T] {
	return Queue[T]{sorted: slices.Clone(q.sorted[q.front:]), heap: slices.Clone(q.heap), sequence: q.sequence, lenAfterDelete: q.lenAfterDelete}
}
