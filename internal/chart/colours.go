package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/ink"
	"mappipe/internal/level"
	"mappipe/internal/scene"
)

var (
	paper, panel = ink.RGB(0xfbfaf7), ink.RGB(0xf0eee8)
	inkColour    = ink.RGB(0x2a2c33)
	wallColour   = ink.RGB(0xa9a7ad)
	// ramp runs from the lowest floors to the highest. It keeps clear of the colours of liquids and movers.
	ramp = []ink.Colour{ink.RGB(0x5d5b86), ink.RGB(0x7d86a6), ink.RGB(0x9db3b0), ink.RGB(0xcdd3b0), ink.RGB(0xf6eac2)}
)

// stuff is a kind of surface that has a colour of its own.
type stuff struct {
	name   string
	colour ink.Colour
}

var (
	doors   = stuff{"Door", ink.RGB(0xe0892f)}
	lifts   = stuff{"Lift or train", ink.RGB(0xe8c53a)}
	buttons = stuff{"", ink.RGB(0xd9441a)}
	others  = stuff{"Other brush entity", ink.RGB(0xc9a08c)}
	water   = stuff{"Water", ink.Faded(ink.RGB(0x3f9be0), 0.55)}
	slime   = stuff{"Slime", ink.Faded(ink.RGB(0x55b030), 0.7)}
	lava    = stuff{"Lava", ink.Faded(ink.RGB(0xf04e18), 0.85)}
	portals = stuff{"", ink.Faded(ink.RGB(0x9a5ae0), 0.7)}
	stuffs  = []*stuff{&doors, &lifts, &others, &water, &slime, &lava}
)

// stuffOf returns nil for the floors and walls.
func stuffOf(f *scene.Face) *stuff {
	class, name := f.Body.Class(), strings.ToLower(f.Skin.Name)
	switch isLiquid := f.Skin.Surface == level.Liquid; {
	case isLiquid && strings.Contains(name, "lava"):
		return &lava
	case isLiquid && strings.Contains(name, "slime"):
		return &slime
	case isLiquid && strings.Contains(name, "tele"):
		return &portals
	case isLiquid:
		return &water
	case f.Skin.Surface == level.Tool, isFixed(f.Body):
		return nil
	case strings.Contains(class, "door"):
		return &doors
	case strings.Contains(class, "plat"), strings.Contains(class, "train"):
		return &lifts
	case f.Body.Family == classes.Buttons:
		return &buttons
	}
	return &others
}

// isFixed reports whether a body is always there, and always in one place.
func isFixed(b *scene.Body) bool {
	return b.IsWall() || b.Class() == "func_illusionary" || b.Class() == "func_static" ||
		classes.StaysPut(b.Entity) && b.Value("targetname") == "" && !strings.HasSuffix(b.Class(), "gate")
}

func rampAt(share float64) ink.Colour {
	along := min(max(share, 0), 1) * float64(len(ramp)-1)
	i := min(int(along), len(ramp)-2)
	return ink.Mix(ramp[i], ramp[i+1], along-float64(i))
}

// colourOf returns that of a face at a height, and notes it for the legend.
func (c *Chart) colourOf(f *scene.Face, z float64) ink.Colour {
	colour := rampAt((z - c.heights[0]) / (c.heights[1] - c.heights[0]))
	switch own := stuffOf(f); {
	case f.Skin.Surface == level.Tool:
		return ink.Faded(f.Skin.Tint, 0.22)
	case own != nil:
		colour, c.stuffs[own] = own.colour, true
	case f.Normal[2] <= upward:
		colour = ink.Mix(wallColour, colour, 0.2)
	}
	// The light comes from above, and from the left of the picture.
	lit := f.Normal.Dot(c.right.Mul(-0.45).Add(c.toward.Mul(0.1)).Add(geom.Vec{2: 0.45})) - c.toward[2]*0.1 - 0.45
	shaded := ink.Mix(colour, ink.RGB(0x1c1c2c), min(max(-0.5*lit, 0), 1))
	shaded.A = colour.A
	return shaded
}

// step is the height of each colour on a slope.
func (c *Chart) step() float64 {
	return math.Exp2(math.Round(math.Log2((c.heights[1] - c.heights[0]) / 40)))
}

// findHeights returns the range of the floors, without the lowest and the highest fiftieth of their area.
func (c *Chart) findHeights() [2]float64 {
	const spare, least = 0.02, 64
	type floor struct{ z, area float64 }
	var floors []floor
	total := 0.0
	for _, b := range c.scene.Bodies {
		for _, f := range b.Faces {
			for k := 0; k < len(f.Pieces) && f.Normal[2] > upward && f.Skin.Surface == level.Opaque; k++ {
				if area, _, centre := c.withinStorey(f.Pieces[k]).Measure(); area > 0 {
					floors, total = append(floors, floor{centre[2], area}), total+area
				}
			}
		}
	}
	slices.SortFunc(floors, func(a, b floor) int { return cmp.Compare(a.z, b.z) })
	var heights [2]float64
	sum := 0.0
	for _, f := range floors {
		if sum <= spare*total {
			heights[0] = f.z
		}
		if sum < (1-spare)*total {
			heights[1] = f.z
		}
		sum += f.area
	}
	if short := least - (heights[1] - heights[0]); short > 0 {
		heights[0], heights[1] = heights[0]-0.75*short, heights[1]+0.25*short
	}
	return [2]float64{math.Floor(heights[0]/8) * 8, math.Ceil(heights[1]/8) * 8}
}
