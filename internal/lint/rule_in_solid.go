package lint

import (
	"slices"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

var inSolid = Rule{
	Name: "in-solid", Summary: "A start, a destination, a monster, an item or a light is in a wall", Whole: true, Worst: stream.Error,
	check: func(p *pass) {
		p.eachPlaced(func(part *graph.Part, mode classes.Modes, w *sim.World) {
			if message, fatal := judgePlace(p, part, mode, w); message != "" {
				p.report(part, mode, fault{key: "origin", fatal: fatal, message: message})
			}
		})
	},
}

// How far above their origins the game puts the player.
var startLift, destinationLift = geom.Vec{2: 1}, geom.Vec{2: 27}

func judgePlace(p *pass, part *graph.Part, mode classes.Modes, w *sim.World) (message string, fatal bool) {
	class, origin := part.Class(), originOf(part)
	box, _ := classes.Box(class)
	switch {
	case strings.HasPrefix(class, "info_player_"), class == "testplayerstart":
		// Each kind of start is for its own kind of game.
		if (class == "info_player_deathmatch") != (mode == classes.Deathmatch) {
			break
		}
		if solid := trapAt(w, origin.Add(startLift)); solid != nil {
			return "a player who starts here is stuck in " + inWords(solid), solid.Ref == sim.Worldspawn
		}
	case part.Role == classes.Destination:
		// A door there may well have opened by the time that anyone comes.
		if solid := trapAt(w, origin.Add(destinationLift)); solid != nil && solid.Ref == sim.Worldspawn && isArrivedAt(p, part, mode) {
			return "whoever is teleported here is stuck in " + inWords(solid), false
		}
	case classes.IsLight(class):
		// These stand for a sun or a texture, wherever they are.
		if part.Value("_sun") == "" && part.Value("_surface") == "" && part.Value("_sunlight2") == "" && isBuried(w, origin) {
			return "it is inside the world's brushes, where it lights nothing", false
		}
	case part.Role == classes.Monster && part.Fires && part.Original:
		if e, _ := w.Of(part.Entity); e != nil {
			if solid := w.Stuck(e.Box, e.Origin); solid != nil {
				return "it is stuck in " + inWords(solid) + ", and cannot move", false
			}
		}
	case part.Role == classes.Boss, part.Role == classes.OldOne, part.Role == classes.Monster && !part.Fires:
		// These never move, and are meant to be part of the scenery.
	case hasBody(part) && (!part.Original || isLost(part, w)) && isBuried(w, origin.Add(bodyOf(p, part, box).Centre())):
		return "it is inside the world's brushes", false
	}
	return "", false
}

func isArrivedAt(p *pass, destination *graph.Part, mode classes.Modes) bool {
	return slices.ContainsFunc(destination.Names, func(n *graph.Name) bool {
		return n.First(mode) == destination && slices.ContainsFunc(n.Wires, func(w *graph.Wire) bool { return w.Kind == classes.Teleport && p.isEntered(w.From, mode) })
	})
}

// bodyOf prefers the box that a mod's definitions give.
func bodyOf(p *pass, part *graph.Part, box geom.Box) geom.Box {
	if class := p.class(part); class != nil && !class.Original && class.Definition != nil && class.Definition.Size != nil {
		return *class.Definition.Size
	}
	return box
}

// trapAt returns what a player would be stuck in for good, or nil.
func trapAt(w *sim.World, at geom.Vec) *sim.Entity {
	if solid := w.Stuck(classes.PlayerBox, at); solid != nil && !w.CanGetFree(classes.PlayerBox, at) {
		return solid
	}
	return nil
}

// isBuried reports whether a point is over a unit deep in solid. Compilers free a light that is less.
func isBuried(w *sim.World, p geom.Vec) bool {
	for i := range 8 {
		corner := p.Add(geom.Vec{float64(i&1*2 - 1), float64(i&2 - 1), float64(i&4/2 - 1)})
		if w.Contents(corner) != level.InSolid {
			return false
		}
	}
	return true
}
