package decimal_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/decimal"
	"mappipe/internal/testutil/fixture"
)

func TestParseAgreesWithStrconv(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		number := rapid.StringMatching(`[+-]?(\d{1,22}\.?\d{0,22}|\.\d{1,9})([eE][+-]?\d{1,2})?`)
		for _, text := range rapid.SliceOfN(number, 20, 20).Draw(t, "numbers") {
			want, _ := strconv.ParseFloat(text, 64)
			if got, ok := decimal.Parse(text); !ok || math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("Parse(%q) = %v, %v; want %v", text, got, ok, want)
			}
			if back, _ := decimal.Parse(decimal.String(want)); back != want {
				t.Fatalf("%v is written as %s", want, decimal.String(want))
			}
		}
	})
}

func TestOnlyFiniteDecimalsAreNumbers(t *testing.T) {
	for _, text := range []string{"", "-", ".", "nan", "inf", "1.#INF00", "0,5", "0x10", "1_000", "1e", "1e999", "1 "} {
		if x, ok := decimal.Parse(text); ok {
			t.Errorf("Parse(%q) = %v", text, x)
		}
	}
}

func TestPrefixReadsAsTheGameDoes(t *testing.T) {
	for text, want := range map[string]float64{"12abc": 12, "  -1.5 2": -1.5, "0,5": 0, "abc": 0, "1e": 1, "032": 32} {
		if got, _ := decimal.ParsePrefix(text); got != want {
			t.Errorf("Prefix(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestAppendRounded(t *testing.T) {
	for x, want := range map[float64]string{
		1.0 / 3:   "0.333333",
		-1e-9:     "0",
		0.9999999: "1",
		-12.5:     "-12.5",
		1e21:      "1000000000000000000000",
	} {
		if got := string(decimal.AppendRounded(nil, x)); got != want {
			t.Errorf("%v is written as %s, want %s", x, got, want)
		}
	}
}

// A quotient that is rounded twice goes wrong at and near the midpoint of two float64s.
func TestLongFractionsAreRoundedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		whole := (1<<53 | random.Uint64N(1<<53) | 1) * 5 << random.UintN(7)
		for _, near := range []uint64{whole - 1, whole, whole + 1} {
			text := fmt.Sprintf("%de-%d", near, random.UintN(2)*random.UintN(30)+1)
			if want, _ := strconv.ParseFloat(text, 64); want != first(decimal.Parse(text)) {
				t.Fatalf("%s is not read as %v", text, want)
			}
		}
	}
}

func first(x float64, _ bool) float64 { return x }
