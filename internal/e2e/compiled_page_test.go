package e2e

import (
	"encoding/binary"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

// compiledRoom returns a room with a door ahead of the start, and a lamp that starts off.
func compiledRoom(t *testing.T, c qbsp.Compiler) string {
	c.Styles = []int{0, 32}
	c.Textures = map[string]string{"wall": fixture.MipTexture(16, 16, 12)}
	c.Light = func(style int, at geom.Vec) byte { return byte(40 + 2*float64(style) + (at[1]+at[2])/8) }
	return c.BSP(fixture.Map(t,
		fixture.Entity("worldspawn", fixture.Room(256, 128)...),
		fixture.Entity("info_player_start origin=0,0,24"),
		fixture.Entity("func_door targetname=gate angle=-1", fixture.Box("door", 128, -64, 0, 144, 64, 96)),
		fixture.Entity("light targetname=lamp spawnflags=1 origin=0,0,100")))
}

func TestPageOfACompiledLevel(t *testing.T) {
	runInParallel(t)
	newBrowserSuite(t).runAll(map[string]func(browserSuite){
		"light":        switchStoredLight,
		"served":       playCompiled,
		"no clipnodes": serveWithoutHulls,
	})
}

func switchStoredLight(s browserSuite) {
	s.write("lit.bsp", compiledRoom(s.T, qbsp.Compiler{}))
	const run = "mapsim --pass -e 'wait 1' -e 'fire lamp' -e 'wait 1' lit.bsp | mapview"
	s.shell("mapview lit.bsp -o dark.html && " + run + " --time 2 -o lit.html")
	dark := s.expectPicture(s.open("dark.html", desktop), "mapview lit.bsp")
	lit := s.expectPicture(s.open("lit.html", desktop), run+" --time 2")
	if differingFraction(dark, lit) < 0.5 {
		s.Error("the lamp makes no difference")
	}
}

func playCompiled(s browserSuite) {
	level := compiledRoom(s.T, qbsp.Compiler{})
	s.write("served.bsp", level)
	p := openTab(s.browser, s.T, s.serve("served.bsp"), desktop)
	p.hold("KeyW", "the door", func() bool { return p.camera().eye[0] > 110 })
	p.click("#play", "")
	p.waitUntilIdle()
	if x := p.camera().eye[0]; x > 112 {
		s.Errorf("the player has walked into the door, to %g", x)
	}

	entities := fixture.Entities("worldspawn\ninfo_player_start origin=0,0,24")
	s.write("served.ent", entities+"{ oops")
	p.waitForText("#map-fault", "served.ent:")
	s.write("served.ent", entities)
	p.waitForJS(`$("#map-fault").hidden`)

	p.waitUntilIdle()
	grey := p.screenshot()
	samples := binary.LittleEndian.Uint32([]byte(level[8+8*qbsp.LumpLight:]))
	s.write("served.lit", "QLIT"+fixture.Int32s(1)+string(make([]byte, 3*samples)))
	p.waitUntil("the light of the .lit", func() bool { return differingFraction(grey, p.screenshot()) > 0.5 })
}

func serveWithoutHulls(s browserSuite) {
	s.write("bare.bsp", compiledRoom(s.T, qbsp.Compiler{NoClipnodes: true}))
	s.shell("mapview bare.bsp -o bare.html")
	s.expectPicture(s.open("bare.html", desktop), "mapview bare.bsp")
	p := openTab(s.browser, s.T, s.serve("bare.bsp"), coarseDesktop)
	p.hold("KeyS", "a flight", func() bool { return p.camera().eye[0] < -20 })
	p.click("#ride", "")
	p.waitForText("#game-fault", "has no clipnodes")
	p.selectBySearch("gate", "#2 func_door")
}
