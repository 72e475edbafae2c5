package play_test

import (
	"strings"
	"testing"

	"mappipe/internal/base/diag"
	"mappipe/internal/sim/play"
)

func TestCommentsBlanksAndLineEnds(t *testing.T) {
	commands, err := play.Parse(diag.Pos{File: "f", Line: 1},
		"# note\r\n\r\n\twait\t1.5 \rfire \"two words\"\n  #3 is a note too\ndamage player 5\nplace 1 2 -3\nstate")
	if err != nil || len(commands) != 5 {
		t.Errorf("got %d commands and %v, want 5", len(commands), err)
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for line, want := range map[string]string{
		"  fier a":                   `3: unknown command "fier"; did you mean "fire"?`,
		"dance":                      `1: unknown command "dance"; the commands are wait, move`,
		"wait":                       "5: expected a number; the command is: wait SECONDS",
		"wait 0,5":                   "6: expected a number",
		"wait -1":                    "6: expected a number from 0 to 86400",
		"wait 1e30":                  "6: expected a number from 0 to 86400",
		"wait 1 s":                   "8: expected the end of the line",
		"fire ":                      "6: expected a name",
		"touch 14":                   "7: expected an entity's id, such as #14",
		"damage #1 0":                "11: expected more than 0 points",
		"place 1 2":                  "10: expected a number",
		"move 1 forwrd=1":            `8: move has no "forwrd"; did you mean "forward"?`,
		"move 1 yaw":                 "8: expected yaw=NUMBER",
		"move 1 yaw=east":            "12: expected a number",
		"move 1 jump=1":              "8: expected jump by itself",
		"shoot 90":                   "9: expected a number; the command is: shoot YAW PITCH",
		"touch player":               "7: expected an entity",
		"touch (a and":               "13: expected a test here",
		"touch (a) b":                "11: expected the end of the line",
		"expect":                     "7: expected a predicate",
		"expect none":                "12: expected a predicate",
		"expect state func_door x=1": "14: expected an entity's id",
		"expect é=1 @ib=2":           `12: there is no fact "@ib"; did you mean "@id"?`,
		"state door":                 "7: expected an entity's id",
		"state player 1":             "14: expected the end of the line",
		"impulse 1.5":                "9: expected a whole number",
		"impulse 256":                "9: expected a number from 1 to 255",
		"move 1 attack=1":            "8: expected attack by itself",
	} {
		_, err := play.Parse(diag.Pos{File: "f", Line: 4}, "state\n"+line)
		if err == nil || !strings.HasPrefix(err.Error(), "f:5:"+want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestLimitsOfAFile(t *testing.T) {
	//nolint:lll // a table
	for want, text := range map[string]string{
		"f:1000001:1: there are more than the limit of 1000000 commands":           strings.Repeat("state\n", 1_000_001),
		"f:3:1: this line is longer than the limit of 64 KiB":                      "\r\n\rfire " + strings.Repeat("a", 64<<10),
		"f:2048:1: the predicates come to more than the limit of 100000, or 2 MiB": strings.Repeat("expect a="+strings.Repeat("b", 1022)+"\n", 2047) + "expect (a or b) c=" + strings.Repeat("b", 1022),
		"f:1:6: expected a number from 0 to 86400, which is the limit":             "wait 1e9",
	} {
		_, err := play.Parse(diag.Pos{File: "f", Line: 1}, text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %.200v, want %s", err, want)
		}
	}
}
