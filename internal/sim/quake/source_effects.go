package quake

import (
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

var sourceEffects = kinds{
	"ambient_generic": {spawn: spawnAmbient, start: startAmbient, inputs: inputs{
		"playsound": plain(playAmbient), "fadein": plain(playAmbient),
		"stopsound": plain(stopAmbient), "fadeout": plain(stopAmbient),
		"togglesound": plain(func(w *sim.World, e *sim.Entity) {
			if partOf(w, e).playing {
				stopAmbient(w, e)
			} else {
				playAmbient(w, e)
			}
		}),
		"use":    plain(stay),
		"volume": setting("health"),
		"pitch":  setting("pitch"),
	}},
	"game_text":  {spawn: spawnText, inputs: inputs{"display": plain(display)}},
	"light":      lamp,
	"light_spot": lamp,
}

var lamp = &kind{spawn: spawnSourceLight, inputs: lampInputs.and(inputs{"setpattern": withText(setPattern), "fadetopattern": withText(setPattern)})}

var lampInputs = inputs{
	"turnon":  plain(func(w *sim.World, e *sim.Entity) { setLight(w, e, true) }),
	"turnoff": plain(func(w *sim.World, e *sim.Entity) { setLight(w, e, false) }),
	"toggle":  plain(func(w *sim.World, e *sim.Entity) { setLight(w, e, e.Dark) }),
}

func spawnSourceLight(w *sim.World, e *sim.Entity) {
	if e.Name.Text == "" {
		w.Remove(e)
	} else {
		makeSwitched(w, e, "named "+foldedName(e))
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
	if keyOf(w, e, "message") == "" {
		w.Remove(e)
	}
}

// A target or a script plays it, though the input Use does not.
func useAmbient(w *sim.World, e, _ *sim.Entity) { playAmbient(w, e) }

func startAmbient(w *sim.World, e *sim.Entity) {
	if !e.Has(startsSilent | notLooped) {
		playAmbient(w, e)
	}
}

// Only a looped sound counts as playing.
func playAmbient(w *sim.World, e *sim.Entity) {
	if p := partOf(w, e); !p.playing {
		p.playing = !e.Has(notLooped)
		play(w, e, keyOf(w, e, "message"))
	}
}

func stopAmbient(w *sim.World, e *sim.Entity) {
	if p := partOf(w, e); p.playing {
		p.playing = false
		w.Emit(e, record.EventSilence).Sound = keyOf(w, e, "message")
	}
}

func spawnText(_ *sim.World, e *sim.Entity) { e.Use = useText }

func useText(w *sim.World, e, _ *sim.Entity) { display(w, e) }

func display(w *sim.World, e *sim.Entity) {
	const allPlayers = 1 // spawnflag
	if !w.Deathmatch || e.Has(allPlayers) || w.Activator == sim.Player {
		show(w, e, strings.ReplaceAll(keyOf(w, e, "message"), `\n`, "\n"))
	}
}
