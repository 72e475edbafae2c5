// Package imageio writes pixels out: as PNG, JPEG, PPM and animated GIF, and to terminals.
package imageio

import (
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
)

// WritePNG writes a picture as PNG.
func WritePNG(out io.Writer, img *image.RGBA) error {
	// On a photograph-like picture, harder packing takes several times as long as drawing it, and saves a tenth.
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(out, img)
}

// WriteJPEG writes a picture as JPEG.
func WriteJPEG(out io.Writer, img *image.RGBA) error {
	return jpeg.Encode(out, img, &jpeg.Options{Quality: 92})
}

// WritePPM writes a picture as binary PPM. Several in a row are a video for ffmpeg.
func WritePPM(out io.Writer, img *image.RGBA) error {
	_, err := fmt.Fprintf(out, "P6\n%d %d\n255\n", img.Rect.Dx(), img.Rect.Dy())
	row := make([]byte, 3*img.Rect.Dx())
	for y := 0; err == nil && y < img.Rect.Dy(); y++ {
		pixels := img.Pix[y*img.Stride:]
		for x := range img.Rect.Dx() {
			*(*[3]byte)(row[3*x:]) = [3]byte(pixels[4*x:])
		}
		_, err = out.Write(row)
	}
	return err
}
