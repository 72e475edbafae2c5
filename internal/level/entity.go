package level

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// Entity is a set of keys, with the brushes and patches that belong to it.
type Entity struct {
	ID       int // 0-based place in the file
	Line     int
	Comments []string // those before it, with their marks
	Pairs    []Pair   // in file order, repeated keys included; see SetPairs
	Brushes  []Brush
	Patches  []Patch

	Connections []Connection
	Hidden      bool // in Source's editor, so that the compiler leaves it out

	Text    Trivia
	VMF     *Node
	Unknown UnknownFields

	index *keyIndex
}

// Pair is a key and its value, exactly as written between the quotes.
type Pair struct {
	Key, Value string

	After int // how many brushes and patches, or faces, stood before it
	Text  string
}

// Lookup returns a key's value. Of a repeated key the last counts, as in the game.
// In a VMF case plays no part.
func (e *Entity) Lookup(key string) (value string, ok bool) {
	if i := e.find(key); i >= 0 {
		return e.Pairs[i].Value, true
	}
	return "", false
}

// Value returns a key's value, or "" if the key is not there.
func (e *Entity) Value(key string) string {
	value, _ := e.Lookup(key)
	return value
}

// Number returns a key's value as the game reads numbers: 0 unless it begins with one.
func (e *Entity) Number(key string) float64 {
	number, _ := decimal.ParsePrefix(e.Value(key))
	return number
}

// Vector returns a key's value as a vector, and whether it has three numbers.
func (e *Entity) Vector(key string) (geom.Vec, bool) { return ParseVector(e.Value(key)) }

// Class returns the classname.
func (e *Entity) Class() string { return e.Value("classname") }

// IsWorld reports whether the entity is a worldspawn.
func (e *Entity) IsWorld() bool { return e.Class() == "worldspawn" }

// HasGeometry reports whether the entity has brushes or patches.
func (e *Entity) HasGeometry() bool { return len(e.Brushes)+len(e.Patches) > 0 }

// SpawnFlags returns the spawnflags.
func (e *Entity) SpawnFlags() uint32 { return Bits(e.Number("spawnflags")) }

// String names the entity in a message: "#14 func_door".
func (e *Entity) String() string {
	const maxClassLength = 200
	return strings.TrimSpace(fmt.Sprintf("#%d %s", e.ID, diag.Shorten(e.Class(), maxClassLength)))
}

// Set gives a key a value: in its place if it is there, and else at the end.
func (e *Entity) Set(key, value string) {
	if i := e.find(key); i >= 0 {
		e.Pairs[i].Value = value
		return
	}
	e.Pairs = append(e.Pairs, Pair{Key: key, Value: value})
}

// Unset removes every pair that has a key, with whatever source text stands beside it.
func (e *Entity) Unset(key string) {
	e.SetPairs(slices.DeleteFunc(e.Pairs, func(pair Pair) bool { return pair.Key == key }))
}

// Clone returns a copy whose keys, faces and control points can be edited
// without changing the original. Displacements and extras are shared.
func (e *Entity) Clone() *Entity {
	c := *e
	c.Pairs, c.Brushes, c.Patches = slices.Clone(e.Pairs), slices.Clone(e.Brushes), slices.Clone(e.Patches)
	c.Comments, c.Connections = slices.Clone(e.Comments), slices.Clone(e.Connections)
	for i := range c.Brushes {
		c.Brushes[i].Faces, c.Brushes[i].Notes = slices.Clone(c.Brushes[i].Faces), slices.Clone(c.Brushes[i].Notes)
	}
	for i := range c.Patches {
		c.Patches[i].Points, c.Patches[i].Notes = slices.Clone(c.Patches[i].Points), slices.Clone(c.Patches[i].Notes)
	}
	return &c
}

// Props returns each key once, where it first stands, with its last value.
// If no key repeats that is pairs itself.
func Props(pairs []Pair) []Pair {
	if !mayRepeat(pairs) {
		return pairs
	}
	props := make([]Pair, 0, len(pairs))
	place := make(map[string]int, len(pairs))
	for _, pair := range pairs {
		if i, seen := place[pair.Key]; seen {
			props[i].Value = pair.Value
			continue
		}
		place[pair.Key] = len(props)
		props = append(props, pair)
	}
	return props
}

// mayRepeat spares the usual short list of keys a hash table.
func mayRepeat(pairs []Pair) bool {
	if len(pairs) > 32 {
		return true
	}
	for i := range pairs {
		for j := range i {
			if pairs[i].Key == pairs[j].Key {
				return true
			}
		}
	}
	return false
}

// Bits returns a number as a 32-bit mask, whether it was written signed or unsigned.
func Bits(x float64) uint32 { return uint32(int64(math.Mod(x, 1<<32))) }

// ParseVector reads numbers between blanks, and reports whether there were three.
func ParseVector(text string) (v geom.Vec, ok bool) {
	count := 0
	for word := range strings.FieldsSeq(text) {
		number, isNumber := decimal.ParsePrefix(word)
		if !isNumber || count == len(v) {
			return v, false
		}
		v[count] = number
		count++
	}
	return v, count == len(v)
}

// FormatVector writes a computed vector as a key's value.
func FormatVector(v geom.Vec) string {
	text := decimal.AppendRounded(nil, v[0])
	for _, x := range v[1:] {
		text = decimal.AppendRounded(append(text, ' '), x)
	}
	return string(text)
}
