package shot_test

import (
	"bytes"
	"compress/gzip"
	"image/color"
	"io"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
	"mappipe/internal/view/shot"
)

func TestEveryPerspectiveHasTheStoredLight(t *testing.T) {
	centre := func(c qbsp.Compiler, hasStart, isFullbright bool) color.RGBA {
		c.Textures = map[string]string{"wall": fixture.MipTexture(16, 16, 12)}
		m := c.Level(t, fixture.Map(t, fixture.Entity("worldspawn", fixture.Box("wall", 64, -64, 0, 192, 64, 128)),
			fixture.Entity("info_player_start origin=0,0,24")))
		if !hasStart {
			m = m.With(m.Entities[:1])
		}
		options, _ := newOptions(t)
		options.Render.Fullbright = isFullbright
		s, err := shot.New(record.DocumentOf(m), options)
		if err != nil {
			t.Fatal(err)
		}
		return s.Picture(0).RGBAAt(options.Width/2, options.Height/2+2)
	}
	dark := qbsp.Compiler{Light: func(int, geom.Vec) byte { return 0 }}
	for _, hasStart := range []bool{true, false} {
		black, painted := color.RGBA{A: 255}, centre(dark, hasStart, true)
		if got := centre(dark, hasStart, false); got != black || painted == black {
			t.Errorf("with a start %v, a dark wall is %v, and %v in full brightness", hasStart, got, painted)
		}
		if got := centre(qbsp.Compiler{NoLight: true}, hasStart, false); got != painted {
			t.Errorf("with a start %v, an unlit level's wall is %v, want %v", hasStart, got, painted)
		}
	}
}

func TestACompiledLevelHasTheSamePlan(t *testing.T) {
	source := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), fixture.Entity("func_door", fixture.Cube()))
	compiled := qbsp.Compiler{}.Level(t, source)
	compiled.File = source.File
	options, _ := newOptions(t)
	options.Mode = shot.ModePlan
	options.Width = 400
	options.Height = 300
	var plans [][]byte
	for _, doc := range []*record.Document{record.DocumentOf(source), record.DocumentOf(compiled)} {
		s, err := shot.New(doc, options)
		if err != nil {
			t.Fatal(err)
		}
		plans = append(plans, s.Picture(0).Pix)
	}
	if !bytes.Equal(plans[0], plans[1]) {
		t.Error("the plans differ")
	}
}

// readUnzipped returns the content of a file that may be gzipped.
func readUnzipped(b *testing.B, path string) []byte {
	data := []byte(fixture.Read(b, path))
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return data
	}
	data, err = io.ReadAll(unzipped)
	if err != nil {
		b.Fatal(err)
	}
	return data
}

// BenchmarkPicture reads and draws the same level from its source and from its compiled file.
func BenchmarkPicture(b *testing.B) {
	for name, pattern := range map[string]string{"source": "id1/e1m1.map", "compiled": "compiled/e1m1.bsp.gz"} {
		b.Run(name, func(b *testing.B) {
			data := readUnzipped(b, fixture.Corpus(b, pattern)[0])
			options, _ := newOptions(b)
			options.Width = 1280
			options.Height = 720
			options.Render.Fullbright = false
			for b.Loop() {
				s, err := shot.New(fixture.Document(b, bytes.NewReader(data)), options)
				if err != nil {
					b.Fatal(err)
				}
				s.Picture(0)
			}
		})
	}
}
