package lint

import (
	"fmt"
	"math"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/leak"
)

var leakRule = rule{
	Rule: finding.Rule{
		Name:            "leak",
		Summary:         "The level is not sealed from the void",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The compiler cannot remove the outside or work out visibility, so the level runs slowly",
		Remedy:          "Close the hole with a solid brush of the world, or move the entity inside",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		if !p.Classes.Profile.NeedsSealing || p.ignores(p.world.Entity, p.rule) || !p.hasBrushes() || p.isModel() {
			return
		}
		s, err := leak.New(p.Map, p.Builder)
		if err != nil {
			message := "the level cannot be checked for leaks, as " + err.Error()
			p.report(p.world, classes.AllModes, fault{subject: "unchecked", message: message})
			return
		}
		// A silenced entity must not hide the leak of another entity.
		occupants := slices.DeleteFunc(slices.Clone(p.Map.Entities), func(e *level.Entity) bool {
			return e.Hidden || p.ignores(e, p.rule)
		})
		if found := s.Leak(occupants); found != nil {
			reportLeak(p, found)
		}
	},
}

func reportLeak(p *pass, found *leak.Leak) {
	condition := ""
	hole := rounded(found.Hole, 1)
	f := fault{key: "origin", isGlobalSubject: true, subject: "hole", at: &hole}
	for _, point := range found.Path {
		// This rounding is fine enough for the path to stay within the narrowest gap that counts as a leak.
		f.path = append(f.path, rounded(point, 1000))
	}
	for _, external := range slices.Concat(p.ofClass(level.ExternalClass), p.ofClass(level.InstanceClass)) {
		class := external.Value(level.ExternalClassname)
		if condition == "" && (class == "func_group" || class == "worldspawn" || external.Class() == level.InstanceClass) {
			condition = fmt.Sprintf(" unless %s seals it", external)
		}
	}
	// Not every game whose maps are in this format needs them sealed, and a world with no brushes is only a sketch.
	f.fatal = condition == "" && p.hasWorldBrushes() && (p.Classes.Profile.HasQuakeClasses || !p.Classes.IsUnknownGame)
	place := level.FormatVector(hole)
	leaks := ", so the level leaks" + condition
	switch {
	case found.InVoid:
		f.subject = "outside"
		f.message = "it is out in the void, at " + place + leaks
	case found.Sealed > found.Exposed:
		f.subject = "outside"
		f.message = fmt.Sprintf(
			"it sees the void through the gap at %s%s; %s sealed in, so it may be outside the level itself",
			place, leaks, diag.Count(found.Sealed, "other entity is", "other entities are"))
	default:
		f.message = "it sees the void through the hole at " + place + leaks
	}
	p.report(p.Nodes[slices.Index(p.Map.Entities, found.Entity)], classes.AllModes, f)
}

func rounded(v geom.Vec, steps float64) geom.Vec {
	for k, x := range v {
		if math.Abs(x) < 1e12 {
			v[k] = math.Round(x*steps)/steps + 0
		}
	}
	return v
}
