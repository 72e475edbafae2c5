package page

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/overlay"
)

type packedFinding struct {
	Body    int        `json:"body"`
	Line    int        `json:"line,omitzero"`
	Rule    string     `json:"rule"`
	IsError bool       `json:"isError"`
	Message string     `json:"message"`
	Modes   uint8      `json:"modes"`
	At      *geom.Vec  `json:"at,omitzero"`
	Path    []geom.Vec `json:"path,omitzero"`
	// Floors has the corners of the triangles that mark the finding's region.
	Floors []geom.Vec `json:"floors,omitzero"`
	// HasWay is set if the finding has commands that lead into it, and HasRun if the page's run is of those commands.
	HasWay bool `json:"hasWay,omitzero"`
	HasRun bool `json:"hasRun,omitzero"`

	way []string
}

// findingRecord is a finding whose region is read apart, so that a bad box does not lose the whole finding.
type findingRecord struct {
	record.Finding
	Region record.Value `json:"region"`
}

// Way returns the commands that lead into the page's finding with an index, or nil if there are none.
func (l *Level) Way(finding int) []string {
	if finding < 0 || finding >= len(l.header.Findings) {
		return nil
	}
	return l.header.Findings[finding].way
}

// packFindings returns the page's findings, with the errors before the warnings.
func packFindings(source Source) []packedFinding {
	linted := func(yield func(findingRecord) bool) {
		for _, f := range source.Wiring.lintFindings() {
			if !yield(findingRecord{Finding: f.Finding}) {
				return
			}
		}
	}
	var errors, warnings []packedFinding
	regions := 0
	// A run that comes with findings is the way into the first that has one.
	isRunFree := source.Run != nil && source.Run.HasPlayer()
	for r := range recordsOr(source, "finding", linted) {
		f := packedFinding{
			Body:    bodyIndex(source.Scene, r.ID),
			Line:    r.Line,
			Rule:    r.Rule,
			IsError: r.Severity == record.Error,
			Message: r.Message,
			Modes:   parseModes(r.Modes),
			At:      r.At,
			Path:    r.Path,
			HasWay:  len(r.Play) > 0,
			HasRun:  len(r.Play) > 0 && isRunFree,
			way:     r.Play,
		}
		isRunFree = isRunFree && !f.HasRun
		if boxes, _ := overlay.ParseRegion(r.Region); boxes != nil && regions < overlay.MaxRegions {
			f.Floors = triangleCorners(overlay.RegionFloors(source.Scene, boxes))
			regions++
		}
		if f.IsError {
			errors = append(errors, f)
		} else {
			warnings = append(warnings, f)
		}
	}
	return append(errors, warnings...)
}

// triangleCorners cuts convex polygons into triangles, whose corners are rounded.
func triangleCorners(polygons []geom.Winding) (corners []geom.Vec) {
	for _, polygon := range polygons {
		for i := 2; i < len(polygon); i++ {
			corners = append(corners, polygon[0], polygon[i-1], polygon[i])
		}
	}
	return rounded(corners)
}

// rounded rounds some corners in place, which keeps the page small.
func rounded(corners []geom.Vec) []geom.Vec {
	const steps = 8 // to a map unit
	for i := range corners {
		for k, x := range corners[i] {
			corners[i][k] = math.Round(x*steps) / steps
		}
	}
	return corners
}
