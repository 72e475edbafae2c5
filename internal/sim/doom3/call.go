package doom3

import (
	"math"
	"unicode/utf8"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// scriptCall is an event of a script, with the entity that it is called on, or nil for sys.
type scriptCall struct {
	*doomscript.Call
	w *World
	e *Entity
}

// entityOf returns the entity of a script's handle, or nil if the handle is null or the entity is gone.
func (c scriptCall) entityOf(h doomscript.Handle) *Entity {
	if id, live := c.HostID(h); live {
		return c.w.At(sim.Ref(id))
	}
	return nil
}

// entityArg reads an entity argument, which is nil only for the events that take null.
func (c scriptCall) entityArg() *Entity { return c.entityOf(c.Handle()) }

// stringArg reads a string argument that is to be compared with the map's text, or stored in it. As in a map, text that
// is not UTF-8 is taken for Latin-1.
func (c scriptCall) stringArg() string {
	text := c.String()
	if !utf8.ValidString(text) {
		return level.AsLatin1(text)
	}
	return text
}

// vectorArg reads a vector argument, and clamps it so that all arithmetic stays finite.
func (c scriptCall) vectorArg() geom.Vec {
	v := c.Vector()
	if math.IsNaN(v.Len()) {
		c.Fail("%s is given a vector that is not a number", c.Event.Name)
		return geom.Vec{}
	}
	return sim.ClampVec(v)
}

// keyValueArg reads an argument that names a key, and returns that key's value on the call's entity.
func (c scriptCall) keyValueArg() string { return quake.KeyValue(c.w, c.e, c.stringArg()) }
