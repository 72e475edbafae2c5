package usage_test

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"mappipe/internal/cli/usage"
)

func samplePage() usage.Page {
	flags := pflag.NewFlagSet("tool", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringP("output", "o", "", "write to `FILE`")
	flags.String("out-dir", "", "write into `DIR`")
	flags.String("up", "y", "`AXIS` is up: it's [y] or z")
	usage.SetChoices(flags, "up", "y", "z")
	flags.Bool("all", false, "keep everything")
	flags.Bool("secret", false, "not shown")
	flags.Lookup("secret").Hidden = true
	return usage.Page{
		Name:      "tool",
		Version:   "1.0",
		Arguments: "[FILE...]",
		Summary:   "Do a thing. Do it well.\n.map files go in.",
		Flags:     flags,
		Examples:  "\n  tool --up 'z' a.map",
		SeeAlso:   []string{"other"},
	}
}

func TestTheHelpHasItsSectionsAndFlagsInOrder(t *testing.T) {
	help := samplePage().Help()
	rest := help
	for _, want := range []string{
		"Usage: tool [flags] [FILE...]\n\nDo a thing.", "\n\nFlags:\n", "-o, --output FILE", "--out-dir DIR", "--up AXIS",
		"--all", "\n\nExamples:\n  tool --up 'z' a.map\n",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, help)
		}
	}
}

func TestEachKindDescribesTheFlagsInItsOwnSyntax(t *testing.T) {
	wants := map[string][]string{
		"man": {
			"tool \\- do a thing\n",
			"\n\\&.map files go in.\n",
			"\\fB\\-o, \\-\\-output\\fR \\fIFILE\\fR\n",
			"or z (default y)\n",
			".nf\n  tool \\-\\-up \\(aqz\\(aq a.map\n.fi\n",
		},
		"bash": {
			"-o | --output) return 0 ;;",
			"--out-dir) compopt -o dirnames",
			"--up) words='y z' ;;",
			"words='-o --output --out-dir --up --all'",
		},
		"zsh": {
			"'*-o+[write to FILE]:FILE:_files'",
			`'*--up=[AXIS is up\: it'\''s \[y\] or z (default y)]:AXIS:(y z)'`,
			"'*--all[keep everything]'",
		},
		"fish": {
			"-l output -s o -r -F",
			`-l up -x -a 'y z' -d 'AXIS is up: it\'s [y] or z (default y)'`,
			"-l all -d",
		},
	}
	for _, kind := range usage.Kinds() {
		text := samplePage().Generate(kind)
		if len(wants[kind]) == 0 {
			t.Errorf("%s is not tested", kind)
		}
		for _, want := range wants[kind] {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", kind, want, text)
			}
		}
		if strings.Contains(text, "secret") {
			t.Errorf("%s shows a hidden flag", kind)
		}
	}
}
