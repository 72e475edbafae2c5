package diff

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// These are the kinds of primitive, as change records name them.
const (
	kindBrush = "brush"
	kindPatch = "patch"
)

// primitive is a brush or a patch, with the hashes by which it is paired.
type primitive struct {
	owner       *entity
	kind        string
	index, line int
	hidden      bool
	box         geom.Box

	placeHash   hash // its shape, at its position
	shapeHash   hash // its shape, wherever that is
	textureHash hash // its shape and the names of its textures
	fullHash    hash // everything
}

// geometry is a primitive in full. It takes ten times the memory, and so is computed again for the few primitives that
// have changed.
type geometry struct {
	broken bool // the brush encloses nothing
	// points holds a brush's vertices, a patch's control points, or a point at each plane of a broken brush.
	points   []geom.Vec
	surfaces []surface
}

// surface is a face or a patch.
type surface struct {
	plane   geom.Plane
	texture string
	// texels holds the texture coordinates at the points in at.
	texels [][2]float64
	at     []geom.Vec
	// projection is nil for a patch.
	projection *level.Projection
	flags      string
	curveHash  hash // a face's displacement, or a patch's curve
}

func (p *primitive) position() geom.Vec {
	if p.box.IsEmpty() {
		return geom.Vec{}
	}
	return p.box.Centre()
}

func primitivesOf(e *entity) (primitives []*primitive) {
	for i, b := range e.Brushes {
		primitives = append(primitives, &primitive{owner: e, kind: kindBrush, index: i, line: b.Line, hidden: b.Hidden})
	}
	for i, patch := range e.Patches {
		primitives = append(primitives, &primitive{owner: e, kind: kindPatch, index: i, line: patch.Line})
	}
	for _, p := range primitives {
		geo := p.geometry()
		p.box = geom.BoxAround(geo.points...)
		for _, point := range geo.points {
			p.placeHash += hashOf(quantizePoint(point))
			p.shapeHash += hashOf(quantizePoint(point.Sub(p.box.Min)))
		}
		p.textureHash = hashOf(p.kind) + p.shapeHash
		p.fullHash = p.placeHash + hashOf(p.hidden)
		for i := range geo.surfaces {
			p.textureHash += hashOf(strings.ToLower(geo.surfaces[i].texture))
			p.fullHash += geo.surfaces[i].hash()
		}
		p.fullHash = hashOf(p.fullHash)
	}
	return primitives
}

func (p *primitive) geometry() geometry {
	e := p.owner
	if p.kind == kindPatch {
		return patchGeometry(&e.Patches[p.index])
	}
	solid, err := e.builder.Solid(e.Entity, p.index, e.planeOrigin)
	return brushGeometry(solid, err == nil, e.planeOrigin)
}

func brushGeometry(solid level.Solid, isSolid bool, origin geom.Vec) geometry {
	b := solid.Brush
	geo := geometry{broken: !isSolid, points: solid.Vertices, surfaces: make([]surface, 0, len(solid.Planes))}
	for i, plane := range solid.Planes {
		f := &b.Faces[i]
		corners := solid.Winding(i)
		if !isSolid && !plane.IsZero() {
			// The point is just outside, so that it tells which way the plane faces.
			corners = []geom.Vec{plane.Normal.Mul(plane.Dist + 1)}
			geo.points = append(geo.points, corners[0])
		}
		if corners == nil {
			continue
		}
		s := surface{
			plane:      plane,
			texture:    f.Texture,
			at:         corners,
			projection: new(f.Projection(origin)),
			flags:      flagsOf(f.Extras) + lightingOf(f.VMF),
		}
		s.texels = make([][2]float64, len(corners))
		for k, corner := range corners {
			s.texels[k] = s.projection.UV(corner)
		}
		if f.Displacement != nil {
			s.curveHash = hashDisplacement(f.Displacement, corners)
		}
		geo.surfaces = append(geo.surfaces, s)
	}
	return geo
}

// flagsOf formats a face's extra numbers. All zeros count as no numbers, and a mask is the same whether signed or not.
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
	return canonicalNumbers(extras, false)
}

// lightingOf formats the lighting keys of a VMF side that differ from their defaults.
func lightingOf(side *level.Node) (text string) {
	for _, usual := range [...]level.Pair{{Key: "lightmapscale", Value: "16"}, {Key: "smoothing_groups", Value: "0"}} {
		if pair := side.Last(usual.Key); pair != nil && pair.Value != usual.Value {
			text += " " + usual.Key + " " + pair.Value
		}
	}
	return strings.TrimSpace(text)
}

