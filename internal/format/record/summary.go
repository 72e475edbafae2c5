package record

import (
	"cmp"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// Summary is a record on one line, for people: "file:line: #id classname key=value…".
// All its parts are safe to print.
type Summary struct {
	Location, Subject, Keys string
}

// Summarize describes a record of the given map.
func Summarize(m *level.Map, r Record) Summary {
	var keys strings.Builder
	if e := r.Entity; e != nil {
		for _, prop := range level.Props(e.Pairs) {
			if prop.Key != "classname" {
				writeKey(&keys, prop.Key, prop.Value)
			}
		}
		return summary(m.Pos(e.Line).File, e.Line, e.String(), keys.String())
	}
	for _, field := range r.Fields.Items {
		switch text, isFlat := field.Flat(); {
		case field.Name == "file", field.Name == "line", field.Name == "id", field.Name == "classname":
		case isFlat:
			writeKey(&keys, field.Name, text)
		default:
			// A nested value, such as a brush's faces, is shown as its number of items.
			writeKey(&keys, field.Name, strconv.Itoa(len(field.Items)))
		}
	}
	subject := r.Fields.Get("classname").Text
	if id := r.ID(); id.Kind == Number {
		subject = "#" + id.Text + " " + subject
	}
	// A change may point into the old map, and be grouped with the new.
	file := cmp.Or(r.Fields.Get("file").Text, m.File)
	return summary(file, int(level.Bits(r.Fields.Get("line").Number())), subject, keys.String())
}

func summary(location string, line int, subject, keys string) Summary {
	if line > 0 {
		location += ":" + strconv.Itoa(line)
	}
	return Summary{diag.Escape(location) + ":", diag.Escape(strings.TrimSpace(subject)), keys}
}

func writeKey(out *strings.Builder, key, value string) {
	out.WriteString(" " + quoteIfNeeded(key) + "=" + quoteIfNeeded(value))
}

// quoteIfNeeded puts text in quotes unless it reads as one word without them.
func quoteIfNeeded(text string) string {
	escaped := diag.Escape(text)
	if text == "" || escaped != text || strings.ContainsAny(text, ` ="`) {
		return `"` + escaped + `"`
	}
	return text
}
