package code

import (
	"math"
	"slices"
	"unsafe"

	"mappipe/internal/script/doomscript/scan"
)

// Kind is a type, but for which object an entity carries.
type Kind uint8

// The kinds.
const (
	Void Kind = iota
	Float
	Vector
	String
	Boolean
	Entity
)

var kindNames = []string{"void", "float", "vector", "string", "boolean", "entity"}

// Type is the type of a value.
type Type struct {
	Kind   Kind
	Object *Object // that the entity carries, or nil
}

// BuiltIn returns the type that a keyword stands for.
func BuiltIn(name string) (Type, bool) {
	kind := slices.Index(kindNames, name)
	return Type{Kind: Kind(max(kind, 0))}, kind >= 0
}

func (t Type) String() string {
	if t.Object != nil {
		return t.Object.Name
	}
	return kindNames[t.Kind]
}

// Words returns how many a value takes.
func (t Type) Words() int {
	return [...]int{Void: 0, Float: 1, Vector: 3, String: StringWords, Boolean: 1, Entity: 1}[t.Kind]
}

// Words returns how many a list of values takes.
func Words(types []Type) (words int) {
	for _, t := range types {
		words += t.Words()
	}
	return words
}

// InlineString is a string as it lies in memory. All zeros is the empty one.
type InlineString struct {
	length uint8
	bytes  [scan.MaxString]byte
}

// StringWords is how many words a string takes.
const StringWords = int(unsafe.Sizeof(InlineString{}) / unsafe.Sizeof(float32(0)))

// StringAt returns the string that some words begin with. Neither type holds a
// pointer, and the conversion to an array checks that the words are there.
func StringAt(words []float32) *InlineString {
	return (*InlineString)(unsafe.Pointer((*[StringWords]float32)(words)))
}

// Bytes returns the string's own bytes.
func (t *InlineString) Bytes() []byte { return t.bytes[:t.length] }

// Set stores as much of some bytes as fits. They may be its own.
func (t *InlineString) Set(text []byte) { t.length = uint8(copy(t.bytes[:], text)) }

// SetString is Set for a string.
func (t *InlineString) SetString(text string) { t.length = uint8(copy(t.bytes[:], text)) }

// Append adds as much of some bytes as fits.
func (t *InlineString) Append(text []byte) { t.length += uint8(copy(t.bytes[t.length:], text)) }

// ToInt32 cuts a float toward 0, to a 32-bit integer. What does not fit gives the
// least one, as on the processors that the original ran on.
func ToInt32(x float32) int32 {
	if x > math.MinInt32 && x < math.MaxInt32 {
		return int32(x)
	}
	return math.MinInt32
}

// FromBool returns 1 or 0.
func FromBool(holds bool) float32 {
	var n uint32
	if holds {
		n = 0x3f800000
	}
	return math.Float32frombits(n)
}
