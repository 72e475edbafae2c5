package asset

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"mappipe/internal/base/geom"
)

// Model is one frame of a model, which faces +x.
type Model struct {
	// Poses follow each other in a loop. Most frames have one.
	Poses []Pose
	Skins []*Picture
	Spins bool
}

// Pose is the shape of a model until some seconds into its loop.
type Pose struct {
	Until     float64
	Triangles []Triangle
}

// Triangle runs counter-clockwise seen from outside.
type Triangle struct {
	Corners, Normals [3]geom.Vec
	UV               [3][2]float64 // in tiles
	Skin             int
}

const (
	// maxTriangles is the most in all the poses of a frame.
	maxTriangles = 1 << 18
	maxSkins     = 1 << 10
	// modelReach is the farthest that a vertex may be from the origin, along each axis.
	modelReach = 1 << 16
)

var (
	errTooManyTriangles = fmt.Errorf("has more than the limit of %d triangles", maxTriangles)
	errTangled          = errors.New("is broken: it refers to parts that it does not have")
	errNoNumber         = errors.New("is broken: one of its numbers is infinite, or no number")
	errFar              = fmt.Errorf("is broken: it reaches beyond %d units", modelReach)
)

// Model returns a frame of an MDL file, or a small compiled level, from a game's folder or archives.
// It is nil if that is not there, or is broken, which is reported. As in the game, a skin or frame that it lacks is the first.
func (l *Library) Model(name string, skin, frame int) *Model {
	f, found := l.inGames(fold(meantBy(l.m, name)))
	if !found {
		return nil
	}
	data, err := f.bytes()
	var model *Model
	switch {
	case err != nil:
	case strings.HasSuffix(fold(name), ".bsp"):
		model, err = readBSP(data, l.palette(quakePalette))
	default:
		model, err = readMDL(data, skin, frame, l.palette(quakePalette))
	}
	if err != nil {
		l.report(f.fault(err))
		return nil
	}
	return model
}

func (l *Library) inGames(name string) (found file, ok bool) {
	for _, at := range l.places {
		if !at.isGame || !filepath.IsLocal(name) {
			continue
		}
		for f := range l.folders([]place{at}) {
			found, ok = f.files[name]
			if ok {
				return found, true
			}
		}
		if path := l.locate(at.path, strings.Split(name, "/")...); isFile(path) {
			return onDisk(path), true
		}
	}
	return file{}, false
}

func isNear(p geom.Vec) bool {
	return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) <= modelReach
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
