package edit_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mappipe/internal/edit"
	"mappipe/internal/fixture"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/mesh"
)

// corners lists x, y, z, u and v of every corner of every face, moved by an offset.
func corners(m *level.Map, offset geom.Vec) (all []float64) {
	for b := range mesh.Brushes(m, mesh.Options{All: true}) {
		for _, face := range b.Faces {
			// Which corner comes first is not promised, so they are summed.
			var at geom.Vec
			var u, v float64
			for i, vertex := range face.Vertices {
				at, u, v = at.Add(vertex.Add(offset)), u+face.UV[i][0], v+face.UV[i][1]
			}
			all = append(all, at[0], at[1], at[2], u, v)
		}
	}
	return all
}

func TestMoveLocksTexturesInEveryDialect(t *testing.T) {
	by := geom.Vec{12.5, -7, 100}
	for _, path := range fixture.Own(t) {
		m := fixture.Map(t, fixture.Read(t, path))
		want := corners(m, by)
		for _, e := range m.Entities {
			edit.Move(m, e, by)
		}
		got := corners(fixture.Map(t, fixture.Text(t, m)), geom.Vec{})
		if len(want) == 0 || !cmp.Equal(got, want, cmpopts.EquateApprox(0, 1e-6)) {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestMoveChangesAPointEntitysOrigin(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("light origin=1,2,3"))
	if edit.Move(m, m.Entities[0], geom.Vec{0.1, -2, 0}); m.Entities[0].Value("origin") != "1.1 0 3" {
		t.Errorf("got %s", m.Entities[0].Value("origin"))
	}
}
