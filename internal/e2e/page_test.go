package e2e

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

// browserSuite is a workspace with a running browser.
type browserSuite struct {
	workspace
	browser context.Context
}

func newBrowserSuite(t *testing.T) browserSuite {
	browser := startBrowser(t)
	return browserSuite{newWorkspace(t), browser}
}

// runAll runs subtests one at a time, since a browser does not animate a tab that is in the background.
func (s browserSuite) runAll(tests map[string]func(browserSuite)) {
	for name, test := range tests {
		s.Run(name, func(t *testing.T) { test(browserSuite{s.forSubtest(t), s.browser}) })
	}
}

func (s browserSuite) shell(line string) string {
	s.Helper()
	output, ok := s.run("sh", "-c", line)
	if !ok {
		s.Fatalf("%s: %s", line, output)
	}
	return output
}

func (s browserSuite) open(name string, screen chromedp.Action[chromedp.Void]) tab {
	s.Helper()
	return openTab(s.browser, s.T, "file://"+filepath.ToSlash(s.dir)+"/"+name, screen)
}

// expectPicture checks that the page shows the same picture as a pipeline that ends in mapview. It returns the page's
// picture.
func (s browserSuite) expectPicture(p tab, command string) image.Image {
	s.Helper()
	p.waitUntilIdle()
	got := p.screenshot()
	// The page's field of view is for a screen of 16 by 9.
	size := got.Bounds().Size()
	fov := 360 / math.Pi * math.Atan(math.Sqrt(float64(size.X)/float64(size.Y)*9/16))
	s.shell(fmt.Sprintf("%s --size %dx%d --fov %g -o want.png", command, size.X, size.Y, fov))
	want, err := png.Decode(strings.NewReader(fixture.Read(s, filepath.Join(s.dir, "want.png"))))
	p.check(nil, err)
	if share := differingFraction(got, want); share > 0.02 {
		s.Errorf("%.0f%% of the page is unlike the picture of %s", 100*share, command)
	}
	return got
}

var (
	demoStart   = geom.Vec{0, -208, 46}   // the eye at the demo level's start
	firstButton = geom.Vec{-144, 364, 52} // the centre of the demo level's first button
)

// screenPosition returns where a point appears on the screen when the camera is at the demo level's start.
func screenPosition(p tab, point geom.Vec) (x, y float64) {
	box := p.pictureBox()
	dir := point.Sub(demoStart)
	focal := min(math.Sqrt(box[2]*box[3]*16/9), 1.5*box[2]) / 2
	return box[0] + box[2]/2 + focal*dir[0]/dir[1], box[1] + box[3]/2 - focal*dir[2]/dir[1]
}

func TestPage(t *testing.T) {
	runInParallel(t)
	s := newBrowserSuite(t)
	s.shell("mapview demo.map -o demo.html")
	s.runAll(map[string]func(browserSuite){
		"keys":    flyByKeys,
		"touch":   flyByTouch,
		"pick":    pickAndFollow,
		"toggles": toggle,
		"run":     scrubRun,
		"hostile": showHostileFile,
		"way in":  playWayFromDisk,
		"changes": showChanges,
		"e1m1":    measureE1M1,
	})
}

func flyByKeys(s browserSuite) {
	p := s.open("demo.html", desktop)
	s.expectPicture(p, "mapview demo.map")
	if got := p.camera(); got != (viewpoint{demoStart, 90, 0}) {
		s.Fatalf("the page opens at %v", got)
	}
	p.hold("KeyW", "a flight ahead", func() bool { return p.camera().eye[1] > -150 })
	p.hold("KeyD", "a flight to the right", func() bool { return p.camera().eye[0] > 20 })
	p.hold("Space", "a flight up", func() bool { return p.camera().eye[2] > 70 })
	p.do(chromedp.DragAndDropXY(400, 250, 500, 300))
	p.waitUntilIdle()
	if got := p.camera(); got.yaw != 72 || got.pitch != 9 {
		s.Errorf("a drag right and down gives %v", got)
	}
	if loaded := evaluate[int](p, `performance.getEntriesByType("resource").length`); loaded > 0 {
		s.Errorf("the page has loaded %d other things", loaded)
	}
}

