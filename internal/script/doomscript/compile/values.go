package compile

import (
	"strings"

	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

var (
	floatType   = code.Type{Kind: code.Float}
	vectorType  = code.Type{Kind: code.Vector}
	stringType  = code.Type{Kind: code.String}
	booleanType = code.Type{Kind: code.Boolean}
	entityType  = code.Type{Kind: code.Entity}
)

// value describes the result of an expression: its type, and where it is stored.
type value struct {
	typ     code.Type
	storage storage
	offset  int     // in the frame, unless the value is a constant
	number  float32 // a constant's value
	// reference is the number, from 1, of the function's reference that the value comes from, or 0.
	reference int
}

type storage uint8

const (
	inTemporary storage = iota
	inLocal
	isConstant // only for floats and booleans
)

func constant(x float32) value { return value{typ: floatType, storage: isConstant, number: x} }

func (v value) slot() uint16 { return uint16(v.offset) }

// withArticle names a type in a message.
func withArticle(t code.Type) string {
	switch {
	case t.Kind == code.Void:
		return "nothing"
	case strings.ContainsAny(t.String()[:1], "aeiou"):
		return "an " + t.String()
	}
	return "a " + t.String()
}

func opForSize(t code.Type, one, more code.Op) code.Op {
	if t.Words() == 1 {
		return one
	}
	return more
}

func (c *compiler) emit(at syntax.Node, in code.Instruction) (pc int) {
	c.Code = append(c.Code, in)
	c.Positions = append(c.Positions, at.At())
	return len(c.Code) - 1
}

// reserve allocates words at the top of the frame, and returns their offset.
func (c *compiler) reserve(at syntax.Node, words int) (offset int) {
	offset = c.top
	c.top += words
	c.fn.FrameSize = max(c.fn.FrameSize, c.top)
	if c.top > code.MaxStack {
		c.fail(at, "%s needs more than the limit of 256 KiB for its variables", c.fn.Name)
	}
	return offset
}

// produce emits an instruction whose result is a new temporary.
func (c *compiler) produce(at syntax.Node, typ code.Type, in code.Instruction) value {
	v := value{typ: typ, offset: c.reserve(at, typ.Words())}
	in.A = v.slot()
	c.emit(at, in)
	return v
}

// producer returns the last instruction if it produced a temporary and can be given another destination. Otherwise
// it returns nil.
func (c *compiler) producer(v value) *code.Instruction {
	last := len(c.Code) - 1
	if v.storage != inTemporary || last < c.label {
		return nil
	}
	if in := &c.Code[last]; in.A == v.slot() && in.Op.HasResult() {
		return in
	}
	return nil
}

// moveTo puts a value at an offset in the frame.
func (c *compiler) moveTo(at syntax.Node, offset int, v value) {
	switch in := c.producer(v); {
	case v.storage == isConstant:
		c.emit(at, code.Instruction{Op: code.Constant, A: uint16(offset), K: v.number})
	case in != nil:
		in.A = uint16(offset)
	case v.offset != offset:
		op := opForSize(v.typ, code.Move, code.MoveWords)
		c.emit(at, code.Instruction{Op: op, A: uint16(offset), B: v.slot(), C: uint16(v.typ.Words())})
	}
}

// push makes a value the temporary at the top of the frame.
func (c *compiler) push(at syntax.Node, v value) value {
	pushed := value{typ: v.typ, offset: c.reserve(at, v.typ.Words()), reference: v.reference}
	c.moveTo(at, pushed.offset, v)
	return pushed
}

// materialize loads a constant into a temporary. It returns any other value unchanged.
func (c *compiler) materialize(at syntax.Node, v value) value {
	if v.storage == isConstant {
		return c.push(at, v)
	}
	return v
}

// convert applies the implicit conversions of assignment, and fails if there is no conversion to the type.
func (c *compiler) convert(at syntax.Node, v value, to code.Type) value {
	switch from := v.typ; {
	case from == to:
	case from == booleanType && to == floatType,
		from.Kind == code.Entity && (to == entityType || to.Object != nil && from.Object.DerivesFrom(to.Object)):
		v.typ = to
	case from == floatType && to == booleanType:
		v = c.truthTest(at, v, true)
		v.typ = to
	case to == stringType && (from == floatType || from == vectorType || from == booleanType):
		op := map[code.Type]code.Op{
			floatType:   code.FloatToString,
			vectorType:  code.VectorToString,
			booleanType: code.BooleanToString,
		}[from]
		return c.produce(at, to, code.Instruction{Op: op, B: c.materialize(at, v).slot()})
	case from.Kind == code.Entity && to.Object != nil:
		return c.produce(at, to, code.Instruction{Op: code.Cast, B: v.slot(), J: int32(to.Object.Index)})
	case from == floatType && to.Kind == code.Entity:
		c.fail(at, "this is a float, where %s is needed; null is written $null_entity", withArticle(to))
	case from == stringType && to == floatType:
		c.fail(at, "this is a string, where a float is needed; sys.strToFloat converts one")
	default:
		c.fail(at, "this is %s, where %s is needed", withArticle(from), withArticle(to))
	}
	return v
}

// lvalue is a variable or field that can be assigned to. For a field, object is the already evaluated entity.
type lvalue struct {
	*symbol
	object value
}

func (c *compiler) load(at syntax.Node, v lvalue) value {
	in := code.Instruction{Op: opForSize(v.typ, code.Load, code.LoadWords), J: int32(v.offset), C: uint16(v.typ.Words())}
	switch v.kind {
	case localSymbol:
		return value{typ: v.typ, storage: inLocal, offset: v.offset}
	case fieldSymbol:
		in.Op = code.GetField
		in.B = v.object.slot()
	}
	return c.produce(at, v.typ, in)
}

// store assigns a value that has the lvalue's type, and returns the result of the assignment.
func (c *compiler) store(at syntax.Node, to lvalue, v value) value {
	if to.kind == localSymbol {
		c.moveTo(at, to.offset, v)
		return c.load(at, to)
	}
	v = c.materialize(at, v)
	op := opForSize(v.typ, code.Store, code.StoreWords)
	in := code.Instruction{Op: op, B: v.slot(), J: int32(to.offset), C: uint16(v.typ.Words())}
	if to.kind == fieldSymbol {
		in.Op = code.SetField
		in.A = v.slot()
		in.B = to.object.slot()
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
