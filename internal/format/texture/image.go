package texture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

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

// ImageFile is a PNG, JPEG, TGA, BMP or WebP file whose header has been checked.
type ImageFile struct {
	Width, Height int
	// Format is [PNG] or [JPEG], or "" if the file cannot be exported as it is.
	Format string
	// ShowsAlpha is set for a PNG or WebP, whose alpha is meant as transparency. In a TGA or BMP a shader decides.
	ShowsAlpha bool

	data   []byte
	decode func() (image.Image, error)
}

const (
	pngSignature   = "\x89PNG\r\n\x1a\n"
	jpegSignature  = "\xff\xd8\xff"
	jpegScanMarker = "\xff\xda"
)

// codec is an image format that a library decodes.
type codec struct {
	signature string
	// format is the [ImageFile.Format] of its files.
	format       string
	showsAlpha   bool
	decodeHeader func(io.Reader) (image.Config, error)
	decodeBody   func(io.Reader) (image.Image, error)
}

var codecs = []codec{
	{pngSignature, PNG, true, png.DecodeConfig, png.Decode},
	{jpegSignature, JPEG, false, jpeg.DecodeConfig, jpeg.Decode},
	{"BM", "", false, bmp.DecodeConfig, bmp.Decode},
	{"RIFF", "", true, webp.DecodeConfig, decodeWebP},
}

// ReadImage reads an image file and checks its header. The content decides the format, as files are often misnamed.
func ReadImage(f vfs.File) (*ImageFile, error) {
	data, err := f.ReadAll()
	if err != nil {
		return nil, err
	}
	for _, c := range codecs {
		if bytes.HasPrefix(data, []byte(c.signature)) {
			return c.read(data)
		}
	}
	// A TGA has no signature.
	t, err := readTGA(data)
	if err != nil {
		return nil, err
	}
	return &ImageFile{Width: t.width, Height: t.height, decode: t.decode}, nil
}

// read checks the header of a file in the codec's format.
func (c codec) read(data []byte) (*ImageFile, error) {
	if c.format == JPEG && bytes.Count(data, []byte(jpegScanMarker)) > maxScans {
		return nil, fmt.Errorf("has more than the limit of %d scans", maxScans)
	}
	config, err := c.decodeHeader(bytes.NewReader(data))
	if err != nil {
		return nil, brokenImage(err)
	}
	if err := CheckSize(int64(config.Width), int64(config.Height)); err != nil {
		return nil, err
	}
	decode := func() (image.Image, error) {
		decoded, err := c.decodeBody(bytes.NewReader(data))
		if err != nil {
			return nil, brokenImage(err)
		}
		if model := decoded.ColorModel(); model == color.RGBA64Model || model == color.NRGBA64Model {
			// Nothing is drawn with more than 8 bits a channel, and 8 bits take half the memory.
			return ToNRGBA(decoded), nil
		}
		return decoded, nil
	}
	file := &ImageFile{Width: config.Width, Height: config.Height, ShowsAlpha: c.showsAlpha, decode: decode}
	// Few engines read a CMYK JPEG.
	if c.format != "" && config.ColorModel != color.CMYKModel {
		file.Format = c.format
		file.data = data
	}
	return file, nil
}

func brokenImage(err error) error {
	if errors.Is(err, bmp.ErrUnsupported) {
		return errors.New("is a kind of BMP that is not read, such as a compressed one; save it as PNG, or with 24 bits")
	}
	return fmt.Errorf("is a broken image (%w)", err)
}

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
var Extensions = []string{".png", ".tga", ".jpg", ".jpeg", ".webp", ".bmp", ".wal"}

// TrimExtension removes an extension from a folded name, if it is the extension of a texture file.
func TrimExtension(name string) string {
	if extension := path.Ext(name); slices.Contains(Extensions, extension) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}
