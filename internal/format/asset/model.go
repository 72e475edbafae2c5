package asset

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/model"
)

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
func (l *Library) Model(name string, skin, frame int) *model.Model {
	f, found := l.inGames(fold(meantBy(l.m, name)))
	if !found {
		return nil
	}
	data, err := f.bytes()
	var result *model.Model
	switch {
	case err != nil:
	case strings.HasSuffix(fold(name), ".bsp"):
		result, err = readBSP(data, l.palette(quakePalette))
	default:
		result, err = readMDL(data, skin, frame, l.palette(quakePalette))
	}
	if err != nil {
		l.report(f.fault(err))
		return nil
	}
	return result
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
