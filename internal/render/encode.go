package render

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
)

// WritePNG writes a picture as PNG.
func WritePNG(out io.Writer, picture *image.RGBA) error { return png.Encode(out, picture) }

// WritePPM writes a picture as binary PPM.
func WritePPM(out io.Writer, picture *image.RGBA) error {
	data := fmt.Appendf(nil, "P6\n%d %d\n255\n", picture.Rect.Dx(), picture.Rect.Dy())
	for pixel := range slices.Chunk(picture.Pix, 4) {
		data = append(data, pixel[:3]...)
	}
	_, err := out.Write(data)
	return err
}
