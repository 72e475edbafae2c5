package lint_test

import (
	"path/filepath"
	"testing"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

func BenchmarkCheck(b *testing.B) {
	catalog := classes.NewCatalog(nil, nil)
	for _, path := range fixture.Corpus(b, "*/*e1m1.map") {
		m := fixture.Map(b, fixture.Read(b, path))
		b.Run(filepath.Base(path), func(b *testing.B) {
			for b.Loop() {
				lint.Check(wiring.New(m, catalog), lint.Options{Game: builtin.New(nil), Modes: classes.AllModes})
			}
		})
	}
}
