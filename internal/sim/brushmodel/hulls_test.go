package brushmodel_test

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

// BenchmarkReadAndPlayASecond compares a level's source with its compiled form.
func BenchmarkReadAndPlayASecond(b *testing.B) {
	unzipped, err := gzip.NewReader(strings.NewReader(fixture.Read(b, fixture.Corpus(b, "compiled/e1m1.bsp.gz")[0])))
	if err != nil {
		b.Fatal(err)
	}
	compiled, err := io.ReadAll(unzipped)
	if err != nil {
		b.Fatal(err)
	}
	for name, data := range map[string]string{"map": fixture.Read(b, fixture.Corpus(b, "id1/e1m1.map")[0]), "bsp": string(compiled)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m := fixture.Document(b, strings.NewReader(data)).Map
				w, err := sim.Start(m, brushmodel.New(m), builtin.New(nil), sim.Settings{Skill: 1})
				for i := 0; i < sim.TicksPerSecond && err == nil; i++ {
					err = w.Tick()
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
