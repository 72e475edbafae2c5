package compile

import (
	"cmp"
	"maps"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// symbol is what a name stands for.
type symbol struct {
	kind symbolKind
	decl syntax.Node // nil for the host's events

	typ    code.Type // of a variable
	offset int       // in the frame, among the globals, or among the fields

	function  *function
	event     *code.Event
	namespace *namespace
}

type symbolKind uint8

const (
	localSymbol symbolKind = iota
	globalSymbol
	fieldSymbol
	functionSymbol
	methodSymbol
	eventSymbol
	namespaceSymbol
	typeSymbol
)

func (k symbolKind) String() string {
	return [...]string{"a local", "a global", "a field", "a function", "a method", "an event", "a namespace", "an object type"}[k]
}

type namespace struct {
	prefix  string // of the full names in it
	outer   *namespace
	symbols map[string]*symbol
}

// lookup looks for a name here, and then outward.
func (n *namespace) lookup(name string) *symbol {
	for ; n != nil; n = n.outer {
		if s := n.symbols[name]; s != nil {
			return s
		}
	}
	return nil
}

// lookup returns what a name stands for, leaving aside the members of a method's object.
func (c *compiler) lookup(name string) *symbol {
	if s := c.locals[name]; s != nil && s.offset < c.nextLocal-c.hiddenWords {
		return s
	}
	return c.scope.lookup(name)
}

// checkUndeclared fails if a name that is to be declared stands for something already. Nothing may be shadowed.
func (c *compiler) checkUndeclared(name syntax.Word, taken *symbol) {
	switch {
	case taken == nil:
	case taken.decl == nil:
		c.fail(name, "%s is the name of an event, and nothing may be shadowed", diag.Quote(name.Text))
	case taken.kind == localSymbol:
		c.fail(name, "%s is declared already, on line %d; a local lasts to the end of its function", diag.Quote(name.Text), c.Files.Line(taken.decl.At()).Line)
	default:
		c.fail(name, "%s is declared already, as %s at %s", diag.Quote(name.Text), taken.kind, c.Files.Line(taken.decl.At()).Brief())
	}
}

// maxVariables bounds the globals, locals and fields together, and so the memory of their names.
const maxVariables = 250_000

// addVariable enters a variable into a table, and a vector's parts with it.
func (c *compiler) addVariable(table map[string]*symbol, kind symbolKind, name syntax.Word, typ code.Type, offset int) {
	c.variables++
	if c.variables > maxVariables {
		c.fail(name, "the script declares more than the limit of %d variables", maxVariables)
	}
	table[name.Text] = &symbol{kind: kind, decl: name, typ: typ, offset: offset}
	if typ.Kind == code.Vector {
		for k, part := range [...]string{"_x", "_y", "_z"} {
			hidden := cmp.Or(table[name.Text+part], c.lookup(name.Text+part))
			if hidden != nil && (kind != fieldSymbol || hidden.kind == fieldSymbol) {
				c.stream.Warn(name.Pos, "from here on %s is a part of this vector, and no longer %s", diag.Quote(name.Text+part), hidden.kind)
			}
			table[name.Text+part] = &symbol{kind: kind, decl: name, typ: floatType, offset: offset + k}
		}
	}
}

// resolve returns what a name in an expression stands for.
func (c *compiler) resolve(path *syntax.Path) *symbol {
	if len(path.Qualifiers) > 0 {
		within := c.namespaceAt(path.Qualifiers)
		s := within.symbols[path.Text]
		if s == nil {
			c.fail(path, "%s is not declared%s", diag.Quote(within.prefix+path.Text), suggest(path.Text, within.symbols))
		}
		return s
	}
	s := c.lookup(path.Text)
	// A field may have the name of a type or a namespace, which cannot be meant here.
	if member := c.self.member(path.Text); member != nil && (s == nil || s.kind >= namespaceSymbol) {
		return member
	}
	if s == nil {
		c.failUndeclared(path.Word)
	}
	return s
}

func (c *compiler) failUndeclared(name syntax.Word) {
	switch name.Text {
	case "sys":
		c.fail(name, "sys is no value; it only stands before an event, as in sys.wait( 1 )")
	case "self":
		c.fail(name, "only a method has a self")
	}
	if later := c.locals[name.Text]; later != nil {
		c.fail(name, "%s is not declared until line %d", diag.Quote(name.Text), c.Files.Line(later.decl.At()).Line)
	}
	tables := append(c.self.memberTables(), c.locals)
	for n := c.scope; n != nil; n = n.outer {
		tables = append(tables, n.symbols)
	}
	hint := suggest(name.Text, tables...)
	if hint == "" {
		hint = "; a name must be declared before it is used"
	}
	c.fail(name, "%s is not declared%s", diag.Quote(name.Text), hint)
}

func suggest(name string, tables ...map[string]*symbol) string {
	var names []string
	for _, table := range tables {
		names = append(names, slices.Sorted(maps.Keys(table))...)
	}
	return diag.Suggest(name, names)
}

// namespaceAt follows the names before a "::".
func (c *compiler) namespaceAt(path []syntax.Word) (within *namespace) {
	for i, name := range path {
		s := c.scope.lookup(name.Text)
		if i > 0 {
			s = within.symbols[name.Text]
		}
		switch {
		case s == nil:
			c.fail(name, "there is no namespace %s", diag.Quote(name.Text))
		case s.kind == typeSymbol:
			c.fail(name, "%s is an object type, whose members are reached through a value, with a dot", diag.Quote(name.Text))
		case s.kind != namespaceSymbol:
			c.fail(name, "%s is %s, not a namespace", diag.Quote(name.Text), s.kind)
		}
		within = s.namespace
	}
	return within
}

func (c *compiler) typeNamed(name syntax.Word) code.Type {
	if typ, is := code.BuiltIn(name.Text); is {
		return typ
	}
	o := c.ObjectNamed[name.Text]
	if o == nil {
		names := append([]string{"float", "vector", "string", "boolean", "entity", "void"}, slices.Sorted(maps.Keys(c.ObjectNamed))...)
		c.fail(name, "there is no type %s%s", diag.Quote(name.Text), diag.Suggest(name.Text, names))
	}
	return code.Type{Kind: code.Entity, Object: o}
}

func (c *compiler) valueType(name syntax.Word) code.Type {
	typ := c.typeNamed(name)
	if typ.Kind == code.Void {
		c.fail(name, "void is only for the result of a function")
	}
	return typ
}
