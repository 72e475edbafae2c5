// Package model holds the triangles and skins of a model.
package model

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/texture"
)

// Model is one frame of a model, which faces +x.
type Model struct {
	// Poses follow each other in a loop. Most frames have one.
	Poses   []Pose
	Skins   []*texture.Picture
	Rotates bool
}

// Pose is the shape of a model until some seconds into its loop.
type Pose struct {
	EndTime   float64
	Triangles []Triangle
}

// Triangle runs counter-clockwise seen from outside.
type Triangle struct {
	Vertices, Normals [3]geom.Vec
	UV                [3][2]float64 // in tiles
	Skin              int
}
