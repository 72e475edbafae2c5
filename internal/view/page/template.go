package page

import (
	"compress/gzip"
	"crypto/sha256"
	_ "embed" // for the go:embed directives
	"encoding/base64"
	"errors"
	"io"
	"strings"
)

// A page that is opened from disk cannot import modules, so esbuild joins the modules in browser/ into bundle.js.
//go:generate bash ../../../scripts/bundle

var (
	//go:embed bundle.js
	bundledScript string
	//go:embed browser/page.css
	styleSheet string
	//go:embed browser/page.html
	pageHTML string
)

// Template is the HTML around a level's pack.
type Template struct {
	// Policy is the content security policy. It lets the page use its own script and style, and load nothing.
	Policy string

	before, after string
}

// NewTemplate returns the template for a standalone file, or for a live page, which may connect to its server.
func NewTemplate(isLive bool) *Template {
	script := withUnixLineEnds(bundledScript)
	style := withUnixLineEnds(styleSheet)
	t := &Template{Policy: strings.Join([]string{
		"default-src 'none'",
		"script-src " + hashSource(script),
		"style-src " + hashSource(style),
		"img-src data:",
		"base-uri 'none'",
		"form-action 'none'",
		"require-trusted-types-for 'script'",
	}, "; ")}
	if isLive {
		t.Policy += "; connect-src 'self'"
	}
	before, after, _ := strings.Cut(withUnixLineEnds(pageHTML), "{{pack}}")
	fill := strings.NewReplacer(
		"{{policy}}", t.Policy,
		"<!--style-->", "<style>"+style+"</style>",
		"<!--script-->", `<script type="module">`+script+"</script>",
	)
	t.before = fill.Replace(before)
	t.after = fill.Replace(after)
	return t
}

// Write writes the page with a pack embedded in it. If the pack is nil, the page gets its level from its server.
func (t *Template) Write(out io.Writer, pack []byte) error {
	_, err := io.WriteString(out, t.before)
	if pack != nil && err == nil {
		encoder := base64.NewEncoder(base64.StdEncoding, out)
		zip := gzip.NewWriter(encoder)
		_, err = zip.Write(pack)
		err = errors.Join(err, zip.Close(), encoder.Close())
	}
	if err == nil {
		_, err = io.WriteString(out, t.after)
	}
	return err
}

// hashSource returns the expression by which a content security policy allows an inline script or style.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// withUnixLineEnds undoes a checkout's CRLF line ends. A browser does the same before it hashes a script or a style.
func withUnixLineEnds(text string) string {
	return strings.ReplaceAll(text, "\r\n", "\n")
}
