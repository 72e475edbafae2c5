package e2e

import (
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/view/imageio"
)

// The demo level's textures are the placeholders for their names, reduced to a palette of their own.
func TestTheDemoLevelHasAllItsTextures(t *testing.T) {
	runInParallel(t)
	folder := filepath.Join(fixture.Root(t), "testdata")
	if *update {
		err := os.WriteFile(filepath.Join(folder, "demo.wad"), []byte(wadOf(generateTextures(fixture.Demo(t)))), 0o666)
		if err != nil {
			t.Fatal(err)
		}
	}
	if output, ok := newWorkspace(t).run("sh", "-c", "brushmesh --strict demo.map -o demo.glb"); !ok || output != "" {
		t.Errorf("go test ./internal/e2e -update generates demo.wad again:\n%s", output)
	}
}

type demoTexture struct {
	*image.NRGBA
	glows bool
}

func generateTextures(m *level.Map) map[string]demoTexture {
	textures := map[string]demoTexture{}
	for _, e := range m.Entities {
		for _, brush := range e.Brushes {
			for _, f := range brush.Faces {
				if surface := f.Surface(m.Game); surface != level.Tool && textures[f.Texture].NRGBA == nil {
					placeholder := material.Placeholder(f.Texture, surface, false)
					textures[f.Texture] = demoTexture{texture.ToNRGBA(placeholder.Image), placeholder.Glow != nil}
				}
			}
		}
	}
	// A red button glows green when it is pressed.
	for name := range textures {
		if rest, isButton := strings.CutPrefix(name, "+0"); isButton {
			pressed := texture.ToNRGBA(material.Placeholder(name, level.Opaque, false).Image)
			for i := 0; i < len(pressed.Pix); i += 4 {
				pressed.Pix[i], pressed.Pix[i+1] = pressed.Pix[i+1], pressed.Pix[i]
			}
			textures["+a"+rest] = demoTexture{pressed, true}
		}
	}
	return textures
}

// mipmaps returns the pixels of a texture's four mip levels.
func (t demoTexture) mipmaps() (colours [][3]uint8) {
	for step := 1; step <= 8; step *= 2 {
		for y := step / 2; y < t.Rect.Dy(); y += step {
			for x := step / 2; x < t.Rect.Dx(); x += step {
				colours = append(colours, [3]uint8(t.Pix[t.PixOffset(x, y):]))
			}
		}
	}
	return colours
}

// wadOf returns a WAD2 of the textures. Its palette keeps index 0 for the transparent black of a sky's front layer,
// and the last 32 indices for fullbright colours.
func wadOf(textures map[string]demoTexture) string {
	histograms := map[bool]*imageio.Histogram{false: {}, true: {}}
	first := map[bool]int{false: 1, true: 224}
	for _, name := range slices.Sorted(maps.Keys(textures)) {
		for _, c := range textures[name].mipmaps() {
			histograms[textures[name].glows].Add(c)
		}
	}
	var palette [768]byte
	for glows, count := range map[bool]int{false: 223, true: 31} {
		for i, c := range histograms[glows].Palette(count) {
			copy(palette[3*(first[glows]+i):], c[:])
		}
	}
	lumps := fixture.Files{"PALETTE": string(palette[:])}
	for name, t := range textures {
		var indices []byte
		for _, c := range t.mipmaps() {
			indices = append(indices, 0)
			if c != [3]uint8{} {
				indices[len(indices)-1] = byte(first[t.glows]) + histograms[t.glows].Index(c)
			}
		}
		const nameSize = 16
		lump := fixture.MipTexture(t.Rect.Dx(), t.Rect.Dy(), indices...)
		lumps[name] = name + strings.Repeat("\x00", nameSize-len(name)) + lump[nameSize:]
	}
	return lumps.WAD(2)
}
