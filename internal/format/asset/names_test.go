package asset_test

import (
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// In each case the texture is found, with a red of 1.
func TestFilesAreFoundHoweverTheyAreSpelled(t *testing.T) {
	const joined, apart, latin1 = "caf\u00e9", "cafe\u0301", "caf\xe9"
	lumps := func(name string) string {
		return files{name: fixture.MipTexture(16, 16, 1), "PALETTE": fixture.Palette(0)}.WAD(2)
	}
	//nolint:lll // a table
	for name, c := range map[string]struct {
		in           files
		key, texture string
	}{
		"WAD in capitals":       {files{"GFX/BASE.WAD": wadOf(1)}, `gfx\base.wad`, "wall"},
		"key in capitals":       {files{"gfx/base.wad": wadOf(1)}, `C:\QUAKE\GFX\BASE.WAD`, "wall"},
		"spare WAD in capitals": {files{"BASE.WAD": wadOf(1)}, "", "wall"},
		"spaces and accents":    {files{"my Été/" + joined + " 2.wad": wadOf(1)}, " MY ÉTÉ/CAFÉ 2.wad ;", "wall"},
		"accent apart on disk":  {files{apart + ".wad": wadOf(1)}, joined + ".wad", "wall"},
		"accent apart in key":   {files{joined + ".wad": wadOf(1)}, apart + ".wad", "wall"},
		"lump in UTF-8":         {files{"a.wad": lumps(joined)}, "a.wad", joined},
		"lump in Latin-1":       {files{"a.wad": lumps(latin1)}, "a.wad", joined},
		"PNG in capitals":       {files{"TEXTURES/WALL.PNG": pngOf(1)}, "", "wall"},
		"TGA in capitals":       {files{"textures/A B/CAFÉ.TGA": fixture.TGA(10, 24, 0, "", "\x83\x00\x00\x01")}, "", "a b/" + joined},
		"PAK in capitals":       {files{"g/PAK0.PAK": files{"TEXTURES/WALL.PNG": pngOf(1)}.PAK()}, "", "wall"},
		"PK3 in capitals":       {files{"g/É 1.PK3": files{`Textures\` + apart + ".Png": pngOf(1)}.ZIP()}, "", joined},
	} {
		c.in["g/readme"] = ""
		s := open(t, c.in, "x.map", c.key, level.Quake, asset.Sources{Games: []string{"g"}})
		texture := s.Find(c.texture)
		if texture == nil || fixture.ColourAt(texture.Picture().Image, 0, 0) != fixture.Red(1) || s.warnings() != "" {
			t.Errorf("%s: got %v and %q", name, texture, s.warnings())
		}
	}
}

func TestAGoldLetterLeavesAMapsPathsAsTheyAre(t *testing.T) {
	for _, key := range []string{"caf\u00e9.wad", "caf\xe9.wad"} {
		m := fixture.Map(t, fixture.Entity("worldspawn message=\xe1 wad="+key))
		m.File = files{"caf\u00e9.wad": wadOf(1)}.Write(t) + "/x.map"
		cache, err := asset.Sources{}.Open()
		if err != nil || !m.Latin1 || cache.NewLibrary(m, func(err error) { t.Error(err) }).Find("wall") == nil {
			t.Errorf("%q is not found: %v", key, err)
		}
	}
}
