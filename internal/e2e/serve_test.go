package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"mappipe/internal/testutil/fixture"
)

// serve runs mapview --serve until the test ends, and returns the page's address. Call serve before opening the page,
// so that the page is closed before the server stops.
func (s browserSuite) serve(args ...string) string {
	s.Helper()
	server := exec.Command(filepath.Join(s.bin, "mapview"), append([]string{"--serve", "--listen", "0"}, args...)...)
	server.Dir = s.dir
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() {
		if server.Process.Signal(os.Interrupt) != nil {
			_ = server.Process.Kill() // Windows has no interrupt
		} else if err := server.Wait(); err != nil {
			s.Errorf("after an interrupt: %v", err)
		}
	})
	url, err := bufio.NewReader(out).ReadString('\n')
	if err != nil || !strings.HasPrefix(url, "http://127.0.0.1:") {
		s.Fatalf("the server says %q, %v", url, err)
	}
	return strings.TrimSpace(url)
}

func TestServedPage(t *testing.T) {
	runInParallel(t)
	newBrowserSuite(t).runAll(map[string]func(browserSuite){
		"buttons": pressButtons,
		"touch":   walkByTouch,
		"reload":  editAndReload,
		"hostile": showHostileLive,
		"way in":  playWayLive,
	})
}

func pressButtons(s browserSuite) {
	p := openTab(s.browser, s.T, s.serve("--no-patrol", "demo.map"), desktop)
	// The player walks through the pool to the gate, and along the wall into a button.
	p.hold("KeyW", "the gate", func() bool { return p.camera().eye[1] > 340 })
	p.click("header [data-tab]", "Events")
	p.waitForText(".event", "Three seals hold this gate")
	p.press("x")
	p.waitForText(".event", "player shoots, and hits #")
	p.selectBySearch("#2", "#2 func_button")
	p.click("#play", "")
	p.waitUntilIdle()
	p.click("#land", "")
	p.hold("KeyW", "the first button", func() bool {
		return evaluate[bool](p, `$("#entity .state").textContent === "Moved by 0 4 0"`)
	})

	p.selectBySearch("#3", "#3 func_button")
	p.click("#entity button", "Touch")
	p.waitForText("#entity .state", "Moved by 0 4 0")
	p.selectBySearch("gate door", "#6 func_door")
	p.waitForText("#entity .state", "Where the map has it")
	p.click("#entity .link", "fired by #5")
	p.click("#entity .link", "fired by #4")
	p.waitForText("#entity h2", "#4 func_button")
	p.click("#entity button", "Fire")
	p.waitForText("#entity .state", "Moved by 0 4 0")
	p.selectBySearch("gate door", "#6 func_door")
	p.waitForText("#entity .state", "Moved by -56 0 0")
	p.click("#play", "")
	p.waitUntilIdle()
	open := p.screenshot()
	scrub := func(to string) {
		evaluate[bool](p, `$("#scrub").value = `+to+`, $("#scrub").dispatchEvent(new Event("input", {bubbles: true}))`)
		p.waitUntilIdle()
	}
	scrub("0")
	if differingFraction(open, p.screenshot()) < 0.05 {
		s.Error("the gate looks as it did at the start")
	}
	scrub(`$("#scrub").max`)

	downloads := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: filepath.Join(s.dir, "saved")}
	p.check(chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, downloads))
	p.click("#save", "")
	saved := filepath.Join(s.dir, "saved", "demo.play")
	p.waitUntil("the play file", func() bool {
		info, err := os.Stat(saved)
		return err == nil && info.Size() > 0
	})
	command, _, _ := strings.Cut(strings.TrimPrefix(fixture.Read(s, saved), "# "), "\n")
	replayed := s.shell("cp demo.map saved && cd saved && " + command + " --to text")
	p.click("aside [data-tab]", "Events")
	p.waitForText(".event", "#7 func_door stops at 56 0 0")
	const eventRows = `[...document.querySelectorAll(".event")]
		.map((row) => [row.firstChild.textContent, row.lastChild.textContent])`
	for _, row := range evaluate[[][2]string](p, eventRows) {
		if !strings.Contains(replayed, row[1]) {
			s.Errorf("the page has %q, and the replay does not:\n%s", row, replayed)
		}
	}
}

func walkByTouch(s browserSuite) {
	p := openTab(s.browser, s.T, s.serve("demo.map"), phone)
	p.touch("touchStart", [2]float64{100, 400})
	p.touch("touchMove", [2]float64{100, 470})
	p.waitUntil("steps back", func() bool { return p.camera().eye[1] < demoStart[1]-20 })
	p.touch("touchEnd")
	p.waitForText("#vitals", "Health 100")
	if z := p.camera().eye[2]; z != demoStart[2] {
		s.Errorf("the eye is at a height of %g", z)
	}
	p.do(chromedp.TapXY(p.centreOf("#shoot", "")))
	p.do(chromedp.TapXY(p.centreOf("header [data-tab]", "Events")))
	p.waitForText(".event", "player shoots")
	p.selectBySearch("trigger_changelevel", "trigger_changelevel")
	p.do(chromedp.TapXY(p.centreOf("#entity button", "Touch")))
	p.waitForText("#player-fault", "The player has left the level")
}

func editAndReload(s browserSuite) {
	original := fixture.Read(s, filepath.Join(s.dir, "demo.map"))
	s.write("edited.map", original)
	p := openTab(s.browser, s.T, s.serve("--at", "0 -100 80", "edited.map")+"#6", coarseDesktop)
	p.hold("KeyA", "a flight", func() bool { return p.camera().eye[0] < 0 })
	p.waitUntilIdle()
	view := p.camera()

	s.write("edited.map", original+"{\n\"classname\" <b>\n")
	p.waitForText("#map-fault", "edited.map:")
	p.waitForText("#map-fault", `"classname" <b>`)
	p.waitForText("#entity h2", "#6 func_door")

	// An editor may save by replacing the file. This edit also renumbers the entities.
	const playerStart = "{\n\"classname\" \"info_player_start\""
	light := fixture.Entities("light origin=0,100,100 light=600 killtarget=lost")
	s.write("edited.new", strings.Replace(original, playerStart, light+playerStart, 1))
	p.check(nil, os.Rename(filepath.Join(s.dir, "edited.new"), filepath.Join(s.dir, "edited.map")))
	p.waitForText("#entity h2", "#7 func_door gate")
	p.waitForJS(`$("#map-fault").hidden`)
	p.click("aside [data-tab]", "Lint")
	p.waitForText("#findings .finding", "lost")
	if got := p.camera(); got != view {
		s.Errorf("the camera has gone from %v to %v", view, got)
	}
}

func showHostileLive(s browserSuite) {
	s.write("hostile.map", hostileMap())
	p := openTab(s.browser, s.T, s.serve("hostile.map")+"#2", coarseDesktop)
	p.click("#entity button", "Fire")
	p.waitForText("#message", hostile)
	// Seeking to the message's event keeps the message on the screen.
	p.click("aside [data-tab]", "Events")
	p.click("#play", "")
	p.click(".event", "shows")
	p.selectBySearch("#2", "#2 trigger_relay")
	expectHarmless(p)
}
