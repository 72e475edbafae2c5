package texture

import (
	"image"
	"image/color"
	"io"

	"golang.org/x/image/webp"
)

// decodeWebP decodes a WebP file. A lossy file has video's range of levels, in which black is 16 and white 235. The
// library hands them on as if they had JPEG's full range, which would turn black to grey, so they are stretched here.
func decodeWebP(file io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(file)
	if err != nil {
		return nil, err
	}
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		stretchLevels(lossy)
	case *image.NYCbCrA:
		stretchLevels(&lossy.YCbCr)
	}
	if decoded.ColorModel() == color.NRGBAModel {
		return decoded, nil
	}
	// As it is, the image would be exported with 16 bits a channel.
	return ToNRGBA(decoded), nil
}

// stretchLevels converts an image's samples from video's range to the full range.
func stretchLevels(picture *image.YCbCr) {
	const black, lumaRange, neutral, chromaRange = 16, 219, 128, 224
	stretch := func(samples []byte, from, to, span float64) {
		for i, sample := range samples {
			samples[i] = byte(min(max((float64(sample)-from)*255/span+to+0.5, 0), 255))
		}
	}
	stretch(picture.Y, black, 0, lumaRange)
	stretch(picture.Cb, neutral, neutral, chromaRange)
	stretch(picture.Cr, neutral, neutral, chromaRange)
}
