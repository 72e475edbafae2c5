// Package chunked is an array that grows a chunk at a time. Unlike a slice it never copies its items, so it leaves
// no garbage as it grows, and a pointer to an item stays valid.
package chunked

// chunkLen is the number of items in a chunk.
const chunkLen = 1024

// Array is a list of items. Its zero value is empty and ready for use.
type Array[T any] struct {
	chunks []*[chunkLen]T
	length int
}

// Len returns the number of items.
func (a *Array[T]) Len() int { return a.length }

// At returns the item at an index, which must be below Len.
func (a *Array[T]) At(index int) *T { return &a.chunks[uint(index)/chunkLen][uint(index)%chunkLen] }

// Append adds an item, and returns its index.
func (a *Array[T]) Append(item T) int {
	index := a.length
	if index == len(a.chunks)*chunkLen {
		a.chunks = append(a.chunks, new([chunkLen]T))
	}
	*a.At(index) = item
	a.length++
	return index
}

// Reset empties the array, and keeps its chunks for the items to come.
func (a *Array[T]) Reset() { a.length = 0 }
