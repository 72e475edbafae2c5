// Package stage sets up scenes for the tests of pictures. It is apart from
// fixture so that the packages that a scene is made with can use that.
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

// Scene returns a map's, by default on normal skill, with the textures and models of some games' folders.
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

// BodyNames lists some bodies.
func BodyNames(bodies []*scene.Body) string {
	var names []string
	for _, b := range bodies {
		names = append(names, b.String())
	}
	return strings.Join(names, ", ")
}

// RepeatEntity returns the text of so many entities, whose keys may have a %d for their number.
func RepeatEntity(count int, keys string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(fixture.Entity(strings.ReplaceAll(keys, "%d", strconv.Itoa(i))))
	}
	return text.String()
}

// Render returns what the Draw method of a viewer, or of columns, shows.
func Render(draw func(*image.RGBA, render.Camera, *scene.Frame, func(float64)), c render.Camera, at *scene.Frame) *image.RGBA {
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
