// Package floorplan draws a level from above, straight down or at a slant, in orthographic projection.
//
// A cutaway scene goes in, and a vector drawing comes out, for pixels or for SVG. Hidden parts are cut from the
// polygons themselves: once for the static bodies, and in each frame for the movers.
package floorplan

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/scene"
)

// Options says how a plan is drawn.
type Options struct {
	Width, Height int
	// Yaw is the direction that is up in the picture. Pitch is 90 to look straight down.
	Yaw, Pitch float64
	// Storey is the minimum and the maximum height of what is drawn.
	Storey [2]float64
	Title  string
	// NoMarkers leaves out the entities' markers.
	NoMarkers bool
	// StartClass is the classname of the starts that get a marker.
	StartClass string
}

// Plan is a level that is ready to be drawn in any frame.
type Plan struct {
	Options
	scene   *scene.Scene
	overlay *overlay.Overlay
	rest    *scene.Frame

	right, up, toward geom.Vec // the axes of view coordinates
	storey            []geom.Plane
	heights           heightRange
	usedKinds         map[*surfaceKind]bool // the kinds that have been drawn, for the legend
	static            *layer
	movers            []*scene.Body
	moverEdges        map[segment]faceWinding
	overhead          map[*geom.Vec]bool // the ceiling's windings, by the address of their first corner
	extent            geom.Box           // in view coordinates
}

// New returns the plan of a scene, with an overlay.
func New(s *scene.Scene, o *overlay.Overlay, options Options) *Plan {
	p := &Plan{
		Options:   options,
		scene:     s,
		overlay:   o,
		rest:      s.AtRest(),
		extent:    geom.EmptyBox(),
		usedKinds: map[*surfaceKind]bool{},
	}
	p.toward, p.right, p.up = geom.Axes(options.Yaw, options.Pitch)
	p.toward = p.toward.Mul(-1)
	p.storey = []geom.Plane{
		{Normal: geom.Vec{2: -1}, Dist: epsilon - options.Storey[0]},
		{Normal: geom.Vec{2: 1}, Dist: options.Storey[1] + epsilon},
	}
	var static []*scene.Body
	for _, b := range s.Bodies {
		if isStatic(b) {
			static = append(static, b)
		} else if len(b.Faces) > 0 {
			p.movers = append(p.movers, b)
		}
		if p.hasMarker(b, p.rest) {
			p.include(b.Bounds.Centre())
		}
	}
	edges := edgesOf(static)
	p.overhead = newFloors(s, static).overhead(static, edges)
	p.moverEdges = edgesOf(p.movers)
	p.heights = p.findHeights(static)
	p.static = p.newLayer(static, edges, p.rest, nil)
	for _, l := range []*layer{p.static, p.newLayer(p.movers, p.moverEdges, p.rest, p.static)} {
		for _, a := range l.areas {
			p.extent = p.extent.Union(geom.BoxAround(slices.Concat(a.rings...)...))
		}
	}
	for point := range o.Extent {
		p.include(point)
	}
	return p
}

// include grows the plan's extent to hold a point, if the point is in the storey.
func (p *Plan) include(point geom.Vec) {
	const margin = 24
	if p.inStorey(geom.BoxAround(point)) {
		p.extent = p.extent.Union(geom.BoxAround(p.toView(point)).Grown(geom.Vec{margin, margin}))
	}
}

// FitSize sets the plan's size to suit the shape of its level, within a maximum width and height.
func (p *Plan) FitSize(width, height int) {
	const legend, minWidth, minHeight = 0.14, 0.56, 0.54
	p.Width = width
	p.Height = height
	if !p.IsEmpty() {
		size := p.extent.Size()
		aspect := size[0] / size[1] * float64(height) / (float64(width) * (1 - legend))
		p.Width = 2 * int(float64(width)*min(max(legend+(1-legend)*aspect, minWidth), 1)/2)
		p.Height = 2 * int(float64(height)*min(max(1/aspect, minHeight), 1)/2)
	}
}

// IsEmpty reports whether nothing is in the storey.
func (p *Plan) IsEmpty() bool { return p.extent.IsEmpty() }

// toView converts a point or a direction from map coordinates to view coordinates.
func (p *Plan) toView(v geom.Vec) geom.Vec {
	return geom.Vec{v.Dot(p.right), v.Dot(p.up), v.Dot(p.toward)}
}

// inStorey reports whether some of a box is in the storey.
func (p *Plan) inStorey(box geom.Box) bool {
	return box.Max[2] >= p.Storey[0] && box.Min[2] <= p.Storey[1]
}

// hasMarker reports whether a body gets its family's marker in a frame.
func (p *Plan) hasMarker(b *scene.Body, frame *scene.Frame) bool {
	switch {
	case b.Family == classes.NoFamily, b.Bounds.IsEmpty(), !p.inStorey(frame.Box(b)):
		return false
	case p.overlay.IsWired(b):
		return !frame.Poses[b.Index].IsGone || !b.Family.IsSeenInGame()
	}
	isImportant := b.Family < classes.Flames && (b.Family != classes.Starts || b.Class() == p.StartClass)
	return !p.NoMarkers && !frame.Poses[b.Index].IsGone && (isImportant || b.IsRevealed)
}
