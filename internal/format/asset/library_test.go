package asset_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/format/texture"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

type files = fixture.Files

// testLibrary is the library of a map in a temporary folder, with the warnings that it has given.
type testLibrary struct {
	*asset.Library
	dir      string
	messages fixture.Messages
}

// open writes files to a temporary folder. The paths of the map and of the sources are relative to that folder.
func open(t testing.TB, in files, mapPath, wadKey string, game level.Game, sources asset.Sources) *testLibrary {
	t.Helper()
	s := &testLibrary{dir: in.Write(t)}
	within := func(paths []string) (full []string) {
		for _, path := range paths {
			full = append(full, filepath.Join(s.dir, path))
		}
		return full
	}
	sources.WADs = within(sources.WADs)
	sources.Folders = within(sources.Folders)
	sources.Games = within(sources.Games)
	if sources.Palette != "" {
		sources.Palette = filepath.Join(s.dir, sources.Palette)
	}
	cache, err := sources.Open()
	if err != nil {
		t.Fatal(err)
	}
	m := fixture.Map(t, fixture.Entity("worldspawn"))
	m.File = filepath.Join(s.dir, mapPath)
	m.Game = game
	m.Entities[0].Set("wad", wadKey)
	s.Library = cache.NewLibrary(m, s.messages.Add)
	return s
}

func (s *testLibrary) warnings() string {
	return filepath.ToSlash(strings.ReplaceAll(s.messages.String(), s.dir+string(filepath.Separator), ""))
}

func (s *testLibrary) picture(t *testing.T, name string) *texture.Picture {
	t.Helper()
	found := s.Find(name)
	if found == nil {
		t.Fatalf("%s is not found\n%s", name, s.warnings())
	}
	picture := found.Picture()
	if picture == nil {
		t.Fatalf("%s is not read\n%s", name, s.warnings())
	}
	return picture
}

// wadOf returns a WAD with a palette and the texture "wall", which is filled with a palette index.
func wadOf(index byte) string {
	return files{"WALL": fixture.MipTexture(16, 16, index), "PALETTE": fixture.Palette(0)}.WAD(2)
}

func pngOf(red byte) string { return fixture.PNG(4, 4, fixture.Red(red)) }

func TestARefreshedCacheSeesARebuiltArchive(t *testing.T) {
	dir := t.TempDir()
	m := fixture.Map(t, fixture.Entity("worldspawn"))
	cache, err := asset.Sources{Games: []string{dir}}.Open()
	if err != nil {
		t.Fatal(err)
	}
	for _, width := range []int{2, 200} {
		archive := files{
			"textures/a.txt":    strings.Repeat("x", width),
			"textures/wall.png": fixture.PNG(width, 2, fixture.Red(1)),
		}.PAK()
		if err := os.WriteFile(filepath.Join(dir, "pak0.pak"), []byte(archive), 0o600); err != nil {
			t.Fatal(err)
		}
		cache.Refresh()
		texture := cache.NewLibrary(m, func(err error) { t.Error(err) }).Find("wall")
		if texture == nil || texture.Width != width {
			t.Errorf("got %+v for a width of %d", texture, width)
		}
	}
}
