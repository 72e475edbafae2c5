package edit

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file warns of the keys that a transform has left alone, and perhaps should not have.

// The words by which the name of a key shows what its three numbers are. They are tried in this order.
var (
	unmovedWords = strings.Fields(`color colour rgb tint hsv ambient diffuse specular albedo emissi fog shader render
		scale size radius radii extent dimension bound bbox hull min max grid count speed rate time range version`)
	directionWords = strings.Fields("dir ang axis normal vel vec rot offset force push wind gravity facing")
	placeWords     = strings.Fields("origin pos point dest cent loc target goal start end spot")
)

// suspect warns, once for each key, of an unknown key that looks like a place or a direction which should have changed.
func (tr *transformer) suspect(e *level.Entity, pair level.Pair) {
	v, isVector := level.ParseVector(strings.ReplaceAll(pair.Value, ",", " "))
	if !isVector || pair.IsConnection() {
		return
	}
	key := strings.ToLower(pair.Key)
	has := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(key, word) })
	}
	what := "a place"
	switch {
	case has(unmovedWords), v == geom.Vec{} && !has(placeWords):
		return
	case has(directionWords):
		if tr.KeepsDirections() {
			return
		}
		what = "a direction"
	case has(placeWords):
	case strings.HasPrefix(key, "_"), strings.Contains(key, "light"):
		return
	}
	if what == "a place" && tr.point(v) == v {
		return
	}
	tr.warnOnce(e, pair, "if that is "+what+", change it by hand or give the key its type with --defs")
}

// warnOnce warns that an entity keeps a pair as it was, unless the key has been warned of.
func (tr *transformer) warnOnce(e *level.Entity, pair level.Pair, advice string) {
	if tr.suspected[pair.Key] || len(tr.suspected) >= maxWarnings {
		return
	}
	tr.suspected[pair.Key] = true
	tr.Warn(diag.Errorf(tr.m.Pos(e.Line),
		"%s keeps %s in its key %s; %s", e, diag.Quote(pair.Value), diag.Quote(pair.Key), advice))
}
