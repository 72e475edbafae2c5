package diag_test

import (
	"strings"
	"testing"

	"mappipe/internal/base/diag"
)

func TestNoLineIsAWorkflowCommand(t *testing.T) {
	for text, want := range map[string]string{
		"::stop-commands::x\n":    `:\u003astop-commands::x` + "\n",
		"a\r \t\u00a0:::error::":  "a\r \t\u00a0:" + `\u003a:error::`,
		"a.map:1:1: level::alarm": "a.map:1:1: level::alarm",
		"say ##[error]x ##VSO[y]": `say ##\u005berror]x ##VSO\u005by]`,
		"#[1] : : [#]":            "#[1] : : [#]",
	} {
		// A command may be cut anywhere between two writes.
		for cut := range len(text) {
			var log strings.Builder
			guard := diag.CommandGuard{Out: &log}
			for _, piece := range []string{text[:cut], text[cut:]} {
				if n, err := guard.Write([]byte(piece)); n != len(piece) || err != nil {
					t.Fatal(n, err)
				}
			}
			if log.String() != want {
				t.Errorf("got %q, want %q", log.String(), want)
			}
		}
	}
}
