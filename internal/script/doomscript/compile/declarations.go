package compile

import (
	"slices"

	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// maxGlobalWords limits the global variables to 16 MiB.
const maxGlobalWords = 4 << 20

// function is a function or method that has been declared.
type function struct {
	*code.Function
	hasBody bool
}

func (c *compiler) declare(declarations []syntax.Node) {
	for _, d := range declarations {
		switch d := d.(type) {
		case *syntax.Variables:
			c.globals(d)
		case *syntax.Namespace:
			c.namespace(d)
		case *syntax.Object:
			c.object(d)
		case *syntax.Function:
			c.function(d)
		}
	}
}

func (c *compiler) namespace(d *syntax.Namespace) {
	s := c.scope.lookup(d.Text)
	if s == nil || s.kind != namespaceSymbol {
		c.checkUndeclared(d.Word, s)
		inner := &namespace{prefix: c.scope.prefix + d.Text + "::", outer: c.scope, symbols: map[string]*symbol{}}
		s = &symbol{kind: namespaceSymbol, decl: d, namespace: inner}
		c.scope.symbols[d.Text] = s
		if len(s.namespace.prefix) > maxPrefix {
			c.fail(d, "the full name of this namespace is longer than the limit of %d characters", maxPrefix)
		}
	}
	outer := c.scope
	c.scope = s.namespace
	c.declare(d.Members)
	c.scope = outer
}

// maxPrefix limits the length of a namespace's qualified name, and with it the number of scopes that a lookup visits.
const maxPrefix = 256

func (c *compiler) globals(d *syntax.Variables) {
	typ := c.valueType(d.Word)
	for _, v := range d.List {
		c.checkUndeclared(v.Word, c.scope.lookup(v.Text))
		offset := len(c.Globals)
		c.Globals = append(c.Globals, make([]float32, typ.Words())...)
		if len(c.Globals) > maxGlobalWords {
			c.fail(v, "the globals take more than the limit of 16 MiB")
		}
		c.addVariable(c.scope.symbols, globalSymbol, v.Word, typ, offset)
		c.Variables = append(c.Variables, code.Global{Name: c.scope.prefix + v.Text, Offset: offset})
		if v.Value != nil {
			c.initGlobal(c.Globals[offset:], typ, v.Value)
		}
	}
}

func (c *compiler) initGlobal(words []float32, typ code.Type, value syntax.Node) {
	var given code.Type
	switch literal := value.(type) {
	case *syntax.Number:
		given = floatType
		words[0] = literal.Value
	case *syntax.Vector:
		given = vectorType
		copy(words, literal.Value[:])
	case *syntax.String:
		given = stringType
		if typ == stringType {
			code.StringAt(words).SetString(literal.Text)
			reference := code.Reference{Kind: code.ToString, Name: literal.Text, Pos: literal.Pos}
			c.InitialStrings = append(c.InitialStrings, reference)
		}
	}
	switch {
	case typ.Kind >= code.Boolean:
		c.fail(value, "a global %s cannot start with a value; set it in a function", typ)
	case given != typ:
		c.fail(value, "a global %s can start only with one literal of that type; set it in a function", typ)
	}
}

// signature returns a function with the types of a declaration, but with no name and no code.
func (c *compiler) signature(d *syntax.Function, self *code.Object) *code.Function {
	f := &code.Function{Pos: d.Pos, Result: c.typeNamed(d.Result), Object: self}
	if self != nil {
		f.Parameters = []code.Type{{Kind: code.Entity, Object: self}}
	}
	for _, p := range d.Parameters {
		f.Parameters = append(f.Parameters, c.valueType(p.Type))
	}
	return f
}

func (c *compiler) function(d *syntax.Function) {
	if d.IsEvent {
		c.event(d)
		return
	}
	within := c.scope
	if n := len(d.Qualifiers); n > 0 && c.ObjectNamed[d.Qualifiers[n-1].Text] != nil {
		c.method(c.objects[c.ObjectNamed[d.Qualifiers[n-1].Text]], d)
		return
	} else if n > 0 {
		within = c.namespaceAt(d.Qualifiers)
	}
	s := within.symbols[d.Text]
	if s == nil || s.kind != functionSymbol {
		c.checkUndeclared(d.Word, within.lookup(d.Text))
		s = &symbol{kind: functionSymbol, decl: d, function: c.newFunction(within.prefix+d.Text, c.signature(d, nil))}
		within.symbols[d.Text] = s
	}
	c.define(s.function, d, within)
}

func (c *compiler) newFunction(name string, signature *code.Function) *function {
	signature.Name = name
	c.FunctionNamed[name] = signature
	c.declared = append(c.declared, &function{Function: signature})
	return c.declared[len(c.declared)-1]
}

// define checks a declaration against the function's first declaration, and compiles the body if it has a body.
func (c *compiler) define(f *function, d *syntax.Function, within *namespace) {
	again := c.signature(d, f.Object)
	earlier := c.Files.Line(f.Pos).Brief()
	switch {
	case again.Result != f.Result || !slices.Equal(again.Parameters, f.Parameters):
		c.fail(d, "%s is declared at %s with other types, as %s", f.Name, earlier, formatSignature(f.Function))
	case d.Body == nil:
		return
	case f.hasBody:
		c.fail(d, "%s has a body already, at %s", f.Name, earlier)
	}
	outer := c.scope
	f.hasBody = true
	f.Pos = d.Pos
	c.scope = within
	c.compileBody(f.Function, d)
	c.scope = outer
}

// explicitParameters returns a function's parameters without a method's self.
func explicitParameters(f *code.Function) []code.Type {
	if f.Object != nil {
		return f.Parameters[1:]
	}
	return f.Parameters
}

func formatSignature(f *code.Function) string {
	return code.Signature(f.Result, f.Name, explicitParameters(f))
}

func (c *compiler) event(d *syntax.Function) {
	f := c.signature(d, nil)
	s := c.root.symbols[d.Text]
	switch {
	case c.scope != c.root:
		c.fail(d, "an event is declared outside all namespaces")
	case s == nil || s.kind != eventSymbol:
		c.checkUndeclared(d.Word, s)
		e := &code.Event{Name: d.Text, Index: len(c.Events), Result: f.Result, Parameters: f.Parameters}
		c.Events = append(c.Events, e)
		c.root.symbols[d.Text] = &symbol{kind: eventSymbol, decl: d, event: e}
	case s.event.Result != f.Result || !slices.Equal(s.event.Parameters, f.Parameters):
		c.fail(d, "the event has other types: %s", s.event)
	}
}
