package lint

import (
	"fmt"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var inSolid = rule{
	Rule: finding.Rule{
		Name:            "in-solid",
		Summary:         "A start, a destination, a monster, an item or a light is in a wall",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "A player or monster there cannot move, and a light gives none",
		Remedy:          "Move the entity until its whole box is clear of the brushes",
	},
	check: func(p *pass) {
		placed := p.placement()
		for _, m := range placed.stuck {
			p.report(m.node, m.mode, fault{key: "origin", fatal: m.fatal, message: m.detail})
		}
		if skipped := placed.skipped; len(skipped) > 0 {
			message := fmt.Sprintf("more than the limit of %d monsters and items are heaped here, so %s not checked",
				maxBodiesPerCell, diag.Count(len(skipped), "is", "are"))
			f := fault{key: "origin", isGlobalSubject: true, subject: "heap", message: message}
			p.report(skipped[0], skipped[0].Modes, f)
		}
	},
}

// checkPlacement returns a message if a point entity is stuck or buried in the loaded world, or else "".
func checkPlacement(
	p *pass, node *wiring.Node, mode classes.Modes, w *sim.World, isFirstStart bool,
) (message string, fatal bool) {
	class := node.Class()
	origin := originOf(node)
	box, _ := classes.Box(class)
	e, _ := w.EntityOf(node.Entity)
	isModsMonster := p.hasCode() && e != nil && e.IsMonster()
	switch {
	case strings.HasPrefix(class, "info_player_"), class == "testplayerstart":
		// Deathmatch starts are used only in deathmatch, and other starts only outside it.
		if (class == "info_player_deathmatch") != (mode == classes.Deathmatch) {
			break
		}
		if solid := stuckPlayerSolid(w, origin.Add(classes.StartLift)); solid != nil {
			// Single player uses only the first of its starts.
			used := class != "info_player_start" || isFirstStart
			return "a player who starts here is stuck in " + describeSolid(solid), used && isFixed(solid)
		}
	case node.Role == classes.Destination:
		arrival := origin.Add(geom.Vec{2: classes.DestinationLift})
		if p.hasCode() && e != nil {
			arrival = e.Origin
		}
		// A door there may well have opened by the time that anyone comes.
		if solid := stuckPlayerSolid(w, arrival); solid != nil && isFixed(solid) {
			if entered, byPlayers := arrivals(p, node, mode); entered {
				return "whoever is teleported here is stuck in " + describeSolid(solid), byPlayers
			}
		}
	case classes.IsLight(class):
		// A light that stands for a sun or a glowing texture works wherever it is.
		isPointLight := node.Value("_sun") == "" && node.Value("_surface") == "" && node.Value("_sunlight2") == ""
		if isPointLight && isDeepInSolid(w, origin) {
			return "it is inside the world's brushes, where it lights nothing", false
		}
	case p.hasCode() && !wasRemoved(node, w) && (!isModsMonster || !e.IsSolidBox() || e.MoveType != sim.MoveStep):
		// The mod has not set a body down here: it may be scenery, or wait to spawn.
	case isModsMonster, node.Role == classes.Monster && node.Fires && dropsAsInQuake(node):
		if e != nil {
			if solid := w.BrushModelAt(e.Box, e.Origin); solid != nil {
				return "it is stuck in " + describeSolid(solid) + ", and cannot move", false
			}
		}
	case node.Role == classes.Boss, node.Role == classes.OldOne, node.Role == classes.Monster && !node.Fires:
		// These monsters never move, and are meant to be part of the scenery.
	case hasBody(node) && (node.Role == classes.Unknown || wasRemoved(node, w)) &&
		isDeepInSolid(w, origin.Add(bodyBox(p, node, box).Centre())):
		return "it is inside the world's brushes", false
	}
	return "", false
}

// isFixed reports whether something solid can neither move nor be killed.
func isFixed(solid *sim.Entity) bool {
	return solid.Ref == sim.Worldspawn || solid.ClassName == "func_wall" && !solid.TargetName.Set
}

// arrivals reports whether a teleporter leads to a destination, and whether a teleporter that is always on does.
func arrivals(p *pass, destination *wiring.Node, mode classes.Modes) (entered, byPlayers bool) {
	for _, n := range destination.Names {
		if n.First(mode) != destination {
			continue
		}
		for _, w := range n.Wires {
			if w.Kind == classes.Teleport && w.From.Modes&mode != 0 && p.isEntered(w.From, mode) {
				entered = true
				byPlayers = byPlayers || !w.From.WaitsForUse
			}
		}
	}
	return entered, byPlayers
}

// bodyBox returns the box that a mod's definitions give a node's class, or else the given box.
func bodyBox(p *pass, node *wiring.Node, box geom.Box) geom.Box {
	class := p.class(node)
	if class != nil && !class.Original && class.Definition != nil && class.Definition.Size != nil {
		return *class.Definition.Size
	}
	return box
}

// stuckPlayerSolid returns what a player would be stuck in for good, or nil.
func stuckPlayerSolid(w *sim.World, at geom.Vec) *sim.Entity {
	if solid := w.BrushModelAt(classes.PlayerBox, at); solid != nil && !w.CanGetFree(classes.PlayerBox, at) {
		return solid
	}
	return nil
}

// isDeepInSolid reports whether a point is more than a unit deep in solid. Compilers nudge a shallower light out.
func isDeepInSolid(w *sim.World, p geom.Vec) bool {
	for i := range 8 {
		corner := p.Add(geom.Vec{float64(i&1*2 - 1), float64(i&2 - 1), float64(i&4/2 - 1)})
		if w.PointContents(corner) != level.ContentsSolid {
			return false
		}
	}
	return true
}
