package syntax

func (p *parser) block() *Block {
	b := &Block{Word: Word{"{", p.token.Pos}}
	b.End = p.braces(func() { b.List = append(b.List, p.statement()) })
	return b
}

func (p *parser) statement() Node {
	switch t := p.token; {
	case t.Is("{"):
		return p.block()
	case t.Is(";"):
		return &Block{Word: p.next()}
	case t.Is("if"):
		return p.ifStatement()
	case t.Is("while"):
		return &Loop{Word: p.next(), Condition: p.condition(), Body: p.body()}
	case t.Is("do"):
		loop := &Loop{Word: p.next(), Body: p.body()}
		p.expect("while")
		loop.Condition = p.condition()
		p.expect(";")
		return loop
	case t.Is("for"):
		return p.forLoop()
	case t.Is("break"), t.Is("continue"), t.Is("return"):
		jump := &Jump{Word: p.next()}
		if t.Is("return") && !p.token.Is(";") {
			jump.Value = p.fullExpression()
		}
		p.expect(";")
		return jump
	case p.isBuiltInType(), (isName(t) || t.Is("int")) && isName(p.ahead):
		locals := p.variables(p.typeName("a type"))
		p.locals = append(p.locals, locals)
		return locals
	}
	x := p.fullExpression()
	p.expect(";")
	return x
}

// body parses the statement that an if, an else or a loop controls.
func (p *parser) body() Node {
	if p.token.Is("{") {
		return p.block()
	}
	p.nest()
	s := p.statement()
	p.depth--
	return s
}

func (p *parser) condition() Node {
	p.expect("(")
	x := p.fullExpression()
	p.expect(")")
	return x
}

func (p *parser) ifStatement() *If {
	s := &If{Word: p.next()}
	for {
		s.Cases = append(s.Cases, Case{p.condition(), p.body()})
		if !p.accept("else") {
			return s
		}
		if !p.accept("if") {
			s.Else = p.body()
			return s
		}
	}
}

func (p *parser) forLoop() *Loop {
	loop := &Loop{Word: p.next()}
	p.expect("(")
	if p.isBuiltInType() {
		p.fail(p.token.Pos, "a for loop declares nothing; declare this before it")
	}
	p.list(";", func() { loop.Init = append(loop.Init, p.fullExpression()) })
	if !p.token.Is(";") {
		loop.Condition = p.fullExpression()
	}
	p.expect(";")
	p.list(")", func() { loop.Step = append(loop.Step, p.fullExpression()) })
	loop.Body = p.body()
	return loop
}
