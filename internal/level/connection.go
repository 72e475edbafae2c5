package level

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
)

// Connection wires an output of a Source entity to an input of other entities. Its fields hold the text as written.
type Connection struct {
	Output                                 string
	Target, Input, Parameter, Delay, Times string
	// Escaped is set if the fields are separated by ESC, as in the later Source games, and not by commas.
	Escaped bool
	Line    int
}

const escSeparator = "\x1b"

// ParseConnection reads a key-value pair of a "connections" block. Missing fields are left empty.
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

// IsConnection reports whether a value has the form of a connection. That identifies connections outside a
// "connections" block.
func IsConnection(value string) bool {
	c := ParseConnection("", value)
	_, hasDelay := decimal.Parse(c.Delay)
	_, hasTimes := decimal.Parse(c.Times)
	return hasDelay && hasTimes
}

// Timing returns the connection's delay in seconds, and how many times it may fire, which is -1 for no limit.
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

// LooksLikeOutput reports whether a key is named like an output in Source: it begins with "On" or "Out".
func LooksLikeOutput(key string) bool {
	return len(key) > 3 && (strings.EqualFold(key[:2], "on") || strings.EqualFold(key[:3], "out"))
}

// CutInstancePrefix returns "door;Open" for "instance:door;Open", an input or an output that belongs to an entity
// inside a func_instance. For any other input or output it returns "" and false.
func CutInstancePrefix(port string) (inner string, isInner bool) {
	const prefix = "instance:"
	if len(port) < len(prefix) || !strings.EqualFold(port[:len(prefix)], prefix) {
		return "", false
	}
	return port[len(prefix):], true
}

// IsConnection reports whether the pair is a connection in the form that a compiled map has.
func (p Pair) IsConnection() bool { return LooksLikeOutput(p.Key) && IsConnection(p.Value) }

// AllConnections returns the entity's Connections, followed by the connections that are among its keys.
func (e *Entity) AllConnections() []Connection {
	connections := slices.Clip(e.Connections)
	for _, pair := range e.Pairs {
		if pair.IsConnection() {
			connections = append(connections, ParseConnection(pair.Key, pair.Value))
		}
	}
	return connections
}

// Value is the inverse of [ParseConnection]. It reports whether the value would parse back to the same fields. Fields
// that contain commas are separated by ESC.
func (c Connection) Value() (value string, ok bool) {
	separator := ","
	fields := []string{c.Target, c.Input, c.Parameter, c.Delay, c.Times}
	text := strings.Join(fields[:len(fields)-1], "")
	if c.Escaped || strings.Contains(text, ",") || strings.Contains(c.Times, escSeparator) {
		separator = escSeparator
	}
	return strings.Join(fields, separator), !strings.Contains(text, escSeparator)
}
