package compile

import (
	"strings"

	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

var (
	float   = code.Type{Kind: code.Float}
	vector  = code.Type{Kind: code.Vector}
	text    = code.Type{Kind: code.String}
	boolean = code.Type{Kind: code.Boolean}
	entity  = code.Type{Kind: code.Entity}
)

// value is where the result of an expression is.
type value struct {
	typ    code.Type
	where  where
	place  int     // in the frame
	number float32 // of a constant
	// reference is the place, from 1, of the function's reference that it comes from.
	reference int
}

type where uint8

const (
	inTemporary where = iota
	inLocal
	isConstant // only a float or a boolean can be
)

func constant(x float32) value { return value{typ: float, where: isConstant, number: x} }

func (v value) slot() uint16 { return uint16(v.place) }

// article names a type in a message.
func article(t code.Type) string {
	switch {
	case t.Kind == code.Void:
		return "nothing"
	case strings.ContainsAny(t.String()[:1], "aeiou"):
		return "an " + t.String()
	}
	return "a " + t.String()
}

func byWords(t code.Type, one, more code.Op) code.Op {
	if t.Words() == 1 {
		return one
	}
	return more
}

func (c *compiler) emit(at syntax.Node, in code.Instruction) (pc int) {
	c.Code, c.Places = append(c.Code, in), append(c.Places, at.At())
	return len(c.Code) - 1
}

// reserve takes some words at the top of the frame, and returns their place.
func (c *compiler) reserve(at syntax.Node, words int) (place int) {
	place = c.top
	c.top = c.top + words
	c.fn.Frame = max(c.fn.Frame, c.top)
	if c.top > code.MaxStack {
		c.fail(at, "%s needs more than the limit of 256 KiB for its variables", c.fn.Name)
	}
	return place
}

// produce emits an instruction whose result is a new temporary.
func (c *compiler) produce(at syntax.Node, typ code.Type, in code.Instruction) value {
	v := value{typ: typ, place: c.reserve(at, typ.Words())}
	in.A = v.slot()
	c.emit(at, in)
	return v
}

// maker returns the instruction that has just made a temporary, if it could put it elsewhere.
func (c *compiler) maker(v value) *code.Instruction {
	last := len(c.Code) - 1
	if v.where != inTemporary || last < c.label {
		return nil
	}
	if in := &c.Code[last]; in.A == v.slot() && in.Op.HasResult() {
		return in
	}
	return nil
}

// moveTo puts a value at a place in the frame.
func (c *compiler) moveTo(at syntax.Node, place int, v value) {
	switch in := c.maker(v); {
	case v.where == isConstant:
		c.emit(at, code.Instruction{Op: code.Constant, A: uint16(place), K: v.number})
	case in != nil:
		in.A = uint16(place)
	case v.place != place:
		c.emit(at, code.Instruction{Op: byWords(v.typ, code.Move, code.MoveWords), A: uint16(place), B: v.slot(), C: uint16(v.typ.Words())})
	}
}

// push makes a value the temporary at the top of the frame.
func (c *compiler) push(at syntax.Node, v value) value {
	pushed := value{typ: v.typ, place: c.reserve(at, v.typ.Words()), reference: v.reference}
	c.moveTo(at, pushed.place, v)
	return pushed
}

// inFrame gives a constant a place.
func (c *compiler) inFrame(at syntax.Node, v value) value {
	if v.where == isConstant {
		return c.push(at, v)
	}
	return v
}

// convert applies the conversions of assignment.
func (c *compiler) convert(at syntax.Node, v value, to code.Type) value {
	switch from := v.typ; {
	case from == to:
	case from == boolean && to == float, from.Kind == code.Entity && (to == entity || to.Object != nil && from.Object.Is(to.Object)):
		v.typ = to
	case from == float && to == boolean:
		v = c.test(at, v, true)
		v.typ = to
	case to == text && (from == float || from == vector || from == boolean):
		op := map[code.Type]code.Op{float: code.FloatText, vector: code.VectorText, boolean: code.BooleanText}[from]
		return c.produce(at, to, code.Instruction{Op: op, B: c.inFrame(at, v).slot()})
	case from.Kind == code.Entity && to.Object != nil:
		return c.produce(at, to, code.Instruction{Op: code.Cast, B: v.slot(), J: int32(to.Object.Index)})
	case from == float && to.Kind == code.Entity:
		c.fail(at, "this is a float, where %s is needed; null is written $null_entity", article(to))
	case from == text && to == float:
		c.fail(at, "this is a string, where a float is needed; sys.strToFloat converts one")
	default:
		c.fail(at, "this is %s, where %s is needed", article(from), article(to))
	}
	return v
}

// variable is what can be assigned to. A field's object has been worked out.
type variable struct {
	*symbol
	object value
}

func (c *compiler) load(at syntax.Node, v variable) value {
	in := code.Instruction{Op: byWords(v.typ, code.Load, code.LoadWords), J: int32(v.place), C: uint16(v.typ.Words())}
	switch v.kind {
	case aLocal:
		return value{typ: v.typ, where: inLocal, place: v.place}
	case aField:
		in.Op, in.B = code.GetField, v.object.slot()
	}
	return c.produce(at, v.typ, in)
}

// store assigns a value of the variable's type, and returns where that now is.
func (c *compiler) store(at syntax.Node, to variable, v value) value {
	if to.kind == aLocal {
		c.moveTo(at, to.place, v)
		return c.load(at, to)
	}
	v = c.inFrame(at, v)
	in := code.Instruction{Op: byWords(v.typ, code.Store, code.StoreWords), B: v.slot(), J: int32(to.place), C: uint16(v.typ.Words())}
	if to.kind == aField {
		in.Op, in.A, in.B = code.SetField, v.slot(), to.object.slot()
	}
	c.emit(at, in)
	return v
}

func (c *compiler) stringIndex(s string) int32 {
	i, known := c.strings[s]
	if !known {
		i = int32(len(c.Strings))
		c.Strings = append(c.Strings, s)
		c.strings[s] = i
	}
	return i
}
