// Package stats summarises a map. A map goes in, and a short table of text comes out, in which text from the map is
// escaped.
package stats

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// counts holds the number of entities, and of their brushes, compiled models, faces and patches.
type counts struct{ entities, brushes, models, faces, patches int }

func (c *counts) add(e *level.Entity) {
	c.entities++
	c.brushes += len(e.Brushes)
	c.patches += len(e.Patches)
	if e.Model != nil {
		c.models++
		c.faces += e.Model.FaceCount
	}
	for i := range e.Brushes {
		c.faces += len(e.Brushes[i].Faces)
	}
}

// Table returns the totals of a map, its bounds, and its entities by class.
// Warn is told of brushes that enclose nothing, and so have no bounds.
func Table(m *level.Map, warn func(error)) string {
	var total counts
	classes := map[string]counts{}
	textures := map[string]int{}
	builder := level.BrushBuilder{Warn: warn}
	bounds := geom.EmptyBox()
	points := geom.EmptyBox()
	for _, e := range m.Entities {
		class := classes[e.Class()]
		class.add(e)
		classes[e.Class()] = class
		total.add(e)
		for texture := range e.Textures() {
			textures[strings.ToLower(texture)]++
		}
		box := builder.Bounds(m, e)
		if e.Model != nil {
			box = box.Moved(m.OriginOffset(e))
		}
		bounds = bounds.Union(box)
		if origin, ok := e.Vector("origin"); ok {
			points = points.Union(geom.BoxAround(origin))
		}
	}
	if bounds.IsEmpty() {
		bounds = points
	}

	var out strings.Builder
	row := func(name, value string) { fmt.Fprintf(&out, "%-9s %s\n", name, diag.Escape(value)) }
	row("file", m.File)
	if m.Game != "" {
		row("game", string(m.Game))
	}
	if m.Compiled != nil {
		row("version", m.Compiled.Version)
	}
	row("entities", fmt.Sprint(total.entities))
	shapes := "brushes"
	if m.Compiled != nil {
		shapes = "models"
	}
	row(shapes, fmt.Sprint(total.brushes+total.models))
	row("faces", fmt.Sprint(total.faces))
	if total.patches > 0 {
		row("patches", fmt.Sprint(total.patches))
	}
	row("textures", fmt.Sprint(len(textures))+mostUsed(textures))
	if !bounds.IsEmpty() {
		row("bounds", fmt.Sprintf("%s to %s (%s)",
			formatVector(bounds.Min, " "), formatVector(bounds.Max, " "), formatVector(bounds.Size(), " x ")))
	}
	writeClasses(&out, classes, shapes)
	return out.String()
}

// ranked lists the keys of a map, highest count first and then by name.
func ranked[T any](items map[string]T, count func(T) int) []string {
	return slices.SortedFunc(maps.Keys(items), func(a, b string) int {
		return cmp.Or(cmp.Compare(count(items[b]), count(items[a])), cmp.Compare(a, b))
	})
}

func mostUsed(textures map[string]int) string {
	const shown = 3
	names := ranked(textures, func(uses int) int { return uses })
	if len(names) == 0 {
		return ""
	}
	return " (most used: " + strings.Join(names[:min(len(names), shown)], ", ") + ")"
}

func formatVector(v geom.Vec, separator string) string {
	var words []string
	for _, x := range v {
		words = append(words, decimal.String(decimal.Round(x-math.Remainder(x, 0.001))))
	}
	return strings.Join(words, separator)
}

// writeClasses writes the table of classes, whose last column counts some shapes.
func writeClasses(out *strings.Builder, classes map[string]counts, shapes string) {
	if len(classes) == 0 {
		return
	}
	label := func(class string) string { return diag.Escape(diag.Shorten(cmp.Or(class, "(no classname)"), 60)) }
	width := len("class")
	for class := range classes {
		width = max(width, utf8.RuneCountInString(label(class)))
	}
	fmt.Fprintf(out, "\n%-*s  %8s  %7s\n", width, "class", "entities", shapes)
	for _, class := range ranked(classes, func(t counts) int { return t.entities }) {
		fmt.Fprintf(out, "%-*s  %8d", width, label(class), classes[class].entities)
		if count := classes[class].brushes + classes[class].models; count > 0 {
			fmt.Fprintf(out, "  %7d", count)
		}
		out.WriteByte('\n')
	}
}
