package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/cli/usage"
)

// ChoiceFlag declares a flag that takes one of some words. The default is what value holds already.
func ChoiceFlag(flags *pflag.FlagSet, value *string, name, help string, words ...string) {
	flags.Func(name, help, func(text string) error {
		*value = text
		if !slices.Contains(words, text) {
			return errors.New("expected " + strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1])
		}
		return nil
	})
	usage.SetChoices(flags, name, words...)
}

// ParseNumber reads a flag's value that must be a finite number from low to high.
func ParseNumber(text string, low, high float64) (float64, error) {
	number, ok := decimal.Parse(text)
	if !ok || number < low || number > high {
		return 0, errors.New("expected a number from " + decimal.String(low) + " to " + decimal.String(high))
	}
	return number, nil
}

// NumberFlag declares a flag that takes a number from low to high. The default is what value holds already.
func NumberFlag(flags *pflag.FlagSet, value *float64, name string, low, high float64, help string) {
	flags.Func(name, help, func(text string) (err error) {
		*value, err = ParseNumber(text, low, high)
		return err
	})
}

// ParsePoint reads a flag's value that must be "X Y Z".
func ParsePoint(text string) (point geom.Vec, err error) {
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	ok := len(words) == len(point)
	for k := 0; ok && k < len(point); k++ {
		point[k], ok = decimal.Parse(words[k])
	}
	if !ok {
		return point, errors.New(`expected three numbers in one argument, such as "0 -128 64"`)
	}
	return point, nil
}

// PointFlag declares a flag that takes a point, as "X Y Z". The value stays nil unless the flag is given.
func PointFlag(flags *pflag.FlagSet, value **geom.Vec, name, help string) {
	flags.Func(name, help, func(text string) error {
		point, err := ParsePoint(text)
		*value = &point
		return err
	})
}
