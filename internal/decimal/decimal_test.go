package decimal_test

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/decimal"
	"mappipe/internal/fixture"
)

func TestParseAgreesWithStrconv(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(rapid.StringMatching(`[+-]?(\d{1,22}\.?\d{0,22}|\.\d{1,9})([eE][+-]?\d{1,2})?`), 20, 20).Draw(t, "numbers") {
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
		if got, _ := decimal.Prefix(text); got != want {
			t.Errorf("Prefix(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestAppendRounded(t *testing.T) {
	for x, want := range map[float64]string{1.0 / 3: "0.333333", -1e-9: "0", 0.9999999: "1", -12.5: "-12.5", 1e21: "1000000000000000000000"} {
		if got := string(decimal.AppendRounded(nil, x)); got != want {
			t.Errorf("%v is written as %s, want %s", x, got, want)
		}
	}
}
