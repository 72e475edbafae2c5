package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
)

// Connection wires an entity's output to the input of others. Its fields are as written.
type Connection struct {
	Output                                 string
	Target, Input, Parameter, Delay, Times string
	// Escaped tells that ESC stands between the fields, as in the later games, and not a comma.
	Escaped bool
	Line    int
}

const escSeparator = "\x1b"

// ParseConnection reads a pair of a "connections" block. Fields that it lacks are empty.
func ParseConnection(output, value string) Connection {
	c := Connection{Output: output, Escaped: strings.Contains(value, escSeparator)}
	separator := ","
	if c.Escaped {
		separator = escSeparator
	}
	fields := [...]*string{&c.Target, &c.Input, &c.Parameter, &c.Delay, &c.Times}
	for i, text := range strings.SplitN(value, separator, len(fields)) {
		*fields[i] = text
	}
	return c
}

// IsConnection reports whether a key's value has the form of one, as it has outside a "connections" block.
func IsConnection(value string) bool {
	c := ParseConnection("", value)
	_, hasDelay := decimal.Parse(c.Delay)
	_, hasTimes := decimal.Parse(c.Times)
	return hasDelay && hasTimes
}

// Timing returns the delay in seconds, and how often it may fire, with -1 for no limit.
func (c Connection) Timing() (delay float64, times int) {
	const maxValue = 1e9
	delay, _ = decimal.ParsePrefix(c.Delay)
	limit, _ := decimal.ParsePrefix(c.Times)
	times = int(min(limit, maxValue))
	if limit < 1 {
		times = -1
	}
	return min(max(delay, -maxValue), maxValue), times
}

// LooksLikeOutput reports whether a key is named as Source's outputs are.
func LooksLikeOutput(key string) bool {
	return len(key) > 3 && (strings.EqualFold(key[:2], "on") || strings.EqualFold(key[:3], "out"))
}

// IsConnection reports whether a pair is a connection, as it is written in a compiled map.
func (p Pair) IsConnection() bool { return LooksLikeOutput(p.Key) && IsConnection(p.Value) }

// AllConnections returns the entity's connections, and after them those that are among its keys.
func (e *Entity) AllConnections() []Connection {
	connections := slices.Clip(e.Connections)
	for _, pair := range e.Pairs {
		if pair.IsConnection() {
			connections = append(connections, ParseConnection(pair.Key, pair.Value))
		}
	}
	return connections
}

// Value undoes [ParseConnection], and reports whether it reads back. Only ESC can part fields that hold commas.
func (c Connection) Value() (value string, ok bool) {
	separator := ","
	fields := []string{c.Target, c.Input, c.Parameter, c.Delay, c.Times}
	text := strings.Join(fields[:len(fields)-1], "")
	if c.Escaped || strings.Contains(text, ",") || strings.Contains(c.Times, escSeparator) {
		separator = escSeparator
	}
	return strings.Join(fields, separator), !strings.Contains(text, escSeparator)
}
