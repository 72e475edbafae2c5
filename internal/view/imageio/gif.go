package imageio

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"slices"
)

// GIF writes an animation frame by frame, where the standard library would need all of it in memory.
// Each frame holds only the pixels that have changed, and has its own palette.
type GIF struct {
	out    io.Writer
	period float64 // of a frame, in seconds
	frames int

	written   [][3]uint8 // each pixel's colour, before quantization, when it was last written
	histogram Histogram
	// pending is the last encoded frame, which shows until something changes. pendingSince is its frame number.
	pending      []byte
	pendingSince int
}

const (
	// transparentIndex is the palette index of the pixels that a frame leaves unchanged.
	transparentIndex = 255
	// changeTolerance is the most by which a channel may change without being written again.
	changeTolerance = 3
	// maxDelay is the most hundredths of a second that a frame can last.
	maxDelay = math.MaxUint16
)

// NewGIF returns a writer of a looping animation. The rate is in frames per second.
func NewGIF(out io.Writer, rate float64) *GIF { return &GIF{out: out, period: 1 / rate} }

func appendShorts(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint16(data, uint16(n))
	}
	return data
}

// Add appends a frame. All frames must have the same size.
func (g *GIF) Add(frame *image.RGBA) error {
	defer func() { g.frames++ }()
	if g.frames == 0 {
		const noPalette, loopForever = "\x70\x00\x00", "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
		g.written = make([][3]uint8, frame.Rect.Dx()*frame.Rect.Dy())
		header := appendShorts([]byte("GIF89a"), frame.Rect.Dx(), frame.Rect.Dy())
		if _, err := g.out.Write(append(header, noPalette+loopForever...)); err != nil {
			return err
		}
	}
	g.histogram.Clear()
	var area image.Rectangle
	for y := range frame.Rect.Dy() {
		for x := range frame.Rect.Dx() {
			if c, differs := g.compare(frame, x, y); differs {
				g.histogram.Add(c)
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if area.Empty() {
		return nil
	}
	err := g.flush()
	g.pending = g.encode(frame, area)
	g.pendingSince = g.frames
	return err
}

// compare returns a pixel's colour, and whether the pixel must be written.
func (g *GIF) compare(frame *image.RGBA, x, y int) (c [3]uint8, differs bool) {
	c = [3]uint8(frame.Pix[frame.PixOffset(x, y):])
	old := g.written[y*frame.Rect.Dx()+x]
	for k, now := range c {
		differs = differs || max(now, old[k])-min(now, old[k]) > changeTolerance
	}
	return c, differs || g.frames == 0
}

// encode returns the image block for a part of a frame.
func (g *GIF) encode(frame *image.RGBA, area image.Rectangle) []byte {
	const separator, ownPalette, indexBits, blockSize = 0x2c, 0x87, 8, 255
	block := append(appendShorts([]byte{separator}, area.Min.X, area.Min.Y, area.Dx(), area.Dy()), ownPalette)
	var palette [256][3]uint8
	copy(palette[:], g.histogram.Palette(transparentIndex))
	for _, c := range palette {
		block = append(block, c[:]...)
	}
	var compressed bytes.Buffer
	compressor := lzw.NewWriter(&compressed, lzw.LSB, indexBits)
	row := make([]byte, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := range row {
			x := area.Min.X + i
			if c, differs := g.compare(frame, x, y); differs {
				row[i] = g.histogram.Index(c)
				g.written[y*frame.Rect.Dx()+x] = c
			} else {
				row[i] = transparentIndex
			}
		}
		_, _ = compressor.Write(row) // writing to a buffer cannot fail
	}
	_ = compressor.Close()
	block = append(slices.Grow(block, compressed.Len()+compressed.Len()/blockSize+3), indexBits)
	for chunk := range slices.Chunk(compressed.Bytes(), blockSize) {
		block = append(append(block, byte(len(chunk))), chunk...)
	}
	return append(block, 0)
}

// flush writes the pending frame, once its duration is known. Times are rounded from the start of the animation, so
// they do not drift.
func (g *GIF) flush() (err error) {
	const control, keepWithClearIndex = "\x21\xf9\x04", 0x05
	hundredths := func(frame int) int { return int(math.Round(float64(frame) * g.period * 100)) }
	duration := hundredths(g.frames) - hundredths(g.pendingSince)
	for left := duration; g.pending != nil && err == nil && left > 0; left -= maxDelay {
		header := append([]byte(control), keepWithClearIndex)
		header = append(appendShorts(header, min(left, maxDelay)), transparentIndex, 0)
		_, err = g.out.Write(header)
		if err == nil {
			_, err = g.out.Write(g.pending)
		}
	}
	return err
}

// Close ends the animation. It does not close the output.
func (g *GIF) Close() error {
	err := g.flush()
	_, errEnd := io.WriteString(g.out, ";")
	return errors.Join(err, errEnd)
}
