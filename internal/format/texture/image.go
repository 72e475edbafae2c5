package texture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"path"
	"slices"
	"strings"

	"mappipe/internal/format/vfs"
)

const (
	// maxSide is the maximum width or height of an image, which is what graphics cards accept.
	maxSide = 16384
	// MaxPixels is the maximum number of pixels in an image.
	MaxPixels = 4096 * 4096
	// maxScans limits a JPEG's scans, since a few bytes can ask for another pass over all the pixels. Real files have
	// about ten scans.
	maxScans = 256
)

// CheckSize returns an error if an image of a size would be empty or would exceed the limits.
func CheckSize(width, height int64) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("is %d x %d, and so has no pixels", width, height)
	}
	if max(width, height) > maxSide || width*height > MaxPixels {
		const format = "is %d x %d, beyond the limit of %d pixels a side and %d in all"
		return fmt.Errorf(format, width, height, maxSide, MaxPixels)
	}
	return nil
}

// ImageFile is a PNG, JPEG or TGA file whose header has been checked.
type ImageFile struct {
	Width, Height int
	// Format is [PNG] or [JPEG], or "" if the file cannot be exported as it is.
	Format string

	data   []byte
	decode func() (image.Image, error)
}

const (
	pngSignature   = "\x89PNG\r\n\x1a\n"
	jpegSignature  = "\xff\xd8\xff"
	jpegScanMarker = "\xff\xda"
)

// ReadImage reads an image file and checks its header. The content decides the format, as files are often misnamed.
func ReadImage(f vfs.File) (*ImageFile, error) {
	data, err := f.ReadAll()
	if err != nil {
		return nil, err
	}
	format := PNG
	decodeHeader := png.DecodeConfig
	decodeBody := png.Decode
	if bytes.HasPrefix(data, []byte(jpegSignature)) {
		if bytes.Count(data, []byte(jpegScanMarker)) > maxScans {
			return nil, fmt.Errorf("has more than the limit of %d scans", maxScans)
		}
		format = JPEG
		decodeHeader = jpeg.DecodeConfig
		decodeBody = jpeg.Decode
	} else if !bytes.HasPrefix(data, []byte(pngSignature)) {
		t, err := readTGA(data)
		if err != nil {
			return nil, err
		}
		return &ImageFile{Width: t.width, Height: t.height, decode: t.decode}, nil
	}
	config, err := decodeHeader(bytes.NewReader(data))
	if err != nil {
		return nil, brokenImage(err)
	}
	if err := CheckSize(int64(config.Width), int64(config.Height)); err != nil {
		return nil, err
	}
	decode := func() (image.Image, error) {
		decoded, err := decodeBody(bytes.NewReader(data))
		if err != nil {
			return nil, brokenImage(err)
		}
		if model := decoded.ColorModel(); model == color.RGBA64Model || model == color.NRGBA64Model {
			// Nothing is drawn with more than 8 bits a channel, and 8 bits take half the memory.
			return ToNRGBA(decoded), nil
		}
		return decoded, nil
	}
	if config.ColorModel == color.CMYKModel {
		// Few engines read a CMYK JPEG.
		format = ""
	}
	return &ImageFile{Width: config.Width, Height: config.Height, Format: format, data: data, decode: decode}, nil
}

func brokenImage(err error) error { return fmt.Errorf("is a broken image (%w)", err) }

// Decode decodes the image's pixels.
func (f *ImageFile) Decode() (*Picture, error) {
	decoded, err := f.decode()
	if err != nil {
		return nil, err
	}
	return &Picture{Image: decoded, Format: f.Format, File: f.withoutMetadata()}, nil
}

// withoutMetadata returns the content of a file that has been decoded without error. A PNG loses its colour profile
// and its other ancillary chunks, which the games ignore and glTF does not allow.
func (f *ImageFile) withoutMetadata() []byte {
	if f.Format != PNG {
		return f.data
	}
	const chunkOverhead = 12 // the length, the type and the checksum
	kept := append(make([]byte, 0, len(f.data)), pngSignature...)
	for rest, kind := f.data[len(kept):], ""; kind != "IEND" && len(rest) >= chunkOverhead; {
		size := min(int64(binary.BigEndian.Uint32(rest))+chunkOverhead, int64(len(rest)))
		kind = string(rest[4:8])
		if slices.Contains([]string{"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}, kind) {
			kept = append(kept, rest[:size]...)
		}
		rest = rest[size:]
	}
	return kept
}

// Extensions lists the extensions of texture files, in order of preference.
var Extensions = []string{".png", ".tga", ".jpg", ".jpeg", ".wal"}

// TrimExtension removes an extension from a folded name, if it is the extension of a texture file.
func TrimExtension(name string) string {
	if extension := path.Ext(name); slices.Contains(Extensions, extension) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}
