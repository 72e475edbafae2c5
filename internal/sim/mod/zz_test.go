package mod_test

import (
	"os"
	"strings"
	"testing"

	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

func start(b *testing.B) *sim.World {
	p := os.Getenv("ZMAP")
	d, _ := os.ReadFile(p)
	in, _ := stream.Open(p, strings.NewReader(string(d)), 0)
	var m *level.Map
	in.EachMap(func(doc *record.Document) error { m = doc.Map; return nil })
	c := toolflags.GameChoice{Folders: []string{p[:strings.Index(p, "/maps")]}}
	mod, _ := c.FindMod(m, nil)
	g := c.NewGame(mod)
	if os.Getenv("ZB") != "" {
		g = toolflags.NewGame(nil)
	}
	w, err := sim.Start(m, brushmodel.New(m), g, sim.Settings{Skill: 1, Gravity: 800, NoTarget: true})
	if err != nil {
		b.Fatal(err)
	}
	return w
}
func BenchmarkZ(b *testing.B) {
	w := start(b)
	for b.Loop() {
		for range 72 * 200 {
			w.Tick()
			w.TakeEvents()
		}
	}
}
func BenchmarkC(b *testing.B) {
	w := start(b)
	b.ReportAllocs()
	for b.Loop() {
		w.Clone()
	}
}
func BenchmarkCT(b *testing.B) {
	w := start(b)
	b.ReportAllocs()
	for b.Loop() {
		c := w.Clone()
		for range 8 {
			c.Tick()
		}
	}
}
