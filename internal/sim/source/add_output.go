package source

import (
	"cmp"
	"math"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// maxConnections is how many connections AddOutput can bring an entity to.
const maxConnections = 4096

// addOutput is the input AddOutput. Its text is a key and a value, which add a connection or else set the key.
func addOutput(w *World, e *Entity, text string) {
	key, value, hasValue := strings.Cut(text, " ")
	switch state := stateOf(w, e); {
	case !hasValue:
		w.Warn(e, "%s drops its input AddOutput, which needs a key, a space and a value", e)
	case !classes.AddsConnection(w.Map.Game, e.ClassName, key, value):
		applyKey(w, e, key, strings.ReplaceAll(value, ":", ","))
	case len(state.connections) < maxConnections:
		added := level.ParseConnection(key, strings.ReplaceAll(value, ":", ","))
		state.connections = append(state.connections, newConnection(added))
	default:
		w.Fail(e, "%s has been given more than the limit of %d connections", e, maxConnections)
	}
}

// applyKey sets a key, and the field that was read from it.
func applyKey(w *World, e *Entity, key, value string) {
	quake.SetKey(w, e, key, value)
	w.At(e.Owner).OpenedIn = 0
	s := ioOf(w)
	x := float64(min(max(quake.Atof(value), -maxNumber), maxNumber))
	switch strings.ToLower(key) {
	case "targetname":
		oldName := foldedName(e.Entity)
		w.Rename(e, sim.Name{Text: value, Set: true})
		s.byName.Rename(w.World, e.Entity, oldName, foldedName(e.Entity))
	case "origin":
		v, _ := level.ParseVector(value)
		if e.IsPlayer() {
			v = v.Add(w.FeetToOrigin())
		} else if pivot, _ := e.Source.Vector("origin"); e.Source.HasGeometry() && w.Map.OriginIsPivot(e.Source) {
			v = v.Sub(pivot)
		}
		quake.SetEntityOrigin(w, e, sim.ClampVec(v))
	case "spawnflags":
		e.SpawnFlags = level.Bits(x)
	case "speed":
		e.Speed = cmp.Or(math.Abs(x), e.Speed)
	case "health":
		if e.IsPlayer() && x > 0 {
			e.Health = x
		}
	case "message":
		e.Message = value
	case "wait":
		e.Wait = x
	case "dmg":
		e.Damage = x
	}
}

// maxNumber bounds the numbers that inputs set. It keeps all arithmetic finite.
const maxNumber = 1e9
