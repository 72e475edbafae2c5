package material

import (
	"hash/fnv"
	"math"
	"strings"

	"mappipe/internal/geom"
)

// StandIn stands in for a texture. Colours run from 0 to 1, as a screen shows them.
type StandIn struct {
	Colour geom.Vec
	tile   [2]float64 // in texels; a plain one has none
	Glows  bool
}

var (
	slabs  = [2]float64{64, 64}
	bricks = [2]float64{64, 32}
	planks = [2]float64{16, 128}
)

// guesses gives the look of a texture whose name has one of some words in it. The first match counts.
var guesses = []struct {
	words string
	StandIn
}{
	{"lava", StandIn{Colour: geom.Vec{0.95, 0.36, 0.08}, Glows: true}},
	{"slime", StandIn{Colour: geom.Vec{0.27, 0.45, 0.16}}},
	{"tele", StandIn{Colour: geom.Vec{0.42, 0.3, 0.62}, Glows: true}},
	{"sky", StandIn{Colour: geom.Vec{0.42, 0.48, 0.66}}},
	{"glass", StandIn{Colour: geom.Vec{0.62, 0.76, 0.8}}},
	{"water", StandIn{Colour: geom.Vec{0.2, 0.38, 0.5}}},
	{"light lamp lite glow", StandIn{Colour: geom.Vec{1.5, 1.25, 0.85}, Glows: true}},
	{"button butn btn switch shoot", StandIn{Colour: geom.Vec{0.82, 0.24, 0.18}}},
	{"door gate", StandIn{Colour: geom.Vec{0.7, 0.46, 0.25}, tile: planks}},
	{"wood crate plank", StandIn{Colour: geom.Vec{0.56, 0.41, 0.26}, tile: planks}},
	{"gold brass cop rune", StandIn{Colour: geom.Vec{0.76, 0.6, 0.3}, tile: slabs}},
	{"grass moss swamp ground", StandIn{Colour: geom.Vec{0.42, 0.47, 0.3}}},
	{"metal met_ iron steel plat comp", StandIn{Colour: geom.Vec{0.45, 0.5, 0.56}, tile: slabs}},
	{"floor flr flat tile", StandIn{Colour: geom.Vec{0.56, 0.54, 0.5}, tile: slabs}},
	{"brick brk wall city", StandIn{Colour: geom.Vec{0.66, 0.55, 0.44}, tile: bricks}},
	{"rock stone", StandIn{Colour: geom.Vec{0.56, 0.55, 0.53}, tile: bricks}},
}

// StandInFor guesses at a texture from its name. Names with the same words get
// slightly different colours, so that a change of texture shows.
func StandInFor(texture string) StandIn {
	name := strings.ToLower(texture)
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name)) // never fails
	look := guess(name, hash.Sum32())
	for k := range look.Colour {
		look.Colour[k] *= 1 + 0.12*noise(hash.Sum32()) + 0.04*noise(hash.Sum32()+uint32(k)+1)
	}
	return look
}

// earth holds the colours of textures whose names say nothing.
var earth = []geom.Vec{{0.6, 0.5, 0.38}, {0.53, 0.43, 0.33}, {0.5, 0.49, 0.38}, {0.44, 0.47, 0.5}, {0.58, 0.53, 0.45}, {0.54, 0.42, 0.35}}

func guess(name string, hash uint32) StandIn {
	for _, g := range guesses {
		for word := range strings.FieldsSeq(g.words) {
			if strings.Contains(name, word) {
				return g.StandIn
			}
		}
	}
	if strings.HasPrefix(name, "*") {
		return guess("water", hash)
	}
	return StandIn{Colour: earth[hash%uint32(len(earth))], tile: slabs}
}

// noise scatters whole numbers between -1 and 1.
func noise(n uint32) float64 {
	for range 2 {
		n = (n ^ n>>15) * 0x2c1b3c6d
	}
	return float64(n>>8)/(1<<23) - 1
}

// joint is half the width of the gap between two tiles, in texels.
const joint = 0.8

// Pattern returns how much of its colour a stand-in shows at a place on it:
// tiles, each a little different, with dark joints. Blur is a pixel's size in
// texels along each axis. The pattern fades with it, so that it never shimmers.
func (m *StandIn) Pattern(uv, blur [2]float64) float64 {
	if m.tile[0] == 0 || !(math.Abs(uv[0])+math.Abs(uv[1]) < 1e6) {
		return 1
	}
	row := math.Floor(uv[1] / m.tile[1])
	if m.tile == bricks {
		uv[0] += row * m.tile[0] / 2
	}
	column := math.Floor(uv[0] / m.tile[0])
	shade, detail := 1.0, 1.0
	for k, at := range [2]float64{uv[0] - column*m.tile[0], uv[1] - row*m.tile[1]} {
		if !(blur[k] < m.tile[k]/2) {
			detail = 0
			continue
		}
		sharp, width := 1-2*blur[k]/m.tile[k], max(blur[k], 1e-3)
		away := min(at, m.tile[k]-at)
		covered := max(min(away+width/2, joint)-max(away-width/2, -joint), 0) / width
		shade, detail = shade*(1-0.4*covered*sharp), detail*sharp
	}
	return shade * (1 + 0.06*detail*noise(uint32(int32(row))*7919+uint32(int32(column))))
}