func hashDisplacement(d *level.Displacement, corners []geom.Vec) hash {
	sum := hashOf(quantizePoint(d.Start.Sub(geom.BoxAround(corners...).Min)))
	sum += hashOf([2]float64{float64(d.Power), quantize(d.Elevation)})
	for _, g := range d.Grids {
		for i, x := range slices.Concat(g.Rows...) {
			// The grids triangle_tags and offset_normals matter only to the editor.
			name := strings.ToLower(g.Name)
			if quantize(x) != quantize(0) && name != "triangle_tags" && name != "offset_normals" {
				sum += hashOf([2]hash{hashOf(name), hashOf([2]float64{float64(i), quantize(x)})})
			}
		}
	}
	return sum
}

func patchGeometry(patch *level.Patch) geometry {
	s := surface{texture: patch.Texture, flags: flagsOf(patch.Extras[:])}
	for _, point := range patch.Points {
		s.at = append(s.at, geom.Vec(point[:3]))
		s.texels = append(s.texels, [2]float64{point[3] * level.GuessedImageSize, point[4] * level.GuessedImageSize})
	}
	// The order of the points shapes the curve, and picks the side that is seen.
	for _, point := range s.at {
		s.curveHash = hashOf([2]hash{s.curveHash, hashOf(quantizePoint(point.Sub(s.at[0])))})
	}
	s.curveHash += hashOf(patch.Width)
	if patch.Steps != nil {
		s.curveHash += hashOf(*patch.Steps)
	}
	return geometry{points: s.at, surfaces: []surface{s}}
}

func (s *surface) hash() hash {
	var corners hash
	for i, uv := range s.texels {
		corners += hashOf([2]geom.Vec{quantizePoint(s.at[i]), quantizePoint(geom.Vec{uv[0], uv[1]})})
	}
	return hashOf([4]hash{corners, hashOf(strings.ToLower(s.texture)), hashOf(s.flags), s.curveHash})
}

// primitiveMatchers are the rounds in which an entity's primitives are paired.
var primitiveMatchers = []matcher[*primitive]{
	func(p *primitive) []hash { return []hash{p.fullHash} },
	func(p *primitive) []hash { return []hash{hashOf(p.kind) + p.placeHash} },
	// The primitive is the same except for noise, or is cut differently inside the same bounds.
	func(p *primitive) []hash { return p.boxHashes(geom.Vec{}) },
	func(p *primitive) []hash { return []hash{p.textureHash} },
	// One face has been dragged, or any faces have been flipped inward.
	func(p *primitive) (marks []hash) {
		var all, either hash
		form := p.geometry()
		for _, s := range form.surfaces {
			either += hashOf(quantizePoint(s.plane.Normal.Mul(s.plane.Dist)))
			marks = append(marks, hashOf([2]geom.Vec{quantizePoint(s.plane.Normal), quantizePoint(geom.Vec{s.plane.Dist})}))
			all += marks[len(marks)-1]
		}
		for i := range marks {
			marks[i] = all - marks[i]
		}
		if p.kind == kindPatch {
			return []hash{hashOf(quantizePoint(form.points[0])), hashOf(quantizePoint(form.points[len(form.points)-1]))}
		}
		return append(marks, either)
	},
}

// rigidMoveMatchers pair the primitives that have the same position relative to their entities.
var rigidMoveMatchers = []matcher[*primitive]{
	func(p *primitive) []hash {
		return []hash{p.textureHash + hashOf(quantizePoint(p.box.Min.Sub(p.owner.at)))}
	},
	func(p *primitive) []hash { return p.boxHashes(p.owner.at) },
}

// boxHashes returns two hashes of the primitive's bounds relative to a point, in whole units. They round at different
// offsets, so noise can spoil only one of the two.
func (p *primitive) boxHashes(from geom.Vec) (hashes []hash) {
	for _, x := range [...]float64{0.21, 0.71} {
		box := p.box.Moved(geom.Vec{x, x, x}.Sub(from))
		hashes = append(hashes, hashOf(p.kind)+hashOf(x)+hashOf([2]geom.Vec{floor(box.Min), floor(box.Max)}))
	}
	return hashes
}

// polygons returns a brush's windings, or the cells of a patch's control grid.
func (p *primitive) polygons() (polygons [][]geom.Vec) {
	geo := p.geometry()
	if p.kind == kindPatch {
		height := p.owner.Patches[p.index].Height
		for i := range len(geo.points) - height {
			if i%height < height-1 {
				polygons = append(polygons,
					[]geom.Vec{geo.points[i], geo.points[i+height], geo.points[i+height+1], geo.points[i+1]})
			}
		}
		return polygons
	}
	for i := 0; i < len(geo.surfaces) && !geo.broken; i++ {
		polygons = append(polygons, geo.surfaces[i].at)
	}
	return polygons
}
