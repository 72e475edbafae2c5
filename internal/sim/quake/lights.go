package quake

import (
	"mappipe/internal/base/decimal"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// lights holds the light classes that can be switched. A light's brightness is baked into the level, so that is all
// that the game can do.
var lights = family{
	"light":        spawnLight,
	"light_fluoro": spawnSwitchedLight,
}

func spawnLight(w *World, e *Entity) {
	if e.TargetName.Set {
		spawnSwitchedLight(w, e)
	} else {
		w.Remove(e)
	}
}

// spawnSwitchedLight readies a light that can be switched. Lights share a style by its number, or else by their name,
// for which the compiler picks a number. Each light has its own switch, and the last to write the style wins.
func spawnSwitchedLight(w *World, e *Entity) {
	if !classes.IsSwitched(e.Source) {
		return
	}
	style := "named " + e.TargetName.Text
	if number := e.Source.Number("style"); number != 0 {
		style = decimal.String(number)
	}
	InitSwitchedLight(w, e, style)
}

// InitSwitchedLight gives a light the style of some name, and makes a use switch it.
func InitSwitchedLight(w *World, e *Entity, style string) {
	e.LightStyle = w.lightStyle(style)
	e.LightOff = e.HasSpawnFlag(classes.StartOff)
	e.Use = switchLight
	w.setLit(e.LightStyle, !e.LightOff)
}

func switchLight(w *World, e, _ *Entity) { SetLight(w, e, e.LightOff) }

// SetLight switches a light, and with it its style.
func SetLight(w *World, e *Entity, on bool) {
	if e.LightStyle == 0 || e.LightOff != on && w.isLit(e.LightStyle) == on {
		return
	}
	e.LightOff = !on
	w.setLit(e.LightStyle, on)
	w.Emit(e, record.EventLight).On = &on
}
