package sim

import (
	"slices"
	"testing"
)

func TestASetYieldsItsSlotsInOrder(t *testing.T) {
	var s refSet
	for ref := range Ref(20_000) {
		s.grow(ref)
	}
	want := []Ref{1, 63, 64, 127, 4095, 4096, 12_288, 19_999}
	for _, ref := range append([]Ref{65, 200, 9000}, want...) {
		s.add(ref)
	}
	s.remove(65)
	s.remove(200)
	s.remove(9000)
	var got []Ref
	for ref := s.after(0); ref != noRef; ref = s.after(ref) {
		got = append(got, ref)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
