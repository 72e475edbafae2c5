package chunked_test

import (
	"testing"

	"mappipe/internal/base/chunked"
)

func TestItemsStayInPlaceAsTheArrayGrows(t *testing.T) {
	const count = 5000
	var a chunked.Array[int]
	first := a.At(a.Append(0))
	for i := 1; i < count; i++ {
		if index := a.Append(2 * i); index != i {
			t.Fatalf("item %d has the index %d", i, index)
		}
	}
	for i := range count {
		if *a.At(i) != 2*i {
			t.Fatalf("item %d is %d", i, *a.At(i))
		}
	}
	if a.Len() != count || a.At(0) != first {
		t.Errorf("the length is %d, and the first item has moved from %p to %p", a.Len(), first, a.At(0))
	}
}

func TestResetKeepsTheChunks(t *testing.T) {
	var a chunked.Array[int]
	first := a.At(a.Append(1))
	a.Reset()
	if a.Len() != 0 || a.At(a.Append(2)) != first || *first != 2 {
		t.Error("the array has not started again in its first chunk")
	}
}
