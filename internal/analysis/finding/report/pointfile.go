package report

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// The engine draws a particle at each point and no line between them, so a path needs a point every few map units. It
// has only a few thousand particles, so a long segment gets fewer points.
const (
	pointSpacing        = 4
	maxPointsPerSegment = 512
)

// Pointfile writes a leak's path as a .pts file: a point on each line.
func Pointfile(w io.Writer, path []geom.Vec) error {
	out := bufio.NewWriter(w)
	for i, from := range path {
		fmt.Fprintf(out, "%s\n", level.FormatVector(from))
		if i+1 == len(path) {
			break
		}
		delta := path[i+1].Sub(from)
		steps := min(math.Ceil(delta.Len()/pointSpacing), maxPointsPerSegment)
		for step := 1.0; step < steps; step++ {
			fmt.Fprintf(out, "%s\n", level.FormatVector(from.Add(delta.Mul(step/steps))))
		}
	}
	return out.Flush()
}
