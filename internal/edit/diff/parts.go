package diff

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// What a part is.
const (
	aBrush = "brush"
	aPatch = "patch"
)

// part is a brush or a patch, with the marks by which it is paired.
type part struct {
	owner       *entity
	what        string
	index, line int
	hidden      bool
	box         geom.Box

	// The marks of its shape where it is, of its shape wherever it is, of that and the names of its textures, and of everything.
	where, shape, looks, all mark
}

// form is a part in full. It takes ten times the room, and so is worked out again for the few that have changed.
type form struct {
	broken bool // it encloses nothing
	// points are its corners, or failing those its control points or a point on each of its planes.
	points   []geom.Vec
	surfaces []surface
}

// surface is a face or a patch.
type surface struct {
	plane   geom.Plane
	texture string
	// texels are its texture coordinates at some points.
	texels [][2]float64
	at     []geom.Vec
	// projection is nil for a patch.
	projection *level.Projection
	flags      string
	bends      mark // of its displacement
}

func (p *part) place() geom.Vec {
	if p.box.IsEmpty() {
		return geom.Vec{}
	}
	return p.box.Centre()
}

func partsOf(e *entity) (parts []*part) {
	for i, b := range e.Brushes {
		parts = append(parts, &part{owner: e, what: aBrush, index: i, line: b.Line, hidden: b.Hidden})
	}
	for i, patch := range e.Patches {
		parts = append(parts, &part{owner: e, what: aPatch, index: i, line: patch.Line})
	}
	for _, p := range parts {
		form := p.form()
		p.box = geom.BoxAround(form.points...)
		for _, point := range form.points {
			p.where += markOf(coarsePoint(point))
			p.shape += markOf(coarsePoint(point.Sub(p.box.Min)))
		}
		p.looks, p.all = markOf(p.what)+p.shape, p.where+markOf(p.hidden)
		for i := range form.surfaces {
			p.looks += markOf(strings.ToLower(form.surfaces[i].texture))
			p.all += form.surfaces[i].mark()
		}
		p.all = markOf(p.all)
	}
	return parts
}

func (p *part) form() form {
	e := p.owner
	if p.what == aPatch {
		return patchForm(&e.Patches[p.index])
	}
	solid, err := e.shaper.Solid(e.Entity, p.index, e.planeOrigin)
	return brushForm(solid, err == nil, e.planeOrigin)
}

func brushForm(solid level.Solid, isSolid bool, origin geom.Vec) form {
	b := solid.Brush
	p := form{broken: !isSolid, points: solid.Vertices, surfaces: make([]surface, 0, len(solid.Planes))}
	for i, plane := range solid.Planes {
		f := &b.Faces[i]
		corners := solid.Winding(i)
		if !isSolid && !plane.IsZero() {
			// The point is just outside, so that it tells which way the plane faces.
			corners = []geom.Vec{plane.Normal.Mul(plane.Dist + 1)}
			p.points = append(p.points, corners[0])
		}
		if corners == nil {
			continue
		}
		s := surface{plane: plane, texture: f.Texture, at: corners, projection: new(f.Projection(origin)), flags: flagsOf(f.Extras) + lightingOf(f.VMF)}
		s.texels = make([][2]float64, len(corners))
		for k, corner := range corners {
			s.texels[k] = s.projection.UV(corner)
		}
		if f.Displacement != nil {
			s.bends = markBends(f.Displacement, corners)
		}
		p.surfaces = append(p.surfaces, s)
	}
	return p
}

// flagsOf spells a face's extra numbers. Zeros are as none, and a mask is the same signed or not.
func flagsOf(extras []float64) string {
	extras = slices.Clone(extras)
	for i, x := range extras[:min(len(extras), 2)] {
		if len(extras) > 1 {
			extras[i] = float64(level.Bits(x))
		} else if x == -1 {
			extras[i] = 0
		}
	}
	if !slices.ContainsFunc(extras, func(x float64) bool { return x != 0 }) {
		return ""
	}
	return plainly(extras, false)
}

