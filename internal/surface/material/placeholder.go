package material

import (
	"hash/fnv"
	"strings"

	"mappipe/internal/base/geom"
)

// placeholder is a guess at how a texture looks. Colours run from 0 to 1, as a screen shows them.
type placeholder struct {
	colour  geom.Vec
	pattern pattern
	glows   bool
	seed    uint32
}

// placeholderRules gives the look of a texture whose name contains one of a rule's words. The first match counts.
var placeholderRules = []struct {
	words   string
	colour  geom.Vec
	pattern pattern
	glows   bool
}{
	{"lava", geom.Vec{0.95, 0.36, 0.08}, ripples, true},
	{"slime", geom.Vec{0.27, 0.45, 0.16}, ripples, false},
	{"tele", geom.Vec{0.42, 0.3, 0.62}, ripples, true},
	{"sky", geom.Vec{0.42, 0.48, 0.66}, rough, false},
	{"glass", geom.Vec{0.62, 0.76, 0.8}, panes, false},
	{"water", geom.Vec{0.2, 0.38, 0.5}, ripples, false},
	{"light lamp lite glow", geom.Vec{1.1, 0.92, 0.6}, panes, true},
	{"button butn btn switch shoot", geom.Vec{0.72, 0.22, 0.16}, plates, false},
	{"door gate", geom.Vec{0.56, 0.37, 0.2}, planks, false},
	{"wood crate plank", geom.Vec{0.46, 0.33, 0.2}, planks, false},
	{"gold brass cop rune", geom.Vec{0.66, 0.5, 0.24}, plates, false},
	{"grass moss swamp ground", geom.Vec{0.36, 0.41, 0.24}, rough, false},
	{"metal met_ iron steel plat comp", geom.Vec{0.36, 0.39, 0.43}, plates, false},
	{"floor flr flat tile", geom.Vec{0.46, 0.44, 0.4}, slabs, false},
	{"brick brk wall city", geom.Vec{0.56, 0.44, 0.34}, bricks, false},
	{"rock sand dirt", geom.Vec{0.48, 0.44, 0.38}, rough, false},
	{"stone", geom.Vec{0.52, 0.5, 0.47}, blocks, false},
}

// placeholderFor guesses at a texture from its name. Names with the same words get
// slightly different colours, so that a change of texture shows.
func placeholderFor(texture string) placeholder {
	name := strings.ToLower(texture)
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name)) // never fails
	style := matchPlaceholder(name, hash.Sum32())
	style.seed = hash.Sum32()
	for k := range style.colour {
		style.colour[k] *= 1 + 0.12*noise(style.seed) + 0.04*noise(style.seed+uint32(k)+1)
	}
	return style
}

// earthColours holds the colours for textures whose names match no rule.
var earthColours = []geom.Vec{
	{0.52, 0.43, 0.33}, {0.46, 0.37, 0.29}, {0.43, 0.42, 0.33},
	{0.38, 0.41, 0.43}, {0.5, 0.46, 0.39}, {0.47, 0.36, 0.3},
}

func matchPlaceholder(name string, hash uint32) placeholder {
	for _, g := range placeholderRules {
		for word := range strings.FieldsSeq(g.words) {
			if strings.Contains(name, word) {
				return placeholder{colour: g.colour, pattern: g.pattern, glows: g.glows}
			}
		}
	}
	if strings.HasPrefix(name, "*") {
		return matchPlaceholder("water", hash)
	}
	return placeholder{colour: earthColours[hash%uint32(len(earthColours))], pattern: slabs}
}

// noise hashes an integer to a number between -1 and 1.
func noise(n uint32) float64 {
	for range 2 {
		n = (n ^ n>>15) * 0x2c1b3c6d
	}
	return float64(n>>8)/(1<<23) - 1
}
