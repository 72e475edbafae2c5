// Package stage builds scenes and renders them for the tests of the view packages. Maps go in, and scenes and images
// come out. The package is separate from fixture, so that the packages that scene imports can use fixture in their own
// tests without an import cycle.
package stage

import (
	"image"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

// Scene returns a map's scene, by default on normal skill. The textures and models come from the given game folders.
func Scene(t rapid.TB, m *level.Map, options scene.Options, games ...string) *scene.Scene {
	t.Helper()
	if options.Warn == nil {
		options.Warn = func(error) {}
	}
	if options.Includes == nil {
		options.Includes = func(e *level.Entity) bool { return classes.ModesOf(m.Game, e)&classes.Normal != 0 }
	}
	cache, err := asset.Sources{Folders: games, Games: games}.Open()
	if err != nil {
		t.Fatal(err)
	}
	s, err := scene.New(m, cache.NewLibrary(m, options.Warn), options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// SceneOf returns the scene of some entities, with stand-ins for their textures.
func SceneOf(t testing.TB, entities ...string) *scene.Scene {
	t.Helper()
	return Scene(t, fixture.Map(t, entities...), scene.Options{})
}

// BodyNames returns the names of some bodies, separated by commas.
func BodyNames(bodies []*scene.Body) string {
	var names []string
	for _, b := range bodies {
		names = append(names, b.String())
	}
	return strings.Join(names, ", ")
}

// RepeatEntity returns the text of count entities. A %d in the keys stands for each entity's number.
func RepeatEntity(count int, keys string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(fixture.Entity(strings.ReplaceAll(keys, "%d", strconv.Itoa(i))))
	}
	return text.String()
}

// DrawFunc is the type of the Draw methods of [render.Renderer] and [render.Raycaster].
type DrawFunc func(*image.RGBA, render.Camera, *scene.Frame, func(float64))

// Render draws a frame into a new image of the camera's size.
func Render(draw DrawFunc, c render.Camera, at *scene.Frame) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, c.Width, c.Height))
	draw(picture, c, at, func(float64) {})
	return picture
}

// DiffBounds returns the rectangle around the pixels in which two pictures of one size differ.
func DiffBounds(a, b *image.RGBA) (area image.Rectangle) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}
