package page

import (
	"fmt"
	"regexp"
	"strings"
)

// bundle joins a module and those that it imports, since a page on disk can import none. Each keeps its own scope.
// The modules import names in braces, export only declarations, and form no cycle.
func bundle(main string) string {
	imports := regexp.MustCompile(`(?m)^import (\{[^}]*\}) from "\./([\w.]+)";$`)
	exports := regexp.MustCompile(`(?m)^export ((?:async function|function|class|const) (\w+))`)
	var script strings.Builder
	script.WriteString("\nconst modules = {};\n")
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		text := source(name)
		for _, match := range imports.FindAllStringSubmatch(text, -1) {
			add(match[2])
		}
		var names []string
		for _, match := range exports.FindAllStringSubmatch(text, -1) {
			names = append(names, match[2])
		}
		text = exports.ReplaceAllString(imports.ReplaceAllString(text, `const $1 = modules["$2"];`), "$1")
		fmt.Fprintf(&script, "{\n%smodules[%q] = { %s };\n}\n", text, name, strings.Join(names, ", "))
	}
	add(main)
	return script.String()
}
