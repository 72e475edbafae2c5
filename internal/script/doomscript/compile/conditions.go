package compile

import (
	"slices"

	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// jumpList lists instructions that have yet to be told where they go.
type jumpList []int

func (c *compiler) jump(at syntax.Node) int { return c.emit(at, code.Instruction{Op: code.Jump}) }

// newLabel returns the next instruction, for a jump to go to.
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

// jumpIf emits the jumps that are taken when a condition is true, or when it is false.
func (c *compiler) jumpIf(condition syntax.Node, when bool) jumpList {
	switch x := condition.(type) {
	case *syntax.Unary:
		if x.Text == "(" || x.Text == "!" {
			return c.jumpIf(x.X, when == (x.Text == "("))
		}
	case *syntax.Binary:
		// Both sides always run, but one that has no effect can be skipped unseen.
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

// isComparison reports whether an expression compares variables and numbers, and
// does no more. It looks no deeper than a person writes.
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

// truthTest gives 1 if a value of any type is true, or if it is false.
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
		in.Op, in.C, c.top = equalities[v.typ.Kind], zero.slot(), zero.offset
	}
	return c.produce(at, floatType, in)
}
