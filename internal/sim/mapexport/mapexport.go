// Package mapexport turns a running level back into a map, for any game: a world goes in, and a map that shows
// the level as it stands comes out.
package mapexport

import (
	"strconv"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Map returns the level as it stands: everything where it is now, lights as they are switched, the start where the
// player is, and nothing that is gone or hidden. An entity that has not changed is shared with the world's own map.
func Map(w *sim.World) *level.Map {
	var entities []*level.Entity
	for _, source := range w.Map.Entities {
		switch e, existed := w.EntityOf(source); {
		case isShown(w, e):
			entities = append(entities, exportEntity(w, e, w.Inspect().Changes(e)))
		case !existed && isBaked(w, source), w.IsStatic(source):
			entities = append(entities, exportEntity(w, &sim.Entity{Source: source}, sim.Changes{}))
		}
	}
	for e := range w.SpawnedEntities() {
		// Most of what a mod spawns, such as a gib or a missile, has no class that a map could hold.
		hasClass := w.Mod() == nil || classes.IsMonster(e.ClassName) || classes.IsItem(e.ClassName)
		if hasClass && isShown(w, e) {
			entities = append(entities, exportEntity(w, e, w.Inspect().Changes(e)))
		}
	}
	m := w.Map.With(entities)
	// A viewer takes the normal mode's start by default, and the played mode's start if it is told the mode.
	moveStartToPlayer(w, m, classes.Normal)
	if played := playedMode(w); played != classes.Normal {
		moveStartToPlayer(w, m, played)
	}
	return m
}

// isShown reports whether an entity, which may be nil, is a part of the level now.
func isShown(w *sim.World, e *sim.Entity) bool {
	return e != nil && !e.Hidden && !w.Inspect().Changes(e).IsAbsent
}

// isBaked reports whether an entity that the game drops has left its mark on the
// level all the same: as geometry, as light, or as the aim of a spotlight.
func isBaked(w *sim.World, source *level.Entity) bool {
	switch class := source.Class(); {
	case classes.IsWorldGeometry(class), classes.IsLight(class), class == "info_null":
		return true
	default:
		return class == "func_illusionary" && classes.ModesOf(w.Map.Game, source)&playedMode(w) != 0
	}
}

// withChanges returns an entity's source with the keys that have been set, and as it has been turned.
func withChanges(e *sim.Entity, changes sim.Changes) *level.Entity {
	if changes.Keys == nil && !changes.Turned {
		return e.Source
	}
	changed := e.Source.Clone()
	for _, key := range changes.Keys {
		// The entity's place and class do not change with these two keys.
		if key.Key != "origin" && key.Key != "classname" {
			changed.Set(key.Key, key.Value)
		}
	}
	if changes.Turned && !changed.HasGeometry() {
		setYaw(changed, e.Angles[1])
		if e.Angles[0] != 0 || e.Angles[2] != 0 {
			changed.Unset("angle")
			changed.Set("angles", level.FormatVector(*sim.RoundVec(e.Angles)))
		}
	}
	return changed
}

// exportEntity returns the map entity that shows a running entity as it is now. That is its source itself if nothing
// has changed.
func exportEntity(w *sim.World, e *sim.Entity, changes sim.Changes) *level.Entity {
	source := withChanges(e, changes)
	flags := source.SpawnFlags()
	if changes.IsSwitchedLight {
		flags &^= classes.StartOff
		if changes.LightOff {
			flags |= classes.StartOff
		}
	}
	// The entity is there, so a later stage must see it without being told the mode.
	if modes := classes.ModesOf(w.Map.Game, source); modes&classes.Normal == 0 && modes&playedMode(w) != 0 {
		flags &^= classes.Normal.Flags()
	}
	offset := e.Origin.Sub(e.MapOrigin)
	hasTurned := e.Angles != geom.Vec{} && w.PivotOf(e) != geom.Vec{}
	if offset == (geom.Vec{}) && !hasTurned && flags == source.SpawnFlags() {
		return source
	}
	changed := source.Clone()
	if offset != (geom.Vec{}) {
		edit.Move(w.Map, changed, *sim.RoundVec(offset))
	}
	if hasTurned {
		edit.TurnBrushes(w.Map, changed, e.Origin, *sim.RoundVec(e.Angles))
	}
	if e.IsMonster() && offset.Vec2().Len() > 0 {
		setYaw(changed, e.Angles[1])
	}
	if flags != source.SpawnFlags() {
		changed.Set("spawnflags", strconv.FormatUint(uint64(flags), 10))
	}
	return changed
}

// moveStartToPlayer moves the start of a mode to where the player is, unless the player has not moved from it.
func moveStartToPlayer(w *sim.World, m *level.Map, modes classes.Modes) {
	player := w.Player()
	if !w.Client.InLevel {
		return
	}
	start := classes.PlayerStart(m, modes)
	if start == nil {
		start = &level.Entity{Pairs: []level.Pair{{Key: "classname", Value: "info_player_start"}}}
		m.Entities = append(m.Entities, start)
	} else if isPlayerAt(w, start) {
		return
	}
	marked := start.Clone()
	marked.Set("origin", level.FormatVector(*sim.RoundVec(player.Origin.Sub(w.FeetToOrigin()))))
	setYaw(marked, w.View()[1])
	for i, e := range m.Entities {
		if e == start {
			m.Entities[i] = marked
		}
	}
}

// isPlayerAt reports whether the player stands and faces just as a start would have it.
func isPlayerAt(w *sim.World, start *level.Entity) bool {
	e, _ := w.EntityOf(start)
	player := w.Player()
	return e != nil && e.Origin.Add(classes.StartLift).Add(w.FeetToOrigin()) == player.Origin &&
		e.Angles[1] == w.View()[1]
}

func playedMode(w *sim.World) classes.Modes { return classes.ModeFor(w.Skill, w.Deathmatch) }

// setYaw turns an entity, by whichever of the two keys it has.
func setYaw(e *level.Entity, degrees float64) {
	yaw := decimal.String(sim.Round(degrees))
	if _, has := e.Lookup("angles"); has {
		e.Set("angles", "0 "+yaw+" 0")
	}
	if _, has := e.Lookup("angle"); has || e.Value("angles") == "" {
		e.Set("angle", yaw)
	}
}
