// Package present shows the wiring to people. A [wiring.Machine] goes in, and out comes a tree of text or a cluster
// for package diagram. It does no analysis of its own. Text from a map is shortened, and is escaped here or by
// diagram.
package present

import (
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/analysis/wiring"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// maxValueLength is the maximum number of characters shown of a name, a value or a message.
const maxValueLength = 40

// nonEmpty returns the texts that are not empty.
func nonEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// describeNames lists a node's names, including the name by which a script finds it.
func describeNames(node *wiring.Node) string {
	var names []string
	for _, n := range node.Names {
		names = append(names, diag.Shorten(n.Text, maxValueLength))
	}
	if len(node.Aliases) > 0 && node.Value(classes.NameKey) != "" && !slices.Contains(names, node.Value(classes.NameKey)) {
		names = append(names, "$"+diag.Shorten(node.Value(classes.NameKey), maxValueLength))
	}
	return strings.Join(names, ", ")
}

// describeSettings returns the keys that decide when and how often a node acts.
func describeSettings(node *wiring.Node) (words []string) {
	if node.Function != nil {
		return []string{filepath.Base(node.ScriptPos.Brief())}
	}
	keys := [...]string{"count", "delay", "wait", "health", "map", "RefireTime", "startvalue", "max", classes.ObjectKey}
	for _, key := range keys {
		value, has := node.Lookup(key)
		switch {
		case classes.IsLight(node.Class()):
			// On a light, delay and wait have nothing to do with time.
		case has:
			words = append(words, key+"="+diag.Shorten(value, maxValueLength))
		case key == "count" && node.Role == classes.Counter:
			words = append(words, "count=2")
		}
	}
	switch {
	case node.Role == classes.Light && node.WaitsForUse:
		words = append(words, "starts off")
	case node.Role == classes.Door && classes.KeyOf(node.Entity) != "":
		words = append(words, "needs the "+classes.KeyName(classes.KeyOf(node.Entity)))
	}
	return words
}

// describeMessage returns the message that a node shows, on one line and in quotes, or "".
func describeMessage(node *wiring.Node) string {
	text := strings.Join(strings.Fields(strings.ReplaceAll(node.Value("message"), `\n`, " ")), " ")
	if text == "" {
		return ""
	}
	return `"` + diag.Shorten(text, maxValueLength) + `"`
}

// describeAbsence says in which of the given modes a node is missing, or returns "". It does not mention that a
// monster is missing in deathmatch, as all monsters are.
func describeAbsence(node *wiring.Node, modes classes.Modes) string {
	if classes.IsMonster(node.Class()) {
		modes &= classes.Skills
	}
	switch missing := modes &^ node.Modes; {
	case missing == 0:
		return ""
	case node.Modes == 0:
		return node.Modes.String()
	case len(missing.String()) < len(node.Modes.String()), missing == classes.Deathmatch:
		return "not " + missing.String()
	}
	return "only " + node.Modes.String()
}

// danglingModes names the modes in which a link dangles, if its name is defined in other modes.
func danglingModes(l *wiring.Link, modes classes.Modes) string {
	if len(l.Wire.Name.Entities) == 0 {
		return ""
	}
	return modes.String()
}

// linkLabel names a link's kind, and its key unless that is the usual key for the kind.
func linkLabel(l *wiring.Link) string {
	label := string(l.Kind)
	switch {
	case l.Wire == nil, l.Wire.Key == "", l.Wire.Key == "target", l.Wire.Key == "killtarget", l.Wire.Key == label:
	case l.Wire.Connection != nil:
		label = describeConnection(l.Wire.Connection)
	default:
		label += " (" + diag.Shorten(l.Wire.Key, maxValueLength) + ")"
	}
	if l.IsDead() {
		label += ", never sent"
	}
	return label
}

func describeConnection(c *level.Connection) string {
	text := diag.Shorten(c.Output, maxValueLength) + " → " + diag.Shorten(c.Input, maxValueLength)
	if c.Parameter != "" {
		text += "(" + diag.Shorten(c.Parameter, maxValueLength) + ")"
	}
	delay, times := c.Timing()
	if delay != 0 {
		text += " after " + decimal.String(delay) + " s"
	}
	if times > 0 {
		text += ", " + diag.Count(times, "time", "times")
	}
	return text
}

// describeMissingEnd says what is missing at the end of a link that has no receiver.
func describeMissingEnd(l *wiring.Link) string {
	switch {
	case l.IsLateBound():
		return "found as the level runs"
	case l.Kind == classes.Call:
		return "the script has no"
	}
	return "nothing is named"
}

// maxTitleNames is the maximum number of names in a machine's title.
const maxTitleNames = 4

// title names a machine by the names that its links use, or else by what kind of machine it is.
func title(m *wiring.Machine) string {
	var names []string
	for _, link := range m.Links {
		if link.Wire == nil || strings.HasPrefix(link.Wire.Name.Text, "!") {
			continue
		}
		if len(names) <= maxTitleNames && !slices.Contains(names, link.Wire.Name.Text) {
			names = append(names, link.Wire.Name.Text)
		}
	}
	for i, name := range names {
		names[i] = diag.Shorten(name, 24)
		if i == maxTitleNames {
			names[i] = "..."
		}
	}
	switch key := slices.IndexFunc(m.Links, func(l wiring.Link) bool { return l.Kind == classes.Unlock }); {
	case len(names) > 0:
		return strings.Join(names, ", ")
	case key >= 0:
		return classes.KeyName(m.Links[key].From.Class())
	case len(m.Links) > 0 && m.Links[0].Kind == classes.Group:
		return "doors that touch"
	}
	return m.Nodes[0].Class()
}
