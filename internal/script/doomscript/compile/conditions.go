package compile

import (
	"slices"

	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// jumps lists instructions that have yet to be told where they go.
type jumps []int

func (c *compiler) jump(at syntax.Node) int { return c.emit(at, code.Instruction{Op: code.Jump}) }

// here returns the next instruction, for a jump to go to.
func (c *compiler) here() int {
	c.label = len(c.Code)
	return c.label
}

func (c *compiler) aim(from jumps, to int) {
	for _, pc := range from {
		c.Code[pc].J = int32(to)
	}
}

func (c *compiler) land(from jumps) { c.aim(from, c.here()) }

// jumpIf emits the jumps that are taken when a condition is true, or when it is false.
func (c *compiler) jumpIf(condition syntax.Node, when bool) jumps {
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
			c.land(early)
			return late
		}
	}
	top := c.top
	v := c.expression(condition)
	if v.typ != float && v.typ != boolean {
		v = c.test(condition, v, true)
	}
	c.top = top
	if v.where == isConstant {
		if (v.number != 0) != when {
			return nil
		}
		return jumps{c.jump(condition)}
	}
	if in := c.maker(v); in != nil {
		if op, can := in.Op.AsJump(); can {
			in.Op = op
			in.When = in.When == when
			return jumps{len(c.Code) - 1}
		}
	}
	return jumps{c.emit(condition, code.Instruction{Op: code.JumpEqualK, B: v.slot(), When: !when})}
}

func isLogical(x *syntax.Binary) bool { return x.Text == "&&" || x.Text == "||" }

// isComparison reports whether an expression compares variables and numbers, and
// does no more. It looks no deeper than a person writes.
func (c *compiler) isComparison(x syntax.Node) bool {
	const deepest = 8
	for range deepest {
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

// test gives 1 if a value of any type is true, or if it is false.
func (c *compiler) test(at syntax.Node, v value, when bool) value {
	in := code.Instruction{Op: code.EqualK, B: v.slot(), When: !when}
	switch {
	case v.typ.Kind == code.Void:
		c.fail(at, "this has no value to test")
	case v.where == isConstant:
		return constant(code.Truth((v.number != 0) == when))
	case v.typ != float && v.typ != boolean:
		c.noteTest(v)
		zero := c.produce(at, v.typ, code.Instruction{Op: code.Zero, C: uint16(v.typ.Words())})
		in.Op, in.C, c.top = equalities[v.typ.Kind], zero.slot(), zero.place
	}
	return c.produce(at, float, in)
}
