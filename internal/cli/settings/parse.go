package settings

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
)

// backslashHint is for a Windows path between double quotes, where TOML takes a backslash for an escape.
const backslashHint = "write a path with forward slashes, or between single quotes"

// Parse reads the text of a file of settings. An error is a [*diag.Error].
func Parse(path, text string) (*File, error) {
	f := &File{Path: path, text: text, tables: []*table{{}}}
	// Only the decoder checks all of TOML's rules, and only the syntax tree has the places and the order.
	if err := toml.Unmarshal([]byte(text), new(map[string]any)); err != nil {
		return nil, f.syntaxError(err)
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var header []word
	for parser.NextExpression() {
		var err error
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			header = keyOf(node)
			err = f.add(header, nil)
		case unstable.ArrayTable:
			err = f.errorAt(keyOf(node)[0].offset, `a table for some maps has single brackets, as in [maps."dm*"]`)
		case unstable.KeyValue:
			err = f.addPair(header, node)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *File) syntaxError(err error) error {
	offset := 0
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := decodeErr.Position()
		for range line - 1 {
			offset += strings.IndexByte(f.text[offset:], '\n') + 1
		}
		offset += column - 1
	}
	failure := f.errorAt(offset, "this is not TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	if strings.Contains(failure.Source, `\`) {
		failure.Notes = []string{backslashHint}
	}
	return failure
}

// keyOf returns the parts of the dotted key of a table's header or of a pair.
func keyOf(node *unstable.Node) (parts []word) {
	for part := node.Key(); part.Next(); {
		parts = append(parts, word{string(part.Node().Data), int(part.Node().Raw.Offset)})
	}
	return parts
}

// addPair adds "key = value" in the table that some keys lead to.
func (f *File) addPair(within []word, pair *unstable.Node) error {
	path := slices.Concat(within, keyOf(pair))
	value := pair.Value()
	if value.Kind != unstable.InlineTable {
		return f.add(path, value)
	}
	err := f.add(path, nil)
	for inner := value.Children(); err == nil && inner.Next(); {
		err = f.addPair(path, inner.Node())
	}
	return err
}

// add adds the value that some keys lead to from the top level. A nil value stands for the start of a table.
func (f *File) add(path []word, value *unstable.Node) error {
	if path[0].text != mapsKey {
		return f.addSetting(f.tables[0], path, value)
	}
	const example = `settings for some maps are in a table of their own, such as [maps."maps/dm*.map"], with the quotes`
	isUnquotedName := len(path) > 2 && slices.Contains([]string{"map", "vmf"}, path[2].text)
	switch {
	case len(path) <= 2 && value != nil, isUnquotedName:
		return f.errorAt(path[len(path)-1].offset, example)
	case len(path) == 1:
		return nil
	}
	t, err := f.tableFor(path[1])
	if err != nil || len(path) == 2 {
		return err
	}
	return f.addSetting(t, path[2:], value)
}

// tableFor returns the table for a glob, and adds it if it is new.
func (f *File) tableFor(written word) (*table, error) {
	for _, t := range slices.Backward(f.tables[1:]) {
		if t.glob.written == written.text {
			return t, nil
		}
	}
	g, err := newGlob(written.text)
	if err != nil {
		return nil, f.errorAt(written.offset, "the glob %s %v", diag.Quote(written.text), err)
	}
	t := &table{glob: g}
	f.tables = append(f.tables, t)
	return t, nil
}

// addSetting adds the value that some keys lead to from a table: a setting, or one name of a setting that is a table.
func (f *File) addSetting(t *table, path []word, value *unstable.Node) error {
	name := path[0]
	k, isKnown := keys[name.text]
	switch {
	case !isKnown && t == f.tables[0]:
		return f.unknownKey(name, append(Keys(), mapsKey))
	case !isKnown:
		return f.unknownKey(name, Keys())
	case k.shape == pairs && len(path) == 1 && value == nil:
		return nil
	case k.shape == pairs && len(path) == 2 && value != nil:
		return f.addNamedValue(t, name.text, path[1], value)
	case len(path) > 1, value == nil, value.Kind == unstable.Array && !k.shape.isList():
		return f.wrongShape(path[len(path)-1].offset, name.text)
	}
	s := Setting{Key: name.text, Offset: name.offset}
	for _, element := range elementsOf(value) {
		// An array has no place of its own in the tree.
		offset := max(int(element.Raw.Offset), name.offset)
		text, isScalar := textOf(element)
		if !isScalar || !k.shape.allows(element.Kind, text) {
			return f.wrongShape(offset, name.text)
		}
		if k.path != nil && strings.ContainsFunc(text, diag.IsControl) {
			return f.errorAt(offset, "%s has a control character; %s", diag.Quote(text), backslashHint)
		}
		s.values = append(s.values, word{text, offset})
	}
	t.settings = append(t.settings, s)
	return nil
}

// addNamedValue adds one name of a setting that is a table, as the flag's NAME=VALUE.
func (f *File) addNamedValue(t *table, key string, name word, value *unstable.Node) error {
	text, isScalar := textOf(value)
	if !isScalar {
		return f.errorAt(name.offset, "each name in %s takes one value", key)
	}
	if value.Kind == unstable.Bool && key == cvarKey {
		text = map[string]string{"false": "0", "true": "1"}[text]
	}
	pair := word{name.text + "=" + text, name.offset}
	t.settings = append(t.settings, Setting{Key: key, Offset: name.offset, values: []word{pair}})
	return nil
}

func (f *File) wrongShape(offset int, key string) error {
	return f.errorAt(offset, "%s takes %s", key, keys[key].shape)
}

// elementsOf returns the elements of an array. Any other value is its own only element.
func elementsOf(value *unstable.Node) (elements []*unstable.Node) {
	if value.Kind != unstable.Array {
		return []*unstable.Node{value}
	}
	for element := value.Children(); element.Next(); {
		elements = append(elements, element.Node())
	}
	return elements
}

// textOf spells a string, a number or a boolean as a flag takes it.
func textOf(value *unstable.Node) (text string, isScalar bool) {
	text = string(value.Data)
	switch value.Kind {
	case unstable.String, unstable.Bool:
		return text, true
	case unstable.Float:
		return strings.ReplaceAll(text, "_", ""), true
	case unstable.Integer:
		whole, err := strconv.ParseInt(text, 0, 64)
		return strconv.FormatInt(whole, 10), err == nil
	}
	return "", false
}

// allows reports whether a scalar may be the value of a key with the shape, or an element of that value.
func (s shape) allows(kind unstable.Kind, text string) bool {
	switch s {
	case boolean:
		return kind == unstable.Bool
	case number:
		_, isNumber := decimal.Parse(text)
		return isNumber
	case numberList:
		return kind == unstable.Integer || kind == unstable.String
	}
	return kind == unstable.String
}
