package render

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/scene"
)

// This file cuts a horizontal section through a level at eye height, and casts the [Raycaster]'s rays across it.

// wallHeight is the height of every wall that the [Raycaster] draws. The eye is half way up.
const wallHeight = 128

// section is the walls and sprites of a level at one height.
type section struct {
	frustum
	walls   []wall
	index   *geom.BVH
	sprites []wall
}

// wall is the line along which a face crosses the section. A sprite is a wall that faces the camera.
type wall struct {
	from, along geom.Vec
	face        *scene.Face
	body        *scene.Body
	offset      geom.Vec // of the body, in the frame
	// bottom and top are heights above the eye.
	bottom, top float64
	shade       float32
}

// strip is the part of a wall in one column.
type strip struct {
	*wall
	depth   float64
	texture *scene.Texture
}

// newSection returns the section at the camera's height, without sprites, and the point entities that could have
// sprites in it.
func newSection(s *scene.Scene, c Camera, frame *scene.Frame) (sec *section, pointEntities []*scene.Body) {
	c.Pitch = 0
	sec = &section{frustum: c.frustum()}
	var boxes []geom.Box
	for _, b := range s.Bodies {
		pose := &frame.Poses[b.Index]
		if c.hides(b, frame) {
			continue
		}
		if b.IsShown && sec.isAhead(b, frame.Box(b)) {
			pointEntities = append(pointEntities, b)
		}
		for i := range b.Faces {
			f := &b.Faces[i]
			for k := 0; k < len(f.Windings) && f.Skin.Surface != level.Liquid; k++ {
				ends, crosses := crossing(f.Windings[k], c.Eye[2]-pose.Offset[2])
				if !crosses || f.Plane(k).Distance(c.Eye.Sub(pose.Offset)) <= 0 && !f.Skin.TwoSided {
					continue
				}
				// As in Wolfenstein 3D, walls along one axis are darker, which is enough to show corners.
				const darker = 0.3
				x := f.Normal[0] * f.Normal[0]
				y := f.Normal[1] * f.Normal[1]
				w := wall{
					from:   ends[0].Add(pose.Offset),
					along:  ends[1].Sub(ends[0]),
					face:   f,
					body:   b,
					offset: pose.Offset,
					bottom: -wallHeight / 2,
					top:    wallHeight / 2,
					shade:  float32(1 - darker*x/(x+y)),
				}
				if box := geom.BoxAround(w.from, w.from.Add(w.along)).Grown(geom.Vec{1, 1, 1}); sec.intersects(box) {
					sec.walls = append(sec.walls, w)
					boxes = append(boxes, box)
				}
			}
		}
	}
	sec.index = geom.NewBVH(boxes)
	return sec, pointEntities
}

// crossing returns the ends of the line along which a winding crosses a height.
func crossing(winding geom.Winding, z float64) (ends [2]geom.Vec, crosses bool) {
	previous := len(winding) - 1
	for i := range winding {
		lower, upper := &winding[previous], &winding[i]
		previous = i
		if lower[2] <= z != (upper[2] <= z) {
			end := 0
			if lower[2] > z {
				lower, upper = upper, lower
				end = 1
			}
			ends[end] = lower.Add(upper.Sub(*lower).Mul((z - lower[2]) / (upper[2] - lower[2])))
			crosses = true
		}
	}
	return ends, crosses && ends[0] != ends[1]
}

// isAhead reports whether a point entity is ahead of the eye, and on the eye's storey.
func (sec *section) isAhead(b *scene.Body, box geom.Box) bool {
	const above, below = 64, 96
	isOnStorey := box.Min[2] <= sec.eye[2]+above && box.Max[2] >= sec.eye[2]-below
	return isOnStorey && box.Centre().Sub(sec.eye).Dot(sec.forward) >= b.SpriteSize()/4
}

// addSprite stands a point entity's sprite on the floor. An entity that hangs on a wall keeps its height.
func (sec *section) addSprite(s *scene.Scene, b *scene.Body, box geom.Box) {
	size := b.SpriteSize()
	centre := box.Centre()
	w := wall{along: sec.right.Mul(size), body: b, bottom: -wallHeight / 2, shade: 1}
	if !b.Family.StandsOnFloor() {
		w.bottom = min(max(box.Min[2]-sec.eye[2], w.bottom), wallHeight/2-size)
	}
	w.from = geom.Vec{centre[0], centre[1], sec.eye[2]}.Sub(w.along.Mul(0.5))
	w.top = w.bottom + size
	uv := level.Projection{Axes: [2]geom.Vec{sec.right.Mul(1 / size), {2: -1 / size}}}
	uv.Offset = [2]float64{-uv.Axes[0].Dot(w.from), (sec.eye[2] + w.top) / size}
	if sec.intersects(geom.BoxAround(w.from, w.from.Add(w.along))) {
		w.face = &scene.Face{Normal: sec.forward.Mul(-1), UV: uv, Skin: s.SpriteOf(b).Sprite}
		sec.sprites = append(sec.sprites, w)
	}
}

// direction returns the direction of a column's ray. Its forward component is 1, so that walls do not bulge.
func (sec *section) direction(x int) geom.Vec {
	return sec.forward.Add(sec.right.Mul((float64(x) + 0.5 - sec.centre[0]) / sec.focal))
}

// intersect returns the depth at which a ray from the eye hits a wall, or infinity.
func (sec *section) intersect(w *wall, direction *geom.Vec) float64 {
	const overlap = 1e-9 // so that no ray slips through a corner
	x := w.from[0] - sec.eye[0]
	y := w.from[1] - sec.eye[1]
	cross := direction[0]*w.along[1] - direction[1]*w.along[0]
	depth := (x*w.along[1] - y*w.along[0]) / cross
	fraction := (x*direction[1] - y*direction[0]) / cross
	if fraction >= -overlap && fraction <= 1+overlap && depth > nearClip {
		return depth
	}
	return math.Inf(1)
}

// cast appends the strips that a column shows, from far to near: the nearest opaque wall, if any, and then the other
// walls and the sprites in front of it. Of two coincident walls the later is seen, as in the map compilers.
func (sec *section) cast(strips []strip, x int) []strip {
	const flush = 1e-6
	direction := sec.direction(x)
	ray := geom.NewRay(sec.eye, direction)
	last := strip{depth: math.Inf(1)}
	lastIndex := 0
	sec.index.AlongRay(&ray, last.depth, func(i int) float64 {
		switch s := (strip{wall: &sec.walls[i], depth: sec.intersect(&sec.walls[i], &direction)}); {
		case math.IsInf(s.depth, 1):
		case s.face.Skin.Blend != material.Opaque:
			strips = append(strips, s)
		case s.depth < last.depth-flush, s.depth < last.depth+flush && i > lastIndex:
			last = s
			lastIndex = i
		}
		return last.depth + flush
	})
	for i := range sec.sprites {
		if depth := sec.intersect(&sec.sprites[i], &direction); depth < last.depth {
			strips = append(strips, strip{wall: &sec.sprites[i], depth: depth})
		}
	}
	strips = slices.DeleteFunc(strips, func(s strip) bool { return s.depth > last.depth+flush })
	slices.SortStableFunc(strips, func(a, b strip) int {
		return cmp.Or(cmp.Compare(b.depth, a.depth), a.body.ID-b.body.ID)
	})
	if last.wall != nil {
		return slices.Insert(strips, 0, last)
	}
	return strips
}
