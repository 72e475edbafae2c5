package vfs_test

import (
	"io/fs"
	"testing"

	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

func TestEachGamesOrderWithinAFolder(t *testing.T) {
	const name = "sound/a.wav"
	pak := func(text string) string { return files{name: text}.PAK() }
	zip := func(text string) string { return files{name: text}.ZIP() }
	looseAndPacked := files{name: "loose", "pak0.pak": pak("packed")}
	for _, c := range []struct {
		game   level.Game
		folder files
		want   string
	}{
		{level.Quake, looseAndPacked, "packed"},
		{level.Quake2, looseAndPacked, "packed"},
		{level.Quake3, looseAndPacked, "packed"},
		{level.Hexen2, looseAndPacked, "loose"},
		{level.HalfLife, looseAndPacked, "loose"},
		{level.Doom3, looseAndPacked, "loose"},
		{level.Doom3, files{"pak000.pk4": zip("packed")}, "packed"},
		{level.Quake, files{"pak1.pak": pak("pak"), "a.pk3": zip("pk3")}, "pk3"},
		{level.Quake3, files{"pak9.pk3": zip("9"), "pak10.pk3": zip("10")}, "9"},
		{level.Quake3, files{"zz_fix.pk3": zip("underscore"), "zzz.pk3": zip("letter")}, "underscore"},
		{level.Doom3, files{"zz_fix.pk4": zip("underscore"), "ZZZ.pk4": zip("letter")}, "letter"},
		{level.Quake3, files{"a.pk3": zip("archive"), "b.pk3dir/" + name: "pack"}, "pack"},
		{level.Quake3, files{"b.pk3": zip("archive"), "a.pk3dir/" + name: "pack"}, "archive"},
		{level.Quake3, files{"a.pk3": zip("archive"), "a.pk3dir/" + name: "pack"}, "pack"},
		{level.Quake3, files{"B.pk3dir/" + name: "b", "a.dpkdir/" + name: "a", name: "loose"}, "b"},
	} {
		dir := c.folder.Write(t)
		for _, subfolders := range [][]string{nil, {}} {
			index := vfs.NewIndex(dir, subfolders, vfs.OrderOf(c.game))
			s := vfs.NewSearchPath([]string{dir}, func(string) *vfs.Index { return index })
			if data, err := fs.ReadFile(s, name); string(data) != c.want {
				t.Errorf("%q: got %q and %v, want %s", c.game, data, err, c.want)
			}
		}
	}
}
