package imageio

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"golang.org/x/image/draw"
)

// Protocol is a way to show an image in a terminal.
type Protocol string

// The protocols that a [Terminal] can write.
const (
	Kitty     Protocol = "kitty"
	ITerm     Protocol = "iterm"
	Blocks    Protocol = "blocks"    // half blocks, two pixels to a cell, in true colour
	Blocks256 Protocol = "blocks256" // half blocks in xterm's palette
	ASCII     Protocol = "letters"   // no colour and no escape codes
)

// HasPixels reports whether the protocol shows an image's own pixels, and not characters.
func (p Protocol) HasPixels() bool { return p == Kitty || p == ITerm }

// DetectProtocol returns the best protocol that a terminal offers, going by its environment variables.
func DetectProtocol(getenv func(string) string) Protocol {
	name := getenv("TERM")
	program := getenv("TERM_PROGRAM")
	// A multiplexer passes on the variables of the terminal around it, but does not pass on images.
	isMultiplexed := getenv("TMUX") != "" || getenv("ZELLIJ") != "" ||
		strings.HasPrefix(name, "screen") || strings.HasPrefix(name, "tmux")
	switch {
	case name == "dumb", getenv("NO_COLOR") != "":
		return ASCII
	case isMultiplexed:
	case strings.Contains(name, "kitty"), strings.Contains(name, "ghostty"), getenv("KITTY_WINDOW_ID") != "":
		return Kitty
	case program == "iTerm.app", program == "WezTerm", program == "mintty", getenv("LC_TERMINAL") == "iTerm2":
		return ITerm
	}
	depth := getenv("COLORTERM")
	if depth != "truecolor" && depth != "24bit" && (program == "Apple_Terminal" || strings.HasPrefix(name, "screen")) {
		return Blocks256
	}
	return Blocks
}

// Terminal shows images, each in place of the one before.
type Terminal struct {
	Out           io.Writer
	Protocol      Protocol
	Columns, Rows int // the cells that an image may take

	lastRows int // the height of the last image, in cells
}

// cellAspect is a character cell's height over its width.
const cellAspect = 2

// Fit returns the columns and rows that an image of some size takes.
func (t *Terminal) Fit(width, height int) (columns, rows int) {
	const cellWidth = 8 // pixels; the cells of most terminals are at least this wide
	columns = min(t.Columns, t.Rows*cellAspect*width/height, width)
	if t.Protocol.HasPixels() {
		columns = min(columns, width/cellWidth)
	}
	columns = max(columns, 1)
	return columns, max((columns*height/width+1)/cellAspect, 1)
}

// Show writes an image.
func (t *Terminal) Show(img *image.RGBA) error {
	// Most images fit in the buffer, and so reach the terminal in one piece.
	out := bufio.NewWriterSize(t.Out, 1<<20)
	if t.lastRows > 0 && t.Protocol != ASCII {
		fmt.Fprintf(out, "\x1b[%dA", t.lastRows)
	}
	columns, rows := t.Fit(img.Rect.Dx(), img.Rect.Dy())
	switch t.Protocol {
	case Kitty, ITerm:
		t.writeInlineImage(out, img, columns, rows)
	case ASCII:
		writeASCII(out, scaled(img, columns, rows))
	default:
		t.writeBlocks(out, scaled(img, columns, rows*cellAspect))
	}
	t.lastRows = rows
	return out.Flush()
}

func scaled(img *image.RGBA, width, height int) *image.RGBA {
	small := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.BiLinear.Scale(small, small.Rect, img, img.Rect, draw.Src, nil)
	return small
}

// writeInlineImage writes an image as PNG, in the escape sequences of kitty or iTerm.
func (t *Terminal) writeInlineImage(out *bufio.Writer, img *image.RGBA, columns, rows int) {
	const chunkSize = 4096 / 4 * 3 // kitty takes 4096 characters of base64 at once
	var file bytes.Buffer
	_ = WritePNG(&file, img) // writing to a buffer cannot fail
	chunks := slices.Chunk(file.Bytes(), chunkSize)
	if t.Protocol == ITerm {
		fmt.Fprintf(out, "\x1b]1337;File=inline=1;size=%d;width=%d;height=%d:", file.Len(), columns, rows)
		for chunk := range chunks {
			fmt.Fprint(out, base64.StdEncoding.EncodeToString(chunk))
		}
		fmt.Fprint(out, "\a\n")
		return
	}
	if t.lastRows > 0 {
		fmt.Fprint(out, "\x1b_Ga=d,d=C,q=2\x1b\\") // deletes the image at the cursor
	}
	keys := fmt.Sprintf("a=T,f=100,q=2,c=%d,r=%d,", columns, rows)
	left := file.Len()
	for chunk := range chunks {
		left -= len(chunk)
		fmt.Fprintf(out, "\x1b_G%sm=%d;%s\x1b\\", keys, min(left, 1), base64.StdEncoding.EncodeToString(chunk))
		keys = ""
	}
	fmt.Fprint(out, "\n")
}

func (t *Terminal) writeBlocks(out *bufio.Writer, img *image.RGBA) {
	colour := func(x, y int) string {
		c := img.RGBAAt(x, y)
		if t.Protocol == Blocks256 {
			return fmt.Sprint("5;", xtermIndex(int(c.R), int(c.G), int(c.B)))
		}
		return fmt.Sprintf("2;%d;%d;%d", c.R, c.G, c.B)
	}
	for y := 0; y < img.Rect.Dy(); y += cellAspect {
		for x := range img.Rect.Dx() {
			fmt.Fprintf(out, "\x1b[38;%sm\x1b[48;%sm▀", colour(x, y), colour(x, y+1))
		}
		fmt.Fprint(out, "\x1b[0m\n")
	}
}

// xtermIndex returns the index in xterm's palette for a colour. It is either in the cube of 6 × 6 × 6 colours or
// among the 24 greys, whichever is nearer.
func xtermIndex(r, g, b int) int {
	const firstCube, firstGrey = 16, 232
	levels := [...]int{0, 95, 135, 175, 215, 255}
	grey := min(max(((r+g+b)/3-3)/10, 0), 23)
	cube := 0
	cubeError := 0
	greyError := 0
	for _, x := range [...]int{r, g, b} {
		step := max((x-35)/40, min(x/48, 1))
		cube = 6*cube + step
		cubeError += (x - levels[step]) * (x - levels[step])
		greyError += (x - 8 - 10*grey) * (x - 8 - 10*grey)
	}
	if greyError < cubeError {
		return firstGrey + grey
	}
	return firstCube + cube
}

func writeASCII(out *bufio.Writer, img *image.RGBA) {
	const ramp = " .:-=+*#%@"
	brightness := func(pixel []byte) int { return 3*int(pixel[0]) + 6*int(pixel[1]) + int(pixel[2]) }
	brightest := 0
	for pixel := range slices.Chunk(img.Pix, 4) {
		brightest = max(brightest, brightness(pixel))
	}
	for row := range slices.Chunk(img.Pix, img.Stride) {
		for pixel := range slices.Chunk(row, 4) {
			fmt.Fprintf(out, "%c", ramp[brightness(pixel)*len(ramp)/(brightest+1)])
		}
		fmt.Fprint(out, "\n")
	}
}
