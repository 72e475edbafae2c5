package export_test

import (
	"testing"

	"mappipe/internal/asset"
	"mappipe/internal/export"
	"mappipe/internal/level"
	"mappipe/internal/material"
	"mappipe/internal/mesh"
)

// sceneOf meshes a map in its own coordinates, with the textures that it can find.
func sceneOf(t testing.TB, m *level.Map, options mesh.Options) export.Scene {
	t.Helper()
	shelf, err := asset.Sources{}.Open()
	if err != nil {
		t.Fatal(err)
	}
	warn := func(err error) { t.Errorf("warned: %v", err) }
	options.Warn, options.Broken = warn, warn
	mesher := mesh.NewMesher(m, material.NewSet(m, shelf.For(m, warn), nil), options)
	made, err := mesher.Mesh(mesher.Whole())
	if err != nil {
		t.Fatal(err)
	}
	return export.Scene{Meshes: []*mesh.Mesh{made}, Frame: export.Frame{Units: 1}, Gallery: export.NewGallery(warn)}
}
