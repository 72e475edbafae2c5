package page

import (
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
)

//go:embed browser/*.js browser/page.css browser/page.html
var files embed.FS

// Template is the HTML around a level's pack.
type Template struct {
	// Policy lets it run its own script and style, and load nothing.
	Policy string

	before, after string
}

// NewTemplate returns the page of a file, or one that may talk to the server that it came from.
func NewTemplate(isLive bool) *Template {
	script := bundle("main.js")
	style := source("page.css")
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	t := &Template{Policy: fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'", hash(script), hash(style))}
	if isLive {
		t.Policy += "; connect-src 'self'"
	}
	before, after, _ := strings.Cut(source("page.html"), "{{pack}}")
	fill := strings.NewReplacer("{{policy}}", t.Policy, "<!--style-->", "<style>"+style+"</style>", "<!--script-->", `<script type="module">`+script+"</script>")
	t.before, t.after = fill.Replace(before), fill.Replace(after)
	return t
}

// Write writes the page with a pack in it. Without one, the page asks its server.
func (t *Template) Write(out io.Writer, pack []byte) error {
	_, err := io.WriteString(out, t.before)
	if pack != nil && err == nil {
		letters := base64.NewEncoder(base64.StdEncoding, out)
		zip := gzip.NewWriter(letters)
		_, err = zip.Write(pack)
		err = errors.Join(err, zip.Close(), letters.Close())
	}
	if err == nil {
		_, err = io.WriteString(out, t.after)
	}
	return err
}

// source returns one of the page's files. A browser hashes it with plain line ends, however it was checked out.
func source(name string) string {
	// The tests would show a name that is not embedded.
	text, _ := files.ReadFile("browser/" + name)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
