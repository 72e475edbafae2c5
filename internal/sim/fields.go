package sim

import (
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// maxKeyNumber is the most in a key. It keeps all arithmetic finite.
const maxKeyNumber = 1e9

// readKeys fills in the fields from the source's keys as the real engine does,
// so that the later of "angle" and "angles" wins.
func (e *Entity) readKeys(folds bool) {
	for _, pair := range e.Source.Pairs {
		key := strings.TrimRight(pair.Key, " ")
		value := pair.Value
		if folds {
			key = strings.ToLower(key)
		}
		switch key {
		case "classname":
			e.ClassName = value
		case "origin":
			e.Origin = vector(value)
		case "angles":
			e.Angles = vector(value)
		case "mangle":
			e.MoveDir = vector(value)
		case "angle":
			e.Angles = geom.Vec{1: number(value)}
		case "spawnflags":
			e.SpawnFlags = level.Bits(number(value))
		case "targetname":
			e.TargetName = Name{unescape(value), true}
		case "target":
			e.Target = Name{unescape(value), true}
		case "killtarget":
			e.KillTarget = Name{unescape(value), true}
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
	case "yaw_speed":
		return &e.YawSpeed
	case "nextthink":
		return &e.FirstThink
	}
	return nil
}

func number(text string) float64 {
	x, _ := decimal.ParsePrefix(text)
	return float64(float32(clampNumber(x)))
}

// ClampVec holds a position or another vector to where all arithmetic stays finite.
func ClampVec(v geom.Vec) geom.Vec {
	return geom.Vec{clampNumber(v[0]), clampNumber(v[1]), clampNumber(v[2])}
}

func clampNumber(x float64) float64 { return min(max(x, -maxKeyNumber), maxKeyNumber) }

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
