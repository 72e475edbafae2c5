package shader_test

import (
	"slices"
	"strings"
	"testing"

	"mappipe/internal/format/shader"
)

func TestProperties(t *testing.T) {
	const text = `// textures/a/wall { surfaceparm nodraw }
textures/a/wall { { map $lightmap } { map x.tga blendFunc GL_DST_COLOR GL_ZERO } }
textures/a/Grate{cull none /* } */ {map x.tga blendfunc blend alphaFunc GE128}}
textures/a/beam { surfaceparm nonsolid { map x.tga blendFunc add } }
textures/a/plain { q3map_material water { map x.tga blendFunc GL_ONE GL_ZERO } }
textures/a/night { skyParms - 512 - { map x.tga blendfunc add } }
textures/a/pool { surfaceparm water }
textures/a/mist { surfaceparm fog } } {`
	shaders := shader.Parse(text)
	for name, want := range map[string]string{
		"wall": "", "grate": "masked two-sided", "beam": "blended not-solid",
		"plain": "", "night": "sky", "pool": "liquid", "mist": "hidden",
	} {
		s, found := shaders["textures/a/"+name]
		var got []string
		for i, has := range []bool{s.Hidden, s.Sky, s.Liquid, s.Masked, s.Blended, s.TwoSided, s.NotSolid} {
			if has {
				got = append(got, strings.Fields("hidden sky liquid masked blended two-sided not-solid")[i])
			}
		}
		if !found || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, %v, want %s", name, got, found, want)
		}
	}
}

func TestTheDiffuseMapIsPreferred(t *testing.T) {
	const text = `textures/a.tga { { map stage } qer_editorimage editor diffusemap diffuse { map $lightmap } }`
	if got := shader.Parse(text)["textures/a"].Images; !slices.Equal(got, []string{"diffuse", "editor", "stage"}) {
		t.Errorf("got %v", got)
	}
}

// FuzzParse checks that the kind of line end makes no difference.
func FuzzParse(f *testing.F) {
	f.Add("textures/a // b\n{ cull none\nsurfaceparm fog { map a.tga\nalphafunc ge128 } /* } */ { animmap 2 c d } }")
	f.Add("material \"a\" {\ntranslucent diffusemap (b, c)\n{ blend diffusemap map d } }")
	f.Fuzz(func(t *testing.T, text string) {
		plain := shader.Parse(text)
		windows := shader.Parse(strings.ReplaceAll(text, "\n", "\r\n"))
		for name, s := range plain {
			other, has := windows[name]
			if !has || !slices.Equal(s.Images, other.Images) || s.Masked != other.Masked {
				t.Errorf("%q is %v, and with CRLF %v", name, s, other)
			}
		}
	})
}
