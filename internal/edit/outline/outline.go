// Package outline spells out what a map means, as text for a line diff. A map goes in, and lines come out that are the
// same however the map is ordered, numbered or spelt.
//
// An entity's heading is the only line that is not indented, so git shows it at the top of each hunk.
package outline

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// section is an entity or a primitive: a heading and the lines below it.
type section struct {
	// rank, and then at, decide the order of sections.
	rank  string
	at    geom.Vec
	lines []string
}

func compareSections(a, b section) int {
	if order := cmp.Or(strings.Compare(a.rank, b.rank), match.ComparePoints(a.at, b.at)); order != 0 {
		return order
	}
	return slices.Compare(a.lines, b.lines)
}

// Write writes a map's outline.
func Write(out io.Writer, m *level.Map) error {
	var sections []section
	for _, e := range match.Read(m)[0].Entities {
		sections = append(sections, entitySection(e))
	}
	slices.SortFunc(sections, compareSections)
	buffer := bufio.NewWriter(out)
	for _, s := range sections {
		for _, line := range s.lines {
			// The buffer keeps its first error for Flush.
			_, _ = buffer.WriteString(diag.Escape(line) + "\n")
		}
	}
	return buffer.Flush()
}

// title names an entity by its class and its name.
func title(e *match.Entity) string {
	kind := cmp.Or(e.ClassName, "entity")
	if e.IsLayer() {
		kind = "layer"
	} else if e.IsGroup() {
		kind = "group"
	}
	if e.Name() == "" {
		return kind
	}
	return fmt.Sprintf(`%s "%s"`, kind, e.Name())
}

func entitySection(e *match.Entity) section {
	s := section{rank: title(e), lines: []string{title(e)}}
	if e.IsWorld() {
		s.rank = ""
	}
	// A layer's centre changes with every brush at its edge.
	if e.IsPlaced() && !e.IsLayer() {
		s.at = e.Position()
		s.lines[0] += " at " + level.FormatPlace(s.at)
	}
	if e.Container != nil {
		s.lines = append(s.lines, "  in the "+title(e.Container))
	}
	if e.Hidden {
		s.lines = append(s.lines, "  hidden")
	}
	s.lines = append(s.lines, keyLines(e)...)
	parts := make([]section, len(e.Primitives))
	for i, p := range e.Primitives {
		parts[i] = primitiveSection(p)
	}
	slices.SortFunc(parts, compareSections)
	for _, part := range parts {
		s.lines = append(s.lines, part.lines...)
	}
	return s
}

func keyLines(e *match.Entity) (lines []string) {
	for _, k := range e.Keys() {
		isInHeading := k.Name == "classname" || k.Name == "origin" && !e.HasGeometry() && e.IsPlaced() && !e.IsLayer()
		if !isInHeading && !level.IsMembershipKey(k.Name) {
			lines = append(lines, fmt.Sprintf(`  "%s" "%s"`, k.Key, cmp.Or(k.Canonical, k.Value)))
		}
	}
	for _, c := range e.Connections {
		numbers := match.CanonicalConnection(c)
		lines = append(lines,
			fmt.Sprintf("  on %s: %s,%s,%s,%s,%s", c.Output, c.Target, c.Input, c.Parameter, numbers.Delay, numbers.Times))
	}
	slices.Sort(lines)
	return lines
}

func primitiveSection(p *match.Primitive) section {
	box := p.Bounds()
	heading := "  " + p.Kind()
	if !box.IsEmpty() {
		heading += fmt.Sprintf(" from %s to %s", level.FormatPlace(box.Min), level.FormatPlace(box.Max))
	}
	if p.IsHidden() {
		heading += ", hidden"
	}
	s := section{at: p.Position(), lines: []string{heading}}
	surfaces := slices.Clone(p.Geometry().Surfaces)
	slices.SortStableFunc(surfaces, func(a, b match.Surface) int {
		return match.ComparePoints(a.Plane.Normal, b.Plane.Normal)
	})
	for i := range surfaces {
		if p.Patch != nil {
			s.lines = append(s.lines, patchLines(p.Patch, &surfaces[i])...)
		} else {
			s.lines = append(s.lines, faceLines(&p.Brush.Faces[surfaces[i].Face], &surfaces[i])...)
		}
	}
	return s
}

// formatNumbers writes numbers to three decimal places.
func formatNumbers(numbers ...float64) string {
	words := make([]string, len(numbers))
	for i, x := range numbers {
		words[i] = decimal.String(decimal.Round(x/1000)*1000 + 0)
	}
	return strings.Join(words, " ")
}

func withFlags(line string, s *match.Surface) string {
	if s.Flags != "" {
		line += " flags " + s.Flags
	}
	return line
}

func faceLines(f *level.Face, s *match.Surface) []string {
	line := fmt.Sprintf("    face %s at %s: %s", formatNumbers(s.Plane.Normal[:]...), formatNumbers(s.Plane.Dist),
		strings.ToLower(s.Texture))
	for k, axis := range s.Projection.Axes {
		line += fmt.Sprintf(" [%s]", formatNumbers(axis[0], axis[1], axis[2], s.Projection.Offset[k]))
	}
	lines := []string{withFlags(line, s)}
	if d := f.Displacement; d != nil {
		lines = append(lines, fmt.Sprintf("      displacement of power %d from %s, raised by %s",
			d.Power, level.FormatPlace(d.Start), formatNumbers(d.Elevation)))
		for _, grid := range d.Grids {
			for i, row := range grid.Rows {
				if slices.ContainsFunc(row, func(x float64) bool { return x != 0 }) {
					lines = append(lines, fmt.Sprintf("      %s %d: %s", grid.Name, i, formatNumbers(row...)))
				}
			}
		}
	}
	return lines
}

func patchLines(patch *level.Patch, s *match.Surface) []string {
	line := "    " + strings.ToLower(s.Texture)
	if patch.Steps != nil {
		line += " steps " + formatNumbers(patch.Steps[:]...)
	}
	lines := []string{withFlags(line, s)}
	for row := range slices.Chunk(patch.Points, patch.Height) {
		line := "   "
		for i := range row {
			line += " (" + formatNumbers(row[i][:]...) + ")"
		}
		lines = append(lines, line)
	}
	return lines
}
