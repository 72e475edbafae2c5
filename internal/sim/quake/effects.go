package quake

import (
	"cmp"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// effects holds two classes that the original game lacks. Each does one of a
// trigger's three jobs, so that one name can drive any number of them.
var effects = family{"func_sound": spawnSound, "func_message": spawnMessage}

func spawnSound(_ *World, e *Entity) { e.Use = useSound }

func useSound(w *World, e, _ *Entity) {
	PlaySound(w, e, cmp.Or(KeyValue(w, e, "noise"), triggerSounds[e.Sounds]))
}

func spawnMessage(_ *World, e *Entity) { e.Use = useMessage }

// useMessage shows the message to the player who has set it off. In Source many chains have no activator, and there it
// shows as a game_text does.
func useMessage(w *World, e, _ *Entity) {
	if w.Activator == sim.Player || w.Map.Profile().HasConnections && !w.Deathmatch {
		CenterPrint(w, e, e.Message)
	}
}

// PlaySound emits the event for a sound, unless its name is empty.
func PlaySound(w *World, e *Entity, sound string) {
	if sound != "" {
		w.Emit(e, record.EventSound).Sound = sound
	}
}

// CenterPrint puts text in the middle of the player's screen.
func CenterPrint(w *World, e *Entity, text string) {
	if text != "" {
		w.Emit(e, record.EventMessage).Text = &text
	}
}
