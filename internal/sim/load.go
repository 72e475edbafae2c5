package sim

import (
	"slices"
	"strings"

	"mappipe/internal/decimal"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

// How a level starts: the clock's first reading, two long frames, and the ticks
// that pass while the player connects.
const (
	loadTime      = 1.0
	startFrames   = 2
	startFrame    = 0.1
	connectTicks  = 58
	largestNumber = 1e9 // in a key; it keeps all arithmetic finite
)

// Start spawns a map's entities in file order, runs the frames that come before
// the player, and puts him in. The world is returned even with an error, for
// its warnings.
func Start(m *level.Map, game Game, settings Settings) (*World, error) {
	w := &World{
		Map: m, Settings: settings, NextSkill: settings.Skill, Now: loadTime, game: game, clock: loadTime, silent: true,
		entities: []Entity{Worldspawn: {Source: &level.Entity{}}, Player: {Ref: Player, Gone: true}},
		bySource: map[*level.Entity]Ref{},
	}
	shaper := level.Shaper{Warn: func(err error) { w.warnings = append(w.warnings, err) }}
	world := m.World()
	for _, source := range m.Entities {
		e := w.At(Worldspawn)
		if source != world {
			e = w.allocate()
		}
		e.Source = source
		e.readKeys()
		if !source.IsWorld() && len(source.Brushes) > 0 {
			x, y, z := m.Shift(source).Elem()
			e.Origin, e.Box = geom.Vec{bounded(x), bounded(y), bounded(z)}, modelBounds(&shaper, m, source)
		}
		e.DrawnAt = e.Origin
		if game.Spawn(w, e); !e.Gone {
			w.bySource[source] = e.Ref
		}
		if err := w.settle(); err != nil {
			return w, err
		}
	}
	for i := range startFrames + connectTicks {
		length := TickLength
		if i < startFrames {
			length = startFrame
		}
		if err := w.frame(length); err != nil {
			return w, err
		}
	}
	player := w.Player()
	player.Gone, player.Class = false, "player"
	game.Enter(w, player)
	w.silent = false
	w.names()
	return w, w.settle()
}

// modelBounds returns the box that id's compiler gives a brush entity. That
// leaves out clip brushes, unless there is nothing else.
func modelBounds(shaper *level.Shaper, m *level.Map, e *level.Entity) geom.Box {
	drawn, all := geom.EmptyBox(), geom.EmptyBox()
	for solid := range shaper.Solids(m, e) {
		if solid.Brush.IsOrigin() {
			continue
		}
		box := solid.Bounds()
		if all = all.Union(box); !solid.Brush.IsClip() {
			drawn = drawn.Union(box)
		}
	}
	boxes := []geom.Box{drawn, all, {}}
	return boxes[slices.IndexFunc(boxes, func(b geom.Box) bool { return !b.IsEmpty() })]
}

// readKeys fills in the fields from the source's keys as the real engine does,
// so that the later of "angle" and "angles" wins.
func (e *Entity) readKeys() {
	for _, pair := range e.Source.Pairs {
		switch key, value := strings.TrimRight(pair.Key, " "), pair.Value; key {
		case "classname":
			e.Class = value
		case "origin":
			e.Origin = vector(value)
		case "angles":
			e.Angles = vector(value)
		case "angle":
			e.Angles = geom.Vec{1: number(value)}
		case "spawnflags":
			e.Flags = level.Bits(number(value))
		case "targetname":
			e.Name = Label{unescape(value), true}
		case "target":
			e.Target = Label{unescape(value), true}
		case "killtarget":
			e.KillTarget = Label{unescape(value), true}
		case "message":
			e.Message = unescape(value)
		case "map":
			e.NextMap = unescape(value)
		default:
			if field := e.numberField(key); field != nil {
				*field = number(value)
			}
		}
	}
}

func (e *Entity) numberField(key string) *float64 {
	switch key {
	case "delay":
		return &e.Delay
	case "wait":
		return &e.Wait
	case "speed":
		return &e.Speed
	case "lip":
		return &e.Lip
	case "height":
		return &e.Height
	case "t_width":
		return &e.Width
	case "t_length":
		return &e.Length
	case "dmg":
		return &e.Damage
	case "health":
		return &e.Health
	case "count":
		return &e.Count
	case "sounds":
		return &e.Sounds
	case "worldtype":
		return &e.WorldType
	}
	return nil
}

func number(text string) float64 {
	x, _ := decimal.Prefix(text)
	return float64(float32(bounded(x)))
}

func bounded(x float64) float64 { return min(max(x, -largestNumber), largestNumber) }

// vector splits at single spaces, so a doubled space makes a component 0.
func vector(text string) (v geom.Vec) {
	for k := range v {
		var word string
		word, text, _ = strings.Cut(text, " ")
		v[k] = number(word)
	}
	return v
}

// unescape turns \n into a newline. After any other backslash a character is lost.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out []rune
	escaped := false
	for _, c := range text {
		switch {
		case !escaped:
			out = append(out, c)
		case c == 'n':
			out[len(out)-1] = '\n'
		}
		escaped = !escaped && c == '\\'
	}
	return string(out)
}
