package imageio_test

import (
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
	"mappipe/internal/view/imageio"
)

func TestDetectProtocol(t *testing.T) {
	for variables, want := range map[string]imageio.Protocol{
		"TERM=xterm-256color":         imageio.Blocks,
		"TERM=xterm-kitty":            imageio.Kitty,
		"TERM_PROGRAM=iTerm.app":      imageio.ITerm,
		"KITTY_WINDOW_ID=1 TMUX=a":    imageio.Blocks,
		"TERM_PROGRAM=Apple_Terminal": imageio.Blocks256,
		"TERM=xterm-kitty NO_COLOR=1": imageio.ASCII,
		"TERM=dumb":                   imageio.ASCII,
	} {
		getenv := func(name string) string {
			_, rest, _ := strings.Cut(" "+variables, " "+name+"=")
			value, _, _ := strings.Cut(rest, " ")
			return value
		}
		if got := imageio.DetectProtocol(getenv); got != want {
			t.Errorf("%s: got %s, want %s", variables, got, want)
		}
	}
}

func show(t *testing.T, protocol imageio.Protocol, pictures ...*image.RGBA) string {
	t.Helper()
	var out strings.Builder
	terminal := imageio.Terminal{Out: &out, Protocol: protocol, Columns: 80, Rows: 22}
	for _, p := range pictures {
		if err := terminal.Show(p); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestBlocksAndASCII(t *testing.T) {
	flag := paint(1, 2, func(_, y int) color.RGBA { return []color.RGBA{{255, 0, 0, 255}, {128, 128, 128, 255}}[y] })
	const cell = "\x1b[38;2;255;0;0m\x1b[48;2;128;128;128m▀\x1b[0m\n"
	fixture.SameLines(t, show(t, imageio.Blocks, flag, flag), cell+"\x1b[1A"+cell)
	fixture.SameLines(t, show(t, imageio.Blocks256, flag), "\x1b[38;5;196m\x1b[48;5;244m▀\x1b[0m\n")
	gradient := paint(3, 2, func(x, _ int) color.RGBA { return color.RGBA{G: uint8(30 + 100*x), A: 255} })
	fixture.SameLines(t, show(t, imageio.ASCII, gradient), ".+@")
	lines := strings.Split(show(t, imageio.Blocks, image.NewRGBA(image.Rect(0, 0, 900, 900))), "\n")
	if len(lines) != 23 || strings.Count(lines[0], "▀") != 44 {
		t.Errorf("a square takes %d lines of %d blocks", len(lines)-1, strings.Count(lines[0], "▀"))
	}
}

func TestTerminalsWithPixelsGetTheWholePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := paint(80, 48, func(int, int) color.RGBA {
		return color.RGBA{uint8(random.Int()), uint8(random.Int()), 0, 255}
	})
	for protocol, form := range map[imageio.Protocol]string{
		imageio.Kitty: `^\x1b_Ga=T,f=100,q=2,c=10,r=3,m=1;[^\x1b]+\x1b\\` +
			`(\x1b_Gm=1;[^\x1b]+\x1b\\)+\x1b_Gm=0;[^\x1b]+\x1b\\\n$`,
		imageio.ITerm: `^\x1b]1337;File=inline=1;size=\d+;width=10;height=3:[^\a]+\a\n$`,
	} {
		out := show(t, protocol, noise)
		data := ""
		for _, chunk := range regexp.MustCompile(`[;:]([\w+/=]+)[\x1b\a]`).FindAllStringSubmatch(out, -1) {
			data += chunk[1]
		}
		read, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
		if err != nil || !regexp.MustCompile(form).MatchString(out) || maxDifference(read.(*image.RGBA), noise) > 0 {
			t.Errorf("%s: got %v from %.80q", protocol, err, out)
		}
	}
}
