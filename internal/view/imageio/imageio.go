// Package imageio encodes images.
//
// RGBA images go in. Out come PNG, JPEG, PPM or animated GIF, or the text that shows an image in a terminal.
// Animations are written a frame at a time, so their length does not affect the memory that they take.
package imageio

import (
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
)

// WritePNG writes an image as PNG.
func WritePNG(out io.Writer, img *image.RGBA) error {
	// On a photograph-like image, better compression takes several times as long as the drawing, and saves a tenth.
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(out, img)
}

// WriteJPEG writes an image as JPEG.
func WriteJPEG(out io.Writer, img *image.RGBA) error {
	return jpeg.Encode(out, img, &jpeg.Options{Quality: 92})
}

// WritePPM writes an image as binary PPM. Several images in a row are a video for ffmpeg.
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
