package code

import (
	"math"
	"strings"
	"testing"

	"mappipe/internal/script/doomscript/scan"
)

func TestEveryOpcodeHasAListingFormat(t *testing.T) {
	for op := range Return + 1 {
		if listingFormats[op] == "" {
			t.Errorf("opcode %d has no format", op)
		}
	}
}

func TestComparisonsAndJumpsAreInTheSameOrder(t *testing.T) {
	for op := range Return + 1 {
		jump, ok := op.AsJump()
		if !ok {
			continue
		}
		want := "if " + strings.TrimPrefix(listingFormats[op], "$A = ") + " go to $J"
		if listingFormats[jump] != want || !op.HasResult() || jump.HasResult() {
			t.Errorf("%q becomes %q", listingFormats[op], listingFormats[jump])
		}
	}
}

func TestToInt32(t *testing.T) {
	for x, want := range map[float32]int32{
		2.9: 2, -2.9: -2, 1 << 30: 1 << 30, 1 << 31: math.MinInt32, -1e30: math.MinInt32, float32(math.NaN()): math.MinInt32,
	} {
		if got := ToInt32(x); got != want {
			t.Errorf("%v gives %d, want %d", x, got, want)
		}
	}
}

func TestAStringStaysInItsWords(t *testing.T) {
	words := make([]float32, StringWords+1)
	s := StringAt(words)
	s.SetString("ab")
	s.Append([]byte(strings.Repeat("c", 200)))
	want := "ab" + strings.Repeat("c", scan.MaxString-2)
	if string(s.Bytes()) != want || words[StringWords] != 0 {
		t.Errorf("got %q, and the next word is %v", s.Bytes(), words[StringWords])
	}
}

func TestHostEvents(t *testing.T) {
	byName := map[string]*Event{}
	for i, e := range HostEvents() {
		if byName[e.Name] != nil || e.Index != i || e.IsUnimplemented() {
			t.Errorf("event %d is %+v", i, *e)
		}
		byName[e.Name] = e
	}
	if got := byName["strMid"].String(); got != "string strMid(string, float, float)" {
		t.Errorf("got %s", got)
	}
	if !byName["wait"].OnSys || !byName["wait"].OnEntity || byName["hide"].OnSys || byName["print"].OnEntity {
		t.Error("an event is on the wrong receiver")
	}
}

func TestInheritance(t *testing.T) {
	idle, override := &Function{}, &Function{}
	base := &Object{Declared: map[string]*Function{"idle": idle, Init: {}}}
	derived := &Object{Base: base, Declared: map[string]*Function{Init: override}}
	if derived.Method("idle") != idle || derived.Method(Init) != override || derived.Method(Destroy) != nil {
		t.Error("the wrong method is found")
	}
	if !derived.DerivesFrom(base) || !base.DerivesFrom(base) || base.DerivesFrom(derived) {
		t.Error("DerivesFrom is wrong")
	}
}

func TestWhyNotCallable(t *testing.T) {
	p := Program{FunctionNamed: map[string]*Function{
		"lift::rise": {},
		"open":       {Parameters: []Type{{Kind: Float}}},
		"door::init": {Object: &Object{}},
	}}
	for name, want := range map[string]string{
		"lift::rise": "",
		"open":       "open has parameters",
		"door::init": "door::init is a method",
		"rise":       `the script has no function "rise"; did you mean "lift::rise"?`,
	} {
		if got := p.WhyNotCallable(name, true); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
