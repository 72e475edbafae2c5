package render_test

import (
	"testing"

	"mappipe/internal/asset"
	"mappipe/internal/classes"
	"mappipe/internal/fixture"
	"mappipe/internal/level"
	"mappipe/internal/render"
	"mappipe/internal/scene"
)

func BenchmarkTmp(b *testing.B) {
	for _, c := range [][2]string{{"view", "id1/e1m1.map"}, {"columns", "id1/e1m1.map"}, {"lq", "librequake/lq_e0m1.map"}} {
		b.Run(c[0], func(b *testing.B) {
			path := fixture.Corpus(b, c[1])[0]
			text := fixture.Read(b, path)
			for b.Loop() {
				m := fixture.Map(b, text)
				m.File = path
				shelf, _ := asset.Sources{}.Open()
				o := scene.Options{Has: func(*level.Entity) bool { return true }, Warn: func(error) {}}
				if c[0] == "columns" {
					o.Cut = scene.Uncut
				}
				s, _ := scene.New(m, shelf.For(m, o.Warn), o)
				cam := render.Camera{FOV: 90, Width: 1280, Height: 720}
				cam.StandAt(m.Game, classes.Start(m, classes.Normal))
				s.IsVoid(cam.Eye, false)
				if c[0] == "columns" {
					render.Columns{Scene: s, Gamma: 1}.Draw(cam, s.AtRest(), func(float64) {})
				} else {
					render.NewViewer(s, render.Options{Gamma: 1}).Draw(cam, s.AtRest(), func(float64) {})
				}
			}
		})
	}
}
