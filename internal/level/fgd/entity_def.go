package fgd

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// editorTypes gives the FGD's type for the TYPE in a pair "editor_TYPE key" "help". Any other TYPE is a string.
var editorTypes = map[string]string{
	"bool": "boolean", "int": "integer", "float": "float", "vector": "vector", "color": "color1",
	"snd": "sound", "model": "studio", "material": "material", "mat": "material",
}

// entityDef is what one of Doom 3's classes has beyond a [Class], until it has inherited all.
type entityDef struct {
	// mins and maxs are the corners of the editor's box as they are written: three numbers, "?" or "".
	mins, maxs string
	spawnClass string
	// hasValue holds the keys to which the class itself gives a value, if only an empty one.
	hasValue map[string]bool
}

// readEntityDefs parses a file of Doom 3's declarations:
//
//	file = { [ "entityDef" ] name "{" { string string } "}" | kind name "{" … "}" }
func (l *loader) readEntityDefs(s *scanner) error {
	d := declScanner{s}
	// The game passes over stray words and closing braces, so only the last two words before a block count.
	var kind, name string
	for d.next() != 0 {
		if d.accept('}') {
			continue
		}
		if d.next() != '{' {
			kind = name
			name = d.token()
			continue
		}
		if name != "" && (kind == "" || strings.EqualFold(kind, "entityDef")) {
			l.classes = append(l.classes, d.class(name))
		} else {
			d.skipBlock()
		}
		kind = ""
		name = ""
	}
	if strings.EqualFold(kind, "entityDef") || strings.EqualFold(name, "entityDef") {
		d.unexpected(`the name of an entityDef and "{"`)
	}
	return d.err()
}

// class reads the braces of an entityDef. The class is open, since the game's code reads keys that none lists.
func (d declScanner) class(name string) *Class {
	c := d.newClass()
	c.Name = name
	c.Point = true
	c.Open = true
	c.entityDef = &entityDef{hasValue: map[string]bool{}}
	for _, pair := range level.Props(d.pairs(name)) {
		c.addPair(pair.Key, pair.Value)
	}
	// Of an entityDef's bases the first wins, and of an FGD's the last.
	slices.Reverse(c.bases)
	return c
}

// pairs reads the keys and values in an entityDef's braces. The game ignores case in keys, so they are in lower case.
func (d declScanner) pairs(class string) (pairs []level.Pair) {
	d.expect('{')
	for d.next() == '"' {
		key := d.token()
		if next := d.next(); next == 0 || next == '{' || next == '}' {
			d.unexpected("the value of " + diag.Quote(key))
		}
		pairs = append(pairs, level.Pair{Key: strings.ToLower(key), Value: d.token()})
		d.count(1)
	}
	if !d.accept('}') {
		d.unexpected(`a key in quotes, or "}" to end the entityDef ` + diag.Quote(class))
	}
	return pairs
}

// addPair adds what one pair of an entityDef says: a base, a corner of the box, a key's type or a key's default.
func (c *Class) addPair(key, value string) {
	forEditor, isForEditor := strings.CutPrefix(key, "editor_")
	words := strings.Fields(forEditor)
	switch {
	case strings.HasPrefix(key, "inherit"):
		c.bases = append(c.bases, value)
	case key == "spawnclass":
		c.entityDef.spawnClass = value
	case !isForEditor:
		c.Keys[key] = Key{Type: c.Keys[key].Type, Default: value}
		c.entityDef.hasValue[key] = true
	case forEditor == "mins":
		c.entityDef.mins = value
	case forEditor == "maxs":
		c.entityDef.maxs = value
	case len(words) == 2 && words[0] != "setkeyvalue":
		name := words[1]
		c.Keys[name] = Key{Type: editorType(words[0], name), Default: c.Keys[name].Default}
	}
}

// editorType returns the FGD's type for a key that a pair "editor_TYPE key" describes.
func editorType(stated, key string) string {
	if key == "movedir" && stated != "vector" {
		return "yaw"
	}
	return typeByName(key, cmp.Or(editorTypes[stated], "string"))
}

func (e *entityDef) inheritFrom(base *entityDef) {
	e.mins = cmp.Or(e.mins, base.mins)
	e.maxs = cmp.Or(e.maxs, base.maxs)
	e.spawnClass = cmp.Or(e.spawnClass, base.spawnClass)
}

// mergeKey completes a class's key from a base's. A type and a default are separate pairs, so each is inherited alone.
func (e *entityDef) mergeKey(name string, own, inherited Key) Key {
	own.Type = cmp.Or(own.Type, inherited.Type)
	if !e.hasValue[name] {
		own.Default = cmp.Or(own.Default, inherited.Default)
	}
	return own
}

// settleShape sets the box of an entityDef that has inherited all. A class with no box, as "?" says, takes either
// brushes or a model. A light has a box, but may have brushes as its model too.
func (c *Class) settleShape() {
	c.Size = nil
	mins := strings.Fields(c.entityDef.mins)
	maxs := strings.Fields(c.entityDef.maxs)
	if len(mins) == 3 && len(maxs) == 3 {
		c.Size = boxOf(append(mins, maxs...))
	}
	c.Brush = c.Brush || c.Size == nil || c.entityDef.spawnClass == "idLight"
}
