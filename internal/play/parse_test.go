package play_test

import (
	"strings"
	"testing"

	"mappipe/internal/diag"
	"mappipe/internal/play"
)

func TestCommentsBlanksAndLineEnds(t *testing.T) {
	commands, err := play.Parse(diag.Pos{File: "f", Line: 1}, "# note\r\n\r\n\twait\t1.5 \rfire \"two words\"\n  #3 is a note too\ndamage player 5\nplace 1 2 -3\nstate")
	if err != nil || len(commands) != 5 {
		t.Errorf("got %d commands and %v, want 5", len(commands), err)
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for line, want := range map[string]string{
		"  fier a":    `3: unknown command "fier"; did you mean "fire"?`,
		"dance":       `1: unknown command "dance"; the commands are wait, fire`,
		"wait":        "5: expected a number; the command is: wait SECONDS",
		"wait 0,5":    "6: expected a number",
		"wait -1":     "6: expected a number from 0 to 86400",
		"wait 1e30":   "6: expected a number from 0 to 86400",
		"wait 1 s":    "8: expected the end of the line",
		"fire ":       "6: expected a name",
		"touch 14":    "7: expected an entity's id, such as #14",
		"damage #1 0": "11: expected more than 0 points",
		"place 1 2":   "10: expected a number",
		"state door":  "7: expected the end of the line",
	} {
		if _, err := play.Parse(diag.Pos{File: "f", Line: 4}, "state\n"+line); err == nil || !strings.HasPrefix(err.Error(), "f:5:"+want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}
