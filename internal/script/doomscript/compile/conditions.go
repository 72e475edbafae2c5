package compile

import (
	"slices"

	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// jumpList holds the indices of jump instructions whose target has not been patched in yet.
type jumpList []int

func (c *compiler) jump(at syntax.Node) int { return c.emit(at, code.Instruction{Op: code.Jump}) }

// newLabel marks the next instruction as a jump target, and returns its index.
func (c *compiler) newLabel() int {
	c.label = len(c.Code)
	return c.label
}

func (c *compiler) patch(from jumpList, to int) {
	for _, pc := range from {
		c.Code[pc].J = int32(to)
	}
}

func (c *compiler) patchHere(from jumpList) { c.patch(from, c.newLabel()) }

// jumpIf compiles a condition, and returns the jumps that are taken if its truth equals when.
func (c *compiler) jumpIf(condition syntax.Node, when bool) jumpList {
	switch x := condition.(type) {
	case *syntax.Unary:
		if x.Text == "(" || x.Text == "!" {
			return c.jumpIf(x.X, when == (x.Text == "("))
		}
	case *syntax.Binary:
		// The language evaluates both operands, but skipping an operand without side effects cannot be observed.
		if isLogical(x) && c.isComparison(x.X) && c.isComparison(x.Y) {
			decides := x.Text == "||"
			early := c.jumpIf(x.X, decides)
			late := c.jumpIf(x.Y, when)
			if decides == when {
				return append(early, late...)
			}
			c.patchHere(early)
			return late
		}
	}
	top := c.top
	v := c.expression(condition)
	if v.typ != floatType && v.typ != booleanType {
		v = c.truthTest(condition, v, true)
	}
	c.top = top
	if v.storage == isConstant {
		if (v.number != 0) != when {
			return nil
		}
		return jumpList{c.jump(condition)}
	}
	if in := c.producer(v); in != nil {
		if op, can := in.Op.AsJump(); can {
			in.Op = op
			in.When = in.When == when
			return jumpList{len(c.Code) - 1}
		}
	}
	return jumpList{c.emit(condition, code.Instruction{Op: code.JumpEqualK, B: v.slot(), When: !when})}
}

func isLogical(x *syntax.Binary) bool { return x.Text == "&&" || x.Text == "||" }

// isComparison reports whether an expression only compares variables and numbers, and so has no side effects. It
// gives up on expressions that nest deeper than handwritten code does.
func (c *compiler) isComparison(x syntax.Node) bool {
	const maxDepth = 8
	for range maxDepth {
		switch node := x.(type) {
		case *syntax.Unary:
			x = node.X
			if node.Text != "(" {
				return false
			}
		case *syntax.Binary:
			if !isLogical(node) {
				return comparisons[node.Text] != nil && !slices.ContainsFunc([]syntax.Node{node.X, node.Y}, isCompound)
			}
			x = node.X
			if !c.isComparison(node.Y) {
				return false
			}
		default:
			return false
		}
	}
	return false
}

func isCompound(x syntax.Node) bool {
	switch x.(type) {
	case *syntax.Path, *syntax.Number:
		return false
	}
	return true
}

// truthTest converts a value of any type to a float, which is 1 if the value's truth equals when, and otherwise 0.
func (c *compiler) truthTest(at syntax.Node, v value, when bool) value {
	in := code.Instruction{Op: code.EqualK, B: v.slot(), When: !when}
	switch {
	case v.typ.Kind == code.Void:
		c.fail(at, "this has no value to test")
	case v.storage == isConstant:
		return constant(code.FromBool((v.number != 0) == when))
	case v.typ != floatType && v.typ != booleanType:
		c.noteTest(v)
		zero := c.produce(at, v.typ, code.Instruction{Op: code.Zero, C: uint16(v.typ.Words())})
		in.Op = equalities[v.typ.Kind]
		in.C = zero.slot()
		c.top = zero.offset
	}
	return c.produce(at, floatType, in)
}
