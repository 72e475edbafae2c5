package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
)

// These escape the parts of a workflow command. Line ends have been escaped before they apply.
var (
	messageEscaper  = strings.NewReplacer("%", "%25")
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes a finding as the workflow command that makes an annotation in GitHub Actions. The annotation spans
// from the entity's first line to the line at fault.
func GitHub(out io.Writer, f *finding.Finding) error {
	properties := "file=" + propertyEscaper.Replace(diag.Escape(filepath.ToSlash(filepath.Clean(f.SourceFile()))))
	if f.Line > 0 {
		properties += fmt.Sprintf(",line=%d,endLine=%d", f.Line, lastLine(f))
	}
	message := messageEscaper.Replace(sentence(f))
	_, err := fmt.Fprintf(out, "::%s %s,title=%s::%s\n", f.Severity, properties, f.Rule, message)
	return err
}