func flyByTouch(s browserSuite) {
	p := s.open("demo.html", phone)
	const toolbarFits = `[...document.querySelectorAll("header button, header select")]
		.every((e) => e.getBoundingClientRect().right <= innerWidth)`
	if !evaluate[bool](p, toolbarFits) {
		s.Error("the toolbar does not fit a phone")
	}
	p.do(chromedp.TapXY(screenPosition(p, firstButton)))
	p.waitForText("#entity h2", "#2 func_button")
	p.do(chromedp.TapXY(p.centreOf("#close", "")))
	x, y := p.centreOf("#move-stick", "")
	left := [2]float64{x, y}
	x, y = p.centreOf("#look-stick", "")
	right := [2]float64{x, y}

	p.touch("touchStart", left)
	p.touch("touchMove", [2]float64{left[0], left[1] - 7})
	p.touch("touchStart", [2]float64{left[0], left[1] - 7}, right)
	p.waitForJS(fmt.Sprint("frameCount > ", evaluate[int](p, "frameCount")+3))
	if got := p.camera(); got.eye != demoStart {
		s.Errorf("a thumb in the dead zone has moved the camera to %v", got)
	}
	p.touch("touchMove", [2]float64{left[0], left[1] - 50}, [2]float64{right[0] + 25, right[1]})
	p.waitUntil("both thumbs to work", func() bool {
		return p.camera().eye.Sub(demoStart).Len() > 40 && p.camera().yaw != 90
	})
	p.touch("touchCancel")
	p.waitUntilIdle()
}

func pickAndFollow(s browserSuite) {
	p := s.open("demo.html", coarseDesktop)
	p.do(chromedp.MouseClickXY(screenPosition(p, firstButton)))
	p.waitForText("#entity h2", "#2 func_button")
	p.waitForText("#entity .pair", "targetseals")
	place, _, _ := strings.Cut(s.shell("mapgrep --to text @id=2 demo.map"), ": ")
	p.waitForText("#entity .source", place)

	p.click("#entity .link", "fires #5 trigger_counter")
	p.waitForText("#entity .link", "fired by #4 func_button")
	p.waitUntilIdle()
	if got := p.camera(); got.eye.Sub(geom.Vec{0, 340, 160}).Len() > 200 || got.eye[1] > 340 {
		s.Errorf("the counter is shown from %v", got)
	}
	p.selectBySearch("gate door", "#6 func_door")
	p.selectBySearch("item_key", "#10 item_key1")
	p.selectBySearch("li*t targetname", "#8 light")
	p.selectBySearch("target=gate", "#5 trigger_counter")
	p.selectBySearch("targetname=seal", "#5 trigger_counter")

	p = s.open("demo.html#2", coarseDesktop)
	p.waitForText("#entity h2", "#2 func_button")

	// A click on a link's arrow in the view selects the link's target.
	p = s.open("demo.html", coarseDesktop)
	p.press("3")
	p.waitUntilIdle()
	p.do(chromedp.MouseClickXY(screenPosition(p, firstButton.Add(geom.Vec{0, 340, 160}).Mul(0.5))))
	p.waitForText("#entity h2", "#5 trigger_counter")
}

func toggle(s browserSuite) {
	trigger := fixture.Entity("trigger_once target=a", fixture.Box("trigger", -64, -32, 0, 0, 32, 96))
	s.write("toggles.map", fixture.Entity("worldspawn", fixture.Room(256, 192)...)+fixture.Entities(`
		info_player_start origin=-200,0,24
		monster_ogre origin=-100,60,24 spawnflags=256
		trigger_relay origin=-140,-40,48 targetname=a target=nowhere
		light origin=0,0,100 light=150`)+trigger)
	s.shell("mapview toggles.map -o toggles.html")
	p := s.open("toggles.html", desktop)
	before := s.expectPicture(p, "mapview toggles.map")
	changes := func(what string) {
		s.Helper()
		p.waitUntilIdle()
		now := p.screenshot()
		if differingFraction(before, now) == 0 {
			s.Errorf("%s changes nothing", what)
		}
		before = now
	}
	for _, name := range []string{"Triggers", "Markers", "Bright"} {
		p.click("#toggles button", name)
		changes(name)
	}
	evaluate[bool](p, `$("#mode").selectedIndex = 0, $("#mode").dispatchEvent(new Event("change", {bubbles: true}))`)
	changes("the skill")

	const overlayHasMarks = `new Uint32Array($("#overlay").getContext("2d").getImageData(1, 1, 950, 480).data.buffer)
		.some(Boolean)`
	p.waitForJS(overlayHasMarks)
	p.click("#toggles button", "Findings")
	p.waitForJS("!" + overlayHasMarks)
	p.click("#toggles button", "Wiring")
	p.waitForJS(overlayHasMarks)
	p.click("header [data-tab]", "Lint")
	p.click("#findings .finding", "dangling-target")
	p.click("aside [data-tab]", "Entity")
	p.waitForText("#entity .link", "fires nothing")
}

