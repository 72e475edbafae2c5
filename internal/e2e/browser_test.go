package e2e

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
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

// This file drives headless Chromium as a user would: by pointer and keys, and by what is on the screen.

// hangTimeout is how long anything may take. It is no measure of speed.
const hangTimeout = time.Minute

// startBrowser returns the context of one that lasts as long as the test.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("this takes a browser")
	}
	program, err := exec.LookPath("chromium")
	if err != nil {
		skipForMissing(t, "Chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.NoSandbox, chromedp.Flag("enable-unsafe-swiftshader", true))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stopAllocator)
	t.Cleanup(stop)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab is an open page. Its test fails if it logs an error.
type tab struct {
	*testing.T
	ctx context.Context
}

var (
	desktop = chromedp.EmulateViewport(960, 540)
	phone   = chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch)
)

// drawCounterScript counts the pictures, and the draw calls of the latest.
const drawCounterScript = `{
	window.$ = (selector) => document.querySelector(selector);
	window.pictures = window.drawCalls = 0;
	const gl = WebGL2RenderingContext.prototype;
	for (const name of Object.getOwnPropertyNames(gl).filter((name) => /^(clear$|draw(Arrays|Elements|Range))/.test(name))) {
		const real = gl[name];
		gl[name] = function (...all) {
			[pictures, drawCalls] = name === "clear" ? [pictures + 1, 0] : [pictures, drawCalls + 1];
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
			// WebGL tells of a wrong call in a warning.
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
	p.check(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: drawCounterScript}))
	p.do(screen, chromedp.Navigate(url))
	p.waitForJS("pictures > 0")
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

// visibleElement is the expression for the first element on the screen that matches a selector and has some text.
func visibleElement(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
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

// press types as a keyboard does, whose letter comes with the key and is dropped if the page takes that.
func (p tab) press(keys string) {
	p.Helper()
	for _, letter := range keys {
		key := kb.Keys[letter]
		p.check(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key.Key, Code: key.Code, Text: key.Text}))
		p.check(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: key.Key, Code: key.Code}))
	}
}

// hold keeps a key down until something holds.
func (p tab) hold(code, what string, holds func() bool) {
	p.Helper()
	p.check(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: code}))
	p.waitUntil(what, holds)
	p.check(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: code}))
}

// touch tells where all the fingers are now.
func (p tab) touch(kind input.DispatchTouchEventType, fingers ...[2]float64) {
	p.Helper()
	points := []*input.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
	}
	p.check(chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
}

// selectBySearch searches for an entity, and goes to the first that is found.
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
	p.check(fmt.Sscanf(evaluate[string](p, `$("#place").textContent`), "at %g %g %g · yaw %g · pitch %g", &v.eye[0], &v.eye[1], &v.eye[2], &v.yaw, &v.pitch))
	return v
}

// waitUntilIdle waits until the page has stopped drawing.
func (p tab) waitUntilIdle() {
	p.Helper()
	p.waitForJS(`pictures > 0`)
	p.waitUntil("the page to rest", func() bool {
		return evaluate[bool](p, `(async () => {
			const before = pictures;
			for (let i = 0; i < 30; i++) await new Promise(requestAnimationFrame);
			return pictures === before;
		})()`)
	})
}

// screenshot returns the level as it is drawn now, without what lies over it.
func (p tab) screenshot() image.Image {
	p.Helper()
	cover := func(opacity string) {
		evaluate[bool](p, fmt.Sprintf(`document.querySelectorAll("aside, main > :not(#picture)").forEach((e) => e.style.opacity = %q), true`, opacity))
	}
	cover("0")
	defer cover("")
	file, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.check(nil, err)
	whole, err := png.Decode(bytes.NewReader(file))
	p.check(nil, err)
	box := evaluate[[4]int](p, `{ const box = $("#picture").getBoundingClientRect(); [box.left, box.top, box.right, box.bottom].map(Math.round) }`)
	return whole.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(image.Rect(box[0], box[1], box[2], box[3]))
}

// differingFraction returns the share of a grid of cells in which the mean colours of two pictures of one shape clearly differ.
func differingFraction(a, b image.Image) float64 {
	const across, down, clearly = 32, 18, 12
	means := func(picture image.Image) (cells [across * down]geom.Vec) {
		box := picture.Bounds()
		counts := [across * down]float64{}
		for y := range box.Dy() {
			for x := range box.Dx() {
				r, g, b, _ := picture.At(box.Min.X+x, box.Min.Y+y).RGBA()
				i := y*down/box.Dy()*across + x*across/box.Dx()
				cells[i], counts[i] = cells[i].Add(geom.Vec{float64(r >> 8), float64(g >> 8), float64(b >> 8)}), counts[i]+1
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
		if gap := first[i].Sub(second[i]); slices.Max(gap[:]) > clearly || slices.Min(gap[:]) < -clearly {
			count++
		}
	}
	return count / (across * down)
}
