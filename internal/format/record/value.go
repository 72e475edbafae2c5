package record

import (
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/limit"
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds of value. The zero Value is Absent.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// Value is any JSON value, with its members in order and its numbers as spelled.
type Value struct {
	Kind   Kind
	Offset int32 // the byte offset in the record

	Name  string  // the value's name, if it is a member of an object
	Text  string  // the text of a value that is not an array or an object
	Items []Value // the items of an array or an object
}

// valueReader reads values. Its zero value has no limit.
type valueReader struct {
	// check, if set, is called before each value is read. An error from it stops the reading.
	check func(dec *jsontext.Decoder) error
	// open holds the items of the arrays and objects that have not ended, so that each can get a slice of its exact size.
	open []Value
}

// UnmarshalJSONFrom reads the value from a decoder.
func (v *Value) UnmarshalJSONFrom(dec *jsontext.Decoder) error { return new(valueReader).read(dec, v) }

func (r *valueReader) read(dec *jsontext.Decoder, v *Value) error {
	dec.PeekKind()
	offset := int(dec.InputOffset())
	for _, c := range dec.UnreadBuffer() {
		if c > ' ' && c != ':' && c != ',' {
			break
		}
		offset++
	}
	if r.check != nil {
		if err := r.check(dec); err != nil {
			return err
		}
	}
	token, err := dec.ReadToken()
	if err != nil {
		return err
	}
	v.Offset = int32(min(offset, math.MaxInt32))
	switch token.Kind() {
	case jsontext.KindBeginObject:
		v.Kind = Object
		return r.readItems(dec, v, jsontext.KindEndObject)
	case jsontext.KindBeginArray:
		v.Kind = Array
		return r.readItems(dec, v, jsontext.KindEndArray)
	case jsontext.KindString:
		v.Kind = String
	case jsontext.KindNumber:
		v.Kind = Number
	case jsontext.KindNull:
		v.Kind = Null
	default:
		v.Kind = Bool
	}
	v.Text = token.String()
	return nil
}

func (r *valueReader) readItems(dec *jsontext.Decoder, v *Value, closing jsontext.Kind) error {
	first := len(r.open)
	defer func() { r.open = slices.Delete(r.open, first, len(r.open)) }()
	for dec.PeekKind() != closing {
		var item Value
		if v.Kind == Object {
			name, err := dec.ReadToken()
			if err != nil {
				return err
			}
			item.Name = name.String()
		}
		if err := r.read(dec, &item); err != nil {
			return err
		}
		r.open = limit.Append(r.open, item)
	}
	v.Items = append(v.Items, r.open[first:]...)
	_, err := dec.ReadToken()
	return err
}

// Get returns the member of an object that has this name.
func (v Value) Get(name string) Value {
	if v.Kind == Object {
		for _, item := range v.Items {
			if item.Name == name {
				return item
			}
		}
	}
	return Value{}
}

// Vector returns the value as a vector, and whether it is an array of three numbers.
func (v Value) Vector() (vector geom.Vec, ok bool) {
	if v.Kind != Array || len(v.Items) != len(vector) {
		return vector, false
	}
	for k, item := range v.Items {
		vector[k], ok = decimal.Parse(item.Text)
		if !ok {
			return vector, false
		}
	}
	return vector, true
}

// Flat returns the value as a map would write it, with an array's items separated by blanks. It reports false for an
// object or a nested array, which have no such form.
func (v Value) Flat() (text string, ok bool) {
	if v.Kind != Array {
		return v.Text, v.Kind != Object && v.Kind != Absent
	}
	words := make([]string, len(v.Items))
	for i, item := range v.Items {
		if item.Kind == Array || item.Kind == Object {
			return "", false
		}
		words[i] = item.Text
	}
	return strings.Join(words, " "), true
}

// Number returns the number that the value's text holds, or 0.
func (v Value) Number() float64 {
	number, _ := decimal.Parse(v.Text)
	return number
}
