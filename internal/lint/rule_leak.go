package lint

import (
	"fmt"
	"math"
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/space"
	"mappipe/internal/stream"
)

var leak = Rule{
	Name: "leak", Summary: "The level is not sealed from the void", Whole: true, Worst: stream.Error,
	check: func(p *pass) {
		if ignores(p.world, p.rule) || !p.hasWalls() {
			return
		}
		s, err := space.New(p.Map, p.Shaper)
		if err != nil {
			p.report(p.world, classes.AllModes, fault{subject: "unchecked", message: "the level cannot be checked for leaks, as " + err.Error()})
			return
		}
		// One entity that is silenced, or left out on export, must not hide the way out of another.
		var kept, omitted []*level.Entity
		for _, part := range p.Parts {
			if p.isOmitted(part) {
				omitted = append(omitted, part.Entity)
			} else if !ignores(part, p.rule) {
				kept = append(kept, part.Entity)
			}
		}
		found := s.Leak(kept)
		if found == nil {
			found = s.Leak(omitted)
		}
		if found != nil {
			reportLeak(p, found)
		}
	},
}

func reportLeak(p *pass, found *space.Leak) {
	hole := rounded(found.Hole, 1)
	// Not every game whose maps are in this format needs them sealed.
	f := fault{key: "origin", fatal: p.Map.Game == level.Quake || !p.Rules.Foreign, general: true, at: &hole}
	for _, point := range found.Path {
		// Fine enough to stay within the narrowest gap that counts.
		f.path = append(f.path, rounded(point, 1000))
	}
	switch {
	case found.Stray:
		f.message = "it is out in the void, at " + level.FormatVector(hole) + ", so the level leaks"
	case found.Sealed > found.Exposed:
		f.message = fmt.Sprintf("it sees the void through the gap at %s, so the level leaks; %s sealed in, so it may be outside the level itself",
			level.FormatVector(hole), diag.Count(found.Sealed, "other entity is", "other entities are"))
	default:
		f.message = "it sees the void through the hole at " + level.FormatVector(hole) + ", so the level leaks"
	}
	for _, external := range p.ofClass("misc_external_map") {
		if class := external.Value("_external_map_classname"); f.fatal && (class == "func_group" || class == "worldspawn") {
			f.fatal, f.message = false, fmt.Sprintf("%s, unless %s seals it", f.message, external)
		}
	}
	p.report(p.Parts[slices.Index(p.Map.Entities, found.Entity)], classes.AllModes, f)
}

func rounded(v geom.Vec, steps float64) geom.Vec {
	for k, x := range v {
		if math.Abs(x) < 1e12 {
			v[k] = math.Round(x*steps)/steps + 0
		}
	}
	return v
}
