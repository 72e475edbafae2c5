// Package pqueue is a stable priority queue. Items go in with a priority, and come out lowest priority value
// first, and first in, first out among equals. A queue is plain data, so it can be cloned.
package pqueue

import (
	"iter"
	"math"
	"slices"
)

// Priority orders the items of a queue, lowest first. It is an integer, so that sums and ties are exact. Callers
// that need fractions use it as a fixed-point number: see [Unit].
type Priority int64

// Unit is the number 1 as a fixed-point Priority.
const Unit Priority = 10_000

// maxUnits bounds the argument of [FromFloat], so that sums of priorities do not overflow. As a number of ticks
// it is longer than any run.
const maxUnits = 1e12

// FromFloat returns the fixed-point Priority that is nearest to a number of units. NaN counts as 0.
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

// Queue is a priority queue whose zero value is empty and ready for use. Most items arrive in order of priority,
// and are appended to a sorted slice at no cost. The items that a new item overtakes move to a binary heap.
type Queue[T any] struct {
	sorted         []entry[T]
	front          int // the index in sorted of the first item that has not been popped
	heap           []entry[T]
	sequence       uint64
	lenAfterDelete int // the length that the last DeleteFunc left
}

// Len returns the number of items.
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

// Pop removes and returns the first item, unless the queue is empty or the item's priority is above maxPriority.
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
		q.heap[0] = q.heap[last]
		q.heap = q.heap[:last]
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
	for child := 2*i + 1; child < len(q.heap); child = 2*i + 1 {
		if child+1 < len(q.heap) && q.heap[child+1].before(&q.heap[child]) {
			child++
		}
		if !q.heap[child].before(&q.heap[i]) {
			return
		}
		q.heap[i], q.heap[child] = q.heap[child], q.heap[i]
		i = child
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

// Prune is an amortised [Queue.DeleteFunc]. It deletes the cancelled items only once the queue has doubled in
// length, so it is cheap enough to call with every Push.
func (q *Queue[T]) Prune(isCancelled func(T) bool) {
	const slack = 64
	if q.Len() > 2*q.lenAfterDelete+slack {
		q.DeleteFunc(isCancelled)
	}
}

// DeleteFunc deletes all the items for which isCancelled returns true.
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
	return Queue[T]{
		sorted:         slices.Clone(q.sorted[q.front:]),
		heap:           slices.Clone(q.heap),
		sequence:       q.sequence,
		lenAfterDelete: q.lenAfterDelete,
	}
}
