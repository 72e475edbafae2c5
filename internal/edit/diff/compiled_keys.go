package diff

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file tells what compilers do to an entity's keys from what the mapper has done.

// toolKeys are the keys of the world that compilers add, drop or rewrite.
var toolKeys = []string{"wad", "_wad", "compiler", "_compiler", "_generator", "_lightmap_scale"}

// reviseKey puts a key into the form that it has before a compile and after it alike, and reports whether it counts.
func (c *compiledComparison) reviseKey(e *match.Entity, k *match.Key) (counts bool) {
	_, isBrushModel := e.ModelNumber()
	if c.source < 0 {
		// The models' numbers matter only where their shapes cannot be compared.
		return k.Name != "model" || e.Model == nil
	}
	k.Name = strings.TrimRight(k.Name, " ")
	switch {
	case k.Value == "", strings.HasPrefix(k.Name, "_tb_"), strings.HasPrefix(k.Name, level.ExternalFile),
		k.Name == classes.ShadowStyleKey, e.IsWorld() && slices.Contains(toolKeys, k.Name):
		return false
	case k.Name == "model":
		return !isBrushModel && e.Model == nil
	case k.Name == "style":
		return e.Number("style") != 0 && !c.mayBeGivenStyle(e)
	}
	k.Canonical = engineText(e.Map, k.Canonical)
	return true
}

// mayBeGivenStyle reports whether the light compiler may have given an entity its style: as a light that is switched,
// or as a copy of the style of its target.
func (c *compiledComparison) mayBeGivenStyle(e *match.Entity) bool {
	isLinked := classes.IsLight(e.ClassName) || e.Value("target") != ""
	isSwitched := isLinked && e.Number("style") >= classes.FirstSwitchedStyle
	return isSwitched || c.builds[1-c.source].styles[[2]string{e.Value("target"), e.Value("style")}]
}

// engineText returns the bytes of a value, with the letters between two \b made gold, as the light compiler does.
func engineText(m *level.Map, value string) string {
	const gold = 0x80
	if bytes, err := m.Encode([]byte(value)); err == nil {
		value = string(bytes)
	}
	if !strings.Contains(value, `\b`) {
		return value
	}
	var text []byte
	for i, part := range strings.Split(value, `\b`) {
		for _, letter := range []byte(part) {
			text = append(text, letter|byte(i%2*gold))
		}
	}
	return string(text)
}

// isCompilersWork reports whether a compiler may have made a change to a key, where it takes both entities to tell.
func (c *compiledComparison) isCompilersWork(change record.Change, pair [2]*match.Entity) bool {
	if c.source < 0 || change.What != "key" {
		return false
	}
	source, compiled := pair[c.source], pair[1-c.source]
	written, value := source.Value(change.Key), compiled.Value(change.Key)
	switch {
	case change.Key == "origin" && c.isAtPivot(source, compiled):
		return true
	case change.Key == "targetname" && value == "" && classes.IsLight(source.ClassName):
		// Half-Life's compilers leave the name on only one of the lights that share it.
		return compiled.Number("style") >= classes.FirstSwitchedStyle &&
			c.builds[1-c.source].styles[[2]string{written, compiled.Value("style")}]
	case slices.Contains(aimKeys, change.Key) && classes.IsLight(source.ClassName) && compiled.Value("angles") != "":
		return aimOf(source) == aimOf(compiled)
	case change.Key == "style":
		// Some compilers replace a named light's own style.
		return compiled.Number("style") >= classes.FirstSwitchedStyle && source.Value("targetname") != ""
	case slices.Contains(cutLengths, len(value)) && strings.HasPrefix(written, value):
		return true
	}
	// A compiler that turns the keys round leaves another value of a repeated key last.
	return slices.ContainsFunc(source.Pairs, func(p level.Pair) bool { return p.Key == change.Key && p.Value == value })
}

// aimKeys are the keys that aim a light. Half-Life's compilers make the one key "angles" of them.
var aimKeys = []string{"angles", "angle", "pitch"}

// aimOf returns a light's pitch, yaw and roll.
func aimOf(e *match.Entity) geom.Vec {
	angles, _ := e.Vector("angles")
	return geom.Vec{cmp.Or(e.Number("pitch"), angles[0]), cmp.Or(e.Number("angle"), angles[1]), angles[2]}
}

// cutLengths are the sizes of the compilers' buffers for a value, less the byte that ends it.
var cutLengths = []int{127, 255, 511, 1023, 2047, 4095}

// isAtPivot reports whether a compiled entity's origin is what the compiler makes of its source's pivot.
func (c *compiledComparison) isAtPivot(source, compiled *match.Entity) bool {
	drawn := c.builds[c.source].originals[source.Entity]
	pivot, hasPivot := c.builds[c.source].pivots.Of(drawn)
	if !hasPivot {
		return drawn.HasBrushModel() && source.PlaneOrigin() == compiled.PlaneOrigin()
	}
	gap := compiled.PlaneOrigin().Sub(pivot)
	return max(math.Abs(gap[0]), math.Abs(gap[1]), math.Abs(gap[2])) < 1
}
