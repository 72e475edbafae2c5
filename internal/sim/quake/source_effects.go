package quake

import (
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

var sourceEffects = classDefs{
	"ambient_generic": {spawn: spawnAmbient, start: startAmbient, inputs: inputs{
		"playsound": simpleInput(playAmbient), "fadein": simpleInput(playAmbient),
		"stopsound": simpleInput(stopAmbient), "fadeout": simpleInput(stopAmbient),
		"togglesound": simpleInput(func(w *sim.World, e *sim.Entity) {
			if partOf(w, e).playing {
				stopAmbient(w, e)
			} else {
				playAmbient(w, e)
			}
		}),
		"use":    simpleInput(doNothing),
		"volume": keyInput("health"),
		"pitch":  keyInput("pitch"),
	}},
	"game_text":  {spawn: spawnText, inputs: inputs{"display": simpleInput(display)}},
	"light":      lightDef,
	"light_spot": lightDef,
}

var lightDef = &classDef{spawn: spawnSourceLight, inputs: lightInputs.and(inputs{"setpattern": stringInput(setPattern), "fadetopattern": stringInput(setPattern)})}

var lightInputs = inputs{
	"turnon":  simpleInput(func(w *sim.World, e *sim.Entity) { setLight(w, e, true) }),
	"turnoff": simpleInput(func(w *sim.World, e *sim.Entity) { setLight(w, e, false) }),
	"toggle":  simpleInput(func(w *sim.World, e *sim.Entity) { setLight(w, e, e.LightOff) }),
}

func spawnSourceLight(w *sim.World, e *sim.Entity) {
	if e.TargetName.Text == "" {
		w.Remove(e)
	} else {
		initSwitchedLight(w, e, "named "+foldedName(e))
	}
}

// In a pattern "a" is dark. A light that flickers counts as on.
func setPattern(w *sim.World, e *sim.Entity, pattern string) {
	setKey(w, e, "pattern", pattern)
	setLight(w, e, pattern == "" || strings.Trim(pattern, "a") != "")
}

// The spawnflags of an ambient_generic.
const (
	startsSilent = 16
	notLooped    = 32
)

func spawnAmbient(w *sim.World, e *sim.Entity) {
	e.Use = useAmbient
	if keyValue(w, e, "message") == "" {
		w.Remove(e)
	}
}

// A target or a script plays it, though the input Use does not.
func useAmbient(w *sim.World, e, _ *sim.Entity) { playAmbient(w, e) }

func startAmbient(w *sim.World, e *sim.Entity) {
	if !e.HasSpawnFlag(startsSilent | notLooped) {
		playAmbient(w, e)
	}
}

// Only a looped sound counts as playing.
func playAmbient(w *sim.World, e *sim.Entity) {
	if p := partOf(w, e); !p.playing {
		p.playing = !e.HasSpawnFlag(notLooped)
		playSound(w, e, keyValue(w, e, "message"))
	}
}

func stopAmbient(w *sim.World, e *sim.Entity) {
	if p := partOf(w, e); p.playing {
		p.playing = false
		w.Emit(e, record.EventSilence).Sound = keyValue(w, e, "message")
	}
}

func spawnText(_ *sim.World, e *sim.Entity) { e.Use = useText }

func useText(w *sim.World, e, _ *sim.Entity) { display(w, e) }

func display(w *sim.World, e *sim.Entity) {
	const allPlayers = 1 // spawnflag
	if !w.Deathmatch || e.HasSpawnFlag(allPlayers) || w.Activator == sim.Player {
		centerPrint(w, e, strings.ReplaceAll(keyValue(w, e, "message"), `\n`, "\n"))
	}
}
