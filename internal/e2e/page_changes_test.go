package e2e

import (
	"image"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

// This file tests the changes between two maps on the page.

// sharesOfHues returns the fractions of a picture's pixels that are clearly red, green and blue.
func sharesOfHues(picture image.Image) (shares geom.Vec) {
	const margin = 12 << 8
	box := picture.Bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			channels := [3]uint32{r, g, b}
			for k, own := range channels {
				if own > max(channels[(k+1)%3], channels[(k+2)%3])+margin {
					shares[k] += 1 / float64(box.Dx()*box.Dy())
				}
			}
		}
	}
	return shares
}

func showChanges(s browserSuite) {
	room := func(keys, lamp string, brushes ...string) string {
		return fixture.Entity("worldspawn"+keys, append(fixture.Room(512, 256), brushes...)...) +
			fixture.Entity("info_player_start origin=0,0,24") + fixture.Entity("light origin="+lamp)
	}
	s.write("old.map", room("", "-400,400,64",
		fixture.Box("wall", 200, 90, 0, 232, 190, 100), fixture.Box("wall", 200, -40, 0, 240, 40, 110)))
	s.write("new.map", room(" message=<b>new", "-400,-400,64",
		fixture.Box("rock", 200, -40, 0, 240, 40, 110), fixture.Box("wall", 190, -200, 8, 250, -90, 120)))
	s.shell("mapcat --diff --pass old.map new.map | mapview --fullbright -o changes.html")
	p := s.open("changes.html", desktop)
	p.waitForText("#legend", "1 added1 removed3 changed")
	p.waitUntilIdle()
	marked := p.screenshot()
	if shares := sharesOfHues(marked); min(shares[0], shares[1], shares[2]) < 0.01 || shares.Len() > 0.3 {
		s.Errorf("the shares of red, green and blue are %v", shares)
	}
	p.press("6")
	s.expectPicture(p, "mapview --fullbright new.map")

	// A click in the list flies to the change, and shows the changes again.
	p.click("header [data-tab]", "Changes")
	p.waitForText("#changes .change", `added "message" "<b>new"`)
	p.click("#changes .change", "moved by 0 -800 0")
	p.waitForText("#changes .chosen", "light")
	p.waitForJS(`$("#show-changes").ariaPressed === "true"`)
	p.waitUntilIdle()
	if eye := p.camera().eye; eye.Sub(geom.Vec{-400, -400, 64}).Len() > 250 {
		s.Errorf("the flight to the light ends at %v", eye)
	}
	p.click("#changes .change", "removed brush")
	p.waitForText("#changes .chosen", "old.map:")
	p.waitUntilIdle()
	if shares := sharesOfHues(p.screenshot()); shares[0] < 0.03 {
		s.Errorf("after the flight to the removed brush, the shares of red, green and blue are %v", shares)
	}

	// The brush's badge is now in the middle of the view, and a click on it chooses the change.
	p.click("#changes .change", "<b>new")
	p.waitForText("#changes .chosen", "worldspawn")
	p.click("#overlay", "")
	p.waitForText("#changes .chosen", "removed brush")

	plain := s.open("demo.html", coarseDesktop)
	if evaluate[bool](plain, `[...document.querySelectorAll(".for-diff")].some((e) => e.checkVisibility())`) {
		s.Error("a page with no changes has their controls")
	}
}
