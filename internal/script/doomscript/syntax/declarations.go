package syntax

import "slices"

// declaration parses a declaration, and appends it to a list.
func (p *parser) declaration(list []Node) []Node {
	switch {
	case p.accept("namespace"):
		n := &Namespace{Word: p.name()}
		p.braces(func() { n.Members = p.declaration(n.Members) })
		return append(list, n)
	case p.accept("object"):
		o := &Object{Word: p.name()}
		if p.accept(":") {
			o.Base = new(p.name())
		}
		p.braces(func() { o.Members = p.member(o.Members) })
		p.expect(";")
		return append(list, o)
	case p.accept("scriptEvent"):
		f := &Function{Result: p.typeName("a type"), Word: p.name(), IsEvent: true}
		p.parameters(f)
		p.expect(";")
		return append(list, f)
	}
	return p.member(list)
}

// member parses a declaration of variables or of a function, which an object can also hold, and appends it to a list.
func (p *parser) member(list []Node) []Node {
	if p.accept(";") {
		return list
	}
	typ := p.typeName("a declaration")
	if !p.ahead.Is("(") && !p.ahead.Is("::") {
		return append(list, p.variables(typ))
	}
	f := &Function{Result: typ}
	f.Qualifiers, f.Word = p.path()
	p.parameters(f)
	if !p.accept(";") {
		f.Body = p.block()
		f.Locals = p.locals
		p.locals = nil
	}
	return append(list, f)
}

func (p *parser) isBuiltInType() bool { return slices.ContainsFunc(builtInTypes, p.token.Is) }

func (p *parser) typeName(what string) Word {
	switch {
	case p.token.Is("int"):
		p.fail(p.token.Pos, "there is no type int; every number is a float")
	case !p.isBuiltInType() && !isName(p.token):
		p.expected(what)
	}
	return p.next()
}

func (p *parser) variables(typ Word) *Variables {
	v := &Variables{Word: typ}
	for more := true; more; more = p.accept(",") {
		variable := Variable{Word: p.name()}
		p.operators = 0
		if p.accept("=") {
			variable.Value = p.expression()
		}
		v.List = append(v.List, variable)
	}
	p.expect(";")
	return v
}

func (p *parser) parameters(f *Function) {
	p.expect("(")
	if p.token.Is("void") && p.ahead.Is(")") {
		p.fail(p.token.Pos, "a function with no parameters has nothing in its parentheses")
	}
	p.list(")", func() {
		f.Parameters = append(f.Parameters, Parameter{p.typeName("a parameter's type"), p.name()})
	})
}
