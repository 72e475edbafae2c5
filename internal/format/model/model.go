// Package model defines the triangles and skins that packages mdl and bsp decode a model into, and the limits that
// both enforce. In a decoded model every number is finite and every skin index is valid.
package model

import (
	"errors"
	"fmt"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/texture"
)

// Model is a single frame of a model. The model faces +x.
type Model struct {
	// Poses play in a loop. Only a frame group has more than one pose.
	Poses []Pose
	Skins []*texture.Picture
	// Rotates is set if the engine turns the model about its vertical axis, as it does with weapons and armour.
	Rotates bool
}

// Pose is the shape of a model during a part of its loop.
type Pose struct {
	EndTime   float64 // in seconds from the start of the loop
	Triangles []Triangle
}

// Triangle is a face of a model. Its vertices run counter-clockwise when seen from outside.
type Triangle struct {
	Vertices, Normals [3]geom.Vec
	UV                [3][2]float64 // as fractions of the skin's size
	Skin              int           // an index into [Model.Skins]
}

const (
	// MaxTriangles is the maximum number of triangles in all the poses of a frame.
	MaxTriangles = 1 << 18
	// maxCoordinate is the maximum distance of a vertex from the origin, along each axis.
	maxCoordinate = 1 << 16
)

// The errors that both decoders return. Each completes a sentence that starts with the file's name.
var (
	ErrTooManyTriangles = fmt.Errorf("has more than the limit of %d triangles", MaxTriangles)
	ErrBadIndex         = errors.New("is broken: it refers to parts that it does not have")
	ErrNotFinite        = errors.New("is broken: one of its numbers is infinite, or no number")
	ErrOutOfRange       = fmt.Errorf("is broken: it reaches beyond %d units", maxCoordinate)
)

// InRange reports whether a point is near enough to the origin to be a vertex. It is false for NaN.
func InRange(p geom.Vec) bool {
	return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) <= maxCoordinate
}
