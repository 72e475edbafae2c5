package compile

import (
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// body is the state of the function that is being compiled.
type body struct {
	fn     *code.Function
	self   *object // nil unless it is a method
	locals map[string]*symbol
	// next is the place of the next local, and top that of the next temporary.
	next, top int
	// label is the latest instruction that a jump goes to.
	label int
	loop  *loop
	// leaves holds the returns of a destroy that has its base's to call at its end. Otherwise it is nil.
	leaves *jumps
	// isRepeat tells that this is the second copy of a loop's condition, of which nothing is to be noted.
	isRepeat bool
	// unseen is how many words of the latest locals are declared further on in the text than what is being compiled.
	unseen int
}

type loop struct{ breaks, continues jumps }

func (c *compiler) compileBody(f *code.Function, d *syntax.Function) {
	f.Index, f.Entry, f.Frame, c.Functions = len(c.Functions), len(c.Code), f.Result.Words(), append(c.Functions, f)
	c.body = body{fn: f, self: c.objects[f.Object], locals: map[string]*symbol{}, label: f.Entry}
	if c.self != nil {
		c.locals["self"] = &symbol{kind: aLocal, at: d, typ: f.Parameters[0]}
		c.next = 1
	}
	for i, typ := range written(f) {
		c.local(d.Parameters[i].Name, typ)
	}
	words := 0
	for _, locals := range d.Locals {
		// An unknown type is reported where it stands, and takes a word as an object would.
		typ, isBuiltIn := code.BuiltIn(locals.Text)
		if !isBuiltIn {
			typ.Kind = code.Entity
		}
		words += len(locals.List) * typ.Words()
	}
	c.reserve(d, c.next+words)
	if words > 0 {
		c.emit(d, code.Instruction{Op: code.Zero, A: uint16(c.next), C: uint16(words)})
	}
	inherits := c.self != nil && c.self.base != nil
	if inherits && d.Text == code.Init {
		c.callInherited(d)
	} else if inherits && d.Text == code.Destroy {
		c.leaves = &jumps{}
	}
	c.statement(d.Body)
	c.leave(syntax.Word{Pos: d.Body.End})
	c.body = body{}
}

func (c *compiler) callInherited(at syntax.Node) {
	self := c.push(at, value{typ: c.fn.Parameters[0], where: inLocal})
	c.inherited = append(c.inherited, callSite{c.emit(at, code.Instruction{Op: code.Call, A: self.slot()}), c.fn})
	c.top = self.place
}

// leave emits the end of a function. One with a result gives zero.
func (c *compiler) leave(end syntax.Node) {
	if c.leaves != nil {
		c.land(*c.leaves)
		c.callInherited(end)
	}
	if words := uint16(c.fn.Result.Words()); words > 0 {
		c.emit(end, code.Instruction{Op: code.Zero, C: words})
	}
	c.emit(end, code.Instruction{Op: code.Return, C: uint16(c.fn.Result.Words())})
}

func (c *compiler) local(name syntax.Word, typ code.Type) variable {
	if name.Text == "self" && c.self != nil {
		c.fail(name, "in a method, self is the object")
	}
	c.refuse(name, c.visible(name.Text))
	c.addVariable(c.locals, aLocal, name, typ, c.next)
	c.next += typ.Words()
	return variable{symbol: c.locals[name.Text]}
}

func (c *compiler) statement(s syntax.Node) {
	top := c.top
	switch s := s.(type) {
	case *syntax.Block:
		c.statements(s.List)
	case *syntax.Variables:
		for _, v := range s.List {
			if declared := c.local(v.Word, c.valueType(s.Word)); v.Value != nil {
				c.store(v, declared, c.convert(v.Value, c.expression(v.Value), declared.typ))
			}
			c.top = top
		}
	case *syntax.If:
		c.choice(s)
	case *syntax.Loop:
		c.repeat(s)
	case *syntax.Jump:
		c.jumpStatement(s)
	default:
		c.evaluate(s)
	}
	c.top = top
}

func (c *compiler) statements(list []syntax.Node) {
	for _, s := range list {
		c.statement(s)
	}
}

func (c *compiler) choice(s *syntax.If) {
	var ends jumps
	for i, branch := range s.Cases {
		skips := c.jumpIf(branch.Condition, false)
		c.statement(branch.Then)
		if i < len(s.Cases)-1 || s.Else != nil {
			ends = append(ends, c.jump(branch.Condition))
		}
		c.land(skips)
	}
	if s.Else != nil {
		c.statement(s.Else)
	}
	c.land(ends)
}

// repeat puts the condition after the body, so that a round takes one jump. It
// is also compiled once before, which keeps errors in the order of the text.
func (c *compiler) repeat(s *syntax.Loop) {
	outer := c.loop
	c.statements(s.Start)
	c.loop = &loop{}
	if s.Text != "do" && s.Condition != nil {
		c.loop.breaks = c.jumpIf(s.Condition, false)
	}
	top := c.here()
	declared := c.next
	c.statement(s.Body)
	if s.Text == "do" {
		// It goes to the top without testing the condition, as in the original.
		c.aim(c.loop.continues, top)
	} else {
		c.land(c.loop.continues)
		c.unseen = c.next - declared
	}
	c.statements(s.Step)
	if s.Condition == nil {
		c.aim(jumps{c.jump(s)}, top)
	} else {
		c.isRepeat = s.Text != "do"
		c.aim(c.jumpIf(s.Condition, true), top)
		c.isRepeat = false
	}
	c.land(c.loop.breaks)
	c.loop = outer
	c.unseen = 0
}

func (c *compiler) jumpStatement(s *syntax.Jump) {
	switch hasResult := c.fn.Result.Kind != code.Void; {
	case s.Text != "return" && c.loop == nil:
		c.fail(s, "this %s is in no loop", s.Text)
	case s.Text == "break":
		c.loop.breaks = append(c.loop.breaks, c.jump(s))
	case s.Text == "continue":
		c.loop.continues = append(c.loop.continues, c.jump(s))
	case hasResult && s.Value == nil:
		c.fail(s, "%s returns %s, so this needs a value", c.fn.Name, article(c.fn.Result))
	case !hasResult && s.Value != nil:
		c.fail(s.Value, "%s is void, so it returns no value", c.fn.Name)
	case c.leaves != nil:
		*c.leaves = append(*c.leaves, c.jump(s))
	case !hasResult:
		c.emit(s, code.Instruction{Op: code.Return})
	default:
		result := c.inFrame(s, c.convert(s.Value, c.expression(s.Value), c.fn.Result))
		c.emit(s, code.Instruction{Op: byWords(result.typ, code.ReturnWord, code.Return), B: result.slot(), C: uint16(result.typ.Words())})
	}
}
