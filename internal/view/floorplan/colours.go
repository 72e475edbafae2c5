package floorplan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/scene"
)

var (
	backgroundColour = canvas.RGB(0xfbfaf7)
	panelColour      = canvas.RGB(0xf0eee8)
	lineColour       = canvas.RGB(0x2a2c33)
	wallColour       = canvas.RGB(0xc4c0bd)
	// solidColour is the band of solid that is drawn behind the walls of a plan.
	solidColour = canvas.RGB(0x8b8a92)
	// overheadColour is for what hangs from the ceilings, such as beams.
	overheadColour = canvas.Faded(canvas.RGB(0xffffff), 0.16)
	// heightRamp runs from the lowest floors to the highest. It avoids the colours of liquids and movers.
	heightRamp = []canvas.Colour{
		canvas.RGB(0x9490bd), canvas.RGB(0x9fb1cb), canvas.RGB(0xa9cdc1), canvas.RGB(0xd5e0b4), canvas.RGB(0xfbf0c8),
	}
)

// levelColour returns the colour in which the level's own colour is drawn. Under changes the level is pale and grey.
func (p *Plan) levelColour(c canvas.Colour) canvas.Colour {
	const greyness, paleness = 0.88, 0.5
	if p.overlay.Changes.IsEmpty() {
		return c
	}
	pale := canvas.Mix(canvas.Mix(c, canvas.Grey(c), greyness), backgroundColour, paleness)
	pale.A = c.A
	return pale
}

// surfaceKind is a kind of surface that has a colour of its own.
type surfaceKind struct {
	name   string
	colour canvas.Colour
}

var (
	doors       = surfaceKind{"Door", canvas.RGB(0xe0892f)}
	lifts       = surfaceKind{"Lift or train", canvas.RGB(0xe8c53a)}
	buttons     = surfaceKind{"", canvas.RGB(0xd9441a)}
	others      = surfaceKind{"Other brush entity", canvas.RGB(0xc9a08c)}
	water       = surfaceKind{"Water", canvas.Faded(canvas.RGB(0x3f9be0), 0.55)}
	slime       = surfaceKind{"Slime", canvas.Faded(canvas.RGB(0x55b030), 0.7)}
	lava        = surfaceKind{"Lava", canvas.Faded(canvas.RGB(0xf2622e), 0.85)}
	portals     = surfaceKind{"", canvas.Faded(canvas.RGB(0x9a5ae0), 0.7)}
	legendKinds = []*surfaceKind{&doors, &lifts, &others, &water, &slime, &lava}
)

// surfaceKindOf returns the kind of a face, or nil for a plain floor or wall and for a tool brush.
func surfaceKindOf(f *scene.Face) *surfaceKind {
	class := f.Body.Class()
	name := strings.ToLower(f.Skin.Name)
	switch isLiquid := f.Skin.Surface == level.Liquid; {
	case isLiquid && strings.Contains(name, "lava"):
		return &lava
	case isLiquid && strings.Contains(name, "slime"):
		return &slime
	case isLiquid && strings.Contains(name, "tele"):
		return &portals
	case isLiquid:
		return &water
	case f.Skin.Surface == level.Tool, isStatic(f.Body):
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

// isStatic reports whether a body is always there, and always in one place.
func isStatic(b *scene.Body) bool {
	return b.IsWorldGeometry() || b.Class() == "func_illusionary" || b.Class() == "func_static" ||
		classes.IsStationary(b.Entity) && b.Value("targetname") == "" && !strings.HasSuffix(b.Class(), "gate")
}

// rampAt returns the colour at some fraction of the way along heightRamp.
func rampAt(fraction float64) canvas.Colour {
	along := min(max(fraction, 0), 1) * float64(len(heightRamp)-1)
	i := min(int(along), len(heightRamp)-2)
	return canvas.Mix(heightRamp[i], heightRamp[i+1], along-float64(i))
}

// colourOf returns the colour of a face at a height, and records the face's kind for the legend.
func (p *Plan) colourOf(f *scene.Face, z float64) canvas.Colour {
	colour := rampAt(0.5 * (z - p.heights.low) / (p.heights.middle - p.heights.low))
	if z > p.heights.middle {
		colour = rampAt(0.5 + 0.5*(z-p.heights.middle)/(p.heights.high-p.heights.middle))
	}
	switch kind := surfaceKindOf(f); {
	case f.Skin.Surface == level.Tool:
		return canvas.Faded(f.Skin.Tint, 0.22)
	case kind != nil:
		colour = kind.colour
		p.usedKinds[kind] = true
	case f.Normal[2] <= minFloorNormalZ:
		colour = wallColour
	}
	// The light comes from above, and from the left of the picture.
	lit := f.Normal.Dot(p.right.Mul(-0.45).Add(p.toward.Mul(0.1)).Add(geom.Vec{2: 0.45})) - p.toward[2]*0.1 - 0.45
	shaded := canvas.Mix(colour, canvas.RGB(0x1c1c2c), min(max(-0.5*lit, 0), 1))
	shaded.A = colour.A
	return shaded
}

// contourInterval returns the height of each band of colour on a slope.
func (p *Plan) contourInterval() float64 {
	return math.Exp2(math.Round(math.Log2((p.heights.high - p.heights.low) / 40)))
}

// heightRange holds the heights at the ends and the middle of heightRamp. The middle leans toward where most floors
// are.
type heightRange struct{ low, middle, high float64 }

// findHeights returns the range of the floors' heights, without the lowest and the highest fiftieth of their area.
func (p *Plan) findHeights(static []*scene.Body) (h heightRange) {
	const trim, minRange = 0.02, 64
	type floorArea struct{ z, area float64 }
	var floors []floorArea
	total := 0.0
	for _, b := range static {
		for _, f := range b.Faces {
			for k := 0; k < len(f.Windings) && f.Normal[2] > minFloorNormalZ && f.Skin.Surface == level.Opaque; k++ {
				area, _, centre := p.clipToStorey(f.Windings[k]).Measure()
				if area > 0 && !p.overhead[&f.Windings[k][0]] {
					floors = append(floors, floorArea{centre[2], area})
					total += area
				}
			}
		}
	}
	slices.SortFunc(floors, func(a, b floorArea) int { return cmp.Compare(a.z, b.z) })
	sum := 0.0
	for _, f := range floors {
		if sum <= trim*total {
			h.low = f.z
		}
		if sum <= total/2 {
			h.middle = f.z
		}
		if sum < (1-trim)*total {
			h.high = f.z
		}
		sum += f.area
	}
	if short := minRange - (h.high - h.low); short > 0 {
		h.low -= 0.75 * short
		h.high += 0.25 * short
	}
	h.middle = h.middle*2/3 + (h.low+h.high)/6
	return heightRange{math.Floor(h.low/8)*8 + 0, math.Round(h.middle/8)*8 + 0, math.Ceil(h.high/8)*8 + 0}
}
