package source

import (
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

var sourceEffects = classDefs{
	"ambient_generic": {spawn: spawnAmbient, start: startAmbient, inputs: inputs{
		"playsound": simpleInput(playAmbient), "fadein": simpleInput(playAmbient),
		"stopsound": simpleInput(stopAmbient), "fadeout": simpleInput(stopAmbient),
		"togglesound": simpleInput(func(w *World, e *Entity) {
			if stateOf(w, e).playing {
				stopAmbient(w, e)
			} else {
				playAmbient(w, e)
			}
		}),
		"use":    simpleInput(quake.DoNothing),
		"volume": keyInput("health"),
		"pitch":  keyInput("pitch"),
	}},
	"game_text":  {spawn: spawnText, inputs: inputs{"display": simpleInput(displayText)}},
	"light":      lightDef,
	"light_spot": lightDef,
}

var lightDef = &classDef{spawn: spawnSourceLight, inputs: lightInputs.with(inputs{
	"setpattern":    stringInput(setPattern),
	"fadetopattern": stringInput(setPattern),
})}

var lightInputs = inputs{
	"turnon":  simpleInput(func(w *World, e *Entity) { quake.SetLight(w, e, true) }),
	"turnoff": simpleInput(func(w *World, e *Entity) { quake.SetLight(w, e, false) }),
	"toggle":  simpleInput(func(w *World, e *Entity) { quake.SetLight(w, e, e.LightOff) }),
}

func spawnSourceLight(w *World, e *Entity) {
	if e.TargetName.Text == "" {
		w.Remove(e)
	} else {
		quake.InitSwitchedLight(w, e, "named "+foldedName(e.Entity))
	}
}

// setPattern sets a light's pattern, in which "a" is dark. A light that flickers counts as on.
func setPattern(w *World, e *Entity, pattern string) {
	quake.SetKey(w, e, "pattern", pattern)
	quake.SetLight(w, e, pattern == "" || strings.Trim(pattern, "a") != "")
}

// These are the spawnflags of an ambient_generic.
const (
	startsSilent = 16
	notLooped    = 32
)

func spawnAmbient(w *World, e *Entity) {
	e.Use = useAmbient
	if quake.KeyValue(w, e, "message") == "" {
		w.Remove(e)
	}
}

// useAmbient lets a target or a script play the sound, though the input Use does not.
func useAmbient(w *World, e, _ *Entity) { playAmbient(w, e) }

func startAmbient(w *World, e *Entity) {
	if !e.HasSpawnFlag(startsSilent | notLooped) {
		playAmbient(w, e)
	}
}

// playAmbient plays a sound. Only a looped sound counts as playing.
func playAmbient(w *World, e *Entity) {
	if state := stateOf(w, e); !state.playing {
		state.playing = !e.HasSpawnFlag(notLooped)
		quake.PlaySound(w, e, quake.KeyValue(w, e, "message"))
	}
}

func stopAmbient(w *World, e *Entity) {
	if state := stateOf(w, e); state.playing {
		state.playing = false
		w.Emit(e, record.EventSilence).Sound = quake.KeyValue(w, e, "message")
	}
}

func spawnText(_ *World, e *Entity) { e.Use = useText }

func useText(w *World, e, _ *Entity) { displayText(w, e) }

func displayText(w *World, e *Entity) {
	const allPlayers = 1 // spawnflag
	if !w.Deathmatch || e.HasSpawnFlag(allPlayers) || w.Activator == sim.Player {
		quake.CenterPrint(w, e, strings.ReplaceAll(quake.KeyValue(w, e, "message"), `\n`, "\n"))
	}
}
