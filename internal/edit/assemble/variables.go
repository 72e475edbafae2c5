package assemble

import (
	"regexp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file fills in the variables of an instance, which its keys give as in "replace01" "$colour 255 0 0".

// These are the limits of an instance's variables.
const (
	maxVariables     = 1000
	maxVariableBytes = 1024 // of a variable's name and value together
	// bytesPerItem is how many bytes of filled-in text count as one key toward maxExpanded.
	bytesPerItem = 64
)

// replaceVariables fills in the variables of e, a func_instance, in the values and the connections of its map. Case
// plays no part, and a longer name goes before a shorter one. A variable that begins with "#" is a material.
func (x *expansion) replaceVariables(e *level.Entity, part *level.Map) (err error) {
	values := map[string]string{}
	var names []string
	for _, pair := range e.Pairs {
		name, value, isValued := strings.Cut(pair.Value, " ")
		if !isValued || name == "" || !strings.HasPrefix(strings.ToLower(pair.Key), "replace") {
			continue
		}
		if len(names) == maxVariables || len(pair.Value) > maxVariableBytes {
			const format = "%s is past the limit of %d variables, each of %d bytes"
			return diag.Errorf(x.host.Pos(e.Line), format, e, maxVariables, maxVariableBytes)
		}
		values[strings.ToLower(name)] = value
		names = append(names, regexp.QuoteMeta(name))
	}
	if len(names) == 0 {
		return nil
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(b) - len(a) })
	variable, err := regexp.Compile("(?i)" + strings.Join(names, "|"))
	if err != nil {
		return diag.Errorf(x.host.Pos(e.Line), "the variables of %s cannot be read: %v", e, err)
	}
	replace := func(text *string) {
		*text = variable.ReplaceAllStringFunc(*text, func(name string) string {
			value := values[strings.ToLower(name)]
			if err == nil {
				err = x.count(1+len(value)/bytesPerItem, e)
			}
			if err != nil {
				return ""
			}
			return value
		})
	}
	for _, member := range part.Entities {
		replaceMaterials(member, values)
		for i := 0; i < len(member.Pairs) && !member.IsWorld(); i++ {
			replace(&member.Pairs[i].Value)
		}
		for i := range member.Connections {
			c := &member.Connections[i]
			for _, field := range [...]*string{&c.Target, &c.Input, &c.Parameter, &c.Delay, &c.Times} {
				replace(field)
			}
		}
	}
	return err
}

func replaceMaterials(e *level.Entity, values map[string]string) {
	for _, brush := range e.Brushes {
		for i := range brush.Faces {
			if material := values["#"+strings.ToLower(brush.Faces[i].Texture)]; material != "" {
				brush.Faces[i].Texture = material
			}
		}
	}
}
