package texture

import (
	"errors"
	"image/color"

	"mappipe/internal/format/vfs"
)

// Palette is the 256 colours that a texture's indices stand for.
type Palette [256]color.NRGBA

const (
	paletteSize = 3 * 256 // in bytes
	// firstFullbright is the first of Quake's colours that ignore light.
	firstFullbright = 224
	// transparentIndex is the colour that is transparent in a masked texture.
	transparentIndex = 255
)

func newPalette(data []byte) *Palette {
	var p Palette
	for i := range p {
		p[i] = color.NRGBA{data[3*i], data[3*i+1], data[3*i+2], 255}
	}
	return &p
}

// ReadPalette reads Quake's palette.lmp, or the palette at the end of a PCX image such as Quake 2's colormap.pcx.
func ReadPalette(f vfs.File) (*Palette, error) {
	const pcxMagic, pcxHeaderSize, pcxPaletteMagic = 10, 128, 12
	data, err := f.ReadAll()
	if err != nil {
		return nil, err
	}
	start := len(data) - paletteSize
	if start == 0 || start > pcxHeaderSize && data[0] == pcxMagic && data[start-1] == pcxPaletteMagic {
		return newPalette(data[start:]), nil
	}
	return nil, errors.New("is not a palette: that is a file of 768 bytes, or a PCX picture of 256 colours")
}

func (p *Palette) colours() color.Palette {
	colours := make(color.Palette, len(p))
	for i, c := range p {
		colours[i] = c
	}
	return colours
}

// ramps approximate the colour ramps of Quake's palette. A ramp has count colours, which are interpolated evenly
// between its stops. A stop is 0xRRGGBB.
var ramps = []struct {
	count int
	stops []uint32
}{
	{16, []uint32{0x000000, 0xeeeeee}},                     // grey
	{16, []uint32{0x100c08, 0x50381c, 0x907024}},           // brown
	{16, []uint32{0x0c0c10, 0x4c4c70, 0x8c8cc8}},           // slate
	{16, []uint32{0x000000, 0x343404, 0x6c6c10}},           // olive
	{16, []uint32{0x080000, 0x800000}},                     // blood
	{16, []uint32{0x141400, 0x584408, 0xb06824}},           // bronze
	{16, []uint32{0x241408, 0x682c20, 0xb06030, 0xfff020}}, // copper to gold
	{16, []uint32{0x0c0800, 0x78503c, 0xe0b498}},           // flesh
	{16, []uint32{0xac8ca4, 0x5c3c48, 0x100808}},           // mauve
	{16, []uint32{0xbc74a0, 0x643844, 0x100808}},           // magenta
	{16, []uint32{0xdcc4bc, 0x705c4c, 0x100c08}},           // beige
	{16, []uint32{0x70847c, 0x34483c, 0x080c08}},           // sea green
	{16, []uint32{0xfff020, 0x846c08, 0x0c0800}},           // yellow
	{16, []uint32{0x0000ff, 0x2c2cb0, 0x28285c, 0x0c0c10}}, // blue
	{16, []uint32{0x2c0000, 0x841c08, 0xd86434, 0xf8d48c}}, // fire
	{4, []uint32{0xa87c3c, 0xe4e450}},                      // sulphur
	{3, []uint32{0x80c0ff, 0xd8ffff}},                      // ice
	{5, []uint32{0x680000, 0xff0000}},                      // red
	{4, []uint32{0xfff090, 0xfff8c8, 0xffffff, 0xa05c54}},  // white heat, and the transparent colour
}

// ApproximatePalette returns a substitute for Quake's palette, for use when the real palette is not found.
func ApproximatePalette() *Palette {
	var data []byte
	for _, ramp := range ramps {
		for i := range ramp.count {
			along := float64(i*(len(ramp.stops)-1)) / float64(ramp.count-1)
			k := min(int(along), len(ramp.stops)-2)
			for shift := 16; shift >= 0; shift -= 8 {
				from := float64(ramp.stops[k] >> shift & 255)
				to := float64(ramp.stops[k+1] >> shift & 255)
				data = append(data, byte(from+(to-from)*(along-float64(k))+0.5))
			}
		}
	}
	return newPalette(data)
}
