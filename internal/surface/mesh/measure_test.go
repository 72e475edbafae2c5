package mesh_test

import (
	"math"
	"slices"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/surface/mesh"
)

// This file measures meshes, independently of the code that makes them.

func mesher(t rapid.TB, m *level.Map, options mesh.Options, skipped ...string) *mesh.Mesher {
	t.Helper()
	cache, err := asset.Sources{}.Open()
	if err != nil {
		t.Fatal(err)
	}
	if options.Warn == nil {
		options.Warn = func(err error) { t.Errorf("warned: %v", err) }
	}
	options.Broken = options.Warn
	skips := func(texture string) bool { return slices.Contains(skipped, texture) }
	return mesh.NewMesher(m, material.NewSet(m, cache.NewLibrary(m, options.Warn), skips), options)
}

func build(t rapid.TB, m *level.Map, options mesh.Options, skipped ...string) *mesh.Mesh {
	t.Helper()
	r := mesher(t, m, options, skipped...)
	made, err := r.Mesh(r.Whole())
	if err != nil {
		t.Fatal(err)
	}
	return made
}

type triangle struct {
	geom.Winding
	corners  [3]mesh.Corner
	object   *mesh.Object
	material *material.Material
}

type triangles []triangle

func trianglesOf(m *mesh.Mesh) (all triangles) {
	triangulator := mesh.Triangulator{Mesh: m}
	for _, o := range m.Objects {
		for _, s := range o.Surfaces {
			for i, p := range s.Polygons {
				c := m.AppendCorners(nil, &s, i)
				for _, t := range triangulator.Triangles(p) {
					at := geom.Winding{m.Points[p[t[0]]], m.Points[p[t[1]]], m.Points[p[t[2]]]}
					all = append(all, triangle{at, [3]mesh.Corner{c[t[0]], c[t[1]], c[t[2]]}, o, s.Material})
				}
			}
		}
	}
	return all
}

func (all triangles) where(keep func(triangle) bool) triangles {
	return slices.DeleteFunc(slices.Clone(all), func(t triangle) bool { return !keep(t) })
}

func (all triangles) of(texture string) triangles {
	return all.where(func(t triangle) bool { return t.material.Name == texture })
}

func (all triangles) area() (sum float64) {
	for _, t := range all {
		area, _, _ := t.Measure()
		sum += area
	}
	return sum
}

func (all triangles) volume() (sum float64) {
	for _, t := range all {
		sum += t.Winding[0].Dot(t.Winding[1].Cross(t.Winding[2])) / 6
	}
	return sum
}

// openEdges returns the edges that are used more often in one direction than in the other.
func (all triangles) openEdges() (open [][2]geom.Vec) {
	runs := map[[2]geom.Vec]int{}
	for _, t := range all {
		for k, from := range t.Winding {
			runs[[2]geom.Vec{from, t.Winding[(k+1)%3]}]++
		}
	}
	for edge, count := range runs {
		if count > runs[[2]geom.Vec{edge[1], edge[0]}] {
			open = append(open, edge)
		}
	}
	return open
}

func (all triangles) index() *geom.BVH {
	boxes := make([]geom.Box, len(all))
	for i, t := range all {
		boxes[i] = geom.BoxAround(t.Winding...).Grown(geom.Vec{0.02, 0.02, 0.02})
	}
	return geom.NewBVH(boxes)
}

// overlap returns the area that is shared by coplanar triangles which face the same way.
func (all triangles) overlap() (sum float64) {
	index := all.index()
	for i, t := range all {
		normal := t.Normal()
		index.Touching(geom.BoxAround(t.Winding...), func(k int) {
			shared := all[k].Winding
			minDist, maxDist := shared.DistanceRange(geom.NewPlane(normal, normal.Dot(t.Winding[0])))
			if k <= i || minDist < -0.005 || maxDist > 0.005 || shared.Normal().Dot(normal) < 0.999 {
				return
			}
			for n, from := range t.Winding {
				outward := t.Winding[(n+1)%3].Sub(from).Cross(normal)
				shared = shared.AppendClipped(nil, geom.NewPlane(outward, outward.Dot(from)))
			}
			area, _, _ := shared.Measure()
			sum += area
		})
	}
	return sum
}

// distance returns how far a ray goes until it meets the front of a triangle.
func (all triangles) distance(index *geom.BVH, ray geom.Ray) float64 {
	nearest := math.Inf(1)
	index.AlongRay(&ray, nearest, func(i int) float64 {
		a := all[i].Winding[0].Sub(ray.Origin)
		b := all[i].Winding[1].Sub(ray.Origin)
		c := all[i].Winding[2].Sub(ray.Origin)
		normal := b.Sub(a).Cross(c.Sub(a))
		d := ray.Direction
		if normal.Dot(a) < 0 && normal.Dot(d) < 0 && max(a.Cross(b).Dot(d), b.Cross(c).Dot(d), c.Cross(a).Dot(d)) <= 0 {
			nearest = min(nearest, normal.Dot(a)/normal.Dot(d))
		}
		return nearest
	})
	return nearest
}

// inLightmap returns the triangles as they lie in their lightmaps, scaled to a lightmap of the given side.
func (all triangles) inLightmap(side float64) triangles {
	flat := slices.Clone(all)
	for i, t := range flat {
		flat[i].Winding = nil
		for _, c := range t.corners {
			flat[i].Winding = append(flat[i].Winding, geom.Vec{side * c.Lightmap[0], side * c.Lightmap[1]})
		}
		if flat[i].Normal()[2] < 0 {
			slices.Reverse(flat[i].Winding)
		}
	}
	return flat
}
