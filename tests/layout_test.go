package tests

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/fixture"
)

// layout reads the rows of the package table in the architecture page.
func layout(t *testing.T) map[string]int {
	t.Helper()
	rows := map[string]int{}
	page := fixture.Read(t, filepath.Join(fixture.Root(t), "docs", "architecture.md"))
	for i, row := range regexp.MustCompile("(?m)^\\| (`[a-z`, ]+`) \\|").FindAllStringSubmatch(page, -1) {
		for name := range strings.SplitSeq(row[1], ", ") {
			rows[strings.Trim(name, "`")] = i
		}
	}
	return rows
}

// barred lists imports that point up the layout, but would break a seam.
var barred = map[string][]string{"sim": {"classes"}, "play": {"game"}}

func TestImportsPointUpTheLayout(t *testing.T) {
	rows := layout(t)
	for _, path := range goFiles(t, "internal", "cmd") {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		name := file.Name.Name
		row, listed := rows[name]
		if name == "main" {
			row = rows["fixture"]
		} else if !listed {
			t.Errorf("package %s is not in docs/architecture.md", name)
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "mappipe/internal/")
			if imported = filepath.Base(imported); imported == "C" || ours && (rows[imported] >= row || slices.Contains(barred[name], imported)) {
				t.Errorf("%s must not import %s", path, imported)
			}
		}
	}
}
