package record

import (
	"errors"
	"math"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/decimal"
)

var errNotInteger = errors.New("should be a whole number, 0 or more")

// readInteger reads an integer. It also accepts 3.0 and 3e2, which programs with only one number type write.
func readInteger[Integer int | uint32](dec *jsontext.Decoder, into *Integer) error {
	text, err := dec.ReadValue()
	if err != nil || text.Kind() == jsontext.KindNull {
		return err
	}
	number, length := decimal.Scan([]byte(text))
	if length == 0 || !isInteger[Integer](number) {
		return errNotInteger
	}
	*into = Integer(number)
	return nil
}

func isInteger[Integer int | uint32](x float64) bool {
	return math.Abs(x) < 1<<53 && float64(Integer(int64(x))) == x
}
