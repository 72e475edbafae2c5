package export_test

import (
	"io"
	"testing"

	"mappipe/internal/surface/export"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
)

func benchmark(b *testing.B, pattern string, options mesh.Options, write func(io.Writer, export.Scene) error) {
	path := fixture.Corpus(b, pattern)[0]
	m := fixture.Map(b, fixture.Read(b, path))
	m.File = path
	for b.Loop() {
		if err := write(io.Discard, sceneOf(b, m, options)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkGLB(b *testing.B) { benchmark(b, "id1/e1m1.map", mesh.Options{}, export.WriteGLB) }

func BenchmarkAllFaces(b *testing.B) {
	benchmark(b, "librequake/lq_e1m1.map", mesh.Options{All: true}, export.WriteOBJ)
}
