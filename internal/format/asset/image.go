package asset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"

	"mappipe/internal/format/texture"
)

// The limits of an image. The first is what graphics cards take.
const (
	maxSide   = 16384
	maxPixels = 4096 * 4096
	// maxScans is for a JPEG, in which a few bytes can ask for another pass over all the pixels. Real ones have about ten.
	maxScans = 256
)

func checkSize(width, height int64) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("is %d x %d, and so has no pixels", width, height)
	}
	if max(width, height) > maxSide || width*height > maxPixels {
		return fmt.Errorf("is %d x %d, beyond the limit of %d pixels a side and %d in all", width, height, maxSide, maxPixels)
	}
	return nil
}

// imageFile is a PNG, JPEG or TGA file whose header has been checked.
type imageFile struct {
	width, height int
	format        string // "" for TGA
	data          []byte
	decode        func() (image.Image, error)
}

const pngSignature, jpegScan = "\x89PNG\r\n\x1a\n", "\xff\xda"

// readImage tells the format from the content, since files are often misnamed.
func readImage(f file) (*imageFile, error) {
	data, err := f.bytes()
	if err != nil {
		return nil, err
	}
	format := texture.PNG
	header := png.DecodeConfig
	body := png.Decode
	if bytes.HasPrefix(data, []byte("\xff\xd8\xff")) {
		if bytes.Count(data, []byte(jpegScan)) > maxScans {
			return nil, fmt.Errorf("has more than the limit of %d scans", maxScans)
		}
		format = texture.JPEG
		header = jpeg.DecodeConfig
		body = jpeg.Decode
	} else if !bytes.HasPrefix(data, []byte(pngSignature)) {
		t, err := readTGA(data)
		if err != nil {
			return nil, err
		}
		return &imageFile{width: t.width, height: t.height, decode: t.decode}, nil
	}
	config, err := header(bytes.NewReader(data))
	if err != nil {
		return nil, brokenImage(err)
	}
	decode := func() (image.Image, error) {
		decoded, err := body(bytes.NewReader(data))
		if err != nil {
			return nil, brokenImage(err)
		}
		if model := decoded.ColorModel(); model == color.RGBA64Model || model == color.NRGBA64Model {
			// Nothing is drawn with more than 8 bits a channel, and they take half the memory.
			return texture.ToNRGBA(decoded), nil
		}
		return decoded, nil
	}
	if config.ColorModel == color.CMYKModel {
		// Few engines read those.
		format = ""
	}
	return &imageFile{config.Width, config.Height, format, data, decode}, checkSize(int64(config.Width), int64(config.Height))
}

func brokenImage(err error) error { return fmt.Errorf("is a broken image (%w)", err) }

// bare returns the content of a file that has been decoded. A PNG loses its colour
// profile and other notes, which the games ignore and glTF does not allow.
func (f *imageFile) bare() []byte {
	if f.format != texture.PNG {
		return f.data
	}
	const frame = 12 // of a chunk: its length, its type and its checksum
	kept := append(make([]byte, 0, len(f.data)), pngSignature...)
	for rest, kind := f.data[len(kept):], ""; kind != "IEND" && len(rest) >= frame; {
		size := min(int64(binary.BigEndian.Uint32(rest))+frame, int64(len(rest)))
		kind = string(rest[4:8])
		if slices.Contains([]string{"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}, kind) {
			kept = append(kept, rest[:size]...)
		}
		rest = rest[size:]
	}
	return kept
}
