package vfs_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/format/vfs"
	"mappipe/internal/testutil/fixture"
)

type files = fixture.Files

// searchPathOf returns a search path over subfolders of dir. It indexes none of their own subfolders.
func searchPathOf(dir string, folders ...string) *vfs.SearchPath {
	var paths []string
	for _, folder := range folders {
		paths = append(paths, filepath.Join(dir, folder))
	}
	index := func(folder string) *vfs.Index { return vfs.NewIndex(folder, []string{}, vfs.Order{}) }
	return vfs.NewSearchPath(paths, index)
}

func TestTheOrderOfASearchPath(t *testing.T) {
	dir := files{
		"mod/progs.dat":         "mod",
		"mod/Sound/Door.WAV":    "loose",
		"mod/maps/start.bsp":    "loose",
		"mod/pak0.pak":          files{"maps/start.bsp": "pak0", "maps/end.bsp": "pak0"}.PAK(),
		"mod/PAK1.pk3":          files{`Maps\End.bsp`: "pak1"}.ZIP(),
		"mod/a.pk3dir/quake.rc": "unpacked",
		"id1/pak0.pak":          files{"progs.dat": "id1", "gfx.wad": "id1"}.PAK(),
	}.Write(t)
	s := searchPathOf(dir, "mod", "id1")
	for name, want := range map[string]string{
		"progs.dat":      "mod",
		"GFX.WAD":        "id1",
		"sound/door.wav": "loose",
		"maps/start.bsp": "pak0",
		"maps/end.bsp":   "pak1",
		"quake.rc":       "unpacked",
	} {
		if data, err := fs.ReadFile(s, name); string(data) != want || err != nil {
			t.Errorf("%s: got %q, %v, want %s", name, data, err, want)
		}
	}
	if info, err := fs.Stat(s, "maps/end.bsp"); err != nil || info.Name() != "end.bsp" || info.Size() != 4 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestNamesStayInTheSearchPath(t *testing.T) {
	dir := files{"id1/a": "a", "outside": "outside"}.Write(t)
	s := searchPathOf(dir, "id1")
	for name, want := range map[string]error{
		"absent": fs.ErrNotExist, `..\outside`: fs.ErrNotExist, "../outside": fs.ErrInvalid, "/a": fs.ErrInvalid,
	} {
		_, found := s.Find(name)
		if _, err := s.Open(name); found || !errors.Is(err, want) {
			t.Errorf("%s: got %v, %v", name, found, err)
		}
	}
}

func TestTheUsersLinksAreFollowed(t *testing.T) {
	dir := files{"id1/a": "", "store/pak0.pak": files{"b": "b"}.PAK(), "store/gfx/c": "c"}.Write(t)
	for link, target := range map[string]string{
		"id1/pak0.pak": "store/pak0.pak", "id1/gfx": "store/gfx", "store/gfx/loop": "store/gfx",
	} {
		if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	names := vfs.NewIndex(filepath.Join(dir, "id1"), nil, vfs.Order{}).Match(func(string) bool { return true })
	fixture.SameLines(t, strings.Join(names, " "), "a b gfx/c pak0.pak")
}

func TestAnIndexNamesBrokenArchivesAndGoesStale(t *testing.T) {
	dir := files{"a.pak": "PACK", "b.pak": files{"b": ""}.PAK()}.Write(t)
	index := vfs.NewIndex(dir, nil, vfs.Order{})
	if len(index.Errors) != 1 || !strings.HasSuffix(index.Errors[0].Error(), "a.pak: is cut short") {
		t.Errorf("got %v", index.Errors)
	}
	if _, found := index.Files["b"]; !found || index.IsStale() {
		t.Errorf("got %+v", index)
	}
	if err := os.WriteFile(filepath.Join(dir, "a.pak"), []byte(files{}.PAK()), 0o600); err != nil {
		t.Fatal(err)
	}
	if !index.IsStale() {
		t.Error("the rebuilt archive is not noticed")
	}
}

func fuzzArchive(f *testing.F, pack func(files) string) {
	f.Add([]byte(pack(files{})))
	f.Add([]byte(pack(files{"a/b.txt": strings.Repeat("ab", 40), "C": ""})))
	f.Fuzz(func(t *testing.T, archive []byte) {
		_ = vfs.ReadArchive(vfs.MemoryFile(archive), 1<<20, func(path string, member vfs.File) {
			if opened, err := member.Open(); err == nil {
				if data, err := member.ReadAll(); err != nil || int64(len(data)) != opened.Size() {
					t.Errorf("%q has %d bytes, of which %d are read: %v", path, opened.Size(), len(data), err)
				}
			}
		})
	})
}

func FuzzPAK(f *testing.F) { fuzzArchive(f, files.PAK) }
func FuzzPK3(f *testing.F) { fuzzArchive(f, files.ZIP) }
