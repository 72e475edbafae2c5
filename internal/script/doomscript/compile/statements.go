package compile

import (
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// functionState is the state of the function that is being compiled.
type functionState struct {
	fn     *code.Function
	self   *object // nil unless the function is a method
	locals map[string]*symbol
	// nextLocal is the offset of the next local, and top is the offset of the next temporary.
	nextLocal, top int
	// label is the index of the latest jump target. No instruction before it may be rewritten.
	label int
	loop  *loop
	// returnJumps holds the return statements of a destroy method that must end by calling its base type's destroy. In
	// any other function it is nil.
	returnJumps *jumpList
	// inConditionCopy is set during the second copy of a loop's condition, which adds no references or warnings.
	inConditionCopy bool
	// hiddenWords is the size of the latest locals that are out of scope: a loop's step and condition are compiled
	// after its body, but come before the body in the source.
	hiddenWords int
}

type loop struct{ breaks, continues jumpList }

func (c *compiler) compileBody(f *code.Function, d *syntax.Function) {
	f.Index = len(c.Functions)
	f.Entry = len(c.Code)
	f.FrameSize = f.Result.Words()
	c.Functions = append(c.Functions, f)
	c.functionState = functionState{fn: f, self: c.objects[f.Object], locals: map[string]*symbol{}, label: f.Entry}
	if c.self != nil {
		c.locals["self"] = &symbol{kind: localSymbol, decl: d, typ: f.Parameters[0]}
		c.nextLocal = 1
	}
	for i, typ := range explicitParameters(f) {
		c.declareLocal(d.Parameters[i].Name, typ)
	}
	words := 0
	for _, locals := range d.Locals {
		// An unknown type is reported later, at its declaration. Here it takes one word, as an object does.
		typ, isBuiltIn := code.BuiltIn(locals.Text)
		if !isBuiltIn {
			typ.Kind = code.Entity
		}
		words += len(locals.List) * typ.Words()
	}
	c.reserve(d, c.nextLocal+words)
	if words > 0 {
		c.emit(d, code.Instruction{Op: code.Zero, A: uint16(c.nextLocal), C: uint16(words)})
	}
	inherits := c.self != nil && c.self.base != nil
	if inherits && d.Text == code.Init {
		c.callInherited(d)
	} else if inherits && d.Text == code.Destroy {
		c.returnJumps = &jumpList{}
	}
	c.statement(d.Body)
	c.epilogue(syntax.Word{Pos: d.Body.End})
	c.functionState = functionState{}
}

func (c *compiler) callInherited(at syntax.Node) {
	self := c.push(at, value{typ: c.fn.Parameters[0], storage: inLocal})
	c.inherited = append(c.inherited, callSite{c.emit(at, code.Instruction{Op: code.Call, A: self.slot()}), c.fn})
	c.top = self.offset
}

// epilogue emits the end of a function. A function with a result returns zero if it runs off its end.
func (c *compiler) epilogue(end syntax.Node) {
	if c.returnJumps != nil {
		c.patchHere(*c.returnJumps)
		c.callInherited(end)
	}
	if words := uint16(c.fn.Result.Words()); words > 0 {
		c.emit(end, code.Instruction{Op: code.Zero, C: words})
	}
	c.emit(end, code.Instruction{Op: code.Return, C: uint16(c.fn.Result.Words())})
}

func (c *compiler) declareLocal(name syntax.Word, typ code.Type) lvalue {
	if name.Text == "self" && c.self != nil {
		c.fail(name, "in a method, self is the object")
	}
	c.checkUndeclared(name, c.lookup(name.Text))
	c.addVariable(c.locals, localSymbol, name, typ, c.nextLocal)
	c.nextLocal += typ.Words()
	return lvalue{symbol: c.locals[name.Text]}
}

func (c *compiler) statement(s syntax.Node) {
	top := c.top
	switch s := s.(type) {
	case *syntax.Block:
		c.statements(s.List)
	case *syntax.Variables:
		for _, v := range s.List {
			declared := c.declareLocal(v.Word, c.valueType(s.Word))
			if v.Value != nil {
				c.store(v, declared, c.convert(v.Value, c.expression(v.Value), declared.typ))
			}
			c.top = top
		}
	case *syntax.If:
		c.ifStatement(s)
	case *syntax.Loop:
		c.loopStatement(s)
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

func (c *compiler) ifStatement(s *syntax.If) {
	var ends jumpList
	for i, branch := range s.Cases {
		skips := c.jumpIf(branch.Condition, false)
		c.statement(branch.Then)
		if i < len(s.Cases)-1 || s.Else != nil {
			ends = append(ends, c.jump(branch.Condition))
		}
		c.patchHere(skips)
	}
	if s.Else != nil {
		c.statement(s.Else)
	}
	c.patchHere(ends)
}

// loopStatement compiles a loop with its condition after the body, so that an iteration takes one jump. The
// condition is also compiled once before the body, which keeps errors in source order.
func (c *compiler) loopStatement(s *syntax.Loop) {
	outer := c.loop
	c.statements(s.Init)
	c.loop = &loop{}
	if s.Text != "do" && s.Condition != nil {
		c.loop.breaks = c.jumpIf(s.Condition, false)
	}
	top := c.newLabel()
	declared := c.nextLocal
	c.statement(s.Body)
	if s.Text == "do" {
		// As in Doom 3, continue goes to the top of a do loop without testing the condition.
		c.patch(c.loop.continues, top)
	} else {
		c.patchHere(c.loop.continues)
		c.hiddenWords = c.nextLocal - declared
	}
	c.statements(s.Step)
	if s.Condition == nil {
		c.patch(jumpList{c.jump(s)}, top)
	} else {
		c.inConditionCopy = s.Text != "do"
		c.patch(c.jumpIf(s.Condition, true), top)
		c.inConditionCopy = false
	}
	c.patchHere(c.loop.breaks)
	c.loop = outer
	c.hiddenWords = 0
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
		c.fail(s, "%s returns %s, so this needs a value", c.fn.Name, withArticle(c.fn.Result))
	case !hasResult && s.Value != nil:
		c.fail(s.Value, "%s is void, so it returns no value", c.fn.Name)
	case c.returnJumps != nil:
		*c.returnJumps = append(*c.returnJumps, c.jump(s))
	case !hasResult:
		c.emit(s, code.Instruction{Op: code.Return})
	default:
		result := c.materialize(s, c.convert(s.Value, c.expression(s.Value), c.fn.Result))
		op := opForSize(result.typ, code.ReturnWord, code.Return)
		c.emit(s, code.Instruction{Op: op, B: result.slot(), C: uint16(result.typ.Words())})
	}
}
