package compile

import (
	"math"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// expression compiles an expression. If the result is a temporary, it is at the offset that was the top of the frame.
func (c *compiler) expression(x syntax.Node) value {
	top := c.top
	v := c.evaluate(x)
	c.top = top
	if v.storage == inTemporary {
		return c.push(x, v)
	}
	return v
}

func (c *compiler) evaluate(x syntax.Node) (v value) {
	switch x := x.(type) {
	case *syntax.Number:
		v = constant(x.Value)
	case *syntax.Vector:
		v = c.produce(x, vectorType, code.Instruction{Op: code.ConstantVector, J: int32(len(c.Vectors))})
		c.Vectors = append(c.Vectors, x.Value)
	case *syntax.String:
		v = c.produce(x, stringType, code.Instruction{Op: code.ConstantString, J: c.stringIndex(x.Text)})
		v.reference = c.addReference(code.ToString, x.Text, x)
	case *syntax.Entity:
		v = c.produce(x, entityType, code.Instruction{Op: code.FindEntity, J: c.stringIndex(x.Text)})
		v.reference = c.addReference(code.ToEntity, x.Text, x)
	case *syntax.Path, *syntax.Member:
		v = c.load(x, c.lvalue(x))
	case *syntax.Unary:
		v = c.unary(x)
	case *syntax.Binary:
		v = c.binary(x.Word, c.expression(x.X), c.expression(x.Y))
	case *syntax.Assignment:
		v = c.assign(x)
	case *syntax.Call:
		v = c.call(x, nil)
	}
	return v
}

// lvalue resolves the variable or field that an expression names.
func (c *compiler) lvalue(x syntax.Node) (v lvalue) {
	var name string
	switch x := x.(type) {
	case *syntax.Path:
		// If the name is a field, its object is self, which is at offset 0 like the zero value of v.object.
		v.symbol = c.resolve(x)
		name = x.Text
	case *syntax.Member:
		if isSys(x.X) {
			c.fail(x, "sys has only events, which are called with parentheses")
		}
		v.object = c.expression(x.X)
		name = x.Text
		v.symbol = c.member(x, v.object.typ, false)
	case *syntax.Unary:
		if x.Text == "(" {
			return c.lvalue(x.X)
		}
	}
	switch {
	case v.symbol == nil:
		c.fail(x, "only a variable or a field can be changed")
	case v.kind == functionSymbol, v.kind == methodSymbol, v.kind == eventSymbol:
		c.fail(x, "%s is %s, and is called with parentheses", diag.Quote(name), v.kind)
	case v.kind > fieldSymbol:
		c.fail(x, "%s is %s, not a variable", diag.Quote(name), v.kind)
	}
	return v
}

func isSys(x syntax.Node) bool {
	path, is := x.(*syntax.Path)
	return is && path.Text == "sys"
}

// member returns the field, method or event that follows a dot. A field may have an event's name.
func (c *compiler) member(x *syntax.Member, of code.Type, isCalled bool) *symbol {
	if of.Kind != code.Entity {
		hint := ""
		if of == vectorType {
			hint = "; the parts of a vector v are v_x, v_y and v_z"
		}
		c.fail(x, "a dot needs an entity or an object before it, not %s%s", withArticle(of), hint)
	}
	o := c.objects[of.Object]
	global := c.root.symbols[x.Text]
	isEvent := global != nil && global.kind == eventSymbol
	if s := o.member(x.Text); s != nil && (s.kind != fieldSymbol || !isCalled || !isEvent) {
		return s
	}
	if isEvent {
		return global
	}
	hint := diag.Suggest(x.Text, c.memberNames(o, isCalled))
	switch {
	case o != nil:
		c.fail(x, "%s has no member %s%s", o.Name, diag.Quote(x.Text), hint)
	case hint == "" && c.isAnyMember(x.Text):
		c.fail(x, "a plain entity has no members; assign it to a variable of the object's type first")
	default:
		c.fail(x, "there is no event %s%s", diag.Quote(x.Text), hint)
	}
	return nil
}

func (c *compiler) assign(x *syntax.Assignment) value {
	to := c.lvalue(x.X)
	v := c.expression(x.Y)
	if x.Text == "=" {
		return c.store(x, to, c.convert(x.Y, v, to.typ))
	}
	return c.compoundAssign(x.Word, to, v)
}

// compoundAssign compiles a compound assignment such as "+=".
func (c *compiler) compoundAssign(op syntax.Word, to lvalue, by value) value {
	var fits bool
	switch op.Text {
	case "+=", "-=":
		fits = by.typ == to.typ && (to.typ == floatType || to.typ == vectorType)
	case "*=", "/=":
		fits = by.typ == floatType && (to.typ == floatType || to.typ == vectorType)
	default:
		fits = by.typ == floatType && to.typ == floatType
	}
	if !fits {
		c.failMismatch(op, to.typ, by.typ)
	}
	old := c.load(op, to)
	if op.Text == "/=" && to.typ == vectorType {
		return c.store(op, to, c.emitBinary(op, vectorType, code.DivideVector, old, by))
	}
	v := c.binary(syntax.Word{Text: op.Text[:1], Pos: op.Pos}, old, by)
	if op.Text == "%=" {
		c.producer(v).When = true
	}
	return c.store(op, to, v)
}

func (c *compiler) unary(x *syntax.Unary) value {
	switch x.Text {
	case "(":
		return c.expression(x.X)
	case "thread":
		call, is := withoutParentheses(x.X).(*syntax.Call)
		if !is {
			c.fail(x, "thread needs a call after it")
		}
		return c.call(call, x)
	case "++", "--":
		to := c.lvalue(x.X)
		if to.typ != floatType {
			c.fail(x, "%s needs a float, not %s", x.Text, withArticle(to.typ))
		}
		return c.compoundAssign(syntax.Word{Text: x.Text[:1] + "=", Pos: x.Pos}, to, constant(1))
	}
	switch v := c.expression(x.X); {
	case x.Text == "!":
		return c.truthTest(x, v, false)
	case x.Text == "-" && (v.typ == floatType || v.typ == vectorType):
		return c.binary(syntax.Word{Text: "*", Pos: x.Pos}, v, constant(-1))
	case v.typ != floatType:
		c.fail(x, "%s does not work on %s", x.Text, withArticle(v.typ))
		return v
	case x.Text == "~" && v.storage == isConstant:
		return constant(float32(^code.ToInt32(v.number)))
	case x.Text == "~":
		return c.produce(x, floatType, code.Instruction{Op: code.Complement, B: v.slot()})
	case v.storage == isConstant:
		return constant(float32(math.Trunc(float64(v.number))) + 0)
	default:
		return c.produce(x, floatType, code.Instruction{Op: code.Truncate, B: v.slot()})
	}
}

func withoutParentheses(x syntax.Node) syntax.Node {
	for {
		group, isUnary := x.(*syntax.Unary)
		if !isUnary || group.Text != "(" {
			return x
		}
		x = group.X
	}
}
