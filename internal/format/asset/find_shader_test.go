package asset_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func TestShaderScriptsHaveALimit(t *testing.T) {
	archive := files{"a.shader": "textures/a {}", "b.shader": strings.Repeat(" ", 16<<20)}.ZIP()
	s := open(t, files{"g/a.pk3": archive}, "x.map", "", level.Quake3, asset.Sources{Games: []string{"g"}})
	if _, found := s.Shader("a"); !found {
		t.Error("the first script is lost")
	}
	fixture.SameLines(t, s.warnings(),
		"g/a.pk3(b.shader): and the scripts after it are not read: the limit is 16 MiB and 524288 blocks in all")
}

func TestShaderScriptsAsEditorsSaveThem(t *testing.T) {
	const text = "textures/été/bars // thin\n{\n\n\tcull none\n}\n"
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	wide := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		return encoded
	}
	for name, content := range map[string]string{
		"plain":    text,
		"CRLF":     windows,
		"CR":       strings.ReplaceAll(text, "\n", "\r"),
		"BOM":      level.ByteOrderMark + text,
		"UTF-16LE": wide(unicode.LittleEndian),
		"UTF-16BE": wide(unicode.BigEndian),
		"Latin-1":  strings.ReplaceAll(text, "é", "\xe9"),
	} {
		in := files{"g/SCRIPTS/A.SHADER": content}
		s := open(t, in, "x.map", "", level.Quake3, asset.Sources{Games: []string{"g"}})
		if script, _ := s.Shader("été/bars"); !script.TwoSided {
			t.Errorf("%s is not read: %s", name, s.warnings())
		}
	}
}
