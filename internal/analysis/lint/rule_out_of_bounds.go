package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
	"mappipe/internal/sim"
)

var outOfBounds = rule{
	Rule: finding.Rule{
		Name:        "out-of-bounds",
		Summary:     "Entities or brushes lie beyond the game's coordinates",
		MaxSeverity: record.Warning,
		Effect:      "Positions beyond the limit wrap round in the engine, or the compiler refuses them",
		Remedy:      "Move the level nearer to the origin, or require a protocol with a larger range",
	},
	check: func(p *pass) {
		reach := p.Classes.Profile.MaxCoord
		why := "beyond which the original engine shows things in the wrong place"
		switch {
		case reach == 0:
			return
		case reach > profile.MaxNetworkCoord:
			why = "which is the edge of the world"
		case p.Classes.Profile.HasQuakeClasses && p.options.Engine == sim.QuakeSpasm:
			why = "beyond which QuakeSpasm needs sv_protocol 999"
		}
		bounds := geom.Box{}.Grown(geom.Vec{reach, reach, reach})
		// A level that is too large is one fault, so only the first entity and the first brush are named.
		var brushFound, pointFound bool
		for _, node := range p.Nodes {
			origin, placed := node.Vector("origin")
			if placed && !pointFound && !bounds.Contains(origin) && !p.ignores(node.Entity, p.rule) {
				pointFound = true
				message := fmt.Sprintf("it lies outside ±%v, %s", reach, why)
				f := fault{key: "origin", isGlobalSubject: true, subject: "entity", message: message}
				p.report(node, classes.AllModes, f)
			}
			if model := node.Model; model != nil && !brushFound && !model.Box.IsEmpty() && !bounds.ContainsBox(model.Box) &&
				!p.ignores(node.Entity, p.rule) {
				brushFound = true
				message := fmt.Sprintf("its model reaches outside ±%v, %s", reach, why)
				p.report(node, classes.AllModes, fault{isGlobalSubject: true, subject: "brush", message: message})
			}
			for solid := range p.Builder.Solids(p.Map, node.Entity) {
				if !brushFound && !bounds.ContainsBox(solid.Bounds()) && !p.ignores(node.Entity, p.rule) {
					brushFound = true
					message := fmt.Sprintf("its brush %d reaches outside ±%v, %s", solid.Index, reach, why)
					p.reportBrush(node, solid, fault{isGlobalSubject: true, subject: "brush", message: message})
				}
			}
		}
	},
}
