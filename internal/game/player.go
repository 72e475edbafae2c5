package game

import (
	"maps"
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

const startHealth = 100

// startLift is how far above his start the player appears.
var startLift = geom.Vec{2: 1}

// Enter puts the player at his start. A fragment of a level may have none, and
// then he waits outside it, touching nothing, until he is placed.
func (Quake) Enter(w *sim.World, player *sim.Entity) {
	player.Box, player.Health, player.Vulnerable, player.Die = classes.PlayerBox, startHealth, true, killPlayer
	if w.Map.Game != level.Quake {
		w.Warn(w.At(sim.Worldspawn), "this map is for %s, but it is simulated by Quake's rules", w.Map.Game)
	}
	if source := classes.Start(w.Map, mode(w)); source != nil {
		if start, _ := w.Of(source); start != nil {
			w.Place(start.Origin.Add(startLift), start.Angles[1])
		}
	}
}

func killPlayer(_ *sim.World, player, _ *sim.Entity) { player.Vulnerable = false }

// Give hands the player a key.
func (Quake) Give(w *sim.World, class string) bool {
	w.Player().Items |= itemBits[class]
	return itemBits[class] != 0
}

// State adds the fields of the player and of named lights.
func (Quake) State(w *sim.World, e *sim.Entity, event *stream.Event) {
	switch {
	case e.IsPlayer():
		held := slices.DeleteFunc(slices.Sorted(maps.Keys(itemBits)), func(class string) bool { return e.Items&itemBits[class] == 0 })
		event.Health = new(e.Health)
		event.PlayerState = &stream.PlayerState{Yaw: sim.Round(e.Angles[1]), Secrets: w.Secrets, Skill: w.NextSkill, Items: held}
	case classes.IsLight(e.Class) && e.Name.Set:
		event.On = new(!e.Dark)
	}
}
