package e2e

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mappipe/internal/base/geom"
)

// This file drives headless Chromium as a user would: with the pointer and keys, and by reading the screen.

// startBrowser starts Chromium, and returns its context. The browser runs until the test ends.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("this takes a browser")
	}
	program, err := exec.LookPath("chromium")
	if err != nil {
		skipForMissing(t, "Chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.NoSandbox,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("enable-unsafe-swiftshader", true),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stopAllocator)
	t.Cleanup(stop)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab is an open page. The tab's test fails if the page logs an error to the console.
type tab struct {
	*testing.T
	ctx context.Context
}

// The screens that a tab can emulate. Drawing in software takes most of these tests' time, so only desktop, which is
// for the tests that look at pixels, has a whole device pixel to each CSS pixel.
var (
	desktop       = chromedp.EmulateViewport(960, 540)
	coarseDesktop = chromedp.EmulateViewport(960, 540, lowResolution)
	phone         = chromedp.EmulateViewport(390, 720, lowResolution, chromedp.EmulateMobile, chromedp.EmulateTouch)

	lowResolution = chromedp.EmulateScale(0.25)
)

// drawCounterScript runs before the page's own script. It counts the frames that WebGL draws, and the draw calls of
// the latest frame.
const drawCounterScript = `{
	window.$ = (selector) => document.querySelector(selector);
	window.frameCount = 0;
	window.drawCalls = 0;
	const gl = WebGL2RenderingContext.prototype;
	const counted = /^(clear$|draw(Arrays|Elements|Range))/;
	for (const name of Object.getOwnPropertyNames(gl).filter((name) => counted.test(name))) {
		const real = gl[name];
		gl[name] = function (...all) {
			if (name === "clear") frameCount++;
			drawCalls = name === "clear" ? 0 : drawCalls + 1;
			return real.apply(this, all);
		};
	}
}`

func openTab(browser context.Context, t *testing.T, url string, screen chromedp.Action[chromedp.Void]) tab {
	t.Helper()
	ctx, stop := chromedp.NewContext(browser)
	p := tab{t, ctx}
	console := chromedp.Console(ctx)
	consoleErrors := make(chan []string)
	go func() {
		var lines []string
		for message, err := range console {
			if err != nil {
				break
			}
			// WebGL reports an invalid call only as a warning.
			if message.Type == "error" || message.IsException() || strings.Contains(message.Text, "INVALID") {
				lines = append(lines, message.String())
			}
		}
		consoleErrors <- lines
	}()
	t.Cleanup(func() {
		stop()
		if lines := <-consoleErrors; lines != nil {
			t.Errorf("the console has errors:\n%s", strings.Join(lines, "\n"))
		}
	})
	script := page.AddScriptToEvaluateOnNewDocumentParams{Source: drawCounterScript}
	p.check(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, script))
	p.do(screen, chromedp.Navigate(url))
	p.waitForJS("frameCount > 0")
	return p
}

func (p tab) check(_ any, err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.check(nil, chromedp.Do(p.ctx, steps...))
}

func evaluate[T any](p tab, expression string) T {
	p.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	p.check(nil, err)
	return result
}

func (p tab) waitUntil(what string, holds func() bool) {
	p.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > hangTimeout {
			p.Fatalf("waited in vain for %s; the page reads:\n%s", what, evaluate[string](p, "document.body.innerText"))
		}
	}
}

func (p tab) waitForJS(condition string) {
	p.Helper()
	p.waitUntil(condition, func() bool { return evaluate[bool](p, "Boolean("+condition+")") })
}

// visibleElement returns a JavaScript expression for the first visible element that matches a selector and contains
// some text.
func visibleElement(selector, text string) string {
	const format = "[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))"
	return fmt.Sprintf(format, selector, text)
}

func (p tab) waitForText(selector, text string) {
	p.Helper()
	p.waitForJS(visibleElement(selector, text))
}

