// Package decimal converts between text and float64, as level files spell numbers: decimal, finite and, when
// written, without an exponent. The numbers that make up most of a map take fast paths that give the same
// results as strconv.
package decimal

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// The limits of the fast path of [Scan]. Longer numbers go to strconv.
const (
	maxDigits = 19 // a uint64 holds any number of 19 digits
	maxPlaces = 27 // digits after the point; a uint64 holds 5^27
)

var powersOfFive = func() (powers [maxPlaces + 1]uint64) {
	powers[0] = 1
	for i := range maxPlaces {
		powers[i+1] = 5 * powers[i]
	}
	return powers
}()

// divideByPowerOfTen returns whole / 10^places, rounded once. It divides by 5^places to 63 bits or more, and
// records any remainder in the last bit.
func divideByPowerOfTen(whole uint64, places int) float64 {
	if whole == 0 || places == 0 {
		return float64(whole)
	}
	fives := powersOfFive[places]
	up := bits.LeadingZeros64(whole)
	down := bits.LeadingZeros64(fives)
	whole <<= up
	q, remainder := bits.Div64(whole>>1, whole<<63, fives<<down)
	const bias, fractionBits = 1023, 52
	return float64(q|min(remainder, 1)) * math.Float64frombits(uint64(bias-63-up+down-places)<<fractionBits)
}

// Scan reads the longest prefix of s that has the form
// [+-]?(D+.?D*|.D+)([eE][+-]?D+)?, and returns its value and length.
// The length is 0 if there is no such prefix, or if the value is too large.
func Scan[Text string | []byte](s Text) (value float64, length int) {
	i := 0
	if len(s) > 0 && (s[0] == '-' || s[0] == '+') {
		i++
	}
	var mantissa uint64
	start := i
	for ; i < len(s) && isDigit(s[i]); i++ {
		mantissa = mantissa*10 + uint64(s[i]-'0')
	}
	digits, places := i-start, 0
	if i < len(s) && s[i] == '.' {
		for i++; i < len(s) && isDigit(s[i]); i++ {
			mantissa = mantissa*10 + uint64(s[i]-'0')
			places++
		}
		digits += places
	}
	if digits == 0 {
		return 0, 0
	}
	if i < len(s) && s[i]|0x20 == 'e' {
		power, length := scanExponent(s[i:])
		places -= power
		i += length
	}
	if digits > maxDigits || places < 0 || places > maxPlaces {
		value, err := strconv.ParseFloat(string(s[:i]), 64)
		if err != nil {
			return 0, 0
		}
		return value, i
	}
	value = divideByPowerOfTen(mantissa, places)
	if s[0] == '-' {
		value = -value
	}
	return value, i
}

func isDigit(c byte) bool { return c-'0' < 10 }

// scanExponent reads the exponent at the start of s, where s[0] is its "e". The length is 0 if no digits follow.
func scanExponent[Text string | []byte](s Text) (power, length int) {
	const maxPower = 1000
	i := 1
	if i < len(s) && (s[i] == '-' || s[i] == '+') {
		i++
	}
	start := i
	for ; i < len(s) && isDigit(s[i]); i++ {
		power = min(10*power+int(s[i]-'0'), maxPower)
	}
	if i == start {
		return 0, 0
	}
	if s[1] == '-' {
		power = -power
	}
	return power, i
}

// Parse reads s, which must be one number and nothing else.
func Parse(s string) (value float64, ok bool) {
	value, length := Scan(s)
	return value, length > 0 && length == len(s)
}

// ParsePrefix reads a key's value as the game's atof does: after any blanks, the longest prefix that is a
// number. If there is no number the value is 0.
func ParsePrefix(s string) (value float64, ok bool) {
	value, length := Scan(strings.TrimLeft(s, " \t\r\n"))
	return value, length > 0
}

// Append writes the shortest decimal form that reads back as x.
func Append(dst []byte, x float64) []byte {
	if whole := int32(x); float64(whole) == x && (whole != 0 || !math.Signbit(x)) {
		if whole < 0 {
			dst = append(dst, '-')
		}
		return AppendInt(dst, int(math.Abs(x)))
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// String returns the shortest decimal form that reads back as x.
func String(x float64) string { return string(Append(nil, x)) }

// roundingScale gives the six decimal places to which computed values are written.
const roundingScale = 1e6

// Round rounds x to six decimal places. It never returns -0.
func Round(x float64) float64 {
	if math.Abs(x)*roundingScale < 1<<53 {
		x = math.Round(x*roundingScale) / roundingScale
	}
	if x == 0 {
		return 0
	}
	return x
}

// AppendRounded writes Round(x) without trailing zeros.
func AppendRounded(dst []byte, x float64) []byte {
	if !(math.Abs(x)*roundingScale < 1<<53) {
		return Append(dst, x)
	}
	units := int64(math.Round(x * roundingScale))
	if units < 0 {
		dst = append(dst, '-')
		units = -units
	}
	dst = AppendInt(dst, int(units/roundingScale))
	if fraction := uint32(units % roundingScale); fraction != 0 {
		high := 2 * (fraction / 10000)
		middle := 2 * (fraction / 100 % 100)
		low := 2 * (fraction % 100)
		dst = append(dst, '.',
			digitPairs[high], digitPairs[high+1],
			digitPairs[middle], digitPairs[middle+1],
			digitPairs[low], digitPairs[low+1])
		for dst[len(dst)-1] == '0' {
			dst = dst[:len(dst)-1]
		}
	}
	return dst
}

// digitPairs holds the two digits of each number below 100.
const digitPairs = "00010203040506070809101112131415161718192021222324252627282930313233343536373839" +
	"40414243444546474849505152535455565758596061626364656667686970717273747576777879" +
	"8081828384858687888990919293949596979899"

// AppendInt appends an integer. It is quicker than strconv for small integers, of which a mesh has millions.
func AppendInt(dst []byte, n int) []byte {
	switch {
	case n < 0 || n >= 1e8:
		return strconv.AppendInt(dst, int64(n), 10)
	case n < 10:
		return append(dst, '0'+byte(n))
	case n < 100:
		return append(dst, digitPairs[2*n], digitPairs[2*n+1])
	case n < 1000:
		return append(dst, '0'+byte(n/100), digitPairs[n%100*2], digitPairs[n%100*2+1])
	}
	last := 2 * (uint32(n) % 100)
	return append(AppendInt(dst, int(uint32(n)/100)), digitPairs[last], digitPairs[last+1])
}

// Snap rounds x to six decimal places if that only removes floating-point noise, and otherwise returns x. It
// never returns -0.
func Snap(x float64) float64 {
	if short := Round(x); math.Abs(short-x) < 1e-13*min(max(math.Abs(x), 100), 1e4) {
		return short
	}
	return x
}

// AreFinite reports whether none of the numbers is infinite or NaN.
func AreFinite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) })
}
