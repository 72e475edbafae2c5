// Package floorplan draws a level from above, as a plan or at a slant, with no perspective.
//
// A scene whose outside has been taken off goes in, and a drawing comes out, for
// pixels or for SVG. Hidden parts are cut from the polygons themselves: once for
// all that stands still, and at each moment for the rest.
package floorplan

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/scene"
)

// Options says how a chart looks.
type Options struct {
	Width, Height int
	// Yaw is the direction that is up in the picture, and Pitch is 90 for a plan.
	Yaw, Pitch float64
	// Storey is the least and the greatest height of what is drawn.
	Storey [2]float64
	Title  string
	// NoMarkers leaves out the entities' marks.
	NoMarkers bool
	// StartClass is the class of those starts that are marked.
	StartClass string
}

// Plan is a level ready to be drawn at any moment.
type Plan struct {
	Options
	scene   *scene.Scene
	overlay *overlay.Overlay
	rest    *scene.Frame

	right, up, toward geom.Vec
	storey            []geom.Plane
	heights           heightRange
	usedKinds         map[*surfaceKind]bool // that it has
	static            *layer
	movers            []*scene.Body
	moverEdges        map[segment]faceWinding
	overhead          map[*geom.Vec]bool // by the first corners of pieces
	extent            geom.Box           // in the view's coordinates
}

// New returns the chart of a scene, with an overlay.
func New(s *scene.Scene, o *overlay.Overlay, options Options) *Plan {
	c := &Plan{Options: options, scene: s, overlay: o, rest: s.AtRest(), extent: geom.EmptyBox(), usedKinds: map[*surfaceKind]bool{}}
	c.toward, c.right, c.up = geom.Axes(options.Yaw, options.Pitch)
	c.toward = c.toward.Mul(-1)
	c.storey = []geom.Plane{{Normal: geom.Vec{2: -1}, Dist: epsilon - options.Storey[0]}, {Normal: geom.Vec{2: 1}, Dist: options.Storey[1] + epsilon}}
	var static []*scene.Body
	for _, b := range s.Bodies {
		if isStatic(b) {
			static = append(static, b)
		} else if len(b.Faces) > 0 {
			c.movers = append(c.movers, b)
		}
		if c.hasMarker(b, c.rest) {
			c.include(b.Bounds.Centre())
		}
	}
	c.overhead, c.moverEdges = newFloors(s, static).overhead(static), edgesOf(c.movers)
	c.heights = c.findHeights(static)
	c.static = c.newLayer(static, edgesOf(static), c.rest, nil)
	for _, r := range []*layer{c.static, c.newLayer(c.movers, c.moverEdges, c.rest, c.static)} {
		for _, a := range r.areas {
			c.extent = c.extent.Union(geom.BoxAround(slices.Concat(a.rings...)...))
		}
	}
	for p := range o.Extent {
		c.include(p)
	}
	return c
}

func (c *Plan) include(p geom.Vec) {
	const margin = 24
	if c.inStorey(geom.BoxAround(p)) {
		c.extent = c.extent.Union(geom.BoxAround(c.toView(p)).Grown(geom.Vec{margin, margin}))
	}
}

// FitSize gives the chart the shape of its level, within some size.
func (c *Plan) FitSize(width, height int) {
	const legend, minWidth, minHeight = 0.14, 0.56, 0.54
	c.Width = width
	c.Height = height
	if size := c.extent.Size(); !c.IsEmpty() {
		aspect := size[0] / size[1] * float64(height) / (float64(width) * (1 - legend))
		c.Width = 2 * int(float64(width)*min(max(legend+(1-legend)*aspect, minWidth), 1)/2)
		c.Height = 2 * int(float64(height)*min(max(1/aspect, minHeight), 1)/2)
	}
}

// IsEmpty reports whether nothing is in the storey.
func (c *Plan) IsEmpty() bool { return c.extent.IsEmpty() }

func (c *Plan) toView(p geom.Vec) geom.Vec {
	return geom.Vec{p.Dot(c.right), p.Dot(c.up), p.Dot(c.toward)}
}

// inStorey reports whether some of a box is in the storey.
func (c *Plan) inStorey(box geom.Box) bool {
	return box.Max[2] >= c.Storey[0] && box.Min[2] <= c.Storey[1]
}

// hasMarker reports whether a body gets its family's mark.
func (c *Plan) hasMarker(b *scene.Body, frame *scene.Frame) bool {
	switch {
	case b.Family == classes.NoFamily, b.Bounds.IsEmpty(), !c.inStorey(frame.Box(b)):
		return false
	case c.overlay.IsWired(b):
		return !frame.Poses[b.Index].IsGone || !b.Family.IsSeenInGame()
	}
	isImportant := b.Family < classes.Flames && (b.Family != classes.Starts || b.Class() == c.StartClass)
	return !c.NoMarkers && !frame.Poses[b.Index].IsGone && (isImportant || b.IsRevealed)
}