func scrubRun(s browserSuite) {
	const run = "mapsim --no-patrol -e 'wait 1' -e 'fire gate' -e 'wait 4' --pass demo.map" +
		" | mapview --at '0 200 64' --yaw 90"
	s.shell(run + " -o run.html")
	p := s.open("run.html", desktop)
	shut := s.expectPicture(p, run+" --time 0")

	p.click("#scrub", "")
	p.waitForText("#clock", "2.50 / 5.00 s")
	// Behind the gate a light has come on.
	if open := s.expectPicture(p, run+" --time 2.5"); differingFraction(shut, open) < 0.05 {
		s.Error("the gate looks as it did")
	}

	p.selectBySearch("gate door", "#6 func_door")
	p.waitForText("#entity .state", "Moved by -56 0 0")
	p.click("aside [data-tab]", "Events")
	p.click(".event", "#8 light (gate) goes on")
	p.waitForText("#clock", "1.00 /")
	p.waitUntil("a flight to the light", func() bool { return p.camera().eye[1] > 384 })
	p.click("#play", "")
	p.waitForText("#clock", "5.00 /")
	p.waitForJS(`$("#play").ariaLabel === "Play"`)

	s.shell(run + " --time 60 --fullbright -o late.html")
	s.open("late.html", coarseDesktop).waitForText("#clock", "5.00 / 5.00 s")
}

// hostile is a text that would run a script, or end the page's script, if the page took the text for markup.
const hostile = `</script><img src=x onerror=window.hacked=1><script>window.hacked=1</script>&lt;{{pack}}`

func hostileMap() string {
	keys := func(class, more string) string {
		return fmt.Sprintf("{\n\"classname\" \"%s\"\n\"message\" \"%s\"\n\"%[2]s\" \"1\"\n%s}\n", class, hostile, more)
	}
	return keys("worldspawn", strings.Join(fixture.Room(256, 192), "")) +
		fixture.Entities("info_player_start origin=-200,0,24") +
		keys("trigger_relay", "\"origin\" \"0 0 48\"\n\"targetname\" \"relay\"\n\"target\" \""+hostile+"!\"\n") +
		keys(hostile, "\"origin\" \"0 64 48\"\n")
}

// expectHarmless checks that a page of hostileMap shows the hostile text only as text. The relay must be selected, and
// its message must be on the screen.
func expectHarmless(p tab) {
	p.Helper()
	p.waitForText("#message", hostile)
	p.waitForText("#title", hostile[:40])
	p.waitForText("#entity .pair", "message"+hostile)
	p.waitForText("#entity .link", hostile)
	p.click("aside [data-tab]", "Events")
	p.waitForText(".event", hostile)
	p.click("aside [data-tab]", "Lint")
	p.waitForText("#findings .finding", hostile[:30])
	p.selectBySearch("#3", hostile)
	if evaluate[bool](p, `Boolean(window.hacked || $("img") || document.scripts.length > 2)`) {
		p.Error("text from the map has become markup")
	}
}

func showHostileFile(s browserSuite) {
	s.write("hostile.map", hostileMap())
	s.shell("mapsim -e 'fire relay' -e 'wait 1' --pass hostile.map | mapview -o hostile.html")
	expectHarmless(s.open("hostile.html#2", coarseDesktop))
}

func measureE1M1(s browserSuite) {
	level := fixture.Corpus(s, "id1/e1m1.map")[0]
	s.shell("mapview '" + level + "' -o e1m1.html")
	p := s.open("e1m1.html", desktop)
	s.expectPicture(p, "mapview '"+level+"'")
	p.press("123")
	p.waitUntilIdle()
	size := len(fixture.Read(s, filepath.Join(s.dir, "e1m1.html")))
	calls := evaluate[int](p, "drawCalls")
	s.Logf("the page has %d bytes, and a picture takes %d draw calls", size, calls)
	if size >= 5e6 || calls == 0 || calls >= 100 {
		s.Fail()
	}
}
