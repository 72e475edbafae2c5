package fgd

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"mappipe/internal/base/diag"
)

// entTypes gives the FGD's type for each element that defines a key. Any other element defines a string, unless it
// has the name of a list.
var entTypes = map[string]string{
	"integer": "integer", "real": "float", "boolean": "boolean", "integer3": "vector", "real3": "vector",
	"angle": "yaw", "direction": "yaw", "angles": "angle", "color": "color1",
	"target": "target_destination", "targetname": "target_source",
	"sound": "sound", "texture": "material", "model": "studio",
}

// definingTag matches the start of a tag that defines something, or that ends a definition.
var definingTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^<(?:(?:point|group|list|item)\s|/(?:point|group|list)\s*>|[\pL_][^\s>]*\s[^>]*\bkey\s*=)`)
})

// entReader reads Radiant's XML definitions, which have this form:
//
//	<classes>
//	  <list name="LIST"> <item value="…"/> … </list>
//	  <point name="CLASS" box="…"> help <TYPE key="…" value="…">help</TYPE> <flag key="…" bit="…"/> … </point>
//	  <group name="CLASS"> … </group>
//	</classes>
//
// The files are written by hand, and their help and comments are often not well-formed. So only the tags that define
// something are decoded, each by itself.
type entReader struct {
	*scanner
	classes []*Class
	lists   map[string][]string
	// class and list are the definition that is open, if any.
	class *Class
	list  string
}

func (l *loader) readENT(s *scanner) error {
	r := entReader{scanner: s, lists: map[string][]string{}}
	for r.skipToTag() {
		r.readTag()
	}
	if r.class != nil {
		r.fail(r.class.offset, "the class %s has no end tag", diag.Quote(r.class.Name))
	}
	for _, c := range r.classes {
		r.settleTypes(c)
	}
	l.classes = append(l.classes, r.classes...)
	return r.err()
}

// skipToTag passes over help and comments, and reports whether a "<" follows.
func (r *entReader) skipToTag() bool {
	for {
		skipped := strings.IndexByte(r.text[r.pos:], '<')
		if skipped < 0 {
			return false
		}
		r.pos += skipped
		if !strings.HasPrefix(r.text[r.pos:], "<!--") {
			return true
		}
		r.skipComment("<!--", "-->")
	}
}

// readTag reads from a "<" up to the next. It ignores a tag that defines nothing, and a "<" in help.
func (r *entReader) readTag() {
	start := r.pos
	rest, _, _ := strings.Cut(r.text[start+1:], "<")
	r.pos += 1 + len(rest)
	text := strings.ToValidUTF8(r.text[start:r.pos], "?")
	if !definingTag().MatchString(text) {
		return
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false
	token, err := decoder.RawToken()
	if err != nil {
		r.fail(start, `this tag is malformed: expected attributes such as name="value", and then ">"`)
		return
	}
	tag, isStart := token.(xml.StartElement)
	if isStart {
		r.define(tag, start)
	}
	isEmpty := strings.HasSuffix(text[:decoder.InputOffset()], "/>")
	if !isStart || isEmpty && (tag.Name.Local == "point" || tag.Name.Local == "group") {
		r.class = nil
		r.list = ""
	}
}

// define adds what a start tag at an offset defines.
func (r *entReader) define(tag xml.StartElement, offset int) {
	attributes := map[string]string{}
	for _, attribute := range tag.Attr {
		attributes[attribute.Name.Local] = attribute.Value
	}
	r.count(1)
	switch element := tag.Name.Local; {
	case element == "point", element == "group":
		r.beginClass(element == "point", attributes, offset)
	case element == "list":
		r.list = attributes["name"]
	case element == "item" && r.list != "":
		r.lists[r.list] = append(r.lists[r.list], attributes["value"])
	case r.class == nil:
	case element == "flag":
		r.addFlag(attributes["bit"])
	case attributes["key"] != "":
		// The element's name stands for the type until all lists are known.
		r.class.Keys[attributes["key"]] = Key{Type: element, Default: attributes["value"]}
	}
}

func (r *entReader) beginClass(isPoint bool, attributes map[string]string, offset int) {
	c := r.newClass()
	c.offset = offset
	c.Name = strings.TrimSpace(attributes["name"])
	c.Point = isPoint
	c.Brush = !isPoint
	if isPoint {
		c.Size = boxOf(strings.Fields(attributes["box"]))
	}
	if c.Name == "" {
		r.fail(offset, "this class has no name")
	}
	r.class = c
	r.classes = append(r.classes, c)
}

// addFlag adds a bit to the open class's spawnflags. Real files have flags with no valid bit, which are left out.
func (r *entReader) addFlag(bit string) {
	const bits = 32
	flags := Key{Type: "flags", Choices: r.class.Keys["spawnflags"].Choices}
	if number, err := strconv.Atoi(strings.TrimSpace(bit)); err == nil && number >= 0 && number < bits {
		flags.Choices = append(flags.Choices, strconv.FormatInt(1<<number, 10))
	}
	r.class.Keys["spawnflags"] = flags
}

// settleTypes replaces the names of elements in a class's keys with the FGD's types.
func (r *entReader) settleTypes(c *Class) {
	for name, key := range c.Keys {
		switch element := key.Type; {
		case element == "flags":
		case r.lists[element] != nil:
			key.Type = "choices"
			key.Choices = r.lists[element]
		default:
			key.Type = typeByName(name, cmp.Or(entTypes[element], "string"))
		}
		if truth, err := strconv.ParseBool(key.Default); err == nil && key.Type == "boolean" {
			key.Default = map[bool]string{false: "0", true: "1"}[truth]
		}
		c.Keys[name] = key
	}
}
