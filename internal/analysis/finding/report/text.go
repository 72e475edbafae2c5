// Package report writes results out. Findings go in, and come out as text for people, as annotations for GitHub
// Actions or as SARIF. It also writes a leak's path as a point file for editors, and lists what the solver has not
// reached. In every format, text from a map is escaped, so that it is never read as markup or as a command.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
)

// maxSourceLength is the maximum number of characters shown of a source line or of an entity's name.
const maxSourceLength = 120

// Text writes a finding as a compiler would, with its source line below it. The paint function returns the word for a
// severity, perhaps in colour.
func Text(w io.Writer, f *finding.Finding, paint func(record.Severity) string) error {
	place := diag.Pos{File: f.SourceFile(), Line: f.Line}
	text := fmt.Appendf(nil, "%s: %s: %s [%s]\n", diag.Escape(place.String()), paint(f.Severity), sentence(f), f.Rule)
	if source := f.Source; source.Text != "" {
		number := ""
		if source.Line > 0 {
			number = strconv.Itoa(source.Line)
		}
		excerpt := diag.Shorten(strings.ReplaceAll(source.Text, "\t", " "), maxSourceLength)
		text = fmt.Appendf(text, "%7s | %s\n", number, diag.Escape(excerpt))
	}
	_, err := w.Write(text)
	return err
}

// sentence returns the entity and what is wrong with it, escaped and on one line.
func sentence(f *finding.Finding) string {
	if f.Node == nil {
		return diag.Escape(f.Message)
	}
	return diag.Escape(diag.Shorten(f.Node.String(), maxSourceLength) + ": " + f.Message)
}

// lastLine returns the line at fault if it is known, and else the entity's first line.
func lastLine(f *finding.Finding) int { return max(f.Line, f.Source.Line) }

// Rules writes a table of rules, which shows whether each is enabled.
func Rules(w io.Writer, rules []finding.Rule, isEnabled func(finding.Rule) bool) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	out := bufio.NewWriter(table)
	for _, rule := range rules {
		state := "off"
		if isEnabled(rule) {
			state = "on"
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", rule.Name, state, rule.MaxSeverity, rule.Summary)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return table.Flush()
}
