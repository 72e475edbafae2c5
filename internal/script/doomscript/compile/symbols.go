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

	typ    code.Type // a variable's type
	offset int       // a variable's offset in the frame, the globals or the object's fields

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
	return [...]string{
		"a local", "a global", "a field", "a function", "a method", "an event", "a namespace", "an object type",
	}[k]
}

type namespace struct {
	prefix  string // qualifies the names in the namespace, as in "a::b::"
	outer   *namespace
	symbols map[string]*symbol
}

// lookup looks for a name in the namespace, and then in the enclosing namespaces.
func (n *namespace) lookup(name string) *symbol {
	for ; n != nil; n = n.outer {
		if s := n.symbols[name]; s != nil {
			return s
		}
	}
	return nil
}

// lookup returns the local or global symbol for a name, or nil. It ignores the members of a method's object.
func (c *compiler) lookup(name string) *symbol {
	if s := c.locals[name]; s != nil && s.offset < c.nextLocal-c.hiddenWords {
		return s
	}
	return c.scope.lookup(name)
}

// checkUndeclared fails if a name that is being declared already has a symbol. The language allows no shadowing.
func (c *compiler) checkUndeclared(name syntax.Word, taken *symbol) {
	switch {
	case taken == nil:
	case taken.decl == nil:
		c.fail(name, "%s is the name of an event, and nothing may be shadowed", diag.Quote(name.Text))
	case taken.kind == localSymbol:
		const format = "%s is declared already, on line %d; a local lasts to the end of its function"
		c.fail(name, format, diag.Quote(name.Text), c.Files.Line(taken.decl.At()).Line)
	default:
		earlier := c.Files.Line(taken.decl.At())
		c.fail(name, "%s is declared already, as %s at %s", diag.Quote(name.Text), taken.kind, earlier.Brief())
	}
}

// maxVariables limits the total number of globals, locals and fields, and so the memory of the symbol tables.
const maxVariables = 250_000

// addVariable adds a variable to a symbol table. For a vector v it also adds v_x, v_y and v_z.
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
				const format = "from here on %s is a part of this vector, and no longer %s"
				c.stream.Warn(name.Pos, format, diag.Quote(name.Text+part), hidden.kind)
			}
			table[name.Text+part] = &symbol{kind: kind, decl: name, typ: floatType, offset: offset + k}
		}
	}
}

// resolve returns the symbol for a name in an expression, and fails if there is no such symbol.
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
	// A field may share its name with a type or a namespace. In an expression only the field makes sense.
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

// namespaceAt resolves the qualifiers of a name to a namespace.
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
		names := []string{"float", "vector", "string", "boolean", "entity", "void"}
		names = append(names, slices.Sorted(maps.Keys(c.ObjectNamed))...)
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
