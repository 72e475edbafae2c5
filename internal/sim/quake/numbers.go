package quake

import (
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
)

// Atof reads text as C's atof does, in single precision.
func Atof(text string) float32 {
	x, _ := decimal.ParsePrefix(text)
	return float32(x)
}

// Atoi reads text as C's atoi does.
func Atoi(text string) int32 {
	text = strings.TrimLeft(text, " \t")
	digits := text
	if digits != "" && (digits[0] == '-' || digits[0] == '+') {
		digits = digits[1:]
	}
	// What is out of range gives the nearest that is not, and no number gives 0.
	whole, _ := strconv.ParseInt(text[:len(text)-len(strings.TrimLeft(digits, "0123456789"))], 10, 32)
	return int32(whole)
}
