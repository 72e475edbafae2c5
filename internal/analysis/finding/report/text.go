// Package report writes the linter's findings for people, for GitHub Actions
// and as SARIF, a leak's line for editors, and what the solver has not reached.
// In each, text from a map stays text.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
)

// maxSourceLength is the most characters of a source line that are shown.
const maxSourceLength = 120

// Text writes a finding as a compiler would, with its source line below it.
// Paint marks the word for its severity.
func Text(w io.Writer, f *finding.Finding, paint func(record.Severity) string) error {
	place := diag.Pos{File: f.File, Line: f.Line}
	text := fmt.Appendf(nil, "%s: %s: %s [%s]\n", diag.Escape(place.String()), paint(f.Severity), sentence(f), f.Rule)
	if source := f.Source; source.Text != "" {
		number := ""
		if source.Line > 0 {
			number = strconv.Itoa(source.Line)
		}
		text = fmt.Appendf(text, "%7s | %s\n", number, diag.Escape(diag.Shorten(strings.ReplaceAll(source.Text, "\t", " "), maxSourceLength)))
	}
	_, err := w.Write(text)
	return err
}

// sentence is the entity and what is wrong with it, on one line.
func sentence(f *finding.Finding) string {
	if f.Node == nil {
		return diag.Escape(f.Message)
	}
	return diag.Escape(diag.Shorten(f.Node.String(), maxSourceLength) + ": " + f.Message)
}

// lastLine returns the line at fault if it is known, and else the entity's first.
func lastLine(f *finding.Finding) int { return max(f.Line, f.Source.Line) }

// Rules writes a table of the rules.
func Rules(w io.Writer, options *lint.Options) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	out := bufio.NewWriter(table)
	for _, rule := range lint.Rules() {
		state := "off"
		if options.IsEnabled(rule) {
			state = "on"
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", rule.Name, state, rule.MaxSeverity, rule.Summary)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return table.Flush()
}
