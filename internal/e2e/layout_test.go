package e2e

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
)

// mayImport lists, for each area below internal/, the other areas that its packages may import.
var mayImport = map[string][]string{
	"base":     {},
	"level":    {"base"},
	"format":   {"base", "level"},
	"edit":     {"base", "level", "format", "script"},
	"surface":  {"base", "level", "format"},
	"script":   {"base"},
	"sim":      {"base", "level", "format", "edit", "script"},
	"analysis": {"base", "level", "format", "edit", "script", "sim"},
	"view":     {"base", "level", "format", "edit", "surface", "script", "sim", "analysis"},
	"cli":      {"base", "level", "format", "edit", "surface", "script", "sim", "analysis", "view"},
}

// projectImports returns what each package below internal/ and cmd/ imports, tests aside. The project's own
// packages are named by their path below internal/, as in "sim/play", or else as in "cmd/mapcat".
func projectImports(t *testing.T) map[string][]string {
	t.Helper()
	imports := map[string][]string{}
	for _, file := range goFiles(t, "internal", "cmd") {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		dir, err := filepath.Rel(fixture.Root(t), filepath.Dir(file))
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimPrefix(filepath.ToSlash(dir), "internal/")
		list := imports[name]
		for _, spec := range parsed.Imports {
			importPath := strings.Trim(spec.Path.Value, `"`)
			if importPath == "C" {
				t.Errorf("%s uses cgo", file)
			}
			if imported, ours := strings.CutPrefix(importPath, "mappipe/internal/"); ours {
				list = append(list, imported)
			}
		}
		slices.Sort(list)
		imports[name] = slices.Compact(list)
	}
	return imports
}

func areaOf(name string) string {
	area, _, _ := strings.Cut(name, "/")
	return area
}

func TestAreasImportOnlyTheAreasBelowThem(t *testing.T) {
	for name, imports := range projectImports(t) {
		area := areaOf(name)
		allowed, isArea := mayImport[area]
		switch {
		case area == "testutil":
			continue
		case area == "cmd":
			allowed = append([]string{"cli"}, mayImport["cli"]...)
		case !isArea:
			t.Errorf("%s is in none of the areas", name)
		}
		for _, imported := range imports {
			if areaOf(imported) != area && !slices.Contains(allowed, areaOf(imported)) {
				t.Errorf("%s must not import %s", name, imported)
			}
		}
	}
}

// games holds the packages that have a game's rules.
var games = []string{"sim/builtin", "sim/quake", "sim/source", "sim/doom3", "sim/mod"}

func TestOnlyTheFlagsPickAGame(t *testing.T) {
	for name, imports := range projectImports(t) {
		if slices.Contains(games, name) || name == "cli/toolflags" || areaOf(name) == "testutil" {
			continue
		}
		for _, imported := range imports {
			if slices.Contains(games, imported) {
				t.Errorf("%s must take a game as an option, and not import %s", name, imported)
			}
		}
	}
}

// mustNotLink lists, for some packages, the areas and packages that they must not depend on even indirectly.
var mustNotLink = map[string][]string{
	"sim":                     {"level/classes", "edit", "script"},
	"cli":                     {"edit", "surface", "script", "sim", "analysis", "view"},
	"analysis/finding/report": {"analysis/lint", "sim"},
	"cmd/mapgrep":             {"surface", "script", "sim", "analysis", "view"},
	"cmd/mapcat":              {"sim", "analysis", "view"},
	"cmd/brushmesh":           {"sim", "analysis", "view"},
}

func TestSmallPackagesStaySmall(t *testing.T) {
	imports := projectImports(t)
	for name, barred := range mustNotLink {
		linked := slices.Clone(imports[name])
		if len(linked) == 0 {
			t.Errorf("there is no package %s", name)
		}
		for i := 0; i < len(linked); i++ {
			if slices.Contains(barred, linked[i]) || slices.Contains(barred, areaOf(linked[i])) {
				t.Errorf("%s must not link %s", name, linked[i])
			}
			for _, imported := range imports[linked[i]] {
				if !slices.Contains(linked, imported) {
					linked = append(linked, imported)
				}
			}
		}
	}
}

func TestTheArchitecturePageNamesEveryPackage(t *testing.T) {
	page := fixture.Read(t, filepath.Join(fixture.Root(t), "docs", "architecture.md"))
	for name := range projectImports(t) {
		if !strings.Contains(page, "`"+path.Base(name)+"`") {
			t.Errorf("docs/architecture.md does not name %s", name)
		}
	}
}

func TestTheArchitecturePageNamesOnlyFilesThatExist(t *testing.T) {
	root := fixture.Root(t)
	page := fixture.Read(t, filepath.Join(root, "docs", "architecture.md"))
	goFile := regexp.MustCompile("`(?:internal/)?([a-z0-9_]+/[a-z0-9_/]+\\.go)`")
	for _, match := range goFile.FindAllStringSubmatch(page, -1) {
		if _, err := os.Stat(filepath.Join(root, "internal", match[1])); err != nil {
			t.Error(err)
		}
	}
}
