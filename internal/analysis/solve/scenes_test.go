package solve_test

import (
	"fmt"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

// scene is a sealed hall from x=0 to 2048, 256 wide, with the start at its west end.
// The walls go from z=-512 to 512. The floor is up to the scene.
type scene struct {
	name string
	// brushes are the world's, and entities get their ids from 2 on.
	brushes, entities []string
	skill             int
	gravity           float64
	// isInVoid leaves the walls out.
	isInVoid bool
	// phrases lists the phrases that the route's comments, or else the finding, must have in order.
	phrases []string
}

func (s scene) text() string {
	shell := []string{
		block(-16, -128, -528, 0, 128, 528), block(2048, -128, -528, 2064, 128, 528), block(-16, -144, -528, 2064, -128, 528),
		block(-16, 128, -528, 2064, 144, 528), block(0, -128, 512, 2048, 128, 528), block(0, -128, -528, 2048, 128, -512),
	}
	if s.isInVoid {
		shell = nil
	}
	world := fixture.Entity("worldspawn", append(shell, s.brushes...)...)
	return world + pointEntity("info_player_start", 64, 0, 24) + strings.Join(s.entities, "")
}

func block(x0, y0, z0, x1, y1, z1 float64) string { return fixture.Box("rock", x0, y0, z0, x1, y1, z1) }

// slab is as wide as the hall.
func slab(x0, x1, z0, z1 float64) string { return block(x0, -128, z0, x1, 128, z1) }

func ground(x0, x1, top float64) string { return slab(x0, x1, -512, top) }

func pool(liquid string, x0, x1, top float64) string {
	return fixture.Box("*"+liquid, x0, -128, -512, x1, 128, top)
}

func pointEntity(keys string, x, y, z float64) string {
	return fixture.Entity(fmt.Sprintf("%s origin=%v,%v,%v", keys, x, y, z))
}

func slabEntity(keys string, x0, x1, z0, z1 float64) string {
	return fixture.Entity(keys, slab(x0, x1, z0, z1))
}

func exit(z float64) string { return slabEntity("trigger_changelevel map=next", 1984, 2048, z, z+128) }

func door(keys string, x float64) string {
	return slabEntity("func_door angle=-1 "+keys, x, x+16, 0, 512)
}

func button(keys string, x, z float64) string {
	return fixture.Entity("func_button angle=90 "+keys, block(x, 120, z, x+32, 128, z+32))
}

// ramp falls to the east, from one height to another.
func ramp(x0, x1, z0, z1 float64) string {
	box := slab(x0, x1, -512, max(z0, z1))
	slope := fmt.Sprintf("( %v 0 %v ) ( %v 1 %v ) ( %v 0 %v ) rock 0 0 0 1 1\n}", x0, z0, x0, z0, x1, z1)
	return strings.Replace(box, "}", slope, 1)
}

var (
	floor = []string{ground(0, 2048, 0)}
	// tunnel leaves a passage of 48 by 72 from x=800 to 1200.
	tunnel = []string{
		ground(0, 2048, 0),
		block(800, -128, 0, 1200, -24, 512), block(800, 24, 0, 1200, 128, 512), slab(800, 1200, 72, 512),
	}
	// lake has lava from x=512 to 1500.
	lake = []string{ground(0, 512, 0), ground(1500, 2048, 0), pool("lava", 512, 1500, -16)}
	// causeway is the lake with a walkway along its south side.
	causeway = append(all(block(512, -128, -512, 1500, -96, 0)), lake...)
)

func all(parts ...string) []string { return parts }

// train returns a func_train whose lowest corner goes to and fro between two points, and waits at each.
func train(keys, brush string, from, to geom.Vec, wait float64) string {
	corner := func(name, next string, at geom.Vec) string {
		keys := fmt.Sprintf("path_corner targetname=%s%v target=%s%v wait=%v", name, from[0], next, from[0], wait)
		return pointEntity(keys, at[0], at[1], at[2])
	}
	return fixture.Entity(fmt.Sprintf("func_train target=a%v %s", from[0], keys), brush) +
		corner("a", "b", from) + corner("b", "a", to)
}

// elevator runs for ever in a shaft, with a door at each end.
func elevator(height, speed, wait float64) scene {
	bottom, top := geom.Vec{900, -64, -16}, geom.Vec{900, -64, height - 16}
	return scene{
		name:    fmt.Sprintf("an elevator of %v at %v that rests for %v", height, speed, wait),
		phrases: all("ride the train #2"),
		brushes: all(
			ground(0, 900, 0), ground(900, 1028, -16), ground(1028, 2048, height), slab(884, 900, 96, 512),
			block(884, -128, -16, 1028, -64, 512), block(884, 64, -16, 1028, 128, 512),
		),
		entities: all(train(fmt.Sprint("speed=", speed), block(900, -64, -16, 1028, 64, 0), bottom, top, wait), exit(height)),
	}
}

// ladder is made of clip brushes, each 16 above the last.
func ladder(depth float64) scene {
	const rungs = 16
	s := scene{
		name:     fmt.Sprint("a ladder with rungs of ", depth),
		brushes:  all(ground(0, 1000, 0), ground(1000, 2048, 16*rungs)),
		entities: all(exit(16 * rungs)),
	}
	for rung := 1.0; rung < rungs; rung++ {
		s.brushes = append(s.brushes, fixture.Box("clip", 1000-depth*(rungs-rung), -24, 0, 1000, 24, 16*rung))
	}
	return s
}

// slalom is a flooded passage of over 20 seconds, under a roof with one shaft in it.
func slalom() []string {
	brushes := all(ground(0, 128, 0), ground(1920, 2048, 0), pool("water", 128, 1920, -16),
		slab(192, 1024, -32, 512), slab(1088, 1856, -32, 512))
	for x := 192.0; x < 1856; x += 256 {
		brushes = append(brushes, slab(x, x+16, -440, -32))
		if x != 960 && x < 1700 {
			brushes = append(brushes, slab(x+128, x+144, -512, -110))
		}
	}
	return brushes
}
