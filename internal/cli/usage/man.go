package usage

import (
	"fmt"
	"strings"
)

// roffEscaper escapes text so that it comes out as it is, and can be pasted into a shell.
var roffEscaper = strings.NewReplacer(
	`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`,
)

const exitStatus = "0 for yes, 1 for no (no match, findings, differences, a failed expectation or no route), " +
	"and 2 after an error."

func (p Page) man() string {
	var out strings.Builder
	purpose, _, _ := strings.Cut(strings.ReplaceAll(p.Summary, "\n", " ")+" ", ". ")
	fmt.Fprintf(&out, ".TH %s 1 %q \"mappipe %s\" \"mappipe manual\"\n.nh\n.ad l\n",
		strings.ToUpper(p.Name), p.Date, p.Version)
	fmt.Fprintf(&out, ".SH NAME\n%s \\- %s\n", p.Name, roffEscaper.Replace(strings.ToLower(purpose[:1])+purpose[1:]))
	fmt.Fprintf(&out, ".SH SYNOPSIS\n.B %s\n[flags] %s\n", p.Name, roffEscaper.Replace(p.Arguments))
	writeSection(&out, "DESCRIPTION", p.Summary)
	out.WriteString(".SH OPTIONS\n")
	for _, o := range p.options() {
		fmt.Fprintf(&out, ".TP\n\\fB%s\\fR", roffEscaper.Replace(strings.Join(o.names(), ", ")))
		if o.argument != "" {
			fmt.Fprintf(&out, " \\fI%s\\fR", roffEscaper.Replace(o.argument))
		}
		out.WriteString("\n" + textLine(o.text))
	}
	writeSection(&out, "NOTES", p.Notes)
	writeSection(&out, "EXIT STATUS", exitStatus)
	writeSection(&out, "EXAMPLES", p.Examples)
	fmt.Fprintf(&out, ".SH SEE ALSO\n.BR %s (1)\n.PP\nThe full manual is in the docs folder that comes with mappipe.\n",
		strings.Join(p.SeeAlso, " (1),\n.BR "))
	return out.String()
}

// writeSection writes a section in which roff fills the paragraphs, except for their indented lines.
func writeSection(out *strings.Builder, title, text string) {
	if text == "" {
		return
	}
	fmt.Fprintf(out, ".SH %s\n", title)
	isFilled := true
	fill := func(wanted bool) {
		if wanted && !isFilled {
			out.WriteString(".fi\n")
		} else if !wanted && isFilled {
			out.WriteString(".nf\n")
		}
		isFilled = wanted
	}
	for line := range strings.SplitSeq(strings.Trim(text, "\n"), "\n") {
		fill(!strings.HasPrefix(line, " "))
		if line == "" {
			out.WriteString(".PP\n")
		} else {
			out.WriteString(textLine(line))
		}
	}
	fill(true)
}

// textLine returns a line that roff will not take for a request.
func textLine(text string) string {
	if strings.HasPrefix(text, ".") {
		return `\&` + roffEscaper.Replace(text) + "\n"
	}
	return roffEscaper.Replace(text) + "\n"
}