func (p tab) centreOf(selector, text string) (x, y float64) {
	p.Helper()
	p.waitForText(selector, text)
	at := evaluate[[2]float64](p, fmt.Sprintf(`{
		const e = %s;
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, visibleElement(selector, text)))
	return at[0], at[1]
}

func (p tab) click(selector, text string) {
	p.Helper()
	p.do(chromedp.MouseClickXY(p.centreOf(selector, text)))
}

func (p tab) sendKey(event input.DispatchKeyEventParams) {
	p.Helper()
	p.check(chromedp.Call(p.ctx, input.DispatchKeyEvent, event))
}

// press types as a real keyboard does: the character comes with the keydown event, and is dropped if the page handles
// that event.
func (p tab) press(keys string) {
	p.Helper()
	for _, letter := range keys {
		key := kb.Keys[letter]
		p.sendKey(input.DispatchKeyEventParams{Type: "keyDown", Key: key.Key, Code: key.Code, Text: key.Text})
		p.sendKey(input.DispatchKeyEventParams{Type: "keyUp", Key: key.Key, Code: key.Code})
	}
}

// hold keeps a key down until a condition holds.
func (p tab) hold(code, what string, holds func() bool) {
	p.Helper()
	p.sendKey(input.DispatchKeyEventParams{Type: "keyDown", Code: code})
	p.waitUntil(what, holds)
	p.sendKey(input.DispatchKeyEventParams{Type: "keyUp", Code: code})
}

// touch sends a touch event with the current positions of all the fingers.
func (p tab) touch(kind input.DispatchTouchEventType, fingers ...[2]float64) {
	p.Helper()
	points := []*input.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
	}
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: points}
	p.check(chromedp.Call(p.ctx, input.DispatchTouchEvent, event))
}

// selectBySearch searches for an entity, selects the first result, and waits for the inspector to show a title.
func (p tab) selectBySearch(query, title string) {
	p.Helper()
	p.press("/")
	p.waitForJS(`document.activeElement === $("#query")`)
	p.press(query + "\r")
	p.waitForText("#entity h2", title)
}

type viewpoint struct {
	eye        geom.Vec
	yaw, pitch float64
}

func (p tab) camera() (v viewpoint) {
	p.Helper()
	readout := evaluate[string](p, `$("#place").textContent`)
	p.check(fmt.Sscanf(readout, "at %g %g %g · yaw %g · pitch %g", &v.eye[0], &v.eye[1], &v.eye[2], &v.yaw, &v.pitch))
	return v
}

// waitUntilIdle waits until the page has stopped drawing.
func (p tab) waitUntilIdle() {
	p.Helper()
	p.waitForJS("frameCount > 0")
	p.waitUntil("the page to rest", func() bool {
		return evaluate[bool](p, `(async () => {
			const before = frameCount;
			for (let i = 0; i < 30; i++) await new Promise(requestAnimationFrame);
			return frameCount === before;
		})()`)
	})
}

// pictureBox returns the x, y, width and height of the 3D view, in CSS pixels.
func (p tab) pictureBox() [4]float64 {
	p.Helper()
	return evaluate[[4]float64](p, `{
	const box = $("#picture").getBoundingClientRect();
	[box.x, box.y, box.width, box.height];
}`)
}

// screenshot returns the 3D view as it is drawn at present, without the overlay and the controls.
func (p tab) screenshot() image.Image {
	p.Helper()
	cover := func(opacity string) {
		const covering = `document.querySelectorAll("aside, main > :not(#picture)")`
		evaluate[bool](p, fmt.Sprintf(`%s.forEach((e) => e.style.opacity = %q), true`, covering, opacity))
	}
	cover("0")
	defer cover("")
	file, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.check(nil, err)
	whole, err := png.Decode(bytes.NewReader(file))
	p.check(nil, err)
	box := p.pictureBox()
	round := func(x float64) int { return int(math.Round(x)) }
	return whole.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(image.Rect(round(box[0]), round(box[1]), round(box[0]+box[2]), round(box[1]+box[3])))
}

// differingFraction lays a grid over two images of the same shape, and returns the fraction of the cells whose mean
// colours clearly differ.
func differingFraction(a, b image.Image) float64 {
	const across, down, tolerance = 32, 18, 12
	means := func(picture image.Image) (cells [across * down]geom.Vec) {
		box := picture.Bounds()
		counts := [across * down]float64{}
		for y := range box.Dy() {
			for x := range box.Dx() {
				r, g, b, _ := picture.At(box.Min.X+x, box.Min.Y+y).RGBA()
				i := y*down/box.Dy()*across + x*across/box.Dx()
				cells[i] = cells[i].Add(geom.Vec{float64(r >> 8), float64(g >> 8), float64(b >> 8)})
				counts[i]++
			}
		}
		for i := range cells {
			cells[i] = cells[i].Mul(1 / counts[i])
		}
		return cells
	}
	first := means(a)
	second := means(b)
	count := 0.0
	for i := range first {
		if gap := first[i].Sub(second[i]); slices.Max(gap[:]) > tolerance || slices.Min(gap[:]) < -tolerance {
			count++
		}
	}
	return count / (across * down)
}
