package code

import (
	"math"
	"slices"
	"unsafe"

	"mappipe/internal/script/doomscript/scan"
)

// Kind is the basic type of a value. All object types have the kind Entity.
type Kind uint8

// The kinds of value.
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
	Object *Object // the entity's object type, or nil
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

// Words returns the size of a value of the type, in words.
func (t Type) Words() int {
	return [...]int{Void: 0, Float: 1, Vector: 3, String: StringWords, Boolean: 1, Entity: 1}[t.Kind]
}

// Words returns the total size of a list of values, in words.
func Words(types []Type) (words int) {
	for _, t := range types {
		words += t.Words()
	}
	return words
}

// InlineString is a string as it is stored in script memory. The zero value is the empty string.
type InlineString struct {
	length uint8
	bytes  [scan.MaxString]byte
}

// StringWords is the size of a string, in words.
const StringWords = int(unsafe.Sizeof(InlineString{}) / unsafe.Sizeof(float32(0)))

// StringAt views the start of some words as a string. The cast is safe because neither type holds a pointer, and
// the conversion to an array checks that there are enough words.
func StringAt(words []float32) *InlineString {
	return (*InlineString)(unsafe.Pointer((*[StringWords]float32)(words)))
}

// Bytes returns the string's bytes, without copying them.
func (t *InlineString) Bytes() []byte { return t.bytes[:t.length] }

// Set stores as much of a text as fits. The text may overlap the string's own bytes.
func (t *InlineString) Set(text []byte) { t.length = uint8(copy(t.bytes[:], text)) }

// SetString stores as much of a text as fits.
func (t *InlineString) SetString(text string) { t.length = uint8(copy(t.bytes[:], text)) }

// Append appends as much of a text as fits.
func (t *InlineString) Append(text []byte) { t.length += uint8(copy(t.bytes[t.length:], text)) }

// ToInt32 truncates a float toward 0. A value that does not fit gives the smallest int32, as on the processors that
// Doom 3 ran on.
func ToInt32(x float32) int32 {
	if x > math.MinInt32 && x < math.MaxInt32 {
		return int32(x)
	}
	return math.MinInt32
}

// FromBool returns 1 for true and 0 for false.
func FromBool(holds bool) float32 {
	var n uint32
	if holds {
		n = 0x3f800000
	}
	return math.Float32frombits(n)
}
