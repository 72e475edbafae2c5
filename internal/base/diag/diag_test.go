package diag_test

import (
	"strings"
	"testing"

	"mappipe/internal/base/diag"
)

func TestPosCountsEveryLineEndAndCharacters(t *testing.T) {
	text := "a\r\nb\rc\né\tx y"
	err := diag.At("f", text, strings.Index(text, "x"), "bad")
	line, marker := err.Excerpt()
	if err.Error() != "f:4:3: bad" || line != "é x y" || marker != "  ^" {
		t.Errorf("got %q\n%s\n%s", err, line, marker)
	}
}

func TestExcerptOfALongLineStaysShort(t *testing.T) {
	line, marker := diag.At("f", strings.Repeat("a", 5000)+"X"+strings.Repeat("b", 5000), 5000, "bad").Excerpt()
	if len(line) > 200 || line[len(marker)-1] != 'X' {
		t.Errorf("got\n%s\n%s", line, marker)
	}
}

func TestEscapeLeavesNoControlCharacter(t *testing.T) {
	got := diag.Escape("é\x1b[2J\n\r\x07\u009b\u202e\xff")
	if strings.ContainsAny(got, "\x1b\n\r\x07\u009b\u202e") || !strings.HasPrefix(got, "é") {
		t.Errorf("got %q", got)
	}
}

func TestSuggest(t *testing.T) {
	for word, want := range map[string]string{
		"gaet":     `; did you mean "gate"?`,
		"Gate":     `; did you mean "gate"?`,
		"elephant": "",
	} {
		if got := diag.Suggest(word, []string{"lift", "gate"}); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", word, got, want)
		}
	}
}
