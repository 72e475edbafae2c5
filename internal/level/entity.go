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
	ID       int // the entity's index in the file, from 0
	Line     int
	Comments []string // the comments before the entity, with their comment markers
	Pairs    []Pair   // in file order, repeated keys included; see SetPairs
	Brushes  []Brush
	Patches  []Patch
	Model    *Model // what an entity of a compiled level has in place of brushes, or nil

	Connections []Connection
	Hidden      bool // hidden in Hammer, so the compiler leaves the entity out

	Text    Trivia
	VMF     *Node
	Unknown UnknownFields

	index *keyIndex
}

// Pair is a key and its value, exactly as written between the quotes.
type Pair struct {
	Key, Value string

	After int // how many brushes and patches, or in a brush how many faces, came before the pair
	Text  string
}

// Lookup returns a key's value. If the key is repeated, the last value counts, as in the game. In an entity from a VMF,
// keys are matched without regard to case.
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

// Number returns a key's value as the game reads numbers: the number at its start, or 0 if there is none.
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

// HasBrushModel reports whether the entity has brushes, or the model that a compiler has made of them.
func (e *Entity) HasBrushModel() bool { return len(e.Brushes) > 0 || e.Model != nil }

// HasGeometry reports whether the entity has a brush model or patches.
func (e *Entity) HasGeometry() bool { return e.HasBrushModel() || len(e.Patches) > 0 }

// SpawnFlags returns the spawnflags.
func (e *Entity) SpawnFlags() uint32 { return Bits(e.Number("spawnflags")) }

// String names the entity for a message: "#14 func_door".
func (e *Entity) String() string {
	const maxClassLength = 200
	return strings.TrimSpace(fmt.Sprintf("#%d %s", e.ID, diag.Shorten(e.Class(), maxClassLength)))
}

// Set gives a key a value. An existing key keeps its position, and a new key is appended.
func (e *Entity) Set(key, value string) {
	if i := e.find(key); i >= 0 {
		e.Pairs[i].Value = value
		return
	}
	e.Pairs = append(e.Pairs, Pair{Key: key, Value: value})
}

// Unset removes every pair that has the key, together with the pair's source text.
func (e *Entity) Unset(key string) {
	e.SetPairs(slices.DeleteFunc(e.Pairs, func(pair Pair) bool { return pair.Key == key }))
}

// Clone returns a copy whose keys, faces and control points can be edited
// without changing the original. Displacements and extras are shared.
func (e *Entity) Clone() *Entity {
	c := *e
	c.Pairs = slices.Clone(e.Pairs)
	c.Brushes = slices.Clone(e.Brushes)
	c.Patches = slices.Clone(e.Patches)
	c.Comments = slices.Clone(e.Comments)
	c.Connections = slices.Clone(e.Connections)
	for i := range c.Brushes {
		c.Brushes[i].Faces = slices.Clone(c.Brushes[i].Faces)
		c.Brushes[i].Notes = slices.Clone(c.Brushes[i].Notes)
	}
	for i := range c.Patches {
		c.Patches[i].Points = slices.Clone(c.Patches[i].Points)
		c.Patches[i].Notes = slices.Clone(c.Patches[i].Notes)
	}
	return &c
}

// Props returns each key once, at its first position and with its last value. If no key repeats, the result may be the
// pairs slice itself.
func Props(pairs []Pair) []Pair {
	if !mayRepeat(pairs) {
		return pairs
	}
	props := make([]Pair, 0, len(pairs))
	position := make(map[string]int, len(pairs))
	for _, pair := range pairs {
		if i, seen := position[pair.Key]; seen {
			props[i].Value = pair.Value
			continue
		}
		position[pair.Key] = len(props)
		props = append(props, pair)
	}
	return props
}

// mayRepeat reports whether pairs may have a repeated key. It checks a short list directly, which saves the usual
// entity a hash table.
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

// ParseVector reads numbers that are separated by blanks, and reports whether there were exactly three.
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

// FormatPlace writes a point for a message, to three decimal places.
func FormatPlace(p geom.Vec) string {
	for k, x := range p {
		p[k] = decimal.Round(x/1000) * 1000
	}
	return FormatVector(p)
}