// lightingOf spells what a VMF's side tells the compiler, unless it is the usual.
func lightingOf(side *level.Node) (text string) {
	for _, usual := range [...]level.Pair{{Key: "lightmapscale", Value: "16"}, {Key: "smoothing_groups", Value: "0"}} {
		if pair := side.Last(usual.Key); pair != nil && pair.Value != usual.Value {
			text += " " + usual.Key + " " + pair.Value
		}
	}
	return strings.TrimSpace(text)
}

func markBends(d *level.Displacement, corners []geom.Vec) mark {
	m := markOf(coarsePoint(d.Start.Sub(geom.BoxAround(corners...).Min))) + markOf([2]float64{float64(d.Power), coarse(d.Elevation)})
	for _, g := range d.Grids {
		for i, x := range slices.Concat(g.Rows...) {
			// The other grids are the editor's.
			name := strings.ToLower(g.Name)
			if coarse(x) != coarse(0) && name != "triangle_tags" && name != "offset_normals" {
				m += markOf([2]mark{markOf(name), markOf([2]float64{float64(i), coarse(x)})})
			}
		}
	}
	return m
}

func patchForm(patch *level.Patch) form {
	s := surface{texture: patch.Texture, flags: flagsOf(patch.Extras[:])}
	for _, point := range patch.Points {
		s.at = append(s.at, geom.Vec(point[:3]))
		s.texels = append(s.texels, [2]float64{point[3] * level.GuessedImageSize, point[4] * level.GuessedImageSize})
	}
	// The order of the points shapes the curve, and picks the side that is seen.
	for _, point := range s.at {
		s.bends = markOf([2]mark{s.bends, markOf(coarsePoint(point.Sub(s.at[0])))})
	}
	s.bends += markOf(patch.Width)
	if patch.Steps != nil {
		s.bends += markOf(*patch.Steps)
	}
	return form{points: s.at, surfaces: []surface{s}}
}

func (s *surface) mark() mark {
	var corners mark
	for i, uv := range s.texels {
		corners += markOf([2]geom.Vec{coarsePoint(s.at[i]), coarsePoint(geom.Vec{uv[0], uv[1]})})
	}
	return markOf([4]mark{corners, markOf(strings.ToLower(s.texture)), markOf(s.flags), s.bends})
}

// partLikenesses are the rounds in which an entity's parts are paired.
var partLikenesses = []likeness[*part]{
	func(p *part) []mark { return []mark{p.all} },
	func(p *part) []mark { return []mark{markOf(p.what) + p.where} },
	// The same but for noise, or with another cut inside the same bounds.
	func(p *part) []mark { return p.boxMarks(geom.Vec{}) },
	func(p *part) []mark { return []mark{p.looks} },
	// One side has been dragged, or any have been turned inward.
	func(p *part) (marks []mark) {
		var all, either mark
		form := p.form()
		for _, s := range form.surfaces {
			either += markOf(coarsePoint(s.plane.Normal.Mul(s.plane.Dist)))
			marks = append(marks, markOf([2]geom.Vec{coarsePoint(s.plane.Normal), coarsePoint(geom.Vec{s.plane.Dist})}))
			all += marks[len(marks)-1]
		}
		for i := range marks {
			marks[i] = all - marks[i]
		}
		if p.what == aPatch {
			return []mark{markOf(coarsePoint(form.points[0])), markOf(coarsePoint(form.points[len(form.points)-1]))}
		}
		return append(marks, either)
	},
}

// carriedLikenesses pair the parts that are in the same place within their entities.
var carriedLikenesses = []likeness[*part]{
	func(p *part) []mark { return []mark{p.looks + markOf(coarsePoint(p.box.Min.Sub(p.owner.at)))} },
	func(p *part) []mark { return p.boxMarks(p.owner.at) },
}

// boxMarks stand for the part's bounds as seen from a point, in whole units. Noise can spoil only one of them.
func (p *part) boxMarks(from geom.Vec) (marks []mark) {
	for _, x := range [...]float64{0.21, 0.71} {
		box := p.box.Moved(geom.Vec{x, x, x}.Sub(from))
		marks = append(marks, markOf(p.what)+markOf(x)+markOf([2]geom.Vec{floor(box.Min), floor(box.Max)}))
	}
	return marks
}
