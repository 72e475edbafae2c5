package record

import (
	"errors"
	"math"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/decimal"
)

var ErrNotWhole = errors.New("should be a whole number, 0 or more")

// ReadWhole takes 3.0 and 3e2 too, as programs write them that have only one type of number.
func ReadWhole[Whole int | uint32](dec *jsontext.Decoder, into *Whole) error {
	text, err := dec.ReadValue()
	if err != nil || text.Kind() == jsontext.KindNull {
		return err
	}
	number, length := decimal.Scan([]byte(text))
	if length == 0 || !IsWhole[Whole](number) {
		return ErrNotWhole
	}
	*into = Whole(number)
	return nil
}

func IsWhole[Whole int | uint32](x float64) bool {
	return math.Abs(x) < 1<<53 && float64(Whole(int64(x))) == x
}
