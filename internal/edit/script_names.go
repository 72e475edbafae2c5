package edit

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/scan"
)

// This file finds an entity's name in a Doom 3 script, and rewrites it. It works on tokens, so the script need not
// compile.

// useKind is what a script does with a name.
type useKind uint8

const (
	useLookup   useKind = iota // finds or names an entity: $gate, sys.getEntity( "gate" )
	useLink                    // puts the name in a key such as "target"
	useIndirect                // has the name, or a prefix of it, in a string that may reach a lookup
)

// nameUse is a place where a script has a name.
type nameUse struct {
	file *scriptFile
	scan.Span
	kind useKind
}

// pos returns the line of the use.
func (u nameUse) pos() diag.Pos {
	return diag.Pos{File: u.file.Name, Line: 1 + diag.CountLines(u.file.Text[:u.Pos])}
}

// scriptFile is one file of a script, with its tokens.
type scriptFile struct {
	scan.Source
	spans []scan.Span
}

func newScriptFile(source scan.Source) (*scriptFile, error) {
	spans, err := scan.Spans(source)
	return &scriptFile{source, spans}, err
}

// has reports whether the tokens from an index on are the given identifiers and punctuation.
func (f *scriptFile) has(index int, texts ...string) bool {
	return index >= 0 && index+len(texts) <= len(f.spans) &&
		slices.EqualFunc(f.spans[index:index+len(texts)], texts, scan.Span.Is)
}

// stringAt returns the value of the token at an index, if that token is a string.
func (f *scriptFile) stringAt(index int) (text string, isString bool) {
	if index < 0 || index >= len(f.spans) || f.spans[index].Kind != scan.String {
		return "", false
	}
	return f.spans[index].Text, true
}

// argumentsOf returns the string literals that calls of an event have as their only argument, and whether some call
// has any other argument.
func (f *scriptFile) argumentsOf(event string) (texts []string, hasOthers bool) {
	for i := range f.spans {
		if !f.has(i, ".", event, "(") {
			continue
		}
		if text, isString := f.stringAt(i + 3); isString && f.has(i+4, ")") {
			texts = append(texts, text)
		} else {
			hasOthers = true
		}
	}
	return texts, hasOthers
}

// includes returns the paths that the file includes.
func (f *scriptFile) includes() (paths []string) {
	for i := range f.spans {
		if path, isString := f.stringAt(i); isString && f.has(i-2, "#", "include") {
			paths = append(paths, path)
		}
	}
	return paths
}

// usesOf returns the places where the file uses a name. The caller sets findsAny if some lookup's argument is not a
// literal.
func (f *scriptFile) usesOf(name string, rules *classes.MapClasses, findsAny bool) (uses []nameUse) {
	name = rules.Profile.FoldName(name)
	for i, span := range f.spans {
		isString := span.Kind == scan.String
		text := rules.Profile.FoldName(span.Text)
		isWhole := isString && text == name && !f.has(i+1, "+")
		key, _ := f.stringAt(i - 2)
		isValue := isWhole && (f.has(i-4, "setSpawnArg", "(") || f.has(i-4, "setKey", "("))
		switch {
		case f.has(i-1, "$") && text == name,
			isWhole && (f.has(i-2, "getEntity", "(") || f.has(i-2, "setName", "(")),
			isWhole && (f.has(i-4, "getName", "(", ")", "==") || f.has(i-4, "getName", "(", ")", "!=")),
			isValue && key == classes.NameKey:
			uses = append(uses, nameUse{f, span, useLookup})
		case isValue && rules.KindOf("", key) != classes.NotLink:
			uses = append(uses, nameUse{f, span, useLink})
		case !isString, !findsAny, f.has(i-1, "$"), f.has(i-2, "print", "("), f.has(i-2, "println", "("):
		case text == name, text != "" && f.has(i+1, "+") && strings.HasPrefix(name, text):
			uses = append(uses, nameUse{f, span, useIndirect})
		}
	}
	return uses
}

// rewritten returns the file's text with some uses replaced by a new name. The uses must be in order.
func (f *scriptFile) rewritten(uses []nameUse, name string) string {
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(name) + `"`
	spans, _ := scan.Spans(scan.Source{Text: name})
	isWord := len(spans) == 1 && spans[0].Kind == scan.Name && spans[0].Text == name
	var text strings.Builder
	copied := 0
	for _, use := range uses {
		text.WriteString(f.Text[copied:use.Pos])
		if use.Kind == scan.Name && isWord {
			text.WriteString(name)
		} else {
			text.WriteString(quoted)
		}
		copied = use.End
	}
	return text.String() + f.Text[copied:]
}
