package scan

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

// ParseNumber returns the float that is nearest to a number literal, and reports whether the literal is valid.
func ParseNumber(text string) (float32, bool) {
	if integer, ok := parseInteger(text); ok {
		x, _ := new(big.Float).SetInt(integer).Float32()
		return x, true
	}
	text = strings.TrimSuffix(strings.ToLower(text), "f")
	if !strings.ContainsAny(text, ".e") || strings.Trim(text, "0123456789.e+-") != "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 32)
	return float32(x), err == nil || errors.Is(err, strconv.ErrRange)
}

func parseInteger(text string) (*big.Int, bool) {
	digits := strings.TrimRight(strings.ToLower(text), "ul")
	base := 10
	switch {
	case len(text) > len(digits)+len("ul"), strings.ContainsAny(digits, "+-"):
		return nil, false
	case strings.HasPrefix(digits, "0x"):
		digits = digits[2:]
		base = 16
	case strings.HasPrefix(digits, "0b"):
		digits = digits[2:]
		base = 2
	case strings.HasPrefix(digits, "0"):
		base = 8
	}
	return new(big.Int).SetString(digits, base)
}

// ParseVector parses the text between a vector's quotes: three numbers, each with an optional minus. The result
// more is true if other text follows the numbers; that text is ignored.
func ParseVector(text string) (v [3]float32, more, ok bool) {
	s := scanner{text: text}
	for k := range v {
		t := s.next(false)
		sign := float32(1)
		if t.Is("-") {
			t = s.next(false)
			sign = -1
		}
		if t.Kind != Number {
			return v, false, false
		}
		x, _ := ParseNumber(t.Text)
		v[k] = sign * x
	}
	return v, s.skip(false), true
}
