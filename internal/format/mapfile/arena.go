package mapfile

// arena hands out many short lists from a few large allocations.
type arena[T any] struct {
	open []T // the list being built; its spare capacity is the free space
	size int // the size of the last allocation
}

// maxChunk is the most items that an allocation holds beyond the list being built.
const maxChunk = 1024

// add lengthens the open list by one zero item, and returns that item.
func (a *arena[T]) add() *T {
	if len(a.open) == cap(a.open) {
		a.size = max(min(2*a.size+4, maxChunk), 2*len(a.open))
		a.open = append(make([]T, 0, a.size), a.open...)
	}
	a.open = a.open[:len(a.open)+1]
	return &a.open[len(a.open)-1]
}

func (a *arena[T]) len() int { return len(a.open) }

// finish returns the open list and begins another.
func (a *arena[T]) finish() []T {
	n := len(a.open)
	if n == 0 {
		return nil
	}
	list := a.open[:n:n]
	a.open = a.open[n:]
	return list
}
