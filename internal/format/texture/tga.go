package texture

import (
	"errors"
	"image"
	"image/color"

	"mappipe/internal/format/binfile"
)

// tga is the header of a Truevision TGA file.
type tga struct {
	width, height        int
	kind                 byte
	isRLE                bool // the pixels are run-length encoded
	pixelSize, entrySize int  // in bytes; an entry is a colour in the colour map
	firstEntry           int
	entries, pixels      []byte
	fromRight, fromTop   bool
}

// The kinds of TGA image.
const (
	tgaMapped = 1 + iota
	tgaColour
	tgaGrey
	tgaRLE = 8 // a flag that is added to the kind
)

func readTGA(data []byte) (*tga, error) {
	const headerSize = 18
	if len(data) < headerSize {
		return nil, binfile.ErrTruncated
	}
	field := func(at int) int { return binfile.Uint16(data, at) }
	t := &tga{
		width:      field(12),
		height:     field(14),
		kind:       data[2] &^ tgaRLE,
		isRLE:      data[2]&tgaRLE != 0,
		pixelSize:  (int(data[16]) + 7) / 8,
		entrySize:  (int(data[7]) + 7) / 8,
		firstEntry: field(3),
		fromRight:  data[17]&0x10 != 0,
		fromTop:    data[17]&0x20 != 0,
	}
	isColour := func(size int) bool { return size >= 2 && size <= 4 }
	switch {
	case t.kind == tgaMapped && t.pixelSize == 1 && data[1] == 1 && isColour(t.entrySize):
	case t.kind == tgaColour && isColour(t.pixelSize), t.kind == tgaGrey && t.pixelSize == 1:
	default:
		return nil, errors.New("is not a PNG, TGA, JPEG, WebP or BMP image")
	}
	start := headerSize + int(data[0])
	end := start + int(data[1]&1)*field(5)*t.entrySize
	if end > len(data) {
		return nil, binfile.ErrTruncated
	}
	t.entries = data[start:end]
	t.pixels = data[end:]
	return t, CheckSize(int64(t.width), int64(t.height))
}

func (t *tga) decode() (image.Image, error) {
	const maxRun = 128
	count := t.width * t.height
	data := t.pixels
	if len(data)*maxRun < count {
		return nil, binfile.ErrTruncated
	}
	picture := image.NewNRGBA(image.Rect(0, 0, t.width, t.height))
	for at := 0; at < count; {
		run, step := count, t.pixelSize
		if t.isRLE && len(data) > 0 {
			run = min(int(data[0]%maxRun)+1, count-at)
			if data[0] >= maxRun {
				step = 0
			}
			data = data[1:]
		}
		size := (run-1)*step + t.pixelSize
		if size > len(data) {
			return nil, binfile.ErrTruncated
		}
		for i := range run {
			t.set(picture, at+i, t.colour(data[i*step:][:t.pixelSize]))
		}
		at += run
		data = data[size:]
	}
	return picture, nil
}

func (t *tga) set(picture *image.NRGBA, index int, c color.NRGBA) {
	x, y := index%t.width, index/t.width
	if t.fromRight {
		x = t.width - 1 - x
	}
	if !t.fromTop {
		y = t.height - 1 - y
	}
	picture.SetNRGBA(x, y, c)
}

func (t *tga) colour(pixel []byte) color.NRGBA {
	if t.kind == tgaMapped {
		at := (int(pixel[0]) - t.firstEntry) * t.entrySize
		if at < 0 || at >= len(t.entries) {
			return color.NRGBA{A: 255}
		}
		pixel = t.entries[at:][:t.entrySize]
	}
	switch len(pixel) {
	case 1:
		return color.NRGBA{pixel[0], pixel[0], pixel[0], 255}
	case 2:
		bits := binfile.Uint16(pixel, 0)
		widen := func(shift int) uint8 { return uint8(bits >> shift & 31 * 255 / 31) }
		return color.NRGBA{widen(10), widen(5), widen(0), 255}
	case 3:
		return color.NRGBA{pixel[2], pixel[1], pixel[0], 255}
	}
	return color.NRGBA{pixel[2], pixel[1], pixel[0], pixel[3]}
}
