package quake

import (
	"math"
	"unicode/utf8"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
)

// scriptCall is an event of a script, with the entity that it is called on, or nil for sys.
type scriptCall struct {
	*doomscript.Call
	w *sim.World
	e *sim.Entity
}

func (c scriptCall) entity(h doomscript.Handle) *sim.Entity {
	if id, live := c.ID(h); live {
		return c.w.At(sim.Ref(id))
	}
	return nil
}

// other reads an argument, which is nil only for the events that take null.
func (c scriptCall) other() *sim.Entity { return c.entity(c.Handle()) }

// word reads a string that goes into the map's own terms, where what is not UTF-8 is Latin-1.
func (c scriptCall) word() string {
	text := c.String()
	if !utf8.ValidString(text) {
		return level.AsLatin1(text)
	}
	return text
}

// point reads a vector that the level can take.
func (c scriptCall) point() geom.Vec {
	v := c.Vector()
	if math.IsNaN(v.Len()) {
		c.Fail("%s is given a vector that is not a number", c.Event.Name)
		return geom.Vec{}
	}
	return sim.Bounded(v)
}

func (c scriptCall) key() string { return keyOf(c.w, c.e, c.word()) }
